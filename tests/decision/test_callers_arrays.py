"""What NumPy and pandas really hand over: other float types, masks, indexes, and labels of every spelling."""

import math
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest

from bench import choose_threshold, decision, sweep
from bench.decision import METHODS, OBJECTIVES, InputWarning, Objective, positive_mask
from bench.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")

LABELS, SCORES = [0, 0, 1, 0, 1, 1], [0.1, 0.2, 0.3, 0.4, 0.8, 0.9]
COLUMNS = {"labels": LABELS, "scores": SCORES} | dict.fromkeys(
    ("sample_weight", "groups", "times", "miss_cost"), (1, 1, 2, 2, 3, 3)
)


def objective(name):
    target = 0.5 if name in ("recall", "precision", "specificity", "budget") else None
    return Objective(name, target=target, beta=2 if name == "fbeta" else None)


@pytest.mark.parametrize("name", OBJECTIVES)
@pytest.mark.parametrize(
    ("labels", "options", "nothing"),
    [
        ([0, 0], {}, math.inf),
        ([0, 0], {"direction": "low"}, -math.inf),
        ([0, 1], {"sample_weight": [1, 0]}, math.inf),
    ],
)
def test_without_positives_it_warns_and_flags_nothing(name, labels, options, nothing):
    for method in METHODS:
        with pytest.warns(InputWarning, match="No row is positive") as caught:
            assert choose_threshold(labels, [0.1, 0.2], objective(name), method, **options) == nothing
        assert caught[0].filename == __file__


@pytest.mark.parametrize("reordered", list(COLUMNS)[1:])
def test_a_column_with_another_index_gets_a_warning(reordered):
    columns = {name: pd.Series(values) for name, values in COLUMNS.items()}
    aligned = choose_threshold(**columns, objective="cost")
    columns[reordered].index = columns[reordered].index[::-1]
    with pytest.warns(InputWarning, match="paired by position"):
        assert choose_threshold(**columns, objective="cost") == aligned


@pytest.mark.parametrize("masked", COLUMNS)
def test_a_masked_entry_is_a_missing_one(masked):
    def choose(mask):
        return choose_threshold(
            **COLUMNS | {masked: np.ma.array(COLUMNS[masked], mask=mask)}, objective="cost"
        )

    assert choose(False) == choose_threshold(**COLUMNS, objective="cost")
    with pytest.raises(InputError, match="missing"):
        choose([0, 0, 1, 0, 0, 0])


@pytest.mark.parametrize("direction", decision.DIRECTIONS)
@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64, "Float32"])
def test_the_callers_own_array_gives_the_counts_reported(kind, direction):
    random, step = np.random.default_rng(0), np.finfo(kind.lower() if kind == "Float32" else kind).epsneg
    ranks = random.integers(1, 5, 200)
    labels = random.random(200) < np.where(ranks <= 2, 0.9, 0.05)
    scores = pd.Series(1 - step * (ranks if direction == "high" else 5 - ranks)).astype(kind)
    curve = sweep(labels, scores, direction=direction)
    thresholds = [decision.choose(curve, objective(name)) for name in OBJECTIVES]
    thresholds += [decision.safe_threshold(curve, name, 0.6).threshold for name in decision.FLOOR_OBJECTIVES]
    for threshold in [*thresholds, 1 - 2.4 * float(step)]:
        flagged = (scores >= threshold if direction == "high" else scores <= threshold).to_numpy(bool)
        assert (curve.at(threshold).tp, curve.at(threshold).flagged) == (labels[flagged].sum(), flagged.sum())
    assert curve.at(thresholds[0]).flagged == (ranks <= 2).sum()


@pytest.mark.parametrize(
    ("labels", "positive", "expected"),
    [
        (["T", "T", "F"], None, [1, 1, 0]),
        ([b"true", b"true", b"false"], None, [1, 1, 0]),
        (["1.0", "1", "0"], None, [1, 1, 0]),
        (["present", "missing", "present"], None, [0, 1, 0]),
        (["present", "missing", "present"], "present", [1, 0, 1]),
        (["none", "fraud", "none"], None, [0, 1, 0]),
        (["cat", "dog", "bird", "dog"], "dog", [0, 1, 0, 1]),
        ([0, 1, 2, 2], 1, [0, 1, 0, 0]),
    ],
)
def test_labels_of_other_spellings(labels, positive, expected):
    assert positive_mask(labels, positive).tolist() == expected


def test_the_rarer_class_goes_by_weight():
    assert sweep(["a", "a", "b"], [1, 2, 3], sample_weight=[1, 1, 50]).positives == 2


@pytest.mark.parametrize("name", OBJECTIVES)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"sample_weight": [90, 1, 5, 1]},
        {"groups": [1, 1, 2, 2]},
        {"prevalence": 0.01},
        {"times": [1, 2, 2, 1]},
    ],
)
def test_intervals_from_four_rows_stay_in_the_metrics_range(name, options):
    curve, goal = sweep([0, 0, 0, 1], [0.1, 0.2, 0.3, 0.9], **options), objective(name)
    with warnings.catch_warnings(action="ignore", category=InputWarning):  # four rows promise no floor
        expected = decision.outlook(curve, decision.choose(curve, goal), goal).expected
    assert goal.bounds[0] <= expected.low <= expected.value <= expected.high <= goal.bounds[1]
    ranking = decision.average_precision_interval(curve)
    assert 0 <= ranking.low < ranking.value == ranking.high == 1
    assert "positives" in decision.support(curve).too_few


@pytest.mark.parametrize("fit", [decision.fit_sigmoid, decision.fit_isotonic])
@pytest.mark.parametrize("options", [{}, {"sample_weight": [3, 1, 1, 2, 1, 1], "prevalence": 0.1}])
def test_a_calibrator_survives_pickling(fit, options):
    calibrator = fit(LABELS, SCORES, **options)
    assert pickle.loads(pickle.dumps(calibrator))(SCORES).tolist() == calibrator(SCORES).tolist()


@pytest.mark.parametrize("options", [{"miss_cost": 9}, {"beta": 2}, {"false_alarm_cost": SCORES}])
def test_an_option_that_the_objective_ignores_gets_a_warning(options):
    with pytest.warns(InputWarning, match=f"f1 ignores {next(iter(options))}"):
        choose_threshold(LABELS, SCORES, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sample_weight": [1, -1]}, "1 of the weights are negative"),
        ({"sample_weight": [0, 0]}, "Every weight is zero"),
        ({"sample_weight": [1]}, "2 labels but 1 weights"),
        ({"prevalence": 5}, "share between 0 and 1"),
        ({"groups": ["a", None]}, "groups are missing"),
        ({"groups": pd.Series([1, None], dtype="Int64")}, "groups are missing"),
        ({"times": ["2024-01-01", "soon"]}, "'soon' cannot be read"),
        ({"direction": "up"}, "no direction 'up'"),
        ({"objective": "fbeta"}, "needs a beta"),
        ({"objective": "cost", "miss_cost": [1, 2, 3]}, "2 labels but 3 costs of a miss"),
        ({"objective": "cost", "false_alarm_cost": [-1, 2]}, "negative or infinite"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, message):
    with pytest.raises(InputError, match=message):
        choose_threshold([0, 1], [0.1, 0.9], **options)
