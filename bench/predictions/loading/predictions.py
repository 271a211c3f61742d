"""What a report starts from: the usable rows, and how they were read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench.decision.inputs import Floats, Ints, Mask
from bench.decision.multiclass.rows import LabelledRows
from bench.messages import Message


class ScoredRows(NamedTuple):
    is_positive: NDArray[np.bool_]
    scores: Floats

    def take(self, rows: Mask | Ints | slice) -> "ScoredRows":
        return ScoredRows(self.is_positive[rows], self.scores[rows])


@dataclass(frozen=True)
class Context:
    """What else is known of each row, by the option that names its column."""

    weight: Floats | None = None
    group: Ints | None = None
    time: NDArray[Any] | None = None
    miss_cost: Floats | None = None
    false_alarm_cost: Floats | None = None
    by: NDArray[Any] | None = None

    def take(self, rows: Mask | Ints | slice) -> "Context":
        return Context(**{role: values[rows] for role, values in vars(self).items() if values is not None})


@dataclass(frozen=True)
class Predictions:
    """`selection` chooses the threshold and holds both classes. `notes` say how the input was read.

    `columns` names the split and the context's columns by role. `conversion` says how the scores were made
    from their column, if they were. `taken` marks the sheet's rows that are in `selection`, and those
    in `test` if a split holds them.
    """

    label_column: str
    score_column: str
    positive: str
    selection: ScoredRows
    test: ScoredRows | None
    left_out: int
    notes: list[Message]
    warnings: list[Message]
    context: Context = Context()
    test_context: Context = Context()
    columns: Mapping[str, str] = field(default_factory=dict)
    conversion: Message | None = None
    positive_was_named: bool = True
    encoding: str | None = None
    taken: tuple[Mask, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class ClassPredictions:
    """`selection` chooses the rule. `columns` names the label, the split and the context's columns by role.

    The `times` are those of the kept rows.
    """

    selection: LabelledRows
    test: LabelledRows | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    left_out: int = 0
    notes: Sequence[Message] = ()
    warnings: Sequence[Message] = ()
    times: NDArray[Any] | None = None
    test_times: NDArray[Any] | None = None
