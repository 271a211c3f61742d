"""Two exact optimisers, in NumPy alone: the check page's Python has no SciPy."""

import numpy as np

from bench.decision.inputs import Floats, Ints


def rising_means(sums: Floats, weights: Floats) -> Floats:
    """Isotonic regression of `sums / weights`, by pooling adjacent violators. The weights are positive.

    >>> rising_means(np.array([0.0, 1, 0, 1]), np.ones(4)).tolist()
    [0.0, 0.5, 0.5, 1.0]
    """
    starts, size, before = np.arange(sums.size), sums.size, np.inf
    # Pooling every falling run at once is quick, until few pools are left to join.
    while 1 < starts.size < 0.9 * before:
        before, means = starts.size, sums / weights
        rises = np.flatnonzero(np.r_[True, means[1:] > means[:-1]])
        starts, sums, weights = starts[rises], np.add.reduceat(sums, rises), np.add.reduceat(weights, rises)
    pools: list[tuple[int, float, float]] = []
    for start, total, weight in zip(starts.tolist(), sums.tolist(), weights.tolist(), strict=True):
        while pools and pools[-1][1] / pools[-1][2] >= total / weight:
            start, more_total, more_weight = pools.pop()
            total, weight = total + more_total, weight + more_weight
        pools.append((start, total, weight))
    lengths = np.diff([*(start for start, _, _ in pools), size])
    return np.repeat([total / weight for _, total, weight in pools], lengths)


def best_assignment(gains: Floats) -> Ints:
    """A column for each row of a square table, none twice, with the largest total gain.

    The Hungarian method, by shortest augmenting paths.

    >>> best_assignment(np.array([[3.0, 2], [3, 0]])).tolist()
    [1, 0]
    """
    size = len(gains)
    row_of, column_of = np.full((2, size), -1, dtype=np.intp)
    profits, prices = np.zeros((2, size))
    for new_row in range(size):
        distances, reached_from = np.full(size, np.inf), np.zeros(size, dtype=np.intp)
        is_open = np.ones(size, dtype=bool)
        row, distance = new_row, 0.0
        while row >= 0:
            through = distance + profits[row] + prices - gains[row]
            is_nearer = is_open & (through < distances)
            distances[is_nearer], reached_from[is_nearer] = through[is_nearer], row
            distance = distances[is_open].min()
            nearest = np.flatnonzero(is_open & (distances == distance))
            column = nearest[row_of[nearest].argmin()]  # a free column ends the search
            is_open[column], row = False, row_of[column]
        passed = np.flatnonzero(~is_open & (row_of >= 0))
        prices[passed] += distance - distances[passed]
        profits[row_of[passed]] -= distance - distances[passed]
        profits[new_row] -= distance
        while column >= 0:
            row = row_of[column] = reached_from[column]
            column_of[row], column = column, column_of[row]
    return column_of
