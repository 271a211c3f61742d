"""The opening of a report: what to do, in sentences that need no statistics."""

from collections.abc import Iterator

from bench.decision import Counts, Promise, by_period
from bench.messages import Message
from bench.predictions.formatting import amount, brief, figure, percent
from bench.predictions.sections import place_of_counts, promise_values, provisos
from bench.predictions.threshold.findings import Findings, no_promise
from bench.predictions.threshold.reviews import band_advice

_ROWS_OF_AN_ESTIMATE = 10_000
_AFTER_A_PROMISE = {"advice_promise": "advice_then_kept", "advice_no_promise": "advice_best_chance"}


def advice(findings: Findings) -> Iterator[Message]:
    if not findings.has_signal:
        if findings.promise and not findings.promise.kept:
            yield state_of_promise(findings, findings.promise)
        yield Message("advice_no_signal")
    elif findings.band and findings.band.review_from != findings.band.flag_from:
        yield from band_advice(findings, findings.band)
    elif findings.gain and findings.gain.high < 0:
        yield Message("advice_keep", baseline=findings.baseline_text)
    else:
        yield from _one_threshold(findings)
    yield from provisos(findings.predictions)


def _one_threshold(findings: Findings) -> Iterator[Message]:
    where, counts = _evidence(findings)
    rule = _rule(findings, findings.threshold)
    lead = "advice_flag"
    if findings.promise:
        yield (opening := state_of_promise(findings, findings.promise))
        lead = _AFTER_A_PROMISE.get(opening.key, "advice_then")
    if findings.flags_nothing:
        yield Message("flag_nothing")
    elif counts.flagged and counts.tp + counts.fn:
        shares = {"recall": percent(counts.recall), "precision": percent(counts.precision)}
        yield Message(lead, shares, rule=rule, where=place_of_counts(where, findings.judged))
    else:
        yield Message("advice_flag_untried", rule=rule, where=Message(where))
    if findings.loses:
        yield Message("advice_no_gain", baseline=findings.baseline_text)
    if findings.band:
        yield Message("advice_no_reviews")
    yield from _target(findings)
    yield from _money(findings)
    yield _cases(findings, Message(where), counts)


def state_of_promise(findings: Findings, promised: Promise) -> Message:
    """Test rows that clearly miss the target overrule it."""
    values, rate = promise_values(findings.goal, promised.confidence), findings.target_rate
    if not promised.kept:
        return Message("advice_no_promise", reason=no_promise(promised, findings.goal))
    if rate and rate.high < (findings.goal.target or 0):
        return Message("advice_promise_broken", values, value=figure(rate.value))
    if findings.flags_nothing:
        return Message("advice_promise_empty", values)
    return Message("advice_promise", values, rule=_rule(findings, findings.threshold))


def _target(findings: Findings) -> Iterator[Message]:
    tested = findings.test and findings.against_target(findings.test.at(findings.threshold))
    if tested and not tested[1]:
        rate, target = findings.target_rate, findings.goal.target or 0
        by_chance = findings.measured and rate and rate.low <= target <= rate.high
        yield Message("advice_target_near" if by_chance else "advice_target_missed")
    elif findings.safe_threshold not in (None, findings.threshold, findings.selection.nothing):
        yield Message("advice_safe", rule=_rule(findings, findings.safe_threshold or 0))


def _money(findings: Findings) -> Iterator[Message]:
    if not (spent := findings.money(findings.judged)):
        return
    today, other = spent.at_baseline, Message("with_baseline", baseline=findings.baseline_text)
    if today is None:
        today, other = spent.flag_nothing, Message("with_nothing")
    cost = amount(spent.at_threshold)
    yield Message("advice_money", where=findings.where, cost=cost, today=amount(today), other=other)


def _cases(findings: Findings, where: Message, counts: Counts) -> Message:
    """Reweighted counts are of no real cases, so they are given as an estimate for a round number of rows."""
    cases = {name: getattr(counts, name) for name in ("flagged", "tp", "fp", "fn")}
    if findings.judged.is_unweighted:
        shown = {name: amount(count) for name, count in cases.items()}
        return Message("advice_cases", shown, where=where, rows=amount(counts.rows))
    scale = _ROWS_OF_AN_ESTIMATE / counts.rows
    shown = {name: amount(float(brief(count * scale, 2))) for name, count in cases.items()}
    return Message("advice_weighted_cases", shown, rows=_ROWS_OF_AN_ESTIMATE)


def _rule(findings: Findings, threshold: float) -> Message:
    return Message(f"rule_{findings.goal.direction}", threshold=findings.spell(threshold))


def _evidence(findings: Findings) -> tuple[str, Counts]:
    """The rows that are most like new ones."""
    if findings.drift and not findings.measured:
        return "in_latest_period", by_period(findings.selection, findings.threshold)[-1].counts
    return "on_test_rows" if findings.measured else "on_these_rows", findings.judged.at(findings.threshold)
