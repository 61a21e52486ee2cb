"""Which columns hold a customer's details."""

from __future__ import annotations

import re
from collections.abc import Collection

from loader.base import sql
from loader.landing import raw_tables
from loader.landing.datasets import DATASETS
from loader.landing.declaration import snake_case
from loader.warehouse.database import Connection

KEYS = frozenset({"organization_id", "customer_id"})
ID_OR_AMOUNT = re.compile(r"(^|[\W_])(ids?|amount)$")


def customer_key(columns: Collection[str]) -> str | None:
    """The raw column that has the customer's ID, in whatever letter style a new dataset uses."""
    return next((name for name in columns if name.lower().replace("_", "") == "customerid"), None)


def in_raw(dataset: str, columns: Collection[str]) -> list[str]:
    """The personal columns of a raw table. An undeclared column counts as personal, to be safe."""
    if not (key := customer_key(columns)):
        return []
    declared = DATASETS[dataset].columns if dataset in DATASETS else {}

    def is_personal(name: str) -> bool:
        if name in declared:
            return declared[name].personal
        return dataset == "customers" or not ID_OR_AMOUNT.search(snake_case(name))

    return [
        name for name in columns if name not in (key, *raw_tables.PROVENANCE) and is_personal(name)
    ]


def in_built_tables(connection: Connection) -> set[str]:
    """The customers' own personal columns, and those that any build has marked as personal."""
    declared = DATASETS["customers"].columns
    names = {snake_case(name) for name, column in declared.items() if column.personal}
    # Each development target has a record of its own, such as `dev_dbt_state.builds`.
    for (schema,) in connection.execute(
        "select schema_name from duckdb_tables() where database_name = current_database() "
        "and table_name = 'builds' and ends_with(schema_name, 'dbt_state')"
    ).fetchall():
        marked = connection.execute(f"select personal_columns from {sql.name(schema)}.builds")
        for (listed,) in marked.fetchall():
            names |= {name.strip().lower() for name in (listed or "").split(",")}
    return names - KEYS


def withheld(load: raw_tables.Load, dataset: str, columns: list[str]) -> raw_tables.Withheld | None:
    """The columns and rows to blank while landing, so that no erased customer comes back."""
    if not (key := customer_key(columns)) or not (personal := in_raw(dataset, columns)):
        return None
    erased = load.connection.execute(
        "select customer_id from ops.erasures where organization_id = ?", [load.organization_id]
    ).fetchall()
    return raw_tables.Withheld(personal, key, [value for (value,) in erased]) if erased else None
