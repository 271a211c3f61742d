"""Scores of the shapes that readers bring, drawn directly: no model is fitted."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from bench.decision import Sweep
from bench.decision.inputs import Floats
from bench.decision.numerics.logistic import sigmoid

Shape = Callable[[Generator, int, int, float], Floats]
"""Takes the generator, the label (0 or 1), the number of rows and the minority's share."""


def _log_odds(random: Generator, label: int, rows: int, share: float, apart: float = 2.2) -> Floats:
    """The true log odds of two bell-shaped classes."""
    return apart * random.normal(apart * (label - 0.5), 1, rows) + float(np.log(share / (1 - share)))


def _humps(random: Generator, label: int, rows: int, _: float) -> Floats:
    centres, sizes = ((0.5, 2.5, 5), (0.2, 0.3, 0.5)) if label else ((-2, 0.5, 3.6), (0.6, 0.38, 0.02))
    return random.normal(random.choice(centres, rows, p=sizes), 0.6)


def _hidden(random: Generator, label: int, rows: int, _: float) -> Floats:
    stands_out = label * (random.random(rows) > 0.35)
    return sigmoid(random.normal(3.6 * stands_out - 3, 1))


SHAPES: dict[str, Shape] = {
    "calibrated": lambda *draw: sigmoid(_log_odds(*draw)),
    "overconfident": lambda *draw: sigmoid(2.5 * _log_odds(*draw) + 1),
    "margins": lambda random, label, rows, _: random.normal(2.4 * label - 1.5, 1 + 0.4 * label, rows),
    "votes": lambda random, *draw: random.binomial(25, sigmoid(0.7 * _log_odds(random, *draw))) / 25,
    "ratings": lambda random, label, rows, _: random.normal(1.5 + 2.3 * label, 1, rows).round().clip(1, 5),
    "saturated": lambda random, label, rows, _: random.normal(0.75 * label, 0.3, rows).clip(0, 1),
    "hidden": _hidden,
    "heavy-tailed": lambda random, label, rows, _: random.standard_t(2, rows) + 4.5 * label,
    "skewed": lambda random, label, rows, _: random.gamma(1.5 + 1.5 * label, 1 + 1.5 * label, rows),
    "humps": _humps,
    "sharp-edged": lambda random, label, rows, _: random.random(rows) + 0.6 * label,
    "separable": lambda random, label, rows, _: sigmoid(random.normal(5 * label - 3, 1, rows)),
    "useless": lambda random, label, rows, _: sigmoid(random.normal(0.5 * label - 2, 1, rows)),
}


def draw_shape(random: Generator, shape: str, share: float, positives: int, negatives: int) -> Sweep:
    draw = SHAPES[shape]
    return Sweep(np.sort(draw(random, 1, positives, share)), np.sort(draw(random, 0, negatives, share)))
