"""`bench.audit`: the audit, for labels and scores that are already in Python."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from bench.decision.objective import Cost
from bench.messages import speaking
from bench.predictions.arrays import columns_of, need_both_or_neither, options_for, read_arrays, sheet_of
from bench.predictions.audit.findings import Terms, find_audit
from bench.predictions.audit.result import Audit, describe_audit
from bench.predictions.loading import read_scored


def audit(
    labels: ArrayLike,
    scores: ArrayLike,
    threshold: float,
    require: str | Sequence[str] = ("recall>=0.8",),
    by: ArrayLike | None = None,
    *,
    miss_cost: Cost = 5,
    false_alarm_cost: Cost = 1,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    direction: str = "high",
    reference_labels: ArrayLike | None = None,
    reference_scores: ArrayLike | None = None,
    reference_sample_weight: ArrayLike | None = None,
    lang: str | None = None,
) -> Audit:
    """What `imbalance-lab audit` prints: whether a threshold meets each requirement on new rows.

    A requirement is `recall`, `precision`, `specificity`, `f1`, `flagged` (the share of the rows) or `cost`
    (a row), then `>=` or `<=`, and a limit. `by` names each row's segment, and every segment is held to the
    requirements too. The `reference_` rows are those that chose the threshold, and show why it broke. The
    other columns are as in `assess`.

    >>> labels, scores = [1] * 200 + [0] * 200, [*range(200)] + [0] * 200
    >>> [audit(labels, scores, each, ["recall>=0.8"]).verdict for each in (20, 40, 60)]
    ['met', 'undecided', 'broken']
    """
    arguments = dict(locals())
    before = columns_of(arguments, "reference_")
    need_both_or_neither(before, "reference_")
    with speaking(lang, "python") as say:
        terms = Terms.of(threshold, [require] if isinstance(require, str) else require)
        rows, goal = read_arrays(arguments | {"objective": terms.objective}, needs_both=False)
        earlier = None
        if "label" in before:
            same = options_for(before, {"positive": rows.positive, "direction": direction})
            earlier = read_scored(sheet_of(before, same, "reference_"), same.picks())
        return describe_audit(find_audit(rows, terms, goal, earlier), say)
