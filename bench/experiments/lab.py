"""A lab: its studies, templates, records, languages and title, and how a command finds the one it is in."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from bench.errors import LabError
from bench.experiments.catalog import OUR_STUDIES, Study, all_studies, code_root, find_studies
from bench.experiments.lab_file import LAB_FILE, read_lab_file
from bench.presentation.catalogue import Catalogue
from bench.presentation.language import LANGUAGES, Language, Text

_PACKAGE = Path(__file__).parents[1]
# A wheel carries its own copy; an editable installation has the originals beside the package.
OUR_ROOT = _PACKAGE / "packaged" if (_PACKAGE / "packaged").is_dir() else _PACKAGE.parent
_OUR_TITLE = Text("Imbalance Lab", "不均衡データ実験室")


@dataclass(frozen=True)
class Lab:
    """The defaults are those of our own lab."""

    root: Path
    """Holds mkdocs.yml, docs/ and templates/. Inside an installation it is never written to."""
    data: tuple[Path, ...]
    """Folders of records. The first that holds a study is read."""
    cache: Path
    studies_folder: Path = OUR_STUDIES
    languages: tuple[Language, ...] = LANGUAGES
    """The first is at the site's root, and any other in a folder of its name."""
    title: Text = _OUR_TITLE

    @property
    def templates(self) -> Path:
        return self.root / "templates"

    @property
    def is_ours(self) -> bool:
        return self.studies_folder == OUR_STUDIES

    @property
    def code_root(self) -> Path:
        return code_root(self.studies_folder)

    def say(self, language: Language) -> Catalogue:
        """The engine's words in one of the lab's languages."""
        return Catalogue.read(language, self.templates)

    @property
    def studies(self) -> dict[str, Study]:
        return all_studies(self.studies_folder)

    def named(self, names: Sequence[str] | None) -> list[Study]:
        """The named studies, or all of them."""
        return find_studies(names, self.studies_folder)

    @classmethod
    def find(cls, data: Path | None = None, cache: Path | None = None, start: Path | None = None) -> "Lab":
        """The lab of `start` or the current folder, given what `--data` and `--cache` say."""
        checkout = _checkout(start)
        usual_cache = checkout / ".cache" if checkout else user_cache_path("imbalance-lab")
        cache = (cache or Path(os.environ.get("IMBALANCE_LAB_CACHE") or usual_cache)).absolute()
        given = (data.absolute(),) if data else ()
        if not checkout:
            return cls(OUR_ROOT, (*given, OUR_ROOT / "docs" / "data"), cache)
        records = given or (checkout / "docs" / "data",)
        if not (checkout / LAB_FILE).is_file():
            return cls(checkout, records, cache)
        stated = read_lab_file(checkout)
        if str(checkout) not in sys.path:
            sys.path.append(str(checkout))  # last, so that no file of the lab hides a library
        return cls(
            checkout, records, cache, checkout / "studies", stated["languages"], Text.of(stated["title"])
        )


def record_folders(data: Path | None = None) -> tuple[Path, ...]:
    """Where `status` and `verify` look: at what `run` writes, then at any packaged records."""
    written = output_folder(data)
    return Lab.find(written if data or written.is_dir() else None).data


def output_folder(data: Path | None = None) -> Path:
    """Where `run` writes records."""
    checkout = _checkout()
    return (data or (checkout / "docs" / "data" if checkout else Path("data"))).absolute()


def site_folder(site_dir: Path | None = None) -> Path:
    """Where `build` writes the site."""
    return (site_dir or (_checkout() or Path()) / "site").absolute()


def require_checkout() -> Path:
    if not (checkout := _checkout()):
        raise LabError("This folder is in no lab. Make one with `imbalance-lab new DIR`, and go into it.")
    return checkout


def _checkout(start: Path | None = None) -> Path | None:
    """The nearest folder upwards that is a lab: a user's own, or a clone of ours."""
    start = start or Path.cwd()
    for folder in (start, *start.parents):
        is_ours = (folder / "mkdocs.yml").is_file() and (folder / "bench" / "studies").is_dir()
        if is_ours or (folder / LAB_FILE).is_file():
            return folder
    return None
