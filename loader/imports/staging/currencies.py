"""Takes each row's currency from wherever the file gives it, and notes what else points to one.

Only the checks know the organization's own currency, so they weigh the hints against it.
"""

import re
from dataclasses import dataclass

from loader.base import sql
from loader.base.layout import Layout
from loader.imports.questions import Question, Unanswered
from loader.imports.readers.base import IncomingFile, invalid
from loader.imports.staging import currency_names, numbers, spool
from loader.imports.staging.currency_names import Mention, in_title
from loader.landing.kinds import Field
from loader.warehouse.database import Connection

COLUMN = "currency_code"
# What points to a currency without settling it.
HINTS = "temp.currency_hints"
# The rows for which the file gives no currency, and the one that --set or a mapping gave them.
GAPS = "temp.currency_gaps"
_SAMPLE_ROWS = 50


def is_single(fields: dict[str, Field]) -> bool:
    """Whether one column gives the currency of every amount in the row."""
    return [name for name in fields if "currency" in name] == [COLUMN]


def question(cause: str, codes: tuple[str, ...]) -> Unanswered:
    text = f"{cause} Which currency is the file in?"
    return Unanswered(Question(text, f"values.{COLUMN}", codes[:5], takes_any=True))


def start(connection: Connection) -> None:
    connection.execute(
        f"create or replace temp table {HINTS} (place varchar, codes varchar[], is_sure boolean);"
        f"create or replace temp table {GAPS} (_row integer, given varchar)"
    )


def take_from_cells(
    connection: Connection, table: str, fields: dict[str, Field], name: str
) -> None:
    if not _governs(fields, name):
        return
    signs = f"select distinct _currency from {spool.LOOKUP} where _currency is not null order by 1"
    found = [sign for (sign,) in connection.execute(signs).fetchall()]
    for sign in (sign for sign in found if sign in numbers.SIGNS):
        _hint(connection, f"The sign {sign} in {name}", numbers.SIGNS[sign], True)
    if set(found) - numbers.SIGNS.keys():
        stated = f"select _currency from {spool.LOOKUP} where _currency similar to '[A-Z]{{3}}'"
        _take(connection, table, name, f"({stated} and _sent = {sql.name(name)})")


@dataclass
class Finder:
    connection: Connection
    source: IncomingFile
    table: str
    header: list[str]
    # Each of our columns, with its position in the header.
    positions: dict[str, int]

    def without_given(self, layout: Layout) -> Layout:
        """The given currency is filled in last, so that it is known which rows needed it."""
        if not self._given:
            return layout
        return layout.under(Layout(values={COLUMN: ""}))

    def take_from_headers(self) -> None:
        fields = self.source.kind.columns
        for name, at in self.positions.items():
            mention = _governs(fields, name) and currency_names.in_header(self.header[at])
            if mention and mention.codes[1:]:
                self._hint(f"The sign {mention.written} in the header of {name}", mention)
            elif mention:
                code = f"if({sql.name(name)} is null, null, '{mention.codes[0]}')"
                _take(self.connection, self.table, name, code)

    def take_from_elsewhere(self, used: set[int], layout: Layout) -> set[int]:
        """Returns the position of the column that gave the currency, if one did."""
        if COLUMN not in self.source.kind.columns:
            return set()
        has_column, taken = COLUMN in {*self.positions, *layout.sql}, set[int]()
        if not has_column and not self._stated():
            taken = self._take_from_a_column(used)
        if self._has_gaps():
            self._take_from_titles()
        given, stated = self._given, self._stated()
        if given and stated and given not in stated and not has_column:
            raise question(f"The file gives {' and '.join(stated)}, but {given} was set.", stated)
        gaps = f"select _row, ? from {self.table} where {COLUMN} is null"
        self.connection.execute(f"insert into {GAPS} {gaps}", [given])
        if given:
            self._fill(sql.text(given))
        return taken

    @property
    def _given(self) -> str | None:
        return self.source.given.values.get(COLUMN, "").strip().upper() or None

    def _take_from_a_column(self, used: set[int]) -> set[int]:
        """A column of nothing but codes, unless it belongs to a foreign amount."""
        first = f"select _cells from {self.table} order by _row limit {_SAMPLE_ROWS}"
        rows = [cells for (cells,) in self.connection.execute(first).fetchall()]
        spare = {
            at: {cells[at].strip().upper() for cells in rows} - {""}
            for at in range(len(self.header))
            if at not in used
        }
        found: dict[int, tuple[str, ...]] = {}
        for at, values in spare.items():
            if not values or not all(map(currency_names.is_code, values)):
                continue
            cell = f"nullif(upper(trim(_cells[{at + 1}])), '')"
            [(codes, share)] = self.connection.execute(
                f"select list(distinct {cell}), count({cell}) / count(*) from {self.table}"
            ).fetchall()
            codes = tuple(sorted(filter(None, codes)))
            if all(map(currency_names.is_code, codes)) and not self._is_foreign(at, spare):
                for code in codes:
                    _hint(self.connection, f"{code} in column {at + 1}", (code,), False)
                found |= {at: codes} if share > 0.5 else {}
        if len(set(found.values())) != 1:
            return set()
        self._fill(f"nullif(upper(trim(_cells[{min(found) + 1}])), '')")
        return set(found)

    def _is_foreign(self, at: int, spare: dict[int, set[str]]) -> bool:
        fields = self.source.kind.columns
        own = {place for name, place in self.positions.items() if fields[name].type == "money"}
        figures = (spare.get(at + step) for step in (-1, 1))
        has_own_amount = any(
            values and all(re.fullmatch(r"[-+(]?[\d ,.']+[.,]\d+\)?", each) for each in values)
            for values in figures
        )
        is_named = bool(currency_names.FOREIGN.search(self.header[at].replace("_", " ")))
        return is_named or (has_own_amount and (at - 1 not in own or len(spare[at]) > 1))

    def _take_from_titles(self) -> None:
        found = [(row.line, x) for row in self.source.titles for x in in_title(row.cells)]
        sure = {each.codes for _, each in found if each.is_sure and not each.codes[1:]}
        for line, each in found:
            # Where the titles name several currencies, a person may choose among them.
            if not (self._given and (self._given,) in sure):
                self._hint(f"{each.written} on line {line}", each)
        if len(sure) == 1 and not self._stated():
            [(code,)] = sure
            against = f"from {HINTS} where is_sure and not list_contains(codes, ?)"
            if not self.connection.execute(against, [code]).fetchall():
                self._fill(sql.text(code))

    def _stated(self) -> tuple[str, ...]:
        query = f"select distinct {COLUMN} from {self.table} where {COLUMN} is not null order by 1"
        found = self.connection.execute(query).fetchall()
        return tuple(code for (code,) in found if re.fullmatch("[A-Z]{3}", code))

    def _has_gaps(self) -> bool:
        query = f"select 1 from {self.table} where {COLUMN} is null limit 1"
        return bool(self.connection.execute(query).fetchall())

    def _fill(self, code: str) -> None:
        self.connection.execute(f"update {self.table} set {COLUMN} = {code} where {COLUMN} is null")

    def _hint(self, place: str, mention: Mention) -> None:
        _hint(self.connection, place, mention.codes, mention.is_sure)


def _governs(fields: dict[str, Field], name: str) -> bool:
    """`charged_amount` is in `charged_currency_code`, and other amounts in the row's currency."""
    has_own = name.removesuffix("amount") + COLUMN in fields.keys() - {COLUMN}
    return COLUMN in fields and fields[name].type == "money" and not has_own


def _hint(connection: Connection, place: str, codes: tuple[str, ...], is_sure: bool) -> None:
    connection.execute(f"insert into {HINTS} values (?, ?, ?)", [place, list(codes), is_sure])


def _take(connection: Connection, table: str, name: str, code: str) -> None:
    connection.execute(f"update {table} set {COLUMN} = {code} where {COLUMN} is null")
    [(line,)] = connection.execute(
        f"select min(_line) from {table} where {COLUMN} != {code}"
    ).fetchall()
    if line:
        raise invalid("The amount's currency sign differs from the row's currency.", line, name)
