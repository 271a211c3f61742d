"""Each requirement against one set of rows: all of them, a segment, or the latest periods."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from bench.decision.audit.requirement import Requirement
from bench.decision.constants import TAIL
from bench.decision.counts import Counts
from bench.decision.curve import Sweep
from bench.decision.objective import Objective
from bench.decision.propagation import Interval
from bench.decision.uncertainty.rates import Evidence, evidence_on, joint_interval
from bench.decision.uncertainty.support import support

Verdict = Literal["met", "broken", "undecided"]

# Up to a thousand times the rows, in steps of 5%. A rate that needs more is as good as on its limit.
_MORE_ROWS = [1.05**step for step in range(1, 143)]


@dataclass(frozen=True)
class Finding:
    """`more_positives` is about how many more would decide, were the rate to stay as it is."""

    requirement: Requirement
    rate: Interval
    verdict: Verdict
    more_positives: int | None


@dataclass(frozen=True)
class Part:
    """`rows` and `positives` are real rows, whatever their weights. `counts` are sums of weights."""

    name: str
    rows: int
    positives: int
    counts: Counts
    lacking: Literal["groups"] | None
    findings: tuple[Finding, ...]

    @property
    def verdict(self) -> Verdict:
        return worst(each.verdict for each in self.findings)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=("met", "undecided", "broken").index, default="met")


def examine(
    name: str,
    curve: Sweep,
    threshold: float,
    requirements: Sequence[Requirement],
    costs: Objective,
    risk: float,
) -> Part:
    """`risk` is the chance, for each requirement that holds, of calling it broken."""
    findings = []
    for requirement in requirements:
        views = evidence_on(curve, threshold, requirement.metric, costs)
        verdict = verdict_on(views, requirement, risk)
        more = _more_rows(views, requirement, risk) if verdict == "undecided" else None
        positives = math.ceil(more * curve.positive_rows) if more and curve.positive_rows else None
        findings.append(Finding(requirement, joint_interval(views), verdict, positives))
    rows, counts = curve.positive_rows + curve.negative_rows, curve.at(threshold)
    lacking: Literal["groups"] | None = "groups" if support(curve).lacking == "groups" else None
    return Part(name, rows, curve.positive_rows, counts, lacking, tuple(findings))


def verdict_on(views: Sequence[Evidence], requirement: Requirement, risk: float = TAIL) -> Verdict:
    if all(each.shows(requirement.limit, above=requirement.at_least, risk=TAIL) for each in views):
        return "met"
    if all(each.shows(requirement.limit, above=not requirement.at_least, risk=risk) for each in views):
        return "broken"
    return "undecided"


def _more_rows(views: Sequence[Evidence], requirement: Requirement, risk: float) -> float | None:
    """As a multiple of the rows that there are."""

    def decides(factor: float) -> bool:
        return verdict_on([each.times(factor) for each in views], requirement, risk) != "undecided"

    step = bisect_left(_MORE_ROWS, True, key=decides)
    return _MORE_ROWS[step] - 1 if step < len(_MORE_ROWS) else None
