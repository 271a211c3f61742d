"""What a label means: which spellings are one class, which mark a gap, and which class is the positive."""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import TypeVar

import numpy as np

from bench.errors import InputError

Label = TypeVar("Label")

_BOOLEANS = {"true": "1", "false": "0", "t": "1", "f": "0"}
BLANK = "(blank)"
"""The class of the rows that were left empty beside a mark."""
OPPOSITES = {
    **{"1": "0", "yes": "no", "y": "n", "positive": "negative", "pos": "neg", "○": "×", "✓": "✗"},
    **{"はい": "いいえ", "あり": "なし", "有": "無", "陽性": "陰性"},
}
"""The keys that say yes, each with its no."""
_LOOKALIKES = str.maketrans("−〇◯✕✖", "-○○××")
_NUMBER = r"^[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]{1,4})?$"
_GAPS = {
    "void": r"^(|-?nan|nat|<na>)$",
    "marker": r"^(n\.?a\.?|n/a|null|nil|\\n|#[a-z/0]+[!?]?|\.|\?)$",
    "gap_word": r"^(missing|欠損|欠測|不明|:?[-‐–—―ー]+:?)$",
    "absence": r"^(none|なし)$",
}
_SPELLINGS = {**_GAPS, "number": _NUMBER, "any_gap": "|".join(_GAPS.values())}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _SPELLINGS.items()}
_EXACT_DIGITS = 15  # as floats, longer ids would run together
_LONGEST_NUMBER = 400  # a float written out in full; it also keeps the pattern's backtracking short


def class_key(label: object) -> str:
    """What the spellings of one class share. None has the empty key.

    >>> [class_key(label) for label in (1, "1.0e+00", True, " T", "１", "Spam", None)]
    ['1', '1', '1', '1', '1', 'spam', '']
    """
    spelled = label.decode(errors="replace") if isinstance(label, bytes) else str(label)
    text = unicodedata.normalize("NFKC", "" if label is None else spelled)
    text = text.translate(_LOOKALIKES).strip(" \t\n'\u200b\ufeff").lower()
    text = text.rstrip(".。") or text  # one export ends its lines with a full stop, and the next does not
    if text.isdecimal() and len(text) > _EXACT_DIGITS:
        return text.lstrip("0") or "0"
    if is_spelled("number", text) and math.isfinite(number := float(text.replace(",", "."))):
        return number_text(number)
    return _BOOLEANS.get(text, text)


def number_text(number: float) -> str:
    """The shortest spelling that reads back as the same number, without a needless exponent."""
    if number == 0 or 1e-6 <= abs(number) < 1e21:
        return np.format_float_positional(number + 0.0, trim="-")
    return np.format_float_scientific(number, trim="-", exp_digits=1)


def missing_classes(keys: Collection[str], positive: object = None) -> set[str]:
    """Those of a column's class keys that mark a missing label.

    The company decides: "missing" and "-" are classes among words, but gaps beside numbers, or beside "yes"
    and "no". "none" is a class among any words. A marker such as "NA" is a class only beside one word, with
    `positive` named.

    >>> missing_classes({"present", "missing"}), missing_classes({"0", "1", "missing"})
    (set(), {'missing'})
    """
    doubtful = {key: kind for key in keys for kind in _GAPS if is_spelled(kind, key)}
    solid = [key for key in keys if key not in doubtful]
    worded = any(not is_spelled("number", key) for key in solid)
    named = None if positive is None else class_key(positive)
    is_class = {
        "void": False,
        "marker": worded and named is not None and len(keys) == 2,
        "gap_word": worded and not any(set(solid) == set(pair) for pair in OPPOSITES.items()),
        "absence": worded,
    }
    return {
        key for key, kind in doubtful.items() if not (is_class[kind] or (key == named and kind != "void"))
    }


def positive_class(class_sizes: Mapping[Label, float], positive: object = None) -> Label | None:
    """Which class is the positive one; None when the only class is the negative one.

    Unless `positive` names it, that is 1 for 0/1 and -1/1, true for booleans, and otherwise the rarer
    class. Among more than two classes it must be named, and stands against the rest.

    >>> positive_class({"T": 9, "F": 1}), positive_class({"a": 5, "b": 2, "c": 9}, "c")
    ('T', 'c')
    """
    classes = list(class_sizes)
    names = ", ".join(repr(label) for label in classes[:5]) + (", ..." if len(classes) > 5 else "")
    if positive is not None:
        matches = [label for label in classes if label == positive]
        matches = matches or [label for label in classes if class_key(label) == class_key(positive)]
        if len(matches) != 1 and len(classes) > 1:
            raise InputError(f"The positive class {positive!r} is not among the labels. Use one of {names}.")
        return matches[0] if matches else None
    if len(classes) > 2:
        raise InputError(
            f"The labels hold more than two classes ({names}). Name one with `positive`, to set it against "
            "the rest."
        )
    by_key = {class_key(label): label for label in classes}
    if len(by_key) < len(classes):
        raise InputError(f"The labels {names} are two spellings of one class. Spell each class one way.")
    if by_key.keys() <= {"0", "1"} or by_key.keys() <= {"-1", "1"}:
        return by_key.get("1")
    if BLANK in by_key:
        return next((label for key, label in by_key.items() if key != BLANK), None)
    if math.isclose(min(class_sizes.values()), max(class_sizes.values()), rel_tol=1e-12):
        raise InputError(f"No class is the rarer one ({names}). Name the positive class with `positive`.")
    return min(classes, key=class_sizes.__getitem__)


def is_spelled(kind: str, key: str) -> bool:
    return len(key) <= _LONGEST_NUMBER and _PATTERNS[kind].match(key) is not None
