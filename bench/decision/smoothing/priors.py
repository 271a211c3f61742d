"""What the smoother believes before it sees the labels, and how finely it looks.

The values were set on several models' scores for 18 real tasks outside the suite, and on the sample-size
study's shapes.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Line:
    """Log odds that rise along an axis, and may depart from that line. A spread is a prior's deviation."""

    axis: Literal["stated", "score", "raw", "rank"]
    """`stated` is the logit of a probability, taken at its word. The others are scaled like `rank`, the
    ranks' normal scores: `raw` is the score as it comes, and `score` its logit if it is a probability."""
    weight: float
    """Its prior weight among the models."""
    slope: float
    slope_spread: float
    level_spread: float
    bends: float = 0
    """How far the slope drifts over one unit of the axis."""
    ramps: float = 0
    """How far the level drifts over one unit of the axis, which allows several humps."""
    leaves: float = 0
    """How far a group of tied rows strays from the curve: a tree's leaves need follow none."""


LINES = (
    # Calibrated as they are, or overconfident as boosted trees tend to be.
    Line("stated", weight=3, slope=1, slope_spread=0.05, level_spread=0.1),
    Line("stated", weight=2, slope=0.8, slope_spread=0.25, level_spread=0.6),
    Line("stated", weight=2, slope=0.8, slope_spread=0.25, level_spread=0.6, bends=0.6),
    # In order but on no known scale: margins, or probabilities after class weights or resampling.
    Line("score", weight=2, slope=1.3, slope_spread=0.8, level_spread=1, bends=0.6),
    Line("score", weight=2, slope=1.5, slope_spread=1.5, level_spread=2, bends=1),
    Line("raw", weight=1.5, slope=1.5, slope_spread=1.5, level_spread=2),
    # Uneven.
    Line("score", weight=2, slope=1.5, slope_spread=1.5, level_spread=2, bends=4),
    Line("score", weight=1, slope=1.5, slope_spread=1.5, level_spread=2, ramps=6),
    Line("rank", weight=1.5, slope=1.5, slope_spread=1.5, level_spread=2, ramps=2.5, leaves=1),
)


@dataclass(frozen=True)
class Edge:
    """Two gentle lines with a sharp step between them: a model for each gap where the step may lie."""

    axis: Literal["score", "rank"]
    weight: float
    height: float
    reach: int
    """The step is tried this many bins either side of the empirical optimum. Each try is a fit."""
    ramps: float = 0
    height_spread: float = 2.5
    slope: float = 0.5
    slope_spread_below: float = 0.7
    slope_spread_above: float = 1
    level_spread: float = 2


EDGES = (
    Edge("rank", weight=0.7, height=4, reach=20),
    Edge("score", weight=0.7, height=4, reach=20),
    Edge("score", weight=1, height=6.5, reach=12, ramps=3),
)

RANK_SHARE_OF_A_GAP = 0.3
"""A step is likelier in a wide gap. This share of the width is measured in ranks, and the rest in scores."""
WEIGHT_BELOW_THE_POSITIVES = 0.1
"""A step below every positive is of little use, and keeps this share of its weight."""
POSITIVES_FOR_FULL_WEIGHT = 0.1
"""A step has all of its weight once this share of the positives lies below it."""

TRUST_IN_EVIDENCE = 0.7
"""Below 1, since no model here is the true one: the weights should not settle on a winner too early."""
BINS_PER_BEND = 3
BINS_PER_RAMP = 2
BINS_PER_RAMP_AT_AN_EDGE = 7
"""How many bins lie between the knots of bends and ramps. Fewer knots make a fit cheaper."""
AXIS_LIMIT = 30
"""An outlying score lies no further out than this, so that it cannot steer a line alone."""

BINS_PER_WIDTH = 3
"""Away from the top and from the empirical optimum, bins grow a row wider for every so many rows covered."""
EVEN_BINS = 8
"""Further edges cut the rows into this many equal parts, so that no bin is very wide."""
