import shutil

import pytest

import bench
from bench.experiments.catalog import Study, all_studies
from bench.experiments.records import read_records
from bench.reporting.report import load_report
from bench.site import derived
from tests.checkout import ROOT


@pytest.mark.parametrize(
    ("file", "redrawn"),
    [
        ("presentation/glossary.yml", True),
        ("studies/remedies/report.py", True),
        ("decision/curve.py", True),
        ("cli/check.py", False),
        ("site/finishing/thesaurus.yml", False),
        ("studies/models/report.py", False),
    ],
)
def test_a_figure_is_drawn_again_when_code_that_it_rests_on_changes(tmp_path, monkeypatch, file, redrawn):
    package = shutil.copytree(ROOT / "bench", tmp_path / "bench")
    copies = {name: Study(package / "studies" / study.folder.name) for name, study in all_studies().items()}
    monkeypatch.setattr(bench, "__file__", str(package / "__init__.py"))
    monkeypatch.setattr(derived, "all_studies", lambda _: copies)
    key = derived._report_code.__wrapped__

    before = key(copies["remedies"])
    (package / file).write_bytes((package / file).read_bytes() + b"# changed\n")
    assert (key(copies["remedies"]) != before) == redrawn


def test_cached_verdicts_are_the_judged_ones_and_a_damaged_entry_is_judged_again(tmp_path):
    study = all_studies()["accuracy-trap"]
    report = load_report(study, read_records(study.name, [ROOT / "docs/data"]), "ja")
    assert (
        derived.judged_claims(report, tmp_path) == derived.judged_claims(report, tmp_path) == report.verdicts
    )
    (entry,) = tmp_path.glob("derived/*")
    entry.write_text(entry.read_text().replace("true", "false"))
    assert derived.judged_claims(report, tmp_path) == report.verdicts
