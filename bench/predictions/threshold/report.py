"""The grounds of the decision: first what it comes to, and then what it rests on."""

import math
from collections.abc import Iterator

from bench.decision import Counts
from bench.decision.inputs import METRIC_OBJECTIVES
from bench.decision.rows.labels import number_text
from bench.messages import Message, Text
from bench.predictions.document import Section
from bench.predictions.formatting import amount, as_loss, brief, figure, measured, percent, share, with_ends
from bench.predictions.sections import column_lines, estimate_line, goal_title, promise_values, row_lines
from bench.predictions.threshold import grids
from bench.predictions.threshold.findings import Findings
from bench.predictions.threshold.reviews import band_section

Sections = Iterator[Section[Text]]


def sections(findings: Findings) -> list[Section[Text]]:
    parts = (
        band_section,
        _money,
        _threshold,
        _new_rows,
        _coarse,
        _data,
        _baseline,
        _ranking,
        _costs,
        _periods,
    )
    return [each for part in parts for each in part(findings)]


def _money(findings: Findings) -> Sections:
    if findings.goal.objective == "cost":
        unit = "money_unit" if findings.selection.is_unweighted else "money_unit_weighted"
        yield Section("money", Message("money"), [Message(unit)], grids.costs(findings))


def _threshold(findings: Findings) -> Sections:
    goal, curve, threshold = findings.goal, findings.selection, findings.threshold
    rule = "flag_nothing" if findings.flags_nothing else f"flag_{goal.direction}"
    lines = [Message(rule, threshold=findings.spell(threshold))]
    if goal.method == "auto" and goal.objective in METRIC_OBJECTIVES:
        lines.append(Message("by_auto"))
    if findings.promise:
        lines.append(Message("by_margin" if findings.promise.kept else "by_best_chance"))
    else:
        lines += _interval(findings)
    if findings.baseline is not None:
        lines.append(_change(findings, curve.at(findings.baseline), curve.at(threshold)))
    if not findings.promise and (safe := findings.safe_threshold) is not None:
        precision, recall = figure(curve.at(safe).precision), figure(curve.at(safe).recall)
        lines.append(
            Message("safe_floor", threshold=findings.spell(safe), precision=precision, recall=recall)
        )
    yield Section("threshold", goal_title(goal), lines, grids.beside_baseline(findings, curve))


def _interval(findings: Findings) -> Iterator[Message]:
    low, high = findings.interval
    digits = next((n for n in range(3, 17) if _apart(low, findings.threshold, high, digits=n)), 17)
    if math.isfinite(low) or math.isfinite(high):
        key = "interval_open" if math.isinf(high) else "interval_open_low" if math.isinf(low) else "interval"
        yield Message(key, low=brief(low, digits), high=brief(high, digits))


def _apart(*numbers: float, digits: int) -> bool:
    """Whether numbers that differ still do when rounded."""
    return len({brief(number, digits) for number in numbers}) == len(set(numbers))


def _change(findings: Findings, before: Counts, after: Counts) -> Message:
    curve, values = findings.selection, {"baseline": findings.baseline_text}
    for name, whole in (("fn", curve.positives), ("fp", curve.negatives)):
        for slot, counts in ((f"{name}_before", before), (name, after)):
            count = getattr(counts, name)
            values[slot] = amount(count) if curve.is_unweighted else percent(count / whole)
    return Message("change" if curve.is_unweighted else "change_in_shares", values)


def _new_rows(findings: Findings) -> Sections:
    outlook, test, metric = findings.outlook, findings.test, findings.outlook.metric
    lacking, exact = findings.outlook_lacking, findings.measured and not outlook.replay
    lines = [
        *_target(findings),
        estimate_line(Message(metric), metric, outlook.expected, lacking, exact=exact),
    ]
    if gain := findings.gain:
        key, change = ("loss", as_loss(gain)) if findings.loses else ("gain", gain)
        name = Message(key, baseline=findings.baseline_text)
        lines.append(estimate_line(name, metric, change, lacking, exact=exact))
    if outlook.replay:
        key = "forecast_from_test" if findings.measured else "forecast"
    else:
        is_lowered = measured(metric, outlook.observed) != measured(metric, outlook.expected.value)
        key = "measured" if findings.measured else "corrected" if is_lowered else "hardly_corrected"
    lines.append(Message(key, metric=Message(metric), observed=measured(metric, outlook.observed)))
    if lacking:
        lines.append(Message(f"no_interval_{lacking}"))
    if test and not (test.positives and test.negatives):
        lines.append(Message("test_one_class"))
    table = grids.beside_baseline(findings, test) if test else []
    yield Section("new_rows", Message("new_rows"), lines, table)


def _target(findings: Findings) -> Iterator[Message]:
    """The rate that was asked for."""
    rate, goal, promised = findings.target_rate, findings.goal, findings.promise
    if rate is None:
        return
    name = Message(goal.objective)
    if math.isnan(rate.value):
        yield Message("target_undefined", name=name)
    elif findings.measured or goal.objective == "budget":
        yield estimate_line(name, goal.objective, rate, findings.outlook_lacking, exact=findings.measured)
    elif promised and promised.kept:
        yield Message(
            "target_promised", promise_values(goal, promised.confidence), name=name, value=figure(rate.value)
        )
    else:
        yield Message("target_unpromised", name=name, value=figure(rate.value))


def _coarse(findings: Findings) -> Sections:
    if findings.coarse_scores:
        line = Message(f"every_threshold_{findings.goal.direction}", count=len(findings.coarse_scores))
        yield Section("every_threshold", Message("every_threshold"), [line], grids.every_threshold(findings))


def _data(findings: Findings) -> Sections:
    given = findings.predictions
    rows = row_lines(findings.selection, findings.test, given.columns, findings.goal)
    yield Section("data", Message("data"), [*column_lines(given), *rows])


def _baseline(findings: Findings) -> Sections:
    if findings.baseline is None:
        return
    curve = findings.selection
    counts = curve.at(findings.baseline)
    if curve.is_unweighted:
        cases = {name: amount(getattr(counts, name)) for name in ("tp", "fn", "fp")}
        found = Message("default_counts", cases, positives=amount(curve.positives))
    else:
        found = Message(
            "default_shares", recall=percent(counts.recall), alarms=percent(1 - counts.specificity)
        )
    dummy = max(curve.positives, curve.negatives) / curve.rows
    lines = [found, Message("default_accuracy", accuracy=f"{counts.accuracy:.4f}", dummy=f"{dummy:.4f}")]
    title = "default" if findings.goal.baseline is None else "baseline"
    yield Section("baseline", Message(title, baseline=number_text(findings.baseline)), lines)


def _ranking(findings: Findings) -> Sections:
    curve, estimate = findings.selection, with_ends("pr_auc", findings.average_precision)
    key = "pr_auc_alone" if findings.lacking else "pr_auc"
    lines = [
        Message(key, estimate, prevalence=share(curve.positives / curve.rows)),
        Message("roc_auc", value=figure(curve.roc_auc)),
    ]
    yield Section("ranking", Message("ranking"), lines)


def _costs(findings: Findings) -> Sections:
    if findings.goal.objective == "cost" and not findings.coarse_scores:
        table = grids.cost_by_threshold(findings)
        yield Section("cost_curve", Message("cost_curve"), [Message("cost_curve_hint")], table)


def _periods(findings: Findings) -> Sections:
    for key, curve in (("periods", findings.selection), ("test_periods", findings.test)):
        if curve and curve.period_names:
            yield Section(
                key, Message(key), [Message("periods_at_threshold")], grids.periods(findings, curve)
            )
    if replay := findings.replay:
        lines = [Message("replay_method")]
        if results := [each for step in replay.steps if (each := findings.against_target(step.counts))]:
            lines.append(Message("replay_target", met=sum(met for _, met in results), periods=len(results)))
        yield Section("replay", Message("replay"), lines, grids.replayed(findings, replay))
