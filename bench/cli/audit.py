"""`imbalance-lab audit`: does the threshold in use still meet its requirements?"""

from pathlib import Path
from typing import Annotated

import typer

from bench.cli import predictions as shared
from bench.cli.predictions import FILE, option

_TERMS = "What is required"
_EXIT_CODES = {"met": 0, "broken": 3, "undecided": 4}

Threshold = Annotated[float, option(_TERMS, "X", "The threshold in use.")]
Require = Annotated[
    list[str],
    option(
        _TERMS,
        "RATE>=X",
        'Such as "recall>=0.8", in quotes. Repeat it for each. The rates are recall, precision, specificity, '
        "f1, flagged (the share of the rows) and cost (a row).",
    ),
]
By = Annotated[str | None, option(_TERMS, "COLUMN", "Hold each segment, such as a region, to them too.")]
MissCost = Annotated[str | None, option(_TERMS, "N|COLUMN", "For the cost: that of a miss, 5 by default.")]
FalseAlarmCost = Annotated[str | None, option(_TERMS, "N|COLUMN", "That of a false alarm, 1 by default.")]
Score = Annotated[list[str] | None, option(FILE, "COLUMN", "The scores: a name, or a position from 1.")]
Reference = Annotated[
    Path | None, option(FILE, "FILE", "The rows that chose the threshold, to tell why it broke.")
]


def audit(
    file: shared.OneFile,
    threshold: Threshold,
    require: Require,
    by: By = None,
    miss_cost: MissCost = None,
    false_alarm_cost: FalseAlarmCost = None,
    label: shared.Label = None,
    score: Score = None,
    positive: shared.Positive = None,
    direction: shared.Direction = "high",
    reference: Reference = None,
    split: shared.Split = None,
    test: shared.Test = None,
    ignore: shared.Ignore = None,
    encoding: shared.Encoding = None,
    weight: shared.Weight = None,
    prevalence: shared.Prevalence = None,
    group: shared.Group = None,
    time: shared.Time = None,
    lang: shared.Lang = None,
    as_json: shared.AsJson = False,
    report: shared.Report = None,
) -> None:
    """See whether a threshold still meets your requirements. Exit: 0 met, 3 broken, 4 undecided."""
    result = shared.respond("audit", [file], locals())
    raise typer.Exit(_EXIT_CODES[result.to_dict()["verdict"]])
