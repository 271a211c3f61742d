"""The grounds of an audit: each requirement on all rows, in each segment and in the latest periods."""

import math
from collections.abc import Iterator, Sequence

from bench.decision import Interval
from bench.decision.audit import Part, Requirement
from bench.decision.rows.labels import number_text
from bench.messages import Message, Text, Voice, harmless
from bench.predictions.audit.advice import limit_of
from bench.predictions.audit.findings import AuditFindings
from bench.predictions.cautions import few_groups, score_cautions
from bench.predictions.curves import Point, trade_offs
from bench.predictions.document import Figure, Section
from bench.predictions.document.looks import LOOKS
from bench.predictions.formatting import amount, brief, measured
from bench.predictions.sections import (
    COUNTS,
    UNDEFINED,
    Grid,
    column_lines,
    count_heading,
    goal_values,
    headings,
    range_cell,
    real_rows,
    row_lines,
)
from bench.predictions.shifts import share_rows


def sections(findings: AuditFindings) -> Iterator[Section[Text]]:
    judgement, given, reference = findings.judgement, findings.predictions, findings.reference
    yield _requirements(findings)
    if judgement.segments:
        title = Message("audit_segments", column=[given.columns["by"]])
        table = _by_part(findings, "audit_segment", judgement.segments)
        yield Section("segments", title, [Message("audit_segments_hint")], table)
    if judgement.recent:
        table = _by_part(findings, "period", judgement.recent)
        yield Section("recent", Message("audit_recent"), [Message("audit_recent_hint")], table)
    yield _rates(findings)
    lines = [*column_lines(given), *row_lines(findings.curve, None, given.columns, findings.goal)]
    if reference:
        lines.append(Message("audit_reference", rows=real_rows(reference), positives=reference.positive_rows))
    yield Section("data", Message("data"), lines)


def figures(findings: AuditFindings, say: Voice) -> Iterator[Figure]:
    curve, reference, threshold = findings.curve, findings.reference, findings.terms.threshold
    if not (curve.positives and curve.negatives):
        return
    in_use = Point(say("audit_in_use"), threshold, LOOKS["baseline"])
    points = [in_use]
    if repair := findings.judgement.repair:
        points.append(Point(say("audit_would_do"), repair.threshold, LOOKS["chosen"]))
    curves = [(say("audit_now"), LOOKS["curve"], curve, points)]
    if reference and reference.positives and reference.negatives:
        curves.append((say("audit_before"), LOOKS["precision"], reference, [in_use]))
    yield Figure(say("doc_curves"), trade_offs(curves, say))


def cautions(findings: AuditFindings) -> Iterator[Message]:
    curve, reference, threshold = findings.curve, findings.reference, findings.terms.threshold
    yield from findings.predictions.warnings
    yield from (Message("audit_ignored_cost", option=each) for each in findings.goal.ignored)
    # Predicted classes can be audited as well as scores can.
    yield from (
        each for each in score_cautions(findings.predictions, curve) if each.key != "hard_predictions"
    )
    low, high = curve.span
    if not low <= threshold <= high:
        yield Message("threshold_outside", threshold=number_text(threshold), low=brief(low), high=brief(high))
    yield from few_groups(curve)
    if reference and share_rows(reference, curve):
        yield Message("audit_same_rows")


def _requirements(findings: AuditFindings) -> Section[Text]:
    overall, threshold = findings.judgement.overall, number_text(findings.terms.threshold)
    lines = [Message(f"flag_{findings.goal.direction}", threshold=threshold), Message("audit_method")]
    if findings.goal.objective == "cost":
        lines.append(Message("audit_costs", goal_values(findings.goal)))
    rows: Grid = [
        [
            _name(each.requirement),
            *_rate_cells(each.requirement.metric, each.rate, overall.lacking),
            Message(f"verdict_{each.verdict}"),
        ]
        for each in overall.findings
    ]
    top = headings("audit_requirement", "audit_measured", "interval_name", "audit_verdict")
    return Section("requirements", Message("audit_requirements"), lines, [top, *rows])


def _by_part(findings: AuditFindings, heading: str, parts: Sequence[Part]) -> Grid:
    """The worst first, so that none is lost among many."""

    def cells(part: Part) -> list[Text]:
        rates = (_rate_cells(each.requirement.metric, each.rate, part.lacking) for each in part.findings)
        return [
            harmless(part.name) or Message("audit_no_segment"),
            Message(f"verdict_{part.verdict}"),
            amount(part.rows),
            amount(part.positives),
            *(
                value if value is UNDEFINED else Message("with_range", value=value, range=ends)
                for value, ends in rates
            ),
        ]

    ordered = sorted(parts, key=lambda each: ("broken", "undecided", "met").index(each.verdict))
    top = [
        *headings(heading, "audit_verdict", "row_count", "positives"),
        *map(_name, findings.terms.requirements),
    ]
    return [top, *map(cells, ordered)]


def _rates(findings: AuditFindings) -> Section[Text]:
    overall = findings.judgement.overall
    rows: Grid = [
        [Message(name), *_rate_cells(name, rate, overall.lacking)] for name, rate in findings.rates.items()
    ]
    rows += [
        [count_heading(name, findings.curve), amount(getattr(overall.counts, name)), ""] for name in COUNTS
    ]
    top = headings("audit_measure", "audit_measured", "interval_name")
    return Section("rates", Message("audit_rates"), [], [top, *rows])


def _name(requirement: Requirement) -> Message:
    return Message("audit_requires", metric=Message(requirement.metric), limit=limit_of(requirement))


def _rate_cells(metric: str, rate: Interval, lacking: str | None) -> tuple[Text, Text]:
    if math.isnan(rate.value):
        return UNDEFINED, Message("no_range")
    return measured(metric, rate.value), range_cell(metric, rate, lacking)
