"""How the training rows were spread, in counts alone, and where new rows are far from that."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import bdtr, bdtrc

from bench.decision.inputs import Floats

_EDGES = np.linspace(0, 1, 11)[1:-1]
_FAR = 0.25
"""The share of the rows that would have to move to another bin, beyond what chance moves."""
_FAR_TIMES = 2
"""A decision is far when it is made so many times as often, or as seldom."""
_BY_CHANCE = 0.001


@dataclass(frozen=True, eq=False)
class Profile:
    """Shares have a row for each way to weigh the training rows: new ones may be the population, or a sample.

    A column's bins are its gaps, and then its categories or the tenths that `edges` divide.
    """

    edges: dict[str, Floats | None]
    columns: dict[str, Floats]
    decisions: Floats
    rows: int

    @classmethod
    def of(
        cls, plain: pd.DataFrame, dates: pd.DataFrame, weights: Sequence[Floats], decisions: Floats
    ) -> "Profile":
        """New rows have other dates as a matter of course, so of `dates` only the gaps are counted."""
        edges = {str(name): _edges(column) for name, column in plain.items()}
        edges |= {str(name): np.empty(0) for name in dates}
        features = pd.concat([plain, dates], axis="columns")
        columns = {
            name: np.array([_counts(features[name], own, each) / each.sum() for each in weights])
            for name, own in edges.items()
        }
        return cls(edges, columns, decisions, len(features))

    def count(self, features: pd.DataFrame) -> dict[str, Floats]:
        return {name: _counts(features[name], edges) for name, edges in self.edges.items()}

    def far_columns(self, counts: dict[str, Floats]) -> Iterator[str]:
        for name, usual in self.columns.items():
            shares = counts[name] / counts[name].sum()
            # The expected distance between two samples of one source, and three standard errors.
            chance = (0.4 * np.sqrt(usual[0]).sum() + 1.5) * np.sqrt(1 / counts[name].sum() + 1 / self.rows)
            if np.abs(shares - usual).sum(axis=1).min() / 2 > _FAR + chance:
                yield f"The column {name!r} is far from the training file's: {self._how(name, shares)}."

    def far_decisions(self, counts: NDArray[Any], names: Iterable[str | None]) -> Iterator[str]:
        """A decision without a name is not looked at."""
        total = int(counts.sum())
        for name, count, usual in zip(names, counts, self.decisions.T, strict=True):
            highest, lowest = max(usual.max(), 1 / self.rows), usual.min()
            more = count > _FAR_TIMES * highest * total and bdtrc(count - 1, total, highest) < _BY_CHANCE
            fewer = count * _FAR_TIMES < lowest * total and bdtr(count, total, lowest) < _BY_CHANCE
            if name and (more or fewer):
                yield f"{count / total:.1%} of the rows are {name}, against {usual[-1]:.1%} in training."

    def _how(self, name: str, shares: Floats) -> str:
        usual = self.columns[name][0]
        if abs(shares[0] - usual[0]) > _FAR:
            kinds = "gaps or new categories" if self.edges[name] is None else "gaps or cannot be read"
            return f"{shares[0]:.0%} of its cells are {kinds}, against {usual[0]:.0%}"
        if self.edges[name] is None:
            return "its categories are new, or come in other shares"
        places = np.arange(usual.size)
        shift = (shares - usual) @ places / usual.size
        return "its values are " + (
            "higher" if shift > 0.1 else "lower" if shift < -0.1 else "spread otherwise"
        )


def _edges(column: "pd.Series[Any]") -> Floats | None:
    """Between values, so that one that many rows share has a bin of its own. None for categories."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return None
    tenths = np.quantile(column.dropna(), _EDGES) if column.notna().any() else np.empty(0)
    values, times = np.unique(tenths, return_counts=True)
    return np.union1d(values, np.nextafter(values[times > 1], np.inf))


def _counts(column: "pd.Series[Any]", edges: Floats | None, weights: Floats | None = None) -> Floats:
    if edges is None:
        bins, size = column.cat.codes.to_numpy(np.intp) + 1, column.cat.categories.size + 1
    else:
        bins, size = np.where(column.isna(), 0, edges.searchsorted(column, "right") + 1), edges.size + 2
    return np.bincount(bins, weights, size).astype(np.float64)
