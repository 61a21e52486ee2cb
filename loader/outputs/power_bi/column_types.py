"""The types that Power BI holds, and how a column of DuckDB's becomes one."""

from __future__ import annotations

from dataclasses import dataclass

from loader.base.writers import queries


@dataclass(frozen=True)
class Type:
    parquet: str
    m: str
    tmdl: str
    format: str | None = None


TEXT = Type("varchar", "type text", "string")
BOOLEAN = Type("boolean", "type logical", "boolean")
WHOLE = Type("bigint", "Int64.Type", "int64", "0")
FIXED = Type("decimal(18, 4)", "Currency.Type", "decimal", "#,##0.00")
DOUBLE = Type("double", "type number", "double")
DATE = Type("date", "type date", "dateTime", "yyyy-mm-dd")
# An instant loses its zone here. The connection's is UTC.
TIMESTAMP = Type("timestamp", "type datetime", "dateTime", "yyyy-mm-dd hh:nn:ss")


def of(kind: str) -> Type:
    if queries.is_decimal(kind):
        # A fixed decimal has four places, and would round a rate.
        return FIXED if int(kind[:-1].rpartition(",")[2]) <= 4 else DOUBLE
    if kind in queries.INTEGERS:
        return WHOLE
    if kind in queries.FLOATS:
        return DOUBLE
    others = {"BOOLEAN": BOOLEAN, "DATE": DATE, "TIMESTAMP": TIMESTAMP, queries.INSTANT: TIMESTAMP}
    return others.get(kind, TEXT)
