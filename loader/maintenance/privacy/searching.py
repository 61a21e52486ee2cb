"""Looks for a customer's phrases in a file: in text, in a ZIP or a workbook, or in Parquet."""

import glob
import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import duckdb

from loader.base import sql
from loader.base.errors import LoaderError
from loader.base.writers import queries
from loader.imports.readers import formats, zips
from loader.imports.records import overwriting
from loader.imports.records.overwriting import Phrases
from loader.maintenance.privacy import details
from loader.warehouse.database import Connection

_ZIP, _OLD_OFFICE, _PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"
# A large text is searched in pieces, which overlap by more than any phrase is long.
_PIECE, _OVERLAP = 1_000_000, 5_000


def is_text(content: bytes) -> bool:
    is_utf_16 = content[:2] in (b"\xff\xfe", b"\xfe\xff")
    return is_utf_16 or not (b"\0" in content[: 1 << 16] or content.startswith((_ZIP, _PDF)))


def can_search(start: bytes) -> bool:
    return is_text(start) or start.startswith((_ZIP, _OLD_OFFICE))


def holds(content: bytes, phrases: Phrases) -> bool:
    texts = (overwriting.decoded(part)[0] for part in _parts(content))
    return any(
        phrases.are_in(text[start : start + _PIECE + _OVERLAP])
        for text in texts
        for start in range(0, len(text), _PIECE)
    )


def file_holds(connection: Connection, path: Path, phrases: Phrases) -> bool:
    if path.suffix != ".parquet":
        return holds(path.read_bytes(), phrases)
    rows = f"from read_parquet({sql.text(glob.escape(str(path)))})"
    try:
        kinds = queries.columns(connection, rows)
        texts = [f"{sql.name(n)}::varchar" for n, kind in kinds.items() if queries.is_text(kind)]
        own = f"select concat_ws(' | ', {', '.join(texts or ['null'])}) as text {rows}"
        found = connection.execute(f"from ({own}) where {details.may_hold('text', phrases)}")
    except (duckdb.InvalidInputException, duckdb.IOException):
        return holds(path.read_bytes(), phrases)
    return any(phrases.are_in(text) for (text,) in found.fetchall())


def _parts(content: bytes) -> Iterator[bytes]:
    # Old workbooks store their text with two bytes for each character.
    yield content if is_text(content) else content.replace(b"\0", b"")
    if content.startswith(_ZIP):
        with (
            suppress(LoaderError, *formats.DAMAGED_ZIP),
            zipfile.ZipFile(io.BytesIO(content)) as packed,
        ):
            zips.check_size(packed, len(content), "ZIP")
            yield from map(packed.read, packed.namelist())
