"""Exporting a lab into a folder, in which nothing of the user's is ever replaced or removed."""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.files import digest, write_whole
from bench.site.building.build import draft_site
from bench.site.building.built import BuiltSite
from bench.site.building.edition import Edition
from bench.site.export.article import Article, Surroundings
from bench.site.export.hosts import HOSTS, GitHub
from bench.site.pages.reports import open_reports

EXPORT_MARKER = ".exported.json"
"""Holds the digest of each file that an export wrote, by which the next one knows an edited file."""
_FORMAT = 1
_LISTS = ("claims.md", "glossary.md")


def export_lab(lab: Lab, folder: Path, host: str = "github", url: str | None = None) -> list[Path]:
    """Write each article in each language that it is written in, and return their paths.

    They are taken from a strict build. `url` is where `folder` will be served, for Qiita.
    """
    files: dict[str, bytes] = {}
    with TemporaryDirectory() as spare:
        site = draft_site(lab, Path(spare), "Nothing was written, since the site does not build")
        for edition in site.editions:
            files |= exported_files(site, edition, HOSTS[host](lab.title.first, url))
    _write(folder, files)
    return [folder / path for path in files if path.endswith(".md")]


def exported_files(site: BuiltSite, edition: Edition, host: GitHub) -> dict[str, bytes]:
    reports = open_reports(edition.lab, edition.language).by_study.values()
    verdicts = {verdict.anchor: verdict for report in reports for verdict in report.verdicts.values()}
    around = Surroundings(host, site, edition, verdicts, {})
    for path in sorted(edition.outlines):
        if _is_article(edition, path):
            around.articles[edition.place(path)] = Article(path, around)
    exported: dict[str, bytes] = {}
    for article in around.articles.values():
        try:
            exported |= article.export()
        except LabError as error:
            place = f"templates/{edition.language}/{article.name}.md"
            raise LabError(f"{place}: {error} Nothing was exported.") from error
    return exported


def _is_article(edition: Edition, path: str) -> bool:
    """It is written in this language, and is neither a list nor a tool that needs its script."""
    stated, lab = edition.pages[path], edition.lab
    is_a_tool = "scripts" in stated and "date" not in stated and path.removesuffix(".md") not in lab.studies
    return (lab.templates / edition.language / path).is_file() and path not in _LISTS and not is_a_tool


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
