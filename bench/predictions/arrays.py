"""`bench.assess`: the check, for labels and scores that are already in Python."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.inputs import check_length, one_column, warn_if_misaligned
from bench.decision.objective import Cost
from bench.errors import InputError
from bench.messages import RefusalError, Voice
from bench.predictions.assessment import Assessment, describe
from bench.predictions.findings import find
from bench.predictions.inputs import COSTS, Goal
from bench.predictions.wording import local_language
from bench.presentation.language import LANGUAGES, Language

if TYPE_CHECKING:
    from bench.reading.sheet import Sheet

# Each column's role, and the argument that holds it.
_ARGUMENTS = {
    "label": "labels",
    "score": "scores",
    "weight": "sample_weight",
    "group": "groups",
    "time": "times",
    "miss_cost": "miss_cost",
    "false_alarm_cost": "false_alarm_cost",
}


def assess(
    labels: ArrayLike,
    scores: ArrayLike,
    objective: str = "f1",
    method: str = "auto",
    *,
    miss_cost: Cost = 5,
    false_alarm_cost: Cost = 1,
    target: float | None = None,
    beta: float | None = None,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    direction: str = "high",
    baseline: float | None = None,
    test_labels: ArrayLike | None = None,
    test_scores: ArrayLike | None = None,
    test_sample_weight: ArrayLike | None = None,
    test_groups: ArrayLike | None = None,
    test_times: ArrayLike | None = None,
    test_miss_cost: ArrayLike | None = None,
    test_false_alarm_cost: ArrayLike | None = None,
    lang: Language | None = None,
) -> Assessment:
    """What `imbalance-lab check` prints, from lists, NumPy arrays or pandas columns with one entry a row.

    The objective and the columns are as in `choose_threshold`, and each `test_` argument is its namesake for
    held-out rows. `baseline` is the threshold in use today: 0.5 by default, if the scores are probabilities.
    Rows with a missing or masked value are left out, counted and reported.

    >>> result = assess([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], method="empirical")
    >>> result.threshold, result.selection.recall, result.warnings[0].code
    (0.35, 1.0, 'few_positives')
    """
    # These load pyarrow, which `import bench` should not wait for.
    from bench.predictions.loading.rows import select_rows
    from bench.reading.cells import text_of

    if lang not in (None, *LANGUAGES):
        raise InputError(f"There is no language {lang!r}. Use 'ja' or 'en'.")
    if (test_labels is None) != (test_scores is None):
        raise InputError("Only one of test_labels and test_scores is given. Give both, or neither.")
    if labels is None or scores is None:
        raise InputError("The labels or the scores are None. Give one of each for each row.")
    costs: dict[str, Any] = {"miss_cost": miss_cost, "false_alarm_cost": false_alarm_cost}
    own_costs: list[Any] = [
        cost if np.iterable(cost) and not isinstance(cost, str) else None for cost in costs.values()
    ]
    given = _by_role(labels, scores, sample_weight, groups, times, *own_costs)
    held_out = _by_role(
        test_labels,
        test_scores,
        test_sample_weight,
        test_groups,
        test_times,
        test_miss_cost,
        test_false_alarm_cost,
    )
    _check_counterparts(given, held_out, objective)
    names = _names(given)

    say = Voice(lang or local_language(), "python")
    try:
        for role in COSTS:
            if isinstance(costs[role], str):
                raise RefusalError(f"bad_{role}")
            costs[role] = names[role] if role in given else np.asarray(costs[role]).item()
        miss, false_alarm = costs.values()
        goal = Goal(objective, method, miss, target, false_alarm, beta, prevalence, direction, baseline)
        used: dict[str, Any] = {role: name for role, name in names.items() if role not in goal.ignored}
        predictions = select_rows(
            _sheet(given, used, ""),
            positive=None if positive is None else text_of(positive),
            test=_sheet(held_out, used, "test_") if held_out else None,
            direction=direction,
            **used,
        )
        return describe(find(predictions, goal), say)
    except RefusalError as error:
        raise InputError(say.say(error.message)) from None


def _by_role(*columns: ArrayLike | None) -> dict[str, ArrayLike]:
    return {role: values for role, values in zip(_ARGUMENTS, columns, strict=True) if values is not None}


def _check_counterparts(
    given: Mapping[str, ArrayLike], held_out: Mapping[str, ArrayLike], objective: str
) -> None:
    for role, argument in _ARGUMENTS.items():
        if role in held_out and not (role in given and "label" in held_out):
            raise InputError(f"test_{argument} needs test_labels, and {argument} with a value for each row.")
        if held_out and objective == "cost" and role in COSTS and role in given and role not in held_out:
            raise InputError(
                f"The rows have their own {argument}. Give the test rows theirs in test_{argument}."
            )


def _names(columns: Mapping[str, ArrayLike]) -> dict[str, str]:
    """The pandas columns' own names where those tell them apart, and else the arguments'."""
    own = {role: getattr(values, "name", None) for role, values in columns.items()}
    names = {role: name if isinstance(name, str) else _ARGUMENTS[role] for role, name in own.items()}
    return names if len(set(names.values())) == len(names) else {role: _ARGUMENTS[role] for role in names}


def _sheet(columns: Mapping[str, ArrayLike], names: Mapping[str, str], prefix: str) -> "Sheet":
    from bench.reading.column import Column
    from bench.reading.sheet import Sheet

    arguments = {role: prefix + _ARGUMENTS[role] for role in columns if role in names}
    warn_if_misaligned(**{argument: columns[role] for role, argument in arguments.items()})
    arrays = {role: one_column(columns[role], _ARGUMENTS[role]) for role in arguments}
    for role, values in arrays.items():
        check_length(arrays["label"].size, values.size, arguments[role])
    return Sheet([Column(names[role], None, values) for role, values in arrays.items()])
