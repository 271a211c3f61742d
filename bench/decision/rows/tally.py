"""Both classes' rows on the scale where high is suspect, and the exact counts that they give."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.decision.counts import Counts
from bench.decision.inputs import Floats, Ints
from bench.decision.rows.class_rows import ClassRows, run_starts


class Tally:
    """An *edge* is a threshold on that scale. `positives`, `negatives` and `rows` are sums of weights."""

    def __init__(self, positive: ClassRows, negative: ClassRows) -> None:
        self.positive, self.negative = positive, negative
        self.positives, self.negatives = positive.total, negative.total
        self.rows = self.positives + self.negatives
        self.positive_rows, self.negative_rows = positive.size, negative.size

    @property
    def classes(self) -> tuple[ClassRows, ClassRows]:
        return self.positive, self.negative

    @property
    def is_unweighted(self) -> bool:
        return all(each.weights is None and each.scale == 1 for each in self.classes)

    @cached_property
    def step_rows(self) -> tuple[Floats, Ints, Ints]:
        """Each distinct score of a positive, ascending, then infinity; and each class's rows below those."""
        scores = np.append(self.positive.scores, math.inf)
        starts = run_starts(scores)
        edges = scores[starts]
        return edges, starts, self.negative.scores.searchsorted(edges)

    @cached_property
    def edge_steps(self) -> tuple[Floats, NDArray[Any], NDArray[Any]]:
        """Those edges, with tp and fp at each."""
        edges, positives_below, negatives_below = self.step_rows
        return edges, self.positive.weight_from(positives_below), self.negative.weight_from(negatives_below)

    def rows_below(self, edges: Any) -> Any:
        """The real rows of both classes, whatever they weigh."""
        return self.positive.scores.searchsorted(edges) + self.negative.scores.searchsorted(edges)

    def scores_ranked(self, ranks: Ints) -> Floats:
        """The scores at these places among all rows, from the lowest. A merge would take far longer."""
        ones, others = self.positive.scores, self.negative.scores
        ranks = ranks.clip(0, ones.size + others.size - 1)
        if not (ones.size and others.size):
            return (ones if ones.size else others)[ranks]
        # A bisection for how many positives lie below each place.
        low, high = np.maximum(ranks - others.size, 0), np.minimum(ranks, ones.size)
        for _ in range(ones.size.bit_length()):
            middle = (low + high) // 2
            more = (low < high) & (
                ones.take(middle, mode="clip") < others.take(ranks - middle - 1, mode="clip")
            )
            low, high = np.where(more, middle + 1, low), np.where(more, high, middle)
        following = zip((ones, others), (low, ranks - low), strict=True)
        return np.minimum(
            *(np.where(at < each.size, each.take(at, mode="clip"), math.inf) for each, at in following)
        )

    def at_edge(self, edge: float) -> Counts:
        (tp, fn), (fp, tn) = self.positive.split(edge), self.negative.split(edge)
        return Counts(tp=tp, fp=fp, fn=fn, tn=tn)
