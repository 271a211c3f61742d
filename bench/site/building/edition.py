"""One language of the site, rendered ahead: the files and settings from which any generator builds it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.presentation.catalogue import CATALOGUES, LAB_CATALOGUE, Catalogue
from bench.presentation.entries import read_entries
from bench.presentation.glossary import Term
from bench.presentation.language import Language
from bench.site import render
from bench.site.building.theme import folder_of, theme_values
from bench.site.finishing import assets, search
from bench.site.finishing.built_page import ARTICLE, Drawings, finished
from bench.site.finishing.dressing import dressed, page_folder
from bench.site.finishing.feed import FEED, feed
from bench.site.finishing.links import linkable_terms
from bench.site.finishing.navigation import MANUAL, Menu, navigation
from bench.site.finishing.outline import Outline, outline
from bench.site.pages.front_matter import FrontMatterError, front_matter, title_of
from bench.site.pages.page import placeholder
from bench.site.pages.templates import read_source
from bench.site.render import Content

_NO_TERMS = ("glossary.md", "claims.md", MANUAL)


@dataclass
class Prepared:
    """All that a generator is handed."""

    files: dict[str, Content]
    nav: Menu
    markdown_extensions: dict[str, dict[str, Any]]
    """To add to those of mkdocs.yml, by name."""
    theme_values: dict[str, Any]
    """The theme reads them as `config.extra.lab`."""


@dataclass
class Edition:
    language: Language
    lab: Lab
    alone: bool = True
    """Whether its caller sees to the other languages. Under plain `mkdocs` the hook does."""
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    pages: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The front matter of each, by its path."""
    outlines: dict[str, Outline] = field(default_factory=dict)
    """Of those that were built."""
    terms: dict[str, Term] = field(default_factory=dict)
    site_url: str | None = None
    """The address of the whole site."""

    def __post_init__(self) -> None:
        self._catalogues = {each: Catalogue(each) for each in self.lab.languages}
        self._sections: dict[str, Any] = {}
        self._drawings = Drawings()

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

    def place(self, page: str) -> str:
        """The folder of a built page, under the site's root."""
        return self.folder + page_folder(page)

    def prepare(self, written: Mapping[str, Path]) -> Prepared:
        """`written` is what the lab's docs folder holds."""
        site = self._render()
        home = {"index.md": placeholder(self.lab.title.to(self.language), self.say)}
        own = {path: self._read(file) for path, file in written.items() if self._publishes(path)}
        self._refuse_hidden(own, site.files)
        files = home | own | site.files
        pages = {
            path: dressed(self._drawings.set_aside(str(page)), site.untranslated.get(path), self.say)
            for path, page in files.items()
            if path.endswith(".md")
        }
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
            values,
        )

    def finish(self, site_dir: Path) -> None:
        """Finish the pages that the generator has built, outline them, and write their search index."""
        docs = []
        for path, stated in self.pages.items():
            built = site_dir / page_folder(path) / "index.html"
            html = built.read_text("utf-8") if built.is_file() else ""
            if found := ARTICLE.search(html):
                article = self._finished(path, found[1])
                built.write_bytes(self._drawings.put_back(html.replace(found[1], article, 1)).encode())
                self.outlines[path] = outline(article)
                docs += search.entries(quote(page_folder(path)), self.outlines[path].sections, stated)
        search.write_index(site_dir, docs, self.terms, whole_thesaurus=self.lab.is_ours)

    def _finished(self, path: str, article: str) -> str:
        has_terms = "written_in" not in self.pages[path] and not path.startswith(_NO_TERMS)
        terms = linkable_terms(self.terms, self.language) if has_terms else ()
        glossary = "../" * page_folder(path).count("/") + "glossary/"
        return finished(article, self.say("Link to this table"), terms, glossary)

    def _render(self) -> render.RenderedSite:
        try:
            self._catalogues = {each: self.lab.say(each) for each in self.lab.languages}
            self._sections = read_entries(self.lab.templates / "sections.yml")
            site = render.render_site(self.language, self.lab)
        except LabError as error:  # `serve` lives on, and shows it in the banner
            site = render.RenderedSite(files={}, problems=[str(error)], notices=[])
        self.problems, self.notices, self.terms = site.problems, site.notices, site.terms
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

    def _refuse_hidden(self, own: Iterable[str], rendered: Iterable[str]) -> None:
        taken = {page_folder(path) for path in rendered if path.endswith(".md")}
        self.problems += [
            f"docs/{path} has the address of a page that is made from a template. "
            f"Move it to templates/{self.lab.languages[0]}/ to replace that page, or rename it."
            for path in own
            if path.endswith(".md") and page_folder(path) in taken
        ]

    def _posts(self, pages: Mapping[str, str]) -> dict[str, dict[str, Any]]:
        return {
            quote(page_folder(path)): stated | {"title": title_of(pages[path]) or Path(path).stem}
            for path, stated in self.pages.items()
            if "date" in stated and path != "index.md"
        }

    def _markdown_extensions(self) -> dict[str, dict[str, Any]]:
        return {
            "toc": {"permalink_title": self.say("Link to this section")},
            "pymdownx.highlight": {"pygments_lang_class": True},  # export reads the language there
            "footnotes": {"BACKLINK_TITLE": self.say("Back to note %d in the text")},
            "bench.site.pages.maths:Maths": {},
        }
