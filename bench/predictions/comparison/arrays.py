"""`bench.compare`: the comparison, for labels and scores that are already in Python."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.objective import Cost
from bench.errors import InputError
from bench.messages import speaking
from bench.predictions.arrays import Columns, aligned, argument_of, columns_of, options_for
from bench.predictions.comparison.findings import find_contest, settle
from bench.predictions.comparison.result import Comparison, describe_contest
from bench.predictions.loading import read_scored
from bench.predictions.loading.models.pairing import Entry, Naming, Paired, about, check_count, pair
from bench.predictions.options import Options
from bench.reading import Sheet


def compare(
    labels: ArrayLike,
    models: Mapping[Any, ArrayLike],
    metric: str | None = None,
    *,
    objective: str | None = None,
    method: str = "auto",
    miss_cost: Cost = 5,
    false_alarm_cost: Cost = 1,
    target: float | None = None,
    beta: float | None = None,
    confidence: float | None = None,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    split: ArrayLike | None = None,
    direction: str = "high",
    lang: str | None = None,
) -> Comparison:
    """Whether one model is better than the others on the same rows, as `imbalance-lab compare` prints it.

    `models` maps each name to its scores, or is a data frame with a column for each. Every column has shape
    (rows,), and they are paired by position. A row that any model lacks is left out for all, and named.

    PR-AUC decides, unless `metric` is "roc_auc" or "brier", or an `objective` is named without a metric: its
    result at each model's own threshold then does. The objectives and the other columns are as in
    `choose_threshold`. `split` marks rows "validation", which choose the thresholds, or "test".

    >>> labels = [0, 0, 0, 1] * 30
    >>> result = compare(labels, {"old": [1, 2, 4, 3] * 30, "new": [1, 2, 3, 4] * 30})
    >>> result.winner, result.models["old"].pr_auc
    ('new', 0.5)
    >>> compare([0, 0, 0, 1], {"old": [1, 2, 4, 3], "new": [1, 2, 3, 4]}).winner is None
    True
    """
    arguments = dict(locals())
    given = list(models.items()) if hasattr(models, "items") else []
    if len(scores := {str(name): each for name, each in given}) < max(len(given), 2):
        raise InputError('Give two or more models, each under its own name: {"old": scores, "new": scores}.')
    if labels is None:
        raise InputError("The labels are None. Give one value for each row.")
    columns = columns_of(arguments)
    with speaking(lang, "python") as say:
        check_count(len(scores))
        deciding, objective = settle(metric, objective)
        options = options_for(columns, arguments | {"objective": objective})
        paired = _paired(columns, scores, options)
        return describe_contest(find_contest(paired, options.goal(), deciding), say)


def _paired(columns: Columns, scores: Mapping[str, ArrayLike], options: Options) -> Paired:
    picks = options.picks()
    names = {"label": options.label[0], **picks.columns}
    shared = {argument_of(role): (name, columns[role]) for role, name in names.items()}
    own = {f"scores of {name!r}": (f"scores of {name}", each) for name, each in scores.items()}
    read, entries = aligned(shared | own), []
    for name, column in zip(scores, read[len(shared) :], strict=True):
        with about(name):
            sheet = Sheet([*read[: len(shared)], column])
            rows = read_scored(sheet, replace(picks, scores=(column.name,)))
        entries.append(Entry(name, rows, np.arange(column.size)))
    return replace(pair(entries, Naming("rows", read[0].size, str)), settings={"label": None})
