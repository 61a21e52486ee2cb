"""How one system writes a file: shipped with a declaration, or saved by a user as a mapping."""

from __future__ import annotations

from typing import Literal

import msgspec

DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal[".", ","]


class Layout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    about: str = ""
    # A name in `readers.READERS`. Without one, the file's content decides.
    reader: str | None = None
    # What a shipped layout is recognised by: names in the header, or paths in the document.
    when: tuple[str, ...] = ()
    # The names of the columns, for a table that has no header.
    header: tuple[str, ...] = ()
    # The path of each row, in a JSON or XML document.
    rows: str | None = None
    # Our column's name, then the file's name for it: a header, or a path from the row.
    columns: dict[str, str] = {}
    # Our column's name, then SQL over the file's columns as text.
    sql: dict[str, str] = {}
    # Our column's name, then its value wherever the file gives none.
    values: dict[str, str] = {}
    # Words that stand for an empty cell.
    nulls: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    # The file that says where a country's HOT differs from the standard.
    record_layout: str | None = None
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None

    def under(self, other: Layout) -> Layout:
        """This layout, with whatever the other one sets laid over it."""
        changes = {
            name: getattr(self, name) | value if isinstance(value, dict) else value
            for name, value in msgspec.structs.asdict(other).items()
            if value
        }
        return msgspec.structs.replace(self, **changes)


def in_force(shipped: dict[str, Layout], recognised: str | None, given: Layout) -> Layout:
    return shipped[recognised].under(given) if recognised else given
