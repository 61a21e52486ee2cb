"""Sends a night to PostgreSQL in one transaction, so that its readers see all of it or none."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from psycopg.sql import Literal

from loader.base import files, scratch, sql
from loader.base.errors import Code, LoaderError
from loader.outputs.publishing import contents
from loader.outputs.publishing.contents import PublishedTable
from loader.outputs.publishing.postgres import changes, column_types, server
from loader.outputs.publishing.postgres.schemas import Database, Held
from loader.warehouse.database import Connection

# In the data folder: the digests of the rows that were last sent.
DIGESTS = "published.digests"
_BLOCK_BYTES = 1 << 20


def send(file: Connection, url: str, prefix: str, folder: Path) -> int:
    """Returns the number of rows that were sent."""
    tables, kept = contents.tables(file), folder / DIGESTS
    files.make_private(kept)
    with server.connected(url) as connection, scratch.throwaway(folder) as work:
        target = Database(connection, prefix)
        sender = _Sender(file, target, tables, kept, work / "rows.csv")
        with connection.transaction():
            # Only one publisher at a time reads what is held, and changes it.
            connection.execute(
                "select pg_advisory_xact_lock(hashtext(%s))", [f"bridgehead {prefix}"]
            )
            target.claim(table.name.partition(".")[0] for table in tables)
            held = target.held()
            if "meta.cursors" in held:
                _check_organizations(file, target)
            for name in held.keys() - {table.name for table in tables}:
                with server.failing_plainly(name):
                    target.drop(name)
            count = sum(sender.update(table, held.get(table.name)) for table in tables)
        held = target.held()
        for name in (name for name in held if held[name].is_vacuum_due):
            connection.execute(f"vacuum (full, analyze) {target.relation(name)}")
            held[name].is_vacuum_due = False
            target.record(name, held[name])
    current = {changes.digests_file(kept, table, held[table.name].digest) for table in tables}
    for path in set(kept.iterdir()) - current:
        path.unlink()
    return count


def _check_organizations(file: Connection, target: Database) -> None:
    """Two warehouses must not take turns at overwriting one database."""
    query, cursors = "select organization_id from ", target.relation("meta.cursors")
    ours = file.execute(f"{query} meta.cursors").fetchall()
    if others := sorted(set(target.server.execute(f"{query} {cursors}").fetchall()) - set(ours)):
        cause = (
            f"PostgreSQL has the marts of organization {others[0][0]}, which is not loaded here."
        )
        advice = (
            "Publish to another database, or set `postgres_prefix` under [publish]. "
            f"To replace those marts, first run `truncate {cursors}` there."
        )
        raise LoaderError(Code.PUBLISH_REFUSED, cause, advice=advice)


@dataclass(frozen=True)
class _Sender:
    file: Connection
    target: Database
    tables: Sequence[PublishedTable]
    kept: Path
    csv: Path

    def update(self, table: PublishedTable, held: Held | None) -> int:
        """Make one table equal to the file's. Returns the number of rows that were sent."""
        with server.failing_plainly(table.name):
            if held:
                change, count = self._bring_up_to_date(table, held)
            else:
                change, count = self._add(table)
            self.target.add_key(table)
            described = hashlib.sha256(
                repr((table.description, table.columns)).encode()
            ).hexdigest()
            if not held or held.descriptions_digest != described:
                self.target.describe(table)
            is_due = held and (held.is_vacuum_due or held.blanked not in (None, table.blanked))
            now = Held(
                primary_key=table.primary_key,
                descriptions_digest=described,
                generation=table.generation,
                load_id=table.load_id,
                blanked=table.blanked,
                digest=change.digest,
                is_vacuum_due=bool(is_due),
            )
            self.target.record(table.name, now)
        return count

    def _add(self, table: PublishedTable) -> tuple[changes.Change, int]:
        self.target.create(table)
        change = self._change(table, None)
        count = self._insert(table, change, is_new=True)
        column = changes.group_column(table)
        if table.unique_key and column and [column.name] != table.primary_key[:1]:
            self.target.add_index(table, column.name)
        return change, count

    def _bring_up_to_date(self, table: PublishedTable, held: Held) -> tuple[changes.Change, int]:
        is_intact = held.file_node == self.target.file_node(table.name)
        is_reshaped = self.target.alter(table)
        if held.primary_key != table.primary_key:
            self.target.drop_key(table)
        change = self._change(table, held if is_intact and not is_reshaped else None)
        self._delete(table, change)
        return change, self._insert(table, change, is_new=False)

    def _change(self, table: PublishedTable, held: Held | None) -> changes.Change:
        return changes.Comparison(self.file, table, self.tables, self.kept).change(held)

    def _delete(self, table: PublishedTable, change: changes.Change) -> None:
        """TRUNCATE would be quicker, but a reader in mid-transaction would then see no rows."""
        delete = f"delete from {self.target.relation(table.name)}"
        if change.groups is None:
            self.target.server.execute(delete)
        elif change.groups and (column := changes.group_column(table)):
            name, values = sql.name(column.name), Literal(change.groups).as_string()
            delete += f" where {name} = any({values}::{column_types.of(column)}[])"
            self.target.server.execute(delete + f" or {name} is null" * (None in change.groups))

    def _insert(self, table: PublishedTable, change: changes.Change, is_new: bool) -> int:
        values = ", ".join(map(column_types.as_sent, table.columns))
        # Unquoted and alone on its line, the text `\.` would end the data.
        quoting = ", force_quote *" if len(table.columns) == 1 else ""
        [(count,)] = self.file.execute(
            f"copy (select {values} from {change.rows}) to {sql.text(str(self.csv))} "
            f"(format csv, header false, new_line '\\n'{quoting})"
        ).fetchall()
        if count:
            names = sql.names(column.name for column in table.columns)
            statement = (
                f"copy {self.target.relation(table.name)} ({names}) from stdin "
                f"(format csv, freeze {is_new})"
            )
            with self.target.server.cursor().copy(statement) as copy, self.csv.open("rb") as rows:
                while block := rows.read(_BLOCK_BYTES):
                    copy.write(block)
        return int(count)
