"""`bench.assess`: the check, for labels and scores that are already in Python."""

from numpy.typing import ArrayLike

from bench.decision.objective import Cost
from bench.errors import InputError
from bench.messages import speaking
from bench.predictions.arrays import (
    Columns,
    argument_of,
    columns_of,
    need_labels_and_scores,
    options_for,
    sheet_of,
)
from bench.predictions.goal import USUAL_COSTS
from bench.predictions.loading import read_scored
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
    costs = {"miss_cost": miss_cost, "false_alarm_cost": false_alarm_cost}
    given = columns_of(label=labels, score=scores, weight=sample_weight, group=groups, time=times, **costs)
    held_out = columns_of(
        label=test_labels,
        score=test_scores,
        weight=test_sample_weight,
        group=test_groups,
        time=test_times,
        miss_cost=test_miss_cost,
        false_alarm_cost=test_false_alarm_cost,
    )
    need_labels_and_scores(given)
    need_labels_and_scores(held_out, "test_")
    _check_counterparts(given, held_out, objective)
    with speaking(lang, "python") as say:
        options = options_for(
            given,
            positive=positive,
            objective=objective,
            method=method,
            target=target,
            confidence=confidence,
            beta=beta,
            review_cost=review_cost,
            review_limit=review_limit,
            prevalence=prevalence,
            direction=direction,
            baseline=baseline,
            **costs,
        )
        test = sheet_of(held_out, options, "test_") if held_out else None
        return describe(
            find(read_scored(sheet_of(given, options), options.picks(), test), options.goal()), say
        )


def _check_counterparts(given: Columns, held_out: Columns, objective: str) -> None:
    for role in held_out:
        if role not in given or "label" not in held_out:
            argument = argument_of(role)
            raise InputError(f"test_{argument} needs test_labels, and {argument} with a value for each row.")
    for role in USUAL_COSTS:
        if held_out and objective == "cost" and role in given and role not in held_out:
            raise InputError(f"The rows have their own {role}. Give the test rows theirs in test_{role}.")
