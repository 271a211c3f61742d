import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score, f1_score

from bench.experiments.catalog import find_studies
from bench.experiments.records import read_records
from bench.fitting import Part, Scores
from bench.fitting.fit import split_rows
from bench.fitting.several_classes import LongTailed
from bench.reporting.loading import load_report
from bench.studies.multi_class import experiment, measures, rivals
from bench.studies.multi_class.data import CLASS_TABLES, LEAST_A_CLASS, RealClasses
from bench.studies.multi_class.exhibits import EXAMPLE
from bench.studies.multi_class.names import EXAMPLE_CLASSES
from bench.studies.shared.real_tables import whole_table
from tests.checkout import ROOT

PRIORS = np.array([0.7, 0.2, 0.1])
SCORERS = {
    "macro-f1": lambda *pair: f1_score(*pair, average="macro"),
    "balanced-accuracy": balanced_accuracy_score,
}


def draw(rows, seed):
    random = np.random.default_rng(seed)
    probabilities = random.dirichlet(3 * PRIORS, rows)
    return Part(random.multinomial(1, probabilities).argmax(axis=1).astype(np.int8), probabilities)


@pytest.mark.parametrize("goal", measures.GOALS)
def test_the_rivals_reach_their_optimum_by_scikit_learns_measure(goal):
    labels, probabilities = draw(150, 0)

    def result(factors):
        return SCORERS[goal](labels, (probabilities * factors).argmax(axis=1))

    best = max(result(PRIORS**-power) for power in rivals.POWERS)
    assert result(rivals.tuned_power(labels, probabilities, goal, PRIORS)) == pytest.approx(best)
    found = rivals.searched_offsets(labels, probabilities, goal)
    moved = [np.where(own, np.exp(offset), found) for own in np.eye(3) for offset in rivals.OFFSETS[::5]]
    assert result(found) >= max(map(result, moved)) - 1e-9
    assert result(found) > result(1)


def test_no_test_label_reaches_a_rule():
    validation, test = draw(200, 1), draw(300, 2)

    def predicted(labels):
        scores = Scores(validation, Part(labels, test.scores), 100, 30, train_classes=(70, 20, 10))
        rows = [*measures.every_class(scores, {"training": "part"}), *measures.rarest_class_cut(scores, {})]
        return [row["predicted"] for row in rows]

    assert predicted(test.labels) == predicted(test.labels[::-1])


def test_every_arm_has_the_same_labelled_rows_and_copies_stay_on_one_side():
    part, whole = (experiment.fit("computing-jobs", 42, training=each) for each in ("part", "weighted"))
    train, validation, test = split_rows(part.data, part.split)
    all_rows, _, same_test = split_rows(whole.data, whole.split)
    assert all_rows.labels.size == train.labels.size + validation.labels.size
    assert same_test.features.equals(test.features)
    assert all_rows.features.merge(test.features).empty


def test_classes_are_numbered_from_the_commonest():
    sizes = np.bincount(RealClasses("nursery").load().labels)
    assert sizes.tolist() == sorted(sizes, reverse=True)
    assert sizes.min() >= LEAST_A_CLASS
    tail = np.bincount(LongTailed(classes=4, ratio=8, seed=0).load().labels)
    assert tail[:-1] / tail[1:] == pytest.approx(2, rel=0.05)


def test_the_example_names_its_classes_rightly():
    rows, table = RealClasses(EXAMPLE["dataset"]).load(), CLASS_TABLES[EXAMPLE["dataset"]]
    whole = whole_table(table.origin)[table.label].fillna(table.blank).value_counts(normalize=True)
    assert list(whole.index) == list(EXAMPLE_CLASSES)
    assert np.bincount(rows.labels) / rows.labels.size == pytest.approx(whole.to_numpy(), rel=0.2)


def test_the_headline_follows_from_each_classs_counts_with_plain_pandas():
    counts = pd.read_csv(ROOT / "docs/data/multi-class.classes.csv")
    f1 = 2 * counts.hits / (counts.support + counts.predicted)
    macro = f1.groupby([counts.training, counts.rule, counts.dataset, counts.seed]).mean()
    [study] = find_studies(["multi-class"])
    report = load_report(study, read_records(study.name, [ROOT / "docs/data"]), "en")
    gain = macro["part", "choose-rule"].mean() - macro["all", "argmax"].mean()
    assert report.gain("choose-rule").mean == pytest.approx(gain, abs=1e-5)
