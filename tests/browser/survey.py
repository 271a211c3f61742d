"""Visits each page once and takes every measurement, so that the tests over all pages stay quick."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import sync_playwright

DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 375, "height": 700}
A4_TEXT = {"width": 658, "height": 986}  # inside the margins of theme.css
MEASURES = Path(__file__).with_name("measures.js")


@dataclass
class Visit:
    facts: dict = field(default_factory=dict)
    requests: set = field(default_factory=set)
    errors: list = field(default_factory=list)
    phone: dict = field(default_factory=dict)
    paper: dict = field(default_factory=dict)
    violations: list = field(default_factory=list)


def page_paths(folder):
    """Every page's address, relative to the site's root."""
    files = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.html"))
    return [file.removesuffix("index.html") for file in files]


def file_at(site, url):
    """The file that a static host serves at `url`, or None."""
    if not url.startswith(site.url):
        return None
    path = unquote(urlsplit(url).path.removeprefix(urlsplit(site.url).path))
    file = site.folder / path
    file = file / "index.html" if file.is_dir() else file
    return file if file.is_file() else None


@cache
def gzipped_size(file):
    return len(gzip.compress(file.read_bytes(), compresslevel=6))


def add_measures(context):
    context.add_init_script(AXE_SCRIPT)
    context.add_init_script(path=MEASURES)


def survey(site, launch_options, paths):
    """A visit to each page. A page is measured on one core, so two browsers share the work."""
    waiting, found = iter(paths), {}

    def work(_):
        with sync_playwright() as playwright, playwright.chromium.launch(**launch_options) as browser:
            page = browser.new_page()  # one for all: a new one costs as much as the measurements
            add_measures(page.context)
            for path in waiting:
                found[path] = visit(page, site.url + path)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, range(2)))
    return dict(sorted(found.items()))


def view(page, size, scheme, media="screen"):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme, media=media)
    page.evaluate("scheme => measures.choose(scheme)", scheme)


def visit(page, url):
    result = Visit()
    listeners = {
        "request": lambda request: result.requests.add(request.url),
        "pageerror": lambda error: result.errors.append(str(error)),
        "console": lambda message: message.type == "error" and result.errors.append(message.text),
    }
    for event, listener in listeners.items():
        page.on(event, listener)

    page.goto(url)
    page.evaluate("measures.settle()")
    result.facts = page.evaluate("measures.facts()")
    view(page, A4_TEXT, "dark", "print")
    result.paper = page.evaluate("measures.paper()")
    view(page, PHONE, "dark")
    result.phone = page.evaluate("measures.layout()")

    page.evaluate("measures.dropRepeats()")
    result.violations = page.evaluate("measures.violations('dark, phone', measures.VISUAL_RULES)")
    view(page, DESKTOP, "light")
    result.violations += page.evaluate("measures.violations('light, desktop')")

    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    return result
