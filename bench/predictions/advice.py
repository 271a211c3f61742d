"""The opening of a report: what to do, in a sentence that needs no statistics."""

from collections.abc import Iterator

from bench.decision import Counts, by_period
from bench.messages import Message, Voice
from bench.predictions.figures import amount, percent
from bench.predictions.findings import Findings
from bench.predictions.section import Section
from bench.reading.conventions import number_text


def decision(findings: Findings, say: Voice, warnings: int) -> Section:
    lines = [
        *map(say.say, _advice(findings)),
        *[say("see_warnings_below", warnings=warnings)] * bool(warnings),
    ]
    return Section(say("decision"), lines, key="decision")


def _advice(findings: Findings) -> Iterator[Message]:
    curve, baseline = findings.selection, number_text(findings.baseline or 0)
    if curve.roc_auc <= 0.5:
        yield Message("advice_no_signal")
        return
    if findings.gain and findings.gain.high < 0:
        yield Message("advice_keep", {"baseline": baseline})
        return
    where, counts = evidence(findings)
    if findings.flags_nothing:
        yield Message("flag_nothing")
    elif counts.flagged and counts.tp + counts.fn:
        shares = {"recall": percent(counts.recall), "precision": percent(counts.precision)}
        yield Message("advice_flag", {"rule": _rule(findings, findings.threshold), "where": where, **shares})
    else:
        yield Message("advice_flag_untried", {"rule": _rule(findings, findings.threshold), "where": where})
    if findings.loses:
        yield Message("advice_no_gain", {"baseline": baseline})
    if findings.predictions.conversion:
        yield Message("advice_converted", {"score": [findings.predictions.score_column]})
    if (
        findings.test
        and (result := findings.against_target(findings.test.at(findings.threshold)))
        and not result[1]
    ):
        yield Message("advice_target_missed")
    elif findings.floor and findings.floor.threshold not in (None, findings.threshold, curve.nothing):
        yield Message("advice_safe", {"rule": _rule(findings, findings.floor.threshold or 0)})
    if spent := findings.money(findings.test if findings.measured else curve):
        today = spent.flag_nothing if spent.at_baseline is None else spent.at_baseline
        yield Message(
            "advice_money",
            {
                "where": Message("on_test_rows" if findings.measured else "on_these_rows"),
                "cost": amount(spent.at_threshold),
                "today": amount(today),
                "other": Message("with_nothing")
                if spent.at_baseline is None
                else Message("with_baseline", {"baseline": baseline}),
            },
        )


def _rule(findings: Findings, threshold: float) -> Message:
    return Message(f"rule_{findings.goal.direction}", {"threshold": findings.spell(threshold)})


def evidence(findings: Findings) -> tuple[Message, Counts]:
    """The rows that are most like new ones."""
    if findings.measured and findings.test:
        return Message("on_test_rows"), findings.test.at(findings.threshold)
    if findings.drift:
        latest = by_period(findings.selection, findings.threshold)[-1]
        return Message("in_latest_period"), latest.counts
    return Message("on_these_rows"), findings.selection.at(findings.threshold)
