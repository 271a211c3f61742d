"""Writes format-1.pickle. Run it with the code of commit d1257e5 on PYTHONPATH, from another folder."""

import pickle
from pathlib import Path

import numpy as np
from sklearn.datasets import make_classification
from sklearn.naive_bayes import GaussianNB

from bench import ThresholdClassifier

X, y = make_classification(
    150, 4, n_informative=4, n_redundant=0, n_classes=3, weights=[0.7, 0.28], random_state=0
)
two = np.where(y, "fraud", "ok")
CASES = {
    "f1": ({}, two, {"groups": np.arange(150) // 2}),
    "recall": ({"objective": "recall", "target": 0.8}, two, {}),
    "sure recall": ({"objective": "recall", "target": 0.8, "confidence": 0.9}, two, {}),
    "rule": ({}, y, {}),
    "costs": ({"costs": [[0, 1, 1], [4, 0, 2], [9, 3, 0]]}, y, {}),
}

if __name__ == "__main__":
    saved = {}
    for name, (options, labels, rows) in CASES.items():
        model = ThresholdClassifier(GaussianNB(), cv=3, **options).fit(X, labels, **rows)
        _ = model.assessment_
        saved[name] = {
            "pickle": pickle.dumps(model),
            "options": options,
            "labels": labels.tolist(),
            "predictions": model.predict(X).tolist(),
            "decision": model.rule_.to_dict() if labels is y else model.threshold_,
            "fold_thresholds": None if labels is y else model.fold_thresholds_.tolist(),
        }
    Path(__file__).with_name("format-1.pickle").write_bytes(pickle.dumps((X, saved)))
