"""The verdict on a threshold: all rows, each segment and the latest periods, against every requirement."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from numpy.typing import ArrayLike

from bench.decision.audit.diagnosis import Diagnosis, measured_causes, open_causes
from bench.decision.audit.findings import Part, Verdict, examine, worst
from bench.decision.audit.repair import Repair, repair
from bench.decision.audit.requirement import Requirement
from bench.decision.constants import CONFIDENCE, TAIL
from bench.decision.curve import Sweep
from bench.decision.objective import Objective
from bench.decision.segments import segments_of
from bench.decision.uncertainty.periods import periods_between, undated
from bench.errors import InputError

# Without segments. The rest of the 5% is for the latest periods, and for the approximation under weights.
RISK_OF_ALL_ROWS = 0.04


@dataclass(frozen=True)
class Judgement:
    """`recent` holds the later half of the periods and the last one. They can break the verdict, so that a
    good past hides no bad present, but need not be decided for it to be met.

    `diagnosis` is of the first broken part among `recent`, `overall` and `segments`. `repair` is for the
    first broken one among `recent`, or else for all rows, and leaves no segment broken.
    """

    verdict: Verdict
    overall: Part
    segments: tuple[Part, ...]
    recent: tuple[Part, ...]
    more_positives: int | None
    diagnosis: Diagnosis | None
    repair: Repair | None


def judge(
    curve: Sweep,
    threshold: float,
    requirements: Sequence[str | Requirement],
    *,
    costs: Objective | None = None,
    by: ArrayLike | None = None,
    reference: Sweep | None = None,
) -> Judgement:
    """Holds a threshold that these rows did not choose to each requirement.

    It is `met` when every 95% interval lies on the right side, in each segment of `by` too. It is `broken`
    when a one-sided test says so, and all the tests together say so falsely at most 5% of the time.
    `reference` holds the rows that chose the threshold, which tell why it broke. With times, the earlier half
    stands in.

    >>> from bench import sweep
    >>> curve = sweep([1] * 200 + [0], [*range(200), 0])
    >>> [judge(curve, each, ["recall>=0.8"]).verdict for each in (20, 40, 60)]
    ['met', 'undecided', 'broken']
    """
    wanted = [Requirement.parse(each) for each in dict.fromkeys(requirements)]
    if not wanted:
        raise InputError('An audit needs a requirement, such as "recall>=0.8".')
    costs = costs or Objective("cost")
    segments, recent = ({} if by is None else segments_of(curve, by)), dict(_recent(curve))
    # All rows keep half of the risk, so that many small segments do not blunt the test that has most power.
    own = TAIL if segments else RISK_OF_ALL_ROWS
    shared = (1 - CONFIDENCE - own) / len(wanted) / max(len(segments) + len(recent), 1)
    held = partial(examine, threshold=threshold, requirements=wanted, costs=costs)
    overall = held("", curve, risk=own / len(wanted))
    latest, parts = (
        tuple(held(name, rows, risk=shared) for name, rows in each.items()) for each in (recent, segments)
    )
    verdict = worst([each.verdict for each in (overall, *parts)])
    if any(each.verdict == "broken" for each in latest):
        verdict = "broken"
    if verdict == "met":
        return Judgement(verdict, overall, parts, latest, None, None, None)
    present = next((recent[each.name] for each in latest if each.verdict == "broken"), curve)
    mended = repair([present, *segments.values()], threshold, wanted, costs)
    if verdict == "undecided":
        return Judgement(verdict, overall, parts, latest, _more_positives(overall, parts), None, mended)
    examined = zip((*latest, overall, *parts), (*recent.values(), curve, *segments.values()), strict=True)
    part, rows = next(each for each in examined if each[0].verdict == "broken")
    broken = [each.requirement for each in part.findings if each.verdict == "broken"]
    before = reference or (periods_between(curve, 0, len(curve.period_names) // 2) if recent else None)
    if before and all(each.positives and each.negatives for each in (before, rows)):
        diagnosis = measured_causes(before, rows, threshold, broken, costs)
    else:
        diagnosis = open_causes(
            rows, threshold, broken, costs, bool(repair([rows], threshold, wanted, costs))
        )
    return Judgement(verdict, overall, parts, latest, None, diagnosis, mended)


def _recent(curve: Sweep) -> Iterator[tuple[str, Sweep]]:
    names = curve.period_names
    for start in (len(names) // 2, len(names) - 1) if len(names) > 1 else ():
        name = names[-1] if start == len(names) - 1 else f"{names[start]} – {names[-1]}"
        yield name, undated(periods_between(curve, start, len(names)))


def _more_positives(overall: Part, segments: Sequence[Part]) -> int | None:
    """In all, until the first requirement is shown to be broken or the last to be met."""
    failing: list[float] = []
    holding: list[float] = []
    for part in (overall, *segments):
        for each in part.findings:
            if each.verdict == "undecided":
                more = (
                    each.more_positives * overall.positives / part.positives
                    if each.more_positives
                    else math.inf
                )
                fails = more < math.inf and not each.requirement.admits(each.rate.value)
                (failing if fails else holding).append(more)
    needed = min(failing) if failing else max(holding)
    return math.ceil(needed) if needed < math.inf else None
