"""What `check`, `compare` and `audit` share: their options, and the way from those to a printed result."""

import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from bench.predictions import Result
    from bench.predictions.commands import Command

FILE = "Reading the file"
ROWS = "How the rows came about"
GOAL = "Choosing the threshold"
_OUTPUT = "Output"


def option(panel: str, metavar: str | None, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text, readable=False, rich_help_panel=panel)


OneFile = Annotated[
    Path,
    typer.Argument(
        metavar="FILE",
        help="A true label and a score on each row: CSV or other delimited text, .gz, .jsonl, .parquet "
        "or .xlsx. - is standard input.",
        readable=False,
    ),
]
Label = Annotated[list[str] | None, option(FILE, "COLUMN", "The true labels: a name, or a position from 1.")]
Positive = Annotated[
    str | None,
    option(FILE, "VALUE", "The class to find, against all others. By default 1, true, or the rarer class."),
]
Direction = Annotated[Literal["high", "low"], option(FILE, None, "Which scores mark the positives.")]
Split = Annotated[str | None, option(FILE, "COLUMN", "A column that marks rows as validation or test.")]
Test = Annotated[Path | None, option(FILE, "FILE", "Held-out rows, with the same columns.")]
Ignore = Annotated[
    list[str] | None,
    option(FILE, "COLUMN", "A column that is not what it looks like. Repeat it for several."),
]
Encoding = Annotated[str | None, option(FILE, "NAME", "Such as utf-8 or cp932. Detected by default.")]
Weight = Annotated[str | None, option(ROWS, "COLUMN", "Sampling weights: how many rows each stands for.")]
Prevalence = Annotated[float | None, option(ROWS, "X", "The share of positives in production.")]
Group = Annotated[str | None, option(ROWS, "COLUMN", "The customer, patient or device of each row.")]
Time = Annotated[
    str | None, option(ROWS, "COLUMN", "Dates or times, to allow for change from period to period.")
]
Objectives = Literal["f1", "fbeta", "mcc", "youden", "cost", "recall", "precision", "specificity", "budget"]
OBJECTIVE_HELP = "What to achieve: f1 by default. recall, precision, specificity and budget need --target."
MissCost = Annotated[
    str | None, option(GOAL, "N|COLUMN", "What a miss costs: a number, 5 by default, or each row's own.")
]
FalseAlarmCost = Annotated[
    str | None,
    option(GOAL, "N|COLUMN", "What a false alarm costs: a number, 1 by default, or each row's own."),
]
Target = Annotated[
    float | None,
    option(GOAL, "X", "The least recall, precision or specificity, or the largest share of rows to flag."),
]
Confidence = Annotated[
    float | None,
    option(GOAL, "X", "How sure the target is on new rows: 0.95 by default. If given and unmet, an error."),
]
Beta = Annotated[float | None, option(GOAL, "B", "For fbeta: recall counts B times as much as precision.")]
Method = Annotated[
    Literal["auto", "empirical"],
    option(GOAL, None, "auto aims at new rows; empirical takes the best point on these rows."),
]
Lang = Annotated[Literal["ja", "en"] | None, option(_OUTPUT, None, "By default the locale's, else English.")]
AsJson = Annotated[bool, option(_OUTPUT, None, "Print one JSON object.", "--json")]
Plot = Annotated[Path | None, option(_OUTPUT, "FILE", "Draw the curves into a .png, .svg or .pdf file.")]
Report = Annotated[Path | None, option(_OUTPUT, "FILE", "Write a report to hand on: a .html or .md file.")]


def respond(command: "Command", paths: Sequence[Path], arguments: Mapping[str, Any]) -> "Result":
    """Runs a command with its `arguments`, each of which is named as its option is, and prints the result."""
    from bench.messages import speaking
    from bench.predictions import File, Options, run
    from bench.predictions.result import check_destination

    def as_file(path: Path) -> File:
        return File(str(path), path, is_saved=path.is_file())

    given = {name: each for name, each in arguments.items() if hasattr(Options, name) and each is not None}
    further = {name: each for name, each in given.items() if isinstance(each, Path)}
    given |= {name: as_file(path) for name, path in further.items()}
    given |= {
        name: number_or_name(given[name]) for name in ("miss_cost", "false_alarm_cost") if name in given
    }
    with speaking(arguments["lang"], "shell") as say:
        if report := arguments["report"]:
            check_destination(report, [*paths, *further.values()])
        result = run(command, list(map(as_file, paths)), Options(**given), say)
        if plot := arguments.get("plot"):
            from bench.predictions.document.plot import save_figure

            save_figure(result.figures[0], plot)
        if report:
            result.save(report)
    if arguments["as_json"]:
        typer.echo(json.dumps(result.to_dict(), indent=2, allow_nan=False))
    else:
        _show(result.to_text(shutil.get_terminal_size().columns if sys.stdout.isatty() else None))
    return result


def number_or_name(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def _show(report: str) -> None:
    """Prints the headings in bold, and survives an output whose encoding lacks some characters."""
    encoding = sys.stdout.encoding or "utf-8"
    for line in report.encode(encoding, "backslashreplace").decode(encoding).split("\n"):
        typer.secho(line, bold=True if line[:1].strip() else None)
