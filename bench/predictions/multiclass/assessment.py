"""The result of a check of several classes, as text for people and as plain data for scripts."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from bench.decision import Outlook
from bench.decision.multiclass import ClassCounts, Rule
from bench.messages import Voice
from bench.predictions.document import Caution, Document, Reportable, with_warnings
from bench.predictions.multiclass.cautions import cautions
from bench.predictions.multiclass.findings import RuleFindings
from bench.predictions.multiclass.report import class_figure, sections
from bench.predictions.section import Section, as_text

_OF_CLASS = ("support", "predicted", "hits", "precision", "recall", "f1")


@dataclass(frozen=True, repr=False, eq=False)
class RuleAssessment(Reportable):
    """Print it to read the report, or `save` it to hand on. `rule.predict` applies the rule.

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
    warnings: list[Caution]
    notes: list[str]
    settings: dict[str, Any]
    _document: Document = field(compare=False)

    @property
    def sections(self) -> list[Section]:
        """The report, part by part: the decision first and any warnings last."""
        return with_warnings(self._document.sections, self.warnings, self._document.say)

    def document(self) -> Document:
        return self._document

    def to_dict(self) -> dict[str, Any]:
        """What `check --json` prints."""
        outlook = self.new_rows
        return {
            "classes": list(self.rule.classes),
            "objective": self.rule.objective,
            "rule": self.rule.to_dict(),
            "source": self.source,
            **{name: self._plain(getattr(self, name)) for name in ("counts", "argmax", "selection")},
            "new_rows": outlook and {name: asdict(outlook)[name] for name in ("metric", "expected", "gain")},
            "rows": list(self.rows),
            "rows_left_out": self.rows_left_out,
            "warnings": list(map(asdict, self.warnings)),
            "notes": self.notes,
            "settings": self.settings,
        }

    def to_text(self, width: int | None = None) -> str:
        """The report, with its English sentences wrapped at `width` columns."""
        return as_text(self.sections, width)

    def __repr__(self) -> str:
        return self.to_text()

    def _plain(self, counts: ClassCounts) -> dict[str, Any]:
        return {
            **{name: getattr(counts, name).tolist() for name in ("confusion", *_OF_CLASS)},
            **{name: asdict(getattr(counts, name)) for name in ("macro", "weighted", "micro")},
            "accuracy": counts.accuracy,
            "cost": None if self.rule.costs is None else counts.cost(self.rule.costs),
        }


def describe_rule(findings: RuleFindings, say: Voice, options: Mapping[str, Any]) -> RuleAssessment:
    """`options` are the settings that only the caller knows."""
    given = findings.predictions
    warnings = [Caution.of(each, say) for each in cautions(findings)]
    roles = {role: given.columns.get(role) for role in ("label", "split", "weight", "group")}
    settings = {**roles, "objective": findings.goal.name, **options}
    parts, figures = sections(findings, say, len(warnings)), [class_figure(findings, say)]
    return RuleAssessment(
        rule=findings.rule,
        source=findings.source,
        counts=findings.ruled,
        argmax=findings.argmax,
        selection=findings.evidence.counts,
        new_rows=findings.outlook,
        rows=findings.evidence.rows,
        rows_left_out=given.left_out,
        warnings=warnings,
        notes=list(map(say.say, given.notes)),
        settings=settings,
        _document=Document(say("rule_title"), say.language, parts, figures, warnings, settings),
    )
