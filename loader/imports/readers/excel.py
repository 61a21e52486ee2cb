"""An .xlsx workbook. Its numbers and dates are exact, whatever the locale."""

import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from io import BytesIO
from typing import Any

from loader.base.errors import Code, LoaderError
from loader.base.layout import in_force
from loader.imports.readers import formats, header_row, headers
from loader.imports.readers.base import IncomingFile, Reading, Row, invalid, mismatch, too_large
from loader.landing.strict_csv import MAX_COLUMNS

TITLE = "Excel (.xlsx)"
MAX_EXPANDED_MB = 1000
MAX_EXPANSION = 100
MAX_ROWS = 1_048_576
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_ESCAPED = re.compile(r"_x00(0[9AD])_")


def recognises(source: IncomingFile) -> bool:
    return formats.of_file(source.path) is formats.WORKBOOK


def read(source: IncomingFile) -> Reading:
    with _guarded():
        sheets = _candidates(source, _sheets(source, cached=True))
        headings = {
            name: header_row.heading(source, header_row.top(_row(*each) for each in _cells(sheet)))
            for name, sheet in sheets.items()
        }
    fitting = [name for name, found in headings.items() if not found.lacking]
    # A page of notes may happen to have one word that names a column.
    fitting = [name for name in fitting if len(headings[name].match.positions) > 1] or fitting
    if len(fitting) > 1:
        cause = f"Several sheets could be the table: {', '.join(fitting)}."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Choose one with --sheet.")
    name = fitting[0] if fitting else max(headings, key=lambda each: headings[each].score)
    found = headings[name]
    if found.lacking:
        raise found.refusal(source).at(sheet=name)
    rows = _rows(source, sheets[name], found)
    return Reading({"": header_row.table(source, found, rows)}, found.layout, name)


def parts(data: bytes) -> Iterator[bytes]:
    """The XML that holds a workbook's cells and comments."""
    with _guarded():
        packed = _packed(data)
        for name in packed.namelist():
            if re.search(r"(?i)(sheets/[^/]*|strings|comments?\d*|pivotCache[^/]*)\.xml$", name):
                yield packed.read(name)


def _packed(data: bytes) -> zipfile.ZipFile:
    packed = zipfile.ZipFile(BytesIO(data))
    size = sum(entry.file_size for entry in packed.infolist())
    if size > min(MAX_EXPANDED_MB * 1e6, max(10e6, MAX_EXPANSION * len(data))):
        limit = f"{MAX_EXPANDED_MB:,} MB, or {MAX_EXPANSION} times its size"
        raise too_large(f"The workbook unpacks to more than {limit}.")
    return packed


@contextmanager
def _guarded() -> Iterator[None]:
    """openpyxl fails in many ways on a damaged file, and warns of features that do not matter."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (LoaderError, MemoryError):
        raise
    except Exception:
        advice = "Open it in Excel, and save it again as .xlsx."
        raise mismatch("The file is damaged, or is not an Excel workbook.", advice) from None


def _sheets(source: IncomingFile, cached: bool) -> dict[str, Any]:
    import openpyxl

    data = source.path.read_bytes()
    _packed(data)
    book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=cached, keep_links=False)
    return {sheet.title: sheet for sheet in book.worksheets}


def _candidates(source: IncomingFile, sheets: dict[str, Any]) -> dict[str, Any]:
    if not sheets:
        raise mismatch("The workbook has no sheet of cells.", "Check that it is the right file.")
    if not (wanted := source.given.sheet):
        return {
            name: each for name, each in sheets.items() if each.sheet_state == "visible"
        } or sheets
    for name, sheet in sheets.items():
        if name.strip().lower() == wanted.strip().lower():
            return {name: sheet}
    advice = f"Give --sheet one of: {', '.join(sheets)}."
    raise LoaderError(Code.USAGE_INVALID, "The workbook has no sheet of that name.", advice=advice)


def _cells(sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    # The size that a sheet states for itself can be wrong, and would cut rows off.
    sheet.reset_dimensions()
    for line, cells in enumerate(sheet.iter_rows(), 1):
        if line > MAX_ROWS:
            raise too_large(f"The sheet has more than {MAX_ROWS:,} rows.")
        yield line, cells[: MAX_COLUMNS + 1]


def _rows(source: IncomingFile, sheet: Any, found: header_row.Heading) -> Iterator[Row]:
    layout, width = in_force(source.kind.layouts, found.layout, source.given), len(found.names)
    used = {at: found.names[at] for at in headers.used_by_sql(found.names, layout)}
    used |= {at: name for name, at in found.match.positions.items()}
    formulas, beside = _formulas(source, sheet.title), None
    with _guarded():
        for line, cells in _cells(sheet):
            row = _row(line, cells)
            for at, name in used.items() if line > found.line else ():
                if at >= len(cells):
                    continue
                cell = cells[at]
                if cell.data_type == "e" and row.cells[at] not in layout.nulls:
                    raise invalid("The cell shows an error, such as #N/A.", line, name)
                if _may_be_uncalculated(cell) and formulas(line)[at].data_type == "f":
                    advice = "Open the workbook in Excel, and save it."
                    raise invalid("The cell's formula was never calculated.", line, name, advice)
            # A stray comma cannot shift a sheet's cells, so extra cells only cause a warning.
            if line > found.line and not beside and "".join(row.cells[width:]).strip():
                beside = f"Cells to the right of the header, from row {line}, were not read."
                source.warnings.append(beside)
            del row.cells[width:]
            yield row


def _may_be_uncalculated(cell: Any) -> bool:
    return cell.value is None and cell.data_type == "n" and hasattr(cell, "row")


def _formulas(source: IncomingFile, title: str) -> Callable[[int], tuple[Any, ...]]:
    """Rows with formulas in place of their values, read only as far as they are asked for."""

    def rows() -> Iterator[tuple[int, tuple[Any, ...]]]:
        yield from _cells(_sheets(source, cached=False)[title])

    remaining = rows()
    return lru_cache(1)(lambda line: next(cells for at, cells in remaining if at == line))


def _row(line: int, cells: tuple[Any, ...]) -> Row:
    native = [at for at, cell in enumerate(cells) if type(cell.value) in (int, float)]
    return Row(line, [_text(cell) for cell in cells], native or None)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, date | time):
        return value.isoformat()
    return _number(value, cell.number_format) if isinstance(value, int | float) else str(value)


def _number(value: float, style: str) -> str:
    """Write the 15 digits that Excel keeps. A longer number gets an exponent to show the loss."""
    number = Decimal(f"{value:.15g}")
    if number.adjusted() >= 15:
        return f"{number:E}"
    if "%" in style and "%" in _LITERAL.sub("", style):
        return f"{number.scaleb(2):f}%"
    is_padded = not style.strip("0") and number >= 0 and number == number.to_integral()
    return f"{number:f}".zfill(len(style) if is_padded else 0)
