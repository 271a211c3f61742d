"""A lab's template files, and places in them. Quick to import, so that `run` can ask before its first fit."""

import re
import traceback
from collections.abc import Iterable
from pathlib import Path

from jinja2 import TemplateSyntaxError, UndefinedError

from bench.experiments.lab import Lab
from bench.presentation.language import Language
from bench.site import package
from bench.site.pages.front_matter import FENCE, FrontMatterError

_INCLUDE = re.compile(r"""\{%[-+]?\s*(?:include|import|from|extends)\s+["']([^"']+\.md)["']""")


def page_templates(lab: Lab, language: Language) -> dict[str, Path]:
    """By page: in this language, or else in the first of the lab's that has it.

    The package has a home page, a claims page and a glossary for a lab that lacks them.
    """
    folders = [
        package.TEMPLATES / "usual",
        *(lab.templates / each for each in (*lab.languages[::-1], language)),
    ]
    return {path.stem: path for folder in folders for path in folder.glob("[!.]*.md")}


def missing_templates(lab: Lab, studies: Iterable[str]) -> list[str]:
    """A sentence for each study that has no article in any of the lab's languages."""
    first = lab.languages[0]
    return [
        f"The study {study} has no article. Write templates/{first}/{study}.md."
        for study in studies
        if study not in page_templates(lab, first)
    ]


def included_prose(lab: Lab, page: Path) -> list[Path]:
    """The lab's Markdown templates that a page takes in by name, directly or not."""
    paths = [page]
    for path in paths:  # grows meanwhile
        named = dict.fromkeys(lab.templates / name for name in _INCLUDE.findall(read_source(path)))
        paths += [each for each in named if each not in paths and each.is_file()]
    return paths[1:]


def read_source(path: Path) -> str:
    """Bytes that are not UTF-8 are reported when the page is rendered."""
    return path.read_text("utf-8-sig", errors="replace")


def line_with(path: Path, pattern: str) -> int | None:
    source = read_source(path) if path.is_file() else ""
    match = re.search(pattern, source, re.MULTILINE)
    return source.count("\n", 0, match.start()) + 1 if match else None


def place(lab: Lab, path: Path, line: int | None = None) -> str:
    """templates/en/costs.md, line 12"""
    name = path.relative_to(lab.root).as_posix() if path.is_relative_to(lab.root) else str(path)
    return f"{name}, line {line}" if line else name


def place_in_page(lab: Lab, language: Language, page: str, pattern: str) -> str:
    """Where the pattern first stands in the source of a built page."""
    path = page_templates(lab, language).get(page.removesuffix(".md"), lab.root / "docs" / page)
    return place(lab, path, line_with(path, pattern))


def place_of_error(lab: Lab, error: Exception, page: Path) -> str:
    """The page's line and, when the error arose in a template that the page uses, that one's too."""
    if isinstance(error, FrontMatterError):
        return place(lab, page, (line_with(page, f"^{FENCE}") or 1) + error.line)
    templates = _template_lines(error, page)
    own = place(lab, page, next((line for path, line in templates[::-1] if path == page), None))
    if templates and templates[-1][0] != page:
        return f"{place(lab, *templates[-1])} (used by {own})"
    return own


def remedy(error: Exception, page: Path) -> str:
    """What to write, where Jinja's own message does not say."""
    path, line = (_template_lines(error, page) or [(page, None)])[-1]
    if isinstance(error, TypeError) and (call := re.search(r"(\w+)\(\) missing .*'caller'", str(error))):
        return f". Write {{% call {call[1]}(...) %}}The caption.{{% endcall %}}."
    if not isinstance(error, TemplateSyntaxError | UndefinedError):
        return ""
    if str(error) == "'r' is undefined":
        return f'. There is no study {page.stem}. For the records of another, write study("NAME") for r.'
    above = read_source(path).splitlines()[:line] if line and path.is_file() else [""]
    in_block = sum(each.lstrip().startswith(("```", "~~~")) for each in above) % 2
    if in_block or re.search(r"`[^`]*\{[{%#][^`]*`", above[-1]):
        return ". Jinja reads code too. To show its braces, put it between {% raw %} and {% endraw %}."
    return ""


def _template_lines(error: Exception, page: Path) -> list[tuple[Path, int | None]]:
    frames = [(Path(frame.filename), frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, TemplateSyntaxError):
        frames.append((Path(error.filename or page), error.lineno))
    return [(path, line) for path, line in frames if path.suffix in (".md", ".html")]
