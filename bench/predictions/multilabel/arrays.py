"""The check of many labels, for tables that are already in Python."""

from dataclasses import replace

from numpy.typing import ArrayLike

from bench.decision.multilabel.columns import LabelColumns
from bench.decision.objective import Cost
from bench.messages import speaking
from bench.predictions.arrays import read_arrays
from bench.predictions.multilabel.findings import find_labels
from bench.predictions.multilabel.result import LabelsAssessment, describe_labels


def assess_labels(
    labels: ArrayLike,
    scores: ArrayLike,
    objective: str = "f1",
    method: str = "auto",
    *,
    miss_cost: Cost = 5,
    false_alarm_cost: Cost = 1,
    target: float | None = None,
    beta: float | None = None,
    confidence: float | None = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    lang: str | None = None,
) -> LabelsAssessment:
    """What `imbalance-lab check` prints for many labels: `choose_thresholds` with its report.

    >>> labels, scores = [[1, 0], [0, 1], [0, 0], [1, 1]], [[0.9, 0.1], [0.4, 0.3], [0.2, 0.1], [0.7, 0.2]]
    >>> assess_labels(labels, scores, method="empirical").thresholds
    [0.7, 0.2]
    """
    arguments = dict(locals())
    table, rows = LabelColumns.of(labels, scores), []
    with speaking(lang, "python") as say:
        for name, (truth, own) in zip(table.names, table, strict=True):
            read, goal = read_arrays(arguments | {"labels": truth, "scores": own}, needs_both=False)
            rows.append(replace(read, label_column=str(name), score_column=str(name)))
        return describe_labels(find_labels(rows, goal), say)
