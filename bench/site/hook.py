"""Hands the rendered pages to MkDocs, once a language. No other module imports MkDocs."""

import html
import logging
from collections.abc import Hashable
from functools import lru_cache
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException, PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from bench.experiments.lab import Lab
from bench.presentation.language import Language
from bench.site import package
from bench.site.building import banner, chrome, reuse, site_folder
from bench.site.building.edition import Edition, write_sitemap
from bench.site.finishing import drawings, links, notebook_html, search
from bench.site.finishing.navigation import MANUAL, navigation
from bench.site.finishing.typesetting import join_japanese_lines

log = logging.getLogger("mkdocs.hooks.imbalance_lab")
link_log = logging.getLogger("mkdocs.structure.pages")

UNPUBLISHED = ("assets/javascripts/lunr/", "assets/javascripts/workers/", "assets/images/", "data/")
"""Parts of Material that we replace, and docs/data: the renderer gives the records that it really read."""


def build_edition(edition: Edition, site_dir: Path, site_url: str | None) -> str | None:
    """Build one language into `site_dir`, logging what is wrong. Returns the address of the whole site."""
    try:
        config = load_config(
            str(edition.lab.root / "mkdocs.yml"),
            site_dir=str(site_dir),
            site_url=site_url,
            hooks=[__file__],  # in a wheel, mkdocs.yml no longer lies beside the package
        )
        site_url, config.site_url = config.site_url, config.site_url and config.site_url + edition.folder
        config.extra["edition"] = edition
        build(config)
    except MkDocsException as error:
        log.error(error.message)
    return site_url


def _edition(config: MkDocsConfig) -> Edition:
    edition: Edition = config.extra["edition"]
    return edition


def _settings(config: MkDocsConfig) -> Hashable:
    return reuse.signature([Path(config.config_file_path)])


def on_config(config: MkDocsConfig) -> None:
    if "edition" not in config.extra:
        lab = Lab.find(start=Path(config.config_file_path).absolute().parent)
        config.extra["edition"] = Edition(lab.languages[0], lab, alone=False)
        if added := site_folder.added_files(Path(config.site_dir)):
            raise PluginError(
                f"MkDocs would delete {config.site_dir}/{added[0]}. `imbalance-lab build` keeps it."
            )
    language = _edition(config).language
    config.site_name = _edition(config).lab.title.to(language)
    config.theme["language"] = language
    config.theme.static_templates.discard("sitemap.xml")
    for palette in config.theme["palette"]:
        palette["toggle"]["name"] = chrome.LEAVE_SCHEME[palette["scheme"]].to(language)
    config.mdx_configs["toc"]["permalink_title"] = chrome.PERMALINK.to(language)
    config.mdx_configs.setdefault("footnotes", {})["BACKLINK_TITLE"] = chrome.FOOTNOTE_BACK.to(language)
    link_log.filters = [_edition(config).take_dead_link]
    reuse.reuse_theme(config.theme, language, _settings(config))


def on_files(files: Files, config: MkDocsConfig) -> None:
    edition = _edition(config)
    for path in package.assets():
        if path not in files.src_uris:
            files.append(File(path, str(package.DOCS), config.site_dir, config.use_directory_urls))
    for file in list(files):
        unused = file.src_uri.startswith(UNPUBLISHED) or file.src_uri.endswith(".map")
        if unused or (file.src_uri.startswith(MANUAL) and not edition.has_manual):
            files.remove(file)
    for path, content in edition.render().items():
        files.append(File.generated(config, path, content=content))

    pages = {file.src_uri: get_data(file.content_string)[1] for file in files.documentation_pages()}
    config.nav = navigation(edition.language, pages)
    for file in [file for file in files if file.src_uri.endswith("/sample.ipynb")]:
        notebook = Path(file.src_uri)
        heading = notebook_html.heading(notebook, pages.get(f"{notebook.parent}.md", {}), edition.language)
        page = File.generated(config, notebook.with_suffix(".md").as_posix(), content=heading)
        edition.notebooks[page.src_uri] = file.content_bytes
        files.append(page)
    edition.urls = [file.url.removeprefix("./") for file in files.documentation_pages()]


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    edition = _edition(config)
    reuse.reuse_conversion(page, edition.language, _settings(config), edition.dead_links)
    return drawings.set_aside(markdown, edition.drawings.get(page.file.src_uri, ()))


def on_page_content(content: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    edition = _edition(config)
    path = page.file.src_uri
    explains_terms = "glossary.md" in files.src_uris and not path.startswith(
        ("glossary.md", "claims.md", MANUAL)
    )
    glossary = files.src_uris["glossary.md"].url_relative_to(page.file) if explains_terms else None
    content = _finished(content, edition.language, glossary, edition.notebooks.get(path), edition.lab.cache)
    edition.search_entries += search.entries(page.url, content, page.meta)
    for key in page.meta.keys() & {"title", "description"}:
        page.meta[key] = html.escape(str(page.meta[key]))  # Material writes these into the page as they are
    return content


@lru_cache(maxsize=256)
def _finished(
    content: str, language: Language, glossary: str | None, notebook: bytes | None, cache: Path
) -> str:
    cells = notebook_html.cells(notebook, cache) if notebook else ""
    content = links.anchor_tables(join_japanese_lines(content + cells), language)
    return links.link_terms(content, language, glossary) if glossary else content


def on_post_page(output: str, page: Page, config: MkDocsConfig) -> str:
    return drawings.put_back(output, _edition(config).drawings.get(page.file.src_uri, ()))


def on_post_build(config: MkDocsConfig) -> None:
    edition, site_dir = _edition(config), Path(config.site_dir)
    link_log.filters = []
    search.write_index(site_dir, edition.search_entries)
    for fault in edition.faults:
        log.warning(fault)
    for notice in edition.notices:
        log.info(notice)
    if not edition.alone:
        others = [Edition(language, edition.lab) for language in edition.lab.languages[1:]]
        for other in others:
            build_edition(other, site_dir / other.folder, config.site_url)
        write_sitemap([edition, *others], site_dir, config.site_url)
        banner.show_faults([edition, *others], site_dir)
        site_folder.mark_as_built(site_dir)


def on_build_error(error: Exception) -> None:
    link_log.filters = []
