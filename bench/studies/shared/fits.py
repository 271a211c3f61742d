"""Fits that several studies name. Each is made once, whichever study asks first."""

from dataclasses import replace
from typing import Any, TypeAlias

from bench.fitting import Fit, Model, Split, Synthetic
from bench.studies.shared.protocol import SEEDS
from bench.studies.shared.real import Real

DataKind: TypeAlias = str | float
"""A group of real sets, such as `REAL` for them all, or the minority share of the synthetic problems."""

REAL = "real"
REAL_SEEDS = SEEDS[:10]
TEST_TO_TRAIN = 0.25 / 0.5


def real_fit(dataset: str, seed: int, model: str, remedy: str = "none") -> Fit:
    """The split and the models of threshold-tuning, on a real data set."""
    return Fit(Real(dataset), Split(seed=seed, validation=0.25, test=0.25), Model(model), remedy)


def varied_fit(minority_share: float, seed: int, model: str, remedy: str = "none", **changes: Any) -> Fit:
    """The fit of threshold-tuning, or that with a remedy or some of its generator's settings changed."""
    usual = Synthetic(
        rows=5_000, share=minority_share, seed=seed, redundant=4, clusters=2, separation=0.9, label_noise=0.01
    )
    return Fit(replace(usual, **changes), Split(seed=seed, validation=0.25, test=0.25), Model(model), remedy)


def large_fit(minority_share: float, seed: int, model: str) -> Fit:
    """With a test set large enough to stand for all new rows."""
    split = Split(seed=seed, validation=1_250, test=50_000)
    return replace(varied_fit(minority_share, seed, model, rows=53_750), split=split)


def on_all_rows(fit: Fit) -> Fit:
    """For an arm that chooses nothing: it trains on the validation rows too, and has the same test rows."""
    return replace(fit, split=replace(fit.split, spare="train"))


def real_fit_on_all_rows(dataset: str, seed: int, model: str, remedy: str = "none") -> Fit:
    return on_all_rows(real_fit(dataset, seed, model, remedy))


def rare_fit(minority_share: float, seed: int, model: str, remedy: str = "none", **changes: Any) -> Fit:
    """Without label noise, which would make more positives than the share does."""
    return varied_fit(minority_share, seed, model, remedy, label_noise=0, **changes)
