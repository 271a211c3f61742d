"""`imbalance-lab check`: advice on a reader's own predictions."""

import json
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from bench.errors import InputError

if TYPE_CHECKING:
    from bench.predictions import Assessment
    from bench.predictions.multiclass import RuleAssessment

_FILE = "Reading the file"
_ROWS = "How the rows came about"
_GOAL = "Choosing the threshold"
_SEVERAL = "Several classes, with a column of probabilities each"
_OUTPUT = "Output"


def _option(panel: str, metavar: str | None, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, readable=False, rich_help_panel=panel)


Label = Annotated[str | None, _option(_FILE, "COLUMN", "The true labels: a name, or a position from 1.")]
Score = Annotated[
    str | None,
    _option(_FILE, "COLUMN", "The scores: a name, or a position from 1. For several classes, such as 'p_*'."),
]
Positive = Annotated[
    str | None,
    _option(_FILE, "VALUE", "The class to find, against all others. By default 1, true, or the rarer class."),
]
Direction = Annotated[Literal["high", "low"], _option(_FILE, None, "Which scores mark the positives.")]
Split = Annotated[str | None, _option(_FILE, "COLUMN", "A column that marks rows as validation or test.")]
Test = Annotated[Path | None, _option(_FILE, "FILE", "Held-out rows, with the same columns.")]
Encoding = Annotated[str | None, _option(_FILE, "NAME", "Such as utf-8 or cp932. Detected by default.")]
Weight = Annotated[str | None, _option(_ROWS, "COLUMN", "Sampling weights: how many rows each stands for.")]
Prevalence = Annotated[float | None, _option(_ROWS, "X", "The share of positives in production.")]
Group = Annotated[str | None, _option(_ROWS, "COLUMN", "The customer, patient or device of each row.")]
Time = Annotated[str | None, _option(_ROWS, "COLUMN", "Dates or times, for results by period and a replay.")]
_Objectives = Literal["f1", "fbeta", "mcc", "youden", "cost", "recall", "precision", "specificity", "budget"]
_OBJECTIVE_HELP = "What to achieve. recall, precision, specificity and budget need --target."
Objective = Annotated[_Objectives, _option(_GOAL, None, _OBJECTIVE_HELP)]
MissCost = Annotated[
    str | None, _option(_GOAL, "N|COLUMN", "What a miss costs: a number, 5 by default, or each row's own.")
]
FalseAlarmCost = Annotated[
    str | None,
    _option(_GOAL, "N|COLUMN", "What a false alarm costs: a number, 1 by default, or each row's own."),
]
Target = Annotated[
    float | None,
    _option(_GOAL, "X", "The least recall, precision or specificity, or the largest share of rows to flag."),
]
Beta = Annotated[float | None, _option(_GOAL, "B", "For fbeta: recall counts B times as much as precision.")]
Baseline = Annotated[
    float | None, _option(_GOAL, "X", "The threshold in use today. By default 0.5, for probabilities.")
]
Method = Annotated[
    Literal["auto", "empirical"],
    _option(_GOAL, None, "auto smooths the noise away; empirical takes the best point on these rows."),
]
ObjectiveOrRule = Annotated[
    Literal[_Objectives, "macro-f1", "balanced-accuracy"],
    _option(_GOAL, None, f"{_OBJECTIVE_HELP} Several classes take macro-f1, balanced-accuracy or cost."),
]
Classes = Annotated[
    str | None, _option(_SEVERAL, "A,B,C", "Each column's class, in order, if the headings do not say.")
]
CostMatrix = Annotated[
    Path | None,
    typer.Option(
        "--costs",
        metavar="FILE",
        help="A CSV file of costs: a row a true class, a column a predicted one.",
        readable=False,
        rich_help_panel=_SEVERAL,
    ),
]
Lang = Annotated[Literal["ja", "en"] | None, _option(_OUTPUT, None, "By default the locale's, else English.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.", rich_help_panel=_OUTPUT)]
Plot = Annotated[Path | None, _option(_OUTPUT, "FILE", "Draw the curves into a .png, .svg or .pdf file.")]
Report = Annotated[Path | None, _option(_OUTPUT, "FILE", "Write a report to hand on: a .html or .md file.")]


def check(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A true label and a score on each row: CSV or other delimited text, .gz, .jsonl, .parquet "
            "or .xlsx. - is standard input.",
            readable=False,
        ),
    ],
    label: Label = None,
    score: Score = None,
    positive: Positive = None,
    split: Split = None,
    test: Test = None,
    encoding: Encoding = None,
    objective: ObjectiveOrRule = "f1",
    miss_cost: MissCost = None,
    target: Target = None,
    method: Method = "auto",
    lang: Lang = None,
    as_json: AsJson = False,
    plot: Plot = None,
    false_alarm_cost: FalseAlarmCost = None,
    beta: Beta = None,
    baseline: Baseline = None,
    direction: Direction = "high",
    weight: Weight = None,
    prevalence: Prevalence = None,
    group: Group = None,
    time: Time = None,
    report: Report = None,
    classes: Classes = None,
    cost_matrix: CostMatrix = None,
) -> None:
    """Choose a threshold for your own predictions, and see what to expect on new rows."""
    from bench.messages import RefusalError, Voice
    from bench.predictions.assessment import describe
    from bench.predictions.document import Source, check_destination, save_report
    from bench.predictions.findings import find
    from bench.predictions.handout import from_files
    from bench.predictions.inputs import Goal
    from bench.predictions.loading.rows import about_test_rows, select_rows
    from bench.predictions.multiclass.files import RuleRequest, check_classes, save_outputs
    from bench.predictions.wording import local_language
    from bench.reading.table import read_file

    say = Voice(lang or local_language(), "shell")
    costs = stated_costs(miss_cost=miss_cost, false_alarm_cost=false_alarm_cost)
    try:
        if report:
            check_destination(report, [file, test, cost_matrix])
        goal = Goal(
            objective,
            method,
            target=target,
            beta=beta,
            prevalence=prevalence,
            direction=direction,
            baseline=baseline,
            stated=tuple(costs),
            **costs,
        )
        table = read_file(file, encoding)
        with about_test_rows():
            held_out = read_file(test, encoding) if test else None
        stated = {
            "time": time,
            "target": target,
            "beta": beta,
            "prevalence": prevalence,
            "baseline": baseline,
        }
        binary = [name for name, value in (stated | costs).items() if value is not None]
        binary += ["direction"] * (direction != "high") + ["method"] * (method != "auto")
        roles = {"label": label, "split": split, "weight": weight, "group": group}
        request = RuleRequest(roles, score, positive, classes, objective, cost_matrix, encoding, binary)
        if of_classes := check_classes(table, held_out, request, say):
            save_outputs(of_classes, [each for each in (table, held_out) if each], request, plot, report)
            _print(of_classes, as_json)
            return
        predictions = select_rows(
            table,
            label=label,
            score=score,
            positive=positive,
            split=split,
            test=held_out,
            direction=direction,
            weight=weight,
            group=group,
            time=time,
            **goal.cost_columns,
        )
        sources = [Source(str(each.source), each.checksum()) for each in (table, held_out) if each and report]
        del table, held_out
        findings = find(predictions, goal)
        if plot:
            from bench.predictions.plot import save_plot

            save_plot(findings, say, plot)
        assessment = describe(findings, say)
        if report:
            save_report(from_files(assessment.document(), sources, encoding), report)
    except RefusalError as error:
        raise InputError(say.say(error.message)) from None
    _print(assessment, as_json)


def _print(assessment: "Assessment | RuleAssessment", as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(assessment.to_dict(), indent=2, allow_nan=False))
    else:
        show(assessment.to_text(shutil.get_terminal_size().columns if sys.stdout.isatty() else None))


def stated_costs(**texts: str | None) -> dict[str, float | str]:
    """Those that were given. What reads as a number is one, and anything else names a column."""
    costs: dict[str, float | str] = {}
    for option, text in texts.items():
        if text is not None:
            try:
                costs[option] = float(text)
            except ValueError:
                costs[option] = text
    return costs


def show(report: str) -> None:
    """Prints the headings in bold, and survives an output whose encoding lacks some characters."""
    encoding = sys.stdout.encoding or "utf-8"
    for line in report.encode(encoding, "backslashreplace").decode(encoding).split("\n"):
        typer.secho(line, bold=True if line[:1].strip() else None)
