"""The result of an audit."""

from dataclasses import dataclass

from bench.decision import Interval
from bench.decision.audit import Diagnosis, Part, Repair
from bench.messages import Message, Voice
from bench.predictions.audit.advice import advice
from bench.predictions.audit.findings import Terms, find_audit
from bench.predictions.audit.report import cautions, figures, sections
from bench.predictions.goal import USUAL_COSTS, Goal
from bench.predictions.loading import Predictions
from bench.predictions.result import Draft, Result
from bench.predictions.sections import column_settings


@dataclass(frozen=True)
class Checked:
    """One requirement, such as "recall>=0.8", against one set of rows."""

    requirement: str
    verdict: str
    rate: Interval
    more_positives: int | None


@dataclass(frozen=True)
class Segment:
    """A segment, or the latest periods. `rows` and `positives` are real rows, whatever their weights."""

    name: str
    verdict: str
    rows: int
    positives: int
    requirements: list[Checked]


@dataclass(frozen=True, repr=False)
class Audit(Result):
    """`verdict` is "met", "broken" or "undecided".

    When it is broken, `diagnosis` says why. When it is undecided, about `more_positives` more would decide.
    Unless it is met, `repair` has the threshold that would meet the requirements now, if any would.
    """

    verdict: str
    threshold: float
    rows: int
    positives: int
    rows_left_out: int
    requirements: list[Checked]
    rates: dict[str, Interval]
    segments: list[Segment]
    recent: list[Segment]
    more_positives: int | None
    diagnosis: Diagnosis | None
    repair: Repair | None


def audit_threshold(
    given: Predictions, terms: Terms, goal: Goal, earlier: Predictions | None, say: Voice
) -> Audit:
    findings = find_audit(given, terms, goal, earlier)
    judgement = findings.judgement
    settings = {
        "threshold": terms.threshold,
        "require": list(map(str, terms.requirements)),
        **column_settings(given),
        "reference": None,
        "by": given.columns.get("by"),
        **{option: goal.used(option) for option in (*USUAL_COSTS, "prevalence", "direction")},
    }
    draft = Draft(
        say,
        Message("audit_title"),
        list(advice(findings)),
        list(sections(findings)),
        list(figures(findings, say)),
        list(cautions(findings)),
        given.notes,
        settings,
    )
    return Audit(
        draft,
        verdict=judgement.verdict,
        threshold=terms.threshold,
        rows=judgement.overall.rows,
        positives=judgement.overall.positives,
        rows_left_out=given.left_out,
        requirements=_checked(judgement.overall),
        rates=findings.rates,
        segments=list(map(_segment, judgement.segments)),
        recent=list(map(_segment, judgement.recent)),
        more_positives=judgement.more_positives,
        diagnosis=judgement.diagnosis,
        repair=judgement.repair,
    )


def _checked(part: Part) -> list[Checked]:
    return [
        Checked(str(each.requirement), each.verdict, each.rate, each.more_positives) for each in part.findings
    ]


def _segment(part: Part) -> Segment:
    return Segment(part.name, part.verdict, part.rows, part.positives, _checked(part))
