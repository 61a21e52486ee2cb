"""Which columns hold a customer's details."""

import re
from collections.abc import Collection

from loader.landing import raw_tables
from loader.landing.datasets import DATASETS
from loader.landing.declaration import snake_case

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


def withheld(load: raw_tables.Load, dataset: str, columns: list[str]) -> raw_tables.Withheld | None:
    """The columns and rows to blank while landing, so that no erased customer comes back."""
    if not (key := customer_key(columns)) or not (personal := in_raw(dataset, columns)):
        return None
    erased = load.connection.execute(
        "select customer_id from ops.erasures where organization_id = ?", [load.organization_id]
    ).fetchall()
    return raw_tables.Withheld(personal, key, [value for (value,) in erased]) if erased else None
