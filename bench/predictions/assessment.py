"""The result of a check, as text for people and as plain data for scripts."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any

from bench.decision import Interval, Money, Period, ReplayStep, Sweep, by_period, cost_curve
from bench.messages import Voice
from bench.predictions.cautions import cautions
from bench.predictions.document import Caution as Caution
from bench.predictions.document import Document, Reportable, with_warnings
from bench.predictions.findings import Findings
from bench.predictions.handout import handout
from bench.predictions.inputs import COSTS
from bench.predictions.report import sections
from bench.predictions.section import Section, as_text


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

    `source` is "test", "replay" or "corrected".
    """

    metric: str
    source: str
    expected: Interval
    gain: Interval | None


@dataclass(frozen=True)
class CostCurve:
    """The total cost at each of some ascending thresholds."""

    thresholds: list[float]
    costs: list[float]


@dataclass(frozen=True, repr=False)
class Assessment(Reportable):
    """Print it to read the report, or `save` it to hand on. `threshold` is infinite for "flag nothing".

    `default` is at the baseline. `settings` holds each option of the command as it was used.
    """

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
    default: Summary | None
    selection: Summary
    test: Summary | None
    new_rows: NewRows
    warnings: list[Caution]
    _sections: list[Section] = field(compare=False)
    _document: Document = field(compare=False)
    settings: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    average_precision_interval: tuple[float, float] | None = None
    money: Money | None = None
    test_money: Money | None = None
    cost_curve: CostCurve | None = None
    periods: list[Period] = field(default_factory=list)
    test_periods: list[Period] = field(default_factory=list)
    replay: list[ReplayStep] = field(default_factory=list)

    @property
    def sections(self) -> list[Section]:
        """The report, part by part: the decision first and any warnings last."""
        return self._sections

    def document(self) -> Document:
        return self._document

    def to_dict(self) -> dict[str, Any]:
        """What `check --json` prints: None stands for any number that JSON lacks."""
        return {key: as_json(value) for key, value in asdict(self).items() if not key.startswith("_")}

    def to_text(self, width: int | None = None) -> str:
        """The report, with its English sentences wrapped at `width` columns."""
        return as_text(self._sections, width)

    def __repr__(self) -> str:
        return self.to_text()


def describe(findings: Findings, say: Voice) -> Assessment:
    given, outlook, threshold = findings.predictions, findings.outlook, findings.threshold
    warnings = [Caution.of(each, say) for each in cautions(findings)]
    parts, settings = sections(findings, say, len(warnings)), _settings(findings)
    return Assessment(
        label_column=given.label_column,
        score_column=given.score_column,
        positive=given.positive,
        objective=findings.goal.objective,
        method=findings.goal.method,
        rows_left_out=given.left_out,
        prevalence=findings.selection.positives / findings.selection.rows,
        threshold=threshold,
        threshold_interval=findings.interval,
        safe_threshold=findings.floor.threshold if findings.floor else None,
        default=None if findings.baseline is None else _summary(findings.selection, findings.baseline),
        selection=_summary(findings.selection, threshold),
        test=_summary(findings.test, threshold) if findings.test else None,
        new_rows=NewRows(outlook.metric, findings.source, outlook.expected, outlook.gain),
        warnings=warnings,
        _sections=with_warnings(parts, warnings, say),
        _document=handout(findings, parts, warnings, settings, say),
        settings=settings,
        notes=list(map(say.say, given.notes)),
        average_precision_interval=(findings.average_precision.low, findings.average_precision.high),
        money=findings.money(findings.selection),
        test_money=findings.money(findings.test),
        cost_curve=_cost_curve(findings),
        periods=by_period(findings.selection, threshold),
        test_periods=by_period(findings.test, threshold) if findings.test else [],
        replay=list(findings.replay.steps) if findings.replay else [],
    )


def _settings(findings: Findings) -> dict[str, Any]:
    """None for an option that played no part. UTF-8 needs no naming."""
    given, goal = findings.predictions, findings.goal
    options = ("objective", "method", "target", "beta", *COSTS, "prevalence", "direction")
    return {
        "label": given.label_column,
        "score": given.score_column,
        "positive": given.positive,
        **{role: given.columns.get(role) for role in ("split", "weight", "group", "time")},
        "test": given.test_source,
        "encoding": None if given.encoding == "utf-8" else given.encoding,
        **{
            name: each if isinstance(each := goal.used(name), str | None) else float(each) for name in options
        },
        "baseline": findings.baseline,
    }


def _cost_curve(findings: Findings) -> CostCurve | None:
    if findings.goal.objective != "cost":
        return None
    thresholds, costs = cost_curve(findings.selection, findings.objective(findings.selection))
    return CostCurve(thresholds.tolist(), costs.tolist())


def _summary(curve: Sweep, threshold: float) -> Summary:
    counts = curve.at(threshold)
    metrics = {name: getattr(counts, name) for name in ("accuracy", "precision", "recall", "f1")}
    return Summary(
        **asdict(counts), **metrics, average_precision=curve.average_precision, roc_auc=curve.roc_auc
    )


def as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
