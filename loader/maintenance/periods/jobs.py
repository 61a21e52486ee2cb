"""Opens the warehouse for one month, and takes it through its close and its pack."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from loader.base.errors import Code, LoaderError
from loader.base.months import days_of
from loader.base.settings import Settings
from loader.maintenance.periods import building, closing, findings, packs
from loader.maintenance.periods.findings import Finding
from loader.maintenance.periods.month import Month, named
from loader.warehouse import database
from loader.warehouse.database import Connection


@contextmanager
def built(
    settings: Settings, folder: Path, organization: str | None, month: str
) -> Iterator[tuple[Connection, Month]]:
    days_of(month)  # A mistyped month should not cost a build.
    with building.up_to_date(folder, settings.warehouse.wait_seconds) as connection:
        yield connection, named(connection, organization, month)


@contextmanager
def as_closed(
    settings: Settings, folder: Path, organization: str | None, month: str, wanted: int | None
) -> Iterator[tuple[Connection, Month, int | None]]:
    """The month with the close to show, or None if it is open. A stored pack needs no build."""
    with database.opened(database.existing(folder), settings.warehouse.wait_seconds) as connection:
        own = named(connection, organization, month)
        if (chosen := wanted or own.close_id) in packs.stored_closes(connection, own):
            yield connection, own, chosen
            return
    if chosen != own.close_id:
        raise LoaderError(Code.PERIOD_INVALID, f"Close {chosen} has no pack of {own}.")
    with built(settings, folder, organization, month) as (connection, own):
        if own.close_id:
            packs.store_if_missing(connection, own, own.close_id)
        yield connection, own, own.close_id


@contextmanager
def reopened(
    settings: Settings, folder: Path, organization: str | None, month: str, reason: str
) -> Iterator[tuple[Connection, Month]]:
    """Reopen a month. One that is not closed is refused without a build."""
    days_of(month)
    with database.opened(database.existing(folder), settings.warehouse.wait_seconds) as connection:
        closing.require_closed(named(connection, organization, month))
    with built(settings, folder, organization, month) as (connection, own):
        closing.reopen(connection, own, reason)
        yield connection, own


def close(
    connection: Connection,
    folder: Path,
    month: Month,
    accept: str | None,
    reason: str | None,
    review: Callable[[list[Finding]], None],
) -> tuple[int, list[Finding]]:
    """Returns the close and the problems that it accepted. `review` sees any problems first."""
    if month.close_id:
        packs.store_if_missing(connection, month, month.close_id)
        return month.close_id, []
    found = findings.of(connection, folder, month)
    if problems := [finding for finding in found if finding.stops_the_close]:
        review(found)
    return closing.close(connection, month, found, accept, reason), problems


def pack(
    connection: Connection, folder: Path, month: Month, close_id: int | None, output: Path | None
) -> Path:
    """The pack of that close or, with none, a draft."""
    if close_id:
        return packs.write(connection, month, close_id, folder, output)
    found = findings.of(connection, folder, month)
    return packs.write_draft(connection, month, found, folder, output)
