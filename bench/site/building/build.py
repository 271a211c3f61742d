"""The strict build: the new site takes the old one's place only when nothing is wrong with it."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Literal, TypeAlias

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.experiments.running.pool import local_workers, usable_cores
from bench.site import hook
from bench.site.building import zensical
from bench.site.building.built import BuiltSite
from bench.site.building.edition import Edition
from bench.site.building.site_folder import refuse_foreign_folder, replace_site, workshop

Generator: TypeAlias = Literal["mkdocs", "zensical"]

_GENERATORS = {"mkdocs": hook.build_edition, "zensical": zensical.build_edition}


def build_site(
    lab: Lab, site_dir: Path, *, site_url: str | None = None, generator: Generator = "mkdocs"
) -> list[str]:
    """Build the lab's languages into `site_dir`, and return the notices.

    `site_url` is the public address, for the sitemap and the feed; it defaults to $SITE_URL. Whatever else
    `site_dir` holds, such as `CNAME` or `.git`, is kept.
    """
    site_dir = site_dir.resolve()
    refusal = f"The site was not built, and {site_dir} is as it was"
    try:
        refuse_foreign_folder(site_dir)
        with workshop(site_dir) as folder:
            site = draft_site(lab, folder, refusal, site_url=site_url, generator=generator)
            replace_site(site_dir, site.root, spare=folder / "old")
    except OSError as error:
        raise LabError(
            f"Cannot build the site in {site_dir}: {error}. Choose another folder with --site-dir."
        ) from error
    return list(dict.fromkeys(notice for edition in site.editions for notice in edition.notices))


def draft_site(
    lab: Lab, folder: Path, refusal: str, *, site_url: str | None = None, generator: Generator = "mkdocs"
) -> BuiltSite:
    """The whole site, inside a spare `folder`. If anything is wrong, the error opens with `refusal`."""
    editions = [Edition(language, lab, site_url=site_url) for language in lab.languages]
    editions = _build_languages(editions, folder, generator)
    # Each link into a page that failed is dead too, and would bury the cause.
    _refuse(refusal, (problem for each in editions for problem in each.problems))
    site = BuiltSite(folder / lab.languages[0], editions)
    for edition in editions[1:]:
        (folder / edition.language).rename(site.root / edition.folder)
    site.write_sitemap()
    _refuse(refusal, site.faults())
    return site


def _refuse(refusal: str, faults: Iterable[str]) -> None:
    if listed := "".join(f"\n- {fault}" for fault in dict.fromkeys(faults)):
        raise LabError(f"{refusal}:{listed}")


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
    _GENERATORS[generator](edition, folder / edition.language)
    return edition
