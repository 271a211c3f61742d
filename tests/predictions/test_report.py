import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import bench
from bench.errors import InputError
from bench.messages import SENTENCES
from tests.predictions import kinds


def calibrated(rows, seed=0, shift=-3.0):
    random = np.random.default_rng(seed)
    chances = 1 / (1 + np.exp(-random.normal(shift, 1.5, rows)))
    return (random.random(rows) < chances).astype(int), chances


def codes(*arguments, **options):
    return [warning.code for warning in bench.assess(*arguments, **options).warnings]


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, lambda x: pd.Series(x).convert_dtypes()])
def test_assess_gives_what_the_command_prints(check, kind):
    result = bench.assess(
        kind(kinds.Y.tolist()), kind(kinds.P.tolist()), objective="cost", miss_cost=3
    ).to_dict()
    printed = check(
        kinds.frame({"labels": kinds.Y, "scores": kinds.P}), "--json", objective="cost", miss_cost=3
    )
    assert result == printed


@pytest.mark.parametrize("method", ["auto", "empirical"])
@pytest.mark.parametrize(
    ("objective", "target"),
    [("f1", None), ("youden", None), ("cost", None), ("recall", 0.8), ("precision", 0.4), ("budget", 0.05)],
)
def test_the_printed_threshold_gives_the_reported_counts(objective, target, method):
    (labels, scores), (test_labels, test_scores) = calibrated(5000), calibrated(5000, seed=1)
    result = bench.assess(
        labels, scores, objective, method, target=target, test_labels=test_labels, test_scores=test_scores
    )
    assert result.threshold == bench.choose_threshold(labels, scores, objective, method, target=target)
    printed = float(re.search(r"score is at least (\S+)\.\n", str(result))[1])
    for y, p, summary in [(labels, scores, result.selection), (test_labels, test_scores, result.test)]:
        assert (summary.tp, summary.fp) == ((p[y == 1] >= printed).sum(), (p[y == 0] >= printed).sum())


def test_the_figure_for_new_rows_says_where_it_comes_from():
    labels, scores = calibrated(400)
    alone = bench.assess(labels, scores, method="empirical")
    assert alone.new_rows.source == "corrected"
    assert alone.new_rows.expected.value < alone.selection.f1
    assert "the estimate above is corrected" in str(alone)
    test_labels, test_scores = calibrated(400, seed=1)
    tested = bench.assess(labels, scores, test_labels=test_labels, test_scores=test_scores)
    assert (tested.new_rows.source, tested.new_rows.expected.value) == ("test", pytest.approx(tested.test.f1))


def test_each_warning_comes_for_its_own_fault_alone():
    labels, scores = calibrated(20_000)
    assert codes(labels, scores) == []
    assert codes(labels, 1 - scores) == ["reversed_scores"]
    assert codes(labels, scores * 100) == ["not_probabilities"]
    assert codes(labels, scores >= 0.5) == ["hard_predictions"]
    assert codes(labels, scores * 0 + 0.2) == ["constant_scores"]
    assert codes(labels, scores / 3) == ["poor_calibration"]
    assert codes(*calibrated(20_000, shift=0), objective="youden") == ["gain_within_noise"]
    assert codes(labels, scores, objective="recall", target=0.9999) == ["floor_not_promised"]
    assert "few_positives" in codes(labels[:100], scores[:100])


def test_calibrated_scores_are_seldom_called_poorly_calibrated():
    alarms = [
        "poor_calibration" in codes(*calibrated(rows, seed)) for rows in (200, 2000) for seed in range(40)
    ]
    assert np.mean(alarms) <= 0.05


def test_flagging_nothing_is_null_in_json_and_words_in_the_report(check):
    data, options = "y,p\n0,0.9\n0,0.8\n1,0.1\n", {"objective": "cost", "miss_cost": 1, "method": "empirical"}
    assert check(data, "--json", **options)["threshold"] is None
    assert "Flag nothing" in check(data, **options)


def test_missing_values_in_python_are_left_out_and_counted():
    labels = pd.Series(["no", None, "yes", "no", "no", pd.NA], name="churn")
    result = bench.assess(labels, pd.Series([0.1, 0.2, 0.9, None, 0.3, 0.4], name="p"))
    assert (result.label_column, result.positive, result.rows_left_out) == ("churn", "yes", 3)


@pytest.mark.parametrize(
    ("arguments", "options", "problem"),
    [
        (([0, 1], [[0.9, 0.1], [0.2, 0.8]]), {}, r"\[:, 1\]"),
        (([0, 1, 1], [0.1, 0.9]), {}, "3 labels but 2 scores"),
        ((["a", "b"], [0.1, 0.9]), {}, "with `positive`"),
        (([0, 1], [0.1, 0.9]), {"test_labels": [0, 1]}, "Give both"),
        (([0, 1], [0.1, 0.9]), {"lang": "fr"}, "no language"),
        (([0, 1], [0.1, 0.9]), {"objective": "auc"}, "no objective"),
        (([0, 1], [0.1, 0.9]), {"target": 0.5}, "`target` goes with"),
    ],
)
def test_bad_arguments_are_refused_in_pythons_terms(arguments, options, problem):
    with pytest.raises(InputError, match=problem):
        bench.assess(*arguments, **options)


def test_the_language_follows_the_locale_and_links_follow_the_language(check, monkeypatch):
    assert "sample-size" not in check(kinds.BASIC)
    warning = check(kinds.BASIC, "--json")["warnings"][0]
    assert (warning["link"], warning["page"]) == (None, "en/sample-size/#how-many")
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    monkeypatch.setenv("IMBALANCE_LAB_SITE_URL", "https://example.org/lab/")
    assert "解説を読む: https://example.org/lab/sample-size/#how-many" in check(kinds.BASIC)
    with pytest.raises(InputError, match="表が見つかりません"):
        check("")


def test_both_languages_have_the_same_slots():
    for key, sentence in SENTENCES.items():
        english, japanese = (set(re.findall(r"\{.*?\}", sentence[each])) for each in ("en", "ja"))
        assert english == japanese, key


def test_the_users_text_stays_text(check):
    report = check(kinds.SAME_ROWS["hostile names"].data)
    assert (
        "“<img src=x onerror=alert(1)>\\u001b[2J”. Scores: “$\\x{label}$”. Positive class: “=1+1”" in report
    )


def test_the_plot_is_drawn_in_the_reports_language(check, tmp_path, recwarn):
    check(kinds.SAME_ROWS["hostile names"].data, plot=tmp_path / "curves.svg", lang="ja")
    assert "選んだしきい値" in (tmp_path / "curves.svg").read_text("utf-8")
    assert not [warning for warning in recwarn if "Glyph" in str(warning.message)]
    for name in ("curves.csv", "absent/curves.png"):
        with pytest.raises(InputError, match="Cannot write the plot"):
            check(kinds.BASIC, plot=tmp_path / name)


def test_importing_bench_stays_light():
    code = "import sys, bench; bench.assess; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"mkdocs", "matplotlib", "lightgbm", "pandas"} & set(loaded.split())
