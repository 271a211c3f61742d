import numpy as np
import pandas as pd
import pytest

from bench.errors import InputError
from bench.experiments.own_data import csv_data


def customers():
    generator = np.random.default_rng(0)
    months, plan = generator.integers(1, 60, 1200), generator.choice(["月額", "年額", "法人"], 1200)
    spend = np.where(generator.random(1200) < 0.05, np.nan, generator.gamma(4, 10, 1200).round(2))
    churned = generator.random(1200) < 0.04 + 0.2 * (months < 15) + 0.1 * (plan == "月額")
    columns = {"months": months, "plan": plan, "spend": spend, "churned": np.where(churned, "yes", "no")}
    return pd.DataFrame({"id": range(1200), **columns})


def read(path):
    return csv_data(path, label="churned", positive="yes", drop=["id"])


SAVED = {
    "semicolons": lambda frame: frame.to_csv(index=False, sep=";", decimal=",").encode(),
    "japanese excel": lambda frame: frame.to_csv(index=False, lineterminator="\r\n").encode("cp932"),
    "unicode text": lambda frame: frame.to_csv(index=False, sep="\t").encode("utf-16"),
    "with an index": lambda frame: frame.to_csv().encode("utf-8-sig"),
    "reordered": lambda frame: frame.iloc[:, ::-1].to_csv(index=False).encode(),
    "capitals": lambda frame: frame.to_csv(index=False).upper().encode(),
    "title and gaps": lambda frame: (
        "Customers\n\n" + frame.to_csv(index=False).replace("\n7,", "\n\n7,") + ",,,,\n"
    ).encode(),
}


@pytest.mark.parametrize("kind", SAVED)
def test_however_it_was_saved_the_data_are_the_same(tmp_path, kind):
    customers().to_csv(tmp_path / "clean.csv", index=False)
    (tmp_path / "saved.csv").write_bytes(SAVED[kind](customers()))
    assert read(tmp_path / "saved.csv") == read(tmp_path / "clean.csv")


@pytest.mark.parametrize(
    ("column", "value", "words"),
    [
        ("churned", "", "Row 7 has no label"),
        ("churned", "maybe", "'maybe'"),
        ("spend", "lots", "Row 7 holds no number in 'spend'"),
    ],
)
def test_a_bad_cell_is_named(tmp_path, column, value, words):
    frame = customers().astype(object)
    frame.loc[5, column] = value
    frame.to_csv(tmp_path / "bad.csv", index=False)
    with pytest.raises(InputError, match=words):
        read(tmp_path / "bad.csv")


def test_a_missing_column_is_named_with_those_there_are(tmp_path):
    customers().rename(columns={"churned": "left"}).to_csv(tmp_path / "bad.csv", index=False)
    with pytest.raises(InputError, match=r"no column “churned”.*“left”"):
        read(tmp_path / "bad.csv")


DAYS = pd.Series(pd.date_range("2024-01-01", periods=200).repeat(6))


@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%Y%m%d", "%d %b %Y"])
def test_dates_are_days_and_one_unknown_is_a_gap(tmp_path, spelling):
    dates = DAYS.dt.strftime(spelling).mask(DAYS.index == 1, "unknown")
    customers().assign(a_date=dates).to_csv(tmp_path / "dated.csv", index=False)
    days = read(tmp_path / "dated.csv").load().features["0"]
    assert np.array_equal(days[[0, 1, 1199]], [19723, np.nan, 19922], equal_nan=True)


def test_ids_are_no_features(tmp_path):
    customers().to_csv(tmp_path / "clean.csv", index=False)
    ids = {"InvoiceNo": 536365 + DAYS.index // 3, "ticket": [f"T-{row:05}" for row in DAYS.index]}
    customers().assign(**ids).set_axis(np.arange(1200) * 7 % 1200).to_parquet(tmp_path / "ids.parquet")
    with_ids, clean = (read(tmp_path / name).load().features for name in ("ids.parquet", "clean.csv"))
    pd.testing.assert_frame_equal(with_ids, clean)


def test_a_file_with_ids_and_dates_has_the_checksum_that_the_release_recorded(tmp_path):
    """Or an upgrade would make that study's records stale."""
    lines = [
        f"{1000 + row},C{row:04d},2024-{row % 12 + 1:02d}-{row % 28 + 1:02d},{20240101 + row % 28},"
        f"{row * 7 % 13 / 4 if row % 9 else ''},{'abc'[row % 3] if row % 7 else ''},"
        f"{'no' if row % 5 else 'yes'}\n"
        for row in range(60)
    ]
    (path := tmp_path / "rows.csv").write_text(
        "customer_id,code,joined,day,spend,plan,churned\n" + "".join(lines)
    )
    data = csv_data(path, label="churned", positive="yes")
    assert data.checksum == "b7e1f9944c7ff82bc5b7e16a9523c2cfd71ecd50f331f30d24029eda06533785"
