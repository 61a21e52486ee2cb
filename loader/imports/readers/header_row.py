"""Finds the header among the rows of a CSV file or a sheet, and the rows of data below it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from typing import Literal

import msgspec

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
_EMAIL = re.compile(r"[^@\s]+@\S+")
_LED_FIGURE = re.compile(r"[^\W\d]{1,9}\W{0,2}\d+[-.,/ ]+\d[-\d.,/: ]*")
_GUARD = re.compile("^'" + FORMULA.removeprefix("^"))


@dataclass(frozen=True)
class Heading:
    # The header's line. If the file has none, this is the line before its first row of data.
    line: int
    cells: list[str]
    layout: str | None
    match: headers.Match
    lacking: list[str]
    header_is: Literal["certain", "doubtful", "absent"] = "certain"

    @property
    def score(self) -> tuple[bool, int, bool]:
        return bool(self.layout), len(self.match.positions), not self.lacking

    @property
    def names(self) -> list[str]:
        return self.cells[: _width(self.cells)]

    def refusal(self, source: IncomingFile) -> LoaderError:
        line = self.line if self.match.positions else None
        return headers.refusal(source.kind, self.lacking or ["any column"], line or None)


def top(rows: Iterable[Row]) -> list[Row]:
    return list(islice((row for row in rows if _width(row.cells)), TOP_ROWS))


def is_too_wide(row: Row) -> bool:
    return _width(row.cells) > MAX_COLUMNS


def is_figure(cell: str) -> bool:
    """Whether the cell is mostly digits, as a date or an amount is and a column's name is not."""
    digits = sum(map(str.isdigit, cell[:40]))
    return digits > 0 and digits >= sum(map(str.isalpha, cell[:40])) - 1 and not cell[0].isalpha()


def heading(source: IncomingFile, rows: list[Row]) -> Heading:
    """The row that names the most of our columns, or failing that the one that looks like names."""
    given = source.given
    if given.header:
        return _heading(source, 0, list(given.header))
    if not rows or given.first_row == "data":
        return _without_header(source, rows)
    # A column that is given by its position would fit any row.
    named = {column: name for column, name in given.columns.items() if not headers.positions(name)}
    by_name = replace(source, given=msgspec.structs.replace(given, columns=named))
    found = [_heading(by_name, row.line, row.cells[: MAX_COLUMNS + 1]) for row in rows]
    best = max(found, key=lambda each: each.score)
    # One match is weak evidence, since a value in a row of data can equal a column's name.
    is_strong = len(best.match.positions) > 1
    is_mapped = best.match.positions.keys() & named or given.sql
    if best.layout or ((is_strong or is_mapped) and not best.lacking):
        return _heading(source, best.line, best.cells)
    if not is_strong and (best.lacking or best is not found[0]):
        for layout in source.kind.layouts.values():
            if {len(row.cells) for row in rows} == {len(layout.header)}:
                return _heading(source, 0, list(layout.header))
    return _by_shape(source, rows, best)


def table(source: IncomingFile, found: Heading, rows: Iterable[Row]) -> Table:
    """The header may still lack some of our columns, which its values can then help to find."""
    layout = in_force(source.kind.layouts, found.layout, source.given)
    refuse_if_told(source, layout)
    if not found.names or (found.lacking and (found.layout or layout.unpivot)):
        raise found.refusal(source)
    if len(found.names) > MAX_COLUMNS:
        raise too_large(f"The header has more than {MAX_COLUMNS} columns.", found.line)
    names, body = found.names, _body(source, found, iter(rows))
    if layout.unpivot:
        return unpivoting.table(Table(names, body), layout.unpivot, layout.nulls)
    keys = list(map(headers.key, names))
    if _REASON in keys and "quarantine_reason" not in source.kind.columns:
        at = keys.index(_REASON)
        names, body = _as_first_sent(Row(0, names), at).cells, (_as_first_sent(r, at) for r in body)
    return Table(names, body, header_is=found.header_is)


def _by_shape(source: IncomingFile, rows: list[Row], best: Heading) -> Heading:
    """A header has no figures, is about as full as the rows of data, and stands above them."""
    data = [row for row in rows if _has_values(row.cells)]
    full = max(_filled(row.cells) for row in data or rows)

    def could_name(cells: list[str]) -> bool:
        return not _has_values(cells) and _filled(cells) >= 0.7 * full

    if len(best.match.positions) > 1 and could_name(best.cells):
        return _heading(source, best.line, best.cells)
    above = [row for row, below in pairwise(rows) if could_name(row.cells) and below in data]
    header = max(above, key=lambda row: _filled(row.cells), default=None)
    if header and not any(row.line < header.line and _filled(row.cells) == full for row in data):
        return _heading(source, header.line, header.cells)
    first = next(row for row in rows if _filled(row.cells) >= 0.7 * full)
    if first in data and source.given.first_row != "header":
        return _without_header(source, rows)
    if best.match.positions and not _has_values(best.cells):
        first = Row(best.line, best.cells)
    return replace(_heading(source, first.line, first.cells), header_is="doubtful")


def _without_header(source: IncomingFile, rows: list[Row]) -> Heading:
    """Only lone cells at the top are taken for titles, so that no row of data is passed over."""
    width = max((len(row.cells) for row in rows), default=0)
    first = next((row.line for row in rows if _filled(row.cells) > 1), 1)
    names = [f"column {number}" for number in range(1, min(width, MAX_COLUMNS + 1) + 1)]
    return replace(_heading(source, first - 1, names), header_is="absent")


def _has_values(cells: list[str]) -> bool:
    return any(_is_value(cell.strip(BLANK)) for cell in cells[:MAX_COLUMNS])


def _is_value(cell: str) -> bool:
    """A figure, also after a word or a currency as in `Aug 14, 2026`, or an email address."""
    return is_figure(cell) or bool(_EMAIL.fullmatch(cell) or _LED_FIGURE.fullmatch(cell))


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip(BLANK)) for cell in cells)


def _heading(source: IncomingFile, line: int, cells: list[str]) -> Heading:
    kind, keys = source.kind, set(map(headers.key, cells))
    fitting = (
        name
        for name, layout in candidates(kind.layouts, source.given)
        if layout.reader in ("csv", "excel") or not (layout.reader or layout.rows)
        if (signs := layout.when or layout.header)
        if all(keys.intersection(map(headers.key, sign.split(" | "))) for sign in signs)
        if not layout.only_with or keys <= {"", *map(headers.key, signs + layout.only_with)}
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
    rows = _below(source, found, rows)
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


def _below(source: IncomingFile, found: Heading, rows: Iterator[Row]) -> Iterator[Row]:
    """The rows after the header. Those before it are kept as titles."""
    for row in rows:
        if row.line > found.line:
            rows = chain([row], rows)
            break
        if _filled(row.cells) and (row.line < found.line or found.header_is == "absent"):
            source.titles.append(row)
    enough = min(len(found.names), max(3, len(found.match.positions) // 2))
    if like_data := [row.line for row in source.titles if _filled(row.cells) >= enough]:
        source.warnings.append(
            f"The header is on line {found.line}. The rows above it, from line {like_data[0]}, "
            "were not read."
        )
    return rows


def _as_first_sent(row: Row, reason: int) -> Row:
    """Take the reason column and the formula guards out of a row from `loader quarantine`."""
    cells = [_GUARD.sub(r"\1", cell) for at, cell in enumerate(row.cells) if at != reason]
    return Row(row.line, cells, [at - (at > reason) for at in row.native or [] if at != reason])


def _width(cells: list[str]) -> int:
    """The number of cells up to the last one that is not empty."""
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1].strip(BLANK)), 0)
