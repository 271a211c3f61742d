"""Whether a file of test rows is really another model's scores for the same rows."""

from collections.abc import Iterator

import numpy as np

from bench.decision.inputs import Floats, Ints, Mask
from bench.messages import RefusalError
from bench.predictions.loading.evidence import FEWEST_ROWS
from bench.predictions.loading.models.ids import id_candidates, is_irregular, read_keys
from bench.predictions.loading.picks import Picks
from bench.predictions.loading.roles import looks_scored
from bench.predictions.loading.scored import Candidates
from bench.reading import Sheet

_DEVIATIONS = 5


def same_cases(sheet: Sheet, test: Sheet, picks: Picks) -> bool:
    """Paired by an id or by order, the rows agree beyond chance, and yet the scores differ."""
    if not 0.5 <= test.size / sheet.size <= 2:
        return False
    first = Candidates(picks.of(sheet))
    labels, scores = first.truth.labels, first.scores()
    theirs = [column for column in test.columns if looks_scored(column)]
    if len(scores) != 1 or not (theirs := test.find(scores[0].name, by_position=False) or theirs):
        return False
    named = test.find(labels.name, by_position=False)
    is_positive = labels.classes.holds(first.truth.positive)
    for own, other in _pairings(sheet, test, [labels.name, scores[0].name], labelled=bool(named)):
        sides, one, two = is_positive[own], scores[0].numbers[own], theirs[0].numbers[other]
        if own.size < max(FEWEST_ROWS, min(sheet.size, test.size) / 2) or np.allclose(
            one, two, equal_nan=True
        ):
            continue
        if named:
            classes = named[0].as_labels(picks.positive, labels.classes).classes
            if not np.array_equal(sides, classes.holds(first.truth.positive)[other]):
                continue
        if (named and is_irregular(sides)) or _move_together(one, two, sides):
            return True
    return False


def _pairings(sheet: Sheet, test: Sheet, taken: list[str], *, labelled: bool) -> Iterator[tuple[Ints, Ints]]:
    if sheet.size == test.size:
        yield np.arange(sheet.size), np.arange(test.size)
    for name in id_candidates([sheet, test], taken, labelled=labelled):
        try:
            own, other = read_keys({"first": sheet, "test": test}, [name])[0].values()
        except RefusalError:  # it repeats, as a customer does
            continue
        shared, here, there = np.intersect1d(own, other, return_indices=True)
        yield here[shared >= 0], there[shared >= 0]


def _move_together(one: Floats, other: Floats, is_positive: Mask) -> bool:
    """Within each class. Files that are each sorted by their scores do so whatever their rows."""
    rows = np.isfinite(one) & np.isfinite(other) & (is_positive == (is_positive.mean() > 0.5))
    one, other = one[rows], other[rows]
    if one.size < FEWEST_ROWS or any(
        (steps >= 0).all() or (steps <= 0).all() for steps in map(np.diff, (one, other))
    ):
        return False
    # By neighbours' differences, which a trend that both files follow leaves alone.
    agreement = np.sign(np.diff(one)[::2]) * np.sign(np.diff(other)[::2])
    return bool(agreement.sum() > _DEVIATIONS * np.sqrt(np.count_nonzero(agreement)))
