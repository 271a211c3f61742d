"""The model's file, and `predict`, on one lab."""

import csv
import pickle
import sys

import joblib
import numpy as np
import pandas as pd
import pytest

from bench.errors import LabError
from bench.experiments.running import runner
from bench.own.deployment import model as model_file
from bench.reading import batches
from tests.own.conftest import OwnLab, one_thread
from tests.own.visits import as_typed, visits

NEW = as_typed(visits(2000, seed=5))
NEW["day"] = NEW.day.str.replace("2024", "2028")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    shop = OwnLab(tmp_path_factory.mktemp("predict"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", sys.path[:])
        patch.setattr(runner, "local_workers", one_thread)
        patch.setenv("IMBALANCE_LAB_CACHE", str(shop.cache))
        shop.new(as_typed(visits()).drop(columns="customer_id"))
        shop.run()
        shop.call("train")
        yield shop


@pytest.fixture(scope="module")
def model(lab):
    return joblib.load(lab.root / "model.joblib")


def predict(lab, frame, name="new.csv", **options):
    frame.to_csv(lab.root / name, index=False, **options)
    said = lab.call("predict", name, "--out", "scored.csv")
    return pd.read_csv(lab.root / "scored.csv", dtype=dict.fromkeys(frame, str)), said


def test_it_writes_the_rows_as_they_were_with_a_score_and_a_flag(lab, model, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 50_000)
    scored, said = predict(lab, NEW)
    assert scored[NEW.columns].equals(pd.read_csv(lab.root / "new.csv", dtype=str))
    assert scored.score.tolist() == pytest.approx(model.predict_proba(NEW)[:, 1])
    assert scored.flag.tolist() == model.predict(NEW).tolist() == (scored.score >= model.threshold_).tolist()
    assert said.startswith(f"Wrote 2,000 rows to scored.csv, of which {scored.flag.sum()} ")


def test_columns_in_any_order_and_form_and_a_row_alone(lab, model):
    expected = model.predict_proba(NEW)[:, 1]
    plain = visits(2000, seed=5).assign(day=pd.to_datetime(NEW.day), device=NEW.device.str.upper())
    assert model.predict_proba(plain.drop(columns="bought").iloc[:, ::-1])[:, 1] == pytest.approx(expected)
    assert model.predict_proba(NEW[7:8])[0, 1] == pytest.approx(expected[7])
    assert model.predict(NEW[:0]).shape == (0,)
    scored, _ = predict(lab, NEW.drop(columns="bought").iloc[:, ::-1], sep=";", encoding="utf-16")
    assert scored.score.tolist() == pytest.approx(expected)


def test_a_new_category_and_gaps_are_taken(model):
    rows = NEW[:3].assign(device=["Watch", None, "Phone"], basket=["$900.00", "$900.00", None], discount="5%")
    scores = model.predict_proba(rows.assign(day=None))[:, 1]
    assert np.isfinite(scores).all()
    assert scores[0] == scores[1]


def test_missing_columns_are_named_and_nothing_is_lost(lab, model):
    with pytest.raises(ValueError, match="lack: 'basket', 'device'"):
        model.predict(NEW.drop(columns=["device", "basket"]))
    with pytest.raises(ValueError, match="Give a DataFrame"):
        model.predict(NEW.to_numpy())
    lab.write("scored.csv", "earlier")
    with pytest.raises(LabError, match="lack: 'basket'"):
        predict(lab, NEW.drop(columns="basket"))
    assert (lab.root / "scored.csv").read_text() == "earlier"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--out", "new.csv"], "holds your own rows"),
        (["--out", "data/visits.csv"], "holds your own rows"),
        (["--out", "scored.xlsx"], "must end in .csv"),
        (["--out", "scored.csv", "--model", "absent.joblib"], "Run `imbalance-lab train`"),
        (["--out", "scored.csv", "--model", "lab.toml"], "cannot be opened"),
    ],
)
def test_what_cannot_work_is_named(lab, words, message):
    NEW[:5].to_csv(lab.root / "new.csv", index=False)
    with pytest.raises(LabError, match=message):
        lab.call("predict", "new.csv", *words)


@pytest.mark.parametrize(
    ("change", "notes"),
    [
        (
            {"basket": visits(2000).basket * 100},
            ["'basket' is far", "values are higher", "are flagged, against"],
        ),
        ({"device": "Watch"}, ["'device' is far", "100% of its cells are gaps or new categories"]),
        ({"discount": "n/a"}, ["'discount' is far", "100% of its cells are gaps"]),
        ({"day": "soon"}, ["'day", "100% of its cells are gaps"]),
    ],
)
def test_rows_far_from_the_training_file_are_told(lab, change, notes):
    _, said = predict(lab, NEW.assign(**change))
    assert [note for note in notes if note not in said] == []


def test_a_worksheet_that_is_not_scored_is_named(lab):
    with pd.ExcelWriter(lab.root / "new.xlsx") as book:
        for month in ("May", "June"):
            NEW[:9].to_excel(book, sheet_name=month, index=False)
    assert "Only the worksheet “May” was read" in lab.call("predict", "new.xlsx", "--out", "scored.csv")


def test_a_few_rows_are_not_far_by_chance(lab):
    assert not any(
        "Note" in predict(lab, NEW[start : start + size])[1] for size in (1, 20) for start in (0, 50, 99)
    )


def test_cells_stay_text(lab):
    cells = ["=1+1", "@SUM(A1)", "-2+3+cmd|' /C calc'!A0", "\t=1", "-12.5", "+3", "007", 'a "b",\nc', "-"]
    predict(lab, NEW[:9].assign(**{"note": cells, "=name": 1, "score": "mine", "備考": ""}))
    with (lab.root / "scored.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["note"] for row in rows] == [f"'{cell}" for cell in cells[:4]] + cells[4:]
    assert list(rows[0])[-5:] == ["'=name", "input_score", "備考", "score", "flag"]


def test_the_file_says_what_made_it_and_holds_no_rows(lab, model, monkeypatch):
    assert model.about["data"] == lab.findings.problem.data.file.checksum
    assert model.about["versions"]["pandas"] == pd.__version__
    assert len(pickle.dumps(model)) < 10_000
    monkeypatch.setitem(model.about, "versions", {"pandas": "0.1"})
    monkeypatch.setitem(model.about, "data", "other")
    model.save(lab.root / "old.joblib")
    NEW[:5].to_csv(lab.root / "new.csv", index=False)
    said = lab.call("predict", "new.csv", "--out", "scored.csv", "--model", "old.joblib")
    assert "trained with pandas 0.1" in said
    assert "visits.csv has changed" in said
    monkeypatch.setattr(model_file, "FORMAT", 0)
    with pytest.raises(LabError, match="saved in format 1"):
        joblib.load(lab.root / "model.joblib")
