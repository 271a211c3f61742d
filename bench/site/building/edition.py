"""One language's build, and what the languages' builds share."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.presentation.language import Language
from bench.site import render
from bench.site.building import chrome
from bench.site.finishing.sitemap import sitemap
from bench.site.pages.templates import line_with, place
from bench.site.repository import source_address

_DEAD_LINK = re.compile(
    r"Doc file '(?P<page>[^']+)' contains (?P<fault>an? [\w ]*link '(?P<link>[^']*)'.*)", re.S
)


@dataclass
class Edition:
    """The theme reads it as `config.extra.edition`."""

    language: Language
    lab: Lab
    alone: bool = True
    """Whether its caller sees to the other languages. Under plain `mkdocs` the hook does."""
    problems: list[str] = field(default_factory=list)
    dead_links: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    notebooks: dict[str, bytes] = field(default_factory=dict)
    drawings: dict[str, list[str]] = field(default_factory=dict)
    urls: list[str] = field(default_factory=list)
    search_entries: list[dict[str, Any]] = field(default_factory=list)

    @property
    def folder(self) -> str:
        """Its place under the site's root."""
        return self.folder_of(self.language)

    def folder_of(self, language: Language) -> str:
        return "" if language == self.lab.languages[0] else f"{language}/"

    @property
    def has_manual(self) -> bool:
        """The manual is written in English alone."""
        return self.language == "en" or "en" not in self.lab.languages

    @property
    def source(self) -> str | None:
        return source_address(self.lab.root)

    @property
    def faults(self) -> list[str]:
        """Each link into a page that failed is dead too, and would bury the cause."""
        return self.problems or self.dead_links

    def render(self) -> dict[str, str | bytes]:
        try:
            rendered = render.render_site(self.language, self.lab)
        except LabError as error:  # `serve` lives on, and shows it in the banner
            rendered = render.RenderedSite(files={}, problems=[str(error)], notices=[])
        self.problems, self.notices, self.drawings = rendered.problems, rendered.notices, rendered.drawings
        return {"index.md": chrome.NO_HOME_PAGE.to(self.language)} | rendered.files

    def take_dead_link(self, record: logging.LogRecord) -> bool:
        """A filter for MkDocs's log, which names neither the template nor the line."""
        dead = _DEAD_LINK.match(record.getMessage()) if record.levelno >= logging.WARNING else None
        if dead:
            template = self.lab.templates / self.language / dead["page"]
            path = template if template.exists() else self.lab.root / "docs" / dead["page"]
            line = line_with(path, rf"(?<![\w./#-]){re.escape(dead['link'])}(?![\w#-])")
            self.dead_links.append(f"{place(self.lab, path, line)}: there is {dead['fault']}")
        return not dead


def write_sitemap(editions: Sequence[Edition], site_dir: Path, site_url: str | None) -> None:
    listed = sitemap(site_url, {each.language: each.urls for each in editions})
    (site_dir / "sitemap.xml").write_text(listed, encoding="utf-8")
