"""From arrays to a result: what each command prints, for rows that are already in Python."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from bench.decision.inputs import warn_if_misaligned
from bench.decision.multiclass import Rule
from bench.decision.multiclass.objective import RuleObjective, rule_objective
from bench.decision.multiclass.order import check_order
from bench.decision.multiclass.rows import LabelledRows, labelled_rows
from bench.decision.objective import Cost
from bench.messages import speaking
from bench.predictions.arrays import read_arrays, read_label_arrays, read_model_arrays, read_reference_arrays
from bench.predictions.audit.findings import Terms
from bench.predictions.audit.result import Audit, audit_threshold
from bench.predictions.comparison.findings import settle
from bench.predictions.comparison.result import Comparison, compare_models
from bench.predictions.loading import ClassPredictions
from bench.predictions.multiclass.result import RuleAssessment, check_rule
from bench.predictions.multilabel.result import LabelsAssessment, check_labels
from bench.predictions.threshold.result import Assessment, check_threshold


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
        return check_threshold(*read_arrays(arguments), say)


def assess_rule(
    labels: ArrayLike,
    probabilities: ArrayLike,
    classes: Iterable[Any] | None = None,
    objective: str | None = None,
    *,
    costs: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    lang: str | None = None,
) -> RuleAssessment:
    """What `imbalance-lab check` prints for several classes: `choose_rule` with its report.

    The arguments are those of `choose_rule`, and `lang` is "ja" or "en".

    >>> labels = ["ok"] * 80 + ["late"] * 12 + ["lost"] * 8
    >>> probabilities = [[0.9, 0.07, 0.03]] * 80 + [[0.6, 0.35, 0.05]] * 12 + [[0.6, 0.1, 0.3]] * 8
    >>> result = assess_rule(labels, probabilities, classes=["ok", "late", "lost"])
    >>> result.argmax.recall.tolist(), result.counts.recall.tolist()
    ([1.0, 0.0, 0.0], [1.0, 1.0, 1.0])
    """
    warn_if_misaligned(labels=labels, probabilities=probabilities, weights=sample_weight, groups=groups)
    rows = labelled_rows(labels, probabilities, classes, sample_weight, groups)
    goal = rule_objective(objective, costs, rows.classes)
    check_order(rows)
    return assess_rows(rows, goal, lang)


def assess_rows(
    rows: LabelledRows, goal: RuleObjective, lang: str | None = None, rule: Rule | None = None
) -> RuleAssessment:
    """`assess_rule` for rows whose columns are known to be in order, and a `rule` if they have chosen one."""
    columns = {"weight": "sample_weight"} if (rows.weights != 1).any() else {}
    columns |= {} if rows.groups is None else {"group": "groups"}
    with speaking(lang, "python") as say:
        return check_rule(ClassPredictions(rows, columns=columns), goal, say, {}, rule)


def assess_labels(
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
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    lang: str | None = None,
) -> LabelsAssessment:
    """What `imbalance-lab check` prints for many labels: `choose_thresholds` with its report.

    >>> labels, scores = [[1, 0], [0, 1], [0, 0], [1, 1]], [[0.9, 0.1], [0.4, 0.3], [0.2, 0.1], [0.7, 0.2]]
    >>> assess_labels(labels, scores, method="empirical").thresholds
    [0.7, 0.2]
    """
    arguments = dict(locals())
    with speaking(lang, "python") as say:
        return check_labels(*read_label_arrays(arguments), say)


def compare(
    labels: ArrayLike,
    models: Mapping[Any, ArrayLike],
    metric: str | None = None,
    *,
    objective: str | None = None,
    method: str = "auto",
    miss_cost: Cost = 5,
    false_alarm_cost: Cost = 1,
    target: float | None = None,
    beta: float | None = None,
    confidence: float | None = None,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    split: ArrayLike | None = None,
    direction: str = "high",
    lang: str | None = None,
) -> Comparison:
    """Whether one model is better than the others on the same rows, as `imbalance-lab compare` prints it.

    `models` maps each name to its scores, or is a data frame with a column for each. Every column has shape
    (rows,), and they are paired by position. A row that any model lacks is left out for all, and named.

    PR-AUC decides, unless `metric` is "roc_auc" or "brier", or an `objective` is named without a metric: its
    result at each model's own threshold then does. The objectives and the other columns are as in
    `choose_threshold`. `split` marks rows "validation", which choose the thresholds, or "test".

    >>> labels = [0, 0, 0, 1] * 30
    >>> result = compare(labels, {"old": [1, 2, 4, 3] * 30, "new": [1, 2, 3, 4] * 30})
    >>> result.winner, result.models["old"].pr_auc
    ('new', 0.5)
    >>> compare([0, 0, 0, 1], {"old": [1, 2, 4, 3], "new": [1, 2, 3, 4]}).winner is None
    True
    """
    arguments = dict(locals())
    with speaking(lang, "python") as say:
        deciding, arguments["objective"] = settle(metric, objective)
        return compare_models(*read_model_arrays(arguments), deciding, say)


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
    with speaking(lang, "python") as say:
        terms = Terms.of(threshold, [require] if isinstance(require, str) else require)
        rows, goal = read_arrays(arguments | {"objective": terms.objective}, needs_both=False)
        return audit_threshold(rows, terms, goal, read_reference_arrays(arguments, rows.positive), say)
