import pytest

from bench.experiments.catalog import all_studies
from bench.experiments.records import read_records
from bench.reporting.loading import load_report
from bench.site import derived
from bench.sources import reach
from tests.checkout import ROOT


@pytest.mark.parametrize(
    ("place", "redrawn"),
    [
        ("presentation", True),
        ("presentation/svg.py", True),
        ("studies/remedies/report.py", True),
        ("studies/shared/real_sets.py", True),
        ("decision/curve.py", True),
        ("cli/check.py", False),
        ("site/finishing", False),
        ("studies/models/report.py", False),
    ],
)
def test_a_figure_is_drawn_again_when_code_or_words_that_it_rests_on_change(monkeypatch, place, redrawn):
    study, edited, key = all_studies()["remedies"], ROOT / "bench" / place, derived._report_code.__wrapped__
    assert edited.exists()
    before, digest, resources = key(study)[0], reach.syntax_digest, reach._resources
    tree = edited.is_file() and reach.syntax_tree(edited)
    monkeypatch.setattr(reach, "syntax_digest", lambda node: "other" if node is tree else digest(node))
    monkeypatch.setattr(
        reach, "_resources", lambda folder: "other" if folder == edited else resources(folder)
    )
    assert (key(study)[0] != before) == redrawn


def test_cached_verdicts_are_the_judged_ones_and_a_damaged_entry_is_judged_again(tmp_path):
    study = all_studies()["accuracy-trap"]
    report = load_report(study, read_records(study.name, [ROOT / "docs/data"]), "ja")
    assert (
        derived.judged_claims(report, tmp_path) == derived.judged_claims(report, tmp_path) == report.verdicts
    )
    (entry,) = tmp_path.glob("derived/*")
    entry.write_text(entry.read_text().replace("true", "false"))
    assert derived.judged_claims(report, tmp_path) == report.verdicts
