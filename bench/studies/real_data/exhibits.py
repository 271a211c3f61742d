"""The tables and figures of real-data."""

from collections.abc import Iterator
from itertools import product

from bench.presentation.chart import Chart
from bench.presentation.numbers import count, interval, num, out_of, pct, signed
from bench.presentation.tables import TableRow
from bench.studies.real_data.aggregates import (
    ALL_ROWS,
    AXES,
    FORMS,
    KINDS,
    METRICS,
    UNANIMOUS,
    Aggregates,
    lead_over_dummy,
    rarity_cell,
)
from bench.studies.real_data.experiment import (
    CHOICE_SEEDS,
    LEARNERS,
    RARITY_SEEDS,
    RARITY_SHARES,
    SOUND,
    THINNED_SET,
    THINNED_SHARES,
    WELL_SET,
)
from bench.studies.real_data.measures import SMALL_ROWS
from bench.studies.shared.measured import Measured
from bench.studies.shared.protocol import HONEST_RULES
from bench.studies.shared.real_credits import CREDITS
from bench.studies.shared.real_sets import DROPPED, NOTES, SET_GROUPS
from bench.studies.shared.real_tables import TABLES
from bench.studies.shared.report import NO_VALUE, PR_AUC


class Exhibits(Aggregates):
    def answer_figure(self, chart: Chart) -> None:
        rules = {ALL_ROWS: self.series("default", 0), "f1": self.series("tuned", 2)}
        for sets in ("rare", "mild"):
            columns = ("accuracy", "recall", "f1")
            means = {
                series: [self.mean(WELL_SET, column, rule, sets) for column in columns]
                for rule, series in rules.items()
            }
            panel = chart.panel(self.name(sets), height=170)
            panel.rows([self.name(column) for column in columns], means)
            panel.ticks("x", (0, 0.25, 0.5, 0.75, 1))
            panel.axes.set_xlim(0, 1.03)

    def leads_figure(self, chart: Chart) -> None:
        for column in ("accuracy", PR_AUC):
            self._by_dataset(chart, self.name(column), "lead", self.leads(WELL_SET, column))

    def gains_figure(self, chart: Chart) -> None:
        self._by_dataset(chart, self.name(WELL_SET), "fair_gain", self.fair_gain())

    def rarity_figure(self, chart: Chart) -> None:
        x = self.name("minority_share")
        gains, areas = (chart.panel(x=x, y=self.name(column)) for column in ("tuning_gain", "roc_auc"))
        for model, nudge in zip(LEARNERS, (0.92, 1, 1.08), strict=True):
            places, series = [share * nudge for share in RARITY_SHARES], self.series(model)
            gains.estimates(places, [self.rare_gain(model, share) for share in RARITY_SHARES], series)
            areas.line(places, [self.rare_mean(model, "roc_auc", share) for share in RARITY_SHARES], series)
        for panel, nothing in ((gains, 0), (areas, 0.5)):
            panel.reference(y=nothing)
            panel.ticks("x", RARITY_SHARES, pct, log=True)

    def axes_figure(self, chart: Chart) -> None:
        for table in ("separation", "noise"):
            factor, levels = AXES[table]
            panel = chart.panel(x=self.name(factor), y=self.name("tuning_gain"))
            for model, nudge in zip(SOUND, (-0.04, 0.04), strict=True):
                places = [place + nudge for place in range(len(levels))]
                panel.estimates(places, self.gains_along(model, table), self.series(model))
            panel.reference(y=0)
            panel.axes.set_xticks(range(len(levels)), [FORMS[factor](level) for level in levels])
        chart.share("y")

    def picks_figure(self, chart: Chart) -> None:
        for kind in KINDS:
            rates = {
                self.series(self._positives(share), look): [
                    self.pairs(share, kind).right(metric) for metric in METRICS
                ]
                for look, share in enumerate(CHOICE_SEEDS)
            }
            panel = chart.panel(self.label(kind, UNANIMOUS), x=self.name("right"))
            panel.rows([self.metric_name(metric) for metric in METRICS], rates)
            panel.reference(x=0.5)
            panel.ticks("x", (0.5, 0.75, 1), pct)
        chart.share("x")

    def overall_table(self) -> Iterator[TableRow]:
        for sets, model in product(SET_GROUPS, LEARNERS):
            row = self.cells(data=sets, model=model)
            for column in ("accuracy", PR_AUC):
                lead = self.leads(model, column, sets)
                row[self.label(column, "lead")] = interval(lead.overall)
                row[self.label(column, "confirmed")] = out_of(self.sets(lead, "confirmed"), len(lead.each))
            yield row | {self.name("roc_auc"): num(self.mean(model, "roc_auc", sets=sets))}

    def gains_table(self) -> Iterator[TableRow]:
        for sets, model in product(SET_GROUPS, LEARNERS):
            gain = self.changes(model, sets=sets).overall
            fair = interval(self.fair_gain(sets).overall) if model == WELL_SET else NO_VALUE
            yield self.cells(data=sets, model=model) | {
                self.name("f1_at_default"): num(self.mean(model, "f1", "default", sets)),
                self.name("tuned_f1"): num(self.mean(model, "f1", "f1", sets)),
                self.name("gain"): interval(gain),
                **self.tally(gain),
                self.name("fair_gain"): fair,
            }

    def rules_table(self) -> Iterator[TableRow]:
        for sets, (model, rule) in product(SET_GROUPS, [*product(LEARNERS, HONEST_RULES), ("dummy", "f1")]):
            columns = ("f1", "precision", "recall", "balanced_accuracy")
            yield self.cells(data=sets, model=model) | {
                self.name("rule"): self.rule_name(rule),
                **{self.name(column): num(self.mean(model, column, rule, sets)) for column in columns},
            }

    def by_dataset_table(self) -> Iterator[TableRow]:
        columns = {"accuracy": 4, "recall": 3, PR_AUC: 3, "roc_auc": 3, "f1": 3}
        gains = {model: self.changes(model).each for model in LEARNERS}
        means = {
            model: self.rows(model=model, rule="default").groupby("dataset")[list(columns)].mean()
            for model in LEARNERS
        }
        for name, model in product(self.datasets.index, LEARNERS):
            yield self.cells(dataset=name, model=model) | {
                **{self.name(column): num(means[model][column][name], n) for column, n in columns.items()},
                self.name("tuning_gain"): interval(gains[model][name]),
            }

    def datasets_table(self) -> Iterator[TableRow]:
        for name in self.datasets.index:
            sizes, credit, every = self.datasets.loc[name], CREDITS[name], TABLES[name].every
            merged = self.say("yes", "あり") if credit.merged else NO_VALUE
            used = out_of(1, every) if every > 1 else self.say("all", "全件")
            yield self.cells(dataset=name) | {
                self.say("positive class", "陽性"): credit.positive.to(self.language),
                self.name("rows"): count(sizes.rows),
                self.say("positives", "陽性の件数"): count(sizes.positives),
                self.name("prevalence"): pct(sizes.prevalence, 2),
                self.say("repeated rows", "重複"): pct(1 - sizes.distinct_rows / sizes.rows, 0),
                self.say("classes merged", "クラス統合"): merged,
                self.say("rows used", "使った割合"): used,
            }

    def dropped_table(self) -> Iterator[TableRow]:
        for name in self.datasets.index:
            for columns, reason in DROPPED.get(name, {}).items():
                yield self.cells(dataset=name) | {
                    self.say("columns dropped", "除いた列"): ", ".join(columns),
                    self.say("why", "理由"): reason.to(self.language),
                }

    def notes_table(self) -> Iterator[TableRow]:
        for name in self.datasets.index:
            if note := NOTES.get(name):
                yield self.cells(dataset=name) | {self.say("note", "注意点"): note.to(self.language)}

    def credits_table(self) -> Iterator[TableRow]:
        for name in self.datasets.index:
            yield self.cells(dataset=name) | {
                self.say("creators and source", "作成者・出典"): CREDITS[name].credit.to(self.language),
                self.say("loaded as", "読み込み元"): TABLES[name].origin,
            }

    def thinned_table(self) -> Iterator[TableRow]:
        for model in SOUND:
            yield self._results(model, "runs", {"dataset": THINNED_SET})
            yield from (self._results(model, "thinned", {"minority_share": each}) for each in THINNED_SHARES)

    def rarity_table(self) -> Iterator[TableRow]:
        for model, cell in product(LEARNERS, RARITY_SEEDS):
            yield self._results(model, "rarity", rarity_cell(*cell))

    def axes_table(self) -> Iterator[TableRow]:
        for table in ("separation", "noise", "size"):
            factor, levels = AXES[table]
            for level, model in product(levels, SOUND):
                setting = {self.say("setting", "設定"): self.level_name(factor, level)}
                yield {**setting, **self._results(model, table, {factor: level})}

    def picks_table(self) -> Iterator[TableRow]:
        for kind, share in product(KINDS, CHOICE_SEEDS):
            pairs = self.pairs(share, kind)
            yield {
                self.say("pairs", "モデルの組"): self.name(kind),
                self.name("prevalence"): pct(share),
                self.name(UNANIMOUS): out_of(len(pairs.winners(UNANIMOUS)), len(pairs.large)),
                **{self.metric_name(metric): pct(pairs.right(metric).mean, 0) for metric in METRICS},
            }

    def judges_table(self) -> Iterator[TableRow]:
        pairs = self.pairs(min(CHOICE_SEEDS))
        for judge in METRICS:
            yield {
                self.say("what defines better", "「良い」の基準"): self.metric_name(judge),
                **{self.metric_name(metric): pct(pairs.right(metric, judge).mean, 0) for metric in METRICS},
            }

    def metric_name(self, key: str) -> str:
        return self.name("f1_at_default" if key == "f1" else key)

    def _by_dataset(self, chart: Chart, title: str, x: str, result: Measured) -> None:
        shares = self.datasets.prevalence
        panel = chart.panel(title, x=self.name(x), height=520)
        panel.rows(
            [f"{self.name(str(name))} {pct(share, 1)}" for name, share in shares.items()],
            {self.series(WELL_SET): [result.each[name] for name in shares.index]},
        )
        panel.reference(x=0, y=len(SET_GROUPS["rare"]) - 0.5)

    def _results(self, model: str, table: str, levels: dict[str, object]) -> TableRow:
        runs = self.rows(table, model=model, rule="default", **levels)
        return self.cells(model=model) | {
            self.name("prevalence"): pct(runs.prevalence.mean(), 1),
            self.name("test_positives"): count(runs.positives.mean()),
            self.label("accuracy", "lead"): signed(lead_over_dummy(runs, "accuracy").mean(), 4),
            self.name(PR_AUC): num(runs.average_precision.mean()),
            self.name("f1_at_default"): num(runs.f1.mean()),
            self.name("tuning_gain"): interval(self.gain(model, table, **levels)),
        }

    def _positives(self, share: float) -> str:
        positives = count(share * SMALL_ROWS)
        return self.say(
            f"{pct(share)}: about {positives} positives", f"{pct(share)}（陽性は約{positives}件）"
        )
