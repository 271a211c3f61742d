"""A lab as release 0.1.0 wrote it, records and all, still builds and runs."""

import shutil
from pathlib import Path

from tests.own.visits import visits


def test_it_builds_from_its_records_and_runs_on_new_rows(shop):
    shutil.copytree(Path(__file__).with_name("released-lab"), shop.root)
    assert "released: current" in shop.call("run")
    (shop.root / "data/visits.csv").unlink()
    shop.command("build")
    assert "at a threshold of about" in (shop.root / "site/index.html").read_text()
    assert "しきい値" in (shop.root / "site/ja/released/index.html").read_text()

    columns = ["customer_id", "day", "basket", "device", "bought"]
    visits(400, seed=1, signal=2)[columns].to_csv(shop.root / "data/visits.csv", index=False)
    said = shop.call("run", "--jobs", 1)
    assert "18 fitted" in said
    assert "Rows: 300 -> 400" in said
    assert "Start with" in shop.answers()
    assert f"Trained {shop.findings.best.model}" in shop.call("train")

    shop.edit("studies/released/experiment.py", '["none", "weights", "smote"]', '["weights"]')
    assert "0 fitted, 12 from the cache" in shop.call("run", "--jobs", 1)
    assert "Class weights: " in shop.answers()
