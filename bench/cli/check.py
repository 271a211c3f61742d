"""`imbalance-lab check`: advice on a reader's own predictions."""

from pathlib import Path
from typing import Annotated, Literal

from bench.cli import predictions as shared
from bench.cli.predictions import FILE, GOAL, OBJECTIVE_HELP, option

_REVIEWS = "A band of doubtful rows for a person to review"
_SEVERAL = "Several classes, with a column of probabilities each"

Labels = Annotated[
    list[str] | None,
    option(
        FILE, "COLUMN", "The true labels: a name, or a position from 1. For many, repeat it with --score."
    ),
]
Scores = Annotated[
    list[str] | None,
    option(FILE, "COLUMN", "The scores: a name, or a position from 1. For several classes, such as 'p_*'."),
]
Objective = Annotated[
    Literal[shared.Objectives, "macro-f1", "micro-f1", "balanced-accuracy"] | None,
    option(
        GOAL,
        None,
        f"{OBJECTIVE_HELP} Several classes take macro-f1, balanced-accuracy or cost. "
        "Many labels also take micro-f1.",
    ),
]
Baseline = Annotated[
    float | None, option(GOAL, "X", "The threshold in use today. By default 0.5, for probabilities.")
]
ReviewCost = Annotated[
    float | None, option(_REVIEWS, "N", "What a review costs, in the unit of --miss-cost.")
]
ReviewLimit = Annotated[
    float | None, option(_REVIEWS, "X", "The largest share of rows that can be reviewed.")
]
Classes = Annotated[
    str | None, option(_SEVERAL, "A,B,C", "Each column's class, in order, if the headings do not say.")
]
CostMatrix = Annotated[
    Path | None,
    option(_SEVERAL, "FILE", "A CSV file of costs: a row a true class, a column a predicted one."),
]


def check(
    file: shared.OneFile,
    label: Labels = None,
    score: Scores = None,
    positive: shared.Positive = None,
    direction: shared.Direction = "high",
    split: shared.Split = None,
    test: shared.Test = None,
    ignore: shared.Ignore = None,
    encoding: shared.Encoding = None,
    objective: Objective = None,
    target: shared.Target = None,
    confidence: shared.Confidence = None,
    miss_cost: shared.MissCost = None,
    false_alarm_cost: shared.FalseAlarmCost = None,
    beta: shared.Beta = None,
    baseline: Baseline = None,
    method: shared.Method = "auto",
    weight: shared.Weight = None,
    prevalence: shared.Prevalence = None,
    group: shared.Group = None,
    time: shared.Time = None,
    review_cost: ReviewCost = None,
    review_limit: ReviewLimit = None,
    classes: Classes = None,
    costs: CostMatrix = None,
    lang: shared.Lang = None,
    as_json: shared.AsJson = False,
    plot: shared.Plot = None,
    report: shared.Report = None,
) -> None:
    """Choose a threshold for your own predictions, and see what to expect on new rows."""
    shared.respond("check", [file], locals())
