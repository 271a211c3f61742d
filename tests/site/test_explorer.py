import json

import pandas as pd
import pytest
from jinja2 import Environment

from bench.errors import LabError
from bench.site.pages.explorer import explorer_files, explorer_html

SCORES = pd.DataFrame(
    {
        "minority_share": 0.1,
        "seed": 42,
        "model": "lightgbm",
        "part": ["validation"] * 3 + ["test"] * 2,
        "label": [1, 0, 1, 0, 1],
        "score": [0.9, 1e-7, 0.1 + 0.2, 0.4, 0.6],
    }
)


def test_scores_are_published_exactly_and_ascending_by_class():
    assert {path: json.loads(text) for path, text in explorer_files(SCORES).items()} == {
        "assets/scores/lightgbm-0.1.json": {
            "validation": {"positives": [0.1 + 0.2, 0.9], "negatives": [1e-7]},
            "test": {"positives": [0.6], "negatives": [0.4]},
        }
    }


@pytest.mark.parametrize(("share", "model"), [(10, "lightgbm"), (0.1, "logistic")])
def test_a_run_that_was_not_recorded_is_refused_with_the_choices(share, model):
    with pytest.raises(LabError, match=r"share from \[0\.1\] and a model from \['lightgbm'\]"):
        explorer_html(Environment(), SCORES, static="", share=share, model=model)
