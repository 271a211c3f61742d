import gzip
import io
import json
import zipfile

import pandas as pd
import pytest
from typer.testing import CliRunner

from bench.cli import app
from bench.errors import InputError
from bench.reading.conventions import LIMITS
from tests.predictions import kinds

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(**sheets):
    """The least that is an .xlsx file. Each sheet is a list of rows, or its cells by address."""

    def cell(address, value):
        if isinstance(value, str):
            return f'<c r="{address}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{address}"><v>{value}</v></c>'

    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
        archive.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{_OFFICE}"><sheets>{listed}</sheets></workbook>'
        )
        link = '<Relationship Id="{}" Type="{}/{}" Target="{}"/>'.format
        links = "".join(link(name, _OFFICE, "worksheet", f"worksheets/{name}.xml") for name in sheets)
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        root = link("book", _OFFICE, "officeDocument", "xl/workbook.xml")
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        for name, cells in sheets.items():
            if isinstance(cells, list):
                cells = {
                    f"{'ABC'[i]}{n}": each for n, row in enumerate(cells, 1) for i, each in enumerate(row)
                }
            body = "".join(f"<row>{cell(*each)}</row>" for each in cells.items())
            archive.writestr(
                f"xl/worksheets/{name}.xml", f"<worksheet><sheetData>{body}</sheetData></worksheet>"
            )
    return file.getvalue()


ROWS = [["label", "score"], *zip(kinds.Y, kinds.P, strict=True)]
VECTORS = pd.DataFrame({"label": kinds.Y == 1, "probability": list(zip(kinds.Q, kinds.P, strict=True))})
FILES = {
    "a.parquet": kinds.CLEAN.to_parquet,
    "categories.parquet": kinds.CLEAN.assign(label=kinds.YES_NO.astype("category")).to_parquet,
    "vectors.parquet": VECTORS.to_parquet,
    "a.xlsx": lambda: workbook(Data=ROWS),
    "titled.XLSX": lambda: workbook(Data=[["Results"], [], *ROWS]),
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_answer_of_its_text(check, name):
    result, expected = check(FILES[name](), "--json", name=name), check(kinds.BASIC, "--json")
    assert (result["threshold"], result["selection"]) == (expected["threshold"], expected["selection"])


def test_a_dash_is_standard_input(check):
    printed = CliRunner().invoke(app, ["check", "-", "--json"], input=kinds.BASIC).stdout
    assert json.loads(printed) == check(kinds.BASIC, "--json")


def test_worksheets_that_were_not_read_are_named(check):
    warning = check(workbook(Notes=[["Read me"]], Valid=ROWS, Test=ROWS), "--json", name="a.xlsx")[
        "warnings"
    ][0]
    assert "“Valid” was read, and not “Notes”, “Test”" in warning["message"]


@pytest.mark.parametrize("name", ["a.csv.gz", "a.parquet", "a.xlsx"])
def test_a_file_that_is_cut_short_is_called_damaged(check, name):
    whole = FILES[name]() if name in FILES else gzip.compress(kinds.BASIC.encode())
    with pytest.raises(InputError, match="damaged"):
        check(whole[:-30], name=name)


def test_the_limits_hold_for_what_a_file_unpacks_to(check, monkeypatch):
    with pytest.raises(InputError, match=r"more than .* cells"):
        check(workbook(Data={"A1": 1, "ALL1000000": 0.5}), name="a.xlsx")
    monkeypatch.setitem(LIMITS, "bytes", 10_000)
    files = {
        "a.csv.gz": gzip.compress(b"0,0.5\n" * 2000),
        "members.csv.gz": gzip.compress(b"0,0.5\n" * 1000) * 2,  # its end tells the last member's size alone
        "a.xlsx": workbook(Data=ROWS * 3),
        "a.parquet": pd.DataFrame({"label": 1, "text": ["x" * 20_000]}).to_parquet(),
    }
    for name, data in files.items():
        with pytest.raises(InputError, match="Unpacked, the file is larger"):
            check(data, name=name)
