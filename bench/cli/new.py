"""`imbalance-lab new`: a lab of your own, blank or from one data file."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Context, Option

from bench.cli import predictions as shared
from bench.cli.predictions import FILE, GOAL, ROWS, number_or_name, option
from bench.errors import LabError

if TYPE_CHECKING:
    from bench.own.survey import Survey


def new(
    context: Context,
    folder: Annotated[Path, Argument(metavar="DIR", file_okay=False, help="The lab's folder.")],
    file: Annotated[
        Path | None, option(FILE, "FILE", "Labelled rows, in any format that `check` reads.", "--from")
    ] = None,
    label: Annotated[str | None, option(FILE, "COLUMN", "The column to predict.")] = None,
    positive: Annotated[
        str | None, option(FILE, "VALUE", "The class to find. Without it, three or more are all kept.")
    ] = None,
    drop: Annotated[list[str] | None, option(FILE, "COLUMN", "Leave it out. May be repeated.")] = None,
    keep: Annotated[
        list[str] | None, option(FILE, "COLUMN", "Take it as a plain feature, whatever is suspected of it.")
    ] = None,
    interpolated: Annotated[
        Literal["drop", "keep"] | None,
        option(FILE, "drop|keep", "What to do with rows that look like SMOTE's."),
    ] = None,
    encoding: shared.Encoding = None,
    group: Annotated[str | None, option(ROWS, "COLUMN", "Rows that share it stay together.")] = None,
    time: Annotated[str | None, option(ROWS, "COLUMN", "Learn from earlier rows, test on later.")] = None,
    weight: shared.Weight = None,
    prevalence: shared.Prevalence = None,
    objective: Annotated[
        str | None, option(GOAL, "NAME", "As for `check`. Default: cost if a cost is given, else f1.")
    ] = None,
    miss_cost: shared.MissCost = None,
    false_alarm_cost: shared.FalseAlarmCost = None,
    target: shared.Target = None,
    confidence: Annotated[float | None, option(GOAL, "X", "With which a floor holds. Default: 0.95.")] = None,
    beta: shared.Beta = None,
    lang: Annotated[
        list[str] | None,
        Option(
            metavar="CODE", help="The site's language, such as en. May be repeated. Default: the locale's."
        ),
    ] = None,
    commit_data: Annotated[
        bool, Option("--commit-data", help="Let git take the data file, so that the workflow can refit.")
    ] = False,
) -> None:
    """Make a lab of your own: a blank one for any subject or, with --from, a study of one data file."""
    from bench.experiments.lab_file import LAB_FILE
    from bench.messages import local_language
    from bench.own.folder import data_file, lab_files
    from bench.own.settings import Goal
    from bench.own.survey import survey
    from bench.presentation.catalogue import check_language
    from bench.reading.table import STANDARD_INPUT, read_bytes, read_table
    from bench.scaffold.files import refuse_to_overwrite, write_files
    from bench.scaffold.publishing import private_paths, publishing_files
    from bench.site.repository import requirement

    refuse_to_overwrite(folder, [LAB_FILE])
    languages = list(dict.fromkeys(map(check_language, lang or ()))) or [local_language()]
    if file is None:
        _new_blank(context, folder, languages)
        return
    if label is None:
        raise LabError("--from needs --label, the column to predict.")
    if unwritten := [each for each in languages if each not in ("en", "ja")]:
        raise LabError(
            f"A lab from a file is written in en or ja. Add {unwritten[0]} to its {LAB_FILE} later."
        )
    given = {"miss_cost": miss_cost, "false_alarm_cost": false_alarm_cost}
    costs = {name: number_or_name(cost) for name, cost in given.items() if cost is not None}
    objective = objective or ("cost" if costs else "f1")
    goal = Goal(
        objective=objective, target=target, beta=beta, prevalence=prevalence, confidence=confidence, **costs
    )
    content, name = read_bytes(file), f"data/{'rows.csv' if file == STANDARD_INPUT else file.name}"
    stated = {"file": name, "label": label, "group": group, "time": time, "weight": weight}
    stated |= {"encoding": encoding, "interpolated": interpolated}
    sheet = read_table(content, encoding, name, label)
    found = survey(sheet, goal, drop=drop or (), keep=keep or (), positive=positive, **stated)

    private = private_paths(folder, file, commit_data=commit_data)
    on_github = publishing_files(requirement(), private=True, ignored=private)
    write_files(
        folder, {**lab_files(folder, found, languages), **on_github, **data_file(folder, name, content)}
    )

    _tell(found, sheet.encoding)
    kept = "Git may take it." if commit_data else "Git leaves it out."
    print(f"\nThe lab reads its own copy of the data, {folder / name}. {kept}")
    print(f"Correct any column in {folder / LAB_FILE}. Then:\n")
    _tell_next_steps(folder)


def _new_blank(context: Context, folder: Path, languages: list[str]) -> None:
    from bench.scaffold.blank import blank_lab
    from bench.scaffold.files import write_files
    from bench.scaffold.publishing import publishing_files
    from bench.site.repository import requirement

    for each in context.command.params:
        source = context.get_parameter_source(each.name or "")
        if each.name not in ("folder", "lang") and source and source.name == "COMMANDLINE":
            raise LabError(f"{each.opts[0]} is about a data file. Name that with --from, or leave both out.")
    on_github = publishing_files(requirement(), private=False)
    write_files(folder, {**blank_lab(folder, languages), **on_github})
    print(
        f"{folder} is a lab with one example. `imbalance-lab add NAME` starts an article. To see the site:\n"
    )
    _tell_next_steps(folder)


def _tell_next_steps(folder: Path) -> None:
    print(f"  cd {shlex.quote(str(folder))}\n  imbalance-lab run\n  imbalance-lab build")


def _tell(found: "Survey", encoding: str | None) -> None:
    source = found.settings.source
    taken = {name: f"{kind} ({found.remarks[name]})".removesuffix(" ()") for name, kind in source.columns}
    taken |= source.roles
    print(*found.notes, *[f"The text was read as {encoding}."] * bool(encoding), sep="\n", end="\n\n")
    width = max(len(repr(name)) for name in taken)
    for name, how in taken.items():
        print(f"  {name!r:<{width}}  {how}")
    for warning in found.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
