"""Boosted trees whose `scale_pos_weight` comes from their training rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin


class PosWeighted(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Sets `scale_pos_weight` to negatives over positives. In LightGBM, `class_weight` is not the same."""

    def __init__(self, make: Callable[[], Any], random_state: int | None = None) -> None:
        self.make, self.random_state = make, random_state

    def fit(self, features: Any, labels: Any) -> "PosWeighted":
        negatives, positives = np.bincount(labels)
        self.model_ = self.make().set_params(
            scale_pos_weight=negatives / positives, random_state=self.random_state
        )
        self.model_.fit(features, labels)
        return self

    def predict_proba(self, features: Any) -> Any:
        return self.model_.predict_proba(features)
