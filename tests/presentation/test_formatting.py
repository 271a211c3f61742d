import csv
import io
from xml.etree import ElementTree

import pytest

from bench.presentation.chart import Series
from bench.presentation.names import capitalised
from bench.presentation.numbers import bounds, count, metric, num, pct, plain, round_threshold, signed
from bench.presentation.palette import OTHER_LOOKS
from bench.presentation.svg import draw
from bench.presentation.tables import table_csv, table_html

HOSTILE = '=1+1 <b>&"$x_1$'


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        (num(0.75168), "0.752"),
        (num(-0.0001), "0.000"),
        (num(-0.25, 2), "−0.25"),
        (signed(0.0193), "+0.019"),
        (signed(-0.0001), "−0.000"),
        (signed(0), "0.000"),
        (round_threshold(0.080372, spread=0.2), "0.080"),
        (round_threshold(0.431572, spread=0.2), "0.43"),
        (round_threshold(0.431572, spread=0.004), "0.4316"),
        (round_threshold(0.9999731, spread=0.2), "0.999973"),
        (round_threshold(0.0, spread=0.0), "0.00"),
        (count(5940.0), "5,940"),
        (pct(0.07), "7%"),
        (pct(0.005), "0.5%"),
        (pct(0.0005), "0.05%"),
        (pct(0.003124), "0.31%"),
        (pct(0), "0%"),
        (pct(0.99583), "99.6%"),
        (pct(0.99996), "99.996%"),
        (pct(1), "100%"),
        (pct(0.49166), "49%"),
        (pct(0.49166, 1), "49.2%"),
        (plain(0.00001), "0.00001"),
        (plain(123456.7), "123,457"),
        (plain(float("inf")), "∞"),
        (metric("accuracy", 0.99), "0.9900"),
    ],
)
def test_numbers(shown, text):
    assert shown == text


def test_nan_never_reaches_a_page():
    with pytest.raises(ValueError, match="NaN"):
        num(float("nan"))


def test_a_download_keeps_the_digits_and_its_text_stays_text():
    rows = [{"name": HOSTILE, "gain": signed(-0.12345678), "range": bounds(0.1, 0.2)}]
    assert list(csv.DictReader(io.StringIO(table_csv(rows).decode("utf-8-sig")))) == [
        {"Name": f"'{HOSTILE}", "Gain": "-0.12345678", "Range (low)": "0.1", "Range (high)": "0.2"}
    ]
    assert ElementTree.fromstring(table_html(rows)).find("tbody/tr/th").text == HOSTILE


def test_a_figure_is_the_same_every_time_and_its_text_stays_text():
    def paint(chart):
        chart.panel(HOSTILE, x="しきい値 0.12345 ").line([0, 1], [0, 1], Series(HOSTILE, OTHER_LOOKS[0]))

    drawing = draw(paint, "name")
    assert drawing == draw(paint, "name")
    svg = ElementTree.fromstring(drawing.panels.replace("xlink:", ""))
    assert {HOSTILE, "しきい値 0.12345"} <= {text.text.strip() for text in svg.iter("text")}
    assert "".join(ElementTree.fromstring(drawing.legend).itertext()) == HOSTILE
    assert "currentColor" in drawing.panels
    assert "#000000" not in drawing.panels


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("automatic", "Automatic"),
        ("auto, 30", "auto, 30"),
        ("choose_rule", "choose_rule"),
        ("numpy", "numpy"),
    ],
)
def test_a_label_is_capitalised_unless_it_opens_with_a_name_from_code(label, shown):
    assert capitalised(label) == shown
