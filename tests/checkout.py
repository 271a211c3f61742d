"""A checkout that a test may change, and the commands run in it."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from bench.experiments.lab import Lab

ROOT = Path(__file__).parents[1]

TOY_FITS = 32
TOY = """
from bench.decision import sweep
from bench.fitting import Fit, Model, Split, Synthetic
from bench.experiments.design import Experiment, Grid, cross
from bench.experiments.measures import decision_at, ranking


def fit(seed, model):
    data = Synthetic(rows=1500, share=0.2, seed=seed, redundant=2, clusters=2, separation=1, label_noise=0)
    return Fit(data, Split(seed=seed, test=0.5), Model(model))


def measure(scores, point):
    test = sweep(*scores.test)
    yield decision_at(test, 0.5) | ranking(test)


POINTS = cross(seed=range(16), model=["logistic", "lightgbm"])
EXPERIMENT = Experiment(
    revision=1,
    runs=Grid(points=POINTS, fit=fit, measure=measure, digits=None),
    further={"first": Grid(points=POINTS[:2], fit=fit, measure=measure)},
)
"""


def contents(folder):
    """Every visible file's bytes."""
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def reuse_figures(cache):
    """Starts a cache from what the checkout's builds have drawn, which saves most of a build's time."""
    if Lab.find().cache.exists():
        skipped = shutil.ignore_patterns("scores", "samples", ".*")
        shutil.copytree(Lab.find().cache, cache, ignore=skipped, dirs_exist_ok=True)
    return cache


@contextlib.contextmanager
def labs_unloaded():
    """Every lab's code is the package `studies`, so one test's lab must not answer for the next one's."""
    path = sys.path[:]
    yield
    sys.path[:] = path
    for name in [name for name in sys.modules if name.partition(".")[0] == "studies"]:
        del sys.modules[name]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def hear_ctrl_c():
    """A shell's background jobs ignore it, and their children would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Checkout:
    def __init__(self, root):
        self.root, self.data, self.cache = root, root / "records", root / "cache"
        self.env = os.environ | {"IMBALANCE_LAB_CACHE": str(self.cache), "PYTHONPATH": str(root)}
        self.processes = []

    @classmethod
    @contextlib.contextmanager
    def copy_to(cls, root, *, toy=True):
        for name in ("bench", "docs", "templates"):
            shutil.copytree(ROOT / name, root / name)
        shutil.copy(ROOT / "mkdocs.yml", root)
        lab = cls(root)
        if toy:
            lab.write("bench/studies/toy/experiment.py", TOY)
        try:
            yield lab
        finally:
            lab.stop()

    def stop(self):
        for process in self.processes:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))
        shutil.rmtree((self.root / name).parent / "__pycache__", ignore_errors=True)

    def spawn(self, *command, **options):
        defaults = {"cwd": self.root, "env": self.env, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = subprocess.Popen(
            command, text=True, start_new_session=True, preexec_fn=hear_ctrl_c, **defaults | options
        )
        self.processes.append(process)
        return process

    def start(self, *arguments, prefix=()):
        return self.spawn(*prefix, sys.executable, "-m", "bench", *map(str, arguments))

    def finish(self, process, *, ok=True):
        output, _ = process.communicate(timeout=300)
        assert "Traceback" not in output, output
        assert (process.returncode == 0) == ok, output
        return output

    def command(self, *arguments, ok=True, prefix=()):
        return self.finish(self.start(*arguments, prefix=prefix), ok=ok)

    def start_toy(self, *arguments, **options):
        """One worker unless told otherwise: each takes longer to start than the toy takes to fit."""
        jobs = () if {"--jobs", "--scheduler"} & set(arguments) else ("--jobs", 1)
        return self.start("run", "toy", "--data", self.data, *jobs, *arguments, **options)

    def run_toy(self, *arguments, ok=True, **options):
        return self.finish(self.start_toy(*arguments, **options), ok=ok)

    def cached(self):
        return sorted(self.cache.glob("scores/*.npz"))
