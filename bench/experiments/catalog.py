"""The studies: every folder of a lab's studies that holds an experiment.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

from bench.errors import LabError
from bench.experiments.design import SAMPLE_TABLE, Experiment, Grid
from bench.experiments.faults import study_code
from bench.experiments.samples import Sample
from bench.experiments.usual_columns import USUAL_COLUMNS
from bench.files import digest
from bench.fitting import Fit, Model
from bench.fitting.models import declared_models
from bench.presentation.language import Text
from bench.sources.input_file import InputFile
from bench.sources.reach import Reference, modules_digest
from bench.sources.values import spelled

OUR_STUDIES = Path(__file__).parents[1] / "studies"


@dataclass(frozen=True)
class Study:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name.replace("_", "-")

    @property
    def package(self) -> str:
        """A lab of one's own is on the import path."""
        return f"{'bench.' * (self.folder.parent == OUR_STUDIES)}studies.{self.folder.name}"

    @cached_property
    def experiment(self) -> Experiment:
        with study_code(self.folder / "experiment.py"):
            experiment = getattr(import_module(f"{self.package}.experiment"), "EXPERIMENT", None)
            if not isinstance(experiment, Experiment):
                raise LabError("It must set EXPERIMENT = Experiment(...).")
        return experiment

    @cached_property
    def fits(self) -> dict[str, list[Fit]]:
        """For each table that is a grid, the fit of each point."""
        grids = {name: table for name, table in self.experiment.tables.items() if isinstance(table, Grid)}
        with study_code(self.folder / "experiment.py"):
            return {name: grid.fits() for name, grid in grids.items()}

    @cached_property
    def sample(self) -> Sample | None:
        path = self.folder / "sample.py"
        with study_code(path):
            return Sample.read(path) if path.exists() else None

    @property
    def table_keys(self) -> dict[str, list[str]]:
        """Every table of its records, with the columns that tell the rows apart."""
        keys = {name: table.keys for name, table in self.experiment.tables.items()}
        return keys | ({SAMPLE_TABLE: ["cell"]} if self.sample else {})

    def column_notes(self, table: str) -> dict[str, Text]:
        """What the columns of one table of its records mean."""
        layout = self.experiment.tables.get(table)
        notes = {**USUAL_COLUMNS, **(layout.columns if layout else {})}
        return {name: Text.of(note) for name, note in notes.items()}

    @cached_property
    def packages(self) -> tuple[str, ...]:
        """The optional distributions that its data and models come from."""
        needed = (name for fits in self.fits.values() for fit in fits for name in fit.packages)
        engine = ["imbalance-lab"] * (self.folder.parent != OUR_STUDIES)  # a library, to a lab of one's own
        return tuple(dict.fromkeys([*needed, *engine]))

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

    @cached_property
    def code(self) -> str:
        """A digest of the lab's modules that the experiment or the sample imports, directly or not."""
        starts = [Reference(f"{self.package}.experiment")]
        with study_code(self.folder / "experiment.py"):
            if self.sample:
                starts += self.sample.script.imports
            return modules_digest(starts, home=self.package.partition(".")[0])


@cache
def all_studies(folder: Path = OUR_STUDIES) -> dict[str, Study]:
    studies = (Study(path.parent) for path in sorted(folder.glob("*/experiment.py")))
    return {study.name: study for study in studies}


def find_studies(names: Sequence[str] | None, folder: Path = OUR_STUDIES) -> list[Study]:
    known = all_studies(folder)
    if unknown := [name for name in names or () if name not in known]:
        raise LabError(f"There is no study {unknown[0]!r}. The studies are: {', '.join(known)}.")
    return [known[name] for name in dict.fromkeys(names or known)]
