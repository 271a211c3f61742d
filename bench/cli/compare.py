"""`imbalance-lab compare`: is one of a reader's models better than the others?"""

import json
import shutil
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from bench.cli.check import (
    AsJson,
    Beta,
    Direction,
    Encoding,
    FalseAlarmCost,
    Group,
    Label,
    Lang,
    Method,
    MissCost,
    Plot,
    Positive,
    Prevalence,
    Report,
    Split,
    Target,
    Weight,
    show,
    stated_costs,
)
from bench.errors import InputError

_FILE = "Reading the file"
_VERDICT = "Judging the models"


def _option(panel: str, metavar: str | None, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel=panel)


Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...",
        help="One file with a score column for each model, or with their rows stacked; or a file for each "
        "model, joined by an id. The formats are those of `check`.",
        readable=False,
    ),
]
Scores = Annotated[list[str] | None, _option(_FILE, "COLUMN", "A model's scores. Repeat it for each.")]
Model = Annotated[str | None, _option(_FILE, "COLUMN", "For stacked rows: each row's model.")]
Ids = Annotated[
    list[str] | None, _option(_FILE, "COLUMN", "What pairs stacked rows, or files. Repeat it for several.")
]
Metric = Annotated[
    str | None,
    _option(_VERDICT, "NAME", "pr_auc, roc_auc or brier. By default the objective's, else pr_auc."),
]
Objective = Annotated[
    Literal["f1", "fbeta", "mcc", "youden", "cost", "recall", "precision", "specificity", "budget"] | None,
    _option(
        _VERDICT,
        None,
        "What each model's threshold should achieve: f1 by default. The last four need --target.",
    ),
]


def compare(
    files: Files,
    label: Label = None,
    score: Scores = None,
    model: Model = None,
    id: Ids = None,
    positive: Positive = None,
    direction: Direction = "high",
    split: Split = None,
    encoding: Encoding = None,
    weight: Weight = None,
    prevalence: Prevalence = None,
    group: Group = None,
    metric: Metric = None,
    objective: Objective = None,
    miss_cost: MissCost = None,
    false_alarm_cost: FalseAlarmCost = None,
    target: Target = None,
    beta: Beta = None,
    method: Method = "auto",
    lang: Lang = None,
    as_json: AsJson = False,
    plot: Plot = None,
    report: Report = None,
) -> None:
    """Compare models on the same rows, and see whether one is really better."""
    from bench.messages import RefusalError, Voice
    from bench.predictions.comparison.findings import find_contest, settle
    from bench.predictions.comparison.result import describe, from_files
    from bench.predictions.document import Source, check_destination, save_report
    from bench.predictions.inputs import Goal
    from bench.predictions.loading.models.layouts import read_models
    from bench.predictions.loading.models.pairing import about, check_count
    from bench.predictions.loading.models.picks import Picks
    from bench.predictions.wording import local_language
    from bench.reading.table import read_file

    say = Voice(lang or local_language(), "shell")
    costs: dict[str, Any] = stated_costs(miss_cost=miss_cost, false_alarm_cost=false_alarm_cost)
    try:
        check_count(len(files) - 1)  # one may hold only the labels
        if report:
            check_destination(report, files)
        deciding, aim = settle(metric, objective)
        goal = Goal(
            aim,
            method,
            target=target,
            beta=beta,
            prevalence=prevalence,
            direction=direction,
            stated=tuple(costs),
            **costs,
        )
        named = {"split": split, "weight": weight, "group": group, **goal.cost_columns}
        columns = {role: name for role, name in named.items() if name is not None}
        sheets = []
        for file in files:
            with about(str(file)):
                sheets.append(read_file(file, encoding))
        paired = read_models(sheets, Picks(label, score or (), model, id or (), positive, direction, columns))
        result = describe(find_contest(paired, goal, deciding), say)
        if plot:
            from bench.predictions.plot import save_figure

            save_figure(result.document().figures[0], plot)
        if report:
            sources = [Source(str(sheet.source), sheet.checksum()) for sheet in sheets]
            save_report(from_files(result.document(), sources, encoding), report)
    except RefusalError as error:
        raise InputError(say.say(error.message)) from None
    if as_json:
        typer.echo(json.dumps(result.to_dict(), indent=2, allow_nan=False))
    else:
        show(result.to_text(shutil.get_terminal_size().columns if sys.stdout.isatty() else None))
