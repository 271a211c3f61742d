"""What the records of multi-class add up to. Seeds are averaged first, so an interval is over data sets."""

import pandas as pd

from bench.reporting.estimates import Estimate, bootstrap, estimate
from bench.reporting.report import paired
from bench.studies.multi_class.experiment import DATASETS, REAL, TEST, WELL_SET
from bench.studies.multi_class.measures import BALANCED, MACRO_F1, NO_GOAL, TUNED_RULES
from bench.studies.shared.fits import REAL_SEEDS
from bench.studies.shared.report import StudyReport

OURS = "choose-rule"
EXAMPLE, EXAMPLE_SEED = "bird-strikes", REAL_SEEDS[0]
ARMS = {
    "argmax": ("all", "argmax"),
    "argmax-part": ("part", "argmax"),
    "weights": ("weighted", "argmax"),
    "priors": ("all", "priors"),
    **{rule: ("part", rule) for rule in TUNED_RULES},
}
"""What each one was trained on, and its rule."""
RIVALS = ("weights", "priors", *TUNED_RULES)
SEARCH_TARGET = 1.25
Sets = tuple[str, ...]


class Aggregates(StudyReport):
    def runs(self, arm: str, column: str = "macro_f1", model: str = WELL_SET) -> pd.DataFrame:
        """A rule is tuned for balanced accuracy when that is the column, and otherwise for macro-F1."""
        training, rule = ARMS[arm]
        goal = BALANCED if column == "macro_recall" else MACRO_F1
        return self.rows(training=training, rule=rule, goal=(goal, NO_GOAL), model=model)

    def mean(self, arm: str, column: str = "macro_f1", model: str = WELL_SET, sets: Sets = DATASETS) -> float:
        return float(self.runs(arm, column, model).groupby("dataset")[column].mean()[list(sets)].mean())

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
    ) -> Estimate:
        return bootstrap(_by_set(self.changes(arm, since, column, model))[list(sets)])

    def gain_on(self, dataset: str, since: str = "argmax") -> Estimate:
        """Of `choose_rule`. A real set's splits overlap; each synthetic seed is a new problem."""
        overlap = TEST / (1 - TEST) if dataset in REAL else 0
        return estimate(self.changes(OURS, since)[dataset], test_to_train=overlap)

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

    def gain_at_size(self, size: int, rule: str, since: str = "argmax") -> Estimate:
        return self._gain_in("sizes", rule, since, size=size)

    def gain_with_rarest(self, kept: int, rule: str, since: str = "argmax") -> Estimate:
        return self._gain_in("scarce", rule, since, kept=kept)

    def rarest(self, kept: int, rule: str, column: str) -> float:
        """The rarest class's recall or F1, when the validation set keeps so many of its rows."""
        runs = _with_rates(self.rows("scarce", kept=kept, rule=rule))
        return float(runs.groupby("dataset")[column].mean().mean())

    def classes(self, arm: str) -> pd.DataFrame:
        training, rule = ARMS[arm]
        return _with_rates(self.rows("classes", training=training, rule=rule))

    def at_end(self, arm: str, end: str, column: str = "recall") -> float:
        """The mean over the runs' commonest classes, or their rarest."""
        ordered = self.classes(arm).sort_values("rank", ascending=end == "commonest")
        return float(ordered.groupby(["dataset", "seed"])[column].first().mean())

    def example(self, arm: str) -> pd.DataFrame:
        """One run's classes, by rank."""
        runs = self.classes(arm)
        return runs[(runs.dataset == EXAMPLE) & (runs.seed == EXAMPLE_SEED)].set_index("rank")

    def example_averages(self, arm: str) -> pd.Series:
        runs = self.runs(arm)
        return runs[(runs.dataset == EXAMPLE) & (runs.seed == EXAMPLE_SEED)].iloc[0]

    def sample_runs(self) -> pd.DataFrame:
        """What the sample prints, for `argmax` and `rule`."""
        return self.printed(r"(\w+): macro-F1 (\S+), accuracy (\S+)", "macro_f1", "accuracy")

    def _gain_in(self, table: str, rule: str, since: str, **levels: int) -> Estimate:
        first, second = (self.rows(table, rule=each, **levels) for each in (rule, since))
        return bootstrap(_by_set(paired(first, second, "macro_f1", ["dataset", "seed"])))


def _by_set(changes: pd.Series) -> pd.Series:
    return changes.groupby("dataset").mean()


def _with_rates(counts: pd.DataFrame) -> pd.DataFrame:
    return counts.assign(
        recall=counts.hits / counts.support, f1=2 * counts.hits / (counts.support + counts.predicted)
    )
