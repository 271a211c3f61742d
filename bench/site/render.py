"""Templates and records in, Markdown pages and their downloads out. Nothing here knows MkDocs."""

import re
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from bench.experiments.lab import Lab
from bench.presentation.language import LANGUAGES, Language
from bench.site.building.reuse import signature
from bench.site.pages.page import Page, render_page
from bench.site.pages.reports import Reports, open_reports
from bench.site.pages.templates import line_with, missing_templates, page_templates
from bench.site.pages.translations import differences_between_languages
from bench.site.repository import source_address

_CLAIMS_PAGE, _METHODS_PAGE = "claims", "methods"


@dataclass
class RenderedSite:
    files: dict[str, str | bytes]
    problems: list[str]
    """Each fails a strict build."""
    notices: list[str]
    drawings: dict[str, list[str]] = field(default_factory=dict)
    """The inline SVG in each page."""


def render_site(language: Language, lab: Lab) -> RenderedSite:
    reports, surroundings = open_reports(lab, language), _surroundings(lab)
    differences = differences_between_languages(lab.templates) if len(lab.languages) > 1 else ()
    site = RenderedSite({}, [*reports.problems, *differences], list(reports.notices))
    pages: dict[str, Page] = {}
    for path in sorted(page_templates(lab, language).values(), key=partial(_turn, lab)):
        page = pages[path.stem] = render_page(path, language, reports, pages, surroundings)
        site.files |= {path.name: page.text, **page.macros.files}
        site.drawings[path.name] = page.macros.drawings
        site.problems += page.problems
        site.notices += page.notices
    site.problems += _claim_problems(reports, pages, language, all_rendered=not site.problems)
    site.problems += missing_templates(lab, lab.studies, [language])
    if language == lab.languages[0]:
        for report in reports.by_study.values():
            site.files |= {f"data/{name}": content for name, content in report.records.files.items()}
    return site


def _surroundings(lab: Lab) -> Hashable:
    """What any page may depend on, apart from records and the text of pages."""
    files = set(lab.templates.rglob("[!.]*"))
    pages = {path for language in LANGUAGES for path in (lab.templates / language).glob("[!.]*.md")}
    return lab, source_address(lab.root), frozenset(pages), signature(files - pages)


def _turn(lab: Lab, path: Path) -> tuple[bool, bool, Path]:
    """Articles come first, since other pages list their titles.

    Methods is an article that lists the others. The claims page says who cites what.
    """
    return path.stem not in lab.studies, path.stem in (_METHODS_PAGE, _CLAIMS_PAGE), path


def _claim_problems(
    reports: Reports, pages: Mapping[str, Page], language: Language, *, all_rendered: bool
) -> Iterator[str]:
    for study, report in reports.by_study.items():
        for verdict in report.verdicts.values():
            citing = [page for page in pages.values() if verdict in page.macros.cited.values()]
            if not verdict.holds:
                places = ", ".join(_citation(page, verdict.name) for page in citing)
                places = places or f"{language}/{study}.md"
                yield (
                    f"The claim {study}.{verdict.name} no longer holds, on {places}. "
                    f"{verdict.failures}. Change the sentence and its claim to fit the records."
                )
            elif all_rendered and not citing:
                yield (
                    f"No {language} page makes the claim {study}.{verdict.name}. "
                    f"Cite it in templates/{language}/{study}.md, or remove it."
                )


def _citation(page: Page, claim: str) -> str:
    line = line_with(page.path, rf"""["'.]{re.escape(claim)}["']""")
    return f"{page.macros.language}/{page.path.name}" + (f", line {line}" if line else "")
