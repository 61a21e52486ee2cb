"""Sends a night to PostgreSQL in one transaction, so that its readers see all of it or none."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from loader.base import files, scratch
from loader.base.errors import Code, LoaderError
from loader.outputs.publishing import contents
from loader.outputs.publishing.contents import PublishedTable
from loader.outputs.publishing.postgres import changes, rows, server
from loader.outputs.publishing.postgres.schemas import Database, Held
from loader.warehouse.database import Connection

# In the data folder: the digests of the rows that were last sent.
DIGESTS = "published.digests"


def send(file: Connection, url: str, prefix: str, folder: Path) -> int:
    """Returns the number of rows that were sent."""
    tables, kept, count = contents.tables(file), folder / DIGESTS, 0
    files.make_private(kept)
    with server.connected(url) as connection, scratch.throwaway(folder) as work:
        target = Database(connection, prefix)
        with connection.transaction():
            held = _take_over(file, target, tables)
            trusted = [_reshape(target, table, held.get(table.name)) for table in tables]
            with _prepared(file, tables, trusted, kept, work) as deliveries:
                for delivery in deliveries:
                    with server.failing_plainly(delivery.table.name):
                        _deliver(target, delivery, held.get(delivery.table.name))
                    count += delivery.row_count
        held = target.held()
        for name in (name for name in held if held[name].is_vacuum_due):
            connection.execute(f"vacuum (full, analyze) {target.relation(name)}")
            held[name].is_vacuum_due = False
            target.record(name, held[name])
    current = {changes.digests_file(kept, table, held[table.name].digest) for table in tables}
    for path in set(kept.iterdir()) - current:
        path.unlink()
    return count


def _take_over(
    file: Connection, target: Database, tables: Sequence[PublishedTable]
) -> dict[str, Held]:
    """Claim the schemas, and drop the marts that are gone. Returns what the server held."""
    # Only one publisher at a time reads what is held, and changes it.
    lock = "select pg_advisory_xact_lock(hashtext(%s))"
    target.server.execute(lock, [f"bridgehead {target.prefix}"])
    target.claim(table.name.partition(".")[0] for table in tables)
    held = target.held()
    if "meta.cursors" in held:
        _check_organizations(file, target)
    for name in held.keys() - {table.name for table in tables}:
        with server.failing_plainly(name):
            target.drop(name)
    return held


def _check_organizations(file: Connection, target: Database) -> None:
    """Two warehouses must not take turns at overwriting one database."""
    query, cursors = "select organization_id from", target.relation("meta.cursors")
    ours = file.execute(f"{query} meta.cursors").fetchall()
    if others := set(target.server.execute(f"{query} {cursors}").fetchall()) - set(ours):
        cause = f"PostgreSQL has the marts of organization {min(others)[0]}, which is not here."
        advice = (
            "Publish to another database, or set `postgres_prefix` under [publish]. "
            f"To replace those marts, first run `truncate {cursors}` there."
        )
        raise LoaderError(Code.PUBLISH_REFUSED, cause, advice=advice)


def _reshape(target: Database, table: PublishedTable, held: Held | None) -> Held | None:
    """Create or alter the table. Returns `held` if its rows are still as they were sent."""
    with server.failing_plainly(table.name):
        if not held:
            target.create(table)
            return None
        is_intact = held.file_node == target.file_node(table.name)
        is_altered = target.alter(table)
        if held.primary_key != table.primary_key:
            target.drop_key(table)
        return held if is_intact and not is_altered else None


@contextmanager
def _prepared(
    file: Connection,
    tables: Sequence[PublishedTable],
    trusted: Sequence[Held | None],
    kept: Path,
    work: Path,
) -> Iterator[Iterator[rows.Delivery]]:
    """DuckDB works out the later tables' changes while the server takes in the earlier ones."""

    def prepare(number: int) -> rows.Delivery:
        change = changes.Comparison(file, tables[number], tables, kept).change(trusted[number])
        return rows.write(file, tables[number], change, work / f"{number}.csv")

    worker = ThreadPoolExecutor(1)
    try:
        yield worker.map(prepare, range(len(tables)))
    except BaseException:
        file.interrupt()
        raise
    finally:
        worker.shutdown(cancel_futures=True)


def _deliver(target: Database, delivery: rows.Delivery, held: Held | None) -> None:
    table = delivery.table
    if held:
        rows.delete(target, delivery)
    rows.insert(target, delivery, is_new=not held)
    target.add_key(table)
    column = changes.group_column(table)
    if not held and table.unique_key and column and [column.name] != table.primary_key[:1]:
        target.add_index(table, column.name)
    described = hashlib.sha256(repr((table.description, table.columns)).encode()).hexdigest()
    if not held or held.descriptions_digest != described:
        target.describe(table)
    # After an erasure, the deleted rows stay in the table's file until a full vacuum.
    is_vacuum_due = held and (held.is_vacuum_due or held.blanked not in (None, table.blanked))
    now = Held(
        primary_key=table.primary_key,
        descriptions_digest=described,
        generation=table.generation,
        load_id=table.load_id,
        blanked=table.blanked,
        digest=delivery.change.digest,
        is_vacuum_due=bool(is_vacuum_due),
    )
    target.record(table.name, now)
