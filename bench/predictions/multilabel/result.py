"""The result of a check of many labels."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from bench.messages import Message, Voice
from bench.predictions.goal import Goal
from bench.predictions.loading import Predictions
from bench.predictions.multilabel.findings import LabelFindings, Outcome, find_labels, macro_f1, pooled
from bench.predictions.multilabel.report import advice, cautions, label_figure, notes, sections
from bench.predictions.result import Draft, Result
from bench.predictions.sections import column_settings


@dataclass(frozen=True)
class LabelResult:
    """`positives` are real rows among those that chose the threshold. The counts are sums of weights."""

    label_column: str
    score_column: str
    threshold: float
    positives: int
    tp: float
    fp: float
    fn: float
    tn: float
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Averages:
    """Macro-F1 is over the labels that have positives."""

    macro_f1: float
    micro_f1: float


@dataclass(frozen=True, repr=False)
class LabelsAssessment(Result):
    """`thresholds` has one for each label, in order.

    The counts are of the rows that `source` names: "test", "cross-fitted", or, where the rows are too few to
    be divided, "selection". `default` is at the baseline. `unpromised` names the labels whose floor is no
    promise.
    """

    objective: str
    thresholds: list[float]
    labels: list[LabelResult]
    source: str
    new_rows: Averages
    default: Averages | None
    without_positives: list[str]
    unpromised: list[str]
    rows_left_out: int


def check_labels(labels: Sequence[Predictions], goal: Goal, say: Voice) -> LabelsAssessment:
    findings = find_labels(labels, goal)
    first, chosen = labels[0], findings.chosen
    objective = "micro-f1" if findings.micro else findings.goal.objective
    positives = {each.positive for each in findings.labels}
    settings = {
        **column_settings(first),
        "label": [each.label_column for each in findings.labels],
        "score": [each.score_column for each in findings.labels],
        "positive": first.positive if len(positives) == 1 else None,
        **findings.goal.settings,
        "objective": objective,
        "baseline": findings.baseline,
    }
    draft = Draft(
        say,
        Message("labels_title"),
        list(advice(findings)),
        sections(findings),
        [label_figure(findings, say)],
        list(cautions(findings)),
        notes(findings),
        settings,
    )
    return LabelsAssessment(
        draft,
        objective=objective,
        thresholds=chosen.thresholds.tolist(),
        labels=[_label(findings, place) for place in range(len(findings.labels))],
        source=findings.source,
        new_rows=_averages(findings.outcomes),
        default=_averages(findings.at_baseline) if findings.at_baseline else None,
        without_positives=findings.names(chosen.without_positives),
        unpromised=findings.names(chosen.unpromised),
        rows_left_out=first.left_out,
    )


def _label(findings: LabelFindings, place: int) -> LabelResult:
    given, counts = findings.labels[place], findings.outcomes[place].counts
    return LabelResult(
        given.label_column,
        given.score_column,
        float(findings.chosen.thresholds[place]),
        findings.curves[place].positive_rows,
        **asdict(counts),
        **{name: getattr(counts, name) for name in ("precision", "recall", "f1")},
    )


def _averages(outcomes: Sequence[Outcome]) -> Averages:
    return Averages(macro_f1(outcomes), pooled(outcomes).f1)
