"""Takes a row's currency from beside its amount, as in `€12.50` or `Amount (EUR)`."""

from loader.base import sql
from loader.imports.readers import headers
from loader.imports.readers.base import invalid
from loader.imports.staging import numbers, spool
from loader.landing.kinds import Field
from loader.warehouse.database import Connection

COLUMN = "currency_code"


def is_single(fields: dict[str, Field]) -> bool:
    """Whether one column gives the currency of every amount in the row."""
    return [name for name in fields if "currency" in name] == [COLUMN]


def take_from_header(
    connection: Connection, table: str, fields: dict[str, Field], name: str, title: str
) -> None:
    if fields[name].type == "money" and is_single(fields):
        symbol = title.rstrip()[-1:]
        if code := numbers.currency_of(headers.suffix(title) or symbol):
            _take(connection, table, name, f"if({sql.name(name)} is null, null, '{code}')")


def take_from_cells(
    connection: Connection, table: str, fields: dict[str, Field], name: str
) -> None:
    stated = f"from {spool.LOOKUP} where _currency is not null"
    if is_single(fields) and connection.execute(f"{stated} limit 1").fetchall():
        _take(connection, table, name, f"(select _currency {stated} and _sent = {sql.name(name)})")


def _take(connection: Connection, table: str, name: str, code: str) -> None:
    connection.execute(f"update {table} set {COLUMN} = {code} where {COLUMN} is null")
    [(line,)] = connection.execute(
        f"select min(_line) from {table} where {COLUMN} != {code}"
    ).fetchall()
    if line:
        raise invalid("The amount's currency sign differs from the row's currency.", line, name)
