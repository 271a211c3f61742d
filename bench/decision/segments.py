"""The rows of each segment, such as a region or a product, as a sweep of their own."""

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.curve import Sweep
from bench.decision.inputs import factorise, one_column
from bench.decision.rows.sample import located
from bench.errors import InputError

MOST_SEGMENTS = 200


def segments_of(curve: Sweep, by: ArrayLike) -> dict[str, Sweep]:
    """By name, in order. `by` has an entry for each row that was swept. Rows without one share the name "".

    A given prevalence holds for all rows together, so each segment keeps its own share of the positives.

    >>> from bench import sweep
    >>> found = segments_of(sweep([0, 1, 1], [1, 2, 3]), ["west", "west", "east"])
    >>> {name: each.rows for name, each in found.items()}
    {'east': 1, 'west': 2}
    """
    sample = curve.origin.sample
    if sample is None:
        raise InputError("This sweep does not know its rows' order, so it has no segments. Use sweep().")
    values, codes = factorise(sample.of_kept(one_column(by, "segments"), "segments").astype(str))
    if values.size > MOST_SEGMENTS:
        raise InputError(
            f"There are {values.size:,} segments, and the limit is {MOST_SEGMENTS}. Are they ids?"
        )
    names, merged = np.unique(
        np.where(np.isin(values, ["None", "nan", "<NA>", "NaT"]), "", values), return_inverse=True
    )
    positive, negative = (
        located(rows, sample, mask)
        for rows, mask in zip(curve.classes, (sample.is_positive, ~sample.is_positive), strict=True)
    )
    of_positives, of_negatives = (merged[codes[each.positions]] for each in (positive, negative))
    return {
        name: Sweep(positive.take(of_positives == code), negative.take(of_negatives == code), curve.origin)
        for code, name in enumerate(names.tolist())
    }
