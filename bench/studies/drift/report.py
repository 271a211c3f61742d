"""The conclusions of drift."""

from collections.abc import Iterator
from itertools import product

from bench.presentation.numbers import out_of, pct
from bench.reporting.claims import Check, above, below, between, equal
from bench.reporting.report import claim
from bench.studies.drift.exhibits import EXAMPLE, LEAST_COVERAGE, METHODS, WITH_LABELS, Exhibits
from bench.studies.drift.experiment import MODELS, SHIFTS
from bench.studies.drift.measures import FORECAST, LATE
from bench.studies.shared.fits import REAL

_FORECASTS, _POLICIES = ("forecasts", "shuffled"), ("runs", "refits")
_SPLITS = ("random", "ordered")


class Drift(Exhibits):
    @claim(
        f"On the real data, the interval of check --time holds the next period's F1 at least "
        f"{pct(LEAST_COVERAGE)} of the time with each model. That of a random or a time split holds it under "
        "half of the time.",
        "実データでは、どちらのモデルでも、"
        f"check --timeの区間に次の期間のF1が{pct(LEAST_COVERAGE)}以上の割合で入る。"
        "ランダム分割や時系列分割の区間に入る割合は、半分に満たない。",
        tables=_FORECASTS,
    )
    def replay_interval_holds(self) -> Iterator[Check]:
        yield from (self.forecast(method).shown() for method in METHODS)
        for model in MODELS:
            yield self.forecast("replay", model=model).at_least(LEAST_COVERAGE)
            yield from (self.forecast(method, model=model).below(0.5) for method in _SPLITS)

    @claim(
        "With LightGBM, the interval of check --time misses its target on some data sets. For cancelled "
        "flights it misses November and December, and no other month.",
        "LightGBMでは、check --timeの的中率が目標に届かないデータセットがある。"
        "欠航のデータで外したのは、11月と12月だけである。",
        tables=("forecasts",),
    )
    def replay_has_weak_spots(self) -> Iterator[Check]:
        for dataset, row in self.worst_sets().iterrows():
            what = self.label(str(dataset), "held")
            yield self.shown(what, out_of(row.held, row.made))
            yield below(what, row.held / row.made, LEAST_COVERAGE)
        months = self.example("replay")
        november, december = (
            self.label(EXAMPLE, f"{self.name('period')} {at}", "delivered") for at in (11, 12)
        )
        yield below(november, months.f1[11], months.low[11])
        yield above(december, months.f1[12], months.high[12])
        yield equal(self.label(EXAMPLE, self.say("months missed", "外した月の数")), (~months.held).sum(), 2)

    @claim(
        "In over a quarter of the forecasts, the interval of check --time starts at an F1 of 0.",
        "check --timeの区間は、予測の4分の1超で下限が0になる。",
        tables=("forecasts",),
    )
    def range_is_no_alarm(self) -> Iterator[Check]:
        what, made = self.say("intervals that start at 0", "下限が0の区間"), len(self.forecasts("replay"))
        yield self.shown(what, out_of(self.from_zero(), made))
        yield above(what, self.from_zero() / made, 0.25)

    @claim(
        "By a normal approximation, luck alone accounts for about half of the random split's shortfall "
        "from 95%.",
        "正規近似では、ランダム分割の的中率が95%に届かない分の約半分は、偶然だけで説明がつく。",
        tables=("shuffled",),
    )
    def luck_explains_half(self) -> Iterator[Check]:
        yield self.forecast("random").shown()
        yield self.shown(self.label("random", "steady", "held"), self.held_without_drift("random"))
        what = self.say("share of the shortfall due to luck", "不足分のうち偶然による割合")
        yield between(what, self.share_of_luck("random"), 0.425, 0.575)

    @claim(
        "For cancelled flights, a random split expected a higher F1 than every month delivered. Over all "
        "sources, no excess is confirmed.",
        "欠航のデータでは、ランダム分割の見積もりがどの月でも実際のF1より高かった。全体の平均では、過大な見積もりは確認できない。",
        tables=("shuffled",),
    )
    def random_split_can_flatter(self) -> Iterator[Check]:
        months = self.example("random")
        for column in ("expected", "delivered"):
            yield self.shown(self.label(EXAMPLE, column), months[column].mean())
        yield above(self.label(EXAMPLE, "excess", "min"), months.excess.min(), 0)
        yield self.excess("random").includes(0)

    @claim(
        "Most intervals from a split meet the interval of the period's own rows, although most miss its F1.",
        "分割から求めた区間は、実際のF1を外すことが多いが、その期間のデータから求めた信頼区間とは重なることが多い。",
        tables=_FORECASTS,
    )
    def a_period_is_noisy(self) -> Iterator[Check]:
        for method in _SPLITS:
            yield self.forecast(method, "met").above(0.5)
            yield self.forecast(method).below(0.5)

    @claim(
        "The interval of check --time is several times as wide as a split's, and narrower with the longest "
        "history than with the shortest. Its middle is about as far off as a time split's.",
        "check --timeの区間は、分割から求めた区間の数倍の幅があり、"
        "期間が最も多いときは最も少ないときより狭い。"
        "見積もりの値そのものの誤差は、時系列分割とほぼ同じである。",
        tables=_FORECASTS,
    )
    def honesty_is_wide(self) -> Iterator[Check]:
        for method in _SPLITS:
            yield self.forecast(method, "width").shown()
            yield self.forecast("replay", "width").above(3 * self.forecast(method, "width"))
        yield self.forecast("replay", "delivered").shown()
        first, last = (self.forecast("replay", "width", period=FORECAST[at]) for at in (0, -1))
        yield last.below(first)
        ours, theirs = (self.forecast(method, "error") for method in ("replay", "ordered"))
        yield theirs.shown()
        yield ours.between(0.9 * theirs, 1.1 * theirs)

    @claim(
        "On the real data, no policy has a confirmed gain over keeping the threshold. Refitting on all "
        "periods has the largest mean gain, and wins on most sources.",
        "実データでは、据え置きに対する改善を確認できた方法はない。平均の改善幅が最も大きいのは全期間での再学習で、過半のデータで勝つ。",
        tables=_POLICIES,
    )
    def keeping_is_hard_to_beat(self) -> Iterator[Check]:
        yield self.mean("keep").shown()
        best = self.gain("refit-all")
        yield from (self.gain(policy).includes(0) for policy in ("share", "known", *WITH_LABELS))
        yield self.gain("estimated").low.at_most(0)
        for policy in ("share", "estimated", "known", "rechoose", "refit-recent"):
            yield self.gain(policy).mean.below(best.mean)
        yield best.counted("wins").above(best.runs / 2)

    @claim(
        "In the periods with a forecast, the random split's model has a larger mean gain over keeping than "
        "the refit on all periods. Neither gain is confirmed.",
        "予測の対象にした期間では、据え置きに対する平均の改善幅は、ランダム分割のモデルのほうが全期間での再学習より大きい。"
        "ただし、どちらの改善も確認できない。",
        tables=(*_POLICIES, "shuffled"),
    )
    def refit_may_understate(self) -> Iterator[Check]:
        shuffled, refit = (self.gain_when_forecast(policy) for policy in ("random", "refit-all"))
        yield shuffled.includes(0)
        yield refit.includes(0)
        yield shuffled.mean.above(refit.mean)

    @claim(
        "When only the prevalence changes, choosing again and both corrections gain. When the relation "
        "changes, no gain is confirmed for choosing again, and a refit gains, most on recent periods.",
        "陽性率だけが変わる場合は、選び直しでも陽性率による補正でも改善する。入力と正解の関係が変わる場合、"
        "選び直しの改善は確認できず、再学習は改善する。改善幅は直近で再学習するほうが大きい。",
        tables=_POLICIES,
    )
    def the_cure_depends_on_the_shift(self) -> Iterator[Check]:
        cures = {"prevalence": ("rechoose", "estimated", "known"), "relation": ("refit-all", "refit-recent")}
        for shift, policies in cures.items():
            for policy in policies:
                yield self.gain(policy, shift).shown()
                yield self.gain(policy, shift).low.above(0)
        yield self.gain("rechoose", "relation").includes(0)
        yield self.gain("refit-recent", "relation", since="refit-all").low.above(0)

    @claim(
        "A fixed share loses when the prevalence or the inputs change. Correcting for an estimated "
        "prevalence loses when the inputs change, and on the real data.",
        "割合の固定は、陽性率や入力が変わると据え置きに負ける。推定した陽性率による補正は、入力が変わる場合と実データで負ける。",
    )
    def fixes_without_labels_can_backfire(self) -> Iterator[Check]:
        for policy, kinds in {"share": ("prevalence", "inputs"), "estimated": ("inputs", REAL)}.items():
            for data in kinds:
                yield self.gain(policy, data).shown()
                yield self.gain(policy, data).high.below(0)
        for column in ("prevalence", "estimated_prevalence"):
            yield self.last("inputs", column, "estimated").shown()

    @claim(
        "Late labels shrink the gain of the cure for each synthetic shift, and the mean gain of a refit on "
        "the real data.",
        "ラベルが遅れると、合成データでそれぞれの変化に効いた方法の改善幅も、実データでの再学習の平均の改善幅も縮む。",
        tables=_POLICIES,
    )
    def late_labels_shrink_the_gain(self) -> Iterator[Check]:
        for data, policy in {"prevalence": "rechoose", "relation": "refit-recent", REAL: "refit-all"}.items():
            yield self.gain(policy, data, LATE).mean.below(self.gain(policy, data).mean)
            if data != REAL:
                yield self.price_of_delay(policy, data).low.above(0)

    @claim(
        "The share flagged rises with a shift of the prevalence or the inputs, where F1 rises too. With a "
        "shift of the relation it stays, while F1 falls.",
        "陽性率や入力が変わると、陽性と判定する割合は上がり、F1も上がる。入力と正解の関係が変わると、その割合は動かないままF1が下がる。",
    )
    def only_labels_show_decay(self) -> Iterator[Check]:
        for shift, column in product(SHIFTS, ("flagged", "f1")):
            yield self.last(shift, column).shown()
        for shift, column in product(("prevalence", "inputs"), ("flagged", "f1")):
            yield self.moved(shift, column).low.above(0)
        yield self.moved("relation", "flagged").includes(0)
        yield self.moved("relation", "f1").high.below(0)

    @claim(
        "Hindsight gains even when nothing changes.",
        "何も変化しないデータでも、事後の最適値は据え置きに勝つ。",
    )
    def hindsight_is_partly_luck(self) -> Iterator[Check]:
        yield self.gain("hindsight").shown()
        yield self.gain("hindsight", "steady").shown()
        # Its sign is certain, so the size is what is checked.
        yield self.gain("hindsight", "steady").low.above(0.01)

    @claim(
        "In the sample's one run, the last month's F1 lies under the interval without times, and inside the "
        "one with times.",
        "サンプルコードの1回の実行では、最後の月のF1は、時間を指定しない区間からは外れ、指定した区間には入る。",
        tables=("sample",),
    )
    def sample_needs_the_times(self) -> Iterator[Check]:
        runs = self.sample_runs()
        yield below(self.label("ordered", "delivered"), runs.f1["actual"], runs.low["pooled"])
        yield between(self.label("replay", "delivered"), runs.f1["actual"], runs.low.dated, runs.high.dated)
