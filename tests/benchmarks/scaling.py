"""One share of threshold-tuning at ten times the seeds: time, and the largest process's peak memory."""

import resource
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.experiments.catalog import all_studies
from bench.experiments.design import Experiment, cross
from bench.experiments.running.rerun import rerun
from bench.experiments.running.runner import Runner
from tests.benchmarks.timing import Result, timed

_MAXRSS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def measure() -> Iterator[Result]:
    (few, few_memory), (many, many_memory) = (
        timed("tests.benchmarks.scaling", str(seeds)) for seeds in (20, 200)
    )
    yield "200 seeds against 20, s", many, few, "10 or less"
    for place, who in enumerate(("the parent", "a worker")):
        ours, baseline = (float(memory.split()[place]) for memory in (many_memory, few_memory))
        yield f"The same, peak memory of {who}, MB", ours, baseline, "about 1"


def run_with(seeds: int) -> None:
    study = all_studies()["threshold-tuning"]
    points = cross(minority_share=[0.1], seed=range(seeds), model=["logistic", "lightgbm"])
    vars(study)["experiment"] = Experiment(revision=1, runs=replace(study.experiment.runs, points=points))
    with TemporaryDirectory() as folder:
        list(rerun([study], Path(folder), Runner(Path(folder)), lambda *_: None))
    for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN):
        print(resource.getrusage(who).ru_maxrss / _MAXRSS_PER_MEGABYTE)


if __name__ == "__main__":
    run_with(int(sys.argv[1]))
