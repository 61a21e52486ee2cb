"""Builds the semantic model from dbt's metadata and the columns that the built marts have."""

from dataclasses import dataclass

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.outputs.exports.exportable import ExportableMarts
from loader.outputs.power_bi import column_types
from loader.outputs.power_bi.metadata import ColumnHints, DeclaredColumn, DeclaredTable, TableHints

# This table is not a mart. It is added so that one currency slicer filters every fact table.
CURRENCIES, CURRENCY_CODE = "currencies", "currency_code"


@dataclass(frozen=True)
class ModelColumn:
    name: str
    type: column_types.ColumnType
    description: str
    hints: ColumnHints
    is_hidden: bool


@dataclass(frozen=True)
class ModelTable:
    name: str
    description: str
    hints: TableHints
    columns: dict[str, ModelColumn]
    query: str
    withheld: list[str]


@dataclass(frozen=True)
class Relationship:
    """From the many side to the one side. Filters flow the other way."""

    table: str
    column: str
    to_table: str
    to_column: str
    is_active: bool


@dataclass(frozen=True)
class SemanticModel:
    tables: dict[str, ModelTable]
    relationships: list[Relationship]

    def relationship(self, table: str, column: str | None) -> Relationship | None:
        found = (link for link in self.relationships if link.table == table)
        return next((link for link in found if link.column == column), None)


def assemble(declared: list[DeclaredTable], source: ExportableMarts) -> SemanticModel:
    tables = [_table(entry, source) for entry in declared]
    if currencies := _currencies(tables):
        tables.append(currencies)
    names = {table.name for table in tables}
    relationships = []
    for entry in declared:
        for name, column in entry.columns.items():
            target = f"{CURRENCIES}.{CURRENCY_CODE}" if column.hints.currency else column.references
            to_table, _, to_column = str(target or "").partition(".")
            if to_table in names and column.hints.relationship != "none":
                is_active = column.hints.relationship == "active"
                relationships.append(Relationship(entry.name, name, to_table, to_column, is_active))
    return SemanticModel({table.name: table for table in tables}, relationships)


def _table(entry: DeclaredTable, source: ExportableMarts) -> ModelTable:
    if entry.mart not in source.names:
        cause = f"The mart {entry.mart} is not built, or is not in a published schema."
        advice = "Build it, and check that [publish] schemas in loader.toml has its schema."
        raise LoaderError(Code.BUILD_REQUIRED, cause, advice=advice)
    mart, columns = source.mart(entry.mart), {}
    for name, kind in mart.columns.items():
        if name.startswith("_"):
            continue
        column, column_type = entry.columns.get(name, DeclaredColumn()), column_types.of(kind)
        is_key = name.endswith("_key") or bool(column.references) or column.hints.currency
        # Amounts are hidden: dragged onto a page without a measure, they would add up currencies.
        is_amount = column_type is column_types.FIXED or name.endswith("_amount")
        is_hidden = (is_key or is_amount) if column.hints.hidden is None else column.hints.hidden
        columns[name] = ModelColumn(name, column_type, column.description, column.hints, is_hidden)
    return ModelTable(
        entry.name, entry.description, entry.hints, columns, mart.query, mart.withheld
    )


def _currencies(tables: list[ModelTable]) -> ModelTable | None:
    codes = " union all ".join(
        f"select {sql.name(column.name)} as code from ({table.query})"
        for table in tables
        for column in table.columns.values()
        if column.hints.currency
    )
    if not codes:
        return None
    query = (
        f"select distinct upper(rtrim(code)) as {CURRENCY_CODE} from ({codes}) "
        "where rtrim(code) != ''"
    )
    column = ModelColumn(
        CURRENCY_CODE, column_types.TEXT, "Choose one.", ColumnHints(), is_hidden=False
    )
    description = "One row per currency in the facts. Money is blank until only one is in view."
    return ModelTable(CURRENCIES, description, TableHints(), {CURRENCY_CODE: column}, query, [])
