"""The conclusions of a lab's front page, each with the comparisons that chose its words."""

from collections.abc import Iterable, Iterator

from bench.experiments.design import MAIN_TABLE
from bench.experiments.records import file_name
from bench.own.findings.verdicts import GUESSING, NARROW_MARGIN, WIDE_MARGIN, Setup
from bench.own.findings.words import Words
from bench.own.leaks.giveaways import SUSPICIOUS
from bench.presentation.names import capitalised
from bench.presentation.numbers import plain
from bench.reporting.claims import Check, Verdict, above, at_least, at_most, below, between, includes, shown
from bench.reporting.estimates import Estimate


def conclusions(r: Words) -> Iterator[Verdict]:
    yield _skill(r)
    if r.giveaways:
        yield _giveaways(r)
    if r.has_skill:
        yield from (_remedy(r, remedy) for remedy in r.remedies)
        yield _best(r) if r.recommends else _flags_nothing(r)
    if r.recommends:
        yield _tuning(r) if r.goal.target is None else _target(r)
        if "importance" in r.records.tables and r.leans_on:
            yield _columns(r)
        yield _enough(r)


def _claim(r: Words, name: str, statement: str, checks: Iterable[Check], *tables: str) -> Verdict:
    files = tuple(
        file_name(r.study.name, each) for each in tables or [MAIN_TABLE] if each in r.records.tables
    )
    return Verdict(r.study.name, name, capitalised(statement), files, tuple(checks))


def _gain(r: Words, what: str, gain: Estimate) -> Check:
    word = r.word(gain)
    if word == "unclear":
        return includes(what, gain, 0)
    return r.confirmed_above(what, gain, 0) if word == "helped" else r.confirmed_below(what, gain, 0)


def _skill(r: Words) -> Verdict:
    def checks(setup: Setup) -> Iterator[Check]:
        area, what = r.roc_auc(setup), r.label(r.called(setup), "roc_auc")
        against_luck = what + r.say(", against the most that luck gives", "（偶然で出る上限との比較）")
        if area.mean > r.luck:
            yield above(against_luck, area.mean, r.luck)
            if not r.has_skill:
                yield at_most(r.label(what, "lower_bound"), area.low, GUESSING)
        else:
            yield at_most(against_luck, area.mean, r.luck)

    said = r.say(
        "A model ranks the rows better than guessing does.", "当て推量より良く順位づけできるモデルがある。"
    )
    shown_for = [r.best_ranker] if r.has_skill else r.setups
    found = (check for setup in shown_for for check in checks(setup))
    return _claim(r, "skill", said if r.has_skill else r.why_no_model, found, MAIN_TABLE, "classes")


def _giveaways(r: Words) -> Verdict:
    def checks() -> Iterator[Check]:
        for name in r.giveaways:
            column = r.rows("columns", column=r.problem.settings.source.place_of(name)).iloc[0]
            power = r.say(f"“{name}” alone, balanced accuracy", f"「{name}」だけでのバランス精度")
            if column.telling_power >= SUSPICIOUS:
                yield at_least(power, column.telling_power, SUSPICIOUS)
            else:
                marks = r.say(f"“{name}” marks one class", f"「{name}」が1つのクラスの目印になっている")
                yield from (at_least(marks, column.gives_away, 1), shown(power, column.telling_power))

    said = r.say("A single column all but tells the class.", "1つの列だけで、クラスがほぼ決まる。")
    return _claim(r, "giveaways", said, checks(), "columns")


def _remedy(r: Words, remedy: str) -> Verdict:
    def check(setup: Setup) -> Check:
        if setup in r.setups:
            return _gain(r, r.label(setup.model, "gain"), r.effect(setup))
        skipped = r.rows(**setup._asdict()).skipped.ne("no").sum()
        return above(r.label(setup.model, r.say("fits skipped", "学習できなかった回数")), skipped, 0)

    setups = [Setup(model, remedy) for model in r.levels("model")]
    parts = (
        r.say("{1} for {0}", "{0}については、{1}").format(
            r.say(", ", "、").join(map(r.name, models)), r.name(word)
        )
        for word, models in r.verdicts_on(remedy).items()
    )
    said = r.say("{}: {}.", "{}：{}。").format(r.name(remedy), r.say("; ", "。").join(parts))
    return _claim(r, f"remedy_{remedy}", said, map(check, setups))


def _best(r: Words) -> Verdict:
    def checks() -> Iterator[Check]:
        for rival in r.candidates[1:]:
            lead = r.say(f"lead over {r.called(rival)}", f"{r.called(rival)}との差")
            if rival in r.short_of_the_floor:
                floor = r.label(r.called(rival), r.say("floor that it can promise", "保証できる下限"))
                yield below(floor, r.final(rival)["floor"], r.final()["floor"])
            else:
                yield _gain(r, lead, r.lead(rival))
                yield at_least(r.label(lead, "mean"), round(r.lead(rival).mean, 5), 0)
        yield above(r.label(r.called(r.best_ranker), "roc_auc"), r.roc_auc(r.best_ranker).mean, r.luck)
        yield shown(r.say(f"{r.metric} to expect", f"見込まれる{r.metric}"), r.expected())

    best = r.called(r.best)
    said = r.say(f"{best} comes first by {r.metric}.", f"{r.metric}では、{best}が首位である。")
    return _claim(r, "best", said, checks(), MAIN_TABLE, "thresholds")


def _flags_nothing(r: Words) -> Verdict:
    return _claim(
        r, "flags_nothing", r.why_no_model, [above(r.name("threshold"), r.threshold, 1)], "thresholds"
    )


def _tuning(r: Words) -> Verdict:
    def checks() -> Iterator[Check]:
        yield _gain(r, r.say("gain from tuning", "調整による改善幅"), r.tuning())
        if not r.classes:
            plain_rule = r.name(r.best_without_a_model)
            over = r.say(f"gain over {plain_rule}", f"「{plain_rule}」に対する改善幅")
            yield from (_gain(r, over, r.tuning(r.best_without_a_model)), *_at_the_threshold(r))

    said = r.say("The verdict on tuning: {}.", "調整については、{}。").format(r.name(r.tuning_verdict()))
    return _claim(r, "threshold", said, checks(), MAIN_TABLE, "thresholds")


def _target(r: Words) -> Verdict:
    rate, target, final = r.name(r.objective), r.goal.target or 0, r.final()
    floor = r.say("floor that these rows can promise", "このデータで保証できる下限")
    if not r.goal.has_floor or not final:
        said = r.say(
            f"The threshold aims at a {rate} of {plain(target)}.",
            f"しきい値は、{rate}が{plain(target)}になるように選んだ。",
        )
        check = between(r.name("threshold"), r.threshold, 0, 1)
    elif final["lacking"]:
        said = r.say(
            f"These rows cannot promise a {rate} of {plain(target)}.",
            f"このデータでは、{rate}{plain(target)}以上を保証できない。",
        )
        check = below(floor, final["floor"], target)
    else:
        said = r.say(
            f"The threshold keeps a {rate} of at least {plain(target)}.",
            f"このしきい値は、{rate}{plain(target)}以上を保つ。",
        )
        check = at_least(floor, final["floor"], target)
    achieved = shown(r.say(f"{rate} to expect", f"見込まれる{rate}"), r.expected("achieved"))
    return _claim(r, "threshold", said, [check, achieved, *_at_the_threshold(r)], MAIN_TABLE, "thresholds")


def _at_the_threshold(r: Words) -> Iterator[Check]:
    yield shown(r.name("threshold"), r.threshold)
    per_thousand = r.say("per 1,000 rows", "1,000件あたり")
    yield from (shown(r.label(each, per_thousand), r.expected(each)) for each in ("tp", "fn", "fp", "cost"))
    for rule in ("default", "nothing", "everything"):
        yield shown(r.label("cost", per_thousand, rule), r.expected("cost", rule))


def _columns(r: Words) -> Verdict:
    fall = r.say("importance of “{}”", "「{}」の重要度")
    checks = (r.confirmed_above(fall.format(name), r.importance[name], 0) for name in r.leans_on)
    said = r.say("The model leans most on: {}.", "モデルが最も頼っている列：{}。")
    return _claim(r, "columns_used", said.format(r.say(", ", "、").join(r.leans_on)), checks, "importance")


def _enough(r: Words) -> Verdict:
    what = r.say("margin of the rare class's recall", "少数派クラスの再現率の誤差")
    said, check = {
        "yes": (
            r.say("There are enough positives.", "陽性の件数は足りている。"),
            at_most(what, r.margin, NARROW_MARGIN),
        ),
        "roughly": (
            r.say(
                "There are enough positives for a rough answer.",
                "陽性の件数は、おおよその見当がつく程度である。",
            ),
            between(what, r.margin, NARROW_MARGIN, WIDE_MARGIN),
        ),
        "no": (
            r.say("There are too few positives.", "陽性の件数は足りない。"),
            above(what, r.margin, WIDE_MARGIN),
        ),
    }[r.enough]
    sizes = (
        shown(r.say("rows of that class", "そのクラスの件数"), r.size("rows")),
        shown(r.say("as independent rows", "独立なデータに換算した件数"), r.size("effective")),
    )
    return _claim(r, "enough", said, [check, *sizes], MAIN_TABLE, "classes")
