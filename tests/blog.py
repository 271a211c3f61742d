"""A small lab in three languages, on a subject far from ours. German has one post and a few words."""

import os
import subprocess
import sys

FILES = {
    "lab.toml": 'format = 1\ntitle = "Notes & <Sums>"\nlanguages = ["en", "ja", "de"]\n',
    "mkdocs.yml": "INHERIT: !!python/name:bench.site.package.SETTINGS\n",
    "docs/oven.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>',
    "studies/sorting/experiment.py": """
import bench
from bench.reporting.claims import above


@bench.experiment(n=[10, 20], cache=["none", "挿入"], seed=range(3))
def run(n, cache, seed):
    return {"steps": n * (2 if cache == "none" else 1) + seed}


@bench.claim("A cache saves steps.", ja="キャッシュで手数が減る。")
def cache_helps(r):
    yield above("steps saved", r.gain("steps", "cache", "none", "挿入", n=20).low, 0)
""",
    "templates/en/sorting.md": r"""---
title: Sorting | fast
description: How many steps <b>sorting</b> takes.
date: 2026-03-01
author: Ada & Co
section: Algorithms
tags: [C++, data structures]
---

# Sorting | fast

A pivot splits the list in $O(n \log n)$ steps,
and a cache helps. {{ claim("cache_helps") }} See [the bread](bread.md#crust).[^1]

$$\sum_{i=1}^{n} x_i = \frac{a}{b}$$

{% call summary("steps", rows="n", columns="cache") %}Mean steps, of $n$ items.{% endcall %}
{% call plot("steps", x="n", by="cache", alt="Steps by n.") %}Steps.{% endcall %}

!!! note "Mind"
    It is **stable**.

[^1]: A note.
""",
    "templates/en/bread.md": """---
title: Bread
date: 2025-12-24
section: kitchen
---

# Bread

A loaf costs {{ fixed("$4") }} and a cake {{ fixed("$30") }}. ![An oven](oven.svg)

## The crust { #crust }
""",
    "templates/ja/bread.md": """---
title: パン
date: 2025-12-24
section: kitchen
---

# パン

パンは**「安い」**です。
毎日焼きます。![オーブン](oven.svg)

## 皮 { #crust }
""",
    "templates/de/bread.md": """---
title: Brot
date: 2025-12-24
section: kitchen
---

# Brot

Brot ist billig. ![Ein Ofen](oven.svg)

## Die Kruste { #crust }
""",
    "templates/de/words.yml": (
        "Home: Startseite\nClaims: Aussagen\n"
        "This page has not been translated yet. It is shown in %s.: Diese Seite gibt es nur auf %s.\n"
    ),
    "templates/glossary.yml": "pivot: The item that a list is split at.\n",
    "templates/sections.yml": "kitchen: {en: Kitchen, ja: 台所, de: Küche}\n",
}


def write_blog(root):
    """With its records."""
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "bench", "run", "--jobs", "1"]
    subprocess.run(
        command, cwd=root, check=True, env=os.environ | {"IMBALANCE_LAB_CACHE": str(root / ".cache")}
    )
    return root
