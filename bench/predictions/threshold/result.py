"""The result of a check."""

from dataclasses import asdict, dataclass

from bench.decision import Counts, Interval, Money, Period, Promise, ReplayStep, Sweep, by_period, cost_curve
from bench.messages import Message, Voice
from bench.predictions.goal import Goal
from bench.predictions.loading import Predictions
from bench.predictions.result import Draft, Result
from bench.predictions.sections import column_settings
from bench.predictions.threshold.advice import advice
from bench.predictions.threshold.cautions import cautions
from bench.predictions.threshold.figure import check_figure
from bench.predictions.threshold.findings import Findings, find
from bench.predictions.threshold.report import sections
from bench.predictions.threshold.reviews import ReviewBand, describe_band


@dataclass(frozen=True)
class Summary:
    """A set of rows: the counts (sums of weights) and metrics at one threshold, and the ranking metrics."""

    tp: float
    fp: float
    fn: float
    tn: float
    accuracy: float
    precision: float
    recall: float
    f1: float
    average_precision: float
    roc_auc: float


@dataclass(frozen=True)
class NewRows:
    """The objective's metric on new rows, and its gain over the baseline if there is one.

    `source` is "test", "replay" or "corrected". `target_rate` is the rate that a target binds.
    """

    metric: str
    source: str
    expected: Interval
    gain: Interval | None
    target_rate: Interval | None


@dataclass(frozen=True)
class Step(Counts):
    """The counts at one of the few thresholds that coarse scores allow."""

    threshold: float


@dataclass(frozen=True)
class CostCurve:
    """The total cost at each of some ascending thresholds."""

    thresholds: list[float]
    costs: list[float]


@dataclass(frozen=True, repr=False)
class Assessment(Result):
    """`threshold` is infinite for "flag nothing". `default` is at the baseline."""

    label_column: str
    score_column: str
    positive: str
    objective: str
    method: str
    rows_left_out: int
    prevalence: float
    threshold: float
    threshold_interval: tuple[float, float]
    safe_threshold: float | None
    promise: Promise | None
    default: Summary | None
    selection: Summary
    test: Summary | None
    new_rows: NewRows
    average_precision_interval: tuple[float, float]
    band: ReviewBand | None
    every_threshold: list[Step]
    money: Money | None
    test_money: Money | None
    cost_curve: CostCurve | None
    periods: list[Period]
    test_periods: list[Period]
    replay: list[ReplayStep]


def check_threshold(given: Predictions, goal: Goal, say: Voice) -> Assessment:
    findings = find(given, goal)
    curve, test, outlook, threshold = findings.selection, findings.test, findings.outlook, findings.threshold
    return Assessment(
        _draft(findings, say),
        label_column=given.label_column,
        score_column=given.score_column,
        positive=given.positive,
        objective=goal.objective,
        method=goal.method,
        rows_left_out=given.left_out,
        prevalence=curve.positives / curve.rows,
        threshold=threshold,
        threshold_interval=findings.interval,
        safe_threshold=findings.safe_threshold,
        promise=findings.promise,
        default=None if findings.baseline is None else _summary(curve, findings.baseline),
        selection=_summary(curve, threshold),
        test=_summary(test, threshold) if test else None,
        new_rows=NewRows(
            outlook.metric, findings.source, outlook.expected, outlook.gain, findings.target_rate
        ),
        average_precision_interval=(findings.average_precision.low, findings.average_precision.high),
        band=describe_band(findings),
        every_threshold=[
            Step(threshold=score, **asdict(curve.at(score))) for score in findings.coarse_scores
        ],
        money=findings.money(curve),
        test_money=findings.money(test),
        cost_curve=_cost_curve(findings),
        periods=by_period(curve, threshold),
        test_periods=by_period(test, threshold) if test else [],
        replay=list(findings.replay.steps) if findings.replay else [],
    )


def _draft(findings: Findings, say: Voice) -> Draft:
    given, goal = findings.predictions, findings.goal
    settings = {
        **column_settings(given),
        "encoding": None if given.encoding == "utf-8" else given.encoding,
        **goal.settings,
        **{option: goal.used(option) for option in ("review_cost", "review_limit")},
        "baseline": findings.baseline,
    }
    return Draft(
        say,
        Message("threshold_title"),
        list(advice(findings)),
        sections(findings),
        [check_figure(findings, say)],
        list(cautions(findings)),
        given.notes,
        settings,
    )


def _cost_curve(findings: Findings) -> CostCurve | None:
    if findings.goal.objective != "cost":
        return None
    thresholds, costs = cost_curve(findings.selection, findings.objectives[findings.selection])
    return CostCurve(thresholds.tolist(), costs.tolist())


def _summary(curve: Sweep, threshold: float) -> Summary:
    counts = curve.at(threshold)
    metrics = {name: getattr(counts, name) for name in ("accuracy", "precision", "recall", "f1")}
    return Summary(
        **asdict(counts), **metrics, average_precision=curve.average_precision, roc_auc=curve.roc_auc
    )
