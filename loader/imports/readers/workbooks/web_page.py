"""A table in HTML. Banks often name one .xls, since Excel opens it. Its cells are only text."""

import re
from collections.abc import Iterator
from itertools import chain

from lxml import etree

from loader.imports.readers import decoding, formats, header_row
from loader.imports.readers.base import IncomingFile, Reading, Row, mismatch, too_large
from loader.landing.strict_csv import MAX_COLUMNS

MAX_MB = 100


def read(source: IncomingFile) -> Reading:
    tables = _tables(source)
    found = header_row.heading(source, header_row.top(chain.from_iterable(tables)))
    rows = []
    for table in tables:
        # A bank may start a new table for each page, or right after the header.
        is_as_wide = max(len(row.cells) for row in table) >= len(found.names)
        if is_as_wide or table[0].line <= found.line:
            rows += table
        elif any(header_row.is_figure(cell) for row in table for cell in row.cells if cell):
            if rows and rows[-1].line <= found.line:
                cause = "The rows of the web page have fewer cells than its header."
                raise mismatch(cause, formats.RESAVE, table[0].line)
            source.warnings.append(f"The narrower table from row {table[0].line} was not read.")
    return Reading({"": header_row.table(source, found, rows)}, found.layout)


def _tables(source: IncomingFile) -> list[list[Row]]:
    """Rows are numbered through the page. One that only holds another table is left out."""
    if source.path.stat().st_size > MAX_MB * 1e6:
        raise too_large(f"The web page is larger than {MAX_MB} MB.")
    text = re.sub(r"(?i)<(br|/p|/div)\b", r" <\1", decoding.whole(source))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = etree.fromstring(text.encode(), parser)
    # The parser accepts a file that is cut short.
    if not re.search(r"(?i)</table", text[text.lower().rfind("<tr") :]):
        raise mismatch("The web page is cut short, or has no table.", formats.RESAVE)
    tables: list[list[Row]] = []
    line, last, spanned = 0, None, dict[int, int]()
    for row in page.iter("tr"):
        if row.find(".//tr") is None:
            if (table := next(row.iterancestors("table"), None)) is not last or not tables:
                tables.append([])
                last, spanned = table, {}
            tables[-1].append(Row(line := line + 1, list(_cells(row, line, spanned))))
    return tables


def _cells(row: etree._Element, line: int, spanned: dict[int, int]) -> Iterator[str]:
    """`spanned` has, by column, the last row that a merged cell covers."""
    at = 0
    for cell in row.iter("td", "th"):
        while spanned.get(at, 0) >= line:
            at += 1
            yield ""
        wide, high = (_count(cell.get(name, "")) for name in ("colspan", "rowspan"))
        if at + wide > MAX_COLUMNS:
            raise too_large(f"The row has more than {MAX_COLUMNS} columns.", line)
        spanned |= dict.fromkeys(range(at, at + wide), line + high - 1)
        yield from [" ".join("".join(cell.itertext()).split()), *[""] * (wide - 1)]
        at += wide


def _count(text: str) -> int:
    return max(1, int(text)) if re.fullmatch(r"[0-9]{1,6}", text) else 1
