"""Chromium, and the real site built once and served under a sub-path.

Set SITE_DIR to a site that is already built to skip the build.
"""

import os
import shutil
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)  # other tests share the cores

SUB_PATH = "/repo/"
# Not where the tests serve it: every link must hold wherever the site is put.
PUBLIC_ADDRESS = "https://example.org/elsewhere/"
NO_CHROMIUM = (
    "Chromium was not found. Install it (`apt install chromium`, or `.venv/bin/playwright install "
    "chromium`), or name the program in $CHROMIUM."
)


class Site(NamedTuple):
    folder: Path
    url: str


class StaticHost(SimpleHTTPRequestHandler):
    """Serves a folder as GitHub Pages serves a project: under a sub-path, with its own 404 page."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def translate_path(self, path):
        return super().translate_path(path[len(SUB_PATH) - 1 :]) if path.startswith(SUB_PATH) else ""

    def send_error(self, code, message=None, explain=None):
        page = Path(self.directory, "404.html")
        if page.exists():
            self.error_message_format = page.read_text(encoding="utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def log_message(self, format, *args):
        pass


class QuietServer(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        pass  # a page that is closed drops its connections


@contextmanager
def serving(folder):
    with QuietServer(("127.0.0.1", 0), partial(StaticHost, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture(scope="session")
def serve_folder():
    """`serve_folder(folder)` gives the address of that folder."""
    with ExitStack() as stack:
        yield lambda folder: stack.enter_context(serving(folder))


@pytest.fixture(scope="session")
def launch_options():
    with sync_playwright() as playwright:
        names = [os.environ.get("CHROMIUM") or "chromium", "chromium-browser", "google-chrome"]
        program = next(filter(None, map(shutil.which, [*names, playwright.chromium.executable_path])), None)
    if program is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip)(NO_CHROMIUM)
    return {"executable_path": program, "args": ["--disable-gpu"]}


@pytest.fixture(scope="session")
def browser(launch_options):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(**launch_options)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def site(launch_options, serve_folder, tmp_path_factory):
    """Asks for `launch_options`, so that nothing is built where the tests are skipped."""
    if built := os.environ.get("SITE_DIR"):
        folder = Path(built).resolve()
    else:
        from bench.experiments.lab import Lab
        from bench.site.building.build import build_site

        own = tmp_path_factory.getbasetemp()
        folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "our-site"
        with FileLock(f"{folder}.lock"):  # the workers share one build
            if not folder.exists():
                build_site(Lab.find(), folder, site_url=PUBLIC_ADDRESS)
    return Site(folder, serve_folder(folder))


@pytest.fixture
def new_page(browser):
    """`new_page(**context_options)` opens a page. A script error or a third-party request fails the test."""
    contexts, faults = [], []

    def note_third_party(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def open_page(**options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.on("request", note_third_party)
        context.on("weberror", lambda event: faults.append(f"script error: {event.error}"))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
