"""Power BI's column types, and which of them each DuckDB type becomes."""

from dataclasses import dataclass

from loader.base.writers import queries


@dataclass(frozen=True)
class ColumnType:
    parquet: str
    m: str
    tmdl: str
    format: str | None = None


TEXT = ColumnType("varchar", "type text", "string")
BOOLEAN = ColumnType("boolean", "type logical", "boolean")
WHOLE = ColumnType("bigint", "Int64.Type", "int64", "0")
FIXED = ColumnType("decimal(18, 4)", "Currency.Type", "decimal", "#,##0.00")
DOUBLE = ColumnType("double", "type number", "double")
DATE = ColumnType("date", "type date", "dateTime", "yyyy-mm-dd")
# Power BI keeps no time zone, so an instant is written in the connection's zone, which is UTC.
TIMESTAMP = ColumnType("timestamp", "type datetime", "dateTime", "yyyy-mm-dd hh:nn:ss")


def of(kind: str) -> ColumnType:
    if queries.is_decimal(kind):
        # Power BI's fixed decimal has four places, so it would round an exchange rate.
        return FIXED if int(kind[:-1].rpartition(",")[2]) <= 4 else DOUBLE
    if kind in queries.INTEGERS:
        return WHOLE
    if kind in queries.FLOATS:
        return DOUBLE
    others = {"BOOLEAN": BOOLEAN, "DATE": DATE, "TIMESTAMP": TIMESTAMP, queries.INSTANT: TIMESTAMP}
    return others.get(kind, TEXT)
