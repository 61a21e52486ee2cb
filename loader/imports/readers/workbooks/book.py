"""A workbook's sheets, as rows of text. python-calamine reads the values."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from io import BytesIO
from typing import Any

import python_calamine as calamine

from loader.base.errors import LoaderError
from loader.imports.readers import formats
from loader.imports.readers.base import Row, mismatch
from loader.imports.readers.workbooks import marks, ods, xls, xlsx
from loader.landing.strict_csv import MAX_COLUMNS

ERROR = "#"
_WITH_TEXT = re.compile(r"(?i)(sheets/[^/]*|strings|comments?\d*|pivotCache[^/]*|content)\.xml$")


class Book:
    def __init__(self, data: bytes) -> None:
        found = formats.of_file(data)
        self._marks: xls.Marks = {}
        self._last: calamine.CalamineSheet | None = None
        with _guarded():
            if found is formats.OLD_OFFICE:
                self._marks = xls.cell_marks(data)
            else:
                data = (ods if found is formats.OPEN_DOCUMENT else xlsx).marked(data)
            self._book = calamine.load_workbook(BytesIO(data))
        # By name, whether each is visible.
        self.sheets = {
            sheet.name: sheet.visible == calamine.SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        }

    def rows(self, name: str) -> Iterator[tuple[Row, dict[int, str]]]:
        """Each row that is not empty, with its cells that are an `ERROR` or `UNCALCULATED`."""
        with _guarded():
            if not self._last or self._last.name != name:
                self._last = None
                self._last = self._book.get_sheet_by_name(name, load_merged_cells=False)
            if not self._last.start:
                return
            number, margin = self._book.sheet_names.index(name), [""] * self._last.start[1]
            cells: Iterator[list[Any]] = self._last.iter_rows(preserve_errors=True)
            for at, sent in enumerate(cells):
                own = self._marks.get((number, at), {})
                if own or sent.count("") < len(sent):
                    values = (margin + sent)[: MAX_COLUMNS + 1]
                    for column, mark in own.items():
                        if mark == marks.UNCALCULATED or type(values[column]) in (int, float):
                            values[column] = marks.marked(mark, values[column])
                    yield _row(at + 1, values)


def texts(data: bytes) -> Iterator[bytes]:
    """Everything that the cells and comments of any sheet say, among other bytes."""
    # This refuses a file that is locked or is no workbook, whose text could not be searched.
    book = Book(data)
    if formats.of_file(data) is formats.OLD_OFFICE:
        yield data.replace(b"\0", b"")
        for name in book.sheets:
            yield from ("\t".join(row.cells).encode() for row, _ in book.rows(name))
    else:
        packed = marks.unpacked(data)
        yield from map(packed.read, filter(_WITH_TEXT.search, packed.namelist()))


@contextmanager
def _guarded() -> Iterator[None]:
    """A damaged file fails in many ways, including a Rust panic, which is not an `Exception`."""
    try:
        yield
    except (LoaderError, MemoryError):
        raise
    except (PermissionError, calamine.PasswordError):
        advice = "Open it, and save it with no password."
        raise mismatch("The workbook is locked with a password.", advice) from None
    except BaseException as problem:
        if "Cell limit" in str(problem):
            raise marks.too_wide() from None
        if not isinstance(problem, Exception) and type(problem).__name__ != "PanicException":
            raise
        advice = "Open it in Excel, and save it again as .xlsx."
        raise mismatch("The file is damaged, or is not a workbook.", advice) from None


def _row(line: int, values: list[Any]) -> tuple[Row, dict[int, str]]:
    native, faults = [], {}
    for at, value in enumerate(values):
        type_ = type(value)
        if type_ is str:
            if not value.startswith(marks.PREFIX):
                continue
            mark, _, stored = value.removeprefix(marks.PREFIX).partition(" ")
            if mark == marks.UNCALCULATED:
                values[at], faults[at] = "", mark
            else:
                values[at] = _number(float(stored), mark)
                native.append(at)
        elif type_ is float or type_ is int:
            values[at] = _number(value)
            native.append(at)
        elif type_ is calamine.CellError:
            values[at], faults[at] = value.value, ERROR
        elif type_ in (datetime, date, time):
            values[at] = value.isoformat().removesuffix("T00:00:00")
        else:
            values[at] = str(value).lower()
    return Row(line, values, native or None), faults


def _number(value: float, mark: str = "") -> str:
    """Write the 15 digits that Excel keeps. A longer number gets an exponent to show the loss."""
    text = f"{value:.15g}"
    if not mark and "e" not in text:
        return text
    number = Decimal(text)
    if number.adjusted() >= 15:
        return f"{number:E}"
    if mark == marks.PERCENT:
        return f"{number.scaleb(2):f}%"
    is_code = number >= 0 and number == number.to_integral()
    return f"{number:f}".zfill(len(mark) if is_code else 0)
