"""Records are tied to the code that made them, and cached scores to the code that fitted them."""

import pandas as pd
import pytest

from tests.checkout import TOY_FITS

EXPERIMENT = "bench/studies/toy/experiment.py"
OWN_PARTS = """
from dataclasses import dataclass

from sklearn.linear_model import LogisticRegression

from bench.fitting import Synthetic

STRENGTH = 1.0


def classifier():
    return LogisticRegression(C=STRENGTH)


@dataclass(frozen=True, kw_only=True)
class Halved(Synthetic):
    def load(self):
        return super().load().take(range(0, self.rows, 2))
"""


def status(lab):
    return lab.command("status", "toy", "--data", lab.data)


def append(lab, name, code):
    lab.write(name, (lab.root / name).read_text(encoding="utf-8") + code)


def test_a_change_in_the_decisions_is_remade_from_cached_scores(finished):
    append(finished, "bench/decision/curve.py", "\nSweep.best = lambda *_: 0.999\n")
    assert "toy: changed. bench/decision/curve.py has changed" in status(finished)
    assert f"0 fitted, {TOY_FITS} from the cache" in finished.run_toy()
    assert "toy: current" in status(finished)


def test_comments_and_work_elsewhere_leave_the_records_current(finished):
    append(finished, "bench/decision/curve.py", '\n# A comment.\n"""A docstring."""\n')
    for name in ("predictions/__init__", "site/render", "presentation/chart", "cli/check"):
        append(finished, f"bench/{name}.py", "\nNEW = 1\n")
    assert "toy: current" in status(finished)


@pytest.mark.parametrize(("old", "new"), [("STRENGTH = 1.0", "STRENGTH = 0.001"), ("range(0,", "range(1,")])
def test_an_edit_of_ones_own_model_or_data_is_refitted(lab, old, new):
    lab.write("my_parts.py", OWN_PARTS)
    lab.edit(EXPERIMENT, "\n\n\ndef fit", "\nfrom my_parts import Halved, classifier\n\n\ndef fit")
    lab.edit(EXPERIMENT, "= Synthetic(", "= Halved(")
    lab.edit(EXPERIMENT, "Model(model)", 'Model("own", make=classifier)')
    lab.edit(EXPERIMENT, "range(16)", "range(1)")
    lab.run_toy("--jobs", 1)
    before = pd.read_csv(lab.data / "toy.csv").roc_auc[0]
    lab.edit("my_parts.py", old, new)
    assert "1 fitted, 0 from the cache" in lab.run_toy("--jobs", 1)
    assert pd.read_csv(lab.data / "toy.csv").roc_auc[0] != before


def test_a_statement_in_a_package_that_only_passes_names_on_counts(finished):
    append(finished, "bench/decision/__init__.py", "\nSweep.best = lambda *_: 0.999\n")
    assert "toy: changed. bench/decision/__init__.py has changed" in status(finished)
