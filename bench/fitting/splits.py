"""A fit's split into training, validation and test rows, as a spec. `bench.splitting` makes it."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from bench.errors import LabError
from bench.fitting.data import Rows
from bench.splitting.by_time import stretches
from bench.splitting.stratified import Positions, stratified_parts


@dataclass(frozen=True, kw_only=True)
class Split:
    """Stratified. Sizes are both shares of all rows, or both numbers of rows. A group counts as one row."""

    seed: int
    test: float
    validation: float = 0
    # Format 1 fingerprints are made of the repr, so this later field stays out of it.
    spare: Literal["validation", "train"] = field(default="validation", repr=False)
    """`train` hands the validation rows to an arm that chooses nothing on them. The test rows stay."""

    def apply(self, rows: Rows) -> Positions:
        train, validation, test = self.divide(rows)
        if self.spare == "train":
            return Positions(np.concatenate([train, validation]), validation[:0], test)
        return Positions(train, validation, test)

    def divide(self, rows: Rows) -> Positions:
        return stratified_parts(
            rows.labels, rows.groups, validation=self.validation, test=self.test, seed=self.seed
        )


@dataclass(frozen=True, kw_only=True)
class TimeSplit(Split):
    """Training rows come before validation rows, and those before test rows. Sizes are shares of all rows.

    Rows of one moment stay together. A group that has rows in several parts keeps those in one of them,
    which the seed picks.
    """

    seed: int = 0
    start: float = 0
    end: float = 1
    """The shares of all rows, in order of time, at which the training rows begin and the test rows end."""

    def divide(self, rows: Rows) -> Positions:
        if rows.times is None:
            raise LabError("A split by time needs data whose rows have `times`.")
        edges = (self.start, self.end - self.test - self.validation, self.end - self.test, self.end)
        parts = stretches(rows.times, rows.groups, edges, self.seed)
        if not (parts[0].size and parts[2].size) or (self.validation and not parts[1].size):
            raise LabError("A split by time leaves one part without rows: too few distinct times or groups.")
        return Positions(*parts)
