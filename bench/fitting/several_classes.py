"""Synthetic data of several classes, with a long tail."""

from dataclasses import dataclass

import numpy as np

from bench.fitting.data import Data, Rows


@dataclass(frozen=True, kw_only=True)
class LongTailed(Data):
    """`make_classification`, with shares that fall geometrically: the first is `ratio` times the last."""

    classes: int
    ratio: float
    seed: int
    rows: int = 6_000
    features: int = 20
    informative: int = 8

    def load(self) -> Rows:
        from sklearn.datasets import make_classification

        shares = np.geomspace(self.ratio, 1, self.classes)
        features, labels = make_classification(
            n_samples=self.rows,
            n_features=self.features,
            n_informative=self.informative,
            n_classes=self.classes,
            weights=(shares / shares.sum()).tolist(),
            random_state=self.seed,
        )
        return Rows(features, labels.astype(np.int8))
