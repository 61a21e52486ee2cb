"""The DuckDB file: opening, locking, migrating and compacting it, and its audit log."""
