"""The sheets of a close pack, as queries on the marts. Each is a file in `sheets/`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from pathlib import Path
from typing import Self

import msgspec

from loader.base import sql
from loader.maintenance.periods.findings import Finding
from loader.maintenance.periods.month import Month
from loader.warehouse import audit, database
from loader.warehouse.database import Connection

TITLES = (
    "Summary",
    "Trial balance",
    "By currency",
    "Checks",
    "Ageing",
    "Receivables",
    "Deferred revenue",
    "Roll-forwards",
    "Tax",
    "Reconciliations",
    "Open items",
    "Approvals",
)
# These show what was known at the close, which cannot be worked out afterwards.
ONLY_AT_THE_CLOSE = ("Checks", "Reconciliations", "Open items")
FOLDER = Path(__file__).with_suffix("")


@dataclass(frozen=True)
class Sheet:
    title: str
    heading: list[str]
    query: str


@dataclass(frozen=True)
class Signature:
    close_id: int
    account: str | None = None
    closed_at: datetime | None = None
    reason: str | None = None
    accept_reason: str | None = None

    @classmethod
    def now(cls, close_id: int, reason: str | None, accept_reason: str | None) -> Self:
        return cls(close_id, audit.account(), datetime.now(UTC), reason, accept_reason)


def of(
    connection: Connection, month: Month, signature: Signature | None, found: list[Finding] | None
) -> list[Sheet]:
    """With no signature it is a draft. With no findings it is made after the month was closed."""
    [books] = database.rows(
        connection, "from bi.dim_organizations where organization_id = ?", month.organization_id
    )
    connection.execute(
        f"""
        create or replace temp macro own_organization() as {sql.text(month.organization_id)};
        create or replace temp macro own_month() as date '{month.first}';
        create or replace temp macro own_close() as {signature.close_id if signature else "null"};
        create or replace temp macro earlier_load() as {month.earlier_load_id};
        {(FOLDER / "prepare.sql").read_text("utf-8")}
        """
    )
    facts: list[tuple[str, str | None]]
    facts = [("Organization", f"{books['organization_name']} ({month.organization_id})")]
    facts += [("Home currency", books["currency_code"]), *_facts(month, signature, found)]
    if found is not None:
        facts.append(("Zaui's data through", str(books["last_loaded_date"])))
    rows = ({"place": n, "item": item, "value": value} for n, (item, value) in enumerate(facts))
    database.insert(connection, "temp.facts", *(row for row in rows if row["value"]))
    for place, finding in enumerate(found or ()):
        database.insert(
            connection, "temp.findings", msgspec.structs.asdict(finding) | {"place": place}
        )

    state = f"close {signature.close_id}" if signature else "DRAFT, not closed"
    about = f"{books['organization_name']}, {month.first:%B %Y} ({state})"
    titles = [title for title in TITLES if found is not None or title not in ONLY_AT_THE_CLOSE]
    return [_sheet(title, about, books["currency_code"] or "") for title in titles]


def _sheet(title: str, about: str, home_currency: str) -> Sheet:
    """The comment at the top of a sheet's file is printed above its table."""
    text = (FOLDER / f"{title.lower().replace(' ', '_').replace('-', '_')}.sql").read_text("utf-8")
    notes = takewhile(lambda line: line.startswith("--"), text.splitlines())
    named = f"the home currency ({home_currency})"
    heading = [line.removeprefix("-- ").replace("the home currency", named, 1) for line in notes]
    return Sheet(title, [f"{title}: {about}", *heading], text)


def _facts(
    month: Month, signature: Signature | None, found: list[Finding] | None
) -> Iterator[tuple[str, str | None]]:
    yield "Month", f"{month.first} to {month.last}"
    problems = sum(finding.stops_the_close for finding in found or ())
    if not signature:
        yield "Status", "DRAFT. The month is open, and its figures can still change."
        yield "Open problems", f"{problems}. See Checks."
        return
    yield "Status", f"Closed (close {signature.close_id})"
    yield "Closed by", signature.account
    yield "Closed at", f"{signature.closed_at:%Y-%m-%d %H:%M} UTC" if signature.closed_at else None
    yield "Reason", signature.reason
    if found is None:
        why = "It was closed together with a later month, or by a release that kept no pack."
        yield "Checks", f"None were recorded for this month. {why} Its figures are as closed."
        return
    if month.earlier_through != month.first - timedelta(1):
        after = f" after {month.earlier_through}" if month.earlier_through else ""
        yield "Also closed", f"All earlier months{after}"
    yield "Problems accepted", f"{problems}. See Checks." if problems else "None"
    yield "Accepted because", signature.accept_reason if problems else None
