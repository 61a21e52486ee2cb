"""Writes a query as an Excel workbook. No cell is ever a formula, and no value is ever rounded."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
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
TEXT: dict[str, object] = {"quote_prefix": True}
TITLE = {"bold": True, "font_size": 14}
HEADER = {"bg_color": "#E7EBF0", "bottom": 1, "text_wrap": True}
INDENTED: dict[str, object] = {"align": "left", "indent": 1}
CELL = {"valign": "top", "text_wrap": True}
ENTRY = {"bg_color": "#FFF8DC", "border": 1, "border_color": "#C8C8C8"}
# The widest column, in characters, and the number of rows from which a table has filters.
WIDEST, FILTERED_FROM = 60, 25
# Fixed, so that the same rows give the same file.
CREATED = datetime(2000, 1, 1, tzinfo=UTC)
NUMBER_FORMATS = {
    "DECIMAL": "#,##0.00##########",
    "DATE": "yyyy-mm-dd",
    "TIMESTAMP": "yyyy-mm-dd hh:mm:ss",
    queries.INSTANT: 'yyyy-mm-dd hh:mm:ss" UTC"',
    **dict.fromkeys(queries.INTEGERS, "0"),
}


@dataclass(frozen=True)
class Form:
    """The columns that a sheet's reader fills in, with any answers to offer, and those hidden."""

    entries: Mapping[str, Sequence[str]] = field(default_factory=dict)
    hidden: Sequence[str] = ()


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
    connection: Connection,
    sheets: dict[str, str],
    file: Path,
    sheet_rows: int = SHEET_ROWS,
    headings: Mapping[str, Sequence[str]] | None = None,
    forms: Mapping[str, Form] | None = None,
) -> dict[str, int]:
    """Write each query to a sheet with that title. Rows that do not fit go on in more sheets.

    A sheet with a heading is laid out for reading and printing: the heading is above the table,
    the columns fit their values, and a row whose first cell is "Total" is bold.
    """
    import xlsxwriter

    for query in sheets.values():
        _check_limits(connection, query, queries.columns(connection, query))
    options = {"constant_memory": True, "tmpdir": str(file.parent), "use_zip64": True}
    with xlsxwriter.Workbook(file, options) as book:
        book.set_properties({"created": CREATED})
        return {
            title: _fill(
                book,
                title,
                connection,
                query,
                sheet_rows,
                (headings or {}).get(title),
                (forms or {}).get(title, Form()),
            )
            for title, query in sheets.items()
        }


def _fill(
    book: Any,
    title: str,
    connection: Connection,
    query: str,
    sheet_rows: int,
    heading: Sequence[str] | None,
    form: Form,
) -> int:
    columns = queries.columns(connection, query)
    widths = _fitted_widths(connection, query, columns) if heading else _plain_widths(columns)
    # A width of 0 hides a column.
    widths = [0 if name in form.hidden else w for name, w in zip(columns, widths, strict=True)]
    entries = {list(columns).index(name): answers for name, answers in form.entries.items()}
    entry = book.add_format(CELL | ENTRY) if entries else None
    unwrapped = book.add_format(TEXT) if form.hidden else None
    plain = _formats(book, columns, CELL if heading else {})
    total = _formats(book, columns, CELL | {"bold": True}) if heading else plain
    full = [place for place, width in enumerate(widths) if heading and width == WIDEST]
    top = len(heading) + 1 if heading else 0
    sheet, count = _add_sheet(book, title, 1, columns, widths, heading), 0
    for count, row in enumerate(_rows(connection, query, columns), 1):
        filled, place = divmod(count - 1, sheet_rows - top - 1)
        if filled and not place:
            sheet = _add_sheet(book, title, filled + 1, columns, widths, heading)
        # Not every spreadsheet program makes a row as high as its wrapped text.
        if full and (longest := max(len(str(row[column])) for column in full)) > WIDEST - 4:
            sheet.set_row(top + 1 + place, min(15 * (longest // (WIDEST - 8) + 1), 400))
        text, *formats = total if row[0] == "Total" else plain
        for column, value in enumerate(row):
            if isinstance(value, str):
                sheet.write_string(
                    top + 1 + place, column, value, text if widths[column] else unwrapped
                )
            elif value is not None:
                sheet.write(top + 1 + place, column, value, formats[column])
            elif column in entries:
                sheet.write_blank(top + 1 + place, column, None, entry)
    for column, answers in entries.items():
        if answers and 0 < count < sheet_rows - top:
            offered = {"validate": "list", "source": list(answers), "error_type": "warning"}
            sheet.data_validation(top + 1, column, top + count, column, offered)
    if heading and FILTERED_FROM <= count < sheet_rows - top:
        sheet.autofilter(top, 0, top + count, len(columns) - 1)
    return count


def _formats(book: Any, columns: dict[str, str], style: Mapping[str, object]) -> list[Any]:
    """The format for text, then one for each column."""
    kinds = (NUMBER_FORMATS.get(kind.partition("(")[0], "General") for kind in columns.values())
    text = book.add_format({**TEXT, **(INDENTED if style else {}), **style})
    return [text, *(book.add_format({"num_format": kind, **style}) for kind in kinds)]


def _plain_widths(columns: dict[str, str]) -> list[int]:
    return [
        min(max(len(name) + 3, 24 if "TIME" in kind else 16), WIDEST)
        for name, kind in columns.items()
    ]


def _fitted_widths(connection: Connection, query: str, columns: dict[str, str]) -> list[int]:
    [lengths] = connection.execute(
        f"select coalesce(max(length(cast(columns(*) as varchar))), 0) from ({query})"
    ).fetchall()
    # A long name wraps in the header. The margin leaves room for thousands separators.
    return [
        min(max(length, *map(len, name.split()), len(name) // 2) + 4, WIDEST)
        for name, length in zip(columns, lengths, strict=True)
    ]


def _add_sheet(
    book: Any,
    title: str,
    number: int,
    columns: dict[str, str],
    widths: list[int],
    heading: Sequence[str] | None,
) -> Any:
    title = re.sub(r"[^A-Za-z0-9_ -]", "_", title)[:26]
    if title.lower() in ("", "history"):  # Excel reserves the sheet name History.
        title += "_"
    sheet = book.add_worksheet(title if number == 1 else f"{title} {number}")
    top = len(heading) + 1 if heading else 0
    sheet.freeze_panes(top + 1, 0)
    for place, line in enumerate(heading or ()):
        sheet.write_string(place, 0, line, book.add_format(TEXT | ({} if place else TITLE)))
    if heading:
        sheet.set_row(top, 30)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(top)
    for column, (name, kind) in enumerate(columns.items()):
        side = INDENTED if queries.is_text(kind) else {"align": "right"}
        style = TEXT | {"bold": True} | (HEADER | side if heading else {})
        sheet.set_column(column, column, widths[column], options={"hidden": not widths[column]})
        sheet.write_string(top, column, name, book.add_format(style))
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
