"""Parts in the order of time, so that no model learns from a row later than those that it is scored on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def stretches(
    times: NDArray[Any], groups: NDArray[Any] | None, edges: Sequence[float], seed: int
) -> list[NDArray[np.intp]]:
    """The rows between each two neighbouring `edges`, which are shares of all rows in the order of time.

    Rows of one moment stay together. A group that has rows in several stretches keeps those in one of them,
    which the seed picks.
    """
    order = np.argsort(times, kind="stable")
    times = times[order]
    cuts = (round(edge * times.size) for edge in edges)
    starts = [times.searchsorted(times[at]) if at < times.size else at for at in cuts]
    parts = np.split(order, starts)[1:-1]
    if groups is None:
        return parts
    names, group_of = np.unique(groups, return_inverse=True)
    present = np.array([np.bincount(group_of[part], minlength=names.size) > 0 for part in parts])
    home = (present * np.random.default_rng(seed).random(present.shape)).argmax(axis=0)
    return [part[home[group_of[part]] == place] for place, part in enumerate(parts)]
