"""A comparison in words: the verdict, what it means in cases and money, and then its grounds."""

from collections.abc import Iterable, Iterator

from bench.decision import Interval, average_precision_interval
from bench.decision.comparison import Difference
from bench.messages import Message, Text, Value, harmless
from bench.predictions.cautions import each_once
from bench.predictions.comparison.findings import SCORE_METRICS, Contest, sign_of
from bench.predictions.document import Section
from bench.predictions.formatting import amount, brief, figure, measured, percent, share
from bench.predictions.sections import (
    UNDEFINED,
    Grid,
    count_heading,
    goal_title,
    headings,
    promise_values,
    provisos,
    range_cell,
    rate_cells,
    row_lines,
)
from bench.predictions.threshold.advice import state_of_promise
from bench.predictions.threshold.cautions import cautions as check_cautions
from bench.predictions.threshold.findings import Findings

_MOST_MODELS_IN_FULL = 4  # with more, the tables hold only the leader's pairs
# They are about a baseline or a choice of column, neither of which a comparison has.
_ONLY_FOR_A_CHECK = {
    "gain_within_noise",
    "may_be_worse",
    "not_probabilities",
    "other_scores",
    "poor_calibration",
    "worse_than_baseline",
}
_PAIR_HEADINGS = headings("cmp_pair", "cmp_difference", "interval_name", "cmp_p_value")


def advice(contest: Contest) -> Iterator[Message]:
    if not contest.has_signal:
        yield Message("advice_no_signal")
        return
    yield _verdict(contest)
    found, ranked = contest.verdict, contest.ranked(contest.metric)
    level = [_other(each, found.leader) for each in found.open_pairs]
    if level[1:]:
        yield Message("cmp_also_level", leader=[found.leader], names=level[1:])
    if level and (beaten := [name for name in ranked[1:] if name not in level]):
        yield Message("cmp_beaten", leader=[found.leader], names=beaten)
    if found.positives_needed:
        yield Message(
            "cmp_needed", needed=found.positives_needed, positives=contest.first.judged.positive_rows
        )
    elif level and not contest.first.outlook_lacking:
        yield Message("cmp_needs_periods" if contest.first.judged.period_names else "cmp_too_close")
    yield from each_once({name: _promised(findings) for name, findings in contest.models.items()})
    for name in (found.leader, level[0] if level else ranked[1]):
        yield _at_its_threshold(name, contest.models[name])
    yield from provisos(*contest.paired.models.values())


def sections(contest: Contest) -> list[Section[Text]]:
    parts = (_thresholds, _new_rows, _ranking, _differences, _other_differences, _data)
    return [part(contest) for part in parts]


def cautions(contest: Contest) -> Iterator[Message]:
    def own(name: str) -> list[Message]:
        needless = _ONLY_FOR_A_CHECK | ({"left_out"} if name in contest.paired.unmatched else set())
        return [each for each in check_cautions(contest.models[name]) if each.key not in needless]

    yield from contest.paired.warnings
    yield from each_once({name: own(name) for name in contest.models})
    winner = contest.verdict.winner
    for metric, values in contest.values.items():
        if winner in values and (other := contest.verdict_by(metric).winner) not in (None, winner):
            yield Message("metrics_disagree", name=[other or ""], metric=_metric_name(metric))


def notes(contest: Contest) -> list[Message]:
    own = {name: each.notes for name, each in contest.paired.models.items()}
    return [*contest.paired.notes, *each_once(own)]


def _verdict(contest: Contest) -> Message:
    found, metric = contest.verdict, contest.metric
    leader, runner_up = contest.ranked(metric)[:2]
    closest = found.open_pairs[0] if found.open_pairs else _between(contest, metric, leader, runner_up)
    rival = _other(closest, leader)
    gap = _seen_from(closest, leader, sign_of(metric))
    values: dict[str, Value] = {
        "leader": [leader],
        "rival": [rival],
        "metric": _metric_name(metric),
        "own": _written(metric, contest.values[metric][leader]),
        "theirs": _written(metric, contest.values[metric][rival]),
        **{end: _gap(metric, getattr(gap, end)) for end in ("value", "low", "high")},
    }
    if lacking := contest.first.outlook_lacking:
        return Message(f"cmp_few_{lacking}", values)
    if found.winner is None:
        return Message("cmp_cannot_tell" if closest.value else "cmp_level", values)
    return Message(
        "cmp_better" if len(contest.models) == 2 else "cmp_best", values, models=len(contest.models)
    )


def _at_its_threshold(name: str, findings: Findings) -> Message:
    curve = findings.judged
    counts, spent = curve.at(findings.threshold), findings.money(curve)
    if curve.is_unweighted:
        key, found = "cmp_in_cases", [amount(each) for each in (counts.tp, counts.fp)]
    else:
        key, found = "cmp_in_shares", [percent(each) for each in (counts.recall, 1 - counts.specificity)]
    line = Message(
        key, name=[name], where=findings.where, positives=curve.positive_rows, tp=found[0], fp=found[1]
    )
    return Message("cmp_with_cost", line=line, cost=amount(spent.at_threshold)) if spent else line


def _thresholds(contest: Contest) -> Section[Text]:
    goal, first = contest.goal, contest.first

    def cells(findings: Findings) -> list[Text]:
        counts, spent = findings.judged.at(findings.threshold), findings.money(findings.judged)
        outcome = [amount(spent.at_threshold)] if spent else rate_cells(counts)
        return [findings.spell(findings.threshold), amount(counts.fn), amount(counts.fp), *outcome]

    counted = ["fn", "fp", *["total_cost"] * (goal.objective == "cost")]
    top = [Message("threshold"), *(count_heading(each, first.judged) for each in counted)]
    rates = [] if goal.objective == "cost" else headings("precision", "recall")
    lines = [Message(f"cmp_own_threshold_{goal.direction}")]
    lines += [Message("cmp_on_test_rows")] * first.measured
    table = _by_model(contest, [*top, *rates], map(cells, contest.models.values()))
    return Section("threshold", goal_title(goal), lines, table)


def _promised(findings: Findings) -> Iterator[Message]:
    if promised := findings.promise:
        state = state_of_promise(findings, promised)
        is_kept = state.key == "advice_promise"
        yield Message("cmp_promise", promise_values(findings.goal, promised.confidence)) if is_kept else state


def _new_rows(contest: Contest) -> Section[Text]:
    metric, is_forecast = contest.first.outlook.metric, bool(contest.first.outlook.replay)
    is_exact = contest.first.measured and not is_forecast

    def cells(findings: Findings) -> list[Text]:
        outlook = findings.outlook
        figures = [*[outlook.observed] * (not is_exact), outlook.expected.value]
        ends = range_cell(metric, outlook.expected, findings.outlook_lacking)
        return [*(measured(metric, each) for each in figures), ends]

    seen = "test_rows_heading" if contest.first.measured else "these_rows"
    top = headings(seen, *["cmp_expected"] * (not is_exact), "interval_name")
    key = "cmp_forecast" if is_forecast else "cmp_measured" if is_exact else "cmp_corrected"
    lines = [Message(key, metric=_metric_name(metric))]
    lines += [Message("cmp_level_floors")] * bool(contest.first.promise)
    table = _by_model(contest, top, map(cells, contest.models.values()))
    return Section("new_rows", Message("new_rows"), lines, table)


def _ranking(contest: Contest) -> Section[Text]:
    def cells(name: str, findings: Findings) -> list[Text]:
        found, brier = average_precision_interval(findings.judged), contest.values["brier"].get(name)
        return [
            figure(found.value),
            range_cell("pr_auc", found, findings.outlook_lacking),
            figure(contest.values["roc_auc"][name]),
            UNDEFINED if brier is None else _written("brier", brier),
        ]

    curve, top = contest.first.judged, headings("pr_auc_name", "interval_name", "roc_auc_name", "brier_name")
    table = _by_model(contest, top, (cells(*each) for each in contest.models.items()))
    lines = [Message("cmp_ranking_hint", prevalence=share(curve.positives / curve.rows))]
    return Section("ranking", Message("cmp_scores"), lines, table)


def _differences(contest: Contest) -> Section[Text]:
    pairs = len(contest.differences[contest.metric])
    lines = [Message("cmp_paired"), *[Message("cmp_holm", pairs=pairs)] * (pairs > 1)]
    lines += [Message("across_periods")] * bool(contest.first.judged.period_names)
    lines += [Message("cmp_leaders_pairs")] * (len(contest.models) > _MOST_MODELS_IN_FULL)
    title = Message("cmp_differences", metric=_metric_name(contest.metric))
    return Section("differences", title, lines, [_PAIR_HEADINGS, *_pair_rows(contest, contest.metric)])


def _other_differences(contest: Contest) -> Section[Text]:
    rows: Grid = [
        [Message("cmp_of_metric", metric=_metric_name(metric), pair=pair), *cells]
        for metric in contest.differences
        if metric != contest.metric
        for pair, *cells in _pair_rows(contest, metric)
    ]
    return Section(
        "other_differences", Message("cmp_others"), [Message("cmp_others_hint")], [_PAIR_HEADINGS, *rows]
    )


def _pair_rows(contest: Contest, metric: str) -> Iterator[list[Text]]:
    """Each pair runs from the better by the deciding metric, so that it reads the same in every table."""
    ranked = [name for name in contest.ranked(contest.metric) if name in contest.values[metric]]
    for place, first in enumerate(ranked if len(contest.models) <= _MOST_MODELS_IN_FULL else ranked[:1]):
        for second in ranked[place + 1 :]:
            pair = _between(contest, metric, first, second)
            value, low, high = (_gap(metric, each) for each in vars(_seen_from(pair, first)).values())
            ends = (
                Message("no_range") if contest.first.outlook_lacking else Message("range", low=low, high=high)
            )
            p_value = figure(pair.adjusted_p_value) if pair.adjusted_p_value >= 0.001 else "< 0.001"
            yield [f"{harmless(first)} − {harmless(second)}", value, ends, p_value]


def _data(contest: Contest) -> Section[Text]:
    first, given = contest.first, contest.first.predictions
    lines = [
        Message(
            "cmp_columns", label=[given.label_column], positive=[given.positive], names=list(contest.models)
        ),
        *notes(contest),
        *row_lines(first.selection, first.test, given.columns, contest.goal),
        Message("cmp_these_fits"),
    ]
    return Section("data", Message("data"), lines)


def _by_model(contest: Contest, top: list[Text], rows: Iterable[list[Text]]) -> Grid:
    cells = dict(zip(contest.models, rows, strict=True))
    return [
        [Message("cmp_model"), *top],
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


def _metric_name(metric: str) -> Message:
    return Message(f"{metric}_name" if metric in SCORE_METRICS else metric)
