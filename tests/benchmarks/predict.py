"""`predict` on a million rows, against reading them with pandas and calling the bare model. CPU time."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.benchmarks.timing import Result, timed
from tests.own.visits import visits

SIZES = (3000, 500_000, 1_000_000)
BARE = """
import joblib, pandas, sys
model = joblib.load(sys.argv[1])
rows = pandas.read_csv("1000000.csv", dtype={"device": "category"})
rows["device"] = rows.device.cat.rename_categories(str.lower)
model.trained.scores(rows[model.like.columns]) >= model.threshold_
"""


def write_rows(rows: int) -> None:
    frame = visits(rows)[["visit_id", "basket", "discount", "device", "bought"]]
    more = np.random.default_rng(1).normal(size=(8, rows)).round(4)
    frame.assign(**{f"x{place}": each for place, each in enumerate(more)}).to_csv(f"{rows}.csv", index=False)


def train(name: str) -> str:
    lab = Path(name.replace("-", "_"))
    timed("bench", "new", lab, "--from", f"{SIZES[0]}.csv", "--label", "bought", "--lang", "en")
    experiment = lab / "studies" / lab / "experiment.py"
    experiment.write_text(experiment.read_text().replace("(MODELS, REMEDIES)", f"([Model({name!r})], [])"))
    timed("bench", "run", "--jobs", "1", cwd=lab)
    timed("bench", "train", cwd=lab)
    return str(lab / "model.joblib")


def seconds_and_megabytes(*arguments: str) -> tuple[float, float]:
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    child = os.posix_spawn(sys.executable, [sys.executable, *arguments], os.environ, file_actions=quiet)
    _, status, usage = os.wait4(child, 0)
    if status:
        sys.exit(f"{arguments} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**10


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as folder, chdir(folder):
        with ProcessPoolExecutor(1) as apart:  # a child's peak memory starts from its parent's
            list(apart.map(write_rows, SIZES))
        for name in ("logistic", "lightgbm-regularised"):
            model = train(name)
            command = "-m", "bench", "predict", "--model", model, "--out", "scored.csv"
            (_, half), (ours, whole) = (seconds_and_megabytes(*command, f"{rows}.csv") for rows in SIZES[1:])
            yield (
                f"Predict, {name}, a million rows (s)",
                ours,
                seconds_and_megabytes("-c", BARE, model)[0],
                "1.5",
            )
            yield f"Predict, {name}: peak MB, against half the rows", whole, half, "about 1"
