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
from loader.outputs.report import text
from loader.outputs.report.request import ReportRequest, Trouble
from loader.warehouse import database

Row = dict[str, Any]
_ORGANIZATIONS = """
    select organizations.*, first_date, last_date, offering_names
    from bi.dim_organizations as organizations
    join chosen using (organization_id) join periods using (organization_id)
    where years_back = 0 order by lower(organization_name), organization_id
"""
_CHOSEN = """
    create or replace temp table chosen as
    select
        organization_id,
        list(offering_key) filter (is_named) as offering_keys,
        list(distinct offering_name order by offering_name) filter (is_named) as offering_names,
        list(offering_id) filter (is_named) as offering_ids
    from (
        select *, list_has_any($1::text[], [lower(offering_name), lower(offering_id)]) as is_named
        from bi.dim_offerings
    )
    where $2 is null or list_contains($2::text[], organization_id)
    group by organization_id having len($1::text[]) = 0 or bool_or(is_named)
"""


@dataclass(frozen=True)
class ReportContext:
    at: datetime
    request: ReportRequest
    # None if the state of the loads is not known.
    troubles: list[Trouble] | None
    late_after_hours: float


@dataclass(frozen=True)
class Selection:
    """The rows of one organization in one currency, so that a section cannot mix currencies."""

    organization: Row
    currency: str | None
    # By the query's name. A query with no `currency_code` gives all the organization's rows. One
    # whose optional mart is absent has no entry.
    rows: dict[str, list[Row]]
    context: ReportContext

    @property
    def last_loaded(self) -> str:
        return text.day(self.organization["last_loaded_date"])

    @property
    def period(self) -> str:
        """In words, such as `1 Aug to 15 Aug 2026`."""
        return text.days(self.organization["first_date"], self.organization["last_date"])

    @property
    def months(self) -> list[date]:
        """The months that the period touches."""
        first, last = self.organization["first_date"], self.organization["last_date"]
        count = (last.year - first.year) * 12 + last.month - first.month + 1
        return months_from(first, range(count))

    @property
    def is_narrowed(self) -> bool:
        return bool(self.context.request.offerings)

    @property
    def unit(self) -> str:
        return self.currency or "no currency"


def read(
    connection: database.Connection, context: ReportContext, optional: Mapping[str, str]
) -> list[Selection]:
    """`optional` maps a query to its mart. Such a query is left out if that mart is absent."""
    folder = resources.files("loader.outputs.report")
    try:
        _choose(connection, context.request)
        connection.execute((folder / "scope.sql").read_text("utf-8"))
        organizations = database.rows(connection, _ORGANIZATIONS)
        listed = "select table_schema || '.' || table_name from information_schema.tables"
        marts = {None, *(name for (name,) in connection.execute(listed).fetchall())}
        results = {
            name: database.rows(connection, file.read_text("utf-8"))
            for file in (folder / "sql").iterdir()
            if (name := file.name.removesuffix(".sql")) != file.name and optional.get(name) in marts
        }
    except (duckdb.CatalogException, duckdb.BinderException):
        cause = "A mart that the report reads is missing, or is from another version."
        advice = "Run `loader init .` and `loader run`. [publish] schemas needs bi and monitoring."
        raise LoaderError(Code.BUILD_REQUIRED, cause, advice=advice) from None
    if organizations and all(row["first_date"] > row["last_date"] for row in organizations):
        cause = f"The data ends on {max(row['last_date'] for row in organizations)}, before that."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Choose an earlier --period.")

    owned: dict[str, dict[str, list[Row]]] = defaultdict(lambda: {name: [] for name in results})
    for name, rows in results.items():
        for row in rows:
            owned[row["organization_id"]][name].append(row)
    return [
        Selection(organization, currency, _in_currency(own, currency), context)
        for organization in organizations
        if organization["first_date"] <= organization["last_date"]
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


def _choose(connection: database.Connection, request: ReportRequest) -> None:
    """Make the tables `request` and `chosen`. A name that matches nothing is an error."""
    connection.execute(
        "create or replace temp table request as "
        "select ?::date as first_date, ?::date as last_date, ? as personal_data",
        [*(request.days or (None, None)), request.personal_data],
    )
    owners = None
    if (wanted := request.organization) is not None:
        query = "select organization_id, organization_name from bi.dim_organizations order by 2"
        known = dict(connection.execute(query).fetchall())
        named = [key for key, name in known.items() if name.lower() == wanted.strip().lower()]
        if not (owners := [wanted] if wanted in known else named):
            choices = ", ".join(f"{name} ({key})" for key, name in known.items())
            cause = "No organization has that ID or name."
            raise LoaderError(Code.USAGE_INVALID, cause, advice=f"Choose one of: {choices}.")
    offerings = [name.strip().lower() for name in request.offerings]
    connection.execute(_CHOSEN, [offerings, owners])
    found = connection.execute("select unnest(offering_names || offering_ids) from chosen")
    if missing := set(offerings) - {str(name).lower() for (name,) in found.fetchall()}:
        query = "select distinct offering_name from bi.dim_offerings order by damerau_levenshtein"
        near = connection.execute(f"{query}(lower(offering_name), ?) limit 5", [min(missing)])
        advice = f"The nearest are: {', '.join(name for (name,) in near.fetchall())}."
        raise LoaderError(
            Code.USAGE_INVALID, f"No offering is named {min(missing)}.", advice=advice
        )


def _currencies(results: dict[str, list[Row]], home: str | None) -> list[str | None]:
    rows = (row for rows in results.values() for row in rows)
    found = {row["currency_code"] for row in rows if "currency_code" in row} or {home}
    return sorted(found, key=lambda code: (code is None, code != home, code))


def _in_currency(results: dict[str, list[Row]], currency: str | None) -> dict[str, list[Row]]:
    return {
        name: [row for row in rows if row.get("currency_code", currency) == currency]
        for name, rows in results.items()
    }
