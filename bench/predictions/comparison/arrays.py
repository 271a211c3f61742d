"""`bench.compare`: the comparison, for labels and scores that are already in Python."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.inputs import check_length, one_column, warn_if_misaligned
from bench.decision.objective import Cost
from bench.errors import InputError
from bench.messages import RefusalError, Voice
from bench.predictions.comparison.findings import find_contest, settle
from bench.predictions.comparison.result import Comparison, describe
from bench.predictions.inputs import COSTS, Goal
from bench.predictions.loading.models.pairing import Entry, Naming, Paired, about, check_count, pair
from bench.predictions.wording import local_language
from bench.presentation.language import LANGUAGES, Language

# The argument that holds each column, where its name is not the role's.
_ARGUMENTS = {"label": "labels", "weight": "sample_weight", "group": "groups"}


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
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    groups: ArrayLike | None = None,
    split: ArrayLike | None = None,
    direction: str = "high",
    lang: Language | None = None,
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
    if lang not in (None, *LANGUAGES):
        raise InputError(f"There is no language {lang!r}. Use 'ja' or 'en'.")
    given = list(models.items()) if hasattr(models, "items") else []
    if len(scores := {str(name): each for name, each in given}) < max(len(given), 2):
        raise InputError('Give two or more models, each under its own name: {"old": scores, "new": scores}.')
    columns: dict[str, Any] = {"label": labels, "weight": sample_weight, "group": groups, "split": split}
    costs: dict[str, Any] = {"miss_cost": miss_cost, "false_alarm_cost": false_alarm_cost}
    say = Voice(lang or local_language(), "python")
    try:
        check_count(len(scores))
        for role in COSTS:
            if isinstance(costs[role], str):
                raise RefusalError(f"bad_{role}")
            columns[role] = costs[role] if np.iterable(costs[role]) else None
            costs[role] = role if np.iterable(costs[role]) else np.asarray(costs[role]).item()
        deciding, objective = settle(metric, objective)
        goal = Goal(
            objective, method, target=target, beta=beta, prevalence=prevalence, direction=direction, **costs
        )
        used = {role: each for role, each in columns.items() if each is not None and role not in goal.ignored}
        return describe(find_contest(_paired(used, scores, positive, direction), goal, deciding), say)
    except RefusalError as error:
        raise InputError(say.say(error.message)) from None


def _paired(
    columns: Mapping[str, ArrayLike], scores: Mapping[str, ArrayLike], positive: object, direction: str
) -> Paired:
    # These load pyarrow, which `import bench` should not wait for.
    from bench.predictions.loading.rows import select_rows
    from bench.reading.cells import text_of
    from bench.reading.column import Column
    from bench.reading.sheet import Sheet

    if "label" not in columns:
        raise InputError("The labels are None. Give one value for each row.")
    names: dict[str, Any] = {role: _ARGUMENTS.get(role, role) for role in columns}
    given = {names[role]: each for role, each in columns.items()}
    given |= {f"scores of {name!r}": each for name, each in scores.items()}
    warn_if_misaligned(**given)
    arrays = {name: one_column(each, name) for name, each in given.items()}
    size = arrays["labels"].size
    for name, each in arrays.items():
        check_length(size, each.size, name)
    shared = [Column(name, None, arrays[name]) for name in names.values()]
    named = None if positive is None else text_of(positive)
    entries: list[Entry] = []
    for name in scores:
        sheet = Sheet([*shared, Column("scores", None, arrays[f"scores of {name!r}"])], first_row=0)
        with about(name):
            own = select_rows(sheet, score="scores", positive=named, direction=direction, **names)
        entries.append(Entry(name, own, np.arange(size)))
    return replace(pair(entries, Naming("rows", size, str)), settings={"label": None})
