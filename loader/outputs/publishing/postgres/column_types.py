"""The PostgreSQL type that holds each DuckDB type exactly, and the text that it is sent as."""

from loader.base import sql
from loader.base.writers import queries
from loader.outputs.publishing.contents import PublishedColumn

# Each is spelled as PostgreSQL's own `format_type` spells it.
_SAME_TEXT = {
    **dict.fromkeys(("TINYINT", "UTINYINT", "SMALLINT"), "smallint"),
    **dict.fromkeys(("USMALLINT", "INTEGER"), "integer"),
    **dict.fromkeys(("UINTEGER", "BIGINT"), "bigint"),
    **dict.fromkeys(("UBIGINT", "HUGEINT", "UHUGEINT"), "numeric(39,0)"),
    **dict.fromkeys(("TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS"), "timestamp without time zone"),
    "BOOLEAN": "boolean",
    "FLOAT": "real",
    "DOUBLE": "double precision",
    "DATE": "date",
    "TIME": "time without time zone",
    "TIME WITH TIME ZONE": "time with time zone",
    queries.INSTANT: "timestamp with time zone",
    "INTERVAL": "interval",
    "UUID": "uuid",
    "JSON": "json",
}


def of(column: PublishedColumn) -> str:
    if queries.is_decimal(column.type):
        return column.type.replace("DECIMAL", "numeric")
    if _is_nested(column):
        return "json"
    return "bytea" if column.type == "BLOB" else _SAME_TEXT.get(column.type, "text")


def as_sent(column: PublishedColumn) -> str:
    """DuckDB's SQL for the value."""
    name = sql.name(column.name)
    if _is_nested(column):
        return f"to_json({name})"
    if column.type == "BLOB":
        return f"'\\x' || hex({name})"
    if of(column) == "text":  # PostgreSQL's text cannot hold the character NUL.
        return f"replace(cast({name} as varchar), chr(0), chr(65533))"
    return name


def _is_nested(column: PublishedColumn) -> bool:
    return column.type.endswith("]") or column.type.startswith(("STRUCT", "MAP", "UNION"))
