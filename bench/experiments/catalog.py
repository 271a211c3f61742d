"""The studies: every folder of a lab's studies that holds an experiment.py."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

import pandas as pd

from bench.errors import LabError
from bench.experiments.calls import ROW, Call, Calls, is_experiment
from bench.experiments.design import SAMPLE_TABLE, Experiment, Grid
from bench.experiments.faults import study_code
from bench.experiments.samples import Sample, Script
from bench.experiments.usual_columns import usual_columns
from bench.files import digest
from bench.fitting import Fit, Model
from bench.fitting.models import declared_models
from bench.presentation.language import Text
from bench.sources.input_file import InputFile
from bench.sources.libraries import library_versions
from bench.sources.marked import experiment_part
from bench.sources.named_files import named_files
from bench.sources.reach import Code, Reference, code_reached
from bench.sources.reads import Watch
from bench.sources.reloading import forget_own_code, import_own
from bench.sources.values import spelled

OUR_STUDIES = Path(__file__).parents[1] / "studies"

Spec: TypeAlias = Fit | Call | Script
"""Work whose result is cached. `compute` gives it as bytes, and `decode` reads those."""


@dataclass(frozen=True, eq=False)
class Study:
    """As it was when it was loaded: after an edit, `mkdocs serve` makes another."""

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name.replace("_", "-")

    @property
    def is_ours(self) -> bool:
        return self.folder.parent == OUR_STUDIES

    @property
    def home(self) -> str:
        """The top package of the lab's own code. A lab of one's own is on the import path."""
        return "bench" if self.is_ours else "studies"

    @property
    def package(self) -> str:
        return f"{'bench.' * self.is_ours}studies.{self.folder.name}"

    @property
    def root(self) -> Path:
        return code_root(self.folder.parent)

    def module(self, name: str) -> ModuleType:
        with study_code(self.folder / f"{name}.py"):
            return import_own(f"{self.package}.{name}", self.root)

    @cached_property
    def experiment(self) -> Experiment:
        stated = vars(self.module("experiment"))
        with study_code(self.folder / "experiment.py"):
            marked = [
                each
                for each in stated.values()
                if is_experiment(each) and each.__module__ == stated["__name__"]
            ]
            if isinstance(experiment := stated.get("EXPERIMENT"), Experiment) and not marked:
                return experiment
            if experiment is not None or not marked:
                raise LabError(
                    "It must set EXPERIMENT = Experiment(...), or else mark a function with "
                    "@bench.experiment(...)."
                )
            main, *further = (Calls.of(each, stated.get("COLUMNS", {})) for each in dict.fromkeys(marked))
            return Experiment(
                revision=1, runs=main, further={each.function.__name__: each for each in further}
            )

    @property
    def is_short(self) -> bool:
        """Written with `@bench.experiment`."""
        return isinstance(self.experiment.runs, Calls)

    @cached_property
    def fits(self) -> dict[str, list[Fit]]:
        """For each table that is a grid, the fit of each point."""
        grids = {name: table for name, table in self.experiment.tables.items() if isinstance(table, Grid)}
        with study_code(self.folder / "experiment.py"):
            return {name: grid.fits() for name, grid in grids.items()}

    def specs(self, table: str) -> Sequence[Spec]:
        """What is computed and cached for each point of a table. A simulation has none."""
        layout = self.experiment.tables[table]
        if not isinstance(layout, Calls):
            return self.fits.get(table, [])
        name, module = layout.function.__name__, f"{self.package}.experiment"
        # The engine counts by its source here, as it does in a fit's key.
        code = code_reached([Reference(module)], "bench", {module: experiment_part(module, name)})
        key, packages = code.fingerprint, tuple(code.versions)
        return [Call(name, arguments, key, packages, layout.function) for arguments in layout.arguments]

    @cached_property
    def sample(self) -> Sample | None:
        path = self.folder / "sample.py"
        with study_code(path):
            return Sample.read(path) if path.exists() else None

    def keys_among(self, frames: Mapping[str, pd.DataFrame]) -> dict[str, list[str]]:
        """Every table of its records, with the columns that tell the rows apart."""
        keys = {name: table.keys for name, table in self.experiment.tables.items()}
        for name in keys.keys() & frames.keys() if self.is_short else ():
            keys[name] += [ROW] * (ROW in frames[name] and ROW not in keys[name])
        return keys | ({SAMPLE_TABLE: ["cell"]} if self.sample else {})

    def column_notes(self, table: str) -> dict[str, Text]:
        """What the columns of one table of its records mean."""
        layout = self.experiment.tables.get(table)
        usual = usual_columns(layout, about_fits=self.is_ours or bool(self.fits))
        notes = {**usual, **(layout.columns if layout else {})}
        return {name: Text.of(note) for name, note in notes.items()}

    @cached_property
    def versions(self) -> dict[str, str]:
        """Of the libraries that its fits and its own code use. To a lab of one's own, this package is one."""
        imported = {} if self.is_ours and self.fits else self.code.versions
        if not (self.fits or self.is_ours or "bench" in self.code.libraries):
            return imported
        needed = (name for fits in self.fits.values() for fit in fits for name in fit.packages)
        engine = ["imbalance-lab"] * (not self.is_ours)
        return library_versions(tuple(dict.fromkeys([*needed, *engine]))) | imported

    @cached_property
    def inputs(self) -> list[InputFile]:
        """The files that its specs read."""
        met: list[object] = []
        spelled(list(dict.fromkeys(fit.data for fits in self.fits.values() for fit in fits)), met.append)
        return list(dict.fromkeys(each for each in met if isinstance(each, InputFile)))

    @cached_property
    def models(self) -> dict[str, Model]:
        """By name: the declared ones, and this study's own."""
        used = {fit.model.name: fit.model for fits in self.fits.values() for fit in fits}
        return declared_models() | used

    @cached_property
    def fingerprint(self) -> str:
        """Covers the grids, the sample's code and the revision, but no field that is at its default."""
        return digest(spelled(self._design()))

    @cached_property
    def format_1_fingerprint(self) -> str:
        return digest(repr(self._design()))

    def _design(self) -> list[object]:
        parts: list[object] = [self.experiment.revision, self.sample and self.sample.script]
        for name, table in self.experiment.tables.items():
            parts += [name, list(table.points), table.by, dict(table.settings), table.digits]
            parts += self.fits.get(name, [])
        return parts

    @property
    def entry_points(self) -> list[Reference]:
        return [Reference(f"{self.package}.experiment"), *(self.sample.script.imports if self.sample else ())]

    @cached_property
    def code(self) -> Code:
        """The lab's own code that the experiment or the sample reaches."""
        module, is_short, starts = f"{self.package}.experiment", self.is_short, self.entry_points
        with study_code(self.folder / "experiment.py"):
            return code_reached(starts, self.home, {module: experiment_part(module)} if is_short else {})

    def watch(self, code: Code) -> Watch:
        """Over the data files that this code reads or names."""
        return Watch.over(self.root, code.own_files.values(), named_files(code, self.root, self.folder))


def code_root(studies: Path) -> Path:
    """The folder that a lab's studies are imported from, and that their files are named from."""
    return studies.parents[studies == OUR_STUDIES]


_found: dict[Path, dict[str, Study]] = {}


def all_studies(folder: Path = OUR_STUDIES) -> dict[str, Study]:
    if folder not in _found:
        studies = (Study(path.parent) for path in sorted(folder.glob("*/experiment.py")))
        _found[folder] = {study.name: study for study in studies}
    return _found[folder]


def forget_studies(folder: Path) -> None:
    """Their next use loads them and the lab's other modules afresh."""
    _found.pop(folder, None)
    forget_own_code(code_root(folder))


def find_studies(names: Sequence[str] | None, folder: Path = OUR_STUDIES) -> list[Study]:
    known = all_studies(folder)
    if unknown := [name for name in names or () if name not in known]:
        raise LabError(f"There is no study {unknown[0]!r}. The studies are: {', '.join(known)}.")
    return [known[name] for name in dict.fromkeys(names or known)]
