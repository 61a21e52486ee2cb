"""Rows on their way from Python to DuckDB, as JSON lines in a scratch file."""

import glob
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

import msgspec

from loader.base import sql
from loader.imports.readers.base import Row, Table, mismatch, too_large
from loader.warehouse.database import Connection

LOOKUP = "temp.spellings"
MAX_ROW_BYTES = 8_000_000
# A document can repeat one value in every row, and a workbook is compressed.
MAX_GROWTH = 100
TAIL_ROWS = 20
_BATCH_ROWS = 200
_ENCODER = msgspec.json.Encoder()


def write(
    table: Table, file: Path, close: Callable[[list[Row]], list[Row]], sent_bytes: int
) -> str:
    """Number the rows, and give the SQL that reads them. `close` may change the last few."""
    # The header is stored too, so check that it is valid Unicode.
    _encoded([Row(1, table.header)])
    held: list[Row] = []
    with file.open("wb") as out:
        for number, row in enumerate(table.rows, 1):
            row.number = number
            held.append(row)
            if number % _BATCH_ROWS == 0:
                out.write(_encoded(held[:-TAIL_ROWS]))
                del held[:-TAIL_ROWS]
                if out.tell() > max(200e6, MAX_GROWTH * sent_bytes):
                    raise too_large(f"Its rows come to more than {MAX_GROWTH} times its size.")
        out.write(_encoded(held[:-TAIL_ROWS] + close(held[-TAIL_ROWS:])))
    columns = "line: 'integer', number: 'integer', cells: 'varchar[]', native: 'integer[]'"
    return _reading(file, f"{columns}, is_total: 'boolean'")


def lookup(
    connection: Connection, entries: Iterable[tuple[str, str | None, str | None]], work: Path
) -> bool:
    """Fill `LOOKUP` with each text, its plain form and its currency. False if there are none."""
    file, entries = work / "spellings.jsonl", iter(entries)
    with file.open("wb") as out:
        while batch := [{"entry": entry} for entry in islice(entries, _BATCH_ROWS)]:
            out.write(_ENCODER.encode_lines(batch))
        has_any = out.tell() > 0
    if has_any:
        entry = _reading(file, "entry: 'varchar[]'")
        connection.execute(
            f"create or replace temp table {LOOKUP} as "
            f"select entry[1] as _sent, entry[2] as _plain, entry[3] as _currency from {entry}"
        )
    file.unlink()
    return has_any


def _reading(file: Path, columns: str) -> str:
    return (
        f"read_json({sql.text(glob.escape(str(file.absolute())))}, columns = {{{columns}}}, "
        "format = 'newline_delimited', hive_partitioning = false)"
    )


def _encoded(rows: list[Row]) -> bytes:
    try:
        data = _ENCODER.encode_lines(rows)
    except UnicodeEncodeError:
        raise mismatch(
            "The text has an incomplete Unicode character.", "Export it again."
        ) from None
    if len(data) > MAX_ROW_BYTES:
        for row in rows:
            if len(_ENCODER.encode(row)) > MAX_ROW_BYTES:
                raise too_large("The row is longer than 8 MB.", row.line)
    return data
