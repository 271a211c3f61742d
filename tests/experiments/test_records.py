import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from bench.experiments.catalog import all_studies
from bench.experiments.lab import Lab
from bench.experiments.records import RecordsError, mending_command, read_records
from bench.experiments.status import status_of
from bench.site.pages.reports import open_reports
from bench.studies.methods.replication import replicate
from tests.checkout import ROOT

DATA = ROOT / "docs" / "data"


@pytest.mark.parametrize("study", all_studies().values(), ids=lambda study: study.name)
def test_committed_records_are_current_sorted_and_hold_every_run(study):
    status = status_of(study, [DATA])
    assert status.current, status.reason
    records = read_records(study.name, [DATA])
    for name, layout in study.experiment.tables.items():
        table = records.tables[name]
        assert table.equals(table.sort_values(layout.keys))
        assert len(table.drop_duplicates(layout.factors)) == len(layout.points)


def test_all_records_stay_under_fifteen_megabytes():
    assert sum(path.stat().st_size for path in DATA.iterdir()) < 15_000_000


def test_the_base_grids_are_whole():
    assert [
        len(all_studies()[name].experiment.runs.points) for name in ("accuracy-trap", "threshold-tuning")
    ] == [180, 160]


def test_the_records_give_all_68_published_figures(tmp_path):
    figures = replicate(open_reports(Lab(ROOT, (DATA,), tmp_path), "en").__getitem__).figures
    assert len(figures) == 68
    # The source articles print these two one unit low.
    off = {figure.printed: round(figure.ours, 5) for figure in figures if figure.units_off}
    assert off == {"0.140": 0.14054, "0.386": 0.38655}


def test_format_1_opens_whole():
    """Written by the first release. Never regenerate these files."""
    records = read_records("toy", [Path(__file__).with_name("format-1")])
    assert records.edited == []
    assert records.manifest.versions["lightgbm"] == "4.7.0"
    assert {name: table.shape for name, table in records.tables.items()} == {"runs": (4, 9), "first": (2, 9)}
    pd.testing.assert_frame_equal(records.tables["runs"], pd.read_csv(records.folder / "toy.csv"))


DAMAGE = {
    "cut in a line": ("csv", lambda text: text[:-4], "cut short"),
    "cut at a line": ("csv", lambda text: text[: text.rindex("\n", 0, -1) + 1], "179 rows, not 180"),
    "emptied": ("csv", lambda text: "", "damaged"),
    "column renamed": ("csv", lambda text: text.replace("tp,", "TP,"), "lacks the column tp"),
    "word for a number": (
        "csv",
        lambda text: text.replace(",5940,", ",many,", 1),
        "row 1 has no number in the column tn",
    ),
    "gap": ("csv", lambda text: text.replace(",5940,", ",,", 1), "row 1 has no number in the column tn"),
    "run twice": ("csv", lambda text: text.replace(",43,", ",42,", 1), "repeats an earlier run"),
    "extra field": ("csv", lambda text: text.replace(",43,", ",43,1,2,", 1), "damaged"),
    "not json": ("json", lambda text: text[:50], "damaged"),
    "other json": ("json", lambda text: "[]", "wrong type"),
    "unknown key": ("json", lambda text: text.replace('"seed",', '"sead",'), "not among its columns"),
    "endless rows": ("json", lambda text: text.replace('"rows": 180', '"rows": 1e999'), "wrong type"),
    "field gone": (
        "json",
        lambda text: text.replace('"fingerprint"', '"x"'),
        "lacks the field 'fingerprint'",
    ),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named_with_the_command_that_mends_it(tmp_path, kind):
    suffix, damage, words = DAMAGE[kind]
    for path in DATA.glob("accuracy-trap.*"):
        shutil.copy(path, tmp_path)
    path = tmp_path / f"accuracy-trap.{suffix}"
    path.write_text(damage(path.read_text()))
    with pytest.raises(RecordsError, match=words) as raised:
        read_records("accuracy-trap", [tmp_path])
    assert str(path) in str(raised.value)
    assert "imbalance-lab run accuracy-trap" in str(raised.value)


def test_a_manifest_that_lost_a_table_is_stale(tmp_path):
    for path in DATA.glob("accuracy-trap.*"):
        shutil.copy(path, tmp_path)
    manifest = json.loads((tmp_path / "accuracy-trap.json").read_text())
    del manifest["tables"]["splits"]
    (tmp_path / "accuracy-trap.json").write_text(json.dumps(manifest))
    assert "does not list the study's tables" in status_of(all_studies()["accuracy-trap"], [tmp_path]).reason


def test_the_mending_command_names_another_checkouts_folder(tmp_path):
    other = tmp_path / "docs" / "data"
    assert mending_command("costs", DATA) == "imbalance-lab run costs"
    assert mending_command("costs", other) == f"imbalance-lab run costs --data {other}"
