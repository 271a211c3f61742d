"""What a model learns from a column of dates or of categories."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench import reading
from bench.decision.inputs import Floats
from bench.reading import Column
from bench.reading.kinds import MOST_CATEGORIES


def date_features(name: str, times: NDArray[Any]) -> dict[str, Floats]:
    """What a model can learn from a date: when it was, and where in the year, the week and the day."""
    if times.dtype.kind != "M":
        return {name: times.astype(float)}
    index = pd.DatetimeIndex(times)
    days = (times - np.datetime64("2000-01-01")) / np.timedelta64(1, "D")
    parts = {"month": index.month, "weekday": index.day_of_week, "hour": index.hour}
    varying = {f"{name} ({part})": each.to_numpy(float) for part, each in parts.items() if each.nunique() > 1}
    return {name: days} | varying


def categories(column: Column) -> pd.Series:
    """The rarer ones become one, so that memory grows only with the rows."""
    codes, keys = reading.categories(column)
    names = np.array(keys, dtype=object)
    sizes = np.bincount(codes + 1, minlength=names.size + 1)[1:]
    if names.size > MOST_CATEGORIES:
        names[np.argsort(-sizes, kind="stable")[MOST_CATEGORIES - 1 :]] = "(other)"
    return pd.Series(pd.Categorical([*names, None]).take(codes))
