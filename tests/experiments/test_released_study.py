"""released-study/ was written as the first release's manual teaches, and run by that release. Leave it so."""

import re
import shutil
from pathlib import Path

import pandas as pd

from tests.checkout import ROOT, Checkout, contents, reuse_figures

RELEASED = Path(__file__).with_name("released-study")


def follow_the_changelog(study):
    """Its table of import paths is the whole upgrade."""
    moves = re.findall(
        r"^\| `(bench\S+)` \| `(bench\S+)` \|$", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M
    )
    for path in study.glob("*.py"):
        code = path.read_text("utf-8")
        for old, new in moves:
            code = code.replace(f"from {old} import", f"from {new} import")
        path.write_text(code, "utf-8")


def test_it_builds_with_no_refit_and_a_refit_gives_its_records(tmp_path):
    with Checkout.copy_to(tmp_path, toy=False) as lab:
        reuse_figures(lab.cache)
        shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
        follow_the_changelog(tmp_path / "bench/studies/my_churn")
        assert "my-churn: unchecked. The manifest does not say" in lab.command("status", "my-churn")
        assert "my-churn: unchecked" in lab.command("build")
        assert not lab.cached()
        assert contents(RELEASED / "docs/data").items() <= contents(tmp_path / "docs/data").items()
        assert "all agree" in lab.command("verify", "my-churn")

    records = pd.read_csv(tmp_path / "docs/data/my-churn.csv").query("model == 'lightgbm'")
    f1 = (2 * records.tp / (2 * records.tp + records.fp + records.fn)).groupby(records.rule).mean()
    for language, sentence in (("", "F1は{:.3f}上がりました"), ("en", "F1 rose by {:.3f}")):
        site = tmp_path / "site" / language
        page = (site / "my-churn/index.html").read_text(encoding="utf-8")
        assert sentence.format(f1.tuned - f1.default) in re.sub("<[^>]*>", "", page)
        assert "<figcaption>" in page
        assert 'id="my-churn-tuning-helps"' in (site / "claims/index.html").read_text(encoding="utf-8")
        assert 'href="my-churn/"' in (site / "index.html").read_text(encoding="utf-8")
