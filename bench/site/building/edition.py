"""One language of the site, rendered ahead: the files and settings from which any generator builds it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.presentation.catalogue import CATALOGUES, LAB_CATALOGUE, Catalogue
from bench.presentation.entries import read_entries
from bench.presentation.glossary import Term
from bench.presentation.language import Language
from bench.site import render
from bench.site.building.theme import folder_of, theme_values
from bench.site.finishing import assets, extension, notebook_html, search
from bench.site.finishing.dressing import dressed, page_url
from bench.site.finishing.feed import FEED, feed
from bench.site.finishing.links import linkable_terms
from bench.site.finishing.navigation import MANUAL, Menu, navigation
from bench.site.finishing.sitemap import sitemap
from bench.site.pages.front_matter import FrontMatterError, front_matter, title_of
from bench.site.pages.page import placeholder
from bench.site.pages.templates import read_source
from bench.site.pages.terms import listed_terms
from bench.site.render import Content, as_bytes

_LEAVE_SCHEME = {"default": "Switch to dark mode", "slate": "Switch to light mode"}


@dataclass
class Prepared:
    """All that a generator is handed."""

    files: dict[str, Content]
    nav: Menu
    markdown_extensions: dict[str, dict[str, Any]]
    """To add to those of mkdocs.yml, by name."""
    toggle_names: dict[str, str]
    """By colour scheme."""
    theme_values: dict[str, Any]
    """The theme reads them as `config.extra.lab`."""


@dataclass
class Edition:
    language: Language
    lab: Lab
    alone: bool = True
    """Whether its caller sees to the other languages. Under plain `mkdocs` the hook does."""
    problems: list[str] = field(default_factory=list)
    dead_links: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    pages: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The front matter of each, by its path."""
    terms: dict[str, Term] = field(default_factory=dict)
    site_url: str | None = None
    """The address of the whole site."""

    def __post_init__(self) -> None:
        self._catalogues = {each: Catalogue(each) for each in self.lab.languages}
        self._sections: dict[str, Any] = {}

    @property
    def say(self) -> Catalogue:
        return self._catalogues[self.language]

    @property
    def folder(self) -> str:
        """Its place under the site's root."""
        return folder_of(self.lab, self.language)

    @property
    def url(self) -> str | None:
        return self.site_url and self.site_url + self.folder

    @property
    def faults(self) -> list[str]:
        """Each link into a page that failed is dead too, and would bury the cause."""
        return self.problems or self.dead_links

    def prepare(self, written: Mapping[str, Path]) -> Prepared:
        """`written` is what the lab's docs folder holds."""
        site = self._render()
        home = {"index.md": placeholder(self.lab.title.to(self.language), self.say)}
        own = {path: self._read(file) for path, file in written.items() if self._publishes(path)}
        files = home | own | site.files
        pages = self._pages(files, site.untranslated)
        self.pages = {path: front_matter(page) for path, page in pages.items()}
        values = theme_values(self.lab, self.language, self._catalogues)
        values |= {
            "root": urlsplit(self.site_url or "").path,
            "styles": assets.site_styles(pages),
            "feed": "",
        }
        if posts := self._posts(pages):
            files[FEED] = feed(self.lab.title.to(self.language), self.language, self.url, posts)
            values["feed"] = FEED
        listed = {path: stated for path, stated in self.pages.items() if not path.endswith("/sample.md")}
        return Prepared(
            assets.used_assets(pages) | files | pages,
            navigation(listed, self._sections, self.say),
            self._markdown_extensions(),
            {scheme: self.say(words) for scheme, words in _LEAVE_SCHEME.items()},
            values,
        )

    def write_search_index(self, site_dir: Path) -> None:
        """From the pages that the generator has built, in which the headings have their anchors."""
        pages = {page_url(path): stated for path, stated in self.pages.items()}
        search.write_index(site_dir, pages, self.terms, whole_thesaurus=self.lab.is_ours)

    def _render(self) -> render.RenderedSite:
        try:
            self._catalogues = {each: self.lab.say(each) for each in self.lab.languages}
            self._sections = read_entries(self.lab.templates / "sections.yml")
            site = render.render_site(self.language, self.lab)
            if "glossary.md" in site.files:
                pages = (str(text) for path, text in site.files.items() if path.endswith(".md"))
                self.terms = listed_terms(self.lab, pages)
        except LabError as error:  # `serve` lives on, and shows it in the banner
            site = render.RenderedSite(files={}, problems=[str(error)], notices=[])
        self.problems, self.notices = site.problems, site.notices
        if self.language != "en" and not (
            self.say.supplied or (CATALOGUES / f"{self.language}.yml").is_file()
        ):
            self.notices.append(
                f"The menu and the other words of the engine are in English on the {self.language} pages. To "
                f"translate them, copy {CATALOGUES / 'ja.yml'} to templates/{self.language}/{LAB_CATALOGUE}."
            )
        return site

    def _publishes(self, path: str) -> bool:
        """The renderer gives the records that it really read. The manual is written in English alone."""
        has_manual = self.language == "en" or "en" not in self.lab.languages
        return not path.startswith("data/") and (has_manual or not path.startswith(MANUAL))

    def _read(self, file: Path) -> Content:
        if file.suffix != ".md":
            return file
        page = read_source(file)
        try:
            front_matter(page)
        except FrontMatterError as error:
            self.problems.append(f"{file}, line {error.line + 1}: {error}")
            return placeholder(file.stem, self.say)
        return page

    def _pages(self, files: Mapping[str, Content], untranslated: Mapping[str, Language]) -> dict[str, str]:
        """As the site shows them, with one more for each notebook."""
        pages = {}
        for path in (path for path in files if path.endswith(".md")):
            page, language = str(files[path]), untranslated.get(path, self.language)
            dress = partial(dressed, written_in=language, say=self.say, has_glossary=bool(self.terms))
            pages[path] = dress(path, page)
            notebook = Path(path.removesuffix(".md"), "sample.ipynb")
            if cells := files.get(notebook.as_posix()):
                words, place = self._catalogues[language], notebook.with_suffix(".md").as_posix()
                shown = notebook_html.page(
                    notebook, as_bytes(cells), front_matter(page), words, self.lab.cache
                )
                pages[place] = dress(place, shown)
        return pages

    def _posts(self, pages: Mapping[str, str]) -> dict[str, dict[str, Any]]:
        return {
            page_url(path): stated | {"title": title_of(pages[path]) or Path(path).stem}
            for path, stated in self.pages.items()
            if "date" in stated and path != "index.md"
        }

    def _markdown_extensions(self) -> dict[str, dict[str, Any]]:
        return {
            "toc": {"permalink_title": self.say("Link to this section")},
            "footnotes": {"BACKLINK_TITLE": self.say("Back to note %d in the text")},
            extension.__name__: {
                "terms": linkable_terms(self.terms, self.language),
                "table_link": self.say("Link to this table"),
            },
        }


def write_sitemap(editions: Sequence[Edition], site_dir: Path) -> None:
    """An untranslated page is listed only where it was written."""
    listed = {
        each.language: [page_url(path) for path, stated in each.pages.items() if "written_in" not in stated]
        for each in editions
    }
    (site_dir / "sitemap.xml").write_text(sitemap(editions[0].site_url, listed), encoding="utf-8")
