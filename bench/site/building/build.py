"""The strict build: the new site takes the old one's place only when nothing is wrong with it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.fitting.pool import local_workers, usable_cores
from bench.presentation.language import Language
from bench.site.building.edition import Edition, write_sitemap
from bench.site.building.site_folder import refuse_foreign_folder, replace_site, workshop
from bench.site.hook import build_edition


class _Built(NamedTuple):
    edition: Edition
    problems: list[str]
    site_url: str | None


def build_site(lab: Lab, site_dir: Path, *, site_url: str | None = None) -> list[str]:
    """Build the lab's languages into `site_dir`, and return the notices.

    `site_url` is the public address, for the sitemap; it defaults to $SITE_URL. Whatever else `site_dir`
    holds, such as `CNAME` or `.git`, is kept.
    """
    site_dir = site_dir.resolve()
    try:
        refuse_foreign_folder(site_dir)
        with workshop(site_dir) as folder:
            built = _build_languages(lab, folder, site_url)
            if problems := dict.fromkeys(problem for each in built for problem in each.problems):
                listed = "".join(f"\n- {problem}" for problem in problems)
                raise LabError(f"The site was not built, and {site_dir} is as it was:{listed}")
            root, editions = folder / lab.languages[0], [each.edition for each in built]
            for edition in editions[1:]:
                (folder / edition.language).rename(root / edition.folder)
            write_sitemap(editions, root, built[0].site_url)
            replace_site(site_dir, root, spare=folder / "old")
    except OSError as error:
        raise LabError(
            f"Cannot build the site in {site_dir}: {error}. Choose another folder with --site-dir."
        ) from error
    return list(dict.fromkeys(notice for edition in editions for notice in edition.notices))


def _build_languages(lab: Lab, folder: Path, site_url: str | None) -> list[_Built]:
    """Side by side, since each draws its own figures."""
    first, *others = lab.languages
    if not others or usable_cores() == 1:
        return [_build(lab, language, folder, site_url) for language in lab.languages]
    with local_workers(len(others)) as workers:
        coming = [workers.executor.submit(_build, lab, language, folder, site_url) for language in others]
        return [_build(lab, first, folder, site_url), *(each.result() for each in coming)]


def _build(lab: Lab, language: Language, folder: Path, site_url: str | None) -> _Built:
    edition = Edition(language, lab)
    with _mkdocs_warnings() as problems:
        site_url = build_edition(edition, folder / language, site_url)
    return _Built(edition, problems, site_url)


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@contextmanager
def _mkdocs_warnings() -> Iterator[list[str]]:
    """What `--strict` only counts."""
    logger, collector = logging.getLogger("mkdocs"), _Collector()
    logger.addHandler(collector)
    try:
        yield collector.messages
    finally:
        logger.removeHandler(collector)
