"""Class weights give each class half of the weight, whatever the rows' own weights are."""

import numpy as np
import pytest

from bench.fitting import Model
from bench.fitting.data import Rows
from bench.fitting.training import train


@pytest.mark.parametrize("model", ["lightgbm", "logistic"])
def test_a_model_with_nothing_to_learn_scores_a_half(model):
    labels = (np.arange(1000) < 100).astype(np.int8)
    rows = Rows(np.zeros((1000, 2)), labels, weights=np.where(labels, 1.0, 20.0))
    assert train(Model(model), rows, "weights").scores(rows.features[:1]) == pytest.approx(0.5, abs=0.01)
    assert train(Model(model), rows).scores(rows.features[:1]) == pytest.approx(100 / 18_100, abs=0.001)
