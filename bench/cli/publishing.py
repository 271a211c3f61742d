"""The commands that turn records into something to read."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from bench.cli.options import Cache, Data
from bench.errors import LabError


def build(
    data: Data = None,
    site_dir: Annotated[
        Path | None,
        Option(metavar="DIR", file_okay=False, help="Default: site, in the checkout or else in this folder."),
    ] = None,
    cache: Cache = None,
    generator: Annotated[
        Literal["mkdocs", "zensical"], Option(help="What turns the rendered pages into HTML.")
    ] = "mkdocs",
) -> None:
    """Build the site in each of its languages, strictly. It never fits.

    The environment variable SITE_URL gives the published address, for the sitemap and the feed.
    """
    from bench.experiments.lab import Lab, site_folder
    from bench.site.building.build import build_site

    _require_records(data)
    site_dir = site_folder(site_dir)
    for notice in build_site(Lab.find(data, cache), site_dir, generator=generator):
        print(f"Note: {notice}", file=sys.stderr)
    print(f"Site written to {site_dir}")


def export(
    folder: Annotated[Path, Argument(metavar="DIR", file_okay=False, help="Where to write the articles.")],
    host: Annotated[
        Literal["github", "hugo", "zenn", "qiita"],
        Option("--for", help="Whose layout and front matter to use."),
    ] = "github",
    url: Annotated[
        str | None, Option(help="For Qiita's images: the address at which DIR will be served.")
    ] = None,
    data: Data = None,
    cache: Cache = None,
) -> None:
    """Write each article as plain Markdown with PNG images, after the guards of a build.

    It never replaces a file that you wrote or edited. With SITE_URL, it links to what stays on your site.
    """
    from bench.experiments.lab import Lab
    from bench.site.export.folder import export_lab

    _require_records(data)
    articles = export_lab(Lab.find(data, cache), folder, host, url)
    print(*articles, f"Exported to {folder}", sep="\n")


def summary(
    data: Annotated[
        Path | None,
        Option(
            metavar="DIR", exists=True, file_okay=False, help="The fresh records. Default: the lab's own."
        ),
    ] = None,
) -> None:
    """Print, as Markdown, how fresh records differ from the committed ones, and the state of each claim."""
    from bench.experiments.lab import Lab
    from bench.reporting.summary import summarise

    lab = Lab.find()
    print(summarise([data.absolute()] if data else lab.data, lab.data, lab))


def _require_records(data: Path | None) -> None:
    """Outside a lab, the packaged records would otherwise stand in for all of them."""
    if data and not any(data.glob("*.json")):
        raise LabError(f"{data} holds no records. Name the folder that `imbalance-lab run` wrote.")
