import csv
import zipfile
from datetime import datetime
from decimal import Decimal

import duckdb
import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from loader.base.errors import LoaderError
from loader.base.writers import csv_file, parquet_file, queries, xlsx_file

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1"]


@pytest.fixture
def connection():
    with duckdb.connect(config={"preserve_insertion_order": "false"}) as connection:
        connection.execute("set TimeZone = 'America/Vancouver'")
        yield connection


def texts(connection, values):
    connection.execute('create table texts as select unnest(?) as "=name"', [values])
    return "from texts"


def sheets(file):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(file)}


def test_csv_is_exact_and_begins_with_a_byte_order_mark(connection, tmp_path):
    query = """select -99999999999999.9999 as amount, 'é,"x"' as note, '' as empty, null as none,
        timestamptz '2026-08-01 23:30:00-07' as paid_at"""
    assert csv_file.write(connection, query, tmp_path / "a.csv") == 1
    assert (tmp_path / "a.csv").read_bytes().decode() == (
        "\ufeffamount,note,empty,none,paid_at\r\n"
        '-99999999999999.9999,"é,""x""","",,2026-08-02T06:30:00Z\r\n'
    )


def test_text_like_a_formula_gets_an_apostrophe_in_csv(connection, tmp_path):
    csv_file.write(connection, texts(connection, [*FORMULAS, "a=1"]), tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        found = [value for (value,) in csv.reader(file)]
    assert found == ["'=name", "'=1+1", "'+1", "'-1", "'@SUM(A1)", "'\t=1", "'\r=1", "a=1"]


def test_any_text_stays_the_same_text_in_excel(connection, tmp_path):
    values = [*FORMULAS, "007", "1E5", " a ", "<b>&amp;", "bell\a\0", "_x0041_", "🐋\r\n"]
    xlsx_file.write(connection, texts(connection, values), tmp_path / "a.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"]
    assert [unescape(cell.value) for cell in cells] == ["=name", *values]
    assert {cell.data_type for cell in cells} == {"s"}


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("-5.25::decimal(18, 4)", -5.25),
        ("0.1::decimal(38, 18)", 0.1),
        ("9999999999999.99::decimal(18, 4)", 9999999999999.99),
        ("99999999999999.99::decimal(18, 4)", "99999999999999.9900"),
        ("9007199254740993", "9007199254740993"),
        ("'inf'::double", "inf"),
        ("false", False),
        ("[1.5, 2.5]", "[1.5, 2.5]"),
        ("date '1900-03-01'", datetime.fromisoformat("1900-03-01")),
        ("date '1899-12-31'", "1899-12-31"),
        ("date '10000-01-01'", "10000-01-01"),
        ("timestamptz '2026-08-01 23:30:00-07'", datetime.fromisoformat("2026-08-02 06:30")),
        ("timestamptz '2026-08-01 00:00:00.000001Z'", "2026-08-01T00:00:00.000001Z"),
    ],
)
def test_what_excel_cannot_hold_exactly_is_text(connection, tmp_path, value, expected):
    xlsx_file.write(connection, f"select null as a, {value} as b", tmp_path / "a.xlsx")
    assert sheets(tmp_path / "a.xlsx") == {"Sheet": [("a", "b"), (None, expected)]}


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (0, {"a_b": [("n",)]}),
        (2, {"a_b": [("n",), (0,), (1,)]}),
        (3, {"a_b": [("n",), (0,), (1,)], "a_b 2": [("n",), (2,)]}),
    ],
)
def test_rows_beyond_a_sheet_go_on_in_the_next(connection, tmp_path, count, expected):
    query, file = f"from range({count}) as t(n)", tmp_path / "a.xlsx"
    assert xlsx_file.write(connection, query, file, "a/b", sheet_rows=3) == count
    assert sheets(file) == expected


@pytest.mark.parametrize("value", ["repeat('a', 32768)", "repeat('🐋', 16384)"])
def test_text_too_long_for_a_cell_is_refused_before_writing(connection, tmp_path, value):
    with pytest.raises(LoaderError, match="column note"):
        xlsx_file.write(connection, f"select {value} as note", tmp_path / "a.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_text_that_just_fills_a_cell_is_kept(connection, tmp_path):
    xlsx_file.write(connection, "select repeat('é', 32767) as note", tmp_path / "a.xlsx")
    assert sheets(tmp_path / "a.xlsx")["Sheet"][1] == ("é" * 32767,)


def test_parquet_keeps_decimals_and_large_sums_exact(connection, tmp_path):
    query = "select 0.123456789012345678::decimal(38, 18) as a, sum(9007199254740993) as b"
    parquet_file.write(connection, query, tmp_path / "a.parquet")
    found = connection.execute("from read_parquet(?)", [str(tmp_path / "a.parquet")]).fetchall()
    assert found == [(Decimal("0.123456789012345678"), 9007199254740993)]


def test_many_rows_keep_their_order_in_every_format(connection, tmp_path):
    # More than one of DuckDB's row groups, which it reads in parallel.
    connection.execute("create table mixed as select range * 7 % 130000 as n from range(130000)")
    query, ordered = queries.in_order("from mixed"), list(range(130_000))
    csv_file.write(connection, query, tmp_path / "a.csv")
    parquet_file.write(connection, query, tmp_path / "a.parquet")
    xlsx_file.write(connection, query, tmp_path / "a.xlsx")
    for name in ("a.csv", "a.parquet"):
        assert [n for (n,) in connection.execute(f"from '{tmp_path / name}'").fetchall()] == ordered
    with zipfile.ZipFile(tmp_path / "a.xlsx") as book:
        cells = book.read("xl/worksheets/sheet1.xml").split(b"<v>")[1:]
    assert [int(cell.partition(b"<")[0]) for cell in cells] == ordered
