"""The opening of an audit: the verdict, why, and what to do about it."""

import math
from collections.abc import Iterator

from bench.decision.audit import Diagnosis, Finding, Part, Requirement
from bench.decision.rows.labels import number_text
from bench.messages import Message
from bench.predictions.audit.findings import AuditFindings
from bench.predictions.formatting import figure, share, spelled, with_ends
from bench.predictions.sections import provisos

_MOST_LINES = 5


def advice(findings: AuditFindings) -> Iterator[Message]:
    judgement = findings.judgement
    yield Message(f"audit_{judgement.verdict}", threshold=number_text(findings.terms.threshold))
    grounds = list(_grounds(findings))
    yield from grounds[:_MOST_LINES]
    if grounds[_MOST_LINES:]:
        yield Message("audit_more_below", count=len(grounds) - _MOST_LINES)
    if judgement.verdict == "undecided":
        yield from _what_would_decide(findings)
    if judgement.diagnosis:
        yield from _diagnosis(judgement.diagnosis)
    yield from _repair(findings)
    yield from provisos(findings.predictions)


def limit_of(requirement: Requirement) -> Message:
    return Message("at_least" if requirement.at_least else "at_most", limit=number_text(requirement.limit))


def _grounds(findings: AuditFindings) -> Iterator[Message]:
    """The findings that make the verdict what it is."""
    judgement, column = findings.judgement, findings.predictions.columns.get("by", "")
    parts = [(Message("audit_overall"), judgement.overall)]
    if judgement.verdict == "broken":
        parts += [(Message("audit_in_period", name=each.name), each) for each in judgement.recent]
        parts += [(_in_segment(column, each), each) for each in judgement.segments]
    for where, part in parts:
        for each in part.findings:
            if each.verdict == judgement.verdict:
                yield _ground(where, part, each)


def _in_segment(column: str, part: Part) -> Message:
    return Message(
        "audit_in_segment" if part.name else "audit_in_no_segment", column=[column], name=[part.name]
    )


def _ground(where: Message, part: Part, finding: Finding) -> Message:
    metric = finding.requirement.metric
    rate = finding.rate
    # "Broken" is a one-sided test, so the two-sided interval can just reach the limit and seem to deny it.
    is_confusing = finding.verdict == "broken" and rate.low < finding.requirement.limit < rate.high
    key = "undefined" if math.isnan(rate.value) else "alone" if part.lacking or is_confusing else "rate"
    values = with_ends(metric, rate)
    limit = limit_of(finding.requirement)
    return Message(f"audit_{key}", values, where=where, metric=Message(f"rate_{metric}"), limit=limit)


def _what_would_decide(findings: AuditFindings) -> Iterator[Message]:
    judgement = findings.judgement
    if open_segments := [each.name for each in judgement.segments if each.verdict == "undecided"]:
        key = "audit_only_segments" if judgement.overall.verdict == "met" else "audit_open_segments"
        yield Message(key, names=open_segments)
    if judgement.overall.lacking:
        yield Message("audit_few_groups")
    elif judgement.more_positives:
        yield Message(
            "audit_more_positives", more=judgement.more_positives, positives=judgement.overall.positives
        )
    else:
        yield Message("audit_no_estimate")


def _diagnosis(diagnosis: Diagnosis) -> Iterator[Message]:
    if not (diagnosis.prevalence and diagnosis.roc_auc):
        first, *others = (Message(f"cause_{each}") for each in diagnosis.causes)
        causes = Message("either", one=first, other=others[0]) if others else first
        yield Message("audit_open_causes", causes=causes)
        return
    if not diagnosis.causes:
        yield Message("audit_never_met")
    for place, cause in enumerate(diagnosis.causes):
        yield Message("audit_further_cause" if place else "audit_cause", cause=Message(f"cause_{cause}"))
    before, now = map(share, diagnosis.prevalence)
    auc_before, auc_now = map(figure, diagnosis.roc_auc)
    yield Message("audit_changes", before=before, now=now, auc_before=auc_before, auc_now=auc_now)


def _repair(findings: AuditFindings) -> Iterator[Message]:
    judgement, repair = findings.judgement, findings.judgement.repair
    is_broken = judgement.verdict == "broken"
    if repair and (is_broken or (repair.sure and judgement.overall.verdict != "met")):
        key = "audit_repair" if repair.sure else "audit_repair_unsure"
        key = "audit_repair_nothing" if math.isinf(repair.threshold) else key
        yield Message(key, threshold=spelled(repair.threshold, findings.curve))
        if judgement.segments:
            yield Message("audit_repair_in_segments")
    elif is_broken:
        yield Message("audit_no_repair_by_segment" if judgement.segments else "audit_no_repair")
