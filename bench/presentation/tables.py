"""A table is a list of rows, each mapping headers to text or formatted numbers."""

import csv
import io
from collections.abc import Mapping, Sequence
from html import escape
from typing import TypeAlias

from bench.presentation.names import capitalised
from bench.presentation.numbers import Number

TableRow: TypeAlias = Mapping[str, str]

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def table_html(rows: Sequence[TableRow]) -> str:
    headers = list(rows[0])
    numeric = {header for header in headers[1:] if any(isinstance(row[header], Number) for row in rows)}

    def cell(tag: str, header: str, text: str, scope: str = "") -> str:
        if not isinstance(text, str):
            raise TypeError(f"the column {header!r} holds the unformatted value {text!r}")
        kind = ' class="number"' if header in numeric else ""
        return f"<{tag}{scope}{kind}>{escape(capitalised(text) if scope else text)}</{tag}>"

    head = "".join(cell("th", header, header, ' scope="col"') for header in headers)
    body, previous = [], None
    for row in rows:
        first = row[headers[0]]
        cells = [
            cell("th", headers[0], first, ' scope="row"'),
            *(cell("td", each, row[each]) for each in headers[1:]),
        ]
        continues = ' class="continues"' if first == previous else ""
        body.append(f"<tr{continues}>{''.join(cells)}</tr>")
        previous = first
    return f'<table class="data"><thead><tr>{head}</tr></thead><tbody>{"".join(body)}</tbody></table>'


def table_csv(rows: Sequence[TableRow]) -> bytes:
    """Numbers go out unrounded, with a column for each end of an interval. The BOM is for Excel."""
    flat = [dict(field for header, cell in row.items() for field in _fields(header, cell)) for row in rows]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(header for row in flat for header in row)))
    writer.writeheader()
    writer.writerows(flat)
    return text.getvalue().encode("utf-8-sig")


def _fields(header: str, cell: str) -> list[tuple[str, str]]:
    header = inert(capitalised(header))
    if not isinstance(cell, Number):
        return [(header, inert(cell))]
    return [
        (header if part == "value" else f"{header} ({part})", f"{value:.10g}")
        for part, value in cell.values.items()
    ]


def inert(text: str) -> str:
    """Keeps a spreadsheet from reading text as a formula."""
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text
