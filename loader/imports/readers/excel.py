"""The table in an .xlsx, .xls or .ods workbook, or in a web page that passes for one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from loader.base.errors import Code, LoaderError
from loader.base.layout import in_force
from loader.imports.questions import Question, Unanswered
from loader.imports.readers import formats, header_row, headers
from loader.imports.readers.base import IncomingFile, Reading, Row, invalid, mismatch
from loader.imports.readers.workbooks import marks

if TYPE_CHECKING:
    from loader.imports.readers.workbooks.book import Book

TITLE = "a workbook (.xlsx, .xls, .ods)"
_HTML_TABLE = re.compile(rb"<tr\b[^<>]*>\s*<t[dh]\b")


def recognises(source: IncomingFile) -> bool:
    return formats.of_file(source.path) in formats.WORKBOOKS or _is_web_page(source)


def read(source: IncomingFile) -> Reading:
    from loader.imports.readers.workbooks import web_page
    from loader.imports.readers.workbooks.book import Book

    if _is_web_page(source):
        return web_page.read(source)
    book = Book(source.path.read_bytes())
    headings = {
        name: header_row.heading(source, header_row.top(row for row, _ in book.rows(name)))
        for name in _candidates(source, book.sheets)
    }
    fitting = [name for name, found in headings.items() if not found.lacking]
    # A page of notes may happen to have one word that names a column.
    fitting = [name for name in fitting if len(headings[name].match.positions) > 1] or fitting
    if len(fitting) > 1:
        raise Unanswered(Question("Several sheets could be the table.", "sheet", tuple(fitting)))
    name = fitting[0] if fitting else max(headings, key=lambda each: headings[each].score)
    found = headings[name]
    try:
        table = header_row.table(source, found, _rows(source, book, name, found))
    except LoaderError as problem:
        raise problem.at(sheet=name) from None
    return Reading({"": table}, found.layout, name)


def _is_web_page(source: IncomingFile) -> bool:
    head = source.head.replace(b"\0", b"").lstrip(b"\xff\xfe \t\r\n").lower()
    return head.startswith(b"<") and bool(_HTML_TABLE.search(head))


def _candidates(source: IncomingFile, sheets: dict[str, bool]) -> list[str]:
    if not sheets:
        raise mismatch("The workbook has no sheet of cells.", "Check that it is the right file.")
    if not (wanted := source.given.sheet):
        return [name for name, is_visible in sheets.items() if is_visible] or list(sheets)
    for name in sheets:
        if name.strip().lower() == wanted.strip().lower():
            return [name]
    advice = f"Give --sheet one of: {', '.join(sheets)}."
    raise LoaderError(Code.USAGE_INVALID, "The workbook has no sheet of that name.", advice=advice)


def _rows(source: IncomingFile, book: Book, sheet: str, found: header_row.Heading) -> Iterator[Row]:
    layout, width = in_force(source.kind.layouts, found.layout, source.given), len(found.names)
    others = (
        range(width) if layout.unpivot else found.match.used | headers.used(found.names, layout)
    )
    used = {at: name for at, name in enumerate(found.names) if at in others}
    if not layout.unpivot:
        used |= {at: name for name, at in found.match.positions.items()}
    beside = None
    for row, faults in book.rows(sheet):
        if row.line > found.line:
            for at in sorted(faults.keys() & used) if faults else ():
                if faults[at] == marks.UNCALCULATED:
                    cause = "The cell's formula was never calculated."
                    advice = "Open the workbook in Excel, and save it."
                    raise invalid(cause, row.line, used[at], advice)
                if row.cells[at] not in layout.nulls:
                    raise invalid("The cell shows an error, such as #N/A.", row.line, used[at])
            # A stray comma cannot shift a sheet's cells, so extra cells only cause a warning.
            if not beside and "".join(row.cells[width:]).strip():
                beside = f"Cells to the right of the header, from row {row.line}, were not read."
                source.warnings.append(beside)
        del row.cells[width:]
        yield row
