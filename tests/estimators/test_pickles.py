import pickle
from pathlib import Path

import pytest
from sklearn.base import clone
from sklearn.naive_bayes import GaussianNB

from bench import ThresholdClassifier
from bench.estimators import pickles

X, RELEASED = pickle.loads((Path(__file__).parent / "released/format-1.pickle").read_bytes())


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("case", RELEASED)
def test_a_classifier_pickled_by_the_release_opens_whole(case, saved_again):
    then = RELEASED[case]
    model = pickle.loads(then["pickle"])
    model = pickle.loads(pickle.dumps(model)) if saved_again else model
    assert model.predict(X).tolist() == model.export().predict(X).tolist() == then["predictions"]
    assert model.held_out_.labels.tolist() == [then["labels"][row] for row in model.held_out_.rows]
    if then["fold_thresholds"] is None:
        assert model.rule_.to_dict() == model.assessment_.rule.to_dict() == then["decision"]
        assert 0 < model.rule_.evidence.new_rows.expected.value < 1
    else:
        assert model.threshold_ == model.assessment_.threshold == then["decision"]
        assert model.fold_thresholds_.tolist() == pytest.approx(then["fold_thresholds"])
    assert str(model.assessment_)
    fresh = ThresholdClassifier(model.estimator, cv=3, **then["options"])
    assert model.get_params() == fresh.get_params()
    assert (clone(model).fit(X, then["labels"]).predict(X) == fresh.fit(X, then["labels"]).predict(X)).all()


def test_a_later_format_is_refused(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(pickles, "FORMAT", pickles.FORMAT + 1)
        saved = pickle.dumps(ThresholdClassifier(GaussianNB()))
    with pytest.raises(ValueError, match="Upgrade Imbalance Lab"):
        pickle.loads(saved)
