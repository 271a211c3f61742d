"""What a study's report.py is written with."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import pandas as pd

from bench.errors import LabError
from bench.experiments.catalog import Study
from bench.experiments.design import MAIN_TABLE, SAMPLE_TABLE
from bench.experiments.faults import explain
from bench.experiments.measures import with_metrics
from bench.experiments.records import Records, file_name
from bench.experiments.usual_columns import OF_FITS
from bench.fitting import Fit
from bench.presentation.catalogue import Catalogue
from bench.presentation.chart import Series
from bench.presentation.language import Language, Text
from bench.presentation.names import NAMES, Label
from bench.presentation.numbers import Bounded
from bench.presentation.palette import OTHER_LOOKS, Look
from bench.reporting.claims import Check, Verdict, above, below, shown
from bench.reporting.results import Results

Predicate = TypeVar("Predicate", bound=Callable[[Any], Iterable[Check]])


@dataclass(frozen=True)
class Claim:
    statement: Text
    tables: tuple[str, ...]


def claim(
    statement: str | None = None,
    /,
    ja: str | None = None,
    *,
    tables: tuple[str, ...] = (MAIN_TABLE,),
    **translations: str,
) -> Callable[[Predicate], Predicate]:
    """Marks a function of `r`, or a report's method, that yields the checks behind a conclusion.

    The statement comes first, in the lab's first language, then any translations, as in `de="..."`.
    `tables` are the records that it rests on.
    """
    if not (isinstance(statement, str) or translations):
        raise LabError('A claim needs its statement, as in @bench.claim("Weighting raises recall.").')

    def mark(predicate: Predicate) -> Predicate:
        predicate.__dict__["claim"] = Claim(Text(statement, ja, **translations), tables)
        return predicate

    return mark


class Report:
    """One study's records, read in one language.

    A template calls `table("x")` for the method `x_table()`, which yields rows, and `figure("x")` for
    `x_figure(chart)`, which draws.
    """

    names: ClassVar[Mapping[str, Text]] = {}
    """Adds to the shared names, for this study's own factors and levels."""
    cites_every_claim: ClassVar[bool] = True
    """Whether a claim that no page makes fails the build."""

    def __init__(self, study: Study, records: Records, language: Language) -> None:
        self.study, self.records, self.language = study, records, language
        self.catalogue = Catalogue(language)
        self._tables: dict[str, pd.DataFrame] = {}
        self._selections: dict[object, pd.DataFrame] = {}

    def rows(self, table: str = MAIN_TABLE, /, **levels: object) -> pd.DataFrame:
        """The records at these levels, with the metrics of their counts. A tuple means any of several."""
        key = (table, *levels.items())
        if key not in self._selections:
            if table not in self._tables:
                self._tables[table] = with_metrics(self.records.tables[table])
            self._selections[key] = select(self._tables[table], **levels)
        return self._selections[key].copy(deep=False)

    def results(self, column: str, *factors: str) -> Results:
        """From the one table that has these columns. Where several have, `table.column` chooses."""
        tables = {
            name: each for name, each in self.study.experiment.tables.items() if name in self.records.tables
        }
        table, _, rest = column.partition(".")
        if table in tables and rest:
            column, tables = rest, {table: tables[table]}
        having = [name for name in tables if column in self.rows(name)]
        if not having:
            known = dict.fromkeys(each for name in tables for each in self.rows(name))
            raise LabError(f"The records have no column {column!r}. They have {', '.join(map(str, known))}.")
        fitting = [name for name in having if set(factors) <= set(self.rows(name))] or having[:1]
        if len(fitting) > 1:
            choices = " or ".join(f'"{each}.{column}"' for each in fitting)
            raise LabError(f"Several tables have {column!r}. Write {choices}.")
        return Results(column, self.rows(fitting[0]), tables[fitting[0]])

    def exhibit(self, name: str, kind: str) -> Callable[..., Any]:
        """What makes the table or the figure of that name."""
        method = f"{name.replace('-', '_')}_{kind}"
        if not hasattr(self, method):
            raise LabError(f"The study {self.study.name} has no {kind} {name!r}. Define {method}(r).")
        found: Callable[..., Any] = getattr(self, method)
        return found

    def table(self, name: str) -> Any:
        """Its rows, or its DataFrame with the study's names for its labels."""
        made = self.exhibit(name, "table")()
        if not isinstance(made, pd.DataFrame | pd.Series):
            return list(made)
        names: dict[Any, str] = {key: text.to(self.language) for key, text in self.names.items()}
        frame = made.to_frame(made.name or "") if isinstance(made, pd.Series) else made
        factors = {each for table in self.study.experiment.tables.values() for each in table.factors}
        levels = [column for column in frame if column in factors]
        frame = frame.assign(
            **{str(each): frame[each].map(lambda cell: names.get(cell, cell)) for each in levels}
        )
        return frame.rename(index=names, columns=names).rename_axis(index=names)

    def changes_since(self, earlier: Records | None) -> list[dict[str, str]]:
        """For `summary`: a table of what new data have changed, in a study that can say."""
        return []

    def levels(self, factor: str, table: str = MAIN_TABLE) -> list[Any]:
        """In the order of the design."""
        return self.study.experiment.tables[table].levels(factor)

    def setting(self, name: str, table: str = MAIN_TABLE) -> Any:
        return self.study.experiment.tables[table].settings[name]

    def spec(self, table: str = MAIN_TABLE) -> Fit:
        """The first fit of a grid, for the settings that all of its fits share."""
        return self.study.fits[table][0]

    @property
    def sample_output(self) -> str:
        return "".join(self.rows(SAMPLE_TABLE).output)

    def say(self, en: str, ja: str | None = None) -> str:
        return self.catalogue(en, ja)

    def name(self, key: str) -> str:
        known = self.names.get(key)
        if key in self.own_words:
            return Label(known.to(self.language) if known else key)
        if not known and (model := self.study.models.get(key)) and (title := model.title):
            if isinstance(title, Mapping):
                return title.get(self.language, key)
            known = Text.of(title)
        known = known or NAMES.get(key)
        return known.to(self.language) if known else key

    @cached_property
    def own_words(self) -> set[str]:
        """The names in an author's records that are the author's, and so are never taken for ours."""
        if self.study.is_ours:
            return set()
        tables = self.study.experiment.tables.values()
        levels = [(factor, {*map(str, each.levels(factor))}) for each in tables for factor in each.factors]
        if self.study.fits:  # its models, remedies and metrics are ours
            ours = {word for factor, words in levels if factor in OF_FITS for word in (factor, *words)}
            return (
                {word for factor, words in levels for word in (factor, *words)} - ours - {*self.study.models}
            )
        named = {name for each in tables for name in each.settings}
        for frame in self.records.tables.values():
            named |= {*frame.columns, *map(str, frame.select_dtypes(exclude="number").to_numpy().flat)}
        return named

    def label(self, *keys: str) -> str:
        """Several names in a row, to say what a check is about."""
        return self.say(", ", "・").join(map(self.name, keys))

    def cells(self, **levels: str) -> dict[str, str]:
        """The cells that say what a table's row is about: each factor's name, over its level's name."""
        return {self.name(factor): self.name(level) for factor, level in levels.items()}

    def confirmed_above(self, what: str, estimate: Bounded, limit: float) -> Check:
        """The whole interval lies above the limit."""
        return above(self.label(what, "lower_bound"), estimate.low, limit)

    def confirmed_below(self, what: str, estimate: Bounded, limit: float) -> Check:
        return below(self.label(what, "upper_bound"), estimate.high, limit)

    def shown(self, label: str, value: float | str | Bounded) -> Check:
        """Evidence for a number of the sentence that is not compared. These alone make no claim hold."""
        return shown(self.name(label), value)

    def series(self, key: str, look: int | None = None) -> Series:
        """A model in its own colour, or anything else in one of the other looks."""
        return Series(self.name(key), self.look(key) if look is None else OTHER_LOOKS[look])

    def look(self, name: str) -> Look:
        """A model's. One that declares no colour takes the next of the other looks."""
        model = self.study.models[name]
        if model.colour:
            return Look(model.colour, model.marker, model.dash)
        colourless = [each.name for each in self.study.models.values() if not each.colour]
        return OTHER_LOOKS[colourless.index(name) % len(OTHER_LOOKS)]

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        members = {name: member for owner in type(self).__mro__[::-1] for name, member in vars(owner).items()}
        return {
            name: self._judge(name, each.claim) for name, each in members.items() if hasattr(each, "claim")
        }

    def _judge(self, name: str, stated: Claim) -> Verdict:
        try:
            made = getattr(self, name)()
            checks = tuple(made) if isinstance(made, Iterable) else (made,)
            if not all(isinstance(check, Check) for check in checks):
                raise LabError('A claim yields checks, such as above("gain", gain.low, 0), and nothing else.')
        except Exception as error:  # records of another design can trip a predicate in any way
            found = explain(error, Path(inspect.getfile(getattr(self, name))))
            checks = (Check("Testing the claim", found, "free of errors", False),)
        files = tuple(file_name(self.study.name, table) for table in stated.tables)
        return Verdict(self.study.name, name, stated.statement.to(self.language), files, checks)


def select(frame: pd.DataFrame, **levels: object) -> pd.DataFrame:
    for column, level in levels.items():
        frame = frame[frame[column].isin(level) if isinstance(level, tuple) else frame[column] == level]
    if frame.empty:
        raise LookupError(f"no record has {levels}")
    return frame


def paired(first: pd.DataFrame, second: pd.DataFrame, column: str, by: str | list[str] = "seed") -> pd.Series:
    """The first's values less the second's, run by run."""
    left, right = (frame.set_index(by)[column] for frame in (first, second))
    if not (left.index.is_unique and left.index.sort_values().equals(right.index.sort_values())):
        raise ValueError(f"the two sides do not pair one to one by {by}")
    return left - right
