"""`check` on a file with one probability column a class."""

import hashlib
import json
import shlex
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support
from typer.testing import CliRunner

from bench import Rule, assess_rule, choose_rule
from bench.cli import app
from bench.errors import InputError
from bench.messages import Voice
from bench.predictions import File, Options, run
from bench.reading.column import Column
from bench.reading.sheet import Sheet

NAMES = ["cat", "dog", "red fox"]


def draw(rows, seed, shares=(0.8, 0.14, 0.06), signal=1.5):
    """Labels, and the probabilities that are right for them."""
    random = np.random.default_rng(seed)
    codes = random.choice(len(shares), rows, p=shares)
    evidence = random.standard_normal((rows, len(shares))) + signal * np.eye(len(shares))[codes]
    return codes, softmax(signal * evidence + np.log(shares), axis=1).round(6)


CODES, P = draw(400, 0)
LABELS = np.array(NAMES)[CODES]
WEIGHTS = np.random.default_rng(1).integers(1, 5, CODES.size)
EXPECTED = choose_rule(CODES, P).evidence


def csv(labels=LABELS, headings=tuple(f"p_{name}" for name in NAMES), values=P, label="label", **more):
    frame = pd.DataFrame(values, columns=list(headings)).assign(**more)
    frame.insert(0, label, labels)
    return frame.to_csv(index=False)


def codes_of(result):
    return [each["code"] for each in result["warnings"]]


def named(*names):
    return np.array(names)[CODES]


ONE_HOT = {f"y_{name}": name == LABELS for name in NAMES}
SAME_ROWS = {
    "prefixed": (csv(), {}),
    "bare, beside features": (csv(headings=NAMES, label="animal", age=WEIGHTS, share=P[::-1, 0]), {}),
    "R": (csv(headings=[".pred_cat", ".pred_dog", ".pred_red.fox"], **{".pred_class": LABELS[::-1]}), {}),
    "Japanese": (csv(named("猫", "犬", "狐"), ["猫の確率", "犬の確率", "狐の確率"], label="正解"), {}),
    "numbers": (csv(CODES, ["p0", "p1", "p2"]), {}),
    "numbers within numbers": (csv(named(1, 10, 11), ["p_1", "p_10", "p_11"]), {}),
    "signs": (csv(named(1, 0, -1), ["P(1)", "P(0)", "P(-1)"]), {}),
    "grades": (csv(named("A", "A+", "A-"), ["A", "A+", "A-"]), {}),
    "names that could mark a gap": (csv(named("EU", "NA", "no"), ["EU", "NA", "no"]), {}),
    "a one-hot truth": (csv(**{name: hot.astype(int) for name, hot in ONE_HOT.items()}), {}),
    "the model's answer": (csv(label="true_class", predicted=np.array(NAMES)[P.argmax(axis=1)]), {}),
    "logits": (csv(headings=[f"logit_{name}" for name in NAMES], values=np.log(P) + WEIGHTS[:, None]), {}),
    "log-probabilities": (csv(values=np.log(P)), {}),
    "lists": (pd.DataFrame({"y": CODES, "proba": P.tolist()}).to_csv(index=False), {}),
    "a pattern": (csv(**{f"q_{name}": P[::-1, at] for at, name in enumerate(NAMES)}), {"score": "p_*"}),
    "named in order": (csv(named("z", "b", "k"), ["p0", "p1", "p2"]), {"classes": "z,b,k"}),
    "numbers named in order": (csv(named(2, 0, 1), ["p0", "p1", "p2"]), {"classes": "2,0,1"}),
}


@pytest.mark.parametrize("kind", SAME_ROWS)
def test_each_way_to_write_the_same_rows_gives_the_same_counts(check, kind):
    data, options = SAME_ROWS[kind]
    result = check(data, "--json", **options)
    assert result["argmax"]["confusion"] == EXPECTED.argmax.confusion.tolist()
    assert result["counts"]["confusion"] == EXPECTED.cross_fitted.confusion.tolist()
    assert set(codes_of(result)) <= {"rule_within_noise"}


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        (csv(headings=["p0", "p1", "p2"]), "order_assumed"),
        (csv(CODES + 1, ["p0", "p1", "p2"]), "order_assumed"),
        (csv(CODES, NAMES), "order_assumed"),
        (csv().partition("\n")[2], "order_assumed"),
        (csv(values=P * 100), "not_summing_to_one"),
        (csv(values=P / WEIGHTS[:, None]), "not_summing_to_one"),
        (csv() + "cat,0.5,,0.5\n,0.2,0.3,0.5\n", "left_out"),
        (csv(weight=WEIGHTS), "unused_weight"),
        (csv(date=pd.date_range("2024-01-01", periods=CODES.size)), "assumed_time"),
    ],
    ids=lambda each: each[:24],
)
def test_what_was_assumed_or_mended_is_told(check, data, warning):
    result = check(data, "--json")
    assert result["counts"]["confusion"] == EXPECTED.cross_fitted.confusion.tolist()
    assert warning in codes_of(result)


def test_columns_in_another_order_are_taken_by_name(check):
    result = check(csv(headings=["p_red fox", "p_dog", "p_cat"], values=P[:, ::-1]), "--json")
    assert result["classes"] == NAMES[::-1]
    assert result["argmax"]["confusion"] == EXPECTED.argmax.confusion[::-1, ::-1].tolist()


@pytest.mark.parametrize("headings", [NAMES, [f"p_{name}" for name in NAMES]])
def test_a_class_with_no_rows_keeps_its_column_and_leaves_the_macro_average(check, headings):
    result = check(csv(LABELS[CODES < 2], headings, P[CODES < 2]), "--json")
    assert (result["classes"], result["rows"][2]) == (NAMES, 0)
    assert result["argmax"]["macro"]["f1"] == pytest.approx(np.mean(result["argmax"]["f1"][:2]))
    assert "class_without_rows" in codes_of(result)


def test_the_test_rows_counts_are_scikit_learns_for_the_printed_rule(check, tmp_path):
    codes, held_out = draw(400, 5)
    (tmp_path / "test.csv").write_text(csv(codes, ["p2", "p1", "p0"], held_out[:, ::-1], w=WEIGHTS))
    result = check(
        csv(CODES, ["p0", "p1", "p2"], w=WEIGHTS), "--json", weight="w", test=tmp_path / "test.csv"
    )
    rule = Rule.from_dict(result["rule"])
    assert rule.power == choose_rule(CODES, P, sample_weight=WEIGHTS, evidence=False).power
    for name, said in (("counts", rule.predict(held_out)), ("argmax", held_out.argmax(axis=1))):
        assert result[name]["confusion"] == confusion_matrix(codes, said, sample_weight=WEIGHTS).tolist()
        for average in ("macro", "micro", "weighted"):
            theirs = precision_recall_fscore_support(codes, said, average=average, sample_weight=WEIGHTS)
            assert list(result[name][average].values()) == pytest.approx(theirs[:3])
    assert (result["source"], result["new_rows"]["expected"]["value"]) == (
        "test",
        result["counts"]["macro"]["f1"],
    )


def test_test_rows_never_move_the_rule_and_copies_are_no_test(check, tmp_path):
    parts = np.where(np.arange(CODES.size) < 250, "validation", "test")
    result = check(csv(part=parts), "--json", split="part")
    assert result["rule"]["shift"] == list(choose_rule(CODES[:250], P[:250], evidence=False).shift)
    assert sum(result["counts"]["support"]) == 150
    again = check(csv(), "--json", test=tmp_path / "predictions.csv")
    assert (again["source"], "same_rows" in codes_of(again)) == ("cross-fitted", True)


@pytest.mark.parametrize("digits", [3, 6])
@pytest.mark.parametrize(("first", "source"), [(80, "cross-fitted"), (200, "test")])
def test_test_rows_of_which_some_chose_the_rule_are_no_test(check, tmp_path, digits, first, source):
    header, *rows = csv(values=P.round(digits)).splitlines()
    (tmp_path / "later.csv").write_text("\n".join([header, *rows[first:]]))
    assert check("\n".join([header, *rows[:200]]), "--json", test=tmp_path / "later.csv")["source"] == source


def test_copies_within_a_group_are_no_more_evidence(check):
    copies = csv(np.tile(LABELS, 4), values=np.tile(P, (4, 1)), who=np.tile(np.arange(CODES.size), 4))

    def width(**options):
        expected = check(copies, "--json", **options)["new_rows"]["expected"]
        return expected["high"] - expected["low"]

    alone = EXPECTED.new_rows.expected
    assert width(group="who") == pytest.approx(alone.high - alone.low, rel=0.15)
    assert width() < 0.6 * width(group="who")
    assert "Do not use the rule" in check(csv(site="a"), group="site")


def test_costs_are_taken_by_name_and_the_reports_command_repeats_it(check, tmp_path, monkeypatch):
    costs, data = tmp_path / "costs.csv", csv()
    costs.write_text("true;red fox;cat;dog\ndog;2;4,5;0\ncat;1;0;1\nred fox;0;20;3\n")
    result = check(data, "--json", costs=costs, report=tmp_path / "report.md")
    matrix = [[0, 1, 1], [4.5, 0, 2], [20, 3, 0]]
    assert result["rule"]["costs"] == matrix
    assert result["counts"]["cost"] == np.sum(np.multiply(matrix, result["counts"]["confusion"]))
    assert result["counts"]["cost"] < result["argmax"]["cost"]
    report = (tmp_path / "report.md").read_text("utf-8")
    assert all(hashlib.sha256(each).hexdigest() in report for each in (data.encode(), costs.read_bytes()))
    monkeypatch.chdir(tmp_path)
    command = next(line for line in report.splitlines() if "imbalance-lab check" in line)
    repeated = json.loads(CliRunner().invoke(app, [*shlex.split(command)[1:], "--json"]).stdout)
    assert repeated["counts"] == result["counts"]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_classes_names_stay_text(check, tmp_path, lang):
    names = ["<img src=x>", "a\x1b[2J", "{rows}"]
    text = check(csv(named(*names), names), report=tmp_path / "report.html", lang=lang)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;img src=x&gt;" in page
    assert "<img" not in page
    assert "\x1b" not in text + page
    assert "{rows}" in text


def test_the_decision_follows_the_evidence():
    def decision(codes, probabilities):
        return assess_rule(codes, probabilities, lang="en").sections[0].lines[0]

    assert decision(*draw(3000, 0, signal=1)).startswith("Use the rule")
    assert decision(CODES, np.eye(3)[CODES]).startswith("Keep predicting")
    assert decision(CODES, P[::-1]).startswith("Do not act")


def test_one_class_against_the_rest_and_two_classes_beside_topics_still_get_a_threshold(check):
    assert check(csv(), "--json", positive="dog")["score_column"] == "p_dog"
    topics = csv(CODES.clip(0, 1), ["topic0", "topic1", "topic2"], P[::-1], score=1 - P[:, 0])
    assert check(topics, "--json")["score_column"] == "score"


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (csv() + "wolf,0.2,0.3,0.5\n", {}, "label “wolf” .first in row 402. has no column"),
        (csv(headings=["p_cat", "p_dog"], values=P[:, :2]), {}, "label “red fox” .* has no column"),
        (csv(values=P[:, [1, 0, 2]]), {}, "another order .* read as “dog”, “cat”, “red fox”"),
        (csv(named("z", "b", "k"), ["p0", "p1", "p2"]), {}, "read as “z”, “b”, “k”.*--classes"),
        (csv(headings=["p0", "p1", "p2"]) + "wolf,0.2,0.3,0.5\n", {}, "3 columns .* hold 4 classes"),
        (csv(headings=["p0", "p1", "p2"]), {"classes": "cat,dog"}, "names 2 classes"),
        (csv(), {"classes": "cat,cat,dog"}, "“cat” has more than one column"),
        (csv() + "cat,-0.2,0.7,0.5\n", {}, "“p_cat” holds “-0.2” in row 402"),
        (csv() + "cat,high,0.7,0.5\n", {}, "“p_cat” holds “high” in row 402"),
        (csv() + "cat,0,0,0\n", {}, "In row 402"),
        (csv(values=P - 0.5), {}, "do not hold probabilities"),
        (csv(**{f"q_{name}": P[::-1, at] for at, name in enumerate(NAMES)}), {}, "“p_cat”, “q_cat”"),
        (csv(label="first", second=LABELS[::-1]), {}, "More than one column could hold the true labels"),
        (csv(), {"prevalence": 0.1}, "--prevalence is only for two"),
        (csv(), {"miss_cost": 5}, "--miss-cost is only for two"),
        (csv(), {"objective": "mcc"}, "no objective “mcc”"),
        (csv(), {"objective": "cost"}, "needs --costs"),
        (csv(), {"objective": "macro-f1", "positive": "dog"}, "--objective is for three or more classes"),
    ],
    ids=lambda each: str(each)[-20:],
)
def test_what_cannot_be_read_is_named(check, data, options, message):
    with pytest.raises(InputError, match=message):
        check(data, **options)


@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ("0,1,1\n1,0,1\n1,1,0\n", "needs a header"),
        (",cat,dog,fox\ncat,0,1,1\ndog,1,0,1\nfox,1,1,0\n", "lacks the class “red fox”"),
        (",cat,dog,red fox\ncat,0,1,1\ndog,1,0,1\nred fox,lots,1,0\n", "holds “lots”"),
        (",cat,dog,red fox\ncat,1,0,0\ndog,0,1,0\nred fox,0,0,1\n", "the right one costs the most"),
    ],
)
def test_costs_that_cannot_be_used_are_named(check, tmp_path, costs, message):
    (tmp_path / "costs.csv").write_text(costs)
    with pytest.raises(InputError, match=message):
        check(csv(), costs=tmp_path / "costs.csv")


def test_many_classes_take_one_copy_of_the_table_and_list_the_commonest_mistakes(monkeypatch):
    monkeypatch.setattr("bench.decision.multiclass.subsample._CELLS", 20_000)
    codes, table = draw(60_000, 0, np.full(30, 1 / 30), signal=3)
    columns = [Column(f"p{at}", f"p{at}", values.copy()) for at, values in enumerate(table.T)]
    monkeypatch.setattr(File, "sheet", lambda *_: Sheet([Column("y", "y", codes), *columns]))
    tracemalloc.start()
    result = run("check", [File("rows", b"")], Options(), Voice("en", "shell"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2.2 * table.nbytes
    [confusion] = [section.table for section in result.sections if section.key == "confusion"]
    assert int(confusion[1][2]) == (result.counts.confusion * (1 - np.eye(30))).max()
