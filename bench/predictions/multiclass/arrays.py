"""`bench.assess_rule`: the check of several classes, for probabilities that are already in Python."""

from collections.abc import Iterable
from typing import Any

from numpy.typing import ArrayLike

from bench.decision.inputs import warn_if_misaligned
from bench.decision.multiclass import Rule
from bench.decision.multiclass.objective import RuleObjective, rule_objective
from bench.decision.multiclass.order import check_order
from bench.decision.multiclass.rows import LabelledRows, labelled_rows
from bench.messages import speaking
from bench.predictions.loading import ClassPredictions
from bench.predictions.multiclass.findings import find_rule
from bench.predictions.multiclass.result import RuleAssessment, describe_rule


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
        return describe_rule(find_rule(ClassPredictions(rows, columns=columns), goal, rule), say, {})
