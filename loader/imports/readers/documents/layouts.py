"""Reads the tables of an XML or JSON document. Only the paths that a layout names are kept."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol

import msgspec

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.base.layout import Layout, Rows, candidates, in_force
from loader.imports.readers import headers
from loader.imports.readers.base import (
    IncomingFile,
    Reading,
    Row,
    Table,
    mismatch,
    refuse_if_told,
    too_large,
)

MAX_COPIES = 100
# The cell that says which of a table's several sources a row is from.
_SOURCE = "_source"
# The cell that numbers the rows of one node, from 1. It is the last.
_COPY = "_copy"


class Paths(Protocol):
    """One document, read in the path language of its format."""

    def has(self, path: str) -> bool: ...

    def rows(self, path: str | None) -> Iterable[tuple[int, Any]]:
        """Each row's line and node."""

    def text(self, path: str) -> Callable[[Any], str]:
        """A function that takes a row's node, and returns the value at this path."""

    def refuse_unread(self, paths: list[str | None]) -> None: ...


def recognise(
    source: IncomingFile, reader: str, paths: Callable[[Layout], Paths]
) -> tuple[str | None, Layout]:
    fitting = (
        name
        for name, layout in candidates(source.kind.layouts, source.given)
        if (layout.reader is None or layout.reads(reader)) and layout.when
        # A layout that names no reader has headers or dotted paths, which are not XPath.
        if layout.reader or reader != "xml"
        if all(map(paths(layout).has, layout.when))
    )
    name = next(fitting, None)
    layout = in_force(source.kind.layouts, name, source.given)
    refuse_if_told(source, layout)
    if name and (order := source.kind.layouts[name].date_order):
        # A program wrote the document, so the user's settings for dates do not apply.
        layout = msgspec.structs.replace(layout, date_order=order)
    return name, layout


def unrecognised(source: IncomingFile, reader: str, detail: str) -> LoaderError:
    layouts = [each for each in source.kind.layouts.values() if each.reads(reader)]
    known = "; ".join(each.about for each in layouts if each.about and not each.refuse)
    advice = "For another layout, save a mapping that names its paths: see docs/own-inputs.md."
    cause = f"No layout of {source.kind.name} recognises the document. {detail}"
    return mismatch(cause, f"It reads {known}. {advice}" if known else advice)


def nothing_at_rows(line: int | None = None) -> LoaderError:
    advice = "Check that it is the right document, and the path if it is a mapping's."
    return mismatch("The document has nothing at the path that `rows` names.", advice, line)


def reading(source: IncomingFile, name: str | None, layout: Layout, paths: Paths) -> Reading:
    _refuse_unknown(source, layout)
    paths.refuse_unread([own.rows for sources in layout.sources.values() for own in sources])
    tables = {}
    for part, sources in layout.sources.items():
        names = [name for own in sources for name in own.columns | own.fields]
        header = list(dict.fromkeys(names + [_SOURCE] * (len(sources) > 1)))
        header += [_COPY] * any(own.copies for own in sources)
        merged = _merged(source.kind.tables[part], sources, layout)
        tables[part] = Table(header, _rows(paths, sources, header), is_exact=True, layout=merged)
    main = tables[""]
    found = headers.match(source.kind.columns, main.header, main.layout or layout)
    if lacking := headers.missing(source.kind, found, main.layout or layout, Layout()):
        cause = f"The layout gives no path for {'; '.join(lacking)}."
        raise mismatch(cause, "Add it to the mapping's `columns`, or give it with --set.")
    return Reading(tables, name)


def _rows(paths: Paths, sources: list[Rows], header: list[str]) -> Iterator[Row]:
    for number, own in enumerate(sources, 1):
        named = own.columns | own.fields
        cells = [
            paths.text(named[name]) if name in named else _always(str(number) * (name == _SOURCE))
            for name in header
        ]
        for line, node in paths.rows(own.rows):
            row = [cell(node) for cell in cells]
            if not own.copies:
                yield Row(line, row)
                continue
            stated = paths.text(own.copies)(node)
            copies = max(1, int(stated[:9])) if stated.isdecimal() else 1
            if copies > MAX_COPIES:
                raise too_large(f"One entry stands for more than {MAX_COPIES} rows.", line)
            yield from (Row(line, [*row[:-1], str(copy + 1)]) for copy in range(copies))


def _always(text: str) -> Callable[[Any], str]:
    return lambda _: text


def _merged(columns: Iterable[str], sources: list[Rows], layout: Layout) -> Layout:
    """Merge a table's sources of rows into one layout. The layout's own `values` apply to all."""
    worked = {}
    for column in columns:
        if any(column in own.sql or column in _own_values(own) for own in sources):
            values = [_value(column, own) for own in sources]
            cases = (f"when '{number}' then {value}" for number, value in enumerate(values, 1))
            differ = len(set(values)) > 1
            worked[column] = f"case {_SOURCE} {' '.join(cases)} end" if differ else values[0]
    return Layout(
        columns={column: column for column in columns if column not in worked},
        sql=worked,
        values=layout.values,
        nulls=layout.nulls,
        date_order=layout.date_order,
    )


def _own_values(own: Rows) -> dict[str, str]:
    return {} if isinstance(own, Layout) else own.values


def _value(column: str, own: Rows) -> str:
    cell = sql.name(column) if column in own.columns | own.fields else "null"
    value = f"cast(({own.sql.get(column, cell)}\n) as varchar)"
    if column in _own_values(own):
        return f"coalesce({value}, {sql.text(own.values[column])})"
    return value


def _refuse_unknown(source: IncomingFile, layout: Layout) -> None:
    for part, sources in layout.sources.items():
        named = {name for own in sources for name in own.columns | own.sql}
        unknown = named - set(source.kind.tables.get(part, ()))
        if unknown or part not in source.kind.tables:
            what = f"column {min(unknown)}" if part in source.kind.tables else f"part {part}"
            advice = f"See `loader catalog {source.kind.name}`. Other names go in `fields`."
            raise LoaderError(Code.USAGE_INVALID, f"The input has no {what}.", advice=advice)
