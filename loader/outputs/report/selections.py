"""Runs each query in `sql/` once, and groups its rows by organization and currency."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from importlib import resources
from typing import Any

import duckdb

from loader.base.errors import Code, LoaderError
from loader.warehouse import database

Row = dict[str, Any]
ORGANIZATIONS = """
    select organization_id, organization_name, currency_code, time_zone, cursor_at, last_loaded_date
    from bi.dim_organizations order by lower(organization_name), organization_id
"""


@dataclass(frozen=True)
class ReportContext:
    """When and where the marts were read, and the setting that decides whether the data is late."""

    at: datetime
    is_published_copy: bool
    late_after_hours: float


@dataclass(frozen=True)
class Selection:
    """The rows of one organization in one currency, so that a section cannot mix currencies."""

    organization: Row
    currency: str | None
    # By the query's name. A query with no `currency_code` gives all the organization's rows.
    rows: dict[str, list[Row]]
    context: ReportContext

    @property
    def last_date(self) -> date:
        day: date = self.organization["last_loaded_date"]
        return day

    @property
    def months(self) -> list[date]:
        """The twelve months that end with the last loaded day."""
        return months_from(self.last_date, range(-11, 1))

    @property
    def unit(self) -> str:
        return self.currency or "no currency"


def read(
    connection: database.Connection, context: ReportContext, optional: Mapping[str, str]
) -> list[Selection]:
    """`optional` maps a query to its mart. Such a query gives no rows if that mart is absent."""
    folder = resources.files("loader.outputs.report")
    try:
        connection.execute((folder / "periods.sql").read_text("utf-8"))
        organizations = database.rows(connection, ORGANIZATIONS)
        listed = "select table_schema || '.' || table_name from information_schema.tables"
        marts = {name for (name,) in connection.execute(listed).fetchall()}
        results: dict[str, list[Row]] = {}
        for file in (folder / "sql").iterdir():
            name, _, suffix = file.name.partition(".")
            if name in optional and optional[name] not in marts:
                results[name] = []
            elif suffix == "sql":
                results[name] = database.rows(connection, file.read_text("utf-8"))
    except (duckdb.CatalogException, duckdb.BinderException):
        cause = "A mart that the report reads is missing, or is from another version."
        advice = "Run `loader init .` and `loader run`. [publish] schemas needs bi and monitoring."
        raise LoaderError(Code.BUILD_REQUIRED, cause, advice=advice) from None

    owned: dict[str, dict[str, list[Row]]] = defaultdict(lambda: {name: [] for name in results})
    for name, rows in results.items():
        for row in rows:
            owned[row["organization_id"]][name].append(row)
    return [
        Selection(organization, currency, _in_currency(own, currency), context)
        for organization in organizations
        for own in [owned[organization["organization_id"]]]
        for currency in _currencies(own, home=organization["currency_code"])
    ]


def total(rows: Iterable[Row], column: str, **equal: object) -> Decimal:
    """The sum of a column, over the rows that have the given values."""
    chosen = (row for row in rows if all(row[key] == value for key, value in equal.items()))
    return sum((row[column] for row in chosen), Decimal(0))


def months_from(day: date, steps: range) -> list[date]:
    numbers = (day.year * 12 + day.month - 1 + step for step in steps)
    return [date(number // 12, number % 12 + 1, 1) for number in numbers]


def _currencies(results: dict[str, list[Row]], home: str | None) -> list[str | None]:
    rows = (row for rows in results.values() for row in rows)
    found = {row["currency_code"] for row in rows if "currency_code" in row} or {home}
    return sorted(found, key=lambda code: (code is None, code != home, code))


def _in_currency(results: dict[str, list[Row]], currency: str | None) -> dict[str, list[Row]]:
    return {
        name: [row for row in rows if row.get("currency_code", currency) == currency]
        for name, rows in results.items()
    }
