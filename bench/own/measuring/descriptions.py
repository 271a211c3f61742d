"""The measures of a lab's rows themselves, which need no fit."""

import json
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pandas as pd

from bench.decision.numerics.sampling import effective_count
from bench.errors import InputError
from bench.experiments.design import Point, Row
from bench.own.features import columns_behind
from bench.own.leaks.giveaways import Giveaways, Sign
from bench.own.leaks.interpolated import INTERPOLATED, interpolated_classes
from bench.own.measuring.blur import significant
from bench.own.rows import OwnData


def file_facts(data: OwnData, point: Point) -> Iterator[Row]:
    rows, _, census = data.read()
    _refuse_leaks(data)
    first = last = ""
    if rows.times is not None and rows.times.dtype.kind == "M":
        first, last = np.sort(rows.times)[[0, -1]].astype("datetime64[D]")
    yield {**census._asdict(), "first": str(first), "last": str(last)}


def _refuse_leaks(data: OwnData) -> None:
    """`new` has settled those of the first file. A later one may bring its own."""
    rows, source = data.load(), data.source
    if leaks := [name for name in source.features if name not in source.keep and _telling(data, name)[1]]:
        raise InputError(
            f"{', '.join(map(repr, leaks))}: one column alone all but gives the label away. "
            'If it is only known after the outcome, set it to "ignore" in lab.toml. '
            f"If it is known beforehand, put keep = {json.dumps(leaks, ensure_ascii=False)} under [data]."
        )
    if source.interpolated is None and interpolated_classes(pd.DataFrame(rows.features), rows.labels):
        raise InputError(f'{INTERPOLATED} Or put interpolated = "drop" or "keep" under [data] in lab.toml.')


def class_sizes(data: OwnData, point: Point) -> Iterator[Row]:
    """Unequal weights tell less, and so do groups, as far as their rows' labels go together."""
    rows = data.load()
    weights = np.ones(rows.labels.size) if rows.weights is None else rows.weights
    own = rows.labels == point["class"]
    share = weights[own].sum() / weights.sum()
    effective = effective_count(weights[own])
    if rows.groups is not None:
        residuals = weights * (own - share)
        effective /= max(1, (np.bincount(rows.groups, residuals) ** 2).sum() / (residuals**2).sum())
    yield {"rows": np.count_nonzero(own), "share": significant(share), "effective": round(effective)}


def column_power(data: OwnData, point: Point) -> Iterator[Row]:
    power, sign = _telling(data, data.source.columns[point["column"]][0])
    yield {"telling_power": round(power, 3), "gives_away": sign is not None}


def _telling(data: OwnData, name: str) -> tuple[float, Sign | None]:
    features, judge = pd.DataFrame(data.load().features), _judge(data, data.file.checksum)
    parts = columns_behind(features, data.source)[name]
    return (judge.power(features[parts[0]]), judge.sign(features[parts[0]])) if parts else (0, None)


@lru_cache(maxsize=1)
def _judge(data: OwnData, _checksum: str) -> Giveaways:
    return Giveaways(data.load().labels, data.load().groups)
