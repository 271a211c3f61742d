"""`imbalance-lab check` on a file with one probability column a class."""

import csv
import hashlib
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bench.decision.multiclass.objective import RULE_OBJECTIVES, RuleObjective, rule_objective
from bench.errors import InputError
from bench.messages import RefusalError, Voice
from bench.predictions.document import Document, Source, command_line, save_report
from bench.predictions.loading.classes.columns import ClassColumns, find_class_columns, offered_columns
from bench.predictions.loading.classes.costs import read_costs
from bench.predictions.loading.classes.rows import read_class_rows
from bench.predictions.loading.roles import column_named
from bench.predictions.multiclass.assessment import RuleAssessment, describe_rule
from bench.predictions.multiclass.findings import find_rule
from bench.reading.column import Column
from bench.reading.sheet import Sheet
from bench.reading.table import read_bytes

_OF_TWO_CLASSES = {"f1": "macro-f1", "youden": "balanced-accuracy"}


@dataclass(frozen=True)
class RuleRequest:
    """The command's options. `roles` names the label, split, weight and group columns, where it was given.

    `binary_options` are those that were given, but that only a threshold has a use for.
    """

    roles: Mapping[str, str | None]
    score: str | None = None
    positive: str | None = None
    classes: str | None = None
    objective: str = "f1"
    costs: Path | None = None
    encoding: str | None = None
    binary_options: Sequence[str] = ()

    @property
    def needs_several(self) -> str | None:
        """An option that two classes have no use for."""
        if self.objective in _OF_TWO_CLASSES.values():
            return "objective"
        return "classes" if self.classes is not None else "costs" if self.costs else None


def check_classes(
    table: Sheet, test: Sheet | None, request: RuleRequest, say: Voice
) -> RuleAssessment | None:
    """None when the file is for the check of two classes."""
    found = None
    if request.positive is None:
        roles = {
            role: column_named(table.columns, name, role)
            for role, name in request.roles.items()
            if name is not None
        }
        found = _class_columns(table, roles, request)
    if found is None:
        if option := request.needs_several:
            raise RefusalError("needs_class_columns", option=option)
        return None
    if request.binary_options:
        raise RefusalError("only_for_two", option=request.binary_options[0])
    if test is not None and "split" in roles:
        raise RefusalError("split_and_test")
    roles.pop("label", None)
    predictions = read_class_rows(table, found, roles, test)
    options = {
        "score": request.score,
        "classes": _joined(found.classes) if request.classes is not None else None,
        "costs": request.costs and str(request.costs),
        "test": test and test.source,
        "encoding": None if table.encoding == "utf-8" else table.encoding,
    }
    return describe_rule(find_rule(predictions, _goal(request, predictions.selection.classes)), say, options)


def save_outputs(
    result: RuleAssessment,
    sheets: Sequence[Sheet],
    request: RuleRequest,
    plot: Path | None,
    report: Path | None,
) -> None:
    if plot:
        from bench.predictions.plot import save_figure

        save_figure(result.document().figures[0], plot)
    if report:
        save_report(_with_files(result.document(), sheets, request), report)


def _with_files(document: Document, sheets: Sequence[Sheet], request: RuleRequest) -> Document:
    """With the checksums of the file, any test file and any costs, and the command that reads them."""
    first, *test = (Source(str(each.source), each.checksum()) for each in sheets)
    costs = [
        Source(str(path), hashlib.sha256(read_bytes(path)).hexdigest()) for path in [request.costs] if path
    ]
    named = {role: each[0].name if each else None for role, each in (("test", test), ("costs", costs))}
    settings = {**document.settings, **named}
    command = command_line(
        "check", [first], settings | {"encoding": request.encoding, "lang": document.language}
    )
    return replace(document, settings=settings, sources=[first, *test, *costs], command=command)


def _class_columns(table: Sheet, roles: Mapping[str, Column], request: RuleRequest) -> ClassColumns | None:
    offered = [] if request.score is None else offered_columns(table.columns, request.score)
    taken = [*roles.values(), *offered]
    if len(offered) == 1:
        return None
    if twice := [each.name for each in roles.values() if taken.count(each) > 1]:
        raise RefusalError("same_column", name=twice[:1])
    classes = None if request.classes is None else _parted(request.classes)
    free = [column for column in table.columns if column not in taken]
    return find_class_columns(free, roles.get("label"), offered, classes)


def _goal(request: RuleRequest, classes: tuple[int | str, ...]) -> RuleObjective:
    name = _OF_TWO_CLASSES.get(request.objective, request.objective)
    if name not in RULE_OBJECTIVES:
        raise RefusalError("objective_of_two", name=[request.objective])
    if request.costs is None:
        if name == "cost":
            raise RefusalError("needs_costs")
        return RuleObjective(name)
    if request.objective not in ("f1", "cost"):  # the default gives way to the costs
        raise RefusalError("needless_costs")
    matrix = read_costs(read_bytes(request.costs), classes)
    try:
        return rule_objective("cost", matrix, classes)
    except InputError:
        raise RefusalError("pointless_costs") from None


def _parted(names: str) -> list[str]:
    """As a line of CSV, so that quotes keep a comma within a name."""
    return [name.strip() for line in csv.reader(names.splitlines(), skipinitialspace=True) for name in line]


def _joined(names: Sequence[str]) -> str:
    csv.writer(line := io.StringIO(), lineterminator="").writerow(names)
    return line.getvalue()
