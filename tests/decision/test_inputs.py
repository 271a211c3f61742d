import math
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from bench import choose_threshold, sweep
from bench.decision import positive_mask
from bench.errors import InputError


@pytest.mark.parametrize(
    ("labels", "positive", "expected"),
    [
        ([1, 1, 0], None, [1, 1, 0]),
        ([1, 1, -1], None, [1, 1, 0]),
        (["TRUE", "TRUE", "FALSE"], None, [1, 1, 0]),
        ([1, 1, 2], None, [0, 0, 1]),
        (pd.Series(["ham", "spam", "ham"], dtype="category", index=[7, 3, 5]), None, [0, 1, 0]),
        (pd.Series([True, False], dtype="boolean"), None, [1, 0]),
        (np.array([[0], [1]]), None, [0, 1]),
        ([1, 1, 0], 0, [0, 0, 1]),
        ([1.0, 2.0], "2", [0, 1]),
        ([0, 0], None, [0, 0]),
    ],
)
def test_the_positive_class(labels, positive, expected):
    assert positive_mask(labels, positive).tolist() == expected


@pytest.mark.parametrize(
    ("labels", "scores", "options", "message"),
    [
        ([], [], {}, "no labels"),
        ([0, 1], [0.1], {}, "2 labels but 1 scores"),
        ([0, 1, 2], [1, 2, 3], {}, "more than two classes"),
        (["a", "b"], [1, 2], {}, "Name the positive class"),
        ([0, 1], [1, 2], {"positive": "yes"}, "not among the labels"),
        ([0, math.nan], [1, 2], {}, "labels are missing"),
        (pd.Series([True, None], dtype="boolean"), [1, 2], {}, "labels are missing"),
        ([0, 1], [1, math.inf], {}, "1 of the scores"),
        ([0, 1], ["low", "high"], {}, "not numbers"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], {}, r"take \[:, 1\]"),
        ([0, 1], [[1], [1, 2]], {}, "ragged"),
        ([0, 1], [1, 2], {"objective": "auc"}, "no objective 'auc'"),
        ([0, 1], [1, 2], {"method": "best"}, "no method 'best'"),
        ([0, 1], [1, 2], {"miss_cost": 0}, "above 0"),
        ([0, 1], [1, 2], {"target": 0.5}, "takes no target"),
        ([0, 1], [1, 2], {"objective": "recall", "target": 80}, "at most 1"),
        (
            [1, 0],
            [1, 2],
            {"objective": "precision", "target": 0.9, "method": "empirical"},
            "the best is 0.500",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(labels, scores, options, message):
    with pytest.raises(InputError, match=message):
        choose_threshold(labels, scores, **options)


def test_a_threshold_of_nan_is_refused():
    with pytest.raises(InputError, match="NaN"):
        sweep([0, 1], [1, 2]).at(math.nan)


def test_choosing_loads_no_heavy_library():
    code = "import sys, bench; bench.choose_threshold([0, 1], [0, 1]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"scipy", "sklearn", "lightgbm", "matplotlib", "mkdocs"} & set(loaded.split())
