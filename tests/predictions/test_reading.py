import contextlib
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import rankdata

from bench.errors import InputError
from bench.messages import RefusalError, Voice
from bench.predictions.goal import Goal
from bench.predictions.loading import Picks, read_scored
from bench.predictions.threshold.result import check_threshold
from bench.reading.conventions import LIMITS
from bench.reading.table import read_bytes, read_table
from tests.predictions import kinds


def rows_of(case):
    options = dict(case.options)
    label, score, positive = (options.pop(each, None) for each in ("label", "score", "positive"))
    picks = Picks(label, [score] if score else [], positive, columns=options)
    return read_scored(read_table(case.data, name=case.name), picks)


@pytest.mark.parametrize("case", kinds.ANSWERS, ids=lambda case: case["file"])
def test_each_file_gives_the_answer_found_by_brute_force(check, case):
    arguments = ((kinds.FILES / case["file"]).read_bytes(), "--json", "--method=empirical", *case["args"])
    if "refused" in case:
        with pytest.raises(InputError) as refusal:
            check(*arguments)
        assert all(word in str(refusal.value) for word in case["refused"]["message_names"])
        return
    result = check(*arguments)
    assert result["threshold"] == pytest.approx(case["threshold"], rel=1e-9)
    for part in {"selection", "test"} & case.keys():
        assert {key: result[part][key] for key in case[part]} == pytest.approx(case[part], abs=1e-6)
    assert result["warnings"] or not case.get("warns")


@pytest.mark.parametrize("name", kinds.SAME_ROWS)
def test_each_way_of_writing_gives_exactly_the_same_rows(name):
    predictions = rows_of(kinds.SAME_ROWS[name])
    assert predictions.selection.is_positive.tolist() == (kinds.Y == 1).tolist()
    assert predictions.selection.scores.tolist() == kinds.P.tolist()
    assert predictions.left_out == 0


@pytest.mark.parametrize("name", kinds.SAME_ORDER)
def test_scores_on_another_scale_keep_their_order(name):
    case, note = kinds.SAME_ORDER[name]
    predictions = rows_of(case)
    assert rankdata(predictions.selection.scores).tolist() == rankdata(kinds.P).tolist()
    assert [each.key for each in predictions.notes] == [note]


@pytest.mark.parametrize("name", kinds.LOOKALIKES)
def test_a_column_that_was_not_named_is_pointed_out_and_not_used(name):
    more, key = kinds.LOOKALIKES[name]
    predictions = rows_of(kinds.Case(kinds.frame({"label": kinds.Y, "prob": kinds.P, **more})))
    assert [(each.key, each.values["column"]) for each in predictions.warnings] == [(key, list(more))]
    assert (predictions.selection.scores.tolist(), predictions.columns) == (kinds.P.tolist(), {})


@pytest.mark.parametrize("name", kinds.LEFT_OUT)
def test_unusable_rows_are_counted_and_reported(name):
    case, count = kinds.LEFT_OUT[name]
    predictions = rows_of(case)
    assert predictions.selection.scores.tolist() == kinds.P.tolist()
    assert (predictions.left_out, predictions.warnings[0].values) == (count, {"rows": count})


@pytest.mark.parametrize("name", kinds.REFUSED)
def test_a_refusal_names_the_cause_and_the_way_out(check, name):
    case, key, words = kinds.REFUSED[name]
    with pytest.raises(InputError) as refusal:
        check(case.data, name=case.name, **case.options)
    assert refusal.value.__context__.message.key == key
    assert [word for word in words if word not in str(refusal.value)] == []


def test_floats_are_read_to_the_last_bit():
    scores = np.random.default_rng(0).random(2000) ** 8
    text = kinds.frame({"y": np.arange(2000) % 2, "p": scores})
    assert rows_of(kinds.Case(text)).selection.scores.tolist() == scores.tolist()


def test_the_encoding_can_be_named(check):
    data = kinds.frame({"正解": kinds.Y, "確率": kinds.P}).encode("euc-jp")
    assert check(data, "--json", encoding="euc-jp")["label_column"] == "正解"
    for name, problem in [
        ("utf-8", "cannot be read as text"),
        ("nope", "no encoding"),
        ("hex", "no encoding"),
    ]:
        with pytest.raises(InputError, match=problem):
            check(data, encoding=name)


def test_a_file_past_the_limit_or_absent_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(LIMITS, "bytes", 100)
    with pytest.raises(RefusalError, match="larger than the limit"):
        read_bytes(kinds.FILES / "clean.csv")
    for path in (tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(RefusalError, match="Cannot read"):
            read_bytes(path)


@pytest.mark.parametrize(
    ("column", "values", "warning"),
    [
        ("set", ("Valid", "TEST"), None),
        ("区分", ("検証", "テスト"), None),
        ("is_test", (False, True), None),
        ("set", ("rest", "holdout"), None),
    ],
)
def test_a_split_column_is_read_by_its_words(column, values, warning):
    text = kinds.frame({"y": kinds.Y, "p": kinds.P, column: kinds.words(*values, kinds.SEX)})
    predictions = rows_of(kinds.Case(text, {"split": column}))
    assert predictions.selection.scores.tolist() == kinds.P[kinds.SEX == 0].tolist()
    assert predictions.test.scores.tolist() == kinds.P[kinds.SEX == 1].tolist()
    assert [each.key for each in predictions.warnings] == [warning] * bool(warning)


def test_training_rows_are_set_aside_and_an_unused_split_is_pointed_out():
    text = kinds.frame({"y": kinds.Y, "p": kinds.P, "set": ["train", "val", "test"] * 20})
    predictions = rows_of(kinds.Case(text, {"split": "set"}))
    assert predictions.selection.scores.tolist() == kinds.P[1::3].tolist()
    assert [(each.key, each.values) for each in predictions.warnings] == [("train_left_out", {"rows": 20})]
    assert [each.key for each in rows_of(kinds.Case(text)).warnings] == ["unused_split"]


def test_a_test_file_keeps_the_first_files_columns_and_positive_class(check, tmp_path):
    first, second = kinds.frame({"y": kinds.YES_NO, "p": kinds.P}), tmp_path / "test.csv"
    second.write_text("p;y\n0,9;YES\n0,1;yes\n0,8;no\n;no\n")
    result = check(first, "--json", test=second)
    assert [result["test"][key] for key in ("tp", "fp", "fn", "tn")] == [1, 1, 1, 0]
    assert (result["threshold"], result["rows_left_out"]) == (check(first, "--json")["threshold"], 1)
    for text, problem in [("y,q\nyes,0.1\n", "no column “p”"), ("y,p\n1,0.1\n", "class “1”")]:
        second.write_text(text)
        with pytest.raises(InputError, match=f"In the test rows: .*{problem}"):
            check(first, test=second)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.one_of(st.binary(max_size=60), st.randoms(use_true_random=True).map(kinds.damaged)))
def test_any_bytes_give_a_report_or_a_refusal(data):
    with contextlib.suppress(RefusalError):
        assessment = check_threshold(read_scored(read_table(data), Picks()), Goal(), Voice("en", "shell"))
        assert "nan" not in assessment.to_text().split() or b"nan" in data.lower()
        json.dumps(assessment.to_dict(), allow_nan=False)
