"""What the file writers share: a query's columns, its order, and its values as text."""

from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from loader.base import sql

INSTANT = "TIMESTAMP WITH TIME ZONE"
FLOATS = ("FLOAT", "DOUBLE")
INTEGERS = tuple(
    sign + size
    for sign in ("", "U")
    for size in ("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT")
)


def columns(connection: Connection, query: str) -> dict[str, str]:
    """Each column's name and type."""
    return {row[0]: row[1] for row in connection.execute(f"describe from ({query})").fetchall()}


def in_order(query: str) -> str:
    """Ordered by every column from the left, so that the same rows give the same file."""
    return f"select * from ({query}) order by all"


def keep_order(connection: Connection) -> None:
    connection.execute("set preserve_insertion_order = true")


def copy(connection: Connection, query: str, file: Path, options: str) -> int:
    """Write the rows in the query's order. Returns their number."""
    keep_order(connection)
    [(count,)] = connection.execute(
        f"copy ({query}) to {sql.text(str(file.absolute()))} ({options})"
    ).fetchall()
    return int(count)


def is_decimal(kind: str) -> bool:
    return kind.startswith("DECIMAL(") and kind.endswith(")")


def is_text(kind: str) -> bool:
    """Whether the type is written as free text. Lists and other nested types are."""
    plain = (*INTEGERS, *FLOATS, "BOOLEAN", "DATE", "TIMESTAMP", INSTANT)
    return kind not in plain and not is_decimal(kind)


def as_text(value: str, kind: str) -> str:
    """SQL for the value as exact text. An instant is written as `2026-08-02T07:00:00Z`."""
    if kind == INSTANT:
        return f"replace(cast(timezone('UTC', {value}) as varchar), ' ', 'T') || 'Z'"
    return f"cast({value} as varchar)"
