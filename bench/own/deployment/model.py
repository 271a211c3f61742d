"""The model that a lab hands over, and its file. It takes raw columns, and holds no training rows."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from bench.decision.inputs import Floats
from bench.decision.multiclass import Rule
from bench.errors import InputError, LabError
from bench.experiments.lab_file import lab_around
from bench.files import whole_file
from bench.fitting.training import Trained
from bench.own.deployment.profile import Profile
from bench.own.features import features_of
from bench.own.settings import Source
from bench.reading import Column, Sheet
from bench.sources.libraries import installed_version
from bench.sources.reads import checksum

MODEL_FILE = "model.joblib"
FORMAT = 1
"""A file names `LabModel` and the classes of its fields. Each must stay importable, with its own fields."""


@dataclass(eq=False, repr=False)
class LabModel(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`predict` and `predict_proba` take a DataFrame of the columns of the lab's file, as it spells them.

    With two classes, `predict` gives 1 where the positive class's score is at least `threshold_`, and else 0.
    With several it gives the class that `rule_` picks. `predict_proba` has a column for each of `classes_`.
    """

    trained: Trained
    decision: float | Rule
    source: Source
    like: pd.DataFrame
    """The training features without their rows, which fixes the columns and the categories."""
    profile: Profile
    about: dict[str, Any]
    """Its `format`, the `versions` of its libraries, its `data`'s digest and `rows`, `model` and `remedy`."""

    def fit(self, X: Any = None, y: Any = None) -> "LabModel":
        raise LabError("This model is fitted by its lab. Run `imbalance-lab train` there to fit it again.")

    def predict(self, X: pd.DataFrame) -> NDArray[Any]:
        return self.named(self.decide(self.scores(self.features(_sheet_of(X)))))

    def predict_proba(self, X: pd.DataFrame) -> Floats:
        scores = self.scores(self.features(_sheet_of(X)))
        return scores[:, self._names.argsort()] if self.source.classes else np.c_[1 - scores, scores]

    @property
    def classes_(self) -> NDArray[Any]:
        return np.sort(self._names)

    @property
    def feature_names_in_(self) -> NDArray[Any]:
        return np.array(list(self.source.features), dtype=object)

    @property
    def threshold_(self) -> float:
        if isinstance(self.decision, Rule):
            raise AttributeError("With several classes there is no threshold. See `rule_`.")
        return self.decision

    @property
    def rule_(self) -> Rule:
        if not isinstance(self.decision, Rule):
            raise AttributeError("With two classes there is no rule. See `threshold_`.")
        return self.decision

    def features(self, sheet: Sheet) -> pd.DataFrame:
        if missing := [name for name in self.source.features if not sheet.find(name, by_position=False)]:
            raise InputError(
                f"The model needs columns that these rows lack: {', '.join(map(repr, missing))}."
            )
        return features_of(sheet, self.source, self.like)

    def scores(self, features: pd.DataFrame) -> Floats:
        """The positive class's, or a column for each class in the lab's order."""
        if features.empty:  # scikit-learn takes no table without rows
            return np.empty((0, self._names.size) if self.source.classes else 0)
        return self.trained.scores(features, self._names.size)

    def decide(self, scores: Floats) -> NDArray[np.int64]:
        """Each row's class, by its number in the lab."""
        if isinstance(self.decision, Rule):
            return self.decision.decide(scores)
        return (scores >= self.decision).astype(np.int64)

    def named(self, numbers: NDArray[np.int64]) -> NDArray[Any]:
        return self._names[numbers]

    def changes_since_training(self, data: Path) -> Iterator[str]:
        """`data` is where the training file was. It need not be there."""
        if checksum(data) not in (None, self.about["data"]):
            yield f"{data.name} has changed since the model was trained. Run `imbalance-lab run` and `train`."
        for name, then in self.about["versions"].items():
            if (now := installed_version(name)) != then:
                yield f"The model was trained with {name} {then}, and this is {now}. Train it again."

    def save(self, path: Path) -> None:
        with whole_file(path) as file:
            joblib.dump(self, file, compress=3)

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (found := state["about"]["format"]) > FORMAT:
            raise LabError(
                f"This model was saved in format {found}, and this version reads up to {FORMAT}. "
                "Upgrade Imbalance Lab."
            )
        super().__setstate__(state)

    def __repr__(self) -> str:
        return (
            f"LabModel({self.about['model']!r}, remedy={self.about['remedy']!r}, file={self.source.file!r})"
        )

    @property
    def _names(self) -> NDArray[Any]:
        """Classes that are all whole numbers are given as numbers, which is how pandas reads them."""
        names = self.source.classes or ("0", "1")
        are_numbers = all(name.removeprefix("-").isdecimal() and str(int(name)) == name for name in names)
        return np.array([int(name) for name in names]) if are_numbers else np.array(names, dtype=object)


def find_model(start: Path) -> Path:
    """In this folder, or in the lab that holds it."""
    if (start / MODEL_FILE).is_file():
        return start / MODEL_FILE
    return (lab_around(start) or start) / MODEL_FILE


def load_model(path: Path) -> LabModel:
    if not path.is_file():
        raise LabError(
            f"There is no {path}. Run `imbalance-lab train` in the lab, or name the file with --model."
        )
    sys.path.append(str(path.absolute().parent))  # the model may be of a class in the lab's own code
    try:
        model = joblib.load(path)
    except LabError:
        raise
    except Exception as error:  # unpickling can fail with any
        raise LabError(f"{path} cannot be opened ({error!r}). Run `imbalance-lab train` again.") from error
    if not isinstance(model, LabModel):
        raise LabError(f"{path} holds a {type(model).__name__}, and not a model from `imbalance-lab train`.")
    return model


def _sheet_of(frame: pd.DataFrame) -> Sheet:
    if not hasattr(frame, "columns"):
        raise InputError("Give a DataFrame with the columns of the lab's file: they are taken by name.")
    return Sheet([Column.of(str(name), frame[name]) for name in frame.columns])
