"""The report on many labels."""

import math
from collections.abc import Iterator, Sequence

from bench.decision import ENOUGH, keeps_a_floor
from bench.decision.constants import CONFIDENCE
from bench.decision.inputs import METRIC_OBJECTIVES
from bench.messages import Message, Text, Voice, harmless
from bench.predictions.cautions import drift_caution, each_once, few_groups, ignored_options, score_cautions
from bench.predictions.document import Figure, Mark, Panel, Section
from bench.predictions.document.looks import LOOKS
from bench.predictions.formatting import amount, figure, measured, spelled
from bench.predictions.multilabel.findings import LabelFindings, Outcome, macro_f1, pooled
from bench.predictions.sections import (
    UNDEFINED,
    Grid,
    context_lines,
    goal_title,
    headings,
    promise_values,
    provisos,
    rate_cells,
    real_rows,
)
from bench.predictions.shifts import has_signal

_FEW_POSITIVES = 10


def advice(findings: LabelFindings) -> Iterator[Message]:
    goal, chosen, count = findings.goal, findings.chosen, len(findings.labels)
    if not any(map(has_signal, findings.curves, findings.judged)):
        yield Message("advice_no_signal")
        return
    if _keeps_floors(findings):
        values = promise_values(goal, goal.confidence or CONFIDENCE)
        key = "labels_no_promise" if chosen.unpromised else "labels_promise"
        yield Message(key, values, names=findings.names(chosen.unpromised))
    merit = findings.merit(findings.outcomes)
    before = findings.merit(findings.at_baseline) if findings.at_baseline else math.nan
    baseline = findings.baseline_text
    compared = goal.objective in METRIC_OBJECTIVES and not math.isnan(before)
    is_worse = compared and (merit > before if goal.objective == "cost" else merit < before)
    yield Message(
        "labels_keep" if is_worse else f"labels_advice_{goal.direction}", count=count, baseline=baseline
    )
    if findings.source == "cross-fitted" and any(findings.drifts):  # the folds mix the past with the present
        drifting = [place for place, each in enumerate(findings.drifts) if each]
        yield Message("labels_drift", names=findings.names(drifting))
    elif findings.source != "selection" and not math.isnan(merit):
        shown = {"value": measured(findings.metric, merit), "before": measured(findings.metric, before)}
        key = "labels_gain" if compared else "labels_expected"
        yield Message(key, shown, metric=_merit_name(findings), baseline=baseline)
    if chosen.without_positives:
        yield Message("labels_borrowed", names=findings.names(chosen.without_positives))
    yield from provisos(*findings.labels)


def sections(findings: LabelFindings) -> list[Section[Text]]:
    counted = Message(f"labels_{findings.source.replace('-', '_')}")
    title = Message("for_micro_f1") if findings.micro else goal_title(findings.goal)
    return [
        Section("threshold", Message("labels_each", goal=title), [counted], _by_label(findings)),
        Section("averages", Message("averages"), [Message("labels_averages")], _averages(findings)),
        Section("data", Message("data"), list(_data(findings))),
    ]


def label_figure(findings: LabelFindings, say: Voice) -> Figure:
    def points(outcomes: Sequence[Outcome]) -> list[tuple[float, float]]:
        return [
            (each.counts.recall, each.counts.precision)
            for each in outcomes
            if each.counts.tp + each.counts.fn
        ]

    marks = [Mark(say("chosen"), points(findings.outcomes), LOOKS["chosen"], "dot")]
    if findings.at_baseline:
        name = say("at_baseline", baseline=findings.baseline_text)
        marks.insert(0, Mark(name, points(findings.at_baseline), LOOKS["baseline"], "dot"))
    return Figure(say("labels_figure"), [Panel("", say("recall"), say("precision"), marks)])


def cautions(findings: LabelFindings) -> Iterator[Message]:
    yield from each_once({each.label_column: each.warnings for each in findings.labels})
    yield from ignored_options(findings.goal)
    for place, (given, curve) in enumerate(zip(findings.labels, findings.curves, strict=True)):
        # With fewer, chance alone gives such signs.
        signs = list(score_cautions(given, curve)) if curve.positive_rows >= _FEW_POSITIVES else []
        if drift := findings.drifts[place]:
            signs.append(drift_caution(drift))
        for each in signs:
            if each.key != "positive_majority":
                yield Message("cmp_about", name=[given.label_column], problem=each)
    yield from few_groups(max(findings.curves, key=lambda each: each.positive_rows))
    if empty := findings.chosen.without_positives:
        yield Message("label_without_positives", names=findings.names(empty))
    if few := [
        place for place, each in enumerate(findings.curves) if 0 < each.positive_rows < ENOUGH["positives"]
    ]:
        yield Message("few_label_positives", names=findings.names(few), enough=ENOUGH["positives"])
    if findings.labels[0].test and findings.source != "test":
        yield Message("same_rows")


def notes(findings: LabelFindings) -> list[Message]:
    return list(each_once({each.label_column: each.notes for each in findings.labels}))


def _keeps_floors(findings: LabelFindings) -> bool:
    return keeps_a_floor(findings.goal.on(findings.labels[0].context), findings.goal.method)


def _merit_name(findings: LabelFindings) -> Message:
    if findings.goal.objective == "f1":
        return Message("micro_f1" if findings.micro else "macro_f1")
    return Message("labels_mean", metric=Message(findings.metric))


def _by_label(findings: LabelFindings) -> Grid:
    def f1(outcome: Outcome) -> Text:
        return figure(outcome.counts.f1) if outcome.counts.tp + outcome.counts.fn else UNDEFINED

    floors = _keeps_floors(findings)
    top = headings("label_name", "threshold", "labels_positives", "precision", "recall", "f1")
    if findings.at_baseline:
        top.append(Message("metric_at", metric=Message("f1"), baseline=findings.baseline_text))
    table = [top + headings("labels_promised") * floors]
    for place, (given, curve) in enumerate(zip(findings.labels, findings.curves, strict=True)):
        outcome, threshold = findings.outcomes[place], float(findings.chosen.thresholds[place])
        row = [harmless(given.label_column), spelled(threshold, curve), amount(curve.positive_rows)]
        row += [*rate_cells(outcome.counts), f1(outcome)]
        if findings.at_baseline:
            row.append(f1(findings.at_baseline[place]))
        table.append(row + headings("no" if place in findings.chosen.unpromised else "yes") * floors)
    return table


def _averages(findings: LabelFindings) -> Grid:
    named = [(Message("labels_own"), findings.outcomes)]
    if findings.at_baseline:
        named.append((Message("at_baseline", baseline=findings.baseline_text), findings.at_baseline))
    rows: Grid = [
        [name, UNDEFINED if math.isnan(macro_f1(each)) else figure(macro_f1(each)), figure(pooled(each).f1)]
        for name, each in named
    ]
    return [headings("policy", "macro_f1", "micro_f1"), *rows]


def _data(findings: LabelFindings) -> Iterator[Message]:
    first = findings.labels[0]
    names, scores = zip(*((each.label_column, each.score_column) for each in findings.labels), strict=True)
    yield Message("labels_columns", label=list(names), score=list(scores))
    yield Message("labels_rows", rows=real_rows(findings.curves[0]), count=len(names))
    if first.test:
        yield Message("class_test_rows", rows=first.test.scores.size)
    yield from context_lines(first.columns)
    yield from notes(findings)
