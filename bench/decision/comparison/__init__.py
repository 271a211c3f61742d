"""Is one model better than another on the same rows? Nothing here is random.

measures.py     one model's metric, and how far each row moves it
differences.py  two models' measures -> their difference, with its interval and test
verdict.py      all pairs -> Holm's correction, the winner, and the positives that it would take
"""

from bench.decision.comparison.differences import Difference, difference
from bench.decision.comparison.measures import Cases, Measure, at_threshold, brier, pr_auc, roc_auc
from bench.decision.comparison.verdict import Verdict, all_pairs, holm, verdict

__all__ = [
    "Cases",
    "Difference",
    "Measure",
    "Verdict",
    "all_pairs",
    "at_threshold",
    "brier",
    "difference",
    "holm",
    "pr_auc",
    "roc_auc",
    "verdict",
]
