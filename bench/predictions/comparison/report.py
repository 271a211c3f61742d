"""A comparison in words: the verdict, what it means in cases and money, and then its grounds."""

from collections.abc import Iterable, Iterator

from bench.decision import Interval, average_precision_interval
from bench.decision.comparison import Difference
from bench.messages import Message, Value, Voice, harmless
from bench.predictions.comparison.cautions import by_model, metric_name
from bench.predictions.comparison.findings import Contest, judged, sign_of
from bench.predictions.figures import amount, figure, measured, share
from bench.predictions.findings import Findings
from bench.predictions.inputs import COSTS
from bench.predictions.section import Section
from bench.reading.conventions import brief, number_text

_MOST_MODELS_IN_FULL = 4  # with more, the tables hold only the leader's pairs


def sections(contest: Contest, say: Voice, warnings: int = 0) -> list[Section]:
    lines = [
        *map(say.say, _decision(contest)),
        *[say("see_warnings_below", warnings=warnings)] * bool(warnings),
    ]
    parts = (_thresholds, _new_rows, _ranking, _differences, _other_differences, _data)
    return [Section(say("decision"), lines, key="decision"), *(part(contest, say) for part in parts)]


def verdict_sentence(contest: Contest) -> Message:
    found, metric = contest.verdict, contest.metric
    leader, runner_up = contest.ranked(metric)[:2]
    closest = found.open_pairs[0] if found.open_pairs else _between(contest, metric, leader, runner_up)
    rival = _other(closest, leader)
    gap = _seen_from(closest, leader, sign_of(metric))
    values: dict[str, Value] = {
        "leader": [leader],
        "rival": [rival],
        "metric": metric_name(metric),
        "own": _written(metric, contest.values[metric][leader]),
        "theirs": _written(metric, contest.values[metric][rival]),
        **{end: _gap(metric, getattr(gap, end)) for end in ("value", "low", "high")},
    }
    if found.winner is None:
        return Message("cmp_cannot_tell" if closest.value else "cmp_level", values)
    return Message(
        "cmp_better" if len(contest.models) == 2 else "cmp_best", {**values, "models": len(contest.models)}
    )


def _decision(contest: Contest) -> Iterator[Message]:
    yield verdict_sentence(contest)
    found, ranked = contest.verdict, contest.ranked(contest.metric)
    level = [_other(each, found.leader) for each in found.open_pairs]
    if level[1:]:
        yield Message("cmp_also_level", {"leader": [found.leader], "names": level[1:]})
    if level and (beaten := [name for name in ranked[1:] if name not in level]):
        yield Message("cmp_beaten", {"leader": [found.leader], "names": beaten})
    if found.positives_needed:
        positives = judged(contest.first).positive_rows
        yield Message("cmp_needed", {"needed": found.positives_needed, "positives": positives})
    elif level:
        yield Message("cmp_too_close")
    for name in (found.leader, level[0] if level else ranked[1]):
        yield _in_cases(name, contest.models[name])


def _in_cases(name: str, findings: Findings) -> Message:
    curve = judged(findings)
    counts, spent = curve.at(findings.threshold), findings.money(curve)
    values: dict[str, Value] = {
        "name": [name],
        "where": Message("on_test_rows" if findings.measured else "on_these_rows"),
        "positives": amount(curve.positives),
        "tp": amount(counts.tp),
        "fp": amount(counts.fp),
    }
    return (
        Message("cmp_in_money", values | {"cost": amount(spent.at_threshold)})
        if spent
        else Message("cmp_in_cases", values)
    )


def _thresholds(contest: Contest, say: Voice) -> Section:
    goal, costs = contest.goal, contest.goal.objective == "cost"

    def cells(findings: Findings) -> list[str]:
        curve = judged(findings)
        counts, spent = curve.at(findings.threshold), findings.money(curve)
        precision = figure(counts.precision) if counts.flagged else say("undefined")
        return [
            say("nothing") if findings.flags_nothing else findings.spell(findings.threshold),
            *map(amount, (counts.fn, counts.fp)),
            *([amount(spent.at_threshold)] if spent else [precision, figure(counts.recall)]),
        ]

    options: dict[str, Value] = {
        name: [value] if isinstance(value := getattr(goal, name) or 0, str) else number_text(value)
        for name in (*COSTS, "target", "beta")
    }
    headings = ["threshold", "fn", "fp", *(["total_cost"] if costs else ["precision", "recall"])]
    lines = [say(f"cmp_own_threshold_{goal.direction}"), *[say("cmp_on_test_rows")] * contest.first.measured]
    table = _by_model(contest, map(say, headings), map(cells, contest.models.values()), say)
    return Section(say(f"for_{goal.objective}", **options), lines, table, "threshold")


def _new_rows(contest: Contest, say: Voice) -> Section:
    metric, tested = contest.first.outlook.metric, contest.first.measured
    outlooks = [each.outlook for each in contest.models.values()]
    rows = (
        [
            *[measured(metric, each.observed)] * (not tested),
            measured(metric, each.expected.value),
            say(
                "cmp_range",
                low=measured(metric, each.expected.low),
                high=measured(metric, each.expected.high),
            ),
        ]
        for each in outlooks
    )
    headings = [say("test_rows_heading")] if tested else [say("these_rows"), say("cmp_corrected_heading")]
    line = say("cmp_measured" if tested else "cmp_corrected", metric=metric_name(metric))
    return Section(
        say("new_rows"), [line], _by_model(contest, [*headings, say("band")], rows, say), "new_rows"
    )


def _ranking(contest: Contest, say: Voice) -> Section:
    def cells(name: str, findings: Findings) -> list[str]:
        found, brier = average_precision_interval(judged(findings)), contest.values["brier"].get(name)
        return [
            figure(found.value),
            say("cmp_range", low=figure(found.low), high=figure(found.high)),
            figure(contest.values["roc_auc"][name]),
            say("undefined") if brier is None else _written("brier", brier),
        ]

    curve = judged(contest.first)
    headings = map(say, ("pr_auc_name", "band", "cmp_roc_auc", "cmp_brier"))
    table = _by_model(contest, headings, (cells(*each) for each in contest.models.items()), say)
    lines = [say("cmp_ranking_hint", prevalence=share(curve.positives / curve.rows))]
    return Section(say("cmp_scores"), lines, table, "ranking")


def _differences(contest: Contest, say: Voice) -> Section:
    pairs = len(contest.differences[contest.metric])
    lines = [say("cmp_paired"), *[say("cmp_holm", pairs=pairs)] * (pairs > 1)]
    lines += [say("cmp_leaders_pairs")] * (len(contest.models) > _MOST_MODELS_IN_FULL)
    table = [_pair_headings(say), *_pair_rows(contest, contest.metric, say)]
    return Section(say("cmp_differences", metric=metric_name(contest.metric)), lines, table, "differences")


def _other_differences(contest: Contest, say: Voice) -> Section:
    rows = [
        [say("cmp_of_metric", metric=metric_name(metric), pair=pair), *cells]
        for metric in contest.differences
        if metric != contest.metric
        for pair, *cells in _pair_rows(contest, metric, say)
    ]
    return Section(
        say("cmp_others"), [say("cmp_others_hint")], [_pair_headings(say), *rows], "other_differences"
    )


def _pair_headings(say: Voice) -> list[str]:
    return list(map(say, ("cmp_pair", "cmp_difference", "band", "cmp_p_value")))


def _pair_rows(contest: Contest, metric: str, say: Voice) -> Iterator[list[str]]:
    """Each pair runs from the better by the deciding metric, so that it reads the same in every table."""
    ranked = [name for name in contest.ranked(contest.metric) if name in contest.values[metric]]
    for place, first in enumerate(ranked if len(contest.models) <= _MOST_MODELS_IN_FULL else ranked[:1]):
        for second in ranked[place + 1 :]:
            pair = _between(contest, metric, first, second)
            value, low, high = (_gap(metric, each) for each in vars(_seen_from(pair, first)).values())
            p_value = figure(pair.adjusted_p_value) if pair.adjusted_p_value >= 0.001 else "< 0.001"
            yield [
                f"{harmless(first)} − {harmless(second)}",
                value,
                say("cmp_range", low=low, high=high),
                p_value,
            ]


def _data(contest: Contest, say: Voice) -> Section:
    given, curve, test = contest.first.predictions, contest.first.selection, contest.first.test
    rows = curve.positive_rows + curve.negative_rows
    names = list(contest.models)
    notes = [
        *contest.paired.notes,
        *(said for _, said in by_model({n: each.notes for n, each in contest.paired.models.items()})),
    ]
    lines = [
        say("cmp_columns", label=[given.label_column], positive=[given.positive], names=names),
        *map(say.say, notes),
        say("rows", rows=rows, positives=curve.positive_rows, prevalence=share(curve.positive_rows / rows)),
    ]
    if test:
        lines.append(
            say("test_rows", rows=test.positive_rows + test.negative_rows, positives=test.positive_rows)
        )
    lines += [
        say(f"by_{role}", column=[given.columns[role]])
        for role in ("weight", "group")
        if role in given.columns
    ]
    if contest.goal.prevalence is not None:
        lines.append(say("by_prevalence", prevalence=number_text(contest.goal.prevalence)))
    lines += [say("cmp_weighted")] * (not curve.is_unweighted)
    return Section(say("data"), [*lines, say("cmp_these_fits")], key="data")


def _by_model(
    contest: Contest, headings: Iterable[str], rows: Iterable[list[str]], say: Voice
) -> list[list[str]]:
    cells = dict(zip(contest.models, rows, strict=True))
    return [
        [say("cmp_model"), *headings],
        *([harmless(name), *cells[name]] for name in contest.ranked(contest.metric)),
    ]


def _between(contest: Contest, metric: str, one: str, other: str) -> Difference:
    return next(each for each in contest.differences[metric] if {each.first, each.second} == {one, other})


def _other(pair: Difference, name: str) -> str:
    return pair.second if pair.first == name else pair.first


def _seen_from(pair: Difference, name: str, sign: int = 1) -> Interval:
    """That model's metric minus the other's, or the reverse for a `sign` of -1."""
    if (pair.first == name) == (sign > 0):
        return Interval(pair.value, pair.low, pair.high)
    return Interval(-pair.value, -pair.high, -pair.low)


def _written(metric: str, value: float) -> str:
    """A rare class has a tiny Brier score."""
    return brief(value) if metric == "brier" else measured(metric, value)


def _gap(metric: str, value: float) -> str:
    """A gap never rounds to 0: its sign is the point."""
    return brief(value, 2) if 0 < abs(value) < 0.01 else measured(metric, value)
