"""Whether the rows that share a column's value are one case, which a model could learn by heart."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bench.fitting.data import Labels

FEWEST_ENTITIES = 10

_DEVIATIONS, _DEVIATIONS_OF_JUMPS = 4, 3
_FEWEST_TURNS = 6
_MOST_SAY = 20
"""No value counts as more rows than this, or one common value would decide alone."""
_STAND_IN = 0.2


def without_stand_in(ids: NDArray[np.intp], names: Sequence[str] = ()) -> NDArray[np.intp]:
    """A value such as "guest" or 0, which holds much of the file among many others, names no one: -1.

    But one whose name has different digits, as C042 has, is a large customer.
    """
    sizes = np.bincount(ids + 1)[1:]
    large = np.flatnonzero((sizes > _STAND_IN * ids.size) & (np.count_nonzero(sizes) >= 10 * FEWEST_ENTITIES))
    stand_ins = [
        each for each in large.tolist() if not names or len(set(filter(str.isdigit, names[each]))) < 2
    ]
    return np.where(np.isin(ids, stand_ins), -1, ids)


def repeated_share(ids: NDArray[np.intp]) -> float:
    """Of the rows, those whose id another row has too."""
    sizes = np.bincount(ids + 1)[1:]
    return float(sizes[sizes > 1].sum() / ids.size)


def agreement(ids: NDArray[np.intp], labels: Labels, *, ordered: bool) -> float:
    """From 0 to 1: how much of the labels' disagreement is gone among rows that share an id.

    Those rows are set against any two rows. With `ordered` ids they are set against the rows of the next
    value, since a measurement that bears on the label makes its neighbours agree too. It is 0 where chance
    could explain it.
    """
    counts = np.zeros((ids.max() + 2, labels.max() + 1))
    np.add.at(counts, (ids + 1, labels), 1)
    counts = counts[1:][counts[1:].sum(axis=1) > 1]
    if len(counts) < FEWEST_ENTITIES:
        return 0
    sizes = counts.sum(axis=1)
    shares = counts / sizes[:, None]
    others = np.roll(shares, 1, axis=0) if ordered else counts.sum(axis=0) / sizes.sum()
    if ordered and np.count_nonzero(np.abs(shares - others).max(axis=1) > 0.3) < _FEWEST_TURNS:
        return 0
    # In pairs of rows that disagree, which vary about as a Poisson count does.
    say = sizes.clip(max=_MOST_SAY)
    unlike = 1 - (counts * (counts - 1)).sum(axis=1) / (sizes * (sizes - 1))
    apart = 1 - (shares * others).sum(axis=1)
    within, between = say @ unlike / 2, say @ apart / 2
    is_clear = between - within > _DEVIATIONS * np.sqrt(within + between / 2)
    if ordered:  # with many rows to a value that count is too cautious, but many jumps are proof too
        jumps = np.minimum(say, np.roll(say, 1)) * (apart - (unlike + np.roll(unlike, 1)) / 2)
        is_clear |= jumps.sum() > _DEVIATIONS_OF_JUMPS * np.linalg.norm(jumps)
    return float(1 - within / between) if is_clear else 0
