"""Which rows belong together: copies of one row, and the rows of one group."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.special import gammainc

from bench.splitting.order import Hashes, hashed, hashed_parts

Codes = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

_TIMES_CHANCE = 3
"""Copies repeat a row more than so many times as often as chance would."""
_CROWDED = 8
"""A row to which chance gives so many twins is a common one, however many it has."""
_TIMES_USUAL = 10
"""A block is more than so many times the size of its class's usual set of identical rows."""
_RARE_BLOCK = 0.1
"""A rare class's rows are those that get oversampled, so a block of them must also be this share of all."""
_MOST_DISAGREEMENT = 0.5
"""Copies differ in their labels at most this often, as a share of how often any two rows do."""
_FEWEST_SETS = 15
"""With fewer distinct rows in a class, their numbers cannot show that it was oversampled."""
_MOST_ALONE = 0.15
"""Oversampling leaves at most this share of a class's distinct rows without a twin."""
_TIMES_OTHERS = 2
"""It makes the class's usual set so many times as large as that of the class which was left alone."""
_ROWS_A_VALUE = 8
_MOST_CLASSES = 16
"""Rarer ones are taken as one, to keep the table of counts small."""


def copies(features: Any, labels: NDArray[Any], times: NDArray[Any] | None = None) -> Codes | None:
    """A number for each row, which the copies of one row share. None when there are no copies.

    Identical rows are copies when chance does not explain them and their labels agree. So rows that coincide
    on coarse features are not. Nor is a block that far outnumbers the other sets of its class, such as the
    customers who have done nothing yet. `times` can tell copies where the features alone are too coarse.
    So can the sizes of a class's sets, if the whole class was oversampled.

    >>> rows = np.random.default_rng(0).normal(size=(100, 3))[[*range(100), 0, 0, 7]]
    >>> copies(rows, rows[:, 0] > 1)[-4:].tolist(), copies(rows > 0, rows[:, 0] > 1)
    ([99, 0, 0, 7], None)
    """
    parts, classes = hashed_parts(features), np.minimum(by_rarity(labels), _MOST_CLASSES)
    found = _copies(parts, classes)
    if times is not None:
        parts = np.column_stack([parts, hashed(times)])
        found = _copies(parts, classes) if found is None else found
    return merged(found, _oversampled(parts.sum(axis=1), classes))


def merged(*groupings: NDArray[Any] | None) -> Codes | None:
    """Rows that a chain of shared ids links are one group. Groups are numbered by their first rows.

    A row whose id is missing, or is a negative whole number, shares it with none.

    >>> merged(np.array(["a", "b", "a", "c"]), None, np.array([-1, 5, -1, 5])).tolist()
    [0, 1, 0, 1]
    """
    given = [ids for ids in groupings if ids is not None]
    if not given:
        return None
    rows = np.arange(given[0].size)
    firsts = []
    for ids in given:
        codes = ids if ids.dtype.kind == "i" else pd.factorize(ids)[0]
        _, first, place = np.unique(codes, return_index=True, return_inverse=True)
        firsts.append(np.where(codes < 0, rows, first[place]))
    edges = np.tile(rows, len(given)), np.concatenate(firsts)
    graph = coo_array((np.ones(edges[0].size), edges), shape=(rows.size, rows.size))
    return np.asarray(pd.factorize(connected_components(graph, directed=False)[1])[0])


def shares(sets: NDArray[Any]) -> Floats:
    """The weights under which the rows that share a number count as one row."""
    return np.asarray(1 / np.bincount(sets)[sets])


def by_rarity(labels: NDArray[Any]) -> Codes:
    """The classes numbered from the commonest, so that a group is stratified by its rarest class."""
    _, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[codes]


def _copies(parts: Hashes, classes: Codes) -> Codes | None:
    set_of, distinct = pd.factorize(parts.sum(axis=1))
    if distinct.size == set_of.size:
        return None
    counts = np.zeros((distinct.size, classes.max() + 1))
    np.add.at(counts, (set_of, classes), 1)
    sizes, class_of = counts.sum(axis=1), counts.argmax(axis=1)
    expected = _twins_by_chance(parts[np.unique(set_of, return_index=True)[1]], sizes)
    unlikely = (sizes - 1 > _TIMES_CHANCE * expected) & (expected < _CROWDED)
    if not unlikely.any() or not _labels_agree(counts[unlikely], counts.sum(axis=0)):
        return None
    # Among many rows a few unlikely twins do occur, and more where columns depend on each other. So a class
    # must have far more of them than chance gives, and more than it has of likely ones.
    by_chance = expected * gammainc(np.floor(_TIMES_CHANCE * expected), expected)
    in_block = _is_block(sizes, class_of)
    excess = np.where(unlikely, sizes - 1, 1 - sizes) - _TIMES_CHANCE * by_chance
    is_copied = unlikely & ~in_block & (np.bincount(class_of, excess * ~in_block) > 0)[class_of]
    return merged(np.where(is_copied[set_of], set_of, -1)) if is_copied.any() else None


def _oversampled(rows: Hashes, classes: Codes) -> Codes | None:
    """The copies in classes that were repeated as a whole, and -1 for other rows.

    On coarse features several originals coincide, so a large set is dealt into as many as it seems to hold.
    """
    members = [np.flatnonzero(classes == each) for each in np.unique(classes)]
    sets = [np.unique(rows[own], return_inverse=True, return_counts=True)[1:] for own in members]
    most_varied = max((sizes for _, sizes in sets), key=len)
    found = np.full(rows.size, -1)
    for own, (set_of, sizes) in zip(members, sets, strict=True):
        shared = np.isin(np.unique(rows[own]), np.delete(rows, own)).mean() if sizes.size < own.size else 0
        if (originals := _originals(sizes, most_varied, shared)) is not None:
            turn = pd.Series(set_of).groupby(set_of).cumcount().to_numpy() % originals[set_of]
            found[own] = found.max() + 1 + (originals.cumsum() - originals)[set_of] + turn
    return found if found.max() >= 0 else None


def _originals(sizes: Codes, others: Codes, shared: float) -> Codes | None:
    """How many rows each of a class's sets was made from, or None if the class was not oversampled.

    `others` are the sizes in the most varied class. `shared` is the share of the sets that another class has.
    """
    if sizes.size < _FEWEST_SETS:
        return None
    if (repeats := np.gcd.reduce(sizes)) > 1:
        return np.asarray(sizes // repeats)
    # Left alone, a class with no more rows than another has more single rows than it, and smaller sets.
    is_larger = np.log(sizes).mean() - np.log(others).mean() > np.log(_TIMES_OTHERS)
    if not (is_larger and np.mean(sizes == 1) <= _MOST_ALONE and sizes.sum() <= others.sum()):
        return None
    if np.mean(others > 1) > 2 * shared + _MOST_ALONE:  # the features are coarse, and they decide the label
        return None
    usual = np.median(sizes)
    return np.where(sizes > usual + 3 * np.sqrt(usual), np.rint(sizes / usual), 1).astype(np.intp)


def _twins_by_chance(parts: Hashes, sizes: Floats) -> Floats:
    """For each distinct row, how many others chance would make identical to it."""
    expected = np.full(sizes.size, sizes.sum())
    for codes in _independent(parts):
        rows = np.bincount(codes, sizes)
        # Where no other row has the value, its count may be all copies, and says nothing of its chance.
        expected *= np.where(rows[codes] == sizes, 1 / rows.size, rows[codes] / sizes.sum())
    return expected.clip(np.finfo(float).tiny)


def _independent(parts: Hashes) -> Iterator[Codes]:
    """Coarse columns often depend on each other, as one-hot ones do, so they are joined while coarse."""
    joined = parts[:, 0]
    for part in parts.T[1:]:
        if pd.unique(joined + part).size * _ROWS_A_VALUE > len(parts):
            yield pd.factorize(joined)[0]
            joined = part
        else:
            joined = joined + part
    yield pd.factorize(joined)[0]


def _labels_agree(counts: Floats, totals: Floats) -> bool:
    sizes = counts.sum(axis=1)
    within = 1 - (counts * (counts - 1)).sum(axis=1) / (sizes * (sizes - 1))
    return bool(within.mean() <= _MOST_DISAGREEMENT * (1 - ((totals / totals.sum()) ** 2).sum()))


def _is_block(sizes: Floats, class_of: Codes) -> Mask:
    usual = pd.Series(sizes).groupby(class_of).transform("median").to_numpy()
    is_common = class_of == np.bincount(class_of).argmax()
    is_block: Mask = (sizes > _TIMES_USUAL * usual) & (is_common | (sizes >= _RARE_BLOCK * sizes.sum()))
    return is_block
