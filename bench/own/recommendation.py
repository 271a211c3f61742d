"""The model that a lab's site recommends, for `train`."""

from dataclasses import dataclass
from pathlib import Path

from bench.errors import LabError
from bench.experiments.catalog import Study
from bench.experiments.lab import Lab
from bench.experiments.records import read_records
from bench.experiments.status import status_of
from bench.fitting import Model
from bench.own.findings import Findings
from bench.own.problem import Problem
from bench.own.rows import OwnData


@dataclass(frozen=True)
class Recommendation:
    problem: Problem
    model: Model
    remedy: str


def studies_the_file(study: Study) -> bool:
    """Whether it is the study that `new --from` writes, and not a question of the owner's."""
    fits = study.fits.get("scores") if "classes" in study.experiment.tables else None
    return bool(fits and isinstance(fits[0].data, OwnData))


def current_findings(root: Path) -> Findings:
    lab = Lab.find(start=root)
    study = next(filter(studies_the_file, lab.studies.values()), None)
    if study is None:
        raise LabError("This is no lab of a data file. Make one with `imbalance-lab new DIR --from FILE`.")
    if not (status := status_of(study, lab.data)).current:
        raise LabError(f"The lab's findings are not current. {status.reason} Run `imbalance-lab run`.")
    return Findings(study, read_records(study.name, lab.data), "en")


def recommend(root: Path) -> Recommendation:
    """From the records of the lab at or above `root`. Where none is recommended, the error says why."""
    r = current_findings(root)
    if not r.recommends:
        raise LabError(f"The lab recommends no model. {r.why_no_model}")
    return Recommendation(r.problem, r.study.models[r.best.model], r.best.remedy)
