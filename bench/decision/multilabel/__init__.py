"""Many labels a row: a threshold for each, where rare labels borrow from the others."""

from bench.decision.multilabel.choice import MICRO_F1, Chosen, choose_each, choose_thresholds

__all__ = ["MICRO_F1", "Chosen", "choose_each", "choose_thresholds"]
