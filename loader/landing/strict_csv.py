"""An RFC 4180 file in UTF-8, read by DuckDB with nothing left to detection."""

import csv
import glob
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from loader.base import sql
from loader.base.errors import Code, LoaderError

MAX_ROW_BYTES = 2_000_000
MAX_COLUMNS = 500
SLICE_ROWS = 200_000
# Each slice skips the rows before it, so more slices cost more than they gain.
MAX_SLICES = min(4, os.cpu_count() or 1)
# Each slice is this share of the previous one, to make up for the time spent skipping rows.
SLICE_TAPER = 0.92

_PLAIN_BYTES = bytes(set(range(256)) - set(b',"\n'))

csv.field_size_limit(MAX_ROW_BYTES)


@dataclass(frozen=True)
class CsvFile:
    path: Path
    header: list[str]
    slice_starts: list[int]
    # Commas outside quotes, or None if the quotes do not pair up.
    separators: int | None

    @classmethod
    def write(cls, path: Path, chunks: Iterable[bytes], expected_rows: int) -> Self:
        separators, has_plain_lines = _survey(_written(path, chunks))
        _, header = next(records(path), (0, []))
        if len(header) > MAX_COLUMNS:
            cause = f"The header has more than {MAX_COLUMNS} columns."
            raise LoaderError(Code.IMPORT_SCHEMA_MISMATCH, cause)
        if not header:
            raise LoaderError(Code.IMPORT_SCHEMA_MISMATCH, "The first line holds no header.")
        # DuckDB counts empty lines when it skips and not when it reads, so slices would overlap.
        can_slice = has_plain_lines and separators is not None
        slices = max(1, min(MAX_SLICES, expected_rows // SLICE_ROWS)) if can_slice else 1
        shares = [(1 - SLICE_TAPER**part) / (1 - SLICE_TAPER**slices) for part in range(slices)]
        starts = [int(expected_rows * share) for share in shares]
        return cls(path, header, starts, separators)

    def has_only_a_header(self) -> bool:
        is_small = self.path.stat().st_size < 10_000
        return is_small and len(self.path.read_bytes().splitlines()) == 1

    def select(self) -> str:
        """SQL for every record, as text columns `c0`, `c1`, ... and its 1-based `_row`.

        Numbering rows keeps DuckDB to one thread, so a large file is read as slices side by side.
        """
        columns = ", ".join(f"'c{position}': 'varchar'" for position in range(len(self.header)))
        path = sql.text(glob.escape(str(self.path)))
        ends: list[int | None] = [*self.slice_starts[1:], None]
        return " union all ".join(
            f"""(
                select *, {start} + row_number() over () as _row
                from read_csv(
                    {path}, columns = {{{columns}}}, header = false, skip = {1 + start},
                    delim = ',', quote = '"', escape = '"', auto_detect = false, parallel = false,
                    hive_partitioning = false, compression = 'none',
                    max_line_size = {MAX_ROW_BYTES}, buffer_size = {2 * MAX_ROW_BYTES}
                ) {f"limit {end - start}" if end else ""}
            )"""
            for start, end in zip(self.slice_starts, ends, strict=True)
        )


def records(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The header as row 0, then each record."""
    row, size = 0, 0

    def refusal(code: Code, cause: str, advice: str | None = None) -> LoaderError:
        return LoaderError(code, cause, advice=advice, row=row or "header")

    def lines() -> Iterator[str]:
        nonlocal size
        with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as text:
            while line := text.readline(MAX_ROW_BYTES):
                try:
                    size += len(line.encode())
                except UnicodeEncodeError:
                    raise refusal(Code.IMPORT_ENCODING_INVALID, "The text is not UTF-8.") from None
                if row == 0 and "\0" in line:
                    raise refusal(Code.IMPORT_ENCODING_INVALID, "The file is not UTF-8 text.")
                if size >= MAX_ROW_BYTES:
                    cause = "The row is longer than 2 MB, or opens a quote that never closes."
                    raise refusal(Code.IMPORT_FILE_TOO_LARGE, cause, Code.VALUE_INVALID.advice)
                yield line

    try:
        for fields in csv.reader(lines(), strict=True):
            if fields or row == 0:
                yield row, fields
                row += 1
            size = 0
    except csv.Error:
        cause = "A quoted field is not closed, or has text after its closing quote."
        raise refusal(Code.IMPORT_SCHEMA_MISMATCH, cause) from None


def _written(path: Path, chunks: Iterable[bytes]) -> Iterator[bytes]:
    with path.open("wb") as file:
        for chunk in chunks:
            file.write(chunk)
            yield chunk


def _survey(chunks: Iterable[bytes]) -> tuple[int | None, bool]:
    """Outside quotes: the number of commas, and whether every line is ended by LF and has one."""
    commas = in_quotes = 0
    has_lines, has_empty_line, last = False, False, b""
    for chunk in chunks:
        marks = chunk.translate(None, _PLAIN_BYTES)
        spans = marks.replace(b'""', b"").split(b'"') if b'"' in marks else [marks]
        outside = b"".join(spans[in_quotes::2])
        in_quotes = (in_quotes + len(spans) - 1) % 2
        commas += outside.count(b",")
        has_lines |= b"\n" in outside
        has_empty_line |= b"\n\n" in last + outside
        last = outside[-1:] or last
    return None if in_quotes else commas, has_lines and not has_empty_line
