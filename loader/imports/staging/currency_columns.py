"""Reads headers that name a currency, such as `Amount EUR`, or `CAD$` beside `USD$`."""

import re
from collections.abc import Iterable, Iterator

from loader.base.layout import Layout
from loader.imports.questions import Question, Unanswered
from loader.imports.readers import headers
from loader.imports.readers.base import IncomingFile, Row, Table
from loader.imports.staging import currencies, currency_names

# For each of our columns, the position of its header in each currency.
Places = dict[str, dict[str, int]]
_NOT_ZERO = re.compile("[1-9]").search


def arrange(source: IncomingFile, table: Table) -> None:
    """Map such headers to our columns. One column for each currency becomes a single column."""
    given = source.given
    if table.is_exact or table.layout or currencies.COLUMN not in source.kind.columns:
        return
    found = headers.match(source.kind.columns, table.header, given)
    places = _places(source, table.header, found)
    has_column = currencies.COLUMN in {*found.positions, *given.sql}
    is_lacking = bool(headers.missing(source.kind, found, given, given))
    moving = {name: own for name, own in places.items() if name != "balance_amount"}
    if len({code for own in moving.values() for code in own}) > 1:
        if not has_column and (is_lacking or found.tied.keys() & moving.keys()):
            _merge(table, places, list(moving))
        return
    columns = {
        name: table.header[min(own.values())].strip()
        for name, own in places.items()
        if len(own) == 1 and name not in found.positions
        if is_lacking or (name not in moving and not has_column)
    }
    source.given = given.under(Layout(columns=columns))


def _places(source: IncomingFile, header: list[str], found: headers.Match) -> Places:
    kind, places = source.kind, Places()
    plain = {
        name for name, at in found.positions.items() if not currency_names.in_header(header[at])
    }
    for at, title in enumerate(header):
        if not (mention := currency_names.in_header(title)):
            continue
        bare = currency_names.without_currency(title) or kind.amount_column or ""
        for name in headers.match(kind.columns, [bare], Layout()).positions:
            is_free = name not in {*plain, *source.given.columns, *source.given.sql}
            if is_free and kind.columns[name].type == "money":
                code = "" if mention.codes[1:] else mention.codes[0]
                places.setdefault(name, {}).setdefault(code, at)
    return places


def _merge(table: Table, places: Places, moving: list[str]) -> None:
    header, wide = table.header, {at for own in places.values() for at in own.values()}
    kept = [at for at in range(len(header)) if at not in wide]

    def currency(row: Row) -> str:
        cells = [(name, *each) for name in moving for each in places[name].items()]
        filled = [each for each in cells if row.cells[each[2]].strip()]
        counted = [each for each in filled if _NOT_ZERO(row.cells[each[2]])]
        if len({code for _, code, _ in counted}) > 1:
            text = f"Line {row.line} has amounts in two currencies. Which column is the file's own"
            raise Unanswered(
                *(
                    Question(f"{text} {name}?", f"columns.{name}", tuple(header[at] for at in own))
                    for name in moving
                    if (own := list(places[name].values()))
                )
            )
        return next((code for _, code, _ in counted or filled), "")

    def merged(rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            code = currency(row)
            taken = [*kept, *(own.get(code) for own in places.values())]
            native = [place for place, at in enumerate(taken) if at in (row.native or ())]
            cells = ["" if at is None else row.cells[at] for at in taken]
            yield Row(row.line, [*cells, code], native or None)

    table.header = [*(header[at] for at in kept), *places, currencies.COLUMN]
    table.rows = merged(table.rows)
