"""Long-tailed classes whose true probabilities are known, so that a rule's gain is measured without noise."""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from bench import choose_rule

MODELS = {
    "calibrated": lambda logits, shares: logits,
    "overconfident": lambda logits, shares: 2.5 * logits,
    "weighted": lambda logits, shares: logits - np.log(shares),
}


@dataclass(frozen=True)
class Case:
    """The commonest class is `ratio` times the rarest. So many of the rarest are `unsampled`: left out."""

    classes: int
    ratio: float
    apart: float
    rows: int
    model: str = "calibrated"
    unsampled: int = 0

    def gains(self, objective, draws, seed=0):
        """Over the argmax, on new rows. Every mistake costs the same, so for `cost` the argmax is best."""
        random, gains = np.random.default_rng(seed), []
        _, truth, new = self._draw(random, 4000)
        costs = 1 - np.eye(self.classes) if objective == "cost" else None
        while len(gains) < draws:
            labels, _, table = self._draw(random, self.rows)
            kept = labels < self.classes - self.unsampled
            if np.unique(labels[kept]).size > 1:
                with warnings.catch_warnings(action="ignore"):
                    rule = choose_rule(
                        labels[kept], table[kept], range(self.classes), objective, costs=costs, evidence=False
                    )
                gains.append(_expected(objective, truth, rule.predict(new)))
        return np.array(gains) - _expected(objective, truth, new.argmax(axis=1))

    def _draw(self, random, rows):
        shares = np.geomspace(self.ratio, 1, self.classes)
        labels = random.choice(self.classes, rows, p=shares / shares.sum())
        signal = random.normal(size=(rows, self.classes)) + self.apart * np.eye(self.classes)[labels]
        logits = self.apart * signal + np.log(shares)
        return labels, softmax(logits, axis=1), softmax(MODELS[self.model](logits, shares), axis=1)


def _expected(objective, truth, said):
    chosen = np.eye(truth.shape[1])[said]
    hits, sizes = (truth * chosen).sum(axis=0), truth.sum(axis=0)
    if objective == "cost":
        return hits.sum() / len(truth)
    return np.mean(2 * hits / (sizes + chosen.sum(axis=0)) if objective == "macro-f1" else hits / sizes)
