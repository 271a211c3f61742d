"""What our studies have in common: their seeds, their models, and the rules that set a threshold."""

from collections.abc import Iterator

from bench.decision import sweep
from bench.experiments.design import Point, Row
from bench.experiments.measures import DEFAULT_THRESHOLD, decision_at, ranking
from bench.fitting import Scores

SEEDS = range(42, 62)
MODELS = ("logistic", "lightgbm")
MISS_COST = 5
HONEST_RULES = ("default", "f1", "youden", "cost")


def threshold_rules(scores: Scores, _: Point) -> Iterator[Row]:
    """A whole measure: the test set's counts and ranking metrics under each way to set the threshold."""
    validation, test = sweep(*scores.validation), sweep(*scores.test)
    thresholds = {
        "default": DEFAULT_THRESHOLD,
        "f1": validation.best("f1"),
        "youden": validation.best("youden"),
        "cost": validation.best("cost", miss_cost=MISS_COST),
        "f1-on-test": test.best("f1"),  # the mistake to avoid
    }
    for rule, threshold in thresholds.items():
        yield {"rule": rule, **decision_at(test, threshold), **ranking(test)}
