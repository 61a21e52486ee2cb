"""Writes a table's Parquet file, in types that Power BI holds."""

from pathlib import Path

import duckdb

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.base.progress import counted
from loader.base.writers import parquet_file, queries
from loader.outputs.power_bi import column_types
from loader.outputs.power_bi.model import ModelColumn, ModelTable
from loader.warehouse.database import Connection


def write(connection: Connection, table: ModelTable, folder: Path) -> int:
    values = ", ".join(f"{_value(c)} as {sql.name(name)}" for name, c in table.columns.items())
    query = queries.in_order(f"select {values} from ({table.query})")
    try:
        return parquet_file.write(connection, query, folder / f"{table.name}.parquet")
    except duckdb.ConversionException:
        cause = "A number is too large for Power BI."
        advice = "Cast its column to double in the model."
        raise LoaderError(Code.VALUE_INVALID, cause, advice=advice, table=table.name) from None


def lost_dates(connection: Connection, table: ModelTable) -> list[str]:
    """A warning for each column with dates that are written as nulls."""
    warnings = []
    for column in filter(_is_dated, table.columns.values()):
        [(count,)] = connection.execute(
            f"select count(*) from ({table.query}) where not {_is_in_range(column)}"
        ).fetchall()
        if count:
            warnings.append(
                f"{table.name}.{column.name} is blank in {counted(count, 'row')}: "
                "Power BI holds only the years 1900 to 9999."
            )
    return warnings


def _value(column: ModelColumn) -> str:
    value = f"cast({sql.name(column.name)} as {column.type.parquet})"
    return f"case when {_is_in_range(column)} then {value} end" if _is_dated(column) else value


def _is_dated(column: ModelColumn) -> bool:
    return column.type in (column_types.DATE, column_types.TIMESTAMP)


def _is_in_range(column: ModelColumn) -> str:
    return f"(cast({sql.name(column.name)} as date) between '1900-01-01' and '9999-12-31')"
