"""Many samples from one population: what `bench.decision` says of each, against the truth."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

import numpy as np

from bench import decision
from bench.decision import Interval, Objective, Sweep
from bench.experiments.design import Point, Row
from bench.studies.methods.populations import SAMPLINGS, Population

POPULATION = Population(share=0.05, separation=2)
DRAWS = 200
DRAWS_WITH_AUTO = 60
"""Choosing with `auto` takes three times as long as all the rest."""
FLOORS = {"recall": 0.7, "precision": 0.3}
CONFIDENCE = 0.95

_F1, _COST = Objective("f1"), Objective("cost")

COLUMNS = {
    "sampling": ("How the rows were drawn from the population.", "母集団からのデータの取り方。"),
    "positives": (
        "The positives that a sample holds on average, before any thinning.",
        "標本に含まれる陽性の平均件数（間引く前）。",
    ),
    "statement": (
        "What was stated. f1, cost: an interval at a threshold fixed beforehand. auto: an interval for F1 at "
        "the threshold chosen on the sample. pr-auc, threshold: an interval for PR-AUC, or for the best "
        "threshold. recall-floor, precision-floor: a floor. naive: as f1, with the weights, prevalence and "
        "groups left out.",
        "検証した対象。f1とcostは事前に決めたしきい値での区間、autoは標本で選んだしきい値でのF1の区間、"
        "pr-aucとthresholdはPR-AUCと最適なしきい値の区間、recall-floorとprecision-floorは下限の保証。"
        "naiveは、重み・陽性率・グループを指定しなかった場合のf1。",
    ),
    "draws": ("The samples drawn that hold both classes.", "両方のクラスを含んでいた標本の数。"),
    "warned": ("Those with a warning that the rows are too few.", "そのうち、件数不足の警告が出た数。"),
    "stated": (
        "Those for which the statement was made. A floor may be declined, and with too few groups all are.",
        "区間または保証を示した標本の数。下限の保証は、見送られることがあります。グループが少なすぎると、区間も示しません。",
    ),
    "wrong": ("Those for which it was made, and false.", "示した区間または保証が外れた標本の数。"),
    "width": ("The intervals' mean width.", "区間の幅の平均。"),
    "needed_width": (
        "The width of the middle 95% of the estimate's errors.",
        "推定値の誤差のうち、中央の95%が収まる幅。",
    ),
}


class Outcome(NamedTuple):
    holds: bool | None
    """None where the statement was declined."""
    width: float = np.nan
    error: float = np.nan


def measure(point: Point) -> Iterator[Row]:
    random = np.random.default_rng([crc32(point["sampling"].encode()), point["positives"]])
    best = {goal: POPULATION.best(goal) for goal in (_F1, _COST)}
    outcomes: dict[str, list[tuple[bool, Outcome]]] = defaultdict(list)
    for draw in range(DRAWS):
        rows = SAMPLINGS[point["sampling"]](random, POPULATION, point["positives"])
        if rows["labels"].all() or not rows["labels"].any():
            continue
        curve = decision.sweep(**rows)
        found = dict(_statements(curve, best))
        found["naive"] = _outlook(decision.sweep(rows["labels"], rows["scores"]), best[_F1], _F1)
        if draw < DRAWS_WITH_AUTO:
            found["auto"] = _outlook(curve, decision.choose(curve), _F1, held_out=False)
        support = decision.support(curve)
        for statement, outcome in found.items():
            declined = support.lacking and statement != "naive"
            outcomes[statement].append((bool(support.too_few), Outcome(None) if declined else outcome))
    for statement, each in outcomes.items():
        yield {"statement": statement, **_tally(each)}


def _statements(curve: Sweep, best: dict[Objective, float]) -> Iterator[tuple[str, Outcome]]:
    for goal, threshold in best.items():
        yield goal.name, _outlook(curve, threshold, goal)
    yield "pr-auc", _against(decision.average_precision_interval(curve), POPULATION.average_precision)
    low, high = decision.threshold_interval(curve, curve.best(_F1))
    yield "threshold", Outcome(low <= best[_F1] <= high)
    for metric, target in FLOORS.items():
        safe = decision.safe_threshold(curve, metric, target, confidence=CONFIDENCE).threshold
        holds = None if safe is None else getattr(POPULATION.counts(safe), metric) >= target
        yield f"{metric}-floor", Outcome(holds)


def _outlook(curve: Sweep, threshold: float, goal: Objective, held_out: bool = True) -> Outcome:
    expected = decision.outlook(curve, threshold, goal, baseline=None, held_out=held_out).expected
    return _against(expected, goal.measure(POPULATION.counts(threshold)))


def _against(interval: Interval, truth: float) -> Outcome:
    return Outcome(
        interval.low <= truth <= interval.high, interval.high - interval.low, interval.value - truth
    )


def _tally(draws: list[tuple[bool, Outcome]]) -> Row:
    warned, outcomes = zip(*draws, strict=True)
    holds, all_widths, all_errors = zip(*outcomes, strict=True)
    measured = ~np.isnan(all_errors)
    widths, errors = (
        np.array(each)[measured] if measured.any() else [np.nan] for each in (all_widths, all_errors)
    )
    return {
        "draws": len(draws),
        "warned": sum(warned),
        "stated": len(draws) - holds.count(None),
        "wrong": holds.count(False),
        "width": np.mean(widths),
        "needed_width": np.ptp(np.quantile(errors, [0.025, 0.975], method="median_unbiased")),
    }
