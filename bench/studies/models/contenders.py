"""This study's own models, and how a model and a remedy make a fit."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bench.fitting import Fit, Model
from bench.fitting.models import FOREST, LIGHTGBM, REGULARISED_LIGHTGBM, XGBOOST

POS_WEIGHT = "pos-weight"
REGULARISED = REGULARISED_LIGHTGBM.name

ONE_SETTING = {"reg_lambda": 1}
XGBOOST_SETTINGS = {"max_depth": 3, "learning_rate": 0.1, "reg_lambda": 5}
"""The counterpart of regularised LightGBM: three levels make eight leaves."""
FOREST_SETTINGS = {"min_samples_leaf": 5}


def _with_settings(make: Callable[[], Any], settings: Mapping[str, float]) -> Any:
    return make().set_params(**settings)


def _pos_weighted(make: Callable[[], Any]) -> Any:
    from bench.studies.models.pos_weight import PosWeighted

    return PosWeighted(make)


def _variant(model: Model, name: str, settings: Mapping[str, float], title: tuple[str, str]) -> Model:
    make = partial(_with_settings, model.make, settings)
    return replace(model, name=name, make=make, title=title, marker="^", dash=(4, 2))


_OWN_MODELS = {
    model.name: model
    for model in (
        _variant(
            LIGHTGBM, "lightgbm-lambda", ONE_SETTING, ("LightGBM, reg_lambda=1", "LightGBM（reg_lambda=1）")
        ),
        _variant(
            XGBOOST, "xgboost-regularised", XGBOOST_SETTINGS, ("regularised XGBoost", "正則化したXGBoost")
        ),
        _variant(
            FOREST, "forest-regularised", FOREST_SETTINGS, ("regularised forest", "正則化したフォレスト")
        ),
    )
}


def with_arm(fit: Fit, model: str, remedy: str) -> Fit:
    """A fit's remedy `weights` means `scale_pos_weight` to XGBoost, but `class_weight` to LightGBM."""
    chosen = _OWN_MODELS.get(model) or Model(model)
    if remedy != POS_WEIGHT:
        return replace(fit, model=chosen, remedy=remedy)
    if "xgboost" in chosen.packages:
        return replace(fit, model=chosen, remedy="weights")
    return replace(fit, model=Model(f"{model}-{POS_WEIGHT}", make=partial(_pos_weighted, chosen.make)))
