"""Excel workbooks. A worksheet is read as the text that Excel would save, so titles and margins may stay."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterable
from dataclasses import replace

from bench.messages import Message, RefusalError
from bench.reading.formats.delimited import read_delimited
from bench.reading.formats.layout import Dialect
from bench.reading.sheet import Sheet, check_bytes, check_shape

_ADDRESS = re.compile(rb' r="([A-Z]{1,3})([0-9]+)"')
_CHUNK = 2**22


def read_workbook(data: bytes, heading: str | None = None, as_text: Collection[str] = ()) -> Sheet:
    """The first visible worksheet that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        names = [name for name in names if book.get_sheet_by_name(name).height] if names[1:] else names
        for name in names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            if sheet := _table_in(rows, heading, as_text):
                others = [other for other in names if other != name]
                warning = Message("other_sheets", sheet=[name], others=others)
                return replace(sheet, warnings=(warning,) if others else ())
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        raise RefusalError("damaged", format=".xlsx") from None
    raise RefusalError("no_table")


def _check_size(data: bytes) -> None:
    """A worksheet is held as a full grid, so one cell in a far corner counts for all before it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()), unpacked=True)
        for part in archive.infolist():
            rows = columns = 0
            with archive.open(part) as file:
                while chunk := file.read(_CHUNK):
                    addresses = _ADDRESS.findall(chunk)
                    rows = max(rows, int(addresses[-1][1]) if addresses else 0)
                    columns = max([columns, *map(_column_number, {letters for letters, _ in addresses})])
                    check_shape(rows, columns)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _table_in(
    rows: Iterable[Iterable[object]], heading: str | None, as_text: Collection[str]
) -> Sheet | None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_shown, row) for row in rows)
    try:
        return read_delimited(text.getvalue().encode(errors="replace"), heading, as_text, Dialect(","))
    except RefusalError as error:
        if error.message.key != "no_table":
            raise
    return None


def _as_shown(cell: object) -> object:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
