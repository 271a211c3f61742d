"""A study's records: their files, their manifest, and how both are replaced together."""

from bench.experiments.records.files import (
    Records,
    RecordsError,
    file_name,
    mending_command,
    read_records,
    write_records,
)

__all__ = ["Records", "RecordsError", "file_name", "mending_command", "read_records", "write_records"]
