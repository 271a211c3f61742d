"""The report on several classes."""

from collections.abc import Iterator, Sequence

import numpy as np

from bench.decision import ENOUGH
from bench.decision.multiclass import ClassCounts
from bench.decision.rows.labels import number_text
from bench.messages import Message, Text, Voice, harmless
from bench.predictions.document import Figure, Mark, Panel, Section
from bench.predictions.formatting import amount, as_loss, figure, measured, with_ends
from bench.predictions.loading.evidence import FEWEST_ROWS
from bench.predictions.multiclass.findings import RuleFindings
from bench.predictions.sections import Grid, context_lines, estimate_line, headings, provisos
from bench.presentation.palette import OTHER_LOOKS

_WIDEST_MATRIX = 12
_CONFUSIONS_LISTED = 15
_RATES = ("precision", "recall", "f1")


def advice(findings: RuleFindings) -> Iterator[Message]:
    name, gain = findings.goal.name, findings.outlook and findings.outlook.gain
    pair = (findings.argmax, findings.ruled)
    before, after = (measured(name, findings.goal.measure(each)) for each in pair)
    if not findings.has_signal:
        yield Message("advice_no_class_signal")
    elif not gain:
        yield Message("advice_rule_untried")
    elif gain.value <= 0 or before == after:
        yield Message("advice_keep_argmax", metric=_metric(findings), before=before, after=after)
    else:
        key = "advice_rule" if gain.low > 0 else "advice_rule_unsure"
        yield Message(key, metric=_metric(findings), before=before, after=after)
        yield Message("advice_accuracy", before=figure(pair[0].accuracy), after=figure(pair[1].accuracy))
    if findings.goal.costs is not None:
        before, after = (amount(each.cost(findings.goal.costs)) for each in pair)
        key = "advice_rule_money_weighted" if _is_weighted(findings) else "advice_rule_money"
        yield Message(key, rows=amount(findings.ruled.support.sum()), before=before, after=after)
    yield from provisos(findings.predictions)


def sections(findings: RuleFindings) -> list[Section[Text]]:
    counted = [Message(f"rule_counts_{findings.source.replace('-', '_')}")]
    counted += [Message("counts_are_weights")] * _is_weighted(findings)
    return [
        Section("new_rows", Message("new_rows"), list(_new_rows(findings))),
        Section("classes", Message("by_class"), [*counted, Message("by_class_arrows")], _by_class(findings)),
        Section("averages", Message("averages"), [Message("averages_meaning")], _averages(findings)),
        _confusion(findings),
        _rule(findings),
        Section("data", Message("data"), list(_data(findings))),
    ]


def class_figure(findings: RuleFindings, say: Voice) -> Figure:
    present = findings.ruled.support > 0
    before, after = (
        np.column_stack([each.recall, each.precision])[present] for each in (findings.argmax, findings.ruled)
    )
    marks = [Mark("", pair, OTHER_LOOKS[5]) for pair in np.stack([before, after], axis=1)]
    marks += [
        Mark(say("argmax"), before, OTHER_LOOKS[2], "dot"),
        Mark(say("the_rule"), after, OTHER_LOOKS[1], "dot"),
    ]
    return Figure(
        say("class_figure"),
        [Panel(say("by_class"), say("recall"), say("precision"), marks)],
        say("class_figure_caption"),
    )


def cautions(findings: RuleFindings) -> Iterator[Message]:
    given, evidence = findings.predictions, findings.evidence
    yield from given.warnings
    if not findings.has_signal:
        yield Message("no_class_signal")
    if evidence.argmax.accuracy == 1 and sum(evidence.rows) >= FEWEST_ROWS:
        yield Message("perfect_separation", {"label": [given.columns.get("label", "labels")]})
    if off := sum(rows.not_summing_to_one for rows in (given.selection, given.test) if rows):
        yield Message("not_summing_to_one", {"rows": off})
    for caution in evidence.cautions:
        classes = list(map(str, caution.classes))
        if caution.kind == "no-rows":
            yield Message("class_without_rows", {"classes": classes})
        elif caution.kind == "few-rows":
            yield Message("few_class_rows", {"classes": classes, "enough": caution.count})
        elif caution.kind == "few-groups":
            yield Message("few_rule_groups", {"count": caution.count, "enough": int(ENOUGH["groups"])})
    if given.test and not findings.is_tested:
        yield Message("same_rows")
    untested = np.flatnonzero((findings.ruled.support == 0) & (evidence.counts.support > 0))
    if untested.size:
        yield Message("class_untested", {"classes": [str(findings.rule.classes[at]) for at in untested]})
    if findings.outlook and not findings.lacking and (gain := findings.outlook.gain):
        if gain.high < 0:
            yield Message("worse_than_argmax", with_ends(findings.goal.name, as_loss(gain)))
        elif gain.low <= 0 < gain.value:
            yield Message("rule_within_noise")


def _metric(findings: RuleFindings) -> Message:
    return Message(findings.goal.name.replace("-", "_"))


def _is_weighted(findings: RuleFindings) -> bool:
    return "weight" in findings.predictions.columns


def _data(findings: RuleFindings) -> Iterator[Message]:
    given, rows = findings.predictions, findings.predictions.selection
    if "label" in given.columns:
        yield Message("class_columns", label=[given.columns["label"]], score=list(rows.columns or ()))
    yield Message("class_rows", rows=rows.kept.size, classes=len(rows.classes))
    if given.test:
        yield Message("class_test_rows", rows=given.test.kept.size)
    yield from context_lines(given.columns)
    yield from given.notes


def _new_rows(findings: RuleFindings) -> Iterator[Message]:
    outlook, name, given = findings.outlook, findings.goal.name, findings.predictions
    if outlook is None:
        yield Message("rule_no_outlook")
        return
    for heading, estimate in (
        (_metric(findings), outlook.expected),
        (Message("gain_over_argmax"), outlook.gain),
    ):
        if estimate:
            yield estimate_line(heading, name, estimate, findings.lacking, exact=findings.is_tested)
    key = "rule_measured" if findings.is_tested else "rule_cross_fitted"
    yield Message(key, observed=measured(name, outlook.observed))
    if findings.lacking:
        yield Message(f"no_interval_{findings.lacking}")
    elif (given.test_times if findings.is_tested else given.times) is not None:
        yield Message("across_periods")


def _names(findings: RuleFindings) -> list[str]:
    return [harmless(str(name)) for name in findings.rule.classes]


def _by_class(findings: RuleFindings) -> Grid:
    def rate(counts: ClassCounts, metric: str, place: int) -> str:
        whole = counts.predicted if metric == "precision" else counts.support
        return figure(getattr(counts, metric)[place]) if whole[place] else "-"

    pair = (findings.argmax, findings.ruled)
    table = [headings("class", "row_count", "class_predicted", "class_hits", *_RATES)]
    for place, name in enumerate(_names(findings)):
        counts = [[amount(getattr(each, of)[place]) for each in pair] for of in ("predicted", "hits")]
        shares = [[rate(each, metric, place) for each in pair] for metric in _RATES]
        table.append([name, amount(findings.ruled.support[place]), *map(" → ".join, counts + shares)])
    return table


def _averages(findings: RuleFindings) -> Grid:
    table = [headings("average", *_RATES)]
    for kind in ("macro", "weighted", "micro"):
        pair = [getattr(each, kind) for each in (findings.argmax, findings.ruled)]
        cells = [" → ".join(figure(getattr(each, metric)) for each in pair) for metric in _RATES]
        table.append([Message(f"average_{kind}"), *cells])
    return table


def _confusion(findings: RuleFindings) -> Section[Text]:
    names, matrix = _names(findings), findings.ruled.confusion
    if len(names) <= _WIDEST_MATRIX:
        hint, top = "confusion_layout", [*headings("true_class"), *names]
        rows = [[name, *map(amount, row)] for name, row in zip(names, matrix, strict=True)]
    else:
        hint, top = "confusion_largest", headings("true_class", "class_predicted", "row_count")
        mistakes = matrix * (1 - np.eye(len(names)))
        worst = np.argsort(-mistakes, axis=None, kind="stable")[:_CONFUSIONS_LISTED]
        cells = zip(*np.unravel_index(worst, matrix.shape), strict=True)
        rows = [
            [names[true], names[said], amount(matrix[true, said])]
            for true, said in cells
            if mistakes[true, said]
        ]
    return Section("confusion", Message("confusion"), [Message(hint)], [top, *rows])


def _rule(findings: RuleFindings) -> Section[Text]:
    rule, names = findings.rule, _names(findings)
    decides = "rule_decides" if rule.costs is None else "rule_decides_by_cost"
    lines = [
        Message("rule_corrects", floor=number_text(rule.floor)),
        Message(decides),
        Message("rule_as_json"),
    ]
    numbers: list[tuple[Text, Sequence[float]]] = [("power", rule.power), ("shift", rule.shift)]
    if rule.costs is None:
        numbers += [("scale", rule.scale or ()), ("bar", rule.bar or ())]
    elif len(names) <= _WIDEST_MATRIX:
        by_answer = zip(names, zip(*rule.costs, strict=True), strict=True)
        numbers += [(Message("cost_as", name=[name]), costs) for name, costs in by_answer]
    columns: Grid = [[Message("class"), *names]]
    if rule.columns:
        columns.append([Message("class_column"), *map(harmless, rule.columns)])
    columns += [[heading, *map(number_text, values)] for heading, values in numbers]
    return Section("rule", Message("the_rule"), lines, list(zip(*columns, strict=True)))
