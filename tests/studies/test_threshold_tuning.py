from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score, confusion_matrix, f1_score

from bench.fitting.scores import Part, Scores
from bench.studies.shared.protocol import MISS_COST, threshold_rules


def part(seed):
    generator = np.random.default_rng(seed)
    labels = (generator.random(80) < 0.2).astype(np.int8)
    return Part(labels, 1 / (1 + np.exp(2 - 2 * labels - generator.normal(size=80))))


def saving(labels, flagged):
    _, false_alarms, misses, _ = confusion_matrix(labels, flagged).ravel()
    return -(false_alarms + MISS_COST * misses)


def thresholds(scores):
    return {row["rule"]: row["threshold"] for row in threshold_rules(scores, {})}


SCORES = Scores(part(0), part(1), 160, 32)


@pytest.mark.parametrize(
    ("rule", "rows", "metric"),
    [
        ("f1", SCORES.validation, f1_score),
        ("youden", SCORES.validation, balanced_accuracy_score),
        ("cost", SCORES.validation, saving),
        ("f1-on-test", SCORES.test, f1_score),
    ],
)
def test_each_rule_is_the_best_on_its_rows_by_scikit_learn(rule, rows, metric):
    best = max(metric(rows.labels, rows.scores >= each) for each in rows.scores)
    assert metric(rows.labels, rows.scores >= thresholds(SCORES)[rule]) == pytest.approx(best)


def test_other_test_rows_move_only_the_threshold_that_peeks():
    before, after = thresholds(SCORES), thresholds(replace(SCORES, test=part(2)))
    assert [rule for rule in before if before[rule] != after[rule]] == ["f1-on-test"]
