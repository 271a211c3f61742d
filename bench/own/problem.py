"""A lab's data and objective, as its experiment.py uses them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pandas as pd

from bench.errors import InputError
from bench.experiments.design import Experiment, Grid, Point, Row, Simulation, cross
from bench.experiments.lab_file import LAB_FILE, lab_around, read_lab_file
from bench.fitting import Fit, Model, Split, TimeSplit
from bench.fitting.data import Rows
from bench.own.measuring import decisions, descriptions
from bench.own.measuring.fits import CrossFit, Folds, OwnFit
from bench.own.measuring.notes import COLUMNS
from bench.own.rows import OwnData
from bench.own.settings import Settings, chosen
from bench.reading import to_frame
from bench.sources.input_file import InputFile
from bench.splitting.folds import Fold

HELD_OUT = 0.2
"""The share of the rows that a single split keeps for validation, and again for the test."""
_TESTED_PAST = 0.4
"""With times, the latest so many of the rows are the test rows, a stretch for each split."""
_LATEST_VALIDATION = 0.15


@dataclass(frozen=True)
class Problem:
    root: Path
    settings: Settings

    @cached_property
    def data(self) -> OwnData:
        source, costs = self.settings.source, self.settings.goal.cost_columns
        return OwnData(InputFile(self.root, source.file), source, tuple(costs.items()))

    def table(self) -> pd.DataFrame:
        """The data file's own columns, whatever its format."""
        return to_frame(self.data.sheet())

    def folds(self, rows: Rows) -> list[Fold]:
        """Those on whose scores the threshold is chosen, for the site and for `train` alike."""
        return self._rounds[0].of(rows)

    @property
    def _rounds(self) -> list[Folds]:
        return Folds.rounds(self.settings.splits, by_time=bool(self.settings.source.time))

    def experiment(self, models: Sequence[Model], remedies: Iterable[str]) -> Experiment:
        """Cross-validates each model, alone and with each remedy, as `train` would fit it."""
        by_name, rounds = {model.name: model for model in models}, self._rounds
        goal, source = self.settings.goal, self.settings.source

        def fit(model: str, remedy: str, repeat: int = 0) -> Fit:
            return CrossFit(self.data, rounds[repeat], by_name[model], remedy, refits=goal.has_floor)

        setups: dict[str, Any] = {"model": by_name, "remedy": dict.fromkeys(["none", *remedies])}
        first_round = partial(_grid, cross(**setups), fit)
        return Experiment(
            revision=1,
            runs=self.runs(cross(repeat=range(len(rounds)), **setups), fit),
            further={
                "thresholds": first_round(partial(decisions.final_choice, goal)),
                "importance": first_round(partial(decisions.importance, source), "seed", "column"),
                "scores": first_round(partial(decisions.score_counts, goal), "part", "label", "score"),
                "file": self._described(descriptions.file_facts, "file", [0]),
                **self._descriptions(),
            },
        )

    @property
    def seeds(self) -> range:
        return range(self.settings.splits)

    def fit(self, seed: int, model: Model, remedy: str = "none") -> Fit:
        """On one split into training, validation and test rows, for a study of your own."""
        split = Split(seed=seed, validation=HELD_OUT, test=HELD_OUT)
        if self.settings.source.time:
            stretch = _TESTED_PAST / self.settings.splits
            end = 1 - stretch * (self.settings.splits - 1 - seed)
            split = TimeSplit(seed=seed, validation=_LATEST_VALIDATION, test=stretch, end=end)
        return OwnFit(self.data, split, model, remedy)

    def runs(self, points: list[Point], fit: Callable[..., Fit]) -> Grid:
        """The results by split, rule and class. The remedy none is added, as the others' baseline."""
        remedies = [point.get("remedy", "none") for point in points]
        if "none" not in remedies:
            points = [{**each, "remedy": "none"} for each in points if each["remedy"] == remedies[0]] + points
        by = [name for name in ("seed", "rule", "class") if name not in points[0]]
        goal = self.settings.goal
        return _grid(points, fit, partial(decisions.decisions, goal), *by, **chosen(goal))

    def further(self, models: Iterable[str], fit: Callable[..., Fit]) -> dict[str, Grid | Simulation]:
        """The further tables of a study whose `runs` are single splits."""
        last = cross(seed=self.seeds[-1:], model=models, remedy=["none"])
        scores = _grid(
            last, fit, partial(decisions.score_counts, self.settings.goal), "part", "label", "score"
        )
        return {"scores": scores, **self._descriptions()}

    def _descriptions(self) -> dict[str, Simulation]:
        source = self.settings.source
        return {
            "classes": self._described(descriptions.class_sizes, "class", range(len(source.classes) or 2)),
            "columns": self._described(
                descriptions.column_power, "column", sorted(map(source.place_of, source.features))
            ),
        }

    def _described(
        self, measure: Callable[..., Iterator[Row]], factor: str, levels: Iterable[int]
    ) -> Simulation:
        return Simulation(
            points=cross(**{factor: levels}), measure=partial(measure, self.data), columns=COLUMNS
        )


def _grid(
    points: list[Point],
    fit: Callable[..., Fit],
    measure: Callable[..., Iterator[Row]],
    *by: str,
    **settings: object,
) -> Grid:
    return Grid(points=points, fit=fit, measure=measure, by=by, settings=settings, digits=8, columns=COLUMNS)


def read_problem(within: str | Path) -> Problem:
    """The problem of the lab that holds this file or folder: give it `__file__`."""
    path = Path(within).absolute()
    if (root := lab_around(path)) is None:
        raise InputError(f"There is no {LAB_FILE} in a folder above {path}.")
    try:
        return Problem(root, Settings.of(read_lab_file(root)))
    except (InputError, TypeError, AttributeError) as error:  # a setting may be of any TOML type
        raise InputError(f"{root / LAB_FILE}: {error}") from error
