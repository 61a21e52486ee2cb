"""Whether a table is there. An input's is made by its first import, and a model's by a build."""

from loader.warehouse.database import Connection


def has_table(connection: Connection, name: str) -> bool:
    """`name` is `schema.table`."""
    own = "database_name = current_database() and schema_name || '.' || table_name = ?"
    return bool(connection.execute(f"from duckdb_tables() where {own}", [name]).fetchall())
