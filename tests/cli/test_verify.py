import shutil

import pandas as pd

from tests.checkout import TOY_FITS

EXPERIMENT = "bench/studies/toy/experiment.py"
UNSETTLED = """
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from bench.decision import sweep
from bench.experiments.design import Experiment, Grid, cross
from bench.experiments.measures import ranking
from bench.fitting import Fit, Model, Split, Synthetic

SIZES = np.logspace(0, 4, 20)


@dataclass(frozen=True)
class Uneven(Synthetic):
    def load(self):
        rows = super().load()
        return replace(rows, features=rows.features * SIZES)


def fit(seed):
    data = Uneven(rows=1500, share=0.2, seed=seed, redundant=2, clusters=2, separation=1, label_noise=0)
    return Fit(data, Split(seed=seed, test=0.5), Model("loose", make=LogisticRegression(max_iter=1000)))


def measure(scores, point):
    yield ranking(sweep(*scores.test))


RUNS = Grid(points=cross(seed=range(2)), fit=fit, measure=measure, digits=None)
EXPERIMENT = Experiment(revision=1, runs=RUNS)
"""


def change(path, row, column, by):
    records = pd.read_csv(path)
    records.loc[row, column] += by
    records.to_csv(path, index=False)
    return records.loc[row]


def test_differences_past_the_tolerance_are_shown(finished):
    counted = change(finished.data / "toy.csv", 5, "tn", 1)
    change(finished.data / "toy.csv", 6, "roc_auc", 0.002)
    change(finished.data / "toy.csv", 7, "roc_auc", 0.0005)
    output = finished.command("verify", "toy", "--data", finished.data, ok=False)
    assert f"toy: {TOY_FITS + 2} runs refitted, 2 values differ (tolerance 0.001)" in output
    assert f"toy.csv: seed=2, model=logistic: tn recorded {counted.tn}, refitted {counted.tn - 1}" in output
    assert "seed=3, model=lightgbm: roc_auc" in output


def test_a_sample_agrees_and_leaves_the_cache_alone(finished):
    shutil.rmtree(finished.cache)
    assert "3 runs refitted, all agree" in finished.command(
        "verify", "toy", "--sample", 3, "--data", finished.data
    )
    assert not finished.cache.exists()


def test_a_sample_catches_a_real_change_in_every_table(finished):
    finished.edit(EXPERIMENT, "decision_at(test, 0.5)", "decision_at(test, 0.3)")
    output = finished.command("verify", "toy", "--sample", 2, "--data", finished.data, ok=False)
    assert "toy.csv: " in output
    assert "toy.first.csv: " in output
    assert "imbalance-lab run --fresh toy" in output


def test_committed_records_agree_with_a_refit(lab):
    output = lab.command("verify", "accuracy-trap", "threshold-tuning", "--sample", 6)
    assert output.count("6 runs refitted, all agree") == 2


def test_the_summary_shows_differences_and_claims(lab):
    fresh = shutil.copytree(lab.root / "docs/data", lab.data)
    change(fresh / "accuracy-trap.csv", 0, "tp", 4)
    output = lab.command("summary", "--data", fresh)
    assert (
        "| `accuracy-trap.csv` | `minority_share=0.01, seed=42, model=dummy` | `tp` | `0` | `4` |" in output
    )
    assert "| `dummy_finds_nothing` | `FAILS: dummy, most cases flagged in any run: 4, must be = 0" in output
    assert "| `youden_can_lower_f1` | `holds` |" in output
    assert "rows agree with the committed records" in output
    assert "No fresh records" in output.partition("## toy")[2]


def test_what_rounding_moves_is_excused_and_a_real_change_of_that_fit_is_not(lab):
    """With features of very unlike sizes, where the optimiser stops depends on rounding."""
    lab.write("bench/studies/toy/experiment.py", UNSETTLED)
    lab.run_toy()
    lab.edit(EXPERIMENT, "* SIZES", "* SIZES * (1 + 2e-16)")  # as another processor's sums would
    strict = ("verify", "toy", "--tolerance", 1e-7, "--data", lab.data)
    assert "each by no more than rounding moves that fit" in lab.command(*strict)
    lab.edit(EXPERIMENT, "SIZES * (1 + 2e-16)", "SIZES * (rows.features > -1)")
    assert "The refit differs from the records" in lab.command(*strict, ok=False)
