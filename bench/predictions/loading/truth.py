"""The labels as two sides, and what a column's name and values say about them."""

import math
from dataclasses import dataclass

import numpy as np

from bench.decision import positive_class
from bench.decision.inputs import Floats, Mask
from bench.decision.rows.labels import BLANK, OPPOSITES, class_key
from bench.errors import InputError
from bench.messages import RefusalError
from bench.reading import Column
from bench.reading.labels import MOST_CLASSES


@dataclass(frozen=True)
class Truth:
    """`positive` and `negatives` are keys of classes. With several negatives, it is one against the rest."""

    labels: Column
    positive: str
    negatives: list[str]

    @property
    def keys(self) -> set[str]:
        return {self.positive, *self.negatives}

    @property
    def names(self) -> list[str]:
        """The positive class first."""
        classes = self.labels.classes
        return [classes.name(key) if key in classes.keys else key for key in (self.positive, *self.negatives)]

    @property
    def spellings(self) -> list[tuple[str, str]]:
        """The ways to write the positive and the negative class in a column's name."""
        if len(self.negatives) > 1:
            return []
        spellings = [(self.names[0], self.names[1]), (self.positive, self.negatives[0])]
        words = [("positive", "negative"), ("pos", "neg"), ("true", "false")]
        return spellings + words * (self.positive == "1")

    def lead(self, values: Floats) -> float:
        """By how many standard errors the positives' mean value is above the negatives'."""
        known = np.isfinite(values) & (self.labels.classes.codes >= 0)
        values, positive = values[known], self.labels.classes.holds(self.positive)[known]
        positives, negatives = int(positive.sum()), int((~positive).sum())
        with np.errstate(all="ignore"):
            if not (positives and negatives and 0 < (spread := float(values.std())) < math.inf):
                return 0.0
        gap = float(values[positive].mean() - values[~positive].mean())
        return gap / spread / math.sqrt(1 / positives + 1 / negatives)


def find_truth(
    labels: Column,
    scores: list[Column],
    rows: Mask,
    weights: Floats | None,
    positive: str | None,
    needs_both: bool,
) -> Truth:
    """The sides among `rows`. Unless `positive` names a class, there must be two."""
    sizes = labels.classes.sizes(rows, weights)
    names = [labels.classes.name(key) for key in sizes] if len(sizes) < 100 else labels.classes.names
    if not sizes:
        raise RefusalError("no_rows", label=[labels.name], score=[column.name for column in scores])
    if len(sizes) == 1:
        if not needs_both and (truth := _of_one_class(labels, next(iter(sizes)), positive)):
            return truth
        raise RefusalError("one_class", column=[labels.name], value=names)
    too_many = labels.has_fractions or len(labels.classes.keys) >= MOST_CLASSES
    if len(sizes) > 2 and (positive is None or too_many):
        raise RefusalError("many_classes", column=[labels.name], choices=names)
    if positive is not None:
        key = class_key(positive)
        if key not in sizes:
            raise RefusalError("no_such_class", name=[positive], choices=names)
    else:
        try:
            key = str(positive_class(sizes))
        except InputError:
            raise RefusalError("which_positive", choices=names) from None
    return Truth(labels, key, [other for other in sizes if other != key])


def _of_one_class(labels: Column, key: str, positive: str | None) -> Truth | None:
    """The absent side is known if the class is a yes or a no, or if the positive class is named."""
    sides = next((pair for pair in [*OPPOSITES.items(), ("1", "-1")] if key in pair), None)
    if positive is None:
        return Truth(labels, sides[0], [sides[1]]) if sides else None
    named = class_key(positive)
    others = [each for each in (key, *labels.classes.keys, *(sides or ()), BLANK) if each != named]
    return Truth(labels, named, others[:1])
