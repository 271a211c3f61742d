import json
import sys

import pandas as pd
import pytest

from bench.experiments.records.manifest import FORMAT
from tests.checkout import TOY_FITS, contents

EXPERIMENT = "bench/studies/toy/experiment.py"


def test_records_are_the_same_whatever_the_jobs_and_a_shared_fit_is_made_once(lab, undisturbed):
    assert f"{TOY_FITS} fitted, 0 from the cache" in lab.run_toy("--jobs", 3)
    assert contents(lab.data) == contents(undisturbed.data)
    assert sorted(contents(lab.data)) == ["toy.csv", "toy.first.csv", "toy.json"]


def test_nothing_changed_means_nothing_done(finished):
    assert "toy: current\n0 fitted, 0 from the cache" in finished.run_toy()


def test_a_new_metric_needs_no_fit(finished):
    finished.edit(EXPERIMENT, "| ranking(test)", '| ranking(test) | {"best": test.best("youden")}')
    finished.edit(EXPERIMENT, "revision=1", "revision=2")
    status = finished.command("status", "toy", "--data", finished.data)
    assert "toy: stale. The records are of revision 1, and the study is at revision 2" in status
    assert f"imbalance-lab run toy --data {finished.data}" in status
    assert f"0 fitted, {TOY_FITS} from the cache" in finished.run_toy()
    assert pd.read_csv(finished.data / "toy.csv").best.between(0, 1).all()


def test_a_wider_grid_fits_only_what_is_new(finished):
    finished.edit(EXPERIMENT, "range(16)", "range(17)")
    assert f"2 fitted, {TOY_FITS} from the cache" in finished.run_toy()


@pytest.mark.parametrize(
    ("file", "old", "new", "refitted"),
    [
        (EXPERIMENT, "separation=1,", "separation=2,", 2),
        ("bench/fitting/models.py", "max_iter=1000", "max_iter=999", 1),  # LightGBM does not use that line
    ],
)
def test_another_spec_or_other_fitting_code_refits(finished, file, old, new, refitted):
    finished.edit(file, old, new)
    finished.edit(EXPERIMENT, "range(16)", "range(1)")
    assert f"{refitted} fitted, {2 - refitted} from the cache" in finished.run_toy()


def test_a_dropped_table_takes_its_file_and_no_other(finished):
    finished.write("records/toy.notes.csv", "someone's own")
    finished.edit(EXPERIMENT, '"first"', '"opening"')
    finished.run_toy()
    assert sorted(contents(finished.data)) == ["toy.csv", "toy.json", "toy.notes.csv", "toy.opening.csv"]


def test_fresh_reads_no_cache(finished):
    finished.edit(EXPERIMENT, "range(16)", "range(1)")
    assert "2 fitted, 0 from the cache" in finished.run_toy("--fresh")


def test_an_unknown_study_is_named_with_the_known_ones(lab):
    output = lab.command("run", "acuracy-trap", ok=False)
    assert "no study 'acuracy-trap'" in output
    assert "accuracy-trap" in output


def test_a_missing_openmp_library_is_named_with_its_cure(lab):
    lab.write("lightgbm.py", 'raise OSError("libgomp.so.1: cannot open shared object file")')
    output = lab.run_toy(ok=False)
    assert "apt-get install libgomp1" in output
    assert contents(lab.data) == {}


def test_records_of_a_later_format_are_not_written_over(finished):
    finished.edit("records/toy.json", f'"format": {FORMAT}', f'"format": {FORMAT + 1}')
    before = contents(finished.data)
    assert "Upgrade imbalance-lab" in finished.run_toy(ok=False)
    assert contents(finished.data) == before


def test_a_new_study_joins_the_list_by_itself(lab):
    assert {"toy", "accuracy-trap"} <= set(json.loads(lab.command("list", "--json")))


def test_importing_the_package_loads_nothing_heavy(lab):
    code = (
        "import sys, bench; print(sorted({'mkdocs', 'matplotlib', 'lightgbm', 'sklearn'} & set(sys.modules)))"
    )
    assert lab.finish(lab.spawn(sys.executable, "-c", code)) == "[]\n"
