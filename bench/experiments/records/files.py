"""A study's records on disk: `<study>.csv`, further tables `<study>.<name>.csv`, and the manifest."""

import platform
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd

from bench.errors import LabError
from bench.experiments.catalog import Study
from bench.experiments.design import MAIN_TABLE
from bench.experiments.lab import Lab, output_folder
from bench.experiments.records import store
from bench.experiments.records.manifest import Manifest, NewerFormatError
from bench.experiments.records.tables import checksum, decode_table, encode_table
from bench.sources.reads import Checksums


class RecordsError(LabError):
    """Records that are missing or cannot be read."""

    def __init__(self, reason: str, command: str) -> None:
        super().__init__(f"{reason} Run `{command}`.")
        self.reason = reason


@dataclass(frozen=True)
class Records:
    folder: Path
    manifest: Manifest
    tables: dict[str, pd.DataFrame]
    files: dict[str, bytes]

    @property
    def edited(self) -> list[str]:
        """Files that are well formed, but not as `run` wrote them."""
        names = {
            file_name(self.manifest.study, table): entry for table, entry in self.manifest.tables.items()
        }
        return [name for name, entry in names.items() if checksum(self.files[name]) != entry.sha256]


def file_name(study: str, table: str) -> str:
    return f"{study}.csv" if table == MAIN_TABLE else f"{study}.{table}.csv"


def mending_command(study: str, folder: Path) -> str:
    usual = folder in (output_folder(), *Lab.find().data)
    return f"imbalance-lab run {study}" + ("" if usual else f" --data {shlex.quote(str(folder))}")


def read_records(study: str, folders: Sequence[Path]) -> Records:
    """From the first folder that holds the study."""
    folder = next((each for each in folders if store.holds(each, study)), folders[0])
    name = f"{study}.json"
    try:
        files = {name: store.read_file(folder, study, name)}
        manifest = Manifest.from_bytes(files[name])
        tables = {}
        for table, entry in manifest.tables.items():
            name = file_name(study, table)
            files[name] = store.read_file(folder, study, name)
            tables[table] = decode_table(files[name], entry)
        if manifest.study != study or MAIN_TABLE not in tables:
            name = f"{study}.json"
            raise ValueError("it does not describe this study's tables")
    except FileNotFoundError as error:
        raise RecordsError(f"{folder / name} is missing.", mending_command(study, folder)) from error
    except NewerFormatError as error:  # no RecordsError, or `run` would write over them
        raise LabError(f"Cannot read {folder / name}: {error}. Upgrade imbalance-lab.") from error
    except (OSError, ValueError) as error:
        reason = f"{folder / name} is damaged: {str(error).strip()}."
        raise RecordsError(reason, mending_command(study, folder)) from error
    return Records(folder, manifest, tables, files)


def write_records(study: Study, tables: Mapping[str, pd.DataFrame], read: Checksums, folder: Path) -> None:
    keys = study.keys_among(tables)
    encoded = {name: encode_table(table, keys[name]) for name, table in tables.items()}
    manifest = Manifest(
        study=study.name,
        fingerprint=study.fingerprint,
        revision=study.experiment.revision,
        date=datetime.now(UTC).date().isoformat(),
        python=platform.python_version(),
        versions=study.versions,
        tables={name: entry for name, (_, entry) in encoded.items()},
        code=study.code.digests,
        inputs=dict(sorted({**read, **{file.name: file.checksum for file in study.inputs}}.items())),
    )
    files = {file_name(study.name, name): content for name, (content, _) in encoded.items()}
    dropped = _listed_files(folder, study.name) - files.keys()
    store.replace_files(folder, study.name, files | {f"{study.name}.json": manifest.to_bytes()})
    for path in folder.glob(f"{study.name}.*.csv"):
        if path.name in dropped:
            path.unlink(missing_ok=True)


def _listed_files(folder: Path, study: str) -> set[str]:
    """What the present manifest lists. Any other file in the folder is someone's own."""
    try:
        manifest = Manifest.from_bytes(store.read_file(folder, study, f"{study}.json"))
    except (OSError, ValueError):
        return set()
    return {file_name(study, table) for table in manifest.tables}
