"""One template, rendered and checked. It is rendered again only when something that it read has changed."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from bench.experiments.faults import explain
from bench.experiments.lab import Lab
from bench.presentation.catalogue import Catalogue
from bench.presentation.glossary import GLOSSARY, Term, sorted_glossary
from bench.presentation.language import Language
from bench.presentation.locales import numbers_in
from bench.presentation.names import capitalised
from bench.reporting.claims import Verdict
from bench.site.check.page import check_page
from bench.site.guards import objections
from bench.site.macros import Macros
from bench.site.pages.design import design_of, what_to_write
from bench.site.pages.downloads import file_notes
from bench.site.pages.front_matter import front_matter, newest_first, title_of
from bench.site.pages.notebook import notebook_page
from bench.site.pages.reports import NoRecordsError, Reports, open_reports
from bench.site.pages.templates import included_prose, place, place_of_error, read_source, remedy
from bench.site.pages.terms import listed_terms


@dataclass
class Page:
    path: Path
    macros: Macros
    source: Hashable
    text: str
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    answers: dict[tuple[Callable[..., object], Hashable], object] = field(default_factory=dict)
    """What it was told about other pages, by question and subject."""

    def ask(self, question: Callable[..., object], others: "Mapping[str, Page]", subject: Hashable) -> Any:
        return self.answers.setdefault((question, subject), question(others, subject))

    def is_current(self, source: Hashable, reports: Reports, others: "Mapping[str, Page]") -> bool:
        return (
            source == self.source
            and all(reports.by_study.get(name) is report for name, report in self.macros.studies_used.items())
            and self.agrees_with(others)
        )

    def agrees_with(self, others: "Mapping[str, Page]") -> bool:
        return all(question(others, about) == answer for (question, about), answer in self.answers.items())


_last_pages: dict[tuple[Path, Language], Page] = {}


def render_page(
    path: Path, edition: Language, lab: Lab, earlier: Mapping[str, Page], surroundings: Hashable
) -> Page:
    """For the `edition` of the site, in the language that the template is written in.

    `surroundings` changes whenever anything that all pages share does.
    """
    language = path.parent.name if path.parent.name in lab.languages else edition
    text, reports = read_source(path), open_reports(lab, language)
    source = (text, surroundings)
    if (last := _last_pages.get((path, edition))) and last.is_current(source, reports, earlier):
        return last
    macros = Macros(path.stem, language, reports, at_root=edition == lab.languages[0])
    page = Page(path, macros, source, placeholder(path.stem, lab.say(language)))
    try:
        template = macros.jinja.get_template(f"{path.parent.name}/{path.name}")
        with numbers_in(language):
            rendered = template.render(_context(page, earlier)).lstrip()
        # A fault in the front matter is this page's problem, not that of the pages that list it.
        stated = front_matter(rendered)
        page.text = rendered + macros.provenance()
        if ipynb := macros.files.get(f"{path.stem}/sample.ipynb"):
            shown = notebook_page(path.stem, str(ipynb), stated, lab.say(language), lab.cache)
            macros.files[f"{path.stem}/sample.md"] = shown
        _guard(page, stated)
    except NoRecordsError:
        pass
    except Exception as error:  # whatever a template or a report raises, `serve` must live on
        page.problems.append(
            f"{place_of_error(reports.lab, error, path)}: {explain(error)}{remedy(error, path)}"
        )
    else:
        if not re.search(rf"""["'](?:{"|".join(lab.languages)})/""", text):  # it takes in another page
            _last_pages[path, edition] = page
    return page


def placeholder(title: str, say: Catalogue) -> str:
    return f"# {title}\n\n{say('This page cannot be made until the problem shown here is mended.')}\n"


def _guard(page: Page, stated: Mapping[str, Any]) -> None:
    macros, lab = page.macros, page.macros.lab
    strict = "wording" in stated
    is_plain_post = "date" in stated and not (strict or macros.studies_used)
    statements = {reference: verdict.statement for reference, verdict in macros.cited.items()}
    design = design_of(macros.page, lab.studies, macros.studies_used.values())
    doubts: list[str] = []
    for path in (page.path, *included_prose(lab, page.path)):
        for each in objections(read_source(path), macros.jinja, design, statements):
            if is_plain_post and (each.is_whole or not each.certain):
                continue  # an age or a price. A fraction or a share may be a result, copied from an article
            found = f"{place(lab, path, each.line)}: {each.message}"
            if each.number:
                found += what_to_write(each, macros.studies_used.get(macros.page), design)
            (page.problems if strict or each.certain else doubts).append(found)
    if doubts:
        advice = (
            f"`wording: strict` in the front matter lists all such places ({len(doubts)}), and refuses them."
        )
        page.notices.append(f"{doubts[0]} {advice}")


def _context(page: Page, earlier: Mapping[str, Page]) -> dict[str, object]:
    macros, studies = page.macros, page.macros.lab.studies
    listing = partial(page.ask, _listing, earlier)
    return {
        **macros.context(),
        **({"r": macros.study()} if macros.page in studies else {}),
        "articles": lambda: sorted(map(listing, studies), key=lambda each: each["order"]),
        "posts": partial(page.ask, _posts, earlier, None),
        "terms": partial(page.ask, _terms, earlier, (macros.lab, macros.language)),
        "root": "" if macros.page == "index" else "../",
        "lab_title": macros.lab.title.to(macros.language),
        "file_notes": lambda study: file_notes(macros.study(study)),
        "check_page": partial(check_page, macros, page.notices),
        "front_matter": listing,
        "pages_citing": partial(page.ask, citing, earlier),
    }


def _listing(pages: Mapping[str, Page], name: str) -> dict[str, Any]:
    text = pages[name].text if name in pages else ""
    title = title_of(text) or name
    return {"title": title, "nav": title, "description": "", "order": 0} | front_matter(text) | {"page": name}


def _posts(pages: Mapping[str, Page], _: None) -> list[dict[str, Any]]:
    listed = (_listing(pages, name) for name in sorted(pages) if name != "index")
    return sorted((each for each in listed if "date" in each), key=newest_first)


def _terms(pages: Mapping[str, Page], subject: tuple[Lab, Language]) -> list[tuple[str, str, Term]]:
    """Each one's anchor and heading too. An author's own term is headed as it was typed."""
    lab, language = subject
    terms = sorted_glossary(language, listed_terms(lab, (page.text for page in pages.values())))
    return [
        (key, (capitalised if term == GLOSSARY.get(key) else str)(term.name.to(language)), term)
        for key, term in terms.items()
    ]


def citing(pages: Mapping[str, Page], verdict: Verdict) -> list[str]:
    """By its anchor, since an untranslated page has the verdict in another language."""
    return [
        name
        for name, page in pages.items()
        if any(each.anchor == verdict.anchor for each in page.macros.cited.values())
    ]
