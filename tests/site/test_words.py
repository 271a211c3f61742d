"""The words that the data choose."""

import numpy as np
import pytest

from bench.presentation.directions import direction, versus
from bench.presentation.glossary import GLOSSARY, sorted_glossary
from bench.presentation.numbers import num
from bench.presentation.proportions import about
from bench.reporting.estimates import estimate

PAIRS = [
    ("raised", "lowered"), ("Higher", "Lower"), ("more", "fewer"), ("above", "below"), ("better", "worse"),
    ("went up", "went down"), ("gains", "loses"), ("上がりました", "下がりました"),
    ("上が", "下が"), ("高", "低"),
    ("増え", "減り"), ("上回り", "下回り"), ("改善", "悪化"), ("多く", "少なく"),
]  # fmt: skip


@pytest.mark.parametrize(("up", "down"), PAIRS)
def test_the_data_choose_the_word_and_no_swap_gets_through(up, down):
    assert [direction(change, up, down) for change in (0.1, -0.1)] == [up, down]
    assert [versus(value, 2, up, down) for value in (3, 1)] == [up, down]
    for swapped in ((down, up), (down, down), (up, up)):
        with pytest.raises(ValueError, match="not a word for up"):
            direction(0.1, *swapped)


def test_an_estimate_counts_by_its_mean_and_a_formatted_number_by_its_value():
    assert direction(estimate(np.array([-3.0, 1.0, -1.0])), "rose", "fell") == "fell"
    assert versus(num(10), num(9), "higher", "lower") == "higher"


def test_a_tie_needs_a_word_of_its_own_and_nan_has_none():
    assert versus(0.1 + 0.2, 0.3, "higher", "lower", "the same") == "the same"
    for change, third, words in (
        (0, None, "third word"),
        (0, "rose", "no word for a tie"),
        (np.nan, "", "NaN"),
    ):
        with pytest.raises(ValueError, match=words):
            direction(change, "rose", "fell", third)


@pytest.mark.parametrize(
    ("words", "value"),
    [("half", 0.53), ("two thirds", 0.65), ("one in ten", 0.1), ("Twice", 2.1), ("three times", 3),
     ("三割", 0.31), ("３分の１", 0.3), ("10倍", 11)],
)  # fmt: skip
def test_a_proportion_in_words_must_be_about_right(words, value):
    assert about(value, words) == words
    with pytest.raises(ValueError, match="is not about"):
        about(value * 1.4, words)


def test_the_glossary_is_sorted_as_each_language_sorts():
    english = [term.name.to("en").lower() for term in sorted_glossary("en").values()]
    assert [name[0] for name in english] == sorted(name[0] for name in english)
    known = ["smote", "undersampling", "false-alarm", "recall", "threshold", "accuracy", "dummy", "miss"]
    assert [key for key in sorted_glossary("ja") if key in known] == known
    assert [
        key for key, term in GLOSSARY.items() if "一" <= term.name.to("ja")[0] <= "龥" and not term.reading
    ] == []
