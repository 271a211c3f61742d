"""Hands the rendered pages to MkDocs, once a language. No other module imports MkDocs."""

import logging
import re
from collections.abc import Hashable
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException, PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.experiments.lab_file import LAB_FILE
from bench.site.building import banner, reuse, site_folder
from bench.site.building.edition import Edition, write_sitemap
from bench.site.pages.signature import signature
from bench.site.pages.templates import place_of_link

log = logging.getLogger("mkdocs.hooks.imbalance_lab")
link_log = logging.getLogger("mkdocs.structure.pages")

UNPUBLISHED = ("assets/javascripts/lunr/", "assets/javascripts/workers/", "assets/images/")
"""Parts of Material that we replace."""

_UNLISTED = (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)
_DEAD_LINK = re.compile(
    r"Doc file '(?P<page>[^']+)' contains (?P<fault>an? [\w ]*link '(?P<link>[^']*)'.*)", re.S
)


def read_settings(lab: Lab, **given: Any) -> MkDocsConfig:
    # In a wheel, mkdocs.yml no longer lies beside the package.
    return load_config(str(lab.root / "mkdocs.yml"), hooks=[__file__], **given)


def build_edition(edition: Edition, site_dir: Path) -> None:
    """Build one language into `site_dir`, logging what is wrong."""
    try:
        config = read_settings(edition.lab, site_dir=str(site_dir), site_url=edition.site_url)
        config.extra["edition"] = edition
        build(config)
    except MkDocsException as error:
        log.error(error.message)


def _edition(config: MkDocsConfig) -> Edition:
    edition: Edition = config.extra["edition"]
    return edition


def _settings(config: MkDocsConfig) -> Hashable:
    return signature([Path(config.config_file_path)]), repr(config.mdx_configs)


def on_config(config: MkDocsConfig) -> None:
    if "edition" not in config.extra:
        config.extra["edition"] = _first_edition(config)
    edition = _edition(config)
    edition.site_url = config.site_url
    config.site_url, config.site_name = edition.url, edition.lab.title.to(edition.language)
    config.theme["language"] = edition.language
    config.theme.static_templates.discard("sitemap.xml")
    link_log.filters = [partial(_take_dead_link, edition)]
    reuse.reuse_theme(config.theme, edition.language, _settings(config))


def _first_edition(config: MkDocsConfig) -> Edition:
    """Under plain `mkdocs`. `serve` comes here after each edit, so it follows lab.toml too."""
    try:
        lab = Lab.find(start=Path(config.config_file_path).absolute().parent)
    except LabError as error:
        raise PluginError(str(error)) from error
    if added := site_folder.added_files(Path(config.site_dir)):
        raise PluginError(
            f"MkDocs would delete {config.site_dir}/{added[0]}. `imbalance-lab build` keeps it."
        )
    own = [*(lab.root / name for name in (LAB_FILE, "data", "studies", "templates")), *lab.root.glob("*.py")]
    config.watch = list(dict.fromkeys([*config.watch, *(str(path) for path in own if path.exists())]))
    return Edition(lab.languages[0], lab, alone=False)


def on_files(files: Files, config: MkDocsConfig) -> None:
    written = [file for file in files if file.src_dir == config.docs_dir and file.inclusion not in _UNLISTED]
    prepared = _edition(config).prepare(
        {file.src_uri: Path(config.docs_dir, file.src_uri) for file in written}
    )
    unused = [file for file in files if file.src_uri.startswith(UNPUBLISHED) or file.src_uri.endswith(".map")]
    for file in {*written, *unused}:
        files.remove(file)
    for path, content in prepared.files.items():
        if isinstance(content, Path):
            files.append(File.generated(config, path, abs_src_path=str(content)))
        else:
            files.append(File.generated(config, path, content=content))
    config.nav, config.extra["lab"] = prepared.nav, prepared.theme_values
    for palette in config.theme["palette"]:
        palette["toggle"]["name"] = prepared.toggle_names[palette["scheme"]]
    for name, options in prepared.markdown_extensions.items():
        config.markdown_extensions = list(dict.fromkeys([*config.markdown_extensions, name]))
        config.mdx_configs.setdefault(name, {}).update(options)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> None:
    edition = _edition(config)
    reuse.reuse_conversion(page, edition.language, _settings(config), edition.dead_links)


def _take_dead_link(edition: Edition, record: logging.LogRecord) -> bool:
    """A filter for MkDocs's log, which names neither the template nor the line."""
    dead = _DEAD_LINK.match(record.getMessage()) if record.levelno >= logging.WARNING else None
    if dead:
        place = place_of_link(edition.lab, edition.language, dead["page"], dead["link"])
        edition.dead_links.append(f"{place}: there is {dead['fault']}")
    return not dead


def on_post_build(config: MkDocsConfig) -> None:
    edition, site_dir = _edition(config), Path(config.site_dir)
    link_log.filters = []
    edition.write_search_index(site_dir)
    for fault in edition.faults:
        log.warning(fault)
    for notice in edition.notices:
        log.info(notice)
    if not edition.alone:
        others = [Edition(each, edition.lab, site_url=edition.site_url) for each in edition.lab.languages[1:]]
        for other in others:
            build_edition(other, site_dir / other.folder)
        write_sitemap([edition, *others], site_dir)
        banner.show_faults([edition, *others], site_dir)
        site_folder.mark_as_built(site_dir)


def on_build_error(error: Exception) -> None:
    link_log.filters = []
