"""How often an audit is wrong, by simulation: a share of the samples, against the share allowed."""

import math
from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

import numpy as np

from bench.decision import Objective, Sweep, sweep
from bench.decision.audit import Requirement
from bench.decision.audit.findings import examine
from bench.decision.audit.judgement import RISK_OF_ALL_ROWS, judge
from bench.decision.uncertainty.rates import RATES, rate_of
from tests.benchmarks.timing import Result

DRAWS, DRAWS_WITH_SEGMENTS, SEGMENTS = 1000, 300, 20
POSITIVES, SHARE, FALSE_ALARMS = 200, 0.2, 0.1
KINDS = ("plain rows", "weights", "groups")
RISK, POWER = 0.05, 0.85


def measure() -> Iterator[Result]:
    cells = [SHARE * 0.8, (1 - SHARE) * FALSE_ALARMS, SHARE * 0.2, (1 - SHARE) * (1 - FALSE_ALARMS)]
    on_the_limit = [Requirement(name, True, float(rate_of(name, cells, (5, 1)))) for name in RATES]
    for kind in KINDS:
        random = np.random.default_rng(KINDS.index(kind))
        parts = (
            examine("", _rows(random, kind, 0.8), 0, on_the_limit, Objective("cost"), RISK_OF_ALL_ROWS)
            for _ in range(DRAWS)
        )
        verdicts = np.array([[each.verdict for each in part.findings] for part in parts])
        for verdict in ("broken", "met"):
            worst = float((verdicts == verdict).mean(axis=0).max())
            yield (
                f"On its limit and called {verdict}, the worst of six rates, {kind}",
                worst,
                RISK,
                "1 or less",
            )
        by = np.arange(round(5 * POSITIVES / SHARE)) % SEGMENTS
        broken = [_is_broken(_rows(random, kind, 0.8, 5), by) for _ in range(DRAWS_WITH_SEGMENTS)]
        yield (
            f"On its limit and called broken, {SEGMENTS} segments, {kind}",
            float(np.mean(broken)),
            RISK,
            "1 or less",
        )
        broken = [_is_broken(_rows(random, kind, 0.7)) for _ in range(DRAWS_WITH_SEGMENTS)]
        yield f"A recall of 0.7 against 0.8 called broken, {kind}", float(np.mean(broken)), POWER, "1 or more"


def _is_broken(curve: Sweep, by: Any = None) -> bool:
    return judge(curve, 0, ["recall>=0.8"], by=by).verdict == "broken"


def _rows(random: np.random.Generator, kind: str, recall: float, times: int = 1) -> Sweep:
    """With that true recall at 0. Weights are lognormal, and groups of 10 rows share half the noise."""
    size = round(times * POSITIVES / SHARE)
    labels, noise = random.random(size) < SHARE, random.normal(size=size)
    options: dict[str, Any] = {}
    if kind == "weights":
        options["sample_weight"] = random.lognormal(0, 0.75, size)
    if kind == "groups":
        groups = options["groups"] = np.arange(size) // 10
        noise = (noise + random.normal(size=size)[groups]) / math.sqrt(2)
    shifts = np.where(labels, NormalDist().inv_cdf(recall), NormalDist().inv_cdf(FALSE_ALARMS))
    return sweep(labels, noise + shifts, **options)
