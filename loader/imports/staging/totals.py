"""Recognises a closing Total row, checks it against the rows above it, and leaves it out."""

import re
from dataclasses import dataclass, field

from loader.base import sql
from loader.imports.readers.base import IncomingFile, Row
from loader.imports.staging import currencies, numbers, typed_values
from loader.landing.kinds import Field
from loader.warehouse.database import Connection

_LABEL = re.compile(
    r"\W*((grand|report|overall) )?(totals?|totaux|totale|totaal|sum|summe|gesamt)"
    r"( amount| \([^)]*\))?\W*",
    re.I,
)
_LOOSE_LABEL = re.compile(r"\W*(grand )?totals?\b.*", re.I)


@dataclass
class Totals:
    source: IncomingFile
    fields: dict[str, Field]
    positions: dict[str, int]
    rows: list[Row] = field(default_factory=list)

    def mark(self, tail: list[Row]) -> list[Row]:
        """The last rows, with the totals marked, and without any notes below them."""
        start = len(tail)
        while start and (self._is_total(tail[start - 1]) or self._is_note(tail[start - 1])):
            start -= 1
        self.rows = [row for row in tail[start:] if self._is_total(row)]
        if not self.rows:
            return tail
        for row in self.rows:
            row.is_total = True
        above = [row for row in tail if row.number < self.rows[0].number]
        if notes := [row for row in tail[len(above) :] if not row.is_total]:
            self.source.warnings.append(f"The note on line {notes[0].line} was not read.")
        return above + self.rows

    def check(self, connection: Connection, table: str) -> None:
        """Compare each total with its column, and take it out of the table."""
        if not self.rows:
            return
        first, same = self.rows[0].number, ""
        if currencies.is_single(self.fields):
            code = currencies.COLUMN
            same = f"and coalesce(above.{code} = total.{code}, true)"
        for name, column in self.fields.items():
            if column.type != "money":
                continue
            amount = f"cast(above.{sql.name(name)} as decimal(38, 4))"
            found = connection.execute(
                f"""
                select _line, stated, {typed_values.trimmed_money("cast(summed as varchar)")} from (
                    select _line, {sql.name(name)} as stated, (
                        select coalesce(sum({amount}), 0) from {table} as above
                        where above._row < {first} {same}
                    ) as summed
                    from {table} as total where _row >= {first}
                )
                where cast(stated as decimal(38, 4)) != summed order by 1
                """
            ).fetchall()
            self.source.mismatches += [
                f"The total of {name} on line {line} is {stated}, but the rows come to {summed}."
                for line, stated, summed in found
            ]
        connection.execute(f"delete from {table} where _row >= {first}")

    def _is_total(self, row: Row) -> bool:
        """A total row has a label, and otherwise only figures and a currency in our columns."""
        said = [
            (name, text)
            for name, at in self.positions.items()
            if (text := row.cells[at].strip(" -"))
            if self.fields[name].type not in numbers.TYPES and name != currencies.COLUMN
        ]
        # "Total Oil" can be a name, so a looser label counts only in a row that has no key.
        has_key = any(self.fields[name].required for name, _ in said)
        label = _LABEL if has_key else _LOOSE_LABEL
        labelled = any(label.fullmatch(cell[:200]) for cell in row.cells)
        return labelled and len(said) < 2 and all(label.fullmatch(t[:200]) for _, t in said)

    def _is_note(self, row: Row) -> bool:
        filled = [at for at, cell in enumerate(row.cells) if cell.strip()]
        amounts = [at for name, at in self.positions.items() if self.fields[name].type == "money"]
        return len(filled) == 1 and filled[0] not in amounts
