"""Makes the copy of an imported file that takes its place once someone in it is erased.

Where each row has lines of its own, the copy is the file with those lines masked. Any other format
may hold details that were never read, so its copy is the rows as they were read, as CSV.
"""

from __future__ import annotations

import csv
import io
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from loader.base.writers.csv_file import FORMULA
from loader.imports.records import overwriting
from loader.imports.records.runs import Run
from loader.landing import customer_tables, import_tables, kinds
from loader.warehouse import database
from loader.warehouse.database import Connection

_BY_LINE = ("csv", "mt940", "bai2", "ofx", "camt")
# These readers take a file whole, so there are no rows to keep.
_WHOLE = ("document", "text")
_TAG = re.compile(r"(</?[A-Za-z][\w.:]*(?:\s+\w+=\"[A-Z]{3}\")?/?>)")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LABELS = {"total", "balance", "opening", "closing"}


@dataclass(frozen=True)
class Copy:
    content: bytes
    method: Literal["masked", "rows"]


def is_possible(run: Run) -> bool:
    return run.status != "rejected" and _reader(run) not in ("", *_WHOLE)


def copy_of(connection: Connection, runs: Sequence[Run], content: bytes | None) -> Copy:
    """`runs` are all that read the file. Without `content`, the copy is made of their rows."""
    if content is not None and all(map(_has_lines, runs)):
        spans = [_spans(connection, run) for run in runs]
        if None not in spans:
            for run, own in zip(runs, spans, strict=True):
                content = _masked(content, own or [], keeps_digits=_reader(run) != "csv")
            return Copy(content, "masked")
    return Copy(b"".join(_rows(connection, run) for run in runs), "rows")


def _reader(run: Run) -> str:
    return (run.layout or "").partition(":")[0]


def _has_lines(run: Run) -> bool:
    """In some tables erasure deletes the row, and with it the number of its line."""
    return _reader(run) in _BY_LINE and kinds.raw_table(run.kind) not in customer_tables.SCREENING


def _spans(connection: Connection, run: Run) -> list[tuple[int, int | None, str]] | None:
    """Each redacted row's first line, the next row's, and what is left of its values.

    None if such a row shares its line with another.
    """
    own = f"from {kinds.raw_table(run.kind)} where _run_id = {run.run_id}"
    listed = f"select file_row from ops.redacted_rows where run_id = {run.run_id}"
    rows = database.rows(connection, f"{own} and (_cells is null or _row in ({listed}))")
    starts = [line for (line,) in connection.execute(f"select _line {own} order by 1").fetchall()]
    spans = []
    for row in rows:
        after = bisect_right(starts, row["_line"])
        if starts[max(after - 2, 0) : after] == [row["_line"]] * 2:
            return None
        spans.append((row["_line"], starts[after] if after < len(starts) else None, _left(row)))
    return spans


def _left(row: dict[str, Any]) -> str:
    values = [value for name, value in row.items() if name not in import_tables.PROVENANCE]
    return " ".join(filter(None, [*values, *(row["_cells"] or [])]))


def _masked(content: bytes, spans: list[tuple[int, int | None, str]], keeps_digits: bool) -> bytes:
    def change(text: str) -> str:
        lines = _LINE.findall(text)
        for start, end, left in spans:
            for at in range(start - 1, min(end - 1, len(lines)) if end else len(lines)):
                lines[at] = _masked_line(lines[at], left, keeps_digits)
        return "".join(lines)

    return overwriting.in_bytes(content, change)


def _masked_line(line: str, left: str, keeps_digits: bool) -> str:
    """A word stays if the row still has it, or if it is a bank's code or part of a row's figure."""
    kept, digits = {*overwriting.words(left), *_LABELS}, re.sub(r"[^\d ]", "", left)

    def is_kept(word: str) -> bool:
        if word.isdigit():
            return keeps_digits or word.strip("0") in digits
        is_code = len(word) == 1 or (word[1:] in kept and len(word) == 4)
        return word in kept or (keeps_digits and is_code)

    parts = _TAG.split(line) if keeps_digits else [line]
    return "".join(p if n % 2 else overwriting.all_but(p, is_kept) for n, p in enumerate(parts))


def _rows(connection: Connection, run: Run) -> bytes:
    found = connection.execute(
        f"select _line, _cells from {kinds.raw_table(run.kind)} where _run_id = ? order by _row",
        [run.run_id],
    ).fetchall()
    rows = [["line", *(run.header or [])], *([line, *(c or ["(erased)"])] for line, c in found)]
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(str(cell or "")) for cell in row] for row in rows)
    return text.getvalue().encode()


def _as_text(cell: str) -> str:
    """A spreadsheet must not run a cell as a formula. A signed figure is harmless."""
    return cell if re.fullmatch(r"[-+][\d.,]+", cell) else re.sub(FORMULA, r"'\1", cell)
