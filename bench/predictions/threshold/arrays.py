"""`bench.assess`: the check, for labels and scores that are already in Python."""

from numpy.typing import ArrayLike

from bench.decision.objective import Cost
from bench.messages import speaking
from bench.predictions.arrays import read_arrays
from bench.predictions.threshold.findings import find
from bench.predictions.threshold.result import Assessment, describe


def assess(
    labels: ArrayLike,
    scores: ArrayLike,
    objective: str = "f1",
    method: str = "auto",
    *,
    miss_cost: Cost = 5,
    false_alarm_cost: Cost = 1,
    target: float | None = None,
    beta: float | None = None,
    confidence: float | None = None,
    review_cost: float | None = None,
    review_limit: float | None = None,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    direction: str = "high",
    baseline: float | None = None,
    test_labels: ArrayLike | None = None,
    test_scores: ArrayLike | None = None,
    test_sample_weight: ArrayLike | None = None,
    test_groups: ArrayLike | None = None,
    test_times: ArrayLike | None = None,
    test_miss_cost: ArrayLike | None = None,
    test_false_alarm_cost: ArrayLike | None = None,
    lang: str | None = None,
) -> Assessment:
    """What `imbalance-lab check` prints, from lists, NumPy arrays or pandas columns with one entry a row.

    The objective and the columns are as in `choose_threshold`, and each `test_` argument is its namesake for
    held-out rows. `baseline` is the threshold in use today: 0.5 by default, if the scores are probabilities.
    With the objective `cost`, `review_cost` or `review_limit` (a share of the rows) adds a `band` for review.
    Rows with a missing or masked value are left out, counted and reported.

    >>> result = assess([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], method="empirical")
    >>> result.threshold, result.selection.recall, result.warnings[0].code
    (0.35, 1.0, 'few_positives')
    """
    arguments = dict(locals())
    with speaking(lang, "python") as say:
        return describe(find(*read_arrays(arguments)), say)
