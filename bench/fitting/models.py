"""The classifiers. To add one, declare a `Model`: here for every study, or in a study for that one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from types import ModuleType
from typing import Any, Literal

from bench.errors import LabError

REGULARISED_SETTINGS = {"num_leaves": 8, "reg_lambda": 5}
"""Small trees, and a penalty without which a leaf of a few rare positives takes a huge step."""
SEARCHED_SETTINGS = {"num_leaves": (4, 16), "reg_lambda": (1, 10)}
SEARCH = {"folds": 3, "most_trees": 300, "patience": 15}


@dataclass(frozen=True)
class Model:
    """A classifier with its name and colour. A name alone gives the model declared here under it.

    >>> from sklearn.svm import SVC
    >>> Model("svm", make=SVC(C=10), inputs="scaled", title="SVM", colour="#CC79A7").estimator(weighted=True)
    SVC(C=10, class_weight='balanced', random_state=0)
    >>> Model("logistic", seed=7).estimator(weighted=False)
    LogisticRegression(max_iter=1000, random_state=7)
    """

    name: str
    seed: int = 0
    scaled: bool = True
    """False leaves the features unscaled, whatever `inputs` asks for."""
    # Format 1 fingerprints are made of the repr, so the later fields stay out of it.
    make: Callable[[], Any] | Any = field(default=None, kw_only=True, repr=False)
    """An unfitted scikit-learn estimator or pipeline, or a top-level function that returns one."""
    inputs: Literal["numeric", "scaled", "raw"] = field(default="numeric", kw_only=True, repr=False)
    """An array with gaps filled and categories one-hot encoded; that, standardised; or the data's frame."""
    packages: tuple[str, ...] = field(default=(), kw_only=True, repr=False)
    """Optional distributions that `make` imports."""
    title: str | tuple[str, str] | Mapping[str, str] = field(
        default="", kw_only=True, repr=False, compare=False
    )
    """What readers see: one text, English and Japanese, or a text for each language's code."""
    colour: str = field(default="", kw_only=True, repr=False, compare=False)
    marker: str = field(default="o", kw_only=True, repr=False, compare=False)
    """One of o, s, ^, v and D, for those who cannot tell the colours apart."""
    dash: tuple[float, ...] = field(default=(), kw_only=True, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.make is None and (declared := declared_models().get(self.name)):
            for each in fields(Model):
                if each.kw_only and getattr(self, each.name) == each.default:
                    object.__setattr__(self, each.name, getattr(declared, each.name))

    def estimator(self, *, weighted: bool) -> Any:
        """A new estimator. Each of its seeds that is not set takes the model's."""
        from sklearn.base import clone

        if self.make is None:
            raise LabError(
                f"There is no model {self.name!r}. Use one of {', '.join(declared_models())}, "
                f"or declare it: Model({self.name!r}, make=YourClassifier())."
            )
        is_estimator = hasattr(self.make, "fit") and not isinstance(self.make, type)
        estimator = clone(self.make) if is_estimator else self.make()
        for name, value in estimator.get_params().items() if hasattr(estimator, "get_params") else ():
            if name.rpartition("__")[2] == "random_state" and value is None:
                estimator.set_params(**{name: self.seed})
            if name.rpartition("__")[2] == "class_weight" and weighted:
                estimator.set_params(**{name: "balanced"})
        return estimator


def declared_models() -> dict[str, Model]:
    return {each.name: each for each in globals().values() if isinstance(each, Model)}


def import_lightgbm() -> ModuleType:
    try:
        import lightgbm
    except (OSError, ImportError) as error:
        raise LabError(
            f"LightGBM cannot be loaded ({error}). It needs the system's OpenMP library: "
            "`apt-get install libgomp1` on Debian or Ubuntu, `brew install libomp` on macOS."
        ) from error
    return lightgbm


def _dummy() -> Any:
    from sklearn.dummy import DummyClassifier

    return DummyClassifier(strategy="most_frequent")


def _logistic() -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(max_iter=1000)


def _lightgbm(**settings: object) -> Any:
    # Left to itself, LightGBM times both histogram layouts and takes the faster one.
    return import_lightgbm().LGBMClassifier(n_jobs=1, force_col_wise=True, verbose=-1, **settings)


def _regularised_lightgbm() -> Any:
    return _lightgbm(**REGULARISED_SETTINGS)


def _tuned_lightgbm() -> Any:
    from bench.fitting.boosting import SearchedLightGBM

    return SearchedLightGBM(_lightgbm, SEARCHED_SETTINGS, **SEARCH)


def _xgboost() -> Any:
    from xgboost import XGBClassifier

    return XGBClassifier(n_jobs=1)


def _forest() -> Any:
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier()


def _balanced_forest() -> Any:
    from imblearn.ensemble import BalancedRandomForestClassifier

    return BalancedRandomForestClassifier()


DUMMY = Model("dummy", make=_dummy, colour="#8A8A8A", marker="D", dash=(1, 2))
LOGISTIC = Model(
    "logistic",
    make=_logistic,
    inputs="scaled",
    title=("logistic regression", "ロジスティック回帰"),
    colour="#0072B2",
    marker="s",
)
LIGHTGBM = Model("lightgbm", make=_lightgbm, title="LightGBM", colour="#D55E00")
REGULARISED_LIGHTGBM = Model(
    "lightgbm-regularised",
    make=_regularised_lightgbm,
    title=("regularised LightGBM", "正則化したLightGBM"),
    colour="#009E73",
    marker="^",
)
TUNED_LIGHTGBM = Model(
    "lightgbm-tuned",
    make=_tuned_lightgbm,
    title=("tuned LightGBM", "探索したLightGBM"),
    colour="#009E73",
    marker="v",
    dash=(4, 2),
)
XGBOOST = Model(
    "xgboost", make=_xgboost, packages=("xgboost",), title="XGBoost", colour="#CC79A7", marker="D"
)
FOREST = Model(
    "forest", make=_forest, title=("random forest", "ランダムフォレスト"), colour="#E69F00", marker="v"
)
BALANCED_FOREST = Model(
    "balanced-forest",
    make=_balanced_forest,
    title=("balanced random forest", "Balanced Random Forest"),
    colour="#56B4E9",
    marker="^",
    dash=(4, 2),
)
