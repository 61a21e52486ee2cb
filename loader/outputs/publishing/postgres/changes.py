"""Works out which rows the server lacks.

Rows are replaced in groups that share one column's value, such as all the items of a booking. The
data folder keeps a digest of each group as it was last sent, and a group is sent again when its
digest differs. An incremental model's `_load_id` shows which groups can differ, so the others are
not read. Without the earlier digests, a table that differs is sent whole.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from loader.base import sql
from loader.outputs.publishing.contents import PublishedColumn, PublishedTable
from loader.outputs.publishing.postgres import column_types
from loader.outputs.publishing.postgres.schemas import Held
from loader.warehouse.database import Connection

# With more changed groups than this, it is quicker to send the whole table.
_MOST_GROUPS = 200_000
# The number of rows, and the sum of their hashes.
Digest = tuple[int, int]


@dataclass(frozen=True)
class Change:
    # DuckDB's SQL for the rows to insert, after `from`.
    rows: str
    # The groups whose rows are deleted first, as text. None stands for all of them.
    groups: list[str | None] | None
    digest: Digest


def group_column(table: PublishedTable) -> PublishedColumn | None:
    names = ["booking_key", *table.primary_key[:1], "customer_id", "item_key"]
    if table.generation and not table.unique_key:  # The model only appends loads.
        names = ["_load_id"]
    named = [column for name in names for column in table.columns if column.name == name]
    dates = [column for column in table.columns if column.type == "DATE"]
    plain = ("text", "date", "integer", "bigint")
    return next((column for column in named + dates if column_types.of(column) in plain), None)


def digests_file(kept: Path, table: PublishedTable, digest: Digest) -> Path:
    """It is named for the rows that it describes, so a killed run cannot leave a misleading one."""
    column = group_column(table)
    identity = repr((table.name, column and (column.name, column.type), digest))
    return kept / f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}.parquet"


@dataclass(frozen=True)
class Comparison:
    """Compares one table of the published file with what the server holds of it."""

    file: Connection
    table: PublishedTable
    # All the file's tables.
    among: Sequence[PublishedTable]
    # The folder of digests.
    kept: Path

    def change(self, held: Held | None) -> Change:
        """`held` is None if nothing can be assumed about the server's rows."""
        path = held and digests_file(self.kept, self.table, held.digest)
        earlier = f"read_parquet({sql.text(str(path))})" if path and path.exists() else None
        if held and earlier and (change := self._since_last_load(held, earlier)):
            return change

        rows = self.table.relation
        if self.table.is_view:
            self.file.execute(f"create or replace temp table new_rows as from {rows}")
            rows = "temp.new_rows"
        self._make_digests(rows)
        digest = self._keep("from temp.digests")
        if held and held.digest == digest:
            return Change(f"{rows} where false", [], digest)
        change = self._differences(rows, earlier, digest) if earlier else None
        return change or Change(rows, None, digest)

    def _since_last_load(self, held: Held, earlier: str) -> Change | None:
        table, column = self.table, group_column(self.table)
        is_continued = (held.generation, held.blanked) == (table.generation, table.blanked)
        if not (table.generation and column and is_continued and held.load_id <= table.load_id):
            return None
        # A booking that lost all its items has no new item. So the bookings say what changed too.
        related = [
            other
            for other in (self.among if table.unique_key else [table])
            if other.unique_key == table.unique_key
            and column.name in (c.name for c in other.columns)
        ]
        touched = " union ".join(
            f"select distinct {self._value} as value from {other.relation} "
            f"where _load_id > {held.load_id}"
            for other in related
        )
        self.file.execute(
            f"""
            create or replace temp table touched as {touched};
            create or replace temp table new_rows as
            from {table.relation} where {self._value} in (from temp.touched)
            """
        )
        self._make_digests("temp.new_rows")
        digest = self._keep(
            f"from {earlier} anti join temp.touched using (value) union all from temp.digests"
        )
        # A deleted row leaves no newer load, as when an import is reversed. Then compare all rows.
        if self.file.execute(f"select count(*) from {table.relation}").fetchall() != [digest[:1]]:
            return None
        before = f"(from {earlier} semi join temp.touched using (value))"
        return self._differences("temp.new_rows", before, digest)

    def _differences(self, rows: str, earlier: str, digest: Digest) -> Change | None:
        """None if the whole table must be sent."""
        [(count,)] = self.file.execute(
            f"""
            create or replace temp table changed as
            select coalesce(digests.value, earlier.value) as value, earlier.row_count > 0 as is_held
            from temp.digests full join {earlier} as earlier
                on digests.value is not distinct from earlier.value
            where (digests.row_count, digests.digest)
                is distinct from (earlier.row_count, earlier.digest)
            """
        ).fetchall()
        if not (column := group_column(self.table)) or count > _MOST_GROUPS:
            return None
        text = column_types.as_sent(PublishedColumn("value", column.type))
        held = self.file.execute(
            f"select ({text})::text from temp.changed where is_held"
        ).fetchall()
        is_changed = (
            f"exists (from temp.changed where changed.value is not distinct from own.{self._value})"
        )
        return Change(f"{rows} as own where {is_changed}", [value for (value,) in held], digest)

    def _make_digests(self, rows: str) -> None:
        names = sql.names(column.name for column in self.table.columns)
        self.file.execute(
            f"""
            create or replace temp table digests as
            select
                {self._value} as value,
                count(*) as row_count,
                cast(sum(hash(hash({names}))) % {2**63} as bigint) as digest
            from {rows} group by 1
            """
        )

    def _keep(self, digests: str) -> Digest:
        """Save the groups' digests. Returns that of the whole table."""
        total = f"select coalesce(sum(row_count), 0), coalesce(sum(digest) % {2**63}, 0)"
        [(count, summed)] = self.file.execute(f"{total} from ({digests})").fetchall()
        path = digests_file(self.kept, self.table, (count, summed))
        if not path.exists():
            draft = path.with_suffix(".new")
            self.file.execute(f"copy ({digests}) to {sql.text(str(draft))} (format parquet)")
            draft.replace(path)
        return count, summed

    @property
    def _value(self) -> str:
        return sql.name(column.name) if (column := group_column(self.table)) else "0"
