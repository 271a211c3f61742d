"""Which class each label and each column stands for."""

from collections.abc import Iterable, Sequence
from os.path import commonprefix
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.inputs import Ints, factorise, one_column
from bench.decision.rows.labels import class_key, missing_classes
from bench.errors import InputError

_NAMES_SHOWN = 6


def listed(names: Iterable[Any]) -> str:
    shown = [repr(name) for name in names]
    return ", ".join(shown[:_NAMES_SHOWN]) + (", ..." if len(shown) > _NAMES_SHOWN else "")


def distinct(values: ArrayLike, name: str) -> tuple[list[Any], Ints]:
    """The values that occur, sorted where they can be, and each row's place among them."""
    unique, codes = factorise(one_column(values, name))
    found = unique.tolist()
    # Among several classes "NA" may well be one, so each label is judged as if it had been named.
    if any(missing_classes({class_key(value)}, "" if value is None else value) for value in found):
        raise InputError(f"Some {name} are missing. Leave those rows out.")
    try:
        order = sorted(range(len(found)), key=found.__getitem__)
    except TypeError:  # numbers beside text
        return found, codes
    return [found[place] for place in order], np.argsort(order)[codes]


def class_names(classes: Iterable[Any]) -> tuple[Any, ...]:
    if isinstance(classes, str | set | frozenset) or not isinstance(classes, Iterable):
        raise InputError(f"`classes` is {classes!r}. Give a list of the columns' classes, in their order.")
    names = tuple(name.item() if isinstance(name, np.generic) else name for name in classes)
    if repeated := [name for place, name in enumerate(names) if name in names[:place]]:
        raise InputError(f"`classes` names {listed(repeated)} twice. Name each column's class once.")
    return names


def places_among(values: Sequence[Any], classes: Sequence[Any]) -> list[int | None]:
    """Where each value stands among the classes. The label 1 finds the class "1", and the other way round."""
    exact = {name: place for place, name in enumerate(classes)}
    by_key = {class_key(name): place for place, name in enumerate(classes)}
    loose = by_key if len(by_key) == len(classes) else {}
    return [exact.get(value, loose.get(class_key(value))) for value in values]


def label_codes(found: list[Any], codes: Ints, classes: Sequence[Any], name: str = "label") -> Ints:
    places = places_among(found, classes)
    if strangers := [label for label, place in zip(found, places, strict=True) if place is None]:
        raise InputError(
            f"The {name} {listed(strangers)} has no column: the classes are {listed(classes)}. "
            "Add its column, or leave those rows out."
        )
    return np.array(places, dtype=np.int64)[codes]


def headings(table: object, axis: str = "columns") -> list[Any] | None:
    """A data frame's names. The positions that pandas numbers an unnamed axis with are no names."""
    if not hasattr(table, "columns"):
        return None
    names = getattr(table, axis, None)
    return None if names is None or type(names).__name__ == "RangeIndex" else list(names)


def classes_in(names: list[Any], wanted: Sequence[Any]) -> list[Any] | None:
    """The class that each heading names, as `cat`, `p_cat` or `P(cat)` do, when all of `wanted` are there."""
    texts = [str(name) for name in names]
    before, after = len(commonprefix(texts)), len(commonprefix([text[::-1] for text in texts]))  # noqa: RUF071
    for start in range(before + 1):
        for end in range(after + 1):
            cut = [text[start : len(text) - end] for text in texts] if start or end else list(names)
            places = places_among(wanted, cut)
            if None not in places and len(set(places)) == len(wanted):
                spelled = dict(zip(places, wanted, strict=True))
                return [spelled.get(place, name) for place, name in enumerate(cut)]
    return None


def order_by_name(names: list[Any] | None, classes: Sequence[Any], what: str) -> list[int] | None:
    """The position of each class among the headings. None when the headings say nothing of classes."""
    if names is None:
        return None
    if named := classes_in(names, classes):
        return [named.index(name) for name in classes]
    places = places_among(classes, names)
    lacking = [name for name, place in zip(classes, places, strict=True) if place is None]
    if len(lacking) < len(classes):
        raise InputError(f"The {what} are named {listed(names)}, and none is the class {listed(lacking)}.")
    return None


def infer_classes(found: list[Any], names: list[Any] | None, columns: int) -> tuple[Any, ...]:
    """From the headings, or else in scikit-learn's order: the sorted labels."""
    if names is not None:
        if named := classes_in(names, found):
            return class_names(named)
        if any(place is not None for place in places_among(found, names)):
            return class_names(names)  # the labels that lack a column are named next
    if len(found) == columns:
        return tuple(found)
    if 0 in found and all(type(label) in (int, float) and label in range(columns) for label in found):
        return tuple(range(columns))
    cause = "a label has no column" if len(found) > columns else "a class has no rows"
    raise InputError(
        f"There are {columns} columns but the labels hold {len(found)} classes ({listed(found)}), "
        f"so {cause}. Name the columns in order with `classes`, such as `model.classes_`."
    )
