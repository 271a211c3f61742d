"""Templates and records in, Markdown pages and their downloads out. Nothing here knows MkDocs."""

import re
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeAlias

from bench.experiments.lab import Lab
from bench.presentation.glossary import Term
from bench.presentation.language import Language
from bench.site.pages.page import Page, citing, render_page
from bench.site.pages.reports import Reports, note_loaded, open_reports, reload_if_edited
from bench.site.pages.signature import signature
from bench.site.pages.templates import line_with, missing_templates, page_templates
from bench.site.pages.terms import listed_terms
from bench.site.pages.translations import differences_between_languages
from bench.site.repository import source_address

Content: TypeAlias = str | bytes | Path
"""A path is a file to copy."""

_LISTS = ("claims", "glossary", "index", "methods")


@dataclass
class RenderedSite:
    files: dict[str, Content]
    problems: list[str]
    """Each fails a strict build."""
    notices: list[str]
    untranslated: dict[str, Language] = field(default_factory=dict)
    """The language of each file that is shown in another."""
    terms: dict[str, Term] = field(default_factory=dict)
    """Those of the glossary."""


def as_bytes(content: Content) -> bytes:
    if isinstance(content, Path):
        return content.read_bytes()
    return content.encode() if isinstance(content, str) else content


def render_site(language: Language, lab: Lab) -> RenderedSite:
    reload_if_edited(lab)
    reports = open_reports(lab, language)
    differences = differences_between_languages(lab.templates, lab.languages, all_required=lab.is_ours)
    site = RenderedSite({}, [*reports.problems, *differences], list(reports.notices))
    pages = _render_pages(language, lab)
    note_loaded(lab)
    site.terms = listed_terms(lab, (page.text for page in pages.values()))
    if not site.terms and not pages["glossary"].path.is_relative_to(lab.templates):
        del pages["glossary"]
    for page in pages.values():
        files = {page.path.name: page.text, **page.macros.files}
        site.files |= files
        if page.macros.language != language:
            site.untranslated |= dict.fromkeys(files, page.macros.language)
        site.problems += page.problems
        site.notices += page.notices
    site.problems += _claim_problems(reports, pages, language, all_rendered=not site.problems)
    site.problems += missing_templates(lab, lab.studies)
    if language == lab.languages[0]:
        for report in reports.by_study.values():
            site.files |= {f"data/{name}": content for name, content in report.records.files.items()}
    return site


def _render_pages(language: Language, lab: Lab) -> dict[str, Page]:
    pages: dict[str, Page] = {}
    surroundings = _surroundings(lab)
    for path in sorted(page_templates(lab, language).values(), key=partial(_turn, lab)):
        pages[path.stem] = render_page(path, language, lab, pages, surroundings)
    for name, page in pages.items():
        if not page.agrees_with(pages):  # it lists a page that came after it
            pages[name] = render_page(page.path, language, lab, pages, surroundings)
    return pages


def _surroundings(lab: Lab) -> Hashable:
    """What any page may depend on, apart from records and the text of pages."""
    files = set(lab.templates.rglob("[!.]*"))
    pages = {path for language in lab.languages for path in (lab.templates / language).glob("[!.]*.md")}
    return lab, source_address(lab.root), frozenset(pages), signature(files - pages)


def _turn(lab: Lab, path: Path) -> tuple[bool, bool, Path]:
    """Articles come first, and the pages that list others last, so that few are rendered twice."""
    return path.stem not in lab.studies, path.stem in _LISTS, path


def _claim_problems(
    reports: Reports, pages: Mapping[str, Page], language: Language, *, all_rendered: bool
) -> Iterator[str]:
    for study, report in reports.by_study.items():
        for verdict in report.verdicts.values():
            stating = [pages[name] for name in citing(pages, verdict)]
            if not verdict.holds:
                places = ", ".join(_citation(page, verdict.name) for page in stating)
                places = places or f"{language}/{study}.md"
                yield (
                    f"The claim {study}.{verdict.name} no longer holds, on {places}. "
                    f"{verdict.failures}. Change the sentence and its claim to fit the records."
                )
            elif all_rendered and report.cites_every_claim and not stating:
                yield (
                    f"No {language} page makes the claim {study}.{verdict.name}. "
                    f"Cite it in templates/{language}/{study}.md, or remove it."
                )


def _citation(page: Page, claim: str) -> str:
    line = line_with(page.path, rf"""["'.]{re.escape(claim)}["']""")
    return f"{page.macros.language}/{page.path.name}" + (f", line {line}" if line else "")
