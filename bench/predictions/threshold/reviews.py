"""The band for review: two thresholds, and the rows in each of the three parts that they make."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from bench.decision import Band, Sweep, band_cost
from bench.decision.band import BandCounts, Cases
from bench.decision.rows.labels import number_text
from bench.messages import Message, Text
from bench.predictions.document import Section
from bench.predictions.formatting import amount, percent
from bench.predictions.sections import Grid, count_heading, headings
from bench.predictions.threshold.findings import Findings


@dataclass(frozen=True)
class BandOutcome:
    """The positives and negatives in each part, and the `cost` of all mistakes and reviews."""

    passed: Cases
    reviewed: Cases
    flagged: Cases
    cost: float


@dataclass(frozen=True)
class ReviewBand:
    """Flag the rows that reach `flag_from`, and review the others that reach `review_from`.

    The two are equal when no review pays, and infinite for a threshold that no row is to reach.
    """

    review_from: float
    flag_from: float
    selection: BandOutcome
    test: BandOutcome | None


def describe_band(findings: Findings) -> ReviewBand | None:
    if not (band := findings.band):
        return None
    test = _outcome(findings, band, findings.test) if findings.test else None
    return ReviewBand(band.review_from, band.flag_from, _outcome(findings, band, findings.selection), test)


def band_advice(findings: Findings, band: Band) -> Iterator[Message]:
    curve, (_, reviewed, flagged) = findings.judged, _ranges(findings, band)
    key = "advice_band_no_flags" if math.isinf(band.flag_from) else "advice_band"
    yield Message(key, flagged=flagged, reviewed=reviewed)
    outcome, spent = _outcome(findings, band, curve), findings.money(curve)
    yield Message(
        "advice_band_shares",
        where=findings.where,
        reviewed=percent(sum(outcome.reviewed) / curve.rows),
        recall=percent(1 - outcome.passed.positives / curve.positives),
    )
    if spent:
        key = "advice_band_money" if findings.goal.review_cost else "advice_band_mistakes"
        yield Message(key, cost=amount(outcome.cost), single=amount(spent.at_threshold))


def band_section(findings: Findings) -> Iterator[Section[Text]]:
    if not (band := findings.band):
        return
    curve, goal = findings.judged, findings.goal
    lines = []
    if goal.review_cost:
        lines.append(Message("band_price", cost=number_text(goal.review_cost)))
    if goal.review_limit:
        lines.append(Message("band_limit", share=f"{number_text(round(100 * goal.review_limit, 10))}%"))
    lines += [
        Message("band_on_test_rows" if findings.measured else "band_on_these_rows"),
        Message("band_trust"),
    ]
    counts = [count_heading(key, curve) for key in ("row_count", "positives", "negatives")]
    table: Grid = [[*headings("band_action", "band_scores"), *counts]]
    for part, scores, cases in zip(
        BandCounts._fields, _ranges(findings, band), band.split(curve), strict=True
    ):
        table.insert(1, [Message(f"band_{part}"), scores, *map(amount, (sum(cases), *cases))])
    yield Section("band", Message("band_title"), lines, table)


def _outcome(findings: Findings, band: Band, curve: Sweep) -> BandOutcome:
    cost = band_cost(curve, band, findings.objectives[curve], findings.goal.review_cost)
    return BandOutcome(*band.split(curve), float(cost))


def _ranges(findings: Findings, band: Band) -> tuple[Message, Message, Message]:
    """The scores that are passed, reviewed and flagged."""
    direction = findings.goal.direction
    low, high = findings.spell(band.review_from), findings.spell(band.flag_from)
    none = Message("no_scores")
    if math.isinf(band.review_from):
        return Message("all_scores"), none, none
    passed = Message(f"short_of_{direction}", threshold=low)
    if math.isinf(band.flag_from):
        return passed, Message(f"rule_{direction}", threshold=low), none
    between = Message(f"between_{direction}", low=low, high=high)
    return passed, none if low == high else between, Message(f"rule_{direction}", threshold=high)
