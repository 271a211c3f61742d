"""The check of many labels, for tables that are already in Python."""

from dataclasses import replace

from numpy.typing import ArrayLike

from bench.decision.multilabel.columns import LabelColumns
from bench.decision.objective import Cost
from bench.messages import speaking
from bench.predictions.arrays import columns_of, options_for, sheet_of
from bench.predictions.loading import read_scored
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
    table, rows = LabelColumns.of(labels, scores), []
    costs = {"miss_cost": miss_cost, "false_alarm_cost": false_alarm_cost}
    stated = {
        "objective": objective,
        "method": method,
        "target": target,
        "beta": beta,
        "confidence": confidence,
    }
    with speaking(lang, "python") as say:
        for name, (truth, own) in zip(table.names, table, strict=True):
            given = columns_of(
                label=truth, score=own, weight=sample_weight, group=groups, time=times, **costs
            )
            options = options_for(given, positive=None, **stated, **costs)
            read = read_scored(sheet_of(given, options), replace(options.picks(), needs_both=False))
            rows.append(replace(read, label_column=str(name), score_column=str(name)))
        return describe_labels(find_labels(rows, options.goal()), say)
