"""Plain `mkdocs serve`, in a small lab."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.checkout import hear_ctrl_c

PATIENCE = 120  # seconds: this is a test of behaviour, and the machine may be busy


class Server(NamedTuple):
    url: str
    root: Path
    log: Path


@pytest.fixture
def server(blog, tmp_path):
    root, log = blog.root, tmp_path / "serve.log"
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    environment = dict(os.environ)
    environment.pop("SITE_URL", None)
    command = [sys.executable, "-m", "mkdocs", "serve", "--dev-addr", address]
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, cwd=root, env=environment, stderr=output, preexec_fn=hear_ctrl_c
        ) as process,
    ):
        try:
            deadline = time.monotonic() + PATIENCE
            while "Serving on" not in log.read_text():
                assert process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield Server(f"http://{address}/", root, log)
        finally:
            process.send_signal(signal.SIGINT)  # so that it removes its temporary folder
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(timeout=20)
            process.kill()


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


def test_each_edit_shows_after_one_rebuild_and_a_problem_as_a_banner(page, server):
    def shows(selector, text):
        expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE * 1000)

    article, settings = server.root / "templates/en/sorting.md", server.root / "lab.toml"
    page.goto(f"{server.url}de/sorting/")
    expect(page.locator(".problems")).to_have_count(0)
    assert "WARNING -" not in server.log.read_text()

    append(article, "\n\nA sentence typed while serving.\n")
    shows("article", "A sentence typed while serving.")

    settings.write_text('format = 1\ntitle = "Renamed"\nlanguages = ["en", "de"]\n')
    shows(".masthead", "Renamed")
    expect(page.locator("a.language")).to_have_text(["English"])

    lines = article.read_text(encoding="utf-8").count("\n")
    append(article, "[A link](gone.md)\n")
    shows(".problems", f"templates/en/sorting.md, line {lines + 1}: there is a link 'gone.md'")
    expect(page.locator(".problems")).to_be_in_viewport()
    rebuilds = server.log.read_text().count("Detected file changes")

    (server.root / "docs/data/sorting.csv").unlink()
    shows(".problems", "imbalance-lab run sorting")
    page.goto(f"{server.url}sorting/")
    shows(".problems", "sorting.csv")

    time.sleep(1.5)  # the watcher looks twice a second, so a build that set off another would show by now
    assert server.log.read_text().count("Detected file changes") == rebuilds + 1
