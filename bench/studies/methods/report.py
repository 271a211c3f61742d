"""The tables and conclusions of the methods page's simulation."""

from collections.abc import Iterator
from itertools import product
from typing import Any, ClassVar

import pandas as pd

from bench.presentation.language import Text
from bench.presentation.numbers import count, num, pct
from bench.presentation.tables import TableRow
from bench.reporting.claims import Check, above, at_least, at_most, below
from bench.reporting.report import Report, claim
from bench.studies.methods.experiment import FEW, MANY, POSITIVES
from bench.studies.methods.populations import FEW_GROUPS, LIKENESS, ONE_IN, SAMPLINGS, WEIGHT_SPREAD
from bench.studies.methods.replication import replicate
from bench.studies.shared.report import NO_VALUE

WITH_A_WIDTH = ("f1", "auto", "cost", "pr-auc")
INTERVALS = (*WITH_A_WIDTH, "threshold")
FLOORS = ("recall-floor", "precision-floor")
LEAST_COVERAGE, MOST_WIDTH = 0.92, 1.5
"""The targets, set before the simulation was written."""


class Methods(Report):
    names: ClassVar = {
        "sampling": Text("rows", "データの取り方"),
        "positives": Text("positives", "陽性の件数"),
        "independent": Text("independent", "独立"),
        "thinned-negatives": Text("negatives thinned", "陰性を間引く"),
        "thinned-low-scores": Text("low scores thinned", "低スコアを間引く"),
        "uneven-weights": Text("very uneven weights", "極端に不揃いな重み"),
        "other-prevalence": Text("another prevalence", "本番と違う陽性率"),
        "small-groups": Text("small groups", "小さいグループ"),
        "uneven-groups": Text("uneven groups", "不揃いなグループ"),
        "few-groups": Text(f"only {FEW_GROUPS} groups", f"{FEW_GROUPS}グループだけ"),
        "thinned-groups": Text("groups, thinned", "グループと間引き"),
        "auto": Text("F1 after choosing", "選択後のF1"),
        "cost": Text("cost", "コスト"),
        "pr-auc": Text("PR-AUC"),
        "naive": Text("held, without the option", "指定なしの的中率"),
        "given": Text("interval given", "区間を示した割合"),
        "held": Text("held", "的中率"),
        "width": Text("width ÷ width needed", "区間の幅÷必要な幅"),
        "warned": Text("warned", "警告が出た割合"),
        "offered": Text("promised", "保証した割合"),
        "broken": Text("broken", "外れた割合"),
        "recall-floor": Text("recall floor", "再現率の下限"),
        "precision-floor": Text("precision floor", "適合率の下限"),
        "separation": Text("distance between the classes (SD)", "クラス間の距離（標準偏差）"),
        "draws": Text("samples for each", "条件ごとの標本数"),
        "draws_with_auto": Text("of which auto chose on", "うちautoで選んだ標本数"),
        "confidence": Text("confidence of a floor", "下限の信頼水準"),
    }

    design: ClassVar = {
        "few_groups": FEW_GROUPS,
        "one_in": ONE_IN,
        "weight_spread": WEIGHT_SPREAD,
        "likeness": LIKENESS,
    }
    most_width = MOST_WIDTH
    replication = staticmethod(replicate)

    def share(self, column: str, statement: str | tuple[str, ...], **levels: object) -> float:
        """Of all the samples drawn."""
        rows = self.rows(statement=statement, **levels)
        return float(rows[column].sum() / rows.draws.sum())

    def held(self, statement: str | tuple[str, ...] = INTERVALS, **levels: object) -> float:
        """Of the intervals that were given."""
        return 1 - self.share("wrong", statement, **levels) / self.share("stated", statement, **levels)

    def _usually_stated(self, statement: str | tuple[str, ...], **levels: object) -> pd.DataFrame:
        """The cells in which most samples got it. The rest have too few to measure."""
        rows = self.rows(statement=statement, **levels)
        return rows[2 * rows.stated > rows.draws]

    def worst_interval(self) -> float:
        rows = self._usually_stated(INTERVALS)
        return float(1 - (rows.wrong / rows.stated).max())

    def worst_floor(self) -> float:
        rows = self.rows(statement=FLOORS)
        return float((rows.wrong / rows.draws).max())

    def widths(self, **levels: object) -> pd.Series:
        rows = self._usually_stated(WITH_A_WIDTH, **levels)
        return rows.width / rows.needed_width

    def summary_table(self) -> Iterator[TableRow]:
        for cells, levels in self._conditions():
            measured = not self.widths(**levels).empty
            yield cells | {
                self.name("given"): pct(self.share("stated", INTERVALS, **levels), 0),
                self.name("held"): pct(self.held(**levels), 0) if measured else NO_VALUE,
                self.name("naive"): pct(self.held("naive", **levels), 0),
                self.name("width"): num(self.widths(**levels).max(), 2) if measured else NO_VALUE,
                self.name("warned"): pct(self.share("warned", "f1", **levels), 0),
            }

    def intervals_table(self) -> Iterator[TableRow]:
        for cells, levels in self._measured_conditions():
            yield cells | {self.name(each): pct(self.held(each, **levels), 1) for each in INTERVALS}

    def floors_table(self) -> Iterator[TableRow]:
        for cells, levels in self._conditions():
            yield cells | {
                self.label(floor, title): pct(self.share(column, floor, **levels), 1)
                for floor in FLOORS
                for title, column in (("offered", "stated"), ("broken", "wrong"))
            }

    @claim(
        f"The intervals that are given hold at least {pct(LEAST_COVERAGE)} of the time: each kind over all "
        "samplings, and all kinds together under each sampling and size in which most samples get them.",
        f"示した区間の的中率は、区間の種類ごとに見ても、大半の標本で区間を示した条件ごとに見ても、{pct(LEAST_COVERAGE)}以上である。",
    )
    def intervals_hold(self) -> Iterator[Check]:
        yield self.shown("held", self.held())
        for cells, levels in self._measured_conditions():
            yield at_least(self.label(*cells.values(), "held"), self.held(**levels), LEAST_COVERAGE)
        for each in INTERVALS:
            yield at_least(self.label(each, "held"), self.held(each), LEAST_COVERAGE)
        yield self.shown(self.label("held", "min"), self.worst_interval())

    @claim(
        "Left unstated, thinned negatives or another prevalence put the interval beside the truth nearly "
        f"always, and groups make it miss the target of {pct(LEAST_COVERAGE)}.",
        "陰性の間引きや陽性率の違いを指定しないと、区間はほぼ毎回外れる。"
        f"グループを指定しない場合も、的中率は目標の{pct(LEAST_COVERAGE)}に届かない。",
    )
    def the_options_matter(self) -> Iterator[Check]:
        limits = dict.fromkeys(("thinned-negatives", "other-prevalence"), 0.05)
        limits |= dict.fromkeys(("small-groups", "uneven-groups", "few-groups"), LEAST_COVERAGE)
        for sampling, limit in limits.items():
            held = self.held("naive", sampling=sampling, positives=MANY)
            yield below(self.label(sampling, count(MANY), "naive"), held, limit)

    @claim(
        f"With {MANY} positives no interval is over {MOST_WIDTH} times as wide as it needs to be. With {FEW} "
        "some are, but only where most samples get the warning that the rows are too few.",
        f"陽性{MANY}件では、どの区間も必要な幅の{MOST_WIDTH}倍以内である。{FEW}件ではこれを超える区間もあるが、"
        "その条件では大半の標本で件数不足の警告が出る。",
    )
    def intervals_are_tight(self) -> Iterator[Check]:
        yield at_most(self.label(count(MANY), "width", "max"), self.widths(positives=MANY).max(), MOST_WIDTH)
        yield above(self.label(count(FEW), "width", "max"), self.widths(positives=FEW).max(), MOST_WIDTH)
        for cells, levels in self._conditions():
            if self.widths(**levels).max() > MOST_WIDTH:
                yield above(self.label(*cells.values(), "warned"), self.share("warned", "f1", **levels), 0.5)

    @claim(
        "Each floor is promised and broken in at most 5% of all samples. No single condition is further "
        "beyond that than two standard errors of the simulation.",
        "下限を保証して外れた標本は、どちらの下限でも全体の5%以下である。"
        "個々の条件で見ても、5%からの超過はシミュレーションの標準誤差の2倍以内である。",
    )
    def floors_hold(self) -> Iterator[Check]:
        risk = 1 - self.setting("confidence")
        for floor in FLOORS:
            yield at_most(self.label(floor, "broken"), self.share("wrong", floor), risk)
        yield at_most(self.label("broken", "max"), self.worst_floor(), risk + self.noise())

    @claim(
        f"With only {FEW_GROUPS} groups, among which the positives crowd into a few, no sample gets an "
        "interval or the promise of a floor.",
        f"グループが{FEW_GROUPS}個しかなく、陽性がその一部に偏っている場合は、どの標本でも区間を示さず、下限も保証しない。",
    )
    def few_groups_get_no_promise(self) -> Iterator[Check]:
        for statement in (*INTERVALS, *FLOORS):
            given = self.share("stated", statement, sampling="few-groups")
            yield at_most(self.label("few-groups", statement, "given"), given, 0)

    def noise(self, draws: str = "draws") -> float:
        """Two standard errors of one cell's share, where the true one is 95%."""
        return float(2 * (0.95 * 0.05 / self.setting(draws)) ** 0.5)

    def _conditions(self) -> Iterator[tuple[dict[str, str], dict[str, Any]]]:
        for sampling, positives in product(SAMPLINGS, POSITIVES):
            cells = self.cells(sampling=sampling) | {self.name("positives"): count(positives)}
            yield cells, {"sampling": sampling, "positives": positives}

    def _measured_conditions(self) -> list[tuple[dict[str, str], dict[str, Any]]]:
        return [(cells, levels) for cells, levels in self._conditions() if not self.widths(**levels).empty]
