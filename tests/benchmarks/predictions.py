"""`check` as a whole process, against one that reads the file with pandas and sorts the scores once."""

import gzip
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv, parquet

from bench.reading.conventions import LIMITS

CHECK = [sys.executable, "-c", "from bench.cli import main; main()", "check"]
READ_AND_SORT = [
    sys.executable,
    "-c",
    "import sys, numpy, pandas; numpy.sort(pandas.read_csv(sys.argv[1])['score'].to_numpy())",
]
Row = tuple[str, float, float, str]


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure() -> Iterator[Row]:
    """Each figure is the least of several rounds, in which the processes take turns."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from _plain(folder)
        yield from _weights_and_groups(folder)
        yield from _limits(folder)


def _plain(folder: Path) -> Iterator[Row]:
    path = _write(folder / "plain.csv", 10**7, "label", "score")
    ours, baseline = _least([*CHECK, path], [*READ_AND_SORT, path], rounds=15)
    yield "check: 10 million rows, seconds", ours.seconds, baseline.seconds, "within 1.35 times"
    yield "check: the same, CPU seconds", ours.cpu_seconds, baseline.cpu_seconds, ""


def _weights_and_groups(folder: Path) -> Iterator[Row]:
    columns, both = ("label", "score", "weight", "customer"), ["--weight=weight", "--group=customer"]
    plain = _write(folder / "plain.csv", 10**6, *columns[:2])
    full, larger = (_write(folder / f"{rows}.csv", rows, *columns) for rows in (10**6, 4 * 10**6))
    options = {"weights": both[:1], "groups": both[1:], "weights and groups": both}
    baseline, *found = _least([*CHECK, plain], *([*CHECK, full, *flags] for flags in options.values()))
    for name, ours in zip(options, found, strict=True):
        yield f"check: 1 million rows with {name}, seconds", ours.seconds, baseline.seconds, "within 5 times"
    peak = _run([*CHECK, larger, *both]).megabytes
    yield "check: the same, peak MB, 4 million rows against 1", peak, found[-1].megabytes, "within 4 times"


def _limits(folder: Path) -> Iterator[Row]:
    """Small files that unpack to more than the limits allow, against the report on a small file."""
    block = b"0,0.5\n" * 10**6
    blocks = LIMITS["bytes"] // len(block) + 1
    with gzip.open(folder / "large.csv.gz", "wb", compresslevel=1) as file:
        file.writelines([block] * blocks)
    with (
        zipfile.ZipFile(folder / "large.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as part,
    ):
        part.writelines([block] * blocks)
    zeros = pa.chunked_array([pa.array(np.zeros(10**6, np.int8))] * (LIMITS["cells"] // 10**6 // 2 + 1))
    parquet.write_table(pa.table({"label": zeros, "score": zeros}), folder / "large.parquet")
    (small,) = _least([*CHECK, _write(folder / "small.csv", 10**4, "label", "score")])
    for path in sorted(folder.glob("large.*")):
        (refusal,) = _least([*CHECK, path], refusal=b"Keep only")
        yield f"check: refusing too large a {path.suffix}, seconds", refusal.seconds, small.seconds, "about 1"


def _write(path: Path, rows: int, *columns: str) -> Path:
    random = np.random.default_rng(0)
    scores = 1 / (1 + np.exp(-random.normal(-4, 1.5, rows)))
    table = {
        "label": (random.random(rows) < scores).astype(int),
        "score": scores,
        "weight": random.lognormal(size=rows).round(3),
        "customer": random.integers(rows // 5, size=rows),
    }
    csv.write_csv(pa.table(table).select(columns), path)
    return path


def _least(*commands: Sequence[object], refusal: bytes = b"", rounds: int = 3) -> list[Usage]:
    usages = [[_run(command, refusal) for command in commands] for _ in range(rounds)]
    return [Usage(*least) for least in np.min(usages, axis=0).tolist()]


def _run(command: Sequence[object], refusal: bytes = b"") -> Usage:
    start = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        errors = process.stderr.read() if process.stderr else b""
        _, status, usage = os.wait4(process.pid, 0)
    if bool(status) != bool(refusal) or refusal not in errors:
        raise RuntimeError(f"{command} did not end as it should: {errors.decode()}")
    megabytes = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)
