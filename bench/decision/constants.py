"""The constants of the intervals and floors."""

Z_95 = 1.959963984540054
TAIL = 0.025
"""What a 95% interval leaves out on each side."""

ROUNDING = 1e-12
"""Sums of weights and square roots are rounded, so values this close, for their size, count as equal."""
PLACES_BETWEEN_BINS = 2**16
"""Under weights, `auto` rounds its place between two bins, so that the weights' scale leaves no trace."""
LIGHTEST_BIN = 1e-12
"""A bin holds at least this share of the effective rows, so that it cannot vanish in their sum."""

NEIGHBOURS = 6
"""A stretch of rows may hold no heavy one by luck, so it is judged with so many effective rows either side.
A kind of row that matters is missed by that many once in about 400 samples."""
NOTABLE_LIFT = 2
"""Mean weights differ by chance too. Only so many times more is taken for thinner sampling."""

LUCK_OF_A_STEADY_CHOICE = 0.6
"""Only the empirical optimum chases all of the noise. For other choices, this share of the luck leaves the
corrected figure about unbiased in simulations."""
PEAK_LIMIT = 2.4
"""The empirical optimum is the peak of a random walk, so the chi-squared limit of 3.84 does not apply to it.
This one gives 95% in simulations; the sample-size study measures its coverage on other data."""
CANDIDATES_PER_STRIDE = 32
"""Away from the optimum, the candidates for its interval skip one more row for every so many covered."""

POWER_FOR_A_FLOOR = 2.5
"""A floor judges weights by this moment of them: between the variance's, under which very uneven weights
break it too often, and the skew's, under which it is seldom offered."""
LIST_GROWTH = 1.02
"""Each list that the precision floor tests is so many times as long as the one before."""
LISTS_PER_START = 48
"""After so many lists, the tests get a fresh share of the risk."""

POINTS_ON_A_CURVE = 200
"""A cost curve has at most about so many."""
ENOUGH = {"positives": 30, "negatives": 30, "groups": 20, "periods": 5}
"""With fewer, in effective counts, the intervals are wide or rest on a guess about what the sample missed."""
FEWEST_GROUPS = 10
"""With fewer effective groups in either class, their likeness cannot be measured, and nothing is promised."""
CONFIDENCE = 0.95
"""With which a floor holds, unless another is asked for."""
