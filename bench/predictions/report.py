"""The report in words: the decision, and then its grounds in the order that the articles teach."""

import math
from collections.abc import Iterator

from bench.decision import support
from bench.decision.inputs import METRIC_OBJECTIVES
from bench.messages import Message, Value, Voice
from bench.predictions import tables
from bench.predictions.advice import decision
from bench.predictions.figures import amount, as_loss, figure, measured, share, with_ends
from bench.predictions.findings import Findings
from bench.predictions.inputs import COSTS
from bench.predictions.section import Section as Section
from bench.reading.conventions import brief, number_text


def sections(findings: Findings, say: Voice, warnings: int = 0) -> list[Section]:
    """All but the warnings, of which the decision gives the number."""
    parts = (_data, _baseline, _ranking, _threshold, _money, _periods, _new_rows)
    return [decision(findings, say, warnings), *(each for part in parts for each in part(findings, say))]


def _data(findings: Findings, say: Voice) -> Iterator[Section]:
    given, curve, test = findings.predictions, findings.selection, findings.test
    rows = curve.positive_rows + curve.negative_rows
    lines = [
        say("columns", label=[given.label_column], score=[given.score_column], positive=[given.positive]),
        *([say("note_encoding", encoding=given.encoding)] if given.encoding else []),
        *map(say.say, given.notes),
        say("rows", rows=rows, positives=curve.positive_rows, prevalence=share(curve.positive_rows / rows)),
    ]
    if test:
        lines.append(
            say("test_rows", rows=test.positive_rows + test.negative_rows, positives=test.positive_rows)
        )
    lines += [
        say(f"by_{role}", column=[given.columns[role]])
        for role in ("weight", "group", "time")
        if role in given.columns
    ]
    if findings.goal.prevalence is not None:
        lines.append(say("by_prevalence", prevalence=number_text(findings.goal.prevalence)))
    if not curve.is_unweighted:
        totals = {"rows": amount(curve.rows), "positives": amount(curve.positives)}
        lines.append(say("weighted_rows", **totals, prevalence=share(curve.positives / curve.rows)))
    if (effective := round(support(curve).positives)) < curve.positive_rows:
        lines.append(say("effective_rows", positives=effective))
    yield Section(say("data"), lines, key="data")


def _baseline(findings: Findings, say: Voice) -> Iterator[Section]:
    if findings.baseline is None:
        return
    curve = findings.selection
    counts = curve.at(findings.baseline)
    dummy = max(curve.positives, curve.negatives) / curve.rows
    cases = {name: amount(getattr(counts, name)) for name in ("tp", "fn", "fp")}
    lines = [
        say("default_counts", positives=amount(curve.positives), **cases),
        say("default_accuracy", accuracy=f"{counts.accuracy:.4f}", dummy=f"{dummy:.4f}"),
    ]
    title = "default" if findings.goal.baseline is None else "baseline"
    yield Section(say(title, baseline=number_text(findings.baseline)), lines, key="baseline")


def _ranking(findings: Findings, say: Voice) -> Iterator[Section]:
    curve = findings.selection
    estimate = with_ends("pr_auc", findings.average_precision)
    lines = [
        say("pr_auc", **estimate, prevalence=share(curve.positives / curve.rows)),
        say("roc_auc", value=figure(curve.roc_auc)),
    ]
    yield Section(say("ranking"), lines, key="ranking")


def _threshold(findings: Findings, say: Voice) -> Iterator[Section]:
    goal, curve, threshold = findings.goal, findings.selection, findings.threshold
    rule = "flag_from" if goal.direction == "high" else "flag_up_to"
    lines = [
        say("flag_nothing") if findings.flags_nothing else say(rule, threshold=findings.spell(threshold))
    ]
    if goal.method == "auto" and goal.objective in METRIC_OBJECTIVES:
        lines.append(say("by_auto"))
    lines += map(say.say, _interval(findings))
    if findings.baseline is not None:
        before, after = curve.at(findings.baseline), curve.at(threshold)
        cases = {"fn_before": before.fn, "fn": after.fn, "fp_before": before.fp, "fp": after.fp}
        shown = {name: amount(count) for name, count in cases.items()}
        lines.append(say("change", baseline=number_text(findings.baseline), **shown))
    if findings.floor and (safe := findings.floor.threshold) is not None:
        precision, recall = figure(curve.at(safe).precision), figure(curve.at(safe).recall)
        spelled = findings.spell(safe) if math.isfinite(safe) else say("nothing")
        lines.append(say("safe_floor", threshold=spelled, precision=precision, recall=recall))
    options: dict[str, Value] = {
        name: [value] if isinstance(value := getattr(goal, name) or 0, str) else number_text(value)
        for name in (*COSTS, "target", "beta")
    }
    title = say(f"for_{goal.objective}", **options)
    yield Section(title, lines, tables.comparison(findings, curve, say), "threshold")


def _interval(findings: Findings) -> Iterator[Message]:
    low, high = findings.interval
    digits = next((n for n in range(3, 17) if _apart(low, findings.threshold, high, digits=n)), 17)
    if math.isfinite(low) or math.isfinite(high):
        key = "interval_open" if math.isinf(high) else "interval_open_low" if math.isinf(low) else "interval"
        yield Message(key, {"low": brief(low, digits), "high": brief(high, digits)})


def _apart(*numbers: float, digits: int) -> bool:
    """Whether numbers that differ still do when rounded."""
    return len({brief(number, digits) for number in numbers}) == len(set(numbers))


def _money(findings: Findings, say: Voice) -> Iterator[Section]:
    if findings.goal.objective == "cost":
        yield Section(say("money"), [say("money_unit")], tables.costs(findings, say), "money")
        curve = tables.cost_by_threshold(findings, say)
        yield Section(say("cost_curve"), [say("cost_curve_hint")], curve, "cost_curve")


def _periods(findings: Findings, say: Voice) -> Iterator[Section]:
    for key, curve in (("periods", findings.selection), ("test_periods", findings.test)):
        if curve and curve.period_names:
            yield Section(say(key), [say("periods_at_threshold")], tables.periods(findings, curve, say), key)
    if replay := findings.replay:
        lines = [say("replay_method")]
        if results := [each for step in replay.steps if (each := findings.against_target(step.counts))]:
            lines.append(say("replay_target", met=sum(met for _, met in results), periods=len(results)))
        yield Section(say("replay"), lines, tables.replayed(findings, replay, say), "replay")


def _new_rows(findings: Findings, say: Voice) -> Iterator[Section]:
    outlook, test, metric = findings.outlook, findings.test, findings.outlook.metric
    key = "expected_measured" if findings.measured and not outlook.replay else "expected_corrected"
    lines = [say(key, metric=say(metric), **with_ends(metric, outlook.expected))]
    if gain := findings.gain:
        key, change = ("loss", as_loss(gain)) if findings.loses else ("gain", gain)
        lines.append(say(key, baseline=number_text(findings.baseline or 0), **with_ends(metric, change)))
    if outlook.replay:
        key = "forecast_from_test" if findings.measured else "forecast"
    else:
        key = "measured" if findings.measured else "corrected"
    lines.append(say(key, observed=measured(metric, outlook.observed)))
    if test and not (test.positives and test.negatives):
        lines.append(say("test_one_class"))
    yield Section(say("new_rows"), lines, tables.comparison(findings, test, say) if test else [], "new_rows")
