"""How one system writes a file: shipped with a declaration, or saved by a user as a mapping."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

import msgspec

from loader.base.errors import Code, LoaderError
from loader.base.settings import DateOrder, DecimalMark

ColumnType = Literal["money", "precise", "date", "time"]


class Rows(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One source of a table's rows."""

    # The path of each row, in a JSON or XML document.
    rows: str | None = None
    # The path of a number, if one node stands for that many rows. `sql` has each one's `_copy`.
    copies: str | None = None
    # Our column's name, then the file's name for it: a header, or a path from the row. In a table
    # it can also be a position from 1, several as in `2 & 5`, or `none`.
    columns: dict[str, str] = {}
    # A name for `sql` to use, then its headers or its path. It is null where the file has none.
    fields: dict[str, str] = {}
    # Our column's name, then SQL over the file's columns as text.
    sql: dict[str, str] = {}
    # Our column's name, then its value wherever the file gives none.
    values: dict[str, str] = {}


class Unpivot(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each full cell under a header that fits the pattern becomes a row."""

    headers: str
    # The columns that take the header and the cell.
    name: str
    value: str


class Layout(Rows, frozen=True):
    about: str = ""
    # An earlier layout, which this one is laid over.
    like: str | None = None
    # A name in `readers.READERS`. Without one, the file's content decides.
    reader: str | None = None
    # What a shipped layout is recognised by: names in the header, or paths in the document.
    when: tuple[str, ...] = ()
    # If it is set, the header may have no names but these and those of `when`.
    only_with: tuple[str, ...] = ()
    # If true, a user's mapping with its own `sql` is used alone, and not laid over this layout.
    gives_way: bool = False
    # Fields of a table that `sql` gets as this type, read by the usual rules for numbers and dates.
    types: dict[str, ColumnType] = {}
    # Why a file of this layout is not this input.
    refuse: str | None = None
    # The names of the columns, for a table that has no header.
    header: tuple[str, ...] = ()
    # What a table's first row is, where neither its names nor its values show it.
    first_row: Literal["header", "data"] | None = None
    # What to do with rows that a stray comma or quote seems to have shifted or swallowed.
    strays: Literal["mend", "none"] | None = None
    unpivot: Unpivot | None = None
    # A document's further sources of rows, and those of each part.
    also: tuple[Rows, ...] = ()
    parts: dict[str, Rows | list[Rows]] = {}
    # The columns, fields and sql that the rows' sources share, unless one has its own.
    every: Rows | None = None
    # An XML layout also reads JSON that has the same names.
    reads_json: bool = False
    # A prefix, then the namespaces that it stands for. `*` matches any text.
    namespaces: dict[str, str | list[str]] = {}
    # The XSD or JSON Schema that a document must fit.
    schema: str | None = None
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
        kept = {column: text for column, text in self.sql.items() if column not in other.columns}
        return msgspec.structs.replace(self, **changes | {"sql": kept | other.sql})

    def reads(self, reader: str) -> bool:
        return self.reader == reader or (self.reads_json and reader == "json")

    def completed(self, known: dict[str, Layout]) -> Layout:
        if self.like and self.like not in known:
            cause, advice = "`like` names no earlier layout.", f"Known: {', '.join(known)}."
            raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
        return known[self.like].under(self) if self.like else self

    @property
    def sources(self) -> dict[str, list[Rows]]:
        """By part. The rows themselves are the part with no name."""
        parts = {name: own if isinstance(own, list) else [own] for name, own in self.parts.items()}
        return {"": [self._with_shared(own) for own in (self, *self.also)]} | parts

    def _with_shared(self, own: Rows) -> Rows:
        shared = self.every or Rows()
        kept = {column: text for column, text in shared.sql.items() if column not in own.columns}
        return msgspec.structs.replace(
            own,
            columns=shared.columns | own.columns,
            fields=shared.fields | own.fields,
            sql=kept | own.sql,
        )


def candidates(shipped: dict[str, Layout], given: Layout) -> Iterator[tuple[str, Layout]]:
    """The shipped layouts that a file may be recognised as, given the user's own layout.

    If the user chose a shipped layout, it is the only candidate. If they mapped the columns
    themselves, the layouts that would refuse the file are left out.
    """
    is_mapped = given.columns or given.sql or given.rows
    for name, layout in shipped.items():
        if layout.gives_way and given.sql and not given.when:
            continue
        if given.when in ((), layout.when) and not (layout.refuse and is_mapped):
            yield name, layout


def in_force(shipped: dict[str, Layout], recognised: str | None, given: Layout) -> Layout:
    return shipped[recognised].under(given) if recognised else given


def choices(path: str) -> list[list[str]]:
    """`a | b & c` is the first of a and b that has a value, joined with c."""
    return [[each.strip() for each in joined.split(" | ")] for joined in path.split(" & ")]
