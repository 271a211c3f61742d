"""Which columns and rows are taken from a sheet."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from bench.messages import RefusalError
from bench.predictions.loading import (
    Picks,
    read_costs,
    read_many_labels,
    read_models,
    read_predictions,
    same_cases,
)
from bench.reading import read_table


def sheet(**columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False).encode())


def draw(seed, rows=400):
    random = np.random.default_rng(seed)
    scores = (random.beta(1, 9, rows)).round(4)
    return (random.random(rows) < scores).astype(int), scores


Y, P = draw(0)
OTHER = (P + np.random.default_rng(1).random(Y.size) / 9).round(4)


@pytest.mark.parametrize("cut", [0.2, 0.45, 1])
@pytest.mark.parametrize(("verdict", "stem"), [("predict", "p"), ("pred_class", "pred_"), ("p_weight", "p_")])
def test_a_column_is_a_classs_only_if_that_class_is_among_the_labels(cut, verdict, stem):
    columns = {verdict: (cut < P).astype(int), f"{stem}0": (1 - P).round(4), f"{stem}1": P}
    assert read_predictions(sheet(actual=Y, **columns), Picks()).score_column == f"{stem}1"


def test_h2os_three_classes_are_three():
    shares = np.random.default_rng(0).dirichlet([9, 1, 1], 400)
    labels = (shares.cumsum(axis=1) < np.linspace(0, 0.999, 400)[:, None]).sum(axis=1)
    found = sheet(
        actual=labels, predict=shares.argmax(axis=1), **{f"p{each}": shares[:, each] for each in range(3)}
    )
    assert read_predictions(found, Picks()).selection.classes == (0, 1, 2)


def test_ratings_are_points_and_a_test_file_is_on_their_scale():
    points = np.minimum(P * 25, 10).astype(int)
    rated = sheet(y=Y, rating=[f"{each}/10" for each in points])
    found = read_predictions(rated, Picks(), sheet(y=[1, 0, 0], rating=["7", "3 out of 10", "2/5"]))
    assert found.selection.scores.tolist() == points.tolist()
    assert (found.test.scores.tolist(), found.conversion.key) == ([7, 3, 4], "note_points")
    mixed = read_predictions(sheet(y=[1, 0, 0], score=["7/10", "1/4", "0/5"]), Picks())
    assert (mixed.selection.scores.tolist(), mixed.notes[0].key) == ([0.7, 0.25, 0], "note_ratios")


def test_blanks_beside_a_mark_are_negatives_in_the_test_file_too():
    found = read_predictions(sheet(y=np.where(Y, "○", ""), p=P), Picks(), sheet(y=["", ""], p=[0.1, 0.2]))
    assert (found.selection.is_positive.tolist(), found.left_out) == ((Y == 1).tolist(), 0)
    assert (found.test.is_positive.tolist(), found.notes[0].key) == ([False, False], "note_blank")


@pytest.mark.parametrize("rest", ["test", "validation"])
def test_training_rows_never_choose(rest):
    found = read_predictions(sheet(y=Y, p=P, part=["train", rest] * 200), Picks(columns={"split": "part"}))
    assert (found.selection.scores.tolist(), found.test) == (P[1::2].tolist(), None)


def test_segments_keep_their_names_and_no_row_is_lost():
    found = read_predictions(
        sheet(y=Y, p=P, area=["EU", "NA", " eu", ""] * 100), Picks(columns={"by": "area"})
    )
    assert found.context.by.tolist() == ["EU", "NA", "EU", None] * 100


@pytest.mark.parametrize(
    ("cell", "positive", "is_positive"), [(0, None, False), ("yes", None, True), ("ok", "bad", False)]
)
def test_one_class_will_do_where_both_are_not_needed(cell, positive, is_positive):
    found = read_predictions(sheet(y=cell, p=P), Picks(positive=positive, needs_both=False))
    assert set(found.selection.is_positive) == {is_positive}


def test_many_labels_share_their_rows_and_may_have_no_positives():
    table = sheet(a=Y, b=np.where(Y, "no", "yes"), c=0, sa=P, sb=[None, *OTHER[1:]], sc=P / 2)
    found = read_many_labels(table, ["a", "b", "c"], Picks(scores=["sa", "sb", "sc"]), table)
    for each, truth, scores in zip(found, (Y, 1 - Y, 0 * Y), (P, OTHER, P / 2), strict=True):
        assert (
            each.selection.is_positive.tolist() == each.test.is_positive.tolist() == (truth[1:] == 1).tolist()
        )
        assert each.selection.scores.tolist() == scores[1:].tolist()
    with pytest.raises(RefusalError, match="in pairs"):
        read_many_labels(table, ["a", "b"], Picks(scores=["sa"]))


def test_a_row_pays_for_a_false_alarm_unless_it_is_positive_for_every_label():
    table = sheet(a=[1, 1, 0], b=[1, 0, 0], sa=P[:3], sb=P[3:6], miss=[1, 2, None], alarm=[None, 3, 4])
    picks = Picks(scores=["sa", "sb"], columns={"miss_cost": "miss", "false_alarm_cost": "alarm"})
    for each in read_many_labels(table, ["a", "b"], picks):
        assert (each.context.miss_cost.tolist(), each.context.false_alarm_cost.tolist()) == (
            [1, 2, 0],
            [0, 3, 4],
        )


def test_submissions_may_head_their_scores_as_the_labels_are_headed():
    names = [f"case-{each}" for each in IDS]
    columns = {"truth": np.where(Y, "bad", "ok"), "a": P, "b": OTHER}
    files = [replace(sheet(id=names, target=cells), source=file) for file, cells in columns.items()]
    for name, found in read_models(files, Picks()).models.items():
        assert found.selection.is_positive.tolist() == (Y == 1).tolist()
        assert found.selection.scores.tolist() == columns[name].tolist()


def test_a_stacked_model_may_be_called_none():
    names = np.repeat(["none", "mean"], Y.size)
    table = sheet(id=np.tile(IDS, 2), model=names, y=np.tile(Y, 2), score=np.append(P, OTHER))
    assert list(read_models([table], Picks()).models) == ["none", "mean"]


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        (",2,1,0\n0,5,1.5,0\n2,0,4,1200\n1,3,0,2\n", [0, 1, 2]),
        ("2 1 0\n0 5 1.5 0\n2 0 4 1200\n1 3 0 2\n", [0, 1, 2]),
        ("true,2,1,0\n0,5,1.5,0\n2,0,4,1200\n1,3,0,2\n", [0, 1, 2]),
        ("Costs\n\n;c;NA;a\na;5;1,5;0\nc;0;4;1.200 €\nNA;3;0;2\n", ["a", "NA", "c"]),
        ("c,b,a\na,5,1.5,0\nc,0,4,1200\nb,3,0,2\n", ["a", "b", "c"]),
    ],
)
def test_a_cost_matrix_is_read_as_any_file_is(text, classes):
    assert read_costs(read_table(text.encode()), classes).tolist() == [[0, 1.5, 5], [2, 0, 3], [1200, 4, 0]]


IDS = np.random.default_rng(2).permutation(10_000)[:400]
MIXED = np.random.default_rng(3).permutation(400)[:380]
BY_LABEL = np.argsort(Y, kind="stable")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"y": Y, "p": P}, {"y": Y, "p": OTHER}),
        ({"y": Y, "p": P}, {"y": Y, "p": draw(5)[1]}),
        ({"y": Y, "lgbm": P}, {"y": Y, "forest": OTHER}),
        ({"id": IDS, "y": Y, "p": P}, {"id": IDS[MIXED], "y": Y[MIXED], "p": OTHER[MIXED]}),
        ({"id": IDS, "y": Y, "p": P}, {"id": IDS[MIXED], "p": OTHER[MIXED]}),
    ],
)
def test_another_models_scores_are_no_test_and_can_be_compared(first, second):
    with pytest.raises(RefusalError, match="compare"):
        read_predictions(sheet(**first), Picks(), sheet(**second))
    files = [
        type(each)(each.columns, source=name)
        for name, each in (("a", sheet(**first)), ("b", sheet(**second)))
    ]
    assert list(read_models(files, Picks()).models) == ["a", "b"]


def test_files_sorted_by_label_are_told_apart_by_their_scores():
    first = sheet(y=Y[BY_LABEL], p=P[BY_LABEL])
    assert same_cases(first, sheet(y=Y[BY_LABEL], p=OTHER[BY_LABEL]), Picks())
    assert not same_cases(first, sheet(y=Y[BY_LABEL], p=draw(5)[1]), Picks())


@pytest.mark.parametrize("order", [np.arange, lambda rows: np.argsort(P)])
def test_real_test_rows_are_not_taken_for_another_model(order):
    labels, scores = draw(7)
    own = np.arange(400) if order is np.arange else np.argsort(scores)
    first = sheet(id=range(400), y=Y[order(400)], p=P[order(400)])
    assert not same_cases(first, sheet(id=range(400), y=labels[own], p=scores[own]), Picks())
    assert not same_cases(first, first, Picks())
    in_turn = np.arange(400) % 10 == 0
    assert not same_cases(sheet(y=in_turn, p=P), sheet(y=in_turn, p=scores), Picks())
