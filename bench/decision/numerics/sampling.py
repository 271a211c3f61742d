"""Two formulas that the variances share."""

from collections.abc import Callable, Sequence

from bench.decision.inputs import Floats

Statistic = Callable[[Sequence[float]], float]

NUDGE = 1e-5


def effective_count(weights: Floats) -> float:
    """Kish's effective number: as many equal weights would tell as much."""
    return float(weights.sum() ** 2 / (weights @ weights))


def slopes_of(statistic: Statistic, counts: Sequence[float]) -> list[float]:
    """Central differences. An empty cell has 0, since it holds no row that a slope would apply to."""

    def slope(index: int, count: float) -> float:
        above, below = (statistic(with_count(counts, index, count * (1 + way * NUDGE))) for way in (1, -1))
        return (above - below) / (2 * NUDGE * count)

    return [slope(index, count) if count > 0 else 0.0 for index, count in enumerate(counts)]


def with_count(counts: Sequence[float], index: int, count: float) -> list[float]:
    return [*counts[:index], count, *counts[index + 1 :]]
