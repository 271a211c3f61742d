"""From files and options to a result. The terminal and the check page both come this way.

The kinds of result other than a threshold are imported where they are needed, so that `check` starts sooner.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from bench.errors import InputError
from bench.messages import Message, RefusalError, Voice
from bench.predictions.assumptions import Loaded, Reading, read_fully
from bench.predictions.loading import (
    ClassPredictions,
    Picks,
    Predictions,
    about_test_rows,
    read_many_labels,
    read_models,
    read_predictions,
    read_scored,
)
from bench.predictions.loading.models.pairing import Paired, about, check_count
from bench.predictions.options import File, Options
from bench.predictions.repeating import command_line
from bench.predictions.result import Result
from bench.predictions.threshold.result import check_threshold
from bench.reading import Sheet

Command = Literal["check", "compare", "audit"]
# A result, and what was assumed in reading its rows.
_Answer = tuple[Result, list[Message]]


def run(command: Command, files: Sequence[File], options: Options, say: Voice) -> Result:
    """Raises `RefusalError` for input that cannot be used.

    >>> rows = File("rows.csv", b"label,score\\n0,0.1\\n0,0.4\\n1,0.35\\n1,0.8")
    >>> run("check", [rows], Options(method="empirical"), Voice("en", "page")).to_dict()["threshold"]
    0.35
    """
    try:
        result, assumed = _COMMANDS[command](files, options, say)
    except RefusalError:
        raise
    except InputError as error:  # the statistics check their own input, in English
        raise RefusalError("as_written", text=str(error)) from None
    return _with_files(result, assumed, command, files, options)


def _check(files: Sequence[File], options: Options, say: Voice) -> _Answer:
    goal = options.goal()
    if options.label[1:]:
        return _check_labels(files, options, say)
    if options.objective == "micro-f1":
        raise RefusalError("needs_many_labels")
    rows, _, assumed = _read(read_predictions, files, options, options.picks())
    if isinstance(rows, ClassPredictions):
        return _check_classes(rows, options, say), assumed
    if options.objective in ("macro-f1", "balanced-accuracy") or options.costs:
        raise RefusalError("needs_class_columns", option="costs" if options.costs else "objective")
    return check_threshold(rows, goal, say), assumed


def _check_classes(rows: ClassPredictions, options: Options, say: Voice) -> Result:
    from bench.predictions.multiclass.goal import rule_goal
    from bench.predictions.multiclass.result import check_rule

    named = {
        "score": ",".join(options.score) or None,
        "classes": options.classes,
        "encoding": options.encoding,
    }
    return check_rule(rows, rule_goal(options, rows.selection.classes), say, named)


def _check_labels(files: Sequence[File], options: Options, say: Voice) -> _Answer:
    from bench.predictions.multilabel.result import check_labels

    if of_one := [each for each in ("prevalence", "review_cost", "review_limit") if each in options.given]:
        raise RefusalError("not_for_many_labels", option=of_one[0])

    def read(sheet: Sheet, picks: Picks, test: Sheet | None) -> list[Predictions]:
        return read_many_labels(sheet, options.label, picks, test)

    rows, _, assumed = _read(read, files, options, replace(options, label=()).picks())
    return check_labels(rows, options.goal(), say), assumed


def _audit(files: Sequence[File], options: Options, say: Voice) -> _Answer:
    from bench.predictions.audit.findings import Terms
    from bench.predictions.audit.result import audit_threshold

    terms = Terms.of(options.threshold, options.require)
    options = replace(options, objective=terms.objective, target=None, confidence=None, beta=None)
    goal, earlier = options.goal(), None
    rows, picks, assumed = _read(read_scored, files, options, replace(options.picks(), needs_both=False))
    if options.reference:
        try:
            sheet = options.reference.sheet(options.encoding)
            same = replace(_as_before(picks, rows, sheet, ("weight", "group")), scores=(rows.score_column,))
            earlier = read_fully(partial(read_scored, sheet), same, ["split"]).rows
        except RefusalError as error:
            raise RefusalError("in_reference_rows", problem=error.message) from None
    return audit_threshold(rows, terms, goal, earlier, say), assumed


def _compare(files: Sequence[File], options: Options, say: Voice) -> _Answer:
    from bench.predictions.comparison.findings import settle
    from bench.predictions.comparison.result import compare_models

    check_count(len(files) - 1)  # one may hold only the labels
    metric, objective = settle(options.metric, options.objective)
    options = replace(options, objective=objective, by=None, review_cost=None, review_limit=None)
    goal, sheets = replace(options.goal(), baseline=None), []
    for file in files:
        with about(file.name):
            sheets.append(file.sheet(options.encoding))
    paired, picks, assumed = read_fully(partial(read_models, sheets), options.picks())
    if options.test:
        if "split" in picks.columns:
            raise RefusalError("split_and_test")
        with about_test_rows():
            paired = _with_test_rows(paired, options.test.sheet(options.encoding), picks)
    return compare_models(paired, goal, metric, say), assumed


_COMMANDS = {"check": _check, "compare": _compare, "audit": _audit}


def _read(
    read: Callable[[Sheet, Picks, Sheet | None], Loaded],
    files: Sequence[File],
    options: Options,
    picks: Picks,
) -> Reading[Loaded]:
    """The rows of one file, and of any test file."""
    if len(files) != 1:
        raise RefusalError("one_file", count=len(files))
    sheet = files[0].sheet(options.encoding)
    with about_test_rows():
        test = options.test.sheet(options.encoding) if options.test else None
    return read_fully(lambda picks: read(sheet, picks, test), picks)


def _as_before(picks: Picks, rows: Predictions, sheet: Sheet, roles: Sequence[str]) -> Picks:
    """For a second file: the same label and positive class, and those of the `roles` that it has."""
    named = {role: name for role, name in rows.columns.items() if role in roles}
    columns = {role: name for role, name in named.items() if sheet.find(name, by_position=False)}
    return replace(picks, label=rows.label_column, positive=rows.positive, columns=columns)


def _with_test_rows(paired: Paired, sheet: Sheet, picks: Picks) -> Paired:
    first = next(iter(paired.models.values()))
    same = _as_before(picks, first, sheet, list(first.columns))
    tested, warnings = read_models([sheet], same), []
    if absent := [name for name in paired.models if name not in tested.models]:
        raise RefusalError("cmp_test_lacks_model", name=absent)
    for role in (role for role in first.columns if role not in same.columns):
        if role not in ("weight", "group", "time"):
            raise RefusalError("test_lacks_column", name=[first.columns[role]])
        warnings.append(Message("test_lacks_context", column=[first.columns[role]], option=role))
    models = {
        name: replace(own, test=tested.models[name].selection, test_context=tested.models[name].context)
        for name, own in paired.models.items()
    }
    return replace(paired, models=models, warnings=[*paired.warnings, *tested.warnings, *warnings])


def _with_files(
    result: Result, assumed: list[Message], command: Command, files: Sequence[File], options: Options
) -> Result:
    """With what only a command knows: its files, how they were read, and the options that went unused."""
    draft, given = result.draft, options.given
    settings = dict(draft.settings)
    settings |= {name: each for name, each in given.items() if isinstance(each, File) and name in settings}
    if options.ignore:
        settings["ignore"] = list(options.ignore)
    unused = [
        Message("option_not_used", option=name) for name in given if name not in (*settings, "encoding")
    ]
    # Only an encoding that was asked for: each file may have been found to have its own.
    arguments = command_line(
        command, files, settings | {"encoding": options.encoding, "lang": draft.say.language}
    )
    warnings = [*assumed, *unused, *draft.warnings]
    return replace(
        result, draft=replace(draft, settings=settings, warnings=warnings, files=files, command=arguments)
    )
