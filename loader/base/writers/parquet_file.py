"""Writes a query as Parquet."""

from collections.abc import Mapping
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from loader.base import sql
from loader.base.writers import queries


def write(
    connection: Connection, query: str, file: Path, metadata: Mapping[str, str] | None = None
) -> int:
    """Returns the number of rows."""
    values = ", ".join(
        # A sum of integers has one of these types, which DuckDB would write as an inexact double.
        f"cast({sql.name(name)} as decimal(38, 0)) as {sql.name(name)}"
        if kind in ("HUGEINT", "UHUGEINT")
        else sql.name(name)
        for name, kind in queries.columns(connection, query).items()
    )
    options = "format parquet, compression snappy"
    if metadata:
        pairs = ", ".join(f"{sql.text(key)}: {sql.text(value)}" for key, value in metadata.items())
        options += f", kv_metadata {{{pairs}}}"
    return queries.copy(connection, f"select {values} from ({query})", file, options)
