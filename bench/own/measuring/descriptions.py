"""The measures of a lab's rows themselves, which need no fit."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pandas as pd

from bench.experiments.design import Point, Row
from bench.own.features import columns_behind
from bench.own.leaks.giveaways import Giveaways
from bench.own.measuring.blur import significant
from bench.own.rows import OwnData


def file_facts(data: OwnData, point: Point) -> Iterator[Row]:
    rows, _, census = data.read()
    is_dated = rows.times is not None and rows.times.dtype.kind == "M"
    first, last = np.sort(rows.times)[[0, -1]].astype("datetime64[D]") if is_dated else ("", "")
    yield {**census._asdict(), "first": str(first), "last": str(last)}


def class_sizes(data: OwnData, point: Point) -> Iterator[Row]:
    """Unequal weights tell less, and so do groups, as far as their rows' labels go together."""
    rows = data.load()
    weights = np.ones(rows.labels.size) if rows.weights is None else rows.weights
    own = rows.labels == point["class"]
    share = weights[own].sum() / weights.sum()
    effective = weights[own].sum() ** 2 / (weights[own] ** 2).sum()
    if rows.groups is not None:
        residuals = weights * (own - share)
        effective /= max(1, (np.bincount(rows.groups, residuals) ** 2).sum() / (residuals**2).sum())
    yield {"rows": np.count_nonzero(own), "share": significant(share), "effective": round(effective)}


def column_power(data: OwnData, point: Point) -> Iterator[Row]:
    features, (name, _) = pd.DataFrame(data.load().features), data.source.columns[point["column"]]
    judge = _judge(data, data.file.checksum)
    parts = [features[each] for each in columns_behind(features, data.source)[name][:1]]
    yield {
        "telling_power": round(max(map(judge.power, parts), default=0.0), 3),
        "gives_away": any(map(judge.sign, parts)),
    }


@lru_cache(maxsize=1)
def _judge(data: OwnData, _checksum: str) -> Giveaways:
    return Giveaways(data.load().labels, data.load().groups)
