"""Columns that give the label away, since they were filled in once the outcome was known."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench.fitting.data import Labels
from bench.own.leaks.interpolated import BALANCED
from bench.splitting.folds import Fold, shuffled_folds

Sign = Literal["filled", "values"]
Mask = NDArray[np.bool_]

SUSPICIOUS = 0.95
"""A column that alone tells the class with this balanced accuracy gets a warning on the site."""

_CERTAIN = 0.99
"""A measurement can be that strong and honest, short of this. A category or a rating hardly is."""
_FEW_VALUES = 20
_EDGES_A_CLASS = 16
_FEWEST_CASES = 8
"""A pattern must be seen in so many independent rows."""


class Giveaways:
    """Judges one column at a time. Whatever is learned of a column is tried on the other half of the rows."""

    def __init__(self, labels: Labels, groups: NDArray[np.int64] | None) -> None:
        self.labels = labels
        self.cases = np.arange(labels.size) if groups is None else groups
        self.halves: list[Fold] = shuffled_folds(labels, groups, 2)
        self.classes = [labels == each for each in np.unique(labels)]

    def sign(self, column: pd.Series) -> Sign | None:
        """`filled`: being blank or 0 depends on the outcome. `values`: what it holds may be the outcome."""
        is_number = pd.api.types.is_numeric_dtype(column)
        is_fine = is_number and column.nunique() > _FEW_VALUES
        gaps = column.isna().to_numpy()
        blank = gaps | (column == 0).to_numpy() if is_number else gaps
        if any(self._marks(rows, share=0.1, purity=0.85) for rows in (gaps, ~gaps)) or self._rules_out(gaps):
            return "filled"
        if is_fine and (self._marks(~blank, share=0.1, purity=0.85) or self._rules_out(blank)):
            return "filled"
        codes = pd.factorize(column)[0] + 1
        usual = codes == np.bincount(codes).argmax()  # a stand-in such as 0, -1 or 999, or a status
        if self._marks(~usual, share=0.1, purity=0.97) if is_number else self._rules_out(~usual, share=0.8):
            return "values"
        if is_fine:
            patterns = [usual] if column[usual].iloc[0] in (column.min(), column.max()) else []
        else:
            patterns = list(self._telling_values(codes, is_number))
        if any(self._marks(rows, share=0.3, purity=0.97) for rows in patterns):
            return "values"
        return "values" if self.power(column) >= (_CERTAIN if is_fine else SUSPICIOUS) else None

    def power(self, column: pd.Series) -> float:
        """The balanced accuracy with which the column alone tells the class."""
        told = np.zeros_like(self.labels)
        for seen, unseen in self.halves:
            codes = _binned(column, [seen[own[seen]] for own in self.classes])
            counts = self._counts(codes, seen)
            told[unseen] = (counts / counts.sum(axis=0).clip(1)).argmax(axis=1)[codes[unseen]]
        return float(np.mean([np.mean(told[own] == self.labels[own]) for own in self.classes]))

    def _telling_values(self, codes: NDArray[np.intp], is_number: bool) -> Iterator[Mask]:
        """For each class, the rows whose value no other class has."""
        for each in np.unique(self.labels):
            rows = np.zeros(codes.size, bool)
            for seen, unseen in self.halves:
                counts = self._counts(codes, seen)
                shares = counts[:, each] / counts.sum(axis=1).clip(1)
                # An honest rating reaches certainty by steps, where a code for the outcome jumps to it.
                is_rating = is_number and ((shares > 0.3) & (shares <= 0.95)).any()
                rows[unseen] = (shares > 0.95)[codes[unseen]] & (not is_rating)
            yield rows

    def _marks(self, rows: Mask, *, share: float, purity: float) -> bool:
        """Whether the rows are nearly all of one of the smaller classes, and at least that share of it."""
        largest = max(own.mean() for own in self.classes)
        is_balanced = len(self.classes) == 2 and largest <= BALANCED
        for own in self.classes:
            found, others = rows[own].mean(), rows[~own].mean()
            is_pure = (rows & own).sum() >= purity * rows.sum() and found >= 30 * others
            if is_pure and found >= share and (own.mean() < largest or is_balanced):
                return np.unique(self.cases[rows & own]).size >= _FEWEST_CASES
        return False

    def _rules_out(self, blank: Mask, share: float = 0.6) -> bool:
        """Whether it is filled for that share of the rest but never for one class, as a repayment's day is.

        Among several classes it must be the ordinary one, since a measurement may well be 0 for any other.
        """
        return any(
            (~blank[~own]).mean() >= share
            and (~blank[own]).mean() <= 0.01
            and np.unique(self.cases[own]).size >= 2 * _FEWEST_CASES
            and (len(self.classes) == 2 or own.mean() > 0.5)
            for own in self.classes
        )

    def _counts(self, codes: NDArray[np.intp], rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """Of shape (codes, classes)."""
        shape = int(codes.max()) + 1, int(self.labels.max()) + 1
        return np.bincount(codes[rows] * shape[1] + self.labels[rows], minlength=np.prod(shape)).reshape(
            shape
        )


def _binned(column: pd.Series, by_class: list[NDArray[np.intp]]) -> NDArray[np.intp]:
    """Each class brings its own edges, or a rare one would be lost in a single bin. A gap is bin 0."""
    if not pd.api.types.is_numeric_dtype(column):
        return pd.factorize(column)[0] + 1
    values = column.to_numpy(float)
    known = [each[~np.isnan(each)] for each in (values[rows] for rows in by_class)]
    places = np.linspace(0, 1, _EDGES_A_CLASS)
    marks = np.unique(
        np.concatenate([[], *(np.quantile(each, places, method="lower") for each in known if each.size)])
    )
    return np.where(np.isnan(values), 0, np.searchsorted((marks[1:] + marks[:-1]) / 2, values) + 1)
