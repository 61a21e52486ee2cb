"""Erases one customer permanently, on request."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.imports.records import archive
from loader.landing import customer_tables
from loader.maintenance.privacy import archived_files, blanking, held_packages, lakes, wipe
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


@dataclass(frozen=True)
class Erasure:
    organization_id: str
    customer_id: str
    # Rows with details, by table.
    rows: dict[str, int]
    # Archived originals, evidence and attachments.
    files: int
    # Packages that wait to be loaded.
    held_packages: int = 0


def preview(settings: Settings, folder: Path, customer: str, organization: str | None) -> Erasure:
    with database.opened(database.existing(folder), settings.warehouse.wait_seconds) as connection:
        holding = _held_in(folder, customer)
        organization = _organization_of(connection, customer, organization, holding)
        _choose(connection, organization, customer)
        among = customer_tables.tables(connection)
        rows = blanking.count(connection, among) | blanking.count_exported(connection)
        files = len(archived_files.of_chosen(connection, among))
    return Erasure(organization, customer, rows, files, holding[organization])


def erase(settings: Settings, folder: Path, customer: str, organization: str | None) -> Erasure:
    wait_seconds = settings.warehouse.wait_seconds
    with database.sole_writer(database.existing(folder), wait_seconds):
        with database.opened(folder, wait_seconds) as connection:
            holding = _held_in(folder, customer)
            organization = _organization_of(connection, customer, organization, holding)
            done = apply(connection, organization, customer, datetime.now(UTC))
            for warning in held_packages.follow(connection, folder):
                progress.say(f"Warning: {warning}")
        wipe.finish(archive.store(settings, folder), settings.publish.file(folder), wait_seconds)
        with database.opened(folder, wait_seconds) as connection:
            if failures := lakes.follow(connection, folder, settings.http):
                raise failures[0]
    return replace(done, held_packages=holding[organization])


def apply(connection: Connection, organization: str, customer: str, when: datetime) -> Erasure:
    """Record the erasure, blank the rows and audit it in one transaction. `wipe` must follow."""
    among = customer_tables.tables(connection)
    _choose(connection, organization, customer)
    with database.transaction(connection):
        connection.execute(
            f"""
            insert into ops.erasures (organization_id, customer_id, erased_at)
            select organization_id, customer_id, ? from {blanking.CHOSEN}
            anti join ops.erasures using (organization_id, customer_id)
            """,
            [when],
        )
        rows = blanking.blank(connection, among) | blanking.delete_exported(connection)
        files = archive.mark_removed(connection, archived_files.of_chosen(connection, among))
        audit.record(
            connection, "erase", organization, customer_id=customer, rows=rows, files=files
        )
    return Erasure(organization, customer, rows, files)


def _choose(connection: Connection, organization: str, customer: str) -> None:
    one = "select ?::varchar as organization_id, ?::varchar as customer_id"
    blanking.choose(connection, one, organization, customer)


def _held_in(folder: Path, customer: str) -> Counter[str]:
    """For each organization, how many of its held packages have details of the customer."""
    named = held_packages.naming(folder, customer)
    return Counter(filter(None, (package.record.organization_id for package in named)))


def _organization_of(
    connection: Connection, customer: str, named: str | None, holding: Iterable[str]
) -> str:
    found = connection.execute(
        f"""
        select organization_id from ({customer_tables.mentions(customer_tables.tables(connection))})
        where customer_id = $1
        union select organization_id from ops.erasures where customer_id = $1
        """,
        [customer],
    ).fetchall()
    known = {*holding, *(str(key) for (key,) in found)}
    organizations = sorted(key for key in known if named in (None, key))
    if not organizations:
        # The ID is not quoted back: it may be an email address, typed in its place.
        where = "That organization has no" if named is not None else "No organization has a"
        raise LoaderError(Code.CUSTOMER_UNKNOWN, f"{where} customer with exactly that ID.")
    if len(organizations) > 1:
        cause = f"Organizations {', '.join(organizations)} each have a customer with that ID."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Choose with --organization.")
    return organizations[0]
