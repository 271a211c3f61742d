"""One template, rendered and checked. It is rendered again only when something that it read has changed."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from bench.experiments.faults import explain
from bench.presentation.language import LANGUAGES, Language, Text
from bench.reporting.claims import Verdict
from bench.reporting.replication import replicate
from bench.site.guards import objections
from bench.site.macros import Macros
from bench.site.pages.design_shares import design_shares
from bench.site.pages.downloads import file_notes
from bench.site.pages.front_matter import front_matter
from bench.site.pages.reports import NoRecordsError, Reports
from bench.site.pages.templates import included_prose, place, place_of_error, read_source

_PLACEHOLDER = Text(
    "# {page}\n\nThis page cannot be made until the problem shown here is mended.\n",
    "# {page}\n\n表示されている問題が解消されるまで、このページは生成できません。\n",
)
_NAMES_ANOTHER_PAGE = re.compile(rf"""["'](?:{"|".join(LANGUAGES)})/""")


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
            and all(question(others, about) == answer for (question, about), answer in self.answers.items())
        )


_last_pages: dict[tuple[Path, Language], Page] = {}


def render_page(
    path: Path, language: Language, reports: Reports, earlier: Mapping[str, Page], surroundings: Hashable
) -> Page:
    """`surroundings` changes whenever anything that all pages share does."""
    text = read_source(path)
    source = (text, surroundings)
    if (last := _last_pages.get((path, language))) and last.is_current(source, reports, earlier):
        return last
    macros = Macros(path.stem, language, reports)
    page = Page(path, macros, source, _PLACEHOLDER.to(language).format(page=path.stem))
    try:
        template = macros.jinja.get_template(f"{path.parent.name}/{path.name}")
        rendered = template.render(_context(page, earlier)).lstrip()
        # A fault in the front matter is this page's problem, not that of the pages that list it.
        stated = front_matter(rendered)
        page.text = rendered + macros.provenance()
        _guard(page, strict="wording" in stated)
    except NoRecordsError:
        pass
    except Exception as error:  # whatever a template or a report raises, `serve` must live on
        page.problems.append(f"{place_of_error(reports.lab, error, path)}: {explain(error)}")
    else:
        if not _NAMES_ANOTHER_PAGE.search(text):
            _last_pages[path, language] = page
    return page


def _guard(page: Page, *, strict: bool) -> None:
    macros, lab = page.macros, page.macros.lab
    statements = {reference: verdict.statement for reference, verdict in macros.cited.items()}
    shares = design_shares(lab.studies, macros.page)
    doubts: list[str] = []
    for path in (page.path, *included_prose(lab, page.path)):
        for each in objections(read_source(path), macros.jinja, shares, statements):
            found = f"{place(lab, path, each.line)}: {each.message}"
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
        "replication": lambda: replicate(macros.study),
        "lab_title": macros.lab.title.to(macros.language),
        "file_notes": lambda study: file_notes(macros.study(study)),
        "front_matter": listing,
        "pages_citing": partial(page.ask, _citing, earlier),
    }


def _listing(pages: Mapping[str, Page], name: str) -> dict[str, Any]:
    stated = front_matter(pages[name].text) if name in pages else {}
    unstated = {"page": name, "title": name, "nav": stated.get("title", name), "description": "", "order": 0}
    return unstated | stated


def _citing(pages: Mapping[str, Page], verdict: Verdict) -> list[str]:
    return [name for name, page in pages.items() if verdict in page.macros.cited.values()]
