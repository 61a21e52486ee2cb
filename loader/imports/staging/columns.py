"""Builds the SQL that maps a file's cells to the input's columns, using its header and layout."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from loader.base import dbt_sql, sql
from loader.base.errors import Code, LoaderError
from loader.base.layout import Layout
from loader.imports.readers import headers
from loader.imports.readers.base import IncomingFile, Table, invalid
from loader.imports.staging import currencies, numbers, typed_values
from loader.landing.declaration import snake_case
from loader.landing.kinds import Field
from loader.landing.logical_types import TYPES
from loader.warehouse.database import Connection

_SPACE = r"[\s\pZ\x{1a}\x{200b}\x{feff}]+"
_MACROS = Path(__file__).with_name("layouts.sql")
_TYPED = "temp.typed_fields"
_FAULTS = (duckdb.DataError, duckdb.InvalidInputException)


def cleaned(cell: str) -> str:
    """Trimmed, null if empty, and without the `="..."` that keeps zeros in a spreadsheet."""
    trimmed = f"regexp_replace({cell}, '^{_SPACE}|{_SPACE}$', '', 'g')"
    unwrapped = rf"""trim(regexp_replace({trimmed}, '^="([^"]*)"$', '\1'))"""
    is_clean = f"ascii({cell}) between 33 and 126 and ascii({cell}[-1]) between 35 and 126"
    other = f"nullif({unwrapped}, '')"
    return f"case when {cell} = '' then null when {is_clean} then {cell} else {other} end"


def _marked(at: int) -> str:
    """A cell that holds a number, marked if the file has it as a number and not as text."""
    return f"if(list_contains(_native, {at}), '{numbers.EXACT}' || _{at}, _{at})"


@dataclass
class ColumnBuilder:
    source: IncomingFile
    fields: dict[str, Field]
    table: Table
    found: headers.Match
    layout: Layout
    # SQL for the spooled rows.
    rows: str
    has_totals: bool

    def create(self, connection: Connection, name: str, work: Path) -> None:
        """Make the table `name`. `work` is a folder for scratch files."""
        definitions = ""
        if self.layout.types:
            self._read_typed_fields(connection, work)
        if self.layout.sql:
            general = dbt_sql.shared_functions() + _MACROS.read_text("utf-8")
            definitions = "\n;".join([general, *self.source.kind.layout_macros])
            with _refusing_bad_macros():
                connection.execute(definitions)
        for column, expression in self.layout.sql.items():
            with _refusing_bad_sql(column):
                duckdb.SQLExpression(expression)
        values = [f"{self._value(column)} as {sql.name(column)}" for column in self.fields]
        try:
            connection.execute(
                f"create temp table {name} as "
                f"select {', '.join(values)}, _row, _line, _cells from ({self._cells()})"
            )
        except duckdb.Error as problem:
            for column, expression in self.layout.sql.items():
                with _refusing_bad_sql(column):
                    query = f"select _row, ({expression}\n) from ({self._cells()})"
                    connection.execute(f"describe {query}")
            for column in self.layout.sql if isinstance(problem, _FAULTS) else ():
                self._refuse_bad_row(connection, column, definitions)
            raise

    def _read_typed_fields(self, connection: Connection, work: Path) -> None:
        """Bring the fields in `types` to their standard form, with the currency of their signs."""
        if unknown := self.layout.types.keys() - self.layout.fields.keys():
            cause = f"`types` names {min(unknown)}, which is not one of the `fields`."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="Correct the mapping.")
        fields = {name: Field(type_, "") for name, type_ in self.layout.types.items()}
        values = []
        for name, field in fields.items():
            value = self._field(self.layout.fields[name], field.type in numbers.TYPES)
            if self.has_totals and field.type != "money":
                value = f"if(_total, null, {value})"
            values.append(f"{value} as {sql.name(name)}")
        connection.execute(
            f"create or replace temp table {_TYPED} as select {', '.join(values)}, "
            f"cast(null as varchar) as {currencies.COLUMN}, _row, _line from ({self._texts()})"
        )
        fields[currencies.COLUMN] = Field("code", "")
        normalizer = typed_values.ValueNormalizer
        normalizer(connection, self.source, self.layout, _TYPED, fields, work).normalize()

    def _texts(self) -> str:
        """Each cell that is used, as `_0`, `_1`, ..."""
        used = sorted({*self.found.used, *headers.used(self.table.header, self.layout)})
        own = (
            "number as _row, line as _line, cells as _cells, native as _native, is_total as _total"
        )
        taken = ", ".join([own, *(f"cells[{at + 1}] as _c{at}" for at in used)])
        cells = ", ".join(["*", *(f"{cleaned(f'_c{at}')} as _{at}" for at in used)])
        query = f"select {cells} from (select {taken} from {self.rows})"
        if self.layout.nulls and used:
            nulls = ", ".join(map(sql.text, self.layout.nulls))
            emptied = ", ".join(f"if(_{at} in ({nulls}), null, _{at}) as _{at}" for at in used)
            query = f"select * replace ({emptied}) from ({query})"
        return query

    def _cells(self) -> str:
        """The cells again, with the layout's fields and under the names that `sql` uses."""
        query = self._texts()
        names = {name.lower(): self._field(path) for name, path in self.layout.fields.items()}
        if self.layout.types:
            packed = f"select _row, typed as _typed from {_TYPED} as typed"
            query = f"select * from ({query}) join ({packed}) using (_row) order by _row"
        for name, type_ in self.layout.types.items():
            names[name.lower()] = f"cast(_typed.{sql.name(name)} as {TYPES[type_].sql_type})"
        if any("_titles" in expression for expression in self.layout.sql.values()):
            cells = (cell.strip() for row in self.source.titles for cell in row.cells)
            names["_titles"] = sql.text("\n".join(filter(None, cells)).replace("\0", ""))
        named = headers.used_by_sql(self.table.header, self.layout)
        for spell in (str.lower, lambda name: re.sub(r"\W+", "_", snake_case(name)).strip("_")):
            for at in sorted(named):
                names.setdefault(spell(self.table.header[at].strip()), f"_{at}")
        aliases = [f"{value} as {sql.name(name)}" for name, value in names.items()]
        return f"select {', '.join(['*', *aliases])} from ({query})"

    def _field(self, path: str, is_number: bool = False) -> str:
        def joined(values: list[str]) -> str:
            if len(values) < 2:
                return values[0] if values else "cast(null as varchar)"
            return f"nullif(concat_ws('{headers.JOINT}', {', '.join(values)}), '')"

        groups = filter(None, headers.of_field(self.table.header, path))
        cell = _marked if is_number else "_{}".format
        choices = ([joined(list(map(cell, each))) for each in group] for group in groups)
        return joined([f"coalesce({', '.join(group)})" for group in choices])

    def _value(self, column: str) -> str:
        field, at = self.fields[column], self.found.positions.get(column)
        is_number = field.type in numbers.TYPES
        value = "null" if at is None else f"_{at}"
        if places := self.found.joined.get(column):
            value = f"nullif(concat_ws(' ', {', '.join(f'_{place}' for place in places)}), '')"
        if column in self.layout.sql:
            value = f"nullif(trim(cast(({self.layout.sql[column]}\n) as varchar)), '')"
        if is_number and (column in self.layout.sql or self.table.is_exact):
            value = f"'{numbers.EXACT}' || {value}"
        elif is_number and at is not None:
            value = _marked(at)
        if column == currencies.COLUMN and self.layout.types:
            value = f"coalesce({value}, _typed.{column})"
        fixed = self.layout.values.get(column, "").strip()
        if is_number and re.fullmatch(r"-?\d+\.\d\d?", fixed):
            # A value from --set or a mapping says nothing about the file's decimal mark.
            fixed = numbers.EXACT + fixed
        row = f"coalesce({value}, {sql.text(fixed)})" if fixed else value
        if self.has_totals:
            total = value if field.type == "money" else "null"
            if column == currencies.COLUMN:
                total = f"if(length({value}) = 3, {value}, null)"
            row = f"if(_total, {total}, {row})"
        if field.logical_type.sql_type == "string":
            return typed_values.as_text(field, row)
        return f"cast({row} as varchar)"

    def _refuse_bad_row(self, connection: Connection, column: str, macros: str) -> None:
        """Find the failing line by bisection. DuckDB's message would quote the value instead."""

        def fault(last: int) -> str:
            value = f"if(_line <= {last}, {self._value(column)}, null)"
            try:
                values = f"select {value} as _value from ({self._cells()})"
                connection.execute(f"select max(_value) from ({values})").fetchall()
            except _FAULTS as problem:
                return str(problem)
            return ""

        [(last,)] = connection.execute(f"select max(line) from {self.rows}").fetchall()
        if last and fault(last):
            line = bisect_left(range(last), True, key=lambda line: bool(fault(line)))
            # The text of an `error('...')` comes from the layout, so it is safe to show.
            written = self.layout.sql[column] + macros
            said, reasons = fault(line), re.findall(r"error\('([^']+)'\)", written)
            cause = "The layout's `sql` cannot work out the value from this row."
            cause = next((reason for reason in reasons if reason in said), cause)
            raise invalid(cause, line, column, "Correct the file or the mapping.") from None


@contextmanager
def _refusing_bad_macros() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as problem:
        cause = f"The input's `layout_macros` failed. {str(problem).splitlines()[0]}"
        raise LoaderError(Code.USAGE_INVALID, cause, advice="See docs/own-inputs.md.") from None


@contextmanager
def _refusing_bad_sql(column: str) -> Iterator[None]:
    try:
        yield
    except duckdb.Error:
        cause = f"The `sql` for {column} is not one expression over this file's columns."
        advice = "Check the mapping. Every column is text, and a name with spaces needs quotes."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice) from None
