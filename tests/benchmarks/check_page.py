"""The check page in Chromium on loopback, against the command. It needs a built `site/`, or $SITE_DIR."""

import os
import shutil
import time
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

from tests.benchmarks.timing import Result, timed

CASES = (
    ("From opening the check page to a first result, on 1,000 rows", 1000, "6 s or less"),
    ("A million rows on the check page after that", 1_000_000, "20 s or less"),
)


class QuietHost(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def measure() -> Iterator[Result]:
    host = partial(QuietHost, directory=os.environ.get("SITE_DIR", "site"))
    with (
        TemporaryDirectory() as folder,
        ThreadingHTTPServer(("127.0.0.1", 0), host) as server,
        sync_playwright() as playwright,
    ):
        Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for what, rows, target in CASES:
            path = _written(Path(folder, f"{rows}.csv"), rows)
            started = time.perf_counter()
            if page.url == "about:blank":
                page.goto(f"http://127.0.0.1:{server.server_port}/en/check/")
            page.locator("#check-file").set_input_files(path)
            page.locator("#check-report", has_text=path.name).wait_for(timeout=300_000)
            seconds = time.perf_counter() - started
            yield f"{what}, against `check`, s", seconds, timed("bench", "check", path)[0], target
        server.shutdown()


def _written(path: Path, rows: int) -> Path:
    random = np.random.default_rng(0)
    scores = random.beta(1, 12, rows)
    pd.DataFrame({"label": (random.random(rows) < scores) * 1, "score": scores}).to_csv(path, index=False)
    return path
