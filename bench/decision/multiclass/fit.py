"""From rows to a rule: correct the probabilities, then decide as if they were true.

Counting expected hits in place of the real ones is what steadies the rule. A search on the real ones
chases each of a rare class's few rows. Where the gain is too small to trust, the rule is the argmax.
"""

from dataclasses import replace

import numpy as np

from bench.decision.inputs import Floats, Ints
from bench.decision.multiclass.objective import RuleObjective
from bench.decision.multiclass.recalibration import Recalibration, recalibrate
from bench.decision.multiclass.rows import LabelledRows
from bench.decision.multiclass.rule import Rule
from bench.decision.multiclass.subsample import Subsample, draw_subsample

_ROUNDS = 30
_DIGITS = 4
_UNSEEN_ROWS = 0.5
"""Each class is credited with this much of a usual row, so that one with none has a share and an F1."""
_LEAST_GAIN = {"macro-f1": 0.2, "balanced-accuracy": 0.25}
"""In standard errors. Where the argmax is the best rule, a fitted one can seem to gain this much."""
_LEAST_POWER = 0.01


def fit_rule(rows: LabelledRows, chosen: Ints, goal: RuleObjective) -> Rule:
    sample = draw_subsample(rows, chosen)
    # The story under which the argmax is hardest to beat needs no evidence.
    fitted, story = recalibrate(sample, "balanced" if goal.name == "balanced-accuracy" else "sound")
    power, shift = _rounded(fitted.power), _rounded(fitted.shift)
    rule = Rule(rows.classes, goal.name, fitted.floor, power, shift, columns=rows.columns)
    if goal.costs is not None:
        return replace(rule, costs=tuple(map(tuple, goal.costs.tolist())))
    if goal.name == "balanced-accuracy" and story == "balanced":
        return _as_argmax(rule)  # the model was trained for just this
    chances = Recalibration(fitted.floor, np.array(power), np.array(shift))(sample.probabilities)
    find = _for_macro_f1 if goal.name == "macro-f1" else _for_balanced_accuracy
    scale, bar = find(chances, sample.mass, _UNSEEN_ROWS * float(np.min(sample.mass / sample.evidence)))
    gain, error = _gain_over_argmax(sample, chances, scale, bar)
    if gain <= _LEAST_GAIN[goal.name] * error:
        return _as_argmax(rule)
    return replace(rule, scale=_rounded(scale / scale.min()), bar=_rounded(bar))


def _as_argmax(rule: Rule) -> Rule:
    """Only the temperature stays, which changes no decision."""
    ones = np.ones(len(rule.classes))
    power, zeros = _rounded(ones * max(float(np.mean(rule.power)), _LEAST_POWER)), _rounded(0 * ones)
    return replace(rule, power=power, shift=zeros, scale=_rounded(ones), bar=zeros)


def _gain_over_argmax(sample: Subsample, chances: Floats, scale: Floats, bar: Floats) -> tuple[float, float]:
    """What the rule should gain on these rows if the chances are true, and how far luck would move that."""
    worth, rows = (chances - bar) * scale, np.arange(len(chances))
    ours, theirs = worth.argmax(axis=1), sample.probabilities.argmax(axis=1)
    squares = chances * scale**2
    at_stake = (squares[rows, ours] + squares[rows, theirs]) * (ours != theirs)
    gain = sample.mass @ (worth[rows, ours] - worth[rows, theirs])
    return float(gain), float(np.sqrt((sample.mass**2 / sample.evidence) @ at_stake))


def _for_balanced_accuracy(chances: Floats, mass: Floats, unseen: float) -> tuple[Floats, Floats]:
    return 1 / (mass @ chances + unseen), np.zeros(chances.shape[1])


def _for_macro_f1(chances: Floats, mass: Floats, unseen: float) -> tuple[Floats, Floats]:
    """Giving a row to a class adds (2 q - F1) / (its rows + its predictions) to that class's F1.

    The best rule gives each row to the class that gains most. Frank-Wolfe steps find the counts at which
    that rule reproduces itself.
    """
    size, rows = chances.shape[1], np.arange(len(chances))
    shares, chosen = mass @ chances, chances.argmax(axis=1)
    hits, predicted = np.zeros(size), np.zeros(size)
    for past in range(_ROUNDS):
        step = 2 / (past + 2)
        hits += step * (np.bincount(chosen, mass * chances[rows, chosen], size) - hits)
        predicted += step * (np.bincount(chosen, mass, size) - predicted)
        scale = 1 / (shares + predicted + 2 * unseen)
        bar = (hits + unseen * np.mean(2 * hits * scale)) * scale
        chosen = ((chances - bar) * scale).argmax(axis=1)
    return scale, bar


def _rounded(values: Floats) -> tuple[float, ...]:
    """The printed numbers are the rule itself, and no approximation of it."""
    return tuple(float(f"{value:.{_DIGITS}g}") for value in values)
