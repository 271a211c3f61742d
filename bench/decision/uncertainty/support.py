"""How much the rows can tell, once weights and groups are allowed for."""

from dataclasses import dataclass, replace
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from bench.decision.constants import ENOUGH, FEWEST_GROUPS
from bench.decision.curve import Sweep
from bench.decision.uncertainty.noise import clumping, effective_groups

# A few positives, each in a group of its own among many groups, are just few rows.
_NEARLY_SINGLE_ROWS = 0.75

_known: WeakKeyDictionary[Sweep, "Support"] = WeakKeyDictionary()


@dataclass(frozen=True)
class Support:
    """Effective counts: so many equal, independent rows, or equal groups, would tell as much.

    `groups` is that of the class which has fewer. It is None for independent rows, as `periods` is without
    times. `lacking` names what there is too little of to promise anything, or to give an interval.
    """

    positives: float
    negatives: float
    groups: float | None
    periods: int | None
    lacking: Literal["groups", "periods"] | None = None

    @property
    def too_few(self) -> tuple[str, ...]:
        """The names of the fields that fall short of `ENOUGH`."""
        counts = {name: getattr(self, name) for name in ENOUGH}
        return tuple(
            name for name, count in counts.items() if count is not None and round(count) < ENOUGH[name]
        )


def support(curve: Sweep) -> Support:
    """What the rows amount to, so that a report can say when they are too few.

    >>> from bench import sweep
    >>> support(sweep([1, 1, 1, 0], [4, 3, 2, 1], sample_weight=[4, 1, 1, 9])).positives
    2.0
    """
    if curve not in _known:
        _known[curve] = _support(curve)
    return _known[curve]


def _support(curve: Sweep) -> Support:
    classes = curve.standard.classes
    positives, negatives = (each.effective_size / clumping(each) for each in classes)
    grouped = {each: effective_groups(each) for each in classes if each.size and each.groups is not None}
    dated = [each.periods for each in classes if each.periods is not None]
    periods = int(np.count_nonzero(np.bincount(np.concatenate(dated)))) if dated else None
    found = Support(positives, negatives, min(grouped.values(), default=None), periods)
    shared = [count for rows, count in grouped.items() if count < _NEARLY_SINGLE_ROWS * rows.effective_size]
    if shared and round(min(shared)) < ENOUGH["groups"] and round(min(grouped.values())) < FEWEST_GROUPS:
        return replace(found, lacking="groups")
    return replace(found, lacking="periods") if "periods" in found.too_few else found
