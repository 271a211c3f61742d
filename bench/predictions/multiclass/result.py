"""The result of a check of several classes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bench.decision import Outlook
from bench.decision.multiclass import ClassCounts, Rule
from bench.decision.multiclass.objective import RuleObjective
from bench.messages import Message, Voice
from bench.predictions.loading import ClassPredictions
from bench.predictions.multiclass.findings import find_rule
from bench.predictions.multiclass.report import advice, cautions, class_figure, sections
from bench.predictions.result import Draft, Result
from bench.predictions.sections import row_settings

_OF_CLASS = ("support", "predicted", "hits", "precision", "recall", "f1")


@dataclass(frozen=True, repr=False, eq=False)
class RuleAssessment(Result):
    """A rule and its grounds. `rule.predict` applies it.

    `counts` (the rule's) and `argmax` are on the rows that `source` names: "test", "cross-fitted", or, with
    a single group, "selection". `new_rows` holds the `expected` result and its `gain` over argmax, and is
    None for "selection". `selection` counts the rows that chose the rule, which flatter it.
    """

    rule: Rule
    source: str
    counts: ClassCounts
    argmax: ClassCounts
    selection: ClassCounts
    new_rows: Outlook | None
    rows: tuple[int, ...]
    rows_left_out: int

    def _fields(self) -> dict[str, Any]:
        outlook = self.new_rows
        return {
            "classes": self.rule.classes,
            "objective": self.rule.objective,
            **super()._fields(),
            "rule": self.rule.to_dict(),
            **{name: self._listed(getattr(self, name)) for name in ("counts", "argmax", "selection")},
            "new_rows": outlook and {name: getattr(outlook, name) for name in ("metric", "expected", "gain")},
        }

    def _listed(self, counts: ClassCounts) -> dict[str, Any]:
        return {
            **{name: getattr(counts, name).tolist() for name in ("confusion", *_OF_CLASS)},
            **{name: getattr(counts, name) for name in ("macro", "weighted", "micro", "accuracy")},
            "cost": None if self.rule.costs is None else counts.cost(self.rule.costs),
        }


def check_rule(
    given: ClassPredictions,
    goal: RuleObjective,
    say: Voice,
    named: Mapping[str, Any],
    rule: Rule | None = None,
) -> RuleAssessment:
    """`named` are the settings that only the caller knows. `rule` is one that the rows chose already."""
    findings = find_rule(given, goal, rule)
    roles = {"label": given.columns.get("label"), **row_settings(given.columns)}
    draft = Draft(
        say,
        Message("rule_title"),
        list(advice(findings)),
        sections(findings),
        [class_figure(findings, say)],
        list(cautions(findings)),
        given.notes,
        {**roles, "objective": goal.name, "costs": None, **named},
    )
    return RuleAssessment(
        draft,
        rule=findings.rule,
        source=findings.source,
        counts=findings.ruled,
        argmax=findings.argmax,
        selection=findings.evidence.counts,
        new_rows=findings.outlook,
        rows=findings.evidence.rows,
        rows_left_out=given.left_out,
    )
