"""The numbers, tables and figures of multi-class. Seeds are averaged first: an interval is over data sets."""

from collections.abc import Iterator
from itertools import product

import pandas as pd

from bench.presentation.chart import Chart
from bench.presentation.numbers import count, interval, num, out_of, pct, signed
from bench.presentation.tables import TableRow
from bench.reporting.estimates import bootstrap, estimate
from bench.reporting.report import paired, select
from bench.studies.multi_class.experiment import DATASETS, LONG_TAILED, MODELS, REAL, TEST, WELL_SET
from bench.studies.multi_class.measures import BALANCED, MACRO_F1, NO_GOAL, RAREST_ROWS, SIZES, TUNED_RULES
from bench.studies.multi_class.names import EXAMPLE_CLASSES, LABELS_AND_CREDITS, NAMES
from bench.studies.shared.findings import Estimated, Finding
from bench.studies.shared.fits import REAL_SEEDS
from bench.studies.shared.report import StudyReport

OURS = "choose-rule"
EXAMPLE = {"dataset": "bird-strikes", "seed": REAL_SEEDS[0]}
ARMS = {
    "argmax": ("all", "argmax"),
    "argmax-part": ("part", "argmax"),
    "weights": ("weighted", "argmax"),
    "priors": ("all", "priors"),
    **{rule: ("part", rule) for rule in TUNED_RULES},
}
"""What each one was trained on, and its rule."""
RIVALS = ("weights", "priors", *TUNED_RULES)
Sets = tuple[str, ...]
AVERAGES = ("micro_f1", "weighted_f1", "macro_f1")
_LOOKS = {OURS: 0, "power": 2, "offsets": 3, "one-vs-rest": 4, "argmax": 5}


class Exhibits(StudyReport):
    names = NAMES

    def runs(self, arm: str, column: str = "macro_f1", model: str = WELL_SET) -> pd.DataFrame:
        """A rule is tuned for balanced accuracy when that is the column, and otherwise for macro-F1."""
        training, rule = ARMS[arm]
        goal = BALANCED if column == "macro_recall" else MACRO_F1
        return self.rows(training=training, rule=rule, goal=(goal, NO_GOAL), model=model)

    def mean(
        self, arm: str, column: str = "macro_f1", model: str = WELL_SET, sets: Sets = DATASETS
    ) -> Finding:
        means = self.runs(arm, column, model).groupby("dataset")[column].mean()
        return self.found(means[list(sets)].mean(), model, arm, column)

    def changes(
        self, arm: str, since: str = "argmax", column: str = "macro_f1", model: str = WELL_SET
    ) -> pd.Series:
        """Run by run."""
        first, second = (self.runs(each, column, model) for each in (arm, since))
        return paired(first, second, column, ["dataset", "seed"])

    def gain(
        self,
        arm: str,
        since: str = "argmax",
        column: str = "macro_f1",
        model: str = WELL_SET,
        sets: Sets = DATASETS,
    ) -> Estimated:
        gains = _by_set(self.changes(arm, since, column, model))[list(sets)]
        return self.estimated(bootstrap(gains), model, arm, column, self.against(since))

    def gain_on(self, dataset: str, since: str = "argmax") -> Estimated:
        """Of `choose_rule`. A real set's splits overlap; each synthetic seed is a new problem."""
        overlap = TEST / (1 - TEST) if dataset in REAL else 0
        gain = estimate(self.changes(OURS, since)[dataset], test_to_train=overlap)
        return self.estimated(gain, dataset, OURS, "macro_f1", self.against(since))

    def times_the_search(self, model: str = WELL_SET) -> float:
        """The gain of `choose_rule` over argmax of the same model, as a multiple of the search's.

        It has no interval to speak of, since the search's gain may be close to 0.
        """
        ours, theirs = (self.gain(arm, "argmax-part", model=model).mean for arm in (OURS, "offsets"))
        return ours / theirs

    def leading_sets(self) -> tuple[Sets, Sets]:
        """The two real sets on which `choose_rule` gained most, and the other real ones."""
        ranked = tuple(_by_set(self.changes(OURS))[list(REAL)].sort_values(ascending=False).index)
        return ranked[:2], ranked[2:]

    def gain_at_size(self, size: int, rule: str, since: str = "argmax") -> Estimated:
        return self._gain_in("sizes", "size", size, rule, since)

    def gain_with_rarest(self, kept: int, rule: str) -> Estimated:
        return self._gain_in("scarce", "kept", kept, rule, "argmax")

    def rarest(self, kept: int, rule: str, column: str) -> float:
        """The rarest class's recall or F1, when the validation set keeps so many of its rows."""
        runs = _with_rates(self.rows("scarce", kept=kept, rule=rule))
        return float(runs.groupby("dataset")[column].mean().mean())

    def classes(self, arm: str) -> pd.DataFrame:
        training, rule = ARMS[arm]
        return _with_rates(self.rows("classes", training=training, rule=rule))

    def at_end(self, arm: str, end: str) -> Finding:
        """The mean recall of the runs' commonest classes, or of their rarest."""
        ordered = self.classes(arm).sort_values("rank", ascending=end == "commonest")
        return self.found(ordered.groupby(["dataset", "seed"]).recall.first().mean(), arm, end, "recall")

    def example(self, arm: str) -> pd.DataFrame:
        """One run's classes, by rank."""
        return select(self.classes(arm), **EXAMPLE).set_index("rank")

    def example_averages(self, arm: str) -> pd.Series:
        return select(self.runs(arm), **EXAMPLE).iloc[0]

    def sample_runs(self) -> pd.DataFrame:
        """What the sample prints, for `argmax` and `rule`."""
        return self.printed(r"(\w+): macro-F1 (\S+), accuracy (\S+)", "macro_f1", "accuracy")

    def _gain_in(self, table: str, factor: str, level: int, rule: str, since: str) -> Estimated:
        first, second = (self.rows(table, rule=each, **{factor: level}) for each in (rule, since))
        gain = bootstrap(_by_set(paired(first, second, "macro_f1", ["dataset", "seed"])))
        return self.estimated(
            gain, f"{self.name(factor)} {count(level)}", rule, "macro_f1", self.against(since)
        )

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


def _by_set(changes: pd.Series) -> pd.Series:
    return changes.groupby("dataset").mean()


def _with_rates(counts: pd.DataFrame) -> pd.DataFrame:
    return counts.assign(
        recall=counts.hits / counts.support, f1=2 * counts.hits / (counts.support + counts.predicted)
    )
