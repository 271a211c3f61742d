"""Exporting a lab into a folder, in which nothing of the user's is ever replaced or removed."""

import json
from collections.abc import Mapping
from pathlib import Path

from markdown import Markdown

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.files import digest, write_whole
from bench.presentation.language import Language
from bench.site import hook
from bench.site.building.build import check_site
from bench.site.building.theme import folder_of
from bench.site.export.article import Article, Surroundings
from bench.site.export.hosts import HOSTS, GitHub
from bench.site.pages.front_matter import front_matter
from bench.site.pages.maths import Maths
from bench.site.pages.reports import open_reports
from bench.site.render import Content, render_site

EXPORT_MARKER = ".exported.json"
"""Holds the digest of each file that an export wrote, by which the next one knows an edited file."""
_FORMAT = 1
_LISTS = ("claims.md", "glossary.md")


def export_lab(lab: Lab, folder: Path, host: str = "github", url: str | None = None) -> list[Path]:
    """Write each article in each language that it is written in, and return their paths.

    It passes the guards of a strict build first. `url` is where `folder` will be served, for Qiita.
    """
    check_site(lab)
    files: dict[str, bytes] = {}
    for language in lab.languages:
        files |= exported_files(lab, language, HOSTS[host](lab.title.first, url))
    _write(folder, files)
    return [folder / path for path in files if path.endswith(".md")]


def exported_files(lab: Lab, language: Language, host: GitHub) -> dict[str, bytes]:
    settings, site = hook.read_settings(lab), render_site(language, lab)
    reports = open_reports(lab, language).by_study.values()
    docs = Path(settings.docs_dir)
    files: dict[str, Content] = {
        each.relative_to(docs).as_posix(): each for each in docs.rglob("*") if each.is_file()
    }
    files |= {f"data/{name}": content for each in reports for name, content in each.records.files.items()}
    files |= {f"{name}/sample.md": "" for name in lab.studies} | site.files
    verdicts = {verdict.anchor: verdict for report in reports for verdict in report.verdicts.values()}
    around = Surroundings(host, language, files, verdicts, {}, settings.site_url, folder_of(lab, language))
    markdown = Markdown(
        extensions=[*settings.markdown_extensions, Maths()],
        extension_configs=settings.mdx_configs | {"pymdownx.highlight": {"use_pygments": False}},
    )
    for template in sorted((lab.templates / language).glob("[!.]*.md")):
        page = str(site.files[template.name])
        is_a_tool = "scripts" in front_matter(page) and template.stem not in lab.studies
        if template.name not in _LISTS and not is_a_tool:
            around.articles[template.name] = Article(template.name, page, markdown, around)
    exported: dict[str, bytes] = {}
    for name, article in around.articles.items():
        try:
            exported |= article.export()
        except LabError as error:
            raise LabError(f"templates/{language}/{name}: {error} Nothing was exported.") from error
    return exported


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    known = _exported_before(folder)
    digests = {path: digest(content) for path, content in files.items()}
    if theirs := [path for path in files if not _is_free(folder / path, (known.get(path), digests[path]))]:
        listed = "".join(f"\n- {folder / path}" for path in theirs)
        raise LabError(
            "Nothing was exported, since it would replace files that you wrote or edited. "
            f"Move them away, or choose another folder:{listed}"
        )
    try:
        for path, content in files.items():
            write_whole(folder / path, content)
            known[path] = digests[path]
    finally:
        write_whole(
            folder / EXPORT_MARKER, json.dumps({"format": _FORMAT, "files": known}, indent=1).encode()
        )


def _is_free(path: Path, ours: tuple[str | None, str]) -> bool:
    if path.is_symlink() or any(parent.is_file() for parent in path.parents):
        return False
    return not path.exists() or (path.is_file() and digest(path.read_bytes()) in ours)


def _exported_before(folder: Path) -> dict[str, str]:
    marker = folder / EXPORT_MARKER
    try:
        return dict(json.loads(marker.read_bytes())["files"]) if marker.exists() else {}
    except (ValueError, LookupError, TypeError) as error:
        raise LabError(f"{marker} is damaged. Delete it, and export again.") from error
