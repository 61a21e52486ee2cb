"""What a reader is given, and what it gives back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec

from loader.base.errors import Code, LoaderError
from loader.base.layout import Layout
from loader.landing.kinds import Kind

HEAD_BYTES = 1 << 16


@dataclass
class IncomingFile:
    kind: Kind
    path: Path
    given: Layout
    # A reader adds to these until its last row is read. `Staged` says what each holds.
    warnings: list[str] = field(default_factory=list)
    mismatches: list[str] = field(default_factory=list)
    # The rows above a table's header, which may name its account or currency.
    titles: list["Row"] = field(default_factory=list)
    # The settings that the file's own values have proved, such as `date_order`.
    proved: dict[str, str] = field(default_factory=dict)

    @cached_property
    def head(self) -> bytes:
        """The file's first bytes, less a byte order mark."""
        with self.path.open("rb") as data:
            return data.read(HEAD_BYTES).removeprefix(b"\xef\xbb\xbf")


class Row(msgspec.Struct, omit_defaults=True, gc=False):
    line: int
    # One for each name in the header.
    cells: list[str]
    # The positions, from 0, of cells that the file holds as numbers and not as text.
    native: list[int] | None = None
    # Staging sets these two.
    number: int = 0
    is_total: bool = False


@dataclass
class Table:
    header: list[str]
    rows: Iterable[Row]
    # Whether the format fixes the columns and how values are written, so that no setting applies.
    is_exact: bool = False
    # How its cells fill our columns, where the reader has worked that out.
    layout: Layout | None = None
    # For a grid of cells. A `doubtful` header may be a row of data, so it is never shown.
    header_is: Literal["certain", "doubtful", "absent"] | None = None


@dataclass
class Reading:
    # By part. The main table has the name "". A part that is left out is empty.
    tables: dict[str, Table]
    # The name of the shipped layout that was recognised.
    layout: str | None = None
    sheet: str | None = None


def single_row(values: dict[str, str]) -> Reading:
    """For a file that is one row, with these values under our column names."""
    return Reading({"": Table(list(values), [Row(1, list(values.values()))], is_exact=True)})


def mismatch(cause: str, advice: str, line: int | None = None) -> LoaderError:
    return LoaderError(Code.IMPORT_SCHEMA_MISMATCH, cause, advice=advice, line=line)


def refuse_if_told(source: IncomingFile, layout: Layout) -> None:
    if layout.refuse:
        raise mismatch(layout.refuse, f"`loader catalog {source.kind.name}` lists what it takes.")


def too_large(cause: str, line: int | None = None) -> LoaderError:
    advice = "Check that it is the right file. If so, split it."
    return LoaderError(Code.IMPORT_FILE_TOO_LARGE, cause, advice=advice, line=line)


def invalid(cause: str, line: int, column: str, advice: str | None = None) -> LoaderError:
    advice = advice or "Correct the file, and import it again."
    return LoaderError(Code.VALUE_INVALID, cause, advice=advice, line=line, column=column)
