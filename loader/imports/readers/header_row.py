"""Finds the header among the rows of a CSV file or a sheet, and the rows of data below it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from loader.base.errors import LoaderError
from loader.base.layout import candidates, in_force
from loader.base.writers.csv_file import FORMULA
from loader.imports.readers import headers, unpivoting
from loader.imports.readers.base import (
    IncomingFile,
    Row,
    Table,
    mismatch,
    refuse_if_told,
    too_large,
)
from loader.landing.declaration import snake_case
from loader.landing.strict_csv import MAX_COLUMNS

TOP_ROWS = 50
BLANK = " \t\r\n\x1a\u00a0\u200b\u3000\ufeff"
_REASON = "quarantinereason"
_VALUE = re.compile(r"[-+(\s]*\d[-\d\s.,/()]*|[^@\s]+@\S+")
_GUARD = re.compile("^'" + FORMULA.removeprefix("^"))


@dataclass(frozen=True)
class Heading:
    # 0 if the names come from a layout.
    line: int
    cells: list[str]
    layout: str | None
    match: headers.Match
    lacking: list[str]

    @property
    def score(self) -> tuple[bool, int, bool]:
        return bool(self.layout), len(self.match.positions), not self.lacking

    @property
    def names(self) -> list[str]:
        return self.cells[: _width(self.cells)]

    def refusal(self, source: IncomingFile) -> LoaderError:
        line = self.line if self.match.positions else None
        return headers.refusal(source.kind, self.lacking, line or None)


def top(rows: Iterable[Row]) -> list[Row]:
    return list(islice((row for row in rows if _width(row.cells)), TOP_ROWS))


def heading(source: IncomingFile, rows: list[Row]) -> Heading:
    """The row that names the most of our columns. It may still lack some."""
    if source.given.header:
        return _heading(source, 0, list(source.given.header))
    found = [_heading(source, row.line, row.cells[: MAX_COLUMNS + 1]) for row in rows]
    best = max(found, key=lambda each: each.score, default=_heading(source, 0, []))
    # One match is weak evidence, since a value in a row of data can equal a column's name.
    is_doubtful = not best.layout and len(best.match.positions) < 2
    if found and is_doubtful and (best.lacking or best is not found[0]):
        for layout in source.kind.layouts.values():
            if {len(row.cells) for row in rows} == {len(layout.header)}:
                return _heading(source, 0, list(layout.header))
    return best


def table(source: IncomingFile, found: Heading, rows: Iterable[Row]) -> Table:
    layout = in_force(source.kind.layouts, found.layout, source.given)
    refuse_if_told(source, layout)
    if found.lacking:
        raise found.refusal(source)
    if not found.names or not (found.match.positions or source.given.sql or found.layout):
        raise headers.refusal(source.kind, ["every column of the input"])
    if _is_data(source, found):
        raise headers.refusal(source.kind, ["the input's columns, and looks like a row of data"])
    if len(found.names) > MAX_COLUMNS:
        raise too_large(f"The header has more than {MAX_COLUMNS} columns.", found.line)
    body = _body(source, found, iter(rows))
    if layout.unpivot:
        return unpivoting.table(Table(found.names, body), layout.unpivot, layout.nulls)
    keys = list(map(headers.key, found.names))
    if _REASON not in keys or "quarantine_reason" in source.kind.columns:
        return Table(found.names, body)
    at = keys.index(_REASON)
    return Table(
        _as_first_sent(Row(0, found.names), at).cells, (_as_first_sent(r, at) for r in body)
    )


def _is_data(source: IncomingFile, found: Heading) -> bool:
    """Whether a row of data was taken for the header, because of a value such as "Customer"."""
    is_mapped = found.layout or source.given.columns or source.given.sql or not found.line
    is_weak = not is_mapped and len(found.match.positions) < 2
    return is_weak and any(map(_VALUE.fullmatch, found.names))


def _heading(source: IncomingFile, line: int, cells: list[str]) -> Heading:
    kind, keys = source.kind, set(map(headers.key, cells))
    fitting = (
        name
        for name, layout in candidates(kind.layouts, source.given)
        if layout.reader in ("csv", "excel") or not (layout.reader or layout.rows)
        if (signs := layout.when or layout.header)
        if all(keys.intersection(map(headers.key, sign.split(" | "))) for sign in signs)
        if not layout.only or keys <= {"", *map(headers.key, " | ".join(signs).split(" | "))}
        if not layout.unpivot or unpivoting.header(cells, layout.unpivot) != cells
    )
    name = next(fitting, None)
    layout = in_force(kind.layouts, name, source.given)
    names = unpivoting.header(cells, layout.unpivot) if layout.unpivot else cells
    found = headers.match(kind.columns, names, layout)
    return Heading(line, cells, name, found, headers.missing(kind, found, layout, source.given))


def _body(source: IncomingFile, found: Heading, rows: Iterator[Row]) -> Iterator[Row]:
    names = found.names
    width, keys = len(names), list(map(headers.key, names))
    if found.line:
        _skip_to(source, found, rows)
    # For speed, one cell is tested first. It rules out an empty row and a repeated header.
    probe = min((at for at in found.match.positions.values() if at < width), default=0)
    words = re.findall(r"[^\W_]+", snake_case(names[probe]))
    doubtful = {"", names[probe].strip(BLANK).lower(), *(gap.join(words) for gap in ("", " ", "_"))}
    for row in rows:
        cells = row.cells
        if len(cells) != width:
            if "".join(cells[width:]).strip(BLANK):
                raise surplus(row, width)
            row.cells = cells = cells[:width] + [""] * (width - len(cells))
        is_data = cells[probe].strip(BLANK).lower() not in doubtful
        # The file's own header may leave its last columns unnamed.
        if is_data or list(map(headers.key, cells[: _width(cells)])) != keys[: _width(cells)]:
            yield row


def surplus(row: Row, width: int) -> LoaderError:
    return mismatch(
        f"The row has {len(row.cells)} cells, but the header has {width}.",
        "Put quotes around a value that has the separator in it, or name the extra column.",
        row.line,
    )


def _skip_to(source: IncomingFile, found: Heading, rows: Iterator[Row]) -> None:
    like_data = []
    for row in rows:
        if row.line >= found.line:
            break
        filled = sum(bool(cell.strip(BLANK)) for cell in row.cells)
        source.titles += [row] * bool(filled)
        if filled >= min(len(found.names), max(3, len(found.match.positions) // 2)):
            like_data.append(row.line)
    if like_data:
        source.warnings.append(
            f"The header is on line {found.line}. The rows above it, from line {like_data[0]}, "
            "were not read."
        )


def _as_first_sent(row: Row, reason: int) -> Row:
    """Take the reason column and the formula guards out of a row from `loader quarantine`."""
    cells = [_GUARD.sub(r"\1", cell) for at, cell in enumerate(row.cells) if at != reason]
    return Row(row.line, cells, [at - (at > reason) for at in row.native or [] if at != reason])


def _width(cells: list[str]) -> int:
    """The number of cells up to the last one that is not empty."""
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1].strip(BLANK)), 0)
