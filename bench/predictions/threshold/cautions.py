"""When a report warns, and of what."""

from collections.abc import Iterator

import numpy as np

from bench.decision import ENOUGH, FLOOR_OBJECTIVES, Reliability, Sweep, reliability, support
from bench.decision.rows.labels import number_text
from bench.messages import Message
from bench.predictions.cautions import are_graded, drift_caution, few_groups, ignored_options, score_cautions
from bench.predictions.formatting import as_loss, brief, figure, share, with_ends
from bench.predictions.loading.evidence import FEWEST_ROWS
from bench.predictions.sections import real_rows
from bench.predictions.shifts import prevalence_of
from bench.predictions.threshold.findings import Findings

_BINS = 10
_RARE = 0.25
_BEYOND_A_PROBABILITY = 2  # a linear model's overshoot stays under this
_MISPLACED_SHARE = 0.05
# How many standard errors it takes to be beyond noise.
_SHIFT_DEVIATIONS, _CALIBRATION_DEVIATIONS = 2.3, 2.5


def cautions(findings: Findings) -> Iterator[Message]:
    curve, (low, high) = findings.selection, findings.selection.span
    yield from findings.predictions.warnings
    yield from ignored_options(findings.goal)
    yield from score_cautions(findings.predictions, curve)
    if curve.roc_auc > 0.5 and not findings.has_signal:
        yield Message("no_signal", where=findings.where, roc_auc=figure(findings.judged.roc_auc))
    if are_graded(curve) and findings.baseline is None:
        yield Message("not_probabilities", low=brief(low), high=brief(high))
    for about in (_support, _test_rows, _outcome, _calibration):
        yield from about(findings)


def _support(findings: Findings) -> Iterator[Message]:
    curve, rows = findings.selection, support(findings.selection)
    if curve.positive_rows < ENOUGH["positives"]:
        yield Message("few_positives", {"positives": curve.positive_rows, "enough": ENOUGH["positives"]})
    else:
        for short, key in (("positives", "few_effective_positives"), ("negatives", "few_negatives")):
            if short in rows.too_few:
                yield Message(key, count=round(getattr(rows, short)), enough=ENOUGH[short])
    yield from few_groups(curve)
    if "periods" in rows.too_few:
        yield Message("few_periods", count=rows.periods or 0, enough=ENOUGH["periods"])


def _test_rows(findings: Findings) -> Iterator[Message]:
    if (test := findings.test) is None:
        return
    if findings.test_repeats_rows:
        yield Message("same_rows")
    if _are_on_two_scales(findings.selection, test):
        (low, high), (test_low, test_high) = (map(brief, each.span) for each in (findings.selection, test))
        yield Message("scale_differs", low=low, high=high, test_low=test_low, test_high=test_high)
    positives = round(support(test).positives) if test.positives and test.negatives else test.positive_rows
    if positives < ENOUGH["positives"]:
        yield Message("few_test_positives", {"positives": positives})
    result = findings.against_target(test.at(findings.threshold))
    if result and not result[1]:
        target = findings.goal.target or 0
        shown = figure(result[0]) if figure(result[0]) != figure(target) else brief(result[0], 8)
        bound = Message(findings.goal.objective)
        yield Message("target_missed", {"metric": bound, "value": shown, "target": number_text(target)})
    here, there = prevalence_of(findings.selection), prevalence_of(test)
    if findings.goal.prevalence is None and here.differs_from(there, _SHIFT_DEVIATIONS):
        yield Message("prevalence_differs", {"selection": share(here.share), "test": share(there.share)})


def _are_on_two_scales(*curves: Sweep) -> bool:
    """Such as probabilities beside percentages or logits."""
    bounded = any(each.are_probabilities and real_rows(each) >= FEWEST_ROWS for each in curves)
    return bounded and any(abs(end) > _BEYOND_A_PROBABILITY for each in curves for end in each.span)


def _outcome(findings: Findings) -> Iterator[Message]:
    if findings.drift:
        yield drift_caution(findings.drift)
    if findings.goal.objective in FLOOR_OBJECTIVES and findings.safe_threshold is None:
        rows = "negatives" if findings.goal.objective == "specificity" else "positives"
        more = Message(f"more_{findings.lacking or rows}")
        yield Message("floor_not_promised", target=number_text(findings.goal.target or 0), more=more)
    if (gain := findings.gain) is None or findings.outlook_lacking or findings.selection.roc_auc < 0.5:
        return
    metric, baseline = findings.outlook.metric, findings.baseline_text
    loss = with_ends(metric, as_loss(gain))
    if findings.loses:
        key = "worse_than_baseline" if gain.high < 0 else "may_be_worse"
        yield Message(key, {"metric": Message(metric), "baseline": baseline, **loss})
    elif gain.low <= 0 and findings.has_signal and are_graded(findings.selection):
        is_rare = findings.selection.positives <= _RARE * findings.selection.rows
        advice = Message("still_better_bet" if is_rare else "may_keep", baseline=baseline)
        yield Message("gain_within_noise", baseline=baseline, advice=advice)


def _calibration(findings: Findings) -> Iterator[Message]:
    """Warns when the positives that the scores misplace, beyond each bin's noise, are many for the minority.

    The usual calibration error would not do: it is tiny for a rare class, and large by chance for few rows.
    """
    curve = findings.selection
    are_chances = curve.are_probabilities and curve.direction == "high" and are_graded(curve)
    if not (are_chances and curve.roc_auc >= 0.5):
        return
    bins = _reliability(findings)
    spread = np.sqrt(bins.predicted * (1 - bins.predicted) / bins.effective_rows)
    noise = _CALIBRATION_DEVIATIONS * spread + 1 / bins.effective_rows
    gaps = np.maximum(np.abs(bins.observed - bins.predicted) - noise, 0)
    misplaced = gaps @ bins.rows / bins.rows.sum()
    if misplaced > _MISPLACED_SHARE * min(curve.positives, curve.negatives) / curve.rows:
        worst = gaps.argmax()
        shares = {"predicted": figure(bins.predicted[worst]), "observed": figure(bins.observed[worst])}
        yield Message("poor_calibration", shares)


def _reliability(findings: Findings) -> Reliability:
    curve, context = findings.selection, findings.predictions.context
    if not curve.is_unweighted or context.group is not None:
        return reliability(
            *findings.predictions.selection,
            bins=_BINS,
            sample_weight=context.weight,
            prevalence=findings.goal.prevalence,
            groups=context.group,
        )
    # The sweep's scores are sorted, so each bin is a slice of them.
    edges = np.arange(1, _BINS) / _BINS
    parts = [np.split(each.scores, each.scores.searchsorted(edges)) for each in curve.classes]
    sizes, sums = (np.array([list(map(total, each)) for each in parts], float) for total in (np.size, np.sum))
    used = np.flatnonzero(sizes.sum(axis=0))
    rows = sizes.sum(axis=0)[used]
    return Reliability(used, rows, sums.sum(axis=0)[used] / rows, sizes[0, used] / rows, rows)
