"""A currency's decimal places, for the readers. The list is the dbt macro `minor_units`."""

from functools import cache

import duckdb

from loader.base import dbt_sql

# ISO 4217's units of account. A bank can keep money in them, but no ledger export is in one.
_FUNDS = {"UYI": 0, "CLF": 4, "UYW": 4}


@cache
def places(currency: str) -> int:
    with duckdb.connect() as connection:
        query = f"select {dbt_sql.macro('minor_units', '$1')}"
        [(usual,)] = connection.execute(query, [currency]).fetchall()
    return _FUNDS.get(currency, int(usual))
