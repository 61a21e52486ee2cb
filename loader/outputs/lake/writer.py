"""Writes one export to a lake: first its files, then the commit that makes them visible."""

import json
import re
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.landing import customer_tables
from loader.landing.logical_types import ZONES
from loader.outputs.lake import commits, parquet_files
from loader.outputs.lake.commits import Commit, LoaderState
from loader.outputs.lake.history import WarehouseHistory, digest
from loader.outputs.lake.parquet_files import LakeFile
from loader.outputs.lake.storage import LakeStorage
from loader.warehouse import blankings
from loader.warehouse.database import Connection

_NUMBERED = re.compile(r".*/lake_(load|batch|edition|close)=(\d+)/([^/]+)")


@dataclass
class LakeExport:
    commit: int = 0
    loads: int = 0
    rows: int = 0
    files: int = 0
    # Earlier files that were written again without their erased personal data.
    rewritten_files: int = 0


class LakeWriter:
    def __init__(self, connection: Connection, store: LakeStorage, work: Path) -> None:
        self.connection, self.store, self.work = connection, store, work
        self.history, self.tables = WarehouseHistory(connection), parquet_files.tables(connection)
        self.done = LakeExport()

    def register(self) -> Commit:
        """Claim the organizations before any file of theirs is written."""
        head, organizations = commits.latest(self.store), self.history.organizations
        if self.history.state_in(head).organizations == organizations:
            return head
        return commits.append(
            self.store,
            self.history.identity,
            lambda head: replace(self.history.state_in(head), organizations=organizations),
            {},
        )

    def write(self, head: Commit) -> LakeExport:
        old = head.loaders[self.history.identity]
        new, notes = self._current_state(old), f"loaders/{old.number}"
        unfinished, counts = f"{notes}/unfinished", f"{notes}/filled.json"
        noted = self.store.names(notes)
        if unfinished in noted:
            self._remove_uncommitted(old)
        if new != old:
            new = replace(new, edition=old.edition + 1)
            self._put_text(unfinished, "")
            filled = json.loads(self.store.read(counts)) if counts in noted else {}
            new = replace(new, tables=self._write_tables(old, new, filled))
            self._put_text(counts, json.dumps(filled))
            head = self._commit(old, new)
            # A build that is starting may still want the edition before this one.
            if old.edition > 1:
                for part in parquet_files.of_edition(replace(old, edition=old.edition - 1)):
                    self.store.remove(part.name)
        if new != old or unfinished in noted:
            self.store.remove(unfinished)
        self.done.commit, self.done.loads = head.number, new.load_id - old.load_id
        return self.done

    def _current_state(self, old: LoaderState) -> LoaderState:
        def found(query: str) -> list[tuple[str, ...]]:
            return self.connection.execute(query).fetchall()

        hashes = "select md5(string_agg(held::varchar order by held::varchar)) from ops.{} as held"
        proper = {zone.lower(): zone for zone in ZONES}
        sent = found("select distinct timeZone from raw.organization where timeZone != ''")
        return replace(
            old,
            load_id=self.history.load_id,
            batch_id=max((batch[0] for batch in self.history.facts["batches"]), default=0),
            state=digest([found(hashes.format(name)) for name in parquet_files.MUTABLE]),
            lineage=self.history.summary(),
            blanked=blankings.latest(self.connection),
            zones={z: proper[z.lower()] for (z,) in sent if proper.get(z.lower(), z) != z},
            closes=parquet_files.close_digests(self.connection),
        )

    def _write_tables(
        self, old: LoaderState, new: LoaderState, filled: dict[str, int]
    ) -> list[str]:
        personal = {table.label for table in customer_tables.tables(self.connection)}
        # `tables` leaves out the screening tables once they are empty.
        personal.update(customer_tables.SCREENING)
        written = set(old.tables)
        masked = parquet_files.masked_loads(self.connection)
        for table in self.tables:
            exported = parquet_files.last_exported(table, old)
            may_be_masked = bool(masked) and table.key == "_run_id"
            is_blanked = (table.label in personal or may_be_masked) and old.blanked != new.blanked
            due = list(
                parquet_files.after(self.connection, table, old, 0 if is_blanked else exported)
            )
            if is_blanked:
                self._remove_emptied(parquet_files.loader_folder(table, old), due, filled)
            for part in due:
                if part.number > exported:
                    self.done.files += 1
                    self.done.rows += part.row_count
                elif part.number in masked or (
                    table.label in personal and part.filled < filled.get(part.name, part.filled + 1)
                ):
                    self.done.rewritten_files += 1
                else:
                    continue
                self._put_rows(part)
                written.add(table.label)
                if table.label in personal:
                    filled[part.name] = part.filled
        closes = [key for key, lines in new.closes.items() if lines != old.closes.get(key)]
        frozen = [parquet_files.of_close(new, close_id) for close_id in closes]
        self.done.files += len(frozen)
        for part in (*frozen, *parquet_files.of_edition(new)):
            self._put_rows(part)
            written.add(part.table.label)
        return sorted(written)

    def _remove_emptied(self, folder: str, left: list[LakeFile], filled: dict[str, int]) -> None:
        """Remove the files with no rows left: in some tables, erasure deletes whole rows."""
        for name in filled.keys() - {part.name for part in left}:
            if name.startswith(f"{folder}/"):
                self.store.remove(name)
                del filled[name]

    def _commit(self, old: LoaderState, new: LoaderState) -> Commit:
        def change(head: Commit) -> LoaderState:
            # `new` is there already if our commit was stored but the storage's answer was lost.
            if head.loaders.get(self.history.identity) not in (old, new):
                cause = "A copy of this warehouse exported to the lake at the same time."
                raise LoaderError(Code.LAKE_CONFLICT, cause)
            return new

        columns = parquet_files.ops_columns(self.connection)
        return commits.append(self.store, self.history.identity, change, columns)

    def _remove_uncommitted(self, old: LoaderState) -> None:
        """Remove what a killed export left, since after a restore its numbers may be used again."""
        kept: dict[str, Container[int]] = {
            "load": range(old.load_id + 1),
            "batch": range(old.batch_id + 1),
            "edition": (old.edition - 1, old.edition),
            "close": old.closes,
        }
        for name in self.store.names("raw") + self.store.names("ops"):
            if f"/lake_loader={old.number}/" in name and (found := _NUMBERED.fullmatch(name)):
                level, number, file = found.groups()
                if int(number) not in kept[level] or file.startswith("."):
                    self.store.remove(name)

    def _put_rows(self, part: LakeFile) -> None:
        file = self.work / "part.parquet"
        options = "format parquet, compression zstd, use_tmp_file false"
        self.connection.execute(f"copy ({part.query}) to {sql.text(str(file))} ({options})")
        self.store.put(part.name, file)

    def _put_text(self, name: str, text: str) -> None:
        (self.work / "note").write_text(text, "utf-8")
        self.store.put(name, self.work / "note")
