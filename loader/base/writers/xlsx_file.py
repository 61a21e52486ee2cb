"""Writes a query as an Excel workbook. No cell is ever a formula, and no value is ever rounded."""

import math
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.base.writers import queries

SHEET_ROWS, SHEET_COLUMNS, CELL_LENGTH = 1_048_576, 16_384, 32_767
# The quote prefix keeps text as text when its cell is edited.
TEXT = {"quote_prefix": True}
# Fixed, so that the same rows give the same file.
CREATED = datetime(2000, 1, 1, tzinfo=UTC)
NUMBER_FORMATS = {
    "DECIMAL": "#,##0.00##########",
    "DATE": "yyyy-mm-dd",
    "TIMESTAMP": "yyyy-mm-dd hh:mm:ss",
    queries.INSTANT: 'yyyy-mm-dd hh:mm:ss" UTC"',
    **dict.fromkeys(queries.INTEGERS, "0"),
}


def write(
    connection: Connection,
    query: str,
    file: Path,
    title: str = "Sheet",
    sheet_rows: int = SHEET_ROWS,
) -> int:
    """Returns the number of rows."""
    return write_sheets(connection, {title: query}, file, sheet_rows)[title]


def write_sheets(
    connection: Connection, sheets: dict[str, str], file: Path, sheet_rows: int = SHEET_ROWS
) -> dict[str, int]:
    """Write each query to a sheet with that title. Rows that do not fit go on in more sheets."""
    import xlsxwriter

    for query in sheets.values():
        _check_limits(connection, query, queries.columns(connection, query))
    options = {"constant_memory": True, "tmpdir": str(file.parent), "use_zip64": True}
    with xlsxwriter.Workbook(file, options) as book:
        book.set_properties({"created": CREATED})
        return {t: _fill(book, t, connection, query, sheet_rows) for t, query in sheets.items()}


def _fill(book: Any, title: str, connection: Connection, query: str, sheet_rows: int) -> int:
    columns, text = queries.columns(connection, query), book.add_format(TEXT)
    formats = [
        book.add_format({"num_format": NUMBER_FORMATS.get(kind.partition("(")[0], "General")})
        for kind in columns.values()
    ]
    sheet, place, count = _add_sheet(book, title, 1, columns), 0, 0
    for count, row in enumerate(_rows(connection, query, columns), 1):
        if (place := place + 1) == sheet_rows:
            sheet, place = _add_sheet(book, title, (count - 1) // (sheet_rows - 1) + 1, columns), 1
        for column, value in enumerate(row):
            if isinstance(value, str):
                sheet.write_string(place, column, value, text)
            elif value is not None:
                sheet.write(place, column, value, formats[column])
    return count


def _add_sheet(book: Any, title: str, number: int, columns: dict[str, str]) -> Any:
    title = re.sub(r"[^A-Za-z0-9_ -]", "_", title)[:26]
    if title.lower() in ("", "history"):  # Excel reserves the sheet name History.
        title += "_"
    sheet = book.add_worksheet(title if number == 1 else f"{title} {number}")
    sheet.freeze_panes(1, 0)
    bold = book.add_format(TEXT | {"bold": True})
    for column, (name, kind) in enumerate(columns.items()):
        sheet.set_column(column, column, min(max(len(name) + 3, 24 if "TIME" in kind else 16), 60))
        sheet.write_string(0, column, name, bold)
    return sheet


def _rows(connection: Connection, query: str, columns: dict[str, str]) -> Iterator[list[Any]]:
    texts = ", ".join(queries.as_text(sql.name(name), kind) for name, kind in columns.items())
    kinds = ["" if queries.is_text(kind) else kind for kind in columns.values()]
    queries.keep_order(connection)
    connection.execute(f"select {texts} from ({query})")
    while batch := connection.fetchmany(2048):
        for row in batch:
            yield [_exact(v, kind) if v and kind else v for v, kind in zip(row, kinds, strict=True)]


def _exact(text: str, kind: str) -> object:
    """The value itself where Excel holds it exactly, and its text where it does not."""
    if kind == "BOOLEAN":
        return text == "true"
    if kind in queries.FLOATS:
        return float(text) if math.isfinite(float(text)) else text
    if not kind.startswith(("DATE", "TIMESTAMP")):
        return Decimal(text) if len(text.replace(".", "").strip("-0")) <= 15 else text
    # Excel wrongly treats 1900 as a leap year, so dates before March 1900 would be off by a day.
    if text < "1900-03" or not re.fullmatch(r"\d{4}-\d\d-\d\d([ T][\d:]{8}(\.\d{1,3})?Z?)?", text):
        return text
    return date.fromisoformat(text) if kind == "DATE" else datetime.fromisoformat(text.rstrip("Z"))


def _check_limits(connection: Connection, query: str, columns: dict[str, str]) -> None:
    advice = "Export it as CSV or Parquet."
    if len(columns) > SHEET_COLUMNS:
        cause = f"Excel holds at most {SHEET_COLUMNS:,} columns."
        raise LoaderError(Code.VALUE_INVALID, cause, advice=advice)
    names = [name for name, kind in columns.items() if queries.is_text(kind)]
    if not names:
        return
    # Excel counts UTF-16 code units, so an emoji counts as two characters.
    counts = ", ".join(
        f"count_if(case when strlen({text}) > {CELL_LENGTH} then length(regexp_replace({text}, "
        rf"'[\x{{10000}}-\x{{10FFFF}}]', '..', 'g')) > {CELL_LENGTH} end)"
        for text in (f"cast({sql.name(name)} as varchar)" for name in names)
    )
    [too_long] = connection.execute(f"select {counts} from ({query})").fetchall()
    for name, count in zip(names, too_long, strict=True):
        if count:
            cause = f"A value is longer than the {CELL_LENGTH:,} characters of an Excel cell."
            raise LoaderError(Code.VALUE_INVALID, cause, advice=advice, column=name)
