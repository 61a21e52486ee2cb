"""Erases one customer permanently, on request."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.collect.receiver import collecting
from loader.landing import customer_tables
from loader.maintenance.privacy import (
    archived_files,
    blanking,
    details,
    free_text,
    held_packages,
    lakes,
    unreached,
    wipe,
)
from loader.outputs.publishing import copies, publish
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


@dataclass
class Erasure:
    organization_id: str
    customer_id: str
    # Rows with details, by table.
    rows: dict[str, int]
    # Archived originals, evidence and attachments that are redacted or deleted.
    files: int
    # Packages that wait to be loaded.
    held_packages: int = 0
    deleted_exports: list[str] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)


def preview(settings: Settings, folder: Path, customer: str, organization: str | None) -> Erasure:
    with database.opened(database.existing(folder), settings.warehouse.wait_seconds) as connection:
        holding = _held_in(folder, customer)
        organization = _organization_of(connection, customer, organization, holding)
        erased, matched = _find(connection, organization, customer)
        connection.execute("begin")
        plan = _blank(connection, erased, matched)
        connection.execute("rollback")
    plan.held_packages = holding[organization]
    return plan


def erase(settings: Settings, folder: Path, customer: str, organization: str | None) -> Erasure:
    wait_seconds = settings.warehouse.wait_seconds
    with database.sole_writer(database.existing(folder), wait_seconds):
        with database.opened(folder, wait_seconds) as connection:
            holding = _held_in(folder, customer)
            organization = _organization_of(connection, customer, organization, holding)
        # Once the waiting messages are imported, they are reached as any other rows are.
        for error in collecting.collect(settings, folder).errors:
            progress.say(f"Warning: {error.cause}")
        with database.opened(folder, wait_seconds) as connection:
            done = apply(connection, folder, organization, customer, datetime.now(UTC))
            erased = details.waiting(connection, folder)[-1]
            for warning in held_packages.follow(connection, folder):
                progress.say(f"Warning: {warning}")
        done.deleted_exports = list(map(str, wipe.finish(settings, folder)))
        stale = _refresh_copies(settings, folder)
        with database.opened(folder, wait_seconds) as connection:
            if failures := lakes.follow(connection, folder, settings.http):
                raise failures[0]
            done.unreached = [*stale, *unreached.places(connection, settings, folder, erased)]
    done.held_packages = holding[organization]
    return done


def apply(
    connection: Connection, folder: Path, organization: str, customer: str, when: datetime
) -> Erasure:
    """Record the erasure, blank the rows and audit it in one transaction. `wipe` must follow."""
    erased, matched = _find(connection, organization, customer)
    details.keep(folder, erased)
    with database.transaction(connection):
        done = _blank(connection, erased, matched)
        connection.execute(
            f"""
            insert into ops.erasures (organization_id, customer_id, erased_at)
            select organization_id, customer_id, ? from {blanking.CHOSEN}
            anti join ops.erasures using (organization_id, customer_id)
            """,
            [when],
        )
        counts = {"rows": done.rows, "files": done.files}
        audit.record(connection, "erase", organization, customer_id=customer, **counts)
    return done


def _refresh_copies(settings: Settings, folder: Path) -> list[str]:
    """Returns a sentence for each published copy that may still hold personal data."""
    with database.opened(folder, settings.warehouse.wait_seconds) as connection:
        behind, is_current = copies.behind_erasure(connection), publish.is_current(connection)
    # This also reaches a view of the user's that is published as a table, with no customer's ID.
    if settings.publish.personal_data and is_current and settings.publish.file(folder).exists():
        publish.publish(settings, folder)
    tried = {copy.destination: copy.error for copy in copies.refresh(settings, folder, behind)}
    places = []
    for name in behind:
        if error := tried.get(name):
            places.append(f"The marts in {name}, until the next `loader run`. {error.cause}")
        elif name not in tried:
            places.append(f"The marts in {name}, until a `loader run` that is set up for them.")
        elif name == copies.POSTGRES:
            places.append("PostgreSQL's write-ahead log, backups, and copies that its users made.")
        else:
            places.append("Earlier versions of the nightly files, if their storage keeps any.")
    return places


def _find(
    connection: Connection, organization: str, customer: str
) -> tuple[details.Details, list[free_text.Row]]:
    """Choose the customer. Returns their details, and the rows that are matched to them."""
    one = "select ?::varchar as organization_id, ?::varchar as customer_id"
    blanking.choose(connection, one, organization, customer)
    kept = free_text.usual_words(connection)
    kept |= free_text.reference_words(connection, organization, customer)
    matched = free_text.newly_matched(connection, blanking.CHOSEN) or []
    return details.of(connection, organization, customer, kept), matched


def _blank(
    connection: Connection, erased: details.Details, matched: list[free_text.Row]
) -> Erasure:
    """The caller holds the transaction."""
    organization, among = erased.organization_id, customer_tables.tables(connection)
    masked = "select distinct run_id, file_row from ops.redacted_rows"
    before = set(connection.execute(masked).fetchall())
    rows = Counter(blanking.blank(connection, among) | blanking.delete_exported(connection))
    named = free_text.mask_phrases(
        connection, free_text.tables(connection), organization, erased.phrases
    )
    rows += Counter({name: n for name, n in named.items() if not name.startswith("ops.")})
    if matched:
        rows |= Counter(free_text.mask_matched(connection, matched))
    runs = {run_id for run_id, _ in set(connection.execute(masked).fetchall()) - before}
    runs |= {row["run_id"] for row in matched}
    due = {*archived_files.of_chosen(connection, among), *archived_files.of_runs(connection, runs)}
    return Erasure(
        organization, erased.customer_id, dict(rows), archived_files.retire(connection, due)
    )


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
