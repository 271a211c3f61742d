"""Rows that lie on the line between two others of their class, as those that SMOTE and ADASYN make do."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench.decision.inputs import Floats
from bench.fitting.data import Labels

INTERPOLATED = (
    "Many rows of one class lie on the line between two others, as after SMOTE. A model would be tested on "
    "blends of rows that it has learned. Give the file as it was before resampling."
)

_NEIGHBOURS, _MORE_NEIGHBOURS = 16, 48
_JUDGED = 400
"""So many rows of a class are looked at."""
_POOLS = (20_000, 300)
"""Among so many of its rows their parents are sought. A crowded line is seen only once it is thinned."""
_LEAST_SHARE, _FEWEST_ROWS, _TIMES_CHANCE = 0.08, 8, 2.2
BALANCED = 0.6
"""No one oversamples a class to more of the rows than this."""
_FEWEST_VALUES, _COARSEST_STEP, _FINEST_STEP = 20, 0.15, 1e-6
# Distances, in which 1 is a last decimal place of every column at once.
_ON_THE_LINE, _NUDGE, _CLEAR_OF_THE_ENDS = 0.55, 2, 2.5
_TWINS = 6
_BATCH = 1000


def interpolated_classes(features: pd.DataFrame, labels: Labels) -> list[int]:
    """The classes with far more such rows than chance, or the shape of the data, accounts for."""
    points, usable = _points(features)
    if points.shape[1] < 2:
        return []
    generator = np.random.default_rng(0)
    by_class = {
        int(each): generator.permutation(points[usable & (labels == each)]) for each in np.unique(labels)
    }
    samples = {each: pd.DataFrame(rows[: _POOLS[0]]).drop_duplicates() for each, rows in by_class.items()}
    shares = {
        each: [_shares_on_a_line(rows[:pool].to_numpy()) for pool in _POOLS]
        for each, rows in samples.items()
        if len(rows) > _NEIGHBOURS
    }

    def is_interpolated(each: int) -> bool:
        # Honest rows that lie on lines, such as each customer's months, do so in every class.
        usual = min((shares[other][0][0] for other in shares if other != each), default=0)
        least = max(_LEAST_SHARE, _FEWEST_ROWS / len(samples[each]))
        return any(
            share >= least + _TIMES_CHANCE * max(by_chance, usual) for share, by_chance in shares[each]
        )

    return [each for each in shares if np.mean(labels == each) <= BALANCED and is_interpolated(each)]


def interpolated_rows(features: pd.DataFrame, labels: Labels) -> NDArray[np.bool_]:
    """Those rows, of those classes. Where one cannot be told from its parent, only one of the two stays."""
    from scipy.spatial import KDTree

    points, usable = _points(features)
    made = np.zeros(labels.size, bool)
    for each in interpolated_classes(features, labels):
        left = own = np.flatnonzero(usable & (labels == each))
        for _ in range(2):
            # Each round bares parents that the last one's rows had hidden.
            while left.size > 2 and (between := _lie_between(points[left])).any():
                left = left[~between]
            left = np.delete(left, KDTree(points[left]).query_pairs(_TWINS, output_type="ndarray")[:, 1])
        made[np.setdiff1d(own, left)] = True
    return made


def _shares_on_a_line(rows: Floats) -> tuple[float, float]:
    """Of the rows as they are, and after a nudge, which leaves those that chance put there as many."""
    judged = rows[:_JUDGED]
    neighbours = rows[_nearest(judged, rows, _NEIGHBOURS)]
    across = np.roll(judged, 1, axis=0) - judged  # a direction in which the data do spread
    nudged = judged + _NUDGE * across / np.linalg.norm(across, axis=1, keepdims=True)
    return _is_between(judged, neighbours).mean(), _is_between(nudged, neighbours).mean()


def _points(features: pd.DataFrame) -> tuple[Floats, NDArray[np.bool_]]:
    """The finely measured columns, in the unit of the distances above. And which rows have them all."""
    numbers = features.select_dtypes("number")
    numbers = numbers.loc[:, (numbers.nunique() > _FEWEST_VALUES) & (numbers.isna().mean() < 0.05)]
    spread = numbers.std()
    steps = pd.Series({name: _step(each.dropna().to_numpy()) for name, each in numbers.items()}, dtype=float)
    steps = (steps / spread).clip(lower=_FINEST_STEP).sort_values()
    steps = steps[steps <= min(_COARSEST_STEP, 20 * steps.iloc[:3].max())]
    if steps.size == 2 and steps.max() > _COARSEST_STEP / 10:  # on so coarse a plane, any row is on some line
        steps = steps.iloc[:0]
    points = ((numbers - numbers.mean()) / spread)[steps.index].to_numpy() / np.linalg.norm(steps)
    return points, ~np.isnan(points).any(axis=1)


def _step(values: Floats) -> float:
    """The last decimal place that the values use."""
    sample = values[:: 1 + values.size // 5000]
    exact = (places for places in range(8) if np.allclose(sample, sample.round(places), rtol=1e-12, atol=0))
    return 10.0 ** -next(exact, np.inf)


def _nearest(rows: Floats, pool: Floats, count: int) -> NDArray[np.intp]:
    """For rows that are in the pool, the places of the others nearest to each."""
    from sklearn.neighbors import NearestNeighbors

    finder = NearestNeighbors(n_neighbors=min(count + 1, len(pool))).fit(pool)
    return np.asarray(finder.kneighbors(rows, return_distance=False)[:, 1:])


def _lie_between(rows: Floats) -> NDArray[np.bool_]:
    nearest = _nearest(rows, rows, _MORE_NEIGHBOURS)
    batches = np.array_split(np.arange(len(rows)), 1 + len(rows) // _BATCH)
    return np.concatenate([_is_between(rows[each], rows[nearest[each]], 0.75) for each in batches])


def _is_between(rows: Floats, neighbours: Floats, within: float = _ON_THE_LINE) -> NDArray[np.bool_]:
    """Whether each row is on the line between two of its neighbours, of shape (rows, neighbours, columns)."""
    arms = neighbours - rows[:, None]
    arms[np.count_nonzero(arms, axis=2) < 2] = 0  # rows that differ in one column are always on a line
    dots = arms @ arms.transpose(0, 2, 1)
    squares = np.einsum("rnn->rn", dots)
    one, other = squares[:, :, None], squares[:, None, :]
    is_inside = (dots < 0) & (np.minimum(one, other) > _CLEAR_OF_THE_ENDS**2)
    is_near = one * other - dots**2 <= within**2 * (one + other - 2 * dots)  # the triangle's height
    return np.asarray((is_inside & is_near).any(axis=(1, 2)))
