"""The sections of the report on several classes, and its figure."""

from collections.abc import Iterator

import numpy as np

from bench.decision.multiclass import ClassCounts
from bench.messages import Message, Voice, harmless
from bench.predictions.document import Figure, Mark, Panel
from bench.predictions.figures import amount, figure, measured, with_ends
from bench.predictions.multiclass.findings import RuleFindings
from bench.predictions.section import Section
from bench.presentation.palette import OTHER_LOOKS
from bench.reading.conventions import number_text

_WIDEST_MATRIX = 12
_CONFUSIONS_LISTED = 15


def sections(findings: RuleFindings, say: Voice, warnings: int) -> list[Section]:
    where = say(f"rule_counts_{findings.source.replace('-', '_')}")
    return [
        Section(say("decision"), list(_decision(findings, say, warnings)), key="decision"),
        Section(say("data"), list(_data(findings, say)), key="data"),
        Section(say("new_rows"), list(_new_rows(findings, say)), key="new_rows"),
        Section(say("by_class"), [where, say("by_class_arrows")], _by_class(findings, say), key="classes"),
        Section(say("averages"), [say("averages_meaning")], _averages(findings, say), key="averages"),
        _confusion(findings, say),
        _rule(findings, say),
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


def _metric(findings: RuleFindings) -> Message:
    return Message(findings.goal.name.replace("-", "_"))


def _decision(findings: RuleFindings, say: Voice, warnings: int) -> Iterator[str]:
    name, gain = findings.goal.name, findings.outlook and findings.outlook.gain
    before, after = (
        measured(name, findings.goal.measure(each)) for each in (findings.argmax, findings.ruled)
    )
    if not findings.has_signal:
        yield say("advice_no_class_signal")
    elif not gain:
        yield say("advice_rule_untried")
    elif gain.value <= 0 or before == after:
        yield say("advice_keep_argmax", metric=_metric(findings), before=before, after=after)
    else:
        key = "advice_rule" if gain.low > 0 else "advice_rule_unsure"
        yield say(key, metric=_metric(findings), before=before, after=after)
        yield say(
            "advice_accuracy", before=figure(findings.argmax.accuracy), after=figure(findings.ruled.accuracy)
        )
    if findings.goal.costs is not None:
        totals = (amount(each.cost(findings.goal.costs)) for each in (findings.argmax, findings.ruled))
        yield say(
            "advice_rule_money",
            rows=amount(findings.ruled.support.sum()),
            before=next(totals),
            after=next(totals),
        )
    if warnings:
        yield say("see_warnings_below", warnings=warnings)


def _data(findings: RuleFindings, say: Voice) -> Iterator[str]:
    given, rows = findings.predictions, findings.predictions.selection
    if "label" in given.columns:
        yield say("class_columns", label=[given.columns["label"]], score=list(rows.columns or ()))
    yield say("class_rows", rows=rows.kept.size, classes=len(rows.classes))
    if given.test:
        yield say("class_test_rows", rows=given.test.kept.size)
    for role in ("weight", "group"):
        if role in given.columns:
            yield say(f"by_{role}", column=[given.columns[role]])
    yield from map(say.say, given.notes)


def _new_rows(findings: RuleFindings, say: Voice) -> Iterator[str]:
    outlook, name = findings.outlook, findings.goal.name
    if outlook is None:
        yield say("rule_no_outlook")
        return
    key = "expected_measured" if findings.is_tested else "expected_corrected"
    yield say(key, metric=_metric(findings), **with_ends(name, outlook.expected))
    if outlook.gain:
        yield say("gain_over_argmax", **with_ends(name, outlook.gain))
    if findings.is_tested:
        yield say("rule_measured")
    else:
        yield say("rule_cross_fitted", observed=measured(name, outlook.observed))


def _names(findings: RuleFindings) -> list[str]:
    return [harmless(str(name)) for name in findings.rule.classes]


def _by_class(findings: RuleFindings, say: Voice) -> list[list[str]]:
    def rate(counts: ClassCounts, metric: str, place: int) -> str:
        whole = counts.predicted if metric == "precision" else counts.support
        return figure(getattr(counts, metric)[place]) if whole[place] else "-"

    pair, rates = (findings.argmax, findings.ruled), ("precision", "recall", "f1")
    table = [list(map(say, ("class", "row_count", "class_predicted", "class_hits", *rates)))]
    for place, name in enumerate(_names(findings)):
        counts = [[amount(getattr(each, of)[place]) for each in pair] for of in ("predicted", "hits")]
        shares = [[rate(each, metric, place) for each in pair] for metric in rates]
        table.append([name, amount(findings.ruled.support[place]), *map(" → ".join, counts + shares)])
    return table


def _averages(findings: RuleFindings, say: Voice) -> list[list[str]]:
    rates = ("precision", "recall", "f1")
    table = [list(map(say, ("average", *rates)))]
    for kind in ("macro", "weighted", "micro"):
        pair = [getattr(each, kind) for each in (findings.argmax, findings.ruled)]
        cells = [" → ".join(figure(getattr(each, metric)) for each in pair) for metric in rates]
        table.append([say(f"average_{kind}"), *cells])
    return table


def _confusion(findings: RuleFindings, say: Voice) -> Section:
    names, matrix = _names(findings), findings.ruled.confusion
    if len(names) <= _WIDEST_MATRIX:
        rows = [[name, *map(amount, row)] for name, row in zip(names, matrix, strict=True)]
        table, hint = [[say("true_class"), *names], *rows], "confusion_layout"
    else:
        mistakes = matrix * (1 - np.eye(len(names)))
        worst = np.argsort(-mistakes, axis=None, kind="stable")[:_CONFUSIONS_LISTED]
        cells = zip(*np.unravel_index(worst, matrix.shape), strict=True)
        rows = [
            [names[true], names[said], amount(matrix[true, said])]
            for true, said in cells
            if mistakes[true, said]
        ]
        table, hint = (
            [list(map(say, ("true_class", "class_predicted", "row_count"))), *rows],
            "confusion_largest",
        )
    return Section(say("confusion"), [say(hint)], table, key="confusion")


def _rule(findings: RuleFindings, say: Voice) -> Section:
    rule, names = findings.rule, _names(findings)
    lines = [say("rule_corrects", floor=number_text(rule.floor))]
    lines.append(say("rule_decides" if rule.costs is None else "rule_decides_by_cost"))
    numbers = [("power", rule.power), ("shift", rule.shift)]
    if rule.costs is None:
        numbers += [("scale", rule.scale or ()), ("bar", rule.bar or ())]
    elif len(names) <= _WIDEST_MATRIX:
        by_answer = zip(names, zip(*rule.costs, strict=True), strict=True)
        numbers += [(say("cost_as", name=[name]), costs) for name, costs in by_answer]
    columns = [[say("class"), *names]]
    if rule.columns:
        columns.append([say("class_column"), *map(harmless, rule.columns)])
    columns += [[heading, *map(number_text, values)] for heading, values in numbers]
    return Section(
        say("the_rule"),
        [*lines, say("rule_as_json")],
        list(map(list, zip(*columns, strict=True))),
        key="rule",
    )
