"""LightGBM that searches for its settings on its training rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import ParameterGrid

from bench.splitting.stratified import each_left_out, stratified_folds


class SearchedLightGBM(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the settings and the number of trees with the least cross-validated log loss, then refits."""

    def __init__(
        self,
        make: Callable[[], Any],
        grid: Mapping[str, Sequence[float]],
        folds: int,
        most_trees: int,
        patience: int,
        random_state: int | None = None,
    ) -> None:
        self.make, self.grid, self.folds = make, grid, folds
        self.most_trees, self.patience, self.random_state = most_trees, patience, random_state

    def fit(
        self, features: Any, labels: Any, sample_weight: Any = None, groups: Any = None
    ) -> "SearchedLightGBM":
        import lightgbm

        model = self.make().set_params(random_state=self.random_state)
        shared = {
            name: value
            for name, value in model.get_params().items()
            if value is not None and name not in ("n_estimators", "importance_type")
        }
        rows = lightgbm.Dataset(features, labels, weight=sample_weight)
        folds = each_left_out(stratified_folds(labels, groups, self.folds, self.random_state))
        classes = np.unique(labels).size
        shared |= (
            {"objective": "binary"} if classes == 2 else {"objective": "multiclass", "num_class": classes}
        )
        tried = []
        for settings in ParameterGrid(self.grid):
            result: Any = lightgbm.cv(
                shared | settings,
                rows,
                self.most_trees,
                folds,
                callbacks=[lightgbm.early_stopping(self.patience, verbose=False)],
            )
            (losses,) = (values for name, values in result.items() if name.endswith("logloss-mean"))
            tried.append((min(losses), settings | {"n_estimators": int(np.argmin(losses)) + 1}))
        self.best_params_ = min(tried, key=lambda each: each[0])[1]
        self.model_ = model.set_params(**self.best_params_).fit(features, labels, sample_weight)
        return self

    def predict_proba(self, features: Any) -> Any:
        return self.model_.predict_proba(features)
