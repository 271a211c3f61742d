"""Data sets, each named by a spec from which it can be made again."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench.fitting.remedies import resample

Labels: TypeAlias = NDArray[np.int8]
Features: TypeAlias = NDArray[np.float64] | pd.DataFrame


@dataclass(frozen=True)
class Rows:
    features: Features
    """A frame may hold text and gaps, which the model's pipeline encodes and fills."""
    labels: Labels
    """1 for a positive and 0 for a negative. More classes are numbered on from there."""
    groups: NDArray[np.int64] | None = None
    """Rows of one group stay on one side of a split."""
    times: NDArray[Any] | None = None
    """Numbers or `datetime64`, in any order."""
    weights: NDArray[np.float64] | None = None
    """Sampling weights."""

    @property
    def context(self) -> dict[str, NDArray[Any]]:
        """What is known of the rows besides, under the keywords of `bench.assess`."""
        known = {"sample_weight": self.weights, "groups": self.groups, "times": self.times}
        return {name: column for name, column in known.items() if column is not None}

    def take(self, positions: NDArray[np.intp]) -> "Rows":
        columns = {
            name: each.take(positions, axis=0) for name, each in vars(self).items() if each is not None
        }
        return replace(self, **columns)

    @classmethod
    def of_frame(cls, features: pd.DataFrame, labels: Labels) -> "Rows":
        """Groups identical rows: a copy in the test set would reward memory."""
        groups = pd.factorize(pd.util.hash_pandas_object(features, index=False))[0]
        return cls(features.reset_index(drop=True), labels, groups.astype(np.int64))


class Data(ABC):
    """A frozen dataclass whose fields say everything that decides its rows."""

    @property
    def packages(self) -> tuple[str, ...]:
        """Optional distributions that hold the rows."""
        return ()

    @abstractmethod
    def load(self) -> Rows: ...

    def with_its_rows(self) -> Any:
        """What `pickle` rebuilds it from on a worker that lacks its file. Most need only their fields."""
        return NotImplemented


@dataclass(frozen=True, kw_only=True)
class Synthetic(Data):
    """scikit-learn's `make_classification`. Each seed draws a new problem, and so does each size."""

    rows: int
    share: float
    seed: int
    redundant: int
    clusters: int
    separation: float
    label_noise: float
    features: int = 20
    informative: int = 8

    def load(self) -> Rows:
        from sklearn.datasets import make_classification

        features, labels = make_classification(
            n_samples=self.rows,
            n_features=self.features,
            n_informative=self.informative,
            n_redundant=self.redundant,
            n_clusters_per_class=self.clusters,
            class_sep=self.separation,
            flip_y=self.label_noise,
            weights=[1 - self.share, self.share],
            random_state=self.seed,
        )
        return Rows(features, labels.astype(np.int8))


@dataclass(frozen=True, kw_only=True)
class Noise(Data):
    """Labels that have nothing to do with the features, so that any skill measured is false."""

    rows: int
    share: float
    seed: int
    features: int = 20

    def load(self) -> Rows:
        generator = np.random.default_rng(self.seed)
        labels = generator.permutation(self.rows) < round(self.rows * self.share)
        return Rows(generator.normal(size=(self.rows, self.features)), labels.astype(np.int8))


@dataclass(frozen=True)
class Resampled(Data):
    """Numeric data resampled before the split. This is a leak, made on purpose to measure what it fakes."""

    source: Data
    resampling: str
    seed: int

    @property
    def packages(self) -> tuple[str, ...]:
        return self.source.packages

    def load(self) -> Rows:
        rows = self.source.load()
        return Rows(*resample(np.asarray(rows.features), rows.labels, self.resampling, self.seed))


@dataclass(frozen=True)
class Table(Data):
    """Rows from a file of your own. They travel with the spec, so workers need no shared disk."""

    checksum: str
    content: Rows = field(repr=False, compare=False)

    def load(self) -> Rows:
        return self.content
