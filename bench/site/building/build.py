"""The strict build: the new site takes the old one's place only when nothing is wrong with it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, TypeAlias

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.experiments.running.pool import local_workers, usable_cores
from bench.site import hook
from bench.site.building import zensical
from bench.site.building.edition import Edition, write_sitemap
from bench.site.building.site_folder import refuse_foreign_folder, replace_site, workshop

Generator: TypeAlias = Literal["mkdocs", "zensical"]


def build_site(
    lab: Lab, site_dir: Path, *, site_url: str | None = None, generator: Generator = "mkdocs"
) -> list[str]:
    """Build the lab's languages into `site_dir`, and return the notices.

    `site_url` is the public address, for the sitemap and the feed; it defaults to $SITE_URL. Whatever else
    `site_dir` holds, such as `CNAME` or `.git`, is kept.
    """
    site_dir = site_dir.resolve()
    try:
        refuse_foreign_folder(site_dir)
        with workshop(site_dir) as folder:
            editions = [Edition(language, lab, site_url=site_url) for language in lab.languages]
            editions = _build_languages(editions, folder, generator)
            _refuse_problems(editions, f"The site was not built, and {site_dir} is as it was")
            root = folder / lab.languages[0]
            for edition in editions[1:]:
                (folder / edition.language).rename(root / edition.folder)
            write_sitemap(editions, root)
            replace_site(site_dir, root, spare=folder / "old")
    except OSError as error:
        raise LabError(
            f"Cannot build the site in {site_dir}: {error}. Choose another folder with --site-dir."
        ) from error
    return list(dict.fromkeys(notice for edition in editions for notice in edition.notices))


def check_site(lab: Lab) -> None:
    """Refuse whatever a build would refuse. Only a build finds a dead link, so one is made and dropped."""
    with TemporaryDirectory() as folder:
        editions = [_build(Edition(language, lab), Path(folder), "mkdocs") for language in lab.languages]
    _refuse_problems(editions, "Nothing was written, since the site does not build")


def _refuse_problems(editions: list[Edition], outcome: str) -> None:
    if problems := dict.fromkeys(problem for each in editions for problem in each.problems):
        raise LabError(f"{outcome}:" + "".join(f"\n- {problem}" for problem in problems))


def _build_languages(editions: list[Edition], folder: Path, generator: Generator) -> list[Edition]:
    """Side by side, since each draws its own figures."""
    build = partial(_build, folder=folder, generator=generator)
    first, *others = editions
    if not others or usable_cores() == 1:
        return list(map(build, editions))
    with local_workers(min(len(others), usable_cores() - 1)) as workers:
        coming = [workers.executor.submit(build, edition) for edition in others]
        return [build(first), *(each.result() for each in coming)]


def _build(edition: Edition, folder: Path, generator: Generator) -> Edition:
    if generator == "zensical":
        zensical.build_edition(edition, folder / edition.language)
    else:
        with _mkdocs_warnings() as problems:
            hook.build_edition(edition, folder / edition.language)
        edition.problems = problems
    return edition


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
