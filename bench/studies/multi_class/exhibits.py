"""The tables and figures of multi-class."""

from collections.abc import Iterator
from itertools import product

from bench.presentation.chart import Chart
from bench.presentation.numbers import count, interval, num, out_of, pct, signed
from bench.presentation.tables import TableRow
from bench.studies.multi_class.aggregates import ARMS, OURS, RIVALS, Aggregates
from bench.studies.multi_class.experiment import DATASETS, LONG_TAILED, MODELS, REAL
from bench.studies.multi_class.measures import RAREST_ROWS, SIZES, TUNED_RULES
from bench.studies.multi_class.names import EXAMPLE_CLASSES, LABELS_AND_CREDITS, NAMES

AVERAGES = ("micro_f1", "weighted_f1", "macro_f1")
_LOOKS = {OURS: 0, "power": 2, "offsets": 3, "one-vs-rest": 4, "argmax": 5}


class Exhibits(Aggregates):
    names = NAMES

    def example_figure(self, chart: Chart) -> None:
        panel = chart.panel(
            x=self.say("share of the class found (recall)", "見つけた割合（再現率）"), height=230
        )
        recalls = {self.series(arm, _LOOKS[arm]): list(self.example(arm).recall) for arm in ("argmax", OURS)}
        panel.rows(self.example_classes, recalls)
        panel.axes.set_xlim(-0.05, 1.05)
        panel.ticks("x", (0, 0.5, 1), pct)

    def gain_figure(self, chart: Chart) -> None:
        for column in ("macro_f1", "macro_recall"):
            panel = chart.panel(self.name(column), x=self.say("gain over argmax", "argmaxからの改善幅"))
            gains = {
                self.series(model): [self.gain(arm, column=column, model=model) for arm in RIVALS]
                for model in MODELS
            }
            panel.rows([self.name(arm) for arm in RIVALS], gains)
            panel.reference(x=0)

    def sizes_figure(self, chart: Chart) -> None:
        panel = chart.panel(x=self.name("size"), y=self.say("gain in macro-F1", "マクロF1の改善幅"))
        for rule in TUNED_RULES:
            gains = [self.gain_at_size(size, rule).mean for size in SIZES]
            panel.line(SIZES, gains, self.series(rule, _LOOKS[rule]))
        panel.reference(y=0)
        panel.ticks("x", SIZES, count, log=True)

    def example_table(self) -> Iterator[TableRow]:
        for rank, name in enumerate(self.example_classes):
            row = {self.name("class"): name, self.name("support"): count(self.example(OURS).support[rank])}
            for arm in ("argmax", OURS):
                counts, header = self.example(arm), self.say("right / predicted", "正解／予測")
                row[f"{self.name(arm)}: {header}"] = out_of(counts.hits[rank], counts.predicted[rank])
            yield row

    def gain_table(self) -> Iterator[TableRow]:
        return self._gains("macro_f1")

    def balanced_table(self) -> Iterator[TableRow]:
        return self._gains("macro_recall")

    def averages_table(self) -> Iterator[TableRow]:
        for arm in ("argmax", "weights", "priors", OURS):
            means = {self.name(column): num(self.mean(arm, column)) for column in AVERAGES}
            ends = {self.label(end, "recall"): num(self.at_end(arm, end)) for end in ("commonest", "rarest")}
            yield self.cells(rule=arm) | means | ends

    def datasets_table(self) -> Iterator[TableRow]:
        for dataset in DATASETS:
            yield self.cells(dataset=dataset) | {
                self.name("argmax"): num(self.mean("argmax", sets=(dataset,))),
                self.name(OURS): num(self.mean(OURS, sets=(dataset,))),
                self.name("gain"): interval(self.gain_on(dataset)),
                self.say("over the same model", "同じモデルとの差"): interval(
                    self.gain_on(dataset, "argmax-part")
                ),
            }

    def sizes_table(self) -> Iterator[TableRow]:
        for size in SIZES:
            gains = {self.name(rule): interval(self.gain_at_size(size, rule)) for rule in TUNED_RULES}
            yield {self.name("size"): count(size), **gains}

    def scarce_table(self) -> Iterator[TableRow]:
        for kept, rule in product(RAREST_ROWS, ("argmax", *TUNED_RULES)):
            yield {self.name("kept"): count(kept), **self.cells(rule=rule)} | {
                self.label("macro_f1", "gain"): interval(self.gain_with_rarest(kept, rule)),
                self.label("rarest", "recall"): num(self.rarest(kept, rule, "recall")),
                self.label("rarest", "f1"): num(self.rarest(kept, rule, "f1")),
            }

    def sources_table(self) -> Iterator[TableRow]:
        for dataset in DATASETS:
            sizes = self.rows("classes", dataset=dataset, rule=OURS).groupby("rank").support.sum()
            label, credit = (text.to(self.language) for text in LABELS_AND_CREDITS[dataset])
            yield self.cells(dataset=dataset) | {
                self.say("label", "ラベル"): label,
                self.say("classes", "クラス数"): count(sizes.size),
                self.name("commonest"): pct(sizes.max() / sizes.sum(), 0),
                self.name("rarest"): pct(sizes.min() / sizes.sum(), 1),
                self.say("source", "出典"): credit,
            }

    @property
    def example_classes(self) -> list[str]:
        return [name.to(self.language) for name in EXAMPLE_CLASSES.values()]

    def _gains(self, column: str) -> Iterator[TableRow]:
        for model, arm in product(MODELS, ARMS):
            gain = self.gain(arm, column=column, model=model)
            parts = {"real": REAL, "synthetic": tuple(LONG_TAILED)}
            yield self.cells(model=model, rule=arm) | {
                self.name(column): num(self.mean(arm, column, model)),
                self.name("gain"): interval(gain),
                **self.tally_of_all(gain),
                **{
                    self.name(part): signed(self.gain(arm, "argmax", column, model, sets).mean)
                    for part, sets in parts.items()
                },
            }
