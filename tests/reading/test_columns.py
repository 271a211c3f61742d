"""A column as labels, amounts, dates or ids."""

import numpy as np
import pandas as pd
import pytest

from bench.decision import positive_class
from bench.messages import RefusalError
from bench.reading import Column, Guess, amounts, guess_kind, parse, read_table, times

RANDOM = np.random.default_rng(0)
DAYS = pd.Series(pd.Timestamp("2024-01-01") + pd.to_timedelta(RANDOM.integers(0, 200, 300), unit="D"))
SECONDS = (DAYS - pd.Timestamp("1970-01-01")) // pd.Timedelta("1s")


def in_a_file(name, values):
    frame = pd.DataFrame({name: values, "other": 0.5})
    return read_table(frame.to_csv(index=False).encode()).columns[0]


@pytest.mark.parametrize(
    ("counts", "positive", "sizes"),
    [
        ({"<=50K": 20, ">50K": 5, "<=50K.": 10, ">50K.": 3}, None, {"<=50K": 30, ">50K": 8}),
        ({"Late": 20, "Delivered": 50, "Missing": 6}, None, {"Late": 20, "Delivered": 50, "Missing": 6}),
        ({"+": 20, "±": 9, "-": 50}, None, {"+": 20, "±": 9, "-": 50}),
        ({"yes": 20, "no": 50, "missing": 9, "-": 9}, None, {"yes": 20, "no": 50}),
        ({"1": 20, "0": 50, "-": 9}, None, {"1": 20, "0": 50}),
        ({"Late": 20, "Delivered": 50, "Missing": 2}, None, {"Late": 20, "Delivered": 50, "Missing": 2}),
        ({"○": 5, "〇": 2, "": 50}, None, {"○": 7, "(blank)": 50}),
        ({"1": 5, "": 150}, None, {"1": 5, "(blank)": 150}),
        ({"0": 50, "": 50}, None, {"0": 50}),
        ({"bug": 9, "legal": 3, "bug|legal": 4, "": 5}, "legal", {"bug": 9, "legal": 7, "(blank)": 5}),
        ({"bug": 9, "ui; Legal": 3, "bug;legal": 4}, "legal", {"bug": 9, "legal": 7}),
        ({"['bug']": 9, "['bug', 'legal']": 4, "['ui', 'legal', 'x']": 1}, "legal", {"bug": 9, "legal": 5}),
        ({"bug": 9, "legal": 3, "bug/legal": 4}, "legal", {"bug": 9, "legal": 7}),
        ({"ui": 9, "legal": 3, "bug, legal": 4, "": 2}, "legal", {"ui": 9, "legal": 7}),
        ({"C": 9, "C++": 3, "R": 4}, "C", {"C": 9, "C++": 3, "R": 4}),
        ({"a": 9, "b": 3, "a,b": 4, "not a": 2}, "a", {"a": 13, "b": 3, "not a": 2}),
        ({"Yes, often": 9, "Yes, rarely": 3, "No": 4}, None, {"Yes, often": 9, "Yes, rarely": 3, "No": 4}),
        ({"fraud": 3, "not fraud": 9}, "fraud", {"fraud": 3, "not fraud": 9}),
    ],
)
def test_labels_are_counted_as_their_writer_meant(counts, positive, sizes):
    classes = in_a_file("y", np.repeat(list(counts), list(counts.values()))).as_labels(positive).classes
    assert {classes.name(key): size for key, size in classes.sizes().items()} == sizes


def test_the_mark_is_positive_even_where_blanks_are_rarer():
    assert positive_class(Column.of("y", ["○"] * 50 + [None] * 9).as_labels().classes.sizes()) == "○"


@pytest.mark.parametrize("both", ["bug|legal", "bug;legal", "bug, legal", "bug、legal"])
def test_several_labels_in_a_cell_are_said_to_be_so(both):
    with pytest.raises(RefusalError, match=f"several labels at once, such as “{both}”.*--positive"):
        Column.of("y", ["bug", "legal", both]).as_labels()


@pytest.mark.parametrize(
    "cells",
    [
        ["US$ 1,234.50", "-US$ 7.00", "US$ 0.00"],
        ["R$ 1.234,50", "R$ -7,00", "R$ 0,00"],
        ["CHF 1'234.50", "CHF -7.-", "CHF 0.-"],
        [" $ 1,234.50 ", " $ (7.00)", " $ -   "],
        ["1,234.50", "7.00-", "0"],
        ["1,234.50 DR", "7.00 CR", "0.00"],
        ["1 234,50 zł", "−7,00 zł", "0,00 zł"],
        ["1,234.5円", "▲7円", "0円"],
        ["1234.5 kg", "-7 kg", "0 kg"],
        ["HK$1,234.50", "(HK$7)", "HK$0"],
    ],
)
def test_amounts_are_numbers_in_any_currency_and_in_an_accountants_format(cells):
    column = in_a_file("paid", cells)
    kind = guess_kind(column).kind
    assert kind.startswith("number")
    assert amounts(column).tolist() == [1234.5, -7, 0]
    assert [parse(Column.of("paid", [cell]), kind)[0] for cell in cells] == [1234.5, -7, 0]


def test_a_currency_settles_what_a_comma_means():
    column = read_table("y;paid\n1;￥2,081\n0;￥950".encode()).columns[1]
    assert (guess_kind(column), amounts(column).tolist()) == (Guess("number"), [2081, 950])


@pytest.mark.parametrize(
    "text", ["y;paid\n1;2.081\n0;950", "paid\tx\n2.081\t0,5\n950\t1", "y,paid\n1,2.081 €\n0,950 €"]
)
def test_a_point_groups_digits_where_the_file_or_the_currency_says_so(text):
    assert amounts(read_table(text.encode()).column("paid")).tolist() == [2081, 950]


def test_none_and_total_are_categories():
    cells = ["None", "Total", "なし", "mean", "NA", "-"]
    assert parse(Column.of("cover", cells), "category").tolist() == [
        "none",
        "total",
        "なし",
        "mean",
        None,
        None,
    ]


DATES = {
    "serials": (DAYS - pd.Timestamp("1899-12-30")).dt.days,
    "digits": DAYS.dt.strftime("%Y%m%d").astype(int),
    "Unix seconds": SECONDS,
    "Unix milliseconds": SECONDS * 1000,
    "Unix nanoseconds": SECONDS * 10**9,
    "ISO": DAYS.dt.strftime("%Y-%m-%d"),
    "day first": DAYS.dt.strftime("%d.%m.%Y"),
    "month first": DAYS.dt.strftime("%m/%d/%y"),
    "Excel": DAYS.dt.strftime("%d-%b-%y"),
    "SAS": DAYS.dt.strftime("%d%b%Y").str.upper(),
    "compact, with a time": DAYS.dt.strftime("%Y%m%dT%H%M%S"),
    "with a weekday": DAYS.dt.strftime("%a, %d %b %Y"),
    "Japanese": DAYS.dt.strftime("%Y年%m月%d日(月) 0時0分"),
    "an era": DAYS.dt.strftime("令和6年%m月%d日"),
}


@pytest.mark.parametrize("name", ["opened", "loan_date"])
@pytest.mark.parametrize("spelling", DATES)
def test_dates_are_dates_however_they_are_stored_and_one_unknown_is_a_gap(spelling, name):
    for cells in (DATES[spelling], DATES[spelling].astype(object).mask(DAYS.index == 3, "unknown")):
        column = in_a_file(name, cells)
        kind = guess_kind(column).kind
        assert kind.startswith("date")
        assert pd.Series(parse(column, kind)).equals(DAYS.mask(cells == "unknown").astype("datetime64[us]"))
        assert parse(Column.of(name, [cells[0]]), kind)[0] == DAYS[0]


@pytest.mark.parametrize("unit", ["M", "D", "Q", "W"])
def test_periods_are_their_first_days(unit):
    periods = DAYS.dt.to_period(unit)
    stored = read_table(pd.DataFrame({"when": periods, "y": 1}).to_parquet(), name="a.parquet").columns[0]
    for column in (stored, Column.of("when", periods)):
        assert guess_kind(column).kind == "date"
        assert (times(column) == periods.dt.start_time).all()


def test_months_are_their_first_days():
    starts = DAYS.dt.to_period("M").dt.start_time
    for cells in (starts.dt.strftime("%m/%Y"), (starts - pd.Timestamp("1899-12-30")).dt.days):
        column = in_a_file("month", cells)
        assert guess_kind(column).kind == "date"
        assert (times(column) == starts).all()


def test_a_date_that_could_be_either_is_not_guessed():
    column = Column.of("day", ["03/04/2024", "05/06/2024"])
    assert "day or the month first" in guess_kind(column).doubt
    assert str(times(column, "date-dmy")[0]).startswith("2024-04-03")


def whole(values):
    return np.round(values).astype(np.int64)


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("body_mass_index", whole(RANDOM.normal(25, 4, 1000)), "number"),
        ("air_quality_index", whole(RANDOM.gamma(3, 40, 1000)), "number"),
        ("price_index", whole(RANDOM.normal(10_000, 3000, 1000)), "number"),
        ("floor_number", RANDOM.integers(1, 30, 1000), "number"),
        ("page_number", whole(RANDOM.exponential(90, 1000)), "number"),
        ("paid", whole(RANDOM.lognormal(12, 0.4, 1000)), "number"),
        ("salary", RANDOM.integers(38_000, 48_000, 1000), "number"),
        ("wait_time", whole(RANDOM.normal(20_000, 3000, 1000)), "number"),
        ("x7", whole(np.random.default_rng(0).normal(43_000, 1200, 1000)), "number"),
        ("x8", 45_000 + whole(np.random.default_rng(0).triangular(0, 700, 700, 1000)), "date"),
        ("wealth", RANDOM.permutation(1000) + 1, "number"),
        ("year", RANDOM.integers(1950, 2024, 1000), "number"),
        ("diagnosis", [f"E{each}" for each in RANDOM.integers(200, size=1000)], "category"),
        ("zip", RANDOM.choice([43001, 43210, 44101, 45202], 1000), "category"),
        ("account_number", RANDOM.permutation(1000) * 37 + 10**7, "an id"),
        ("AccountNo", RANDOM.integers(10**9, 2 * 10**9, 1000), "an id"),
        ("InvoiceNo", 536_365 + np.sort(RANDOM.integers(300, size=1000)), "an id"),
        ("InvoiceNo", [f"{'C' * (each % 50 == 0)}{536_365 + each // 3}" for each in range(1000)], "an id"),
        ("customer", RANDOM.integers(150, size=1000), "an id"),
        ("index", RANDOM.permutation(5000)[:1000], "an id"),
        ("x7", 100_000 + RANDOM.choice(900_000, 1000, replace=False), "an id"),
        ("x9", 10**18 * 7 + RANDOM.integers(150, size=1000), "an id"),
        ("pair", ["1 2", "3 4", "5 6"], "category"),
        ("who", [f"u{each % 150}@example.org" for each in range(1000)], "an id"),
        ("x1", np.tile(np.arange(500), 2), "numbers the rows"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_ids_and_measurements_are_told_apart_by_their_values(name, values, expected):
    guess = guess_kind(in_a_file(name, values))
    assert (guess.why if guess.kind == "ignore" else guess.kind) == expected


@pytest.mark.parametrize("dtype", [object, "Int64", "Float32", "string", "category"])
def test_a_pandas_column_of_any_type_gives_the_same_values(dtype):
    column = Column.of("x", pd.Series([3, None, 1], dtype="Int64").astype(dtype))
    assert np.array_equal(parse(column, "number"), [3, np.nan, 1], equal_nan=True)
    assert parse(column, "category").tolist() == ["3", None, "1"]


def test_a_column_of_another_kind_is_refused_by_its_first_cell():
    with pytest.raises(RefusalError, match="“lots” in row 3"):
        parse(in_a_file("x", ["1", "lots", "2", "3"]), "number")


@pytest.mark.parametrize("dtype", ["Int32", "UInt64", "Float32", "Float64"])
def test_parquets_numbers_keep_their_values_beside_gaps(dtype):
    cells = pd.Series([1, 2, None, 2**24 + 1, 8], dtype=dtype)
    column = read_table(cells.to_frame("x").to_parquet(row_group_size=2), name="a.parquet").columns[0]
    assert np.array_equal(column.numbers, cells.to_numpy(float, na_value=np.nan), equal_nan=True)
