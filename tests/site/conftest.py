import shutil

import pytest

from bench.experiments.catalog import all_studies, forget_studies
from bench.experiments.lab import Lab
from bench.experiments.records import read_records, write_records
from bench.presentation.language import Text
from tests.checkout import ROOT, labs_unloaded

ARTICLE = """---
title: Shop
description: Who buys
wording: strict
---

# Shop

Recall is {{ r.rows(model="lightgbm").recall.mean() | num }}. See {{ term("recall") }}.

## Runs { #runs }

{% call table("runs", rows=[{"Runs": r.rows() | length | count}]) %}Runs.{% endcall %}

{% for name in r.verdicts %}{{ claim(name) }} {% endfor %}
"""


@pytest.fixture(scope="session")
def small_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def small_lab(tmp_path, small_cache, monkeypatch):
    """Makes a lab outside the checkout, with one study, its article and one line of settings."""

    def make(*languages, article=ARTICLE):
        root = tmp_path / "shop"
        shutil.copytree(ROOT / "bench/studies/accuracy_trap", root / "studies/accuracy_trap")
        monkeypatch.syspath_prepend(root)
        (root / "docs/data").mkdir(parents=True)
        # Our measurements, as if this lab's copy of the study had made them.
        tables = read_records("accuracy-trap", [ROOT / "docs/data"]).tables
        write_records(all_studies(root / "studies")["accuracy-trap"], tables, {}, root / "docs/data")
        (root / "mkdocs.yml").write_text("INHERIT: !!python/name:bench.site.package.SETTINGS\n")
        for language in languages:
            (root / "templates" / language).mkdir(parents=True)
            (root / "templates" / language / "accuracy-trap.md").write_text(article, encoding="utf-8")
        title = Text("Tom & <Co>", "トムの店")
        return Lab(root, (root / "docs/data",), small_cache, root / "studies", languages, title)

    with labs_unloaded():
        yield make
        forget_studies(tmp_path / "shop/studies")
