"""The check of many labels a row, each of which gets a threshold."""

from bench.predictions.multilabel.arrays import assess_labels
from bench.predictions.multilabel.result import LabelsAssessment

__all__ = ["LabelsAssessment", "assess_labels"]
