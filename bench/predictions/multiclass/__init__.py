"""The check of several classes, where a rule takes the threshold's place."""

from bench.predictions.multiclass.arrays import assess_rule
from bench.predictions.multiclass.result import RuleAssessment

__all__ = ["RuleAssessment", "assess_rule"]
