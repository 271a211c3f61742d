"""From bytes to a sheet: encodings, headers, joined exports, and the two parsers."""

import gzip
import random
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from bench.messages import RefusalError
from bench.reading import Column, batches, parse, read_batches, read_file, read_table, to_frame
from bench.reading.formats import arrow, delimited
from bench.reading.table import map_bytes
from tests.predictions import kinds


def labelled(positive, negative, rows):
    lines = (f"{negative if row % 9 else positive},0.{row * 7919 % 10000}\n" for row in range(rows))
    return "label,score\n" + "".join(lines)


@pytest.mark.parametrize("rows", [2, 600])
@pytest.mark.parametrize(
    ("encoding", "pairs"),
    [
        ("utf-8", "✓/✗ é/e 有/無 정상/사기 😀/x"),
        ("cp932", "有/無 ○/× 陽性/陰性 良/不良 当/外 犬/猫 解約/継続 はい/いいえ 男/女"),
        ("cp1252", "fraudé/légitime sí/no gültig/ungültig £5/£7 €12/€3 año/niño sim/não São/Ação it’s/no"),
        ("utf-16", "有/無 a/b"),
    ],
)
def test_short_labels_are_decoded_as_they_were_written(encoding, pairs, rows):
    for pair in pairs.split():
        sheet = read_table(labelled(*pair.split("/"), rows).encode(encoding))
        assert (sheet.encoding, sheet.columns[0].classes.names) == (encoding, pair.split("/"))


@pytest.mark.parametrize(
    ("encoding", "pairs"),
    [
        ("cp949", "정상/사기 예/아니오 유/무 합격/불합격 불량/x"),
        ("cp1251", "да/нет брак/годен"),
        ("big5", "是/否 正常/詐欺"),
        ("gbk", "是/否 正常/欺诈"),
        ("cp1250", "płatne/nie podvod/běžný csalás/megfelelő fraudă/normal Łukasz/x"),
        ("cp1254", "evet/hayır doğru/yanlış başarılı/kötü İptal/aktif"),
        ("cp1257", "jā/nē sukčius/ne"),
    ],
)
def test_other_encodings_are_asked_about_and_not_garbled(encoding, pairs):
    for pair in pairs.split():
        data = labelled(*pair.split("/"), 50).encode(encoding)
        with pytest.raises(RefusalError, match="--encoding"):
            read_table(data)
        assert read_table(data, encoding).columns[0].classes.names == pair.split("/")


@pytest.mark.parametrize("heading", [None, "1", "2", "y", "yes", "0"])
@pytest.mark.parametrize("rest", [["1", "0", "2"], ["a", "b", "c"]])
def test_a_row_of_data_is_never_taken_for_the_header(heading, rest):
    text = "Title\ny,x\n" + "".join(f"{label},{each}\n" for label in ("no", "no", "yes") for each in rest)
    sheet = read_table(text.encode(), heading=heading)
    assert ([column.name for column in sheet.columns], sheet.size) == (["y", "x"], 9)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("cell", ["case-{}", "call {} now", "{}e"])
def test_a_table_of_words_is_read_whole_and_needs_its_header(separator, cell):
    rows = [[cell.format(row), "bad" if row == 70 else "ok"] for row in range(90)]
    rows[85][0] = "12"
    text = "".join(separator.join(row) + "\n" for row in rows)
    sheet = read_table(f"Title\nname{separator}truth\n{text}".encode())
    assert sheet.column("truth").classes.sizes() == {"ok": 89, "bad": 1}
    with pytest.raises(RefusalError, match="with a header"):
        read_table(text.replace("12", "x").encode(), heading="2")


@pytest.mark.parametrize("header", ["y,x", '"y","x"', "\ufeffy,x", "Y , X", "\nAnother export\ny,x"])
def test_a_repeated_header_is_no_row(header):
    sheet = read_table(f"y,x\na,1\nb,2\n{header}\na,3\nb,4\n".encode())
    assert sheet.columns[0].classes.sizes() == {"a": 2, "b": 2}
    assert (sheet.columns[1].numbers.tolist(), sheet.skipped) == ([1, 2, 3, 4], 1 + ("export" in header))
    assert sheet.columns[1].row(3) == 6 + header.count("\n")


@pytest.mark.parametrize("header", ["x,y,z", "y,z", "y,x,w"])
def test_a_second_export_with_other_columns_is_refused(header):
    with pytest.raises(RefusalError, match="Line 202 is a second header"):
        read_table(("y,x,z\n" + "0,1,2\n1,3,4\n" * 100 + f"{header}\n1,0,1\n").encode())


@pytest.mark.parametrize(("last", "rows"), [("Total,,$12", 2), (",合計,12", 2), ("total,c,12", 3)])
def test_a_line_of_totals_is_no_row_but_a_category_of_that_name_is(last, rows):
    assert read_table(f"cover,y,paid\npart,a,5\nnone,b,7\n{last}".encode()).size == rows


@pytest.mark.parametrize("name", ["iris.arff", "iris.txt"])
def test_arff_is_refused_by_its_name(name):
    with pytest.raises(RefusalError, match="ARFF"):
        read_table(b"% Iris\n@RELATION iris\n@ATTRIBUTE a REAL\n@DATA\n5.1,0\n4.9,1\n", name=name)


def contents(data):
    try:
        sheet = read_table(data)
    except RefusalError as error:
        return error.message
    return sheet.skipped, [
        (each.name, list(each.rows), each.numbers.tobytes(), each.classes.keys, each.classes.codes.tolist())
        for each in sheet.columns
    ]


def sample_files():
    draw = random.Random(0)
    files = [case.data for case in kinds.SAME_ROWS.values() if case.name.endswith(".csv")]
    files += [kinds.damaged(draw) for _ in range(100)]
    return files + [
        (kinds.BASIC + kinds.BASIC[12:] * 2 + f"{end}\n0,1").encode() for end in ("", ",", "NA,NA", "1,x")
    ]


def test_a_mapped_file_reads_as_its_bytes_do(tmp_path):
    files = [*sample_files(), b"", b'y,p\n"a \\"b\\"",0.1\nc,0.2\n', b'y, p\n0, "0.1"\n1, "0.2"\n']
    for place, data in enumerate(files):
        (path := tmp_path / f"{place}.csv").write_bytes(data)
        assert isinstance(mapped := map_bytes(path), bytes) == (not data)
        assert contents(mapped) == contents(data)


@pytest.mark.parametrize("last", ["1,0.5,a", "300,0.5,a", "1,word,a", "1,,"])
def test_a_long_file_reads_alike_in_parts_and_whole(monkeypatch, last):
    data = ("y,p,w\n" + "".join(f"{row % 2},0.{row},w{row % 7}\n" for row in range(3000)) + last).encode()
    whole = contents(data)
    monkeypatch.setattr(arrow, "_BLOCK_A_COLUMN", 50)
    assert contents(data) == whole


def test_pyarrow_changes_nothing_but_the_speed(monkeypatch):
    files = sample_files()
    with_it = list(map(contents, files))
    monkeypatch.setattr(delimited, "find_spec", lambda name: None)
    assert list(map(contents, files)) == with_it


def test_the_reader_needs_neither_pandas_nor_pyarrow():
    code = """
import sys
sys.modules.update(pandas=None, pyarrow=None, scipy=None)
from bench.predictions.loading import Picks, read_predictions
from bench.reading import read_table
sheet = read_table(b"y,p,day\\n0,0.2,2024-01-31\\n1,0.7,2024-02-01")
print(read_predictions(sheet, Picks(columns={"time": "day"})).selection.scores)
read_table(b"PAR1", name="a.parquet")
"""
    process = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert process.stdout == "[0.2 0.7]\n"
    assert "Parquet needs pyarrow" in process.stderr


ROWS = pd.DataFrame(
    {
        "id": [f"{row:05}" for row in range(300)],
        "price": [f"{row * 37:,}円" for row in range(300)],
        "ratio": [f"{row / 100:.3f}" for row in range(300)],
        "note": ['two\n"lines"', "plain", "値"] * 100,
        "late": [None] * 280 + ["x"] * 20,
    }
)
SAVED = {
    "a.csv": lambda: ("Title\n" + ROWS[:150].to_csv(index=False) + ROWS[150:].to_csv(index=False)).encode(
        "cp932"
    ),
    "a.tsv.gz": lambda: gzip.compress(
        ROWS.to_csv(index=False, sep="\t", lineterminator="\r\n").encode("utf-16")
    ),
    "a.jsonl": lambda: "".join(row.dropna().to_json() + "\n" for _, row in ROWS.iterrows()).encode(),
    "a.parquet": ROWS.to_parquet,
}


@pytest.mark.parametrize("name", SAVED)
def test_batches_give_the_whole_files_values_and_its_own_cells(tmp_path, monkeypatch, name):
    monkeypatch.setattr(batches, "BATCH_BYTES", 999)
    (path := tmp_path / name).write_bytes(SAVED[name]())
    parts, whole = list(read_batches(path)), read_file(path)
    assert len(parts) > 5 or name == "a.parquet"
    spelled = pd.concat([part.cells.to_pandas() for part in parts]).fillna("")
    assert spelled.to_numpy().tolist() == ROWS.fillna("").to_numpy().tolist()
    frame = pd.concat([to_frame(part.sheet) for part in parts])
    for column, kind in {
        "price": "number",
        "ratio": "number",
        "note": "category",
        "late": "category",
    }.items():
        assert (
            parse(Column.of(column, frame[column]), kind).tolist()
            == parse(whole.column(column), kind).tolist()
        )
    rows = np.concatenate([part.sheet.columns[0].rows for part in parts])
    assert rows.tolist() == list(whole.columns[0].rows)


def test_batches_take_bounded_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 100_000)
    (path := tmp_path / "a.csv").write_text("x,y\n" + "0.123456789,a\n" * 500_000)
    next(read_batches(path))  # loads the libraries
    tracemalloc.start()
    rows = sum(batch.sheet.size for batch in read_batches(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rows == 500_000
    assert peak < path.stat().st_size / 3
