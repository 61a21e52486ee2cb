"""Which columns hold a customer's details."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from loader import sql
from loader.databridge.datasets import DATASETS
from loader.imports.declaring import kinds, tables
from loader.inputs import landing
from loader.inputs.declaration import Column, snake_case
from loader.warehouse.database import Connection

KEYS = frozenset({"organization_id", "customer_id"})
_ID_OR_AMOUNT = re.compile(r"(^|[\W_])(ids?|amount)$")


def customer_key(columns: Collection[str]) -> str | None:
    """The raw column that names the customer. A new dataset spells it as it likes."""
    return next((name for name in columns if name.lower().replace("_", "") == "customerid"), None)


def in_raw(dataset: str, columns: Collection[str]) -> list[str]:
    """Nobody has said what an undeclared column holds, so it is taken to be personal."""
    if not (key := customer_key(columns)):
        return []
    declared = DATASETS[dataset].columns if dataset in DATASETS else {}

    def is_personal(name: str) -> bool:
        if name in declared:
            return declared[name].personal
        return dataset == "customers" or not _ID_OR_AMOUNT.search(snake_case(name))

    return [
        name for name in columns if name not in (key, *landing.PROVENANCE) and is_personal(name)
    ]


def of_inputs() -> dict[str, Mapping[str, Column]]:
    """What is declared of each input's table in `raw`."""
    return {
        kind.raw_table(part): declared
        for kind in kinds.every().values()
        for part, declared in kind.tables.items()
    }


def in_import(declared: Mapping[str, Column], columns: Collection[str]) -> list[str]:
    """The cells as sent may hold anything, and so may a column whose declaration is gone."""

    def is_personal(name: str) -> bool:
        return declared[name].personal if name in declared else not _ID_OR_AMOUNT.search(name)

    others = (customer_key(columns), *tables.PROVENANCE)
    return [*(name for name in columns if name not in others and is_personal(name)), "_cells"]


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


def withheld(load: landing.Load, dataset: str, columns: list[str]) -> landing.Withheld | None:
    """What a file must not land, so that it cannot bring an erased customer back."""
    if not (key := customer_key(columns)) or not (personal := in_raw(dataset, columns)):
        return None
    erased = load.connection.execute(
        "select customer_id from ops.erasures where organization_id = ?", [load.organization_id]
    ).fetchall()
    return landing.Withheld(personal, key, [value for (value,) in erased]) if erased else None
