"""A file is read as its owner meant it, and `new` says how."""

import gzip
import tomllib

import numpy as np
import pandas as pd
import pytest

from bench.errors import LabError
from bench.own import read_problem
from bench.own.features import features_of
from bench.reading.kinds import MOST_CATEGORIES
from tests.own.visits import as_typed, visits

FRAME = visits(400)


def loaded(shop):
    return read_problem(shop.root).data.load()


def kinds(shop):
    return tomllib.loads((shop.root / "lab.toml").read_text())["columns"]


def test_each_column_is_printed_and_written_into_the_settings(shop):
    output = shop.new(as_typed(FRAME))
    ignored = dict.fromkeys(["visit_id", "customer_id", "note", "shop", "unused"], "ignore")
    expected = {"day": "date", "basket": "number", "discount": "number", "device": "category"} | ignored
    assert kinds(shop) == expected
    printed = expected | {"day": "time", "customer_id": "group"}
    assert all(f"{name!r} {kind}" in " ".join(output.split()) for name, kind in printed.items())
    assert loaded(shop).features.discount.to_numpy() == pytest.approx(FRAME.discount)


@pytest.mark.parametrize(
    "spell",
    [
        "{:,.2f}".format,
        "¥{:,.2f}".format,
        "{:,.2f}円".format,
        "{:,.2f} USD".format,
        lambda each: f"({-each:,.2f})" if each < 0 else f"{each:,.2f}",
        lambda each: f"{each:,.2f} €".translate(str.maketrans(",.", ".,")),
        lambda each: f"{each:,.2f}".translate(str.maketrans(",.", "\u202f,")),
        lambda each: f"{each:,.2f}".replace(",", "'"),
        lambda each: f"{each:,.2f}".translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)}),
    ],
)
def test_amounts_are_numbers_however_they_are_written(shop, spell):
    amounts = (FRAME.basket - 500).round(2)
    shop.new(FRAME.assign(basket=amounts.map(spell)))
    assert loaded(shop).features.basket.to_numpy() == pytest.approx(amounts)


def test_a_comma_that_could_be_either_is_named_and_can_be_corrected(shop):
    whole = FRAME.basket.round() + 1000
    assert 'set it to "number-comma"' in shop.new(FRAME.assign(basket=whole.map("{:,.0f}".format)))
    assert loaded(shop).features.basket.tolist() == whole.tolist()
    shop.edit("lab.toml", '"basket" = "number"', '"basket" = "number-comma"')
    assert loaded(shop).features.basket.to_numpy() == pytest.approx(whole / 1000)


SAVED = {
    "visits.tsv": lambda frame, path: frame.to_csv(path, sep="\t", index=False, encoding="utf-16"),
    "visits.csv": lambda frame, path: path.write_bytes(
        ("Visits of 2024\r\n\r\n" + frame.to_csv(sep=";", decimal=",", index=False) + "\n\n").encode("cp932")
    ),
    "visits.csv.gz": lambda frame, path: path.write_bytes(gzip.compress(frame.to_csv(index=False).encode())),
    "visits.xlsx": lambda frame, path: frame.to_excel(path, index=False, startrow=2),
    "visits.jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "visits.parquet": lambda frame, path: frame.assign(day=pd.to_datetime(frame.day)).to_parquet(path),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_same_rows(shop, name):
    shop.file = shop.file.with_name(name)
    SAVED[name](FRAME, shop.file)
    shop.new(None)
    rows = loaded(shop)
    assert rows.labels.tolist() == (FRAME.bought == "yes").tolist()
    assert rows.features.basket.to_numpy() == pytest.approx(FRAME.basket)
    assert rows.features["day (weekday)"].tolist() == pd.to_datetime(FRAME.day).dt.day_of_week.tolist()
    assert rows.features.device.tolist() == FRAME.device.str.lower().tolist()
    assert kinds(shop)["shop"] == "ignore"  # an empty row is no gap in a constant


@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_without_a_number_is_found_by_its_label(shop, separator):
    words = FRAME[["device", "bought"]].assign(size=np.where(FRAME.basket > 900, "a large one", "small"))
    shop.file.write_text("All visits\n" + words.to_csv(sep=separator, index=False))
    shop.new(None)
    assert kinds(shop) == {"device": "category", "size": "category"}
    assert loaded(shop).labels.tolist() == (FRAME.bought == "yes").tolist()


def test_a_worksheet_that_is_not_read_is_named(shop):
    shop.file = shop.file.with_suffix(".xlsx")
    with pd.ExcelWriter(shop.file) as book:
        for month in ("May", "June"):
            FRAME.to_excel(book, sheet_name=month, index=False)
    assert "Only the worksheet “May” was read" in shop.new(None)


def test_next_months_positives_in_another_spelling_are_not_taken_for_negatives(shop):
    shop.new(FRAME)
    pd.concat([FRAME, FRAME.replace({"yes": "Y"})]).to_csv(shop.root / "data/visits.csv", index=False)
    with pytest.raises(LabError, match="The class 'Y' is new"):
        loaded(shop)
    shop.edit("lab.toml", 'negative = "no"', "")
    assert loaded(shop).labels.sum() == (FRAME.bought == "yes").sum()


def test_steps_that_are_named_as_the_time_are_no_dates(shop):
    steps = 10_000 + np.arange(400) // 4
    shop.new(FRAME.drop(columns="customer_id").assign(step=steps), "--time", "step")
    assert loaded(shop).times.tolist() == steps.tolist()


def test_many_categories_take_bounded_memory(shop):
    frame = visits(3000)
    shop.new(frame.assign(town=[f"town of {'x' * (each % 200)}" for each in range(3000)]))
    assert loaded(shop).features.town.nunique() == MOST_CATEGORIES


def test_copies_of_a_row_share_a_group(shop):
    assert "400 rows repeat another" in shop.new(
        pd.concat([FRAME, FRAME]).drop(columns=["visit_id", "customer_id", "note"])
    )
    groups = loaded(shop).groups
    assert (groups[:400] == groups[400:]).all()
    assert np.unique(groups).size == 400


def test_new_rows_get_the_features_that_the_model_was_trained_on(shop):
    frame = visits(3000).assign(town=[f"town of {'x' * (each % 90)}" for each in range(3000)])
    shop.new(as_typed(frame))
    problem = read_problem(shop.root)
    features, sheet = loaded(shop).features, problem.data.sheet()
    for row in (0, 89):
        alone = features_of(sheet.take(np.array([row])), problem.settings.source, features[:0])
        pd.testing.assert_frame_equal(alone, features[row : row + 1].reset_index(drop=True))


@pytest.mark.parametrize(
    ("frame", "flags", "cause"),
    [
        (FRAME.assign(bought="no"), (), "holds 1 class"),
        (FRAME.assign(bought=["yes"] * 3 + ["no"] * 397), (), "has 3 distinct rows"),
        (FRAME, ("--positive", "maybe"), "maybe"),
        (FRAME, ("--group", "client"), "no column “client”"),
        (FRAME, ("--weight", "device"), "Row 2 holds no number"),
        (FRAME.assign(basket=["1.5", "2,5"] * 200), (), "writes decimals both ways"),
        (FRAME[["note", "bought"]], (), "No column is left"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause_and_leaves_nothing(shop, frame, flags, cause):
    with pytest.raises(LabError, match=cause):
        shop.new(frame, *flags)
    assert not shop.root.exists()


def test_no_file_is_overwritten(shop):
    shop.write("README.md", "mine")
    with pytest.raises(LabError, match="overwrites nothing"):
        shop.new(FRAME)
    assert [(path.name, path.read_text()) for path in shop.root.iterdir()] == [("README.md", "mine")]
