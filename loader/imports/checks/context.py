"""What the SQL in a declaration can read: one organization's records, as temporary views.

`held_KIND` has the rows of an input's runs that have not been reversed, `current_KIND` the latest
row of each key, and `zaui_DATASET` every row that Zaui has sent. `dbt_MODEL` is one of Bridgehead's
intermediate models, computed now and not read from a build. If the declaration has a working table
with the name of a model that it reads, it reads that table instead.

As a KIND, `self` is the input that is being imported.

A view is created when a query first names it.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb

from loader.base import dbt_sql, sql
from loader.base.errors import Code, LoaderError
from loader.imports.staging import seed_tables, typed_values
from loader.landing import kinds
from loader.landing.datasets import DATASETS
from loader.landing.kinds import Field, Kind
from loader.warehouse.database import Connection

_VIEW = re.compile(r"\b(held|current|zaui|dbt(?=_int_))_([a-z0-9_]+)")


def cast(value: str, declared: Field) -> str:
    return f"cast({value} as {declared.logical_type.sql_type.replace('instant', 'timestamptz')})"


def typed(columns: dict[str, Field]) -> str:
    return ", ".join(f"{cast(sql.name(c), f)} as {sql.name(c)}" for c, f in columns.items())


def rows_of(kind: Kind, condition: str, part: str = "", key: tuple[str, ...] = ()) -> str:
    """SQL for the accepted rows of the runs that meet a condition, as dbt would read them.

    With a key, only the latest row of each key is kept. A staged run counts as the latest.
    """
    chosen_runs = f"""(
        select run_id, organization_id, coalesce(load_id, 2000000000 + run_id) as load_id,
            null as reversed_load_id
        from ops.import_runs where kind = {sql.text(kind.name)} and ({condition})
    )"""
    rows = dbt_sql.macro(
        "imported", kind.raw_table(part), key, refs={"stg_import_runs": chosen_runs}
    )
    return f"select {typed(kind.tables[part])}, _run_id, _row, _line, _load_id from ({rows})"


@dataclass
class CheckContext:
    connection: Connection
    kind: Kind
    organization_id: str
    # Files that wait for approval together may refer to each other.
    sees_staged: bool = False
    # Defining the macros is slow, and a caller that only reads a view can do without them.
    has_macros: bool = True
    # Whether the file is still in the staging tables. At its approval, it no longer is.
    is_import: bool = False
    _made: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        if not self.has_macros:
            return
        self.connection.execute(dbt_sql.shared_functions())
        names = ", ".join(map(sql.text, self._declarations))
        money = typed_values.trimmed_money("cast(amount as decimal(38, 4))::varchar")
        self.fetch(
            f"""
            create or replace temp macro own_organization() as {sql.text(self.organization_id)};
            create or replace temp macro is_input(name) as name in ({names});
            create or replace temp macro money(amount) as {money};
            create or replace temp macro without_emails(words) as nullif(trim(
                regexp_replace(words, '[\\w.+%-]+@[\\w-]+(\\.[\\w-]+)+(; )?', '', 'g'), '; '), '');
            create or replace temp macro home_currency() as
                (select upper(arg_max(currencyCode, _load_id)) from zaui_organization)
            """
        )
        self.connection.execute(Path(__file__).with_name("air.sql").read_text("utf-8"))
        seed_tables.create(self.connection, self.kind, self.organization_id)
        for macros in self.kind.macros:
            self.fetch(macros)

    @property
    def is_own(self) -> str:
        """A condition for the organization's rows."""
        return f"organization_id = {sql.text(self.organization_id)}"

    @cached_property
    def _declarations(self) -> dict[str, Path]:
        return kinds.paths()

    def standing(self, *statuses: str) -> str:
        """A condition for the organization's runs that have these statuses and are not reversed."""
        listed = ", ".join(map(sql.text, statuses))
        return f"{self.is_own} and status in ({listed}) and not {dbt_sql.IS_REVERSED}"

    def built(self, schema: str, table: str, column: str) -> str:
        """SQL for a column of a model that dbt has built. It has no rows before the first build."""
        found = self.connection.execute(
            "select table_catalog from information_schema.tables "
            "where table_schema = ? and table_name = ?",
            [schema, table],
        ).fetchall()
        if not found:
            return "select '' where false"
        relation = ".".join(map(sql.name, (found[0][0], schema, table)))
        return f"select {sql.name(column)} from {relation} where {self.is_own}"

    def fetch(self, query: str) -> list[Any]:
        for match in _VIEW.finditer(query):
            if match[0] not in self._made and (definition := self._view(*match.groups())):
                self.connection.execute(f"create or replace temp view {match[0]} as {definition}")
                self._made.add(match[0])
        try:
            return self.connection.execute(query).fetchall()
        except duckdb.ProgrammingError as problem:
            # DuckDB's message may quote personal data, unless it failed before reading a row.
            is_safe = isinstance(
                problem, duckdb.BinderException | duckdb.ParserException | duckdb.CatalogException
            )
            raise self.fault(str(problem).splitlines()[0] if is_safe else "") from None
        except duckdb.DataError:
            raise self.fault("A value could not be converted.") from None

    def fault(self, detail: str) -> LoaderError:
        cause = f"The SQL in the input's declaration failed. {detail}".strip()
        file = str(self._declarations[self.kind.name])
        advice = "See docs/own-inputs.md."
        return LoaderError(Code.USAGE_INVALID, cause, advice=advice, declaration=file)

    def _view(self, family: str, name: str) -> str | None:
        if family == "dbt" and name in dbt_sql.models():
            workings = {table: sql.name(table) for table in self.kind.workings}
            return f"from {dbt_sql.model(name, workings)} where {self.is_own}"
        if family == "zaui":
            loads = f"_load_id in (select load_id from ops.packages where {self.is_own})"
            return f"from raw.{name} where {loads}" if name in DATASETS else None
        name = self.kind.identifier() if name == "self" else name
        for other in self._declarations:
            if f"{name}_".startswith(f"{other.replace('-', '_')}_"):
                kind = self.kind if other == self.kind.name else kinds.named(other)
                for part in (part for part in kind.tables if kind.identifier(part) == name):
                    if family == "current":
                        return rows_of(kind, self.standing("committed"), key=kind.key)
                    statuses = ["committed", *["staged"] * self.sees_staged]
                    return rows_of(kind, self.standing(*statuses), part)
        return None
