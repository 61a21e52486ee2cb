"""Flattens a JSON or YAML document into rows. A nested value's column is its dotted path."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from loader.base.errors import Code, LoaderError
from loader.imports.readers import headers
from loader.imports.readers.base import IncomingFile, Reading, Row, Table, mismatch, too_large
from loader.imports.readers.documents import layouts
from loader.imports.readers.documents.json_paths import BEYOND_KEYS, JsonPaths
from loader.landing.strict_csv import MAX_COLUMNS

if TYPE_CHECKING:
    from loader.imports.readers.documents.json_as_xml import Rendering

MAX_DEPTH = 40
MAX_PATH = 2000
TOO_DEEP = f"The document is nested more than {MAX_DEPTH} deep."
_NOT_A_ROW = "A row is not an object with named values."
_ADVICE = "Give a list of objects, one for each row, or name its path with `rows` in a mapping."


class Number(str):
    """A number, with the digits that the file has."""

    __slots__ = ()


def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise mismatch("An object has the same key twice.", "Remove one of the two.")
    return found


def reading(source: IncomingFile, reader: str, document: Any) -> Reading:
    is_plain_list = isinstance(document, list) and document and isinstance(document[0], str)
    if is_plain_list and not source.given.rows:
        raise mismatch(_NOT_A_ROW, _ADVICE, 1)
    paths = JsonPaths(document)

    @cache
    def rendering() -> Rendering:
        from loader.imports.readers.documents.json_as_xml import Rendering

        return Rendering(document, MAX_DEPTH)

    name, layout = layouts.recognise(
        source, reader, lambda own: rendering().paths(own) if own.reads_json else paths
    )
    if layout.reads_json:
        return layouts.reading(source, name, layout, rendering().paths(layout))
    is_beyond_keys = any(map(BEYOND_KEYS.search, layout.columns.values()))
    if layout.fields or layout.also or layout.parts or is_beyond_keys:
        return layouts.reading(source, name, layout, paths)
    if layout.rows:
        paths.refuse_unread([layout.rows])
        return Reading({"": _flattened(document, [n[0] for _, n in paths.rows(layout.rows)])}, name)
    try:
        table = _flattened(document, _records(source, document))
        found = headers.match(source.kind.columns, table.header, layout)
        if not table.is_exact and (
            lacking := headers.missing(source.kind, found, layout, source.given)
        ):
            raise headers.refusal(source.kind, lacking)
    except LoaderError as problem:
        has_layouts = any(each.reads(reader) for each in source.kind.layouts.values())
        if name or not has_layouts or problem.code is not Code.IMPORT_SCHEMA_MISMATCH:
            raise
        detail = f"It cannot be read as a plain table either. {problem.cause}"
        raise layouts.unrecognised(source, reader, detail) from None
    return Reading({"": table}, name)


def _flattened(document: Any, records: list[Any]) -> Table:
    # An organization that is named once, above the rows, applies to every row.
    above = document.items() if isinstance(document, dict) else []
    shared = {
        key: value
        for key, value in above
        if headers.key(key) in headers.ORGANIZATION and isinstance(value, str)
    }
    return _table(records, shared)


def _records(source: IncomingFile, document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        raise mismatch("The document is neither a list nor an object.", _ADVICE)
    lists = [value for value in document.values() if isinstance(value, list)]
    tables = [value for value in lists if any(isinstance(item, dict) for item in value)]
    if len(tables) > 1:
        raise mismatch("The document holds more than one list of objects.", _ADVICE)
    names_columns = headers.match(source.kind.columns, list(document), source.given).positions
    if tables or (lists == [[]] and not names_columns):
        return (tables or lists)[0]
    objects = {key: value for key, value in document.items() if isinstance(value, dict)}
    if objects and not names_columns and len(source.kind.key) == 1:
        first, *others = objects.values()
        if first and not others and all(isinstance(each, dict | list) for each in first.values()):
            return _records(source, first)
        return [
            {source.kind.key[0]: key} | value if isinstance(value, dict) else value
            for key, value in document.items()
            if headers.key(key) not in headers.ORGANIZATION
        ]
    return [document]


def _table(records: list[Any], shared: dict[str, str]) -> Table:
    positions: dict[str, int] = {}
    header: list[str] = []
    rows = []
    for line, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise mismatch(_NOT_A_ROW, _ADVICE, line)
        cells: dict[int, str] = {}
        for path, value in _flat(shared | record):
            # Records may spell a key differently, but `Tax %` is no spelling of `Tax`.
            key, exact = headers.key(path) + "%" * ("%" in path), path + "\0"
            # Once a record has had two spellings, the second keeps a column of its own.
            if exact in positions or positions.get(key) in cells:
                key = exact
            if key not in positions:
                positions[key] = len(header)
                header.append(path)
            cells[positions[key]] = value
            if len(header) > MAX_COLUMNS:
                cause = f"The rows have more than {MAX_COLUMNS} columns, which are different keys."
                raise too_large(cause, line)
        rows.append(cells)
    body = (_row(line, cells, len(header)) for line, cells in enumerate(rows, 1))
    # An empty list has no keys to check.
    return Table(header, body, is_exact=not rows)


def _row(line: int, cells: dict[int, str], width: int) -> Row:
    native = [at for at, value in cells.items() if isinstance(value, Number)]
    return Row(line, [str(cells.get(at, "")) for at in range(width)], native or None)


def _flat(record: dict[str, Any], prefix: str = "", depth: int = 1) -> Iterator[tuple[str, str]]:
    if depth > MAX_DEPTH:
        raise too_large(TOO_DEEP)
    if len(prefix) > MAX_PATH:
        raise too_large(f"A nested value's path is longer than {MAX_PATH:,} characters.")
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.", depth + 1)
        elif isinstance(value, str):
            yield prefix + key, value
        else:
            yield prefix + key, "" if value is None else json.dumps(value, ensure_ascii=False)
