"""What a lab's records show. Every answer allows for "these rows cannot tell"."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from statistics import NormalDist
from typing import Any, Literal, NamedTuple

import pandas as pd

from bench.decision.constants import Z_95
from bench.own.leaks.giveaways import SUSPICIOUS
from bench.own.measuring.blur import significant
from bench.own.problem import HELD_OUT, Problem, read_problem
from bench.own.settings import Goal
from bench.presentation.numbers import Number, round_threshold
from bench.reporting.estimates import CONFIDENCE, Estimate, estimate
from bench.reporting.report import Report, paired

Word = Literal["helped", "hurt", "unclear", "untried"]

NARROW_MARGIN, WIDE_MARGIN = 0.05, 0.15
"""A recall known to within the first is enough to act on. One not known to within the second is a guess."""
GUESSING = 0.5

_DECIMALS = 6  # of a difference; the records' rounding is in the later ones
_TEST_TO_TRAIN = HELD_OUT / (1 - HELD_OUT)


class Setup(NamedTuple):
    model: str
    remedy: str = "none"


def best_by_luck(class_sizes: Iterable[float], test_share: float, splits: int, setups: int) -> float:
    """The mean ROC-AUC over the splits that pure noise rarely gives to the best of so many setups.

    The splits' own spread cannot say: a pattern that chance put into the file is in all of them. So this
    starts from the variance of one test set's ROC-AUC under guessing (Mann and Whitney). Every pair of rows
    serves both ways round, one to learn from and one to test, which leaves the mean twice the whole file's.
    """
    of_one_test = sum(1 / (size * test_share) for size in class_sizes) / 12
    variance = of_one_test * min(1, 1 / splits + 2 * test_share)
    return GUESSING + NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / setups) * math.sqrt(variance)


class Verdicts(Report):
    """Each family of comparisons shares one 5% risk, since its best is picked afterwards.

    The records are of cross-validation or, from `Problem.further`, of single splits, with fewer tables.
    """

    @cached_property
    def problem(self) -> Problem:
        return read_problem(self.study.folder)

    @property
    def classes(self) -> tuple[str, ...]:
        """Empty with two classes."""
        return self.problem.settings.source.classes

    @property
    def goal(self) -> Goal:
        return self.problem.settings.goal

    @property
    def objective(self) -> str:
        return self.goal.objective

    @property
    def rare_class(self) -> int:
        return len(self.classes) - 1 if self.classes else 1

    def runs(self, setup: Setup, rule: str = "tuned", of_class: int | None = None) -> pd.DataFrame:
        """A row for each split."""
        own = {"class": self.rare_class if of_class is None else of_class}
        return self.rows(**setup._asdict(), rule=rule, **own)

    @property
    def splits(self) -> int:
        return len(self.runs(self.setups[0]))

    def mean(self, values: pd.Series, comparisons: int = 1) -> Estimate:
        """The splits share rows, which widens the interval."""
        return estimate(values, test_to_train=_TEST_TO_TRAIN, comparisons=comparisons)

    @cached_property
    def setups(self) -> list[Setup]:
        """Those that could be fitted in every split."""
        fitted = self.rows().skipped.eq("no").groupby([self.rows().model, self.rows().remedy]).all()
        every = (Setup(model, remedy) for model in self.levels("model") for remedy in self.levels("remedy"))
        return [setup for setup in every if fitted.get(setup, False)]

    @property
    def remedies(self) -> list[str]:
        return [remedy for remedy in self.levels("remedy") if remedy != "none"]

    @cached_property
    def luck(self) -> float:
        sizes = self.rows("classes").effective.nsmallest(2).clip(lower=1)
        return best_by_luck(sizes, self.spec().split.test, self.splits, len(self.setups))

    def roc_auc(self, setup: Setup) -> Estimate:
        return estimate(self.runs(setup).roc_auc)

    def _beats_guessing(self, setup: Setup) -> bool:
        """By time, whole days may go one way, which only the spread of the splits shows."""
        is_steady = (
            not self.problem.settings.source.time or self.splits < 4 or self.roc_auc(setup).low > GUESSING
        )
        return self.roc_auc(setup).mean > self.luck and is_steady

    @cached_property
    def best_ranker(self) -> Setup:
        return max(self.setups, key=lambda each: (self._beats_guessing(each), self.roc_auc(each).mean))

    @property
    def has_skill(self) -> bool:
        """Whether any model is shown to rank the rows better than guessing does."""
        return self._beats_guessing(self.best_ranker)

    @property
    def recommends(self) -> bool:
        """A model that is best when it flags nothing is of no use."""
        return self.has_skill and bool(self.classes or self.threshold <= 1)

    def effect(self, setup: Setup, rule: str = "tuned") -> Estimate:
        """The remedy's gain in the objective, over the same model without it."""
        tried = sum(each.remedy != "none" for each in self.setups)
        return self._gain(self.runs(setup, rule), self.runs(Setup(setup.model), rule), tried)

    def verdict(self, setup: Setup) -> Word:
        return self.word(self.effect(setup)) if setup in self.setups else "untried"

    def verdicts_on(self, remedy: str) -> dict[Word, list[str]]:
        """The models for which the remedy got each verdict."""
        words = {model: self.verdict(Setup(model, remedy)) for model in self.levels("model")}
        order: tuple[Word, ...] = ("helped", "hurt", "unclear", "untried")
        return {word: models for word in order if (models := [each for each in words if words[each] == word])}

    @cached_property
    def candidates(self) -> list[Setup]:
        """Each model, with a remedy only where one is shown to help. The best comes first."""
        chosen = []
        for model in self.levels("model"):
            setups = [Setup(model, remedy) for remedy in self.remedies]
            helping = [each for each in setups if self.verdict(each) == "helped"]
            chosen.append(max(helping, key=lambda each: self.effect(each).mean, default=Setup(model)))
        return sorted(chosen, key=self.standing, reverse=True)

    def standing(self, setup: Setup) -> tuple[float, float, float]:
        """The floor that it can promise, if one is asked for; then the objective; then PR-AUC."""
        runs, final = self.runs(setup), self.final(setup)
        return final.get("floor", 0), self._sign * runs.value.mean(), runs.average_precision.mean()

    @property
    def best(self) -> Setup:
        return self.candidates[0]

    def final(self, setup: Setup | None = None) -> dict[Any, Any]:
        """What all the out-of-fold scores choose: the `threshold`, its `floor`, and what is `lacking`."""
        if "thresholds" not in self.records.tables:
            return {}
        return self.rows("thresholds", **(setup or self.best)._asdict()).iloc[0].to_dict()

    def lead(self, rival: Setup) -> Estimate:
        return self._gain(self.runs(self.best), self.runs(rival), math.comb(len(self.candidates), 2))

    @property
    def beaten(self) -> list[Setup]:
        rivals = (each for each in self.candidates[1:] if each not in self.short_of_the_floor)
        return [each for each in rivals if self.word(self.lead(each)) == "helped"]

    @property
    def short_of_the_floor(self) -> list[Setup]:
        """Rivals that can promise less than the first can."""
        return [each for each in self.candidates if self.standing(each)[0] < self.standing(self.best)[0]]

    @property
    def close_rivals(self) -> list[Setup]:
        return [each for each in self.candidates[1:] if each not in self.beaten + self.short_of_the_floor]

    def picked(self, rule: str = "tuned", of_class: int | None = None) -> pd.DataFrame:
        """Each split's test results for the model that it would pick without them, so none is flattered."""
        runs = pd.concat([self.runs(each, rule, of_class) for each in self.candidates])
        return runs.merge(self._picks).sort_values("seed")

    @cached_property
    def _picks(self) -> pd.DataFrame:
        """A model for each split. If those beat the best one, luck did it, and the best one stands."""
        runs, own = pd.concat([self.runs(each) for each in self.candidates]), self.runs(self.best)
        picks = (
            runs.sort_values("merit", ascending=False, kind="stable").drop_duplicates("seed")
            if "merit" in runs
            else own
        )
        return min(own, picks, key=lambda each: self._sign * each.value.mean())[["seed", "model"]]

    def expected(self, column: str = "value", rule: str = "tuned") -> Estimate:
        """On new rows: the objective's `value`, the rate `achieved`, or a count or cost in 1,000 rows.

        The splits may keep a floor with other thresholds than the final one, as early ones with little past
        do, or those whose scores are tied. So the interval reaches to what that one does, too.
        """
        found = self._over_the_splits(column, rule)
        if rule != "tuned" or "final" not in set(self.rows().rule):
            return found
        final = self._over_the_splits(column, "final")
        return replace(found, low=min(found.low, final.low), high=max(found.high, final.high))

    def _over_the_splits(self, column: str, rule: str) -> Estimate:
        runs = self.picked(rule)
        if column in ("tp", "fp", "fn"):
            return _within(self.mean(1000 * runs[column] / _rows_in(runs)), 0, 1000)
        if column == "cost":
            return _within(self.mean(1000 * runs.cost), 0, math.inf)
        # Splits that all agree, as on a few positives that are all found, still leave the rule of three.
        least = 3 / max(self.size("effective"), 1)
        if column == "achieved":
            return _within(
                self.mean(self.achieved(rule)), 0, 1, least * (self.objective in ("recall", "precision"))
            )
        low, high = (0, 1) if self.classes else self.goal.bounds
        return _within(self.mean(runs[column]), low, high, least * (self.objective != "cost"))

    def tuning(self, over: str = "default") -> Estimate:
        """The tuned rule's gain in the objective, for the best model."""
        return self._gain(self.runs(self.best), self.runs(self.best, over), 1)

    def tuning_verdict(self, over: str = "default") -> Word:
        return self.word(self.tuning(over))

    @property
    def best_without_a_model(self) -> str:
        """Flagging nothing, or flagging everything."""
        return max(("nothing", "everything"), key=lambda rule: -self.tuning(rule).mean)

    @property
    def threshold(self) -> float:
        """The one that `train` takes. Of single splits, the middle one or, with times, the latest."""
        if final := self.final():
            return float(final["threshold"])
        thresholds = self.runs(self.best).threshold
        latest = self.problem.settings.source.time
        return float(thresholds.iloc[-1] if latest else thresholds.sort_values().iloc[len(thresholds) // 2])

    def rounded(self, threshold: float) -> Number:
        thresholds = self.runs(self.best).threshold
        return round_threshold(threshold, thresholds.max() - thresholds.min())

    def achieved(self, rule: str = "tuned") -> pd.Series:
        """In each split, the rate on which the objective sets a target."""
        runs = self.picked(rule)
        rates = {
            "recall": runs.recall,
            "precision": runs.precision,
            "specificity": runs.tn / (runs.tn + runs.fp),
        }
        return rates.get(self.objective, runs.flagged / _rows_in(runs))

    @property
    def splits_on_target(self) -> int:
        target, achieved = self.goal.target, self.achieved()
        return int((achieved <= target if self.objective == "budget" else achieved >= target).sum())

    def per_thousand(self, column: str, rule: str = "tuned") -> float:
        return self.expected(column, rule).mean

    def size(self, column: str, of_class: int | None = None) -> float:
        """A class's `rows`, `share` or `effective` rows."""
        own = {"class": self.rare_class if of_class is None else of_class}
        return float(self.rows("classes", **own)[column].iloc[0])

    @property
    def facts(self) -> dict[Any, Any]:
        """The `rows` that are used and, where recorded, their `first` and `last` day and those left out."""
        known = self.rows("file").iloc[0].to_dict() if "file" in self.records.tables else {}
        return {"first": "", "last": "", **known, "rows": int(self.rows("classes").rows.sum())}

    @property
    def margin(self) -> float:
        """How far the rare class's recall may be off: the splits' spread, or what its size allows at best."""
        recall = self.mean(self.picked().recall)
        spread = recall.high - recall.mean if self.recommends else 0
        return max(float(spread), Z_95 / 2 / math.sqrt(max(self.size("effective"), 1)))

    @property
    def enough(self) -> Literal["yes", "roughly", "no"]:
        return "yes" if self.margin <= NARROW_MARGIN else "roughly" if self.margin <= WIDE_MARGIN else "no"

    @property
    def rows_needed(self) -> float:
        """Of the rare class, for the narrow margin. Two digits, since it is a rule of thumb."""
        return significant(self.size("rows") * (self.margin / NARROW_MARGIN) ** 2, 2)

    @property
    def giveaways(self) -> list[str]:
        columns = self.rows("columns")
        telling = (columns.telling_power >= SUSPICIOUS) | (columns.get("gives_away", 0) == 1)
        return [self.problem.settings.source.columns[place][0] for place in columns.column[telling]]

    @cached_property
    def importance(self) -> dict[str, Estimate]:
        """How far the best model's ROC-AUC falls without each column, from the greatest fall down."""
        names = self.problem.settings.source.columns
        rows = self.rows("importance", **self.best._asdict())
        falls = {
            names[place][0]: estimate(rows.importance[rows.column == place]) for place in rows.column.unique()
        }
        return dict(sorted(falls.items(), key=lambda fall: -fall[1].mean))

    @property
    def leans_on(self) -> list[str]:
        """The few columns that the best model is shown to need most."""
        return [name for name, fall in self.importance.items() if fall.low > 0][:3]

    def word(self, gain: Estimate) -> Word:
        """Where no model beats guessing, a difference between two says nothing that can be used."""
        if self.has_skill and (gain.low > 0 or gain.high < 0):
            return "helped" if gain.mean > 0 else "hurt"
        return "unclear"

    @property
    def _sign(self) -> int:
        return -1 if self.objective == "cost" else 1

    def _gain(self, runs: pd.DataFrame, others: pd.DataFrame, comparisons: int) -> Estimate:
        return self.mean(self._sign * paired(runs, others, "value").round(_DECIMALS), comparisons)


def _rows_in(runs: pd.DataFrame) -> pd.Series:
    return runs.tp + runs.fp + runs.fn + runs.tn


def _within(found: Estimate, low: float, high: float, least_margin: float = 0) -> Estimate:
    margin = max(found.high - found.mean, least_margin)
    return replace(found, low=max(found.mean - margin, low), high=min(found.mean + margin, high))
