"""Hands the rendered pages to MkDocs, once a language. No other module imports MkDocs."""

import logging
import sys
from collections.abc import Hashable
from logging.handlers import BufferingHandler
from pathlib import Path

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
from bench.site.building.built import BuiltSite
from bench.site.building.edition import Edition
from bench.site.pages.signature import signature

log = logging.getLogger("mkdocs.hooks.imbalance_lab")

UNPUBLISHED = ("assets/javascripts/lunr/", "assets/javascripts/workers/", "assets/images/")
"""Parts of Material that we replace."""

_UNLISTED = (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)
_is_serving = False
"""The site is then in a temporary folder, with no file of the user's."""


def build_edition(edition: Edition, site_dir: Path) -> None:
    """Build one language into `site_dir`, adding what is wrong to the edition's problems."""
    warnings = BufferingHandler(capacity=sys.maxsize)  # `--strict` only counts them
    warnings.setLevel(logging.WARNING)
    logging.getLogger("mkdocs").addHandler(warnings)
    try:
        config = load_config(
            str(edition.lab.root / "mkdocs.yml"),
            hooks=[__file__],  # in a wheel, mkdocs.yml no longer lies beside the package
            site_dir=str(site_dir),
            site_url=edition.site_url,
        )
        config.extra["edition"] = edition
        build(config)
    except MkDocsException as error:
        edition.problems.append(error.message)
    finally:
        logging.getLogger("mkdocs").removeHandler(warnings)
    edition.problems += [record.getMessage() for record in warnings.buffer]


def _edition(config: MkDocsConfig) -> Edition:
    edition: Edition = config.extra["edition"]
    return edition


def _settings(config: MkDocsConfig) -> Hashable:
    return signature([Path(config.config_file_path)]), repr(config.mdx_configs)


def on_startup(command: str, dirty: bool) -> None:
    global _is_serving
    _is_serving = command == "serve"


def on_config(config: MkDocsConfig) -> None:
    if "edition" not in config.extra:
        config.extra["edition"] = _first_edition(config)
    edition = _edition(config)
    edition.site_url = config.site_url
    config.site_url, config.site_name = edition.url, edition.lab.title.to(edition.language)
    config.theme["language"] = edition.language
    config.theme.static_templates.discard("sitemap.xml")
    reuse.reuse_theme(config.theme, edition.language, _settings(config))


def _first_edition(config: MkDocsConfig) -> Edition:
    """Under plain `mkdocs`. `serve` comes here after each edit, so it follows lab.toml too."""
    try:
        lab = Lab.find(start=Path(config.config_file_path).absolute().parent)
    except LabError as error:
        raise PluginError(str(error)) from error
    if not _is_serving and (added := site_folder.added_files(Path(config.site_dir))):
        raise PluginError(
            f"MkDocs would delete {config.site_dir}/{added[0]}. `imbalance-lab build` would not."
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
    for name, options in prepared.markdown_extensions.items():
        config.markdown_extensions = list(dict.fromkeys([*config.markdown_extensions, name]))
        config.mdx_configs.setdefault(name, {}).update(options)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> None:
    reuse.reuse_conversion(page, _edition(config).language, _settings(config))


def on_post_build(config: MkDocsConfig) -> None:
    edition, site_dir = _edition(config), Path(config.site_dir)
    edition.finish(site_dir)
    if not edition.alone:
        _complete_site(edition, site_dir)


def _complete_site(first: Edition, site_dir: Path) -> None:
    """Under plain `mkdocs`: the other languages, and what is wrong with any of them."""
    others = [Edition(each, first.lab, site_url=first.site_url) for each in first.lab.languages[1:]]
    for other in others:
        build_edition(other, site_dir / other.folder)
    site = BuiltSite(site_dir, [first, *others])
    site.write_sitemap()
    problems = [problem for each in site.editions for problem in each.problems]
    faults = list(dict.fromkeys(problems or site.faults()))
    for fault in faults:
        log.warning(fault)
    for notice in dict.fromkeys(notice for each in site.editions for notice in each.notices):
        log.info(notice)
    banner.show_faults(site, faults)
    site_folder.mark_as_built(site_dir)
    if faults and not _is_serving:  # or `mkdocs gh-deploy` would publish it
        raise PluginError("The site has the faults above. Mend them before you publish it.")
