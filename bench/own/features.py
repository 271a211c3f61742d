"""From a file's columns to what a model learns from."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench.decision.inputs import Floats
from bench.errors import InputError
from bench.own.settings import Source
from bench.reading import Column, Sheet, amounts, categories, parse, times
from bench.reading.kinds import MOST_CATEGORIES

OTHER = "(other)"
_DATE_PARTS = {"month": "month", "weekday": "day_of_week", "hour": "hour"}


def features_of(sheet: Sheet, source: Source, like: pd.DataFrame | None = None) -> pd.DataFrame:
    """`like` holds the features that a model was trained on, or none of their rows.

    With it, the columns and the categories are those, and no row's values depend on the other rows.
    """
    features: dict[str, Any] = {}
    for name, kind in source.features.items():
        column = sheet.column(name)
        if kind == "category":
            features[name] = _categories(column, None if like is None else like[name].cat.categories)
            continue
        is_date = kind.startswith("date")
        values = (parse if like is None else times if is_date else amounts)(column, kind)
        if values.dtype.kind != "M":
            features[name] = values
            continue
        parts = _date_parts(name, values)
        if name == source.time:  # new rows come later than any known one, so only what recurs can help
            del parts[name], parts[f"{name} (month)"]
        features |= {
            part: each
            for part, each in parts.items()
            if like is not None or part == name or pd.Series(each).nunique() > 1
        }
    if not features:
        raise InputError("No column is left to learn from.")
    return pd.DataFrame(features) if like is None else pd.DataFrame(features).reindex(columns=like.columns)


def columns_behind(features: pd.DataFrame, source: Source) -> dict[str, list[str]]:
    """For each of the file's columns that is learned from, its features. A date gives several."""
    return {
        name: [
            each
            for each in (name, *(f"{name} ({part})" for part in _DATE_PARTS if kind.startswith("date")))
            if each in features
        ]
        for name, kind in source.features.items()
    }


def _date_parts(name: str, moments: NDArray[Any]) -> dict[str, Floats]:
    """When it was, and where in the year, the week and the day."""
    index, days = pd.DatetimeIndex(moments), (moments - np.datetime64("2000-01-01")) / np.timedelta64(1, "D")
    return {name: days} | {
        f"{name} ({part})": getattr(index, of).to_numpy(float) for part, of in _DATE_PARTS.items()
    }


def _categories(column: Column, known: pd.Index | None) -> pd.Categorical:
    """The rarer ones become one, to bound the memory. A new one joins those, or else is a gap."""
    codes, keys = categories(column)
    if known is None:
        sizes = np.bincount(codes + 1, minlength=len(keys) + 1)[1:]
        commonest = [keys[place] for place in np.argsort(-sizes, kind="stable")[: MOST_CATEGORIES - 1]]
        known = pd.Index(sorted(keys if len(keys) <= MOST_CATEGORIES else {*commonest, OTHER}))
    places = known.get_indexer(pd.Index(keys))
    places[places < 0] = known.get_indexer(pd.Index([OTHER]))[0]
    return pd.Categorical.from_codes(np.append(places, -1)[codes], known)
