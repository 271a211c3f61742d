"""The numbers of the report: the rule, what it does on these rows, and what to expect on new ones."""

import math
import warnings
from dataclasses import dataclass, replace

import numpy as np

from bench.decision import InputWarning, Interval, Outlook, Sweep, sweep
from bench.decision.constants import ENOUGH, FEWEST_GROUPS
from bench.decision.inputs import Ints
from bench.decision.multiclass import ClassCounts, Evidence, Rule
from bench.decision.multiclass.choice import choose_for
from bench.decision.multiclass.objective import RuleObjective
from bench.decision.multiclass.order import shows_signal
from bench.decision.multiclass.outlook import argmax_of, counts_of, cross_fit, outlook_of
from bench.decision.multiclass.rows import LabelledRows
from bench.decision.rows.times import split_periods
from bench.predictions.loading import ClassPredictions
from bench.predictions.shifts import share_rows

_UNKNOWN = Interval(math.nan, -math.inf, math.inf)


@dataclass(frozen=True)
class RuleFindings:
    """`ruled` and `argmax` count rows that did not choose the rule: the test rows, or else cross-fitted ones.

    With a single group and no test there are none. `outlook` is then None, and they count the rows at hand.
    With too few groups or periods, `lacking` says so, and the outlook's intervals have no ends.
    """

    predictions: ClassPredictions
    goal: RuleObjective
    rule: Rule
    evidence: Evidence
    ruled: ClassCounts
    argmax: ClassCounts
    outlook: Outlook | None
    is_tested: bool
    has_signal: bool
    lacking: str | None

    @property
    def source(self) -> str:
        return "test" if self.is_tested else "cross-fitted" if self.outlook else "selection"


def find_rule(predictions: ClassPredictions, goal: RuleObjective, rule: Rule | None = None) -> RuleFindings:
    """`rule` is one that these rows have chosen already, with its evidence."""
    with warnings.catch_warnings(action="ignore", category=InputWarning):  # the report gives them itself
        rule = rule or choose_for(predictions.selection, goal)
    evidence, test = rule.evidence, predictions.test
    assert evidence is not None
    ruled, argmax, outlook = evidence.cross_fitted or evidence.counts, evidence.argmax, evidence.new_rows
    is_tested = test is not None and not share_rows(*map(_fingerprints, (predictions.selection, test)))
    if test is not None and is_tested:
        said, likeliest = rule.decide(test.table, test.kept), argmax_of(test)
        ruled, argmax = counts_of(test, said), counts_of(test, likeliest)
        outlook = outlook_of(test, goal, ruled, said, likeliest)
    has_signal = shows_signal(predictions.selection)
    judged = test if test and is_tested else predictions.selection
    lacking = "groups" if _has_few_groups(judged) else None
    if outlook and (times := predictions.test_times if is_tested else predictions.times) is not None:
        periods, names = split_periods(times)
        if len(names) < ENOUGH["periods"]:
            lacking = lacking or "periods"
        else:
            other = _across_periods(judged, periods, goal, rule if is_tested else None)
            outlook = _holding(outlook, other.expected, other.gain or other.expected)
    if outlook and lacking:
        outlook = _holding(outlook, _UNKNOWN, _UNKNOWN)
    return RuleFindings(
        predictions, goal, rule, evidence, ruled, argmax, outlook, is_tested, has_signal, lacking
    )


def _across_periods(rows: LabelledRows, periods: Ints, goal: RuleObjective, tested: Rule | None) -> Outlook:
    """With each period as a group. Unless the rows test a rule, each is decided by one of other periods."""
    groups = np.zeros(rows.labels.size, np.int64)
    groups[rows.kept] = periods
    rows = replace(rows, groups=groups)
    said = tested.decide(rows.table, rows.kept) if tested else cross_fit(rows, goal)
    assert said is not None
    return outlook_of(rows, goal, counts_of(rows, said), said, argmax_of(rows))


def _holding(outlook: Outlook, expected: Interval, gain: Interval) -> Outlook:
    """With its intervals widened to hold those."""
    return replace(
        outlook,
        expected=outlook.expected.holding(expected.low, expected.high),
        gain=outlook.gain and outlook.gain.holding(gain.low, gain.high),
    )


def _has_few_groups(rows: LabelledRows) -> bool:
    return rows.groups is not None and np.unique(rows.groups).size < min(FEWEST_GROUPS, rows.kept.size)


def _fingerprints(rows: LabelledRows) -> Sweep:
    """Each row as one score, which another row seldom has unless it is a copy."""
    labels = rows.labels[rows.kept]
    own, other = rows.table[rows.kept, labels], rows.table[rows.kept, labels - 1]
    return sweep(labels == 0, labels + math.pi * own + math.e * other)
