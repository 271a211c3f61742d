"""`imbalance-lab compare`: is one of a reader's models better than the others?"""

from pathlib import Path
from typing import Annotated

import typer

from bench.cli import predictions as shared
from bench.cli.predictions import FILE, OBJECTIVE_HELP, option

_VERDICT = "Judging the models"

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...",
        help="One file with a score column for each model, or with their rows stacked; or a file for each "
        "model, joined by an id. The formats are those of `check`.",
        readable=False,
    ),
]
Scores = Annotated[list[str] | None, option(FILE, "COLUMN", "A model's scores. Repeat it for each.")]
Model = Annotated[str | None, option(FILE, "COLUMN", "For stacked rows: each row's model.")]
Ids = Annotated[
    list[str] | None, option(FILE, "COLUMN", "What pairs stacked rows, or files. Repeat it for several.")
]
Metric = Annotated[
    str | None,
    option(_VERDICT, "NAME", "pr_auc, roc_auc or brier. By default the objective's, else pr_auc."),
]
Objective = Annotated[shared.Objectives | None, option(_VERDICT, None, OBJECTIVE_HELP)]


def compare(
    files: Files,
    label: shared.Label = None,
    score: Scores = None,
    model: Model = None,
    id: Ids = None,
    positive: shared.Positive = None,
    direction: shared.Direction = "high",
    split: shared.Split = None,
    test: shared.Test = None,
    ignore: shared.Ignore = None,
    encoding: shared.Encoding = None,
    weight: shared.Weight = None,
    prevalence: shared.Prevalence = None,
    group: shared.Group = None,
    time: shared.Time = None,
    metric: Metric = None,
    objective: Objective = None,
    miss_cost: shared.MissCost = None,
    false_alarm_cost: shared.FalseAlarmCost = None,
    target: shared.Target = None,
    confidence: shared.Confidence = None,
    beta: shared.Beta = None,
    method: shared.Method = "auto",
    lang: shared.Lang = None,
    as_json: shared.AsJson = False,
    plot: shared.Plot = None,
    report: shared.Report = None,
) -> None:
    """Compare models on the same rows, and see whether one is really better."""
    shared.respond("compare", files, locals())
