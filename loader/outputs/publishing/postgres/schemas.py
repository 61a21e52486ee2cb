"""Creates and alters the schemas and tables. A table is never replaced, so its grants stay."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.outputs.publishing.contents import PublishedTable
from loader.outputs.publishing.postgres import column_types
from loader.outputs.publishing.postgres.server import Server

# The comment on a schema that makes it ours.
MARK = "Published by Bridgehead."
_LONGEST_NAME = 63
_SCHEMA = """
    select
        obj_description(schemas.oid, 'pg_namespace'),
        pg_get_userbyid(nspowner) = current_user and nspname != 'public' and not exists (
            select from pg_depend
            where refclassid = 'pg_namespace'::regclass and refobjid = schemas.oid
                and classid != 'pg_default_acl'::regclass
        )
    from pg_namespace as schemas where nspname = %s
"""
_COLUMNS = """
    select attname, format_type(atttypid, atttypmod) from pg_attribute
    where attrelid = to_regclass(%s) and attnum > 0 and not attisdropped
"""


class Held(msgspec.Struct):
    """What the server holds of one mart. It commits with the mart's rows."""

    # The number of the table's file, which changes if someone replaces or truncates the table.
    file_node: int | None = None
    primary_key: list[str] = []
    descriptions_digest: str = ""
    # As the published file had them when the rows were sent.
    generation: str | None = None
    load_id: int = 0
    blanked: str | None = None
    # Identifies the rows. See `changes`.
    digest: tuple[int, int] = (0, 0)
    # Whether its deleted rows may still hold personal data that must go.
    is_vacuum_due: bool = False


@dataclass(frozen=True)
class Database:
    server: Server
    prefix: str

    def relation(self, name: str) -> str:
        schema, _, table = name.partition(".")
        return f"{sql.name(self.prefix + schema)}.{sql.name(table)}"

    def claim(self, schemas: Iterable[str]) -> None:
        """Take each schema that is absent, or is empty and the user's own. Refuse any other."""
        for name in sorted(self.prefix + schema for schema in {*schemas, "bridgehead"}):
            _check_length(name)
            found = self.server.execute(_SCHEMA, [name]).fetchone()
            if found and (found[0] or "").startswith(MARK):
                continue
            if found and not found[1]:
                cause = f"PostgreSQL has a schema named {name} that is not Bridgehead's."
                advice = "Publish to another database, or set `postgres_prefix` under [publish]."
                raise LoaderError(Code.PUBLISH_REFUSED, cause, advice=advice)
            if not found:
                self.server.execute(f"create schema {sql.name(name)}")
            self.server.execute(f"comment on schema {sql.name(name)} is {sql.text(MARK)}")
        self.server.execute(
            f"create table if not exists {self._record} (name text primary key, held jsonb)"
        )

    def held(self) -> dict[str, Held]:
        """Leaves out a table that someone has dropped since."""
        found = self.server.execute(f"select name, held from {self._record}").fetchall()
        recorded = {name: msgspec.convert(held, Held) for name, held in found}
        return {name: held for name, held in recorded.items() if self.file_node(name)}

    def record(self, name: str, held: Held) -> None:
        held.file_node = self.file_node(name)
        self.server.execute(
            f"insert into {self._record} values (%s, %s) "
            "on conflict (name) do update set held = excluded.held",
            [name, msgspec.json.encode(held).decode()],
        )

    def file_node(self, name: str) -> int | None:
        query = "select pg_relation_filenode(to_regclass(%s))"
        node: int | None = self.server.execute(query, [self.relation(name)]).fetchall()[0][0]
        return node

    def create(self, table: PublishedTable) -> None:
        _check_length(table.name.partition(".")[2], table.name)
        columns = [self._definition(table, name) for name in self._types(table)]
        self.server.execute(f"create table {self.relation(table.name)} ({', '.join(columns)})")

    def alter(self, table: PublishedTable) -> bool:
        """Give the table today's columns. Returns whether any differed."""
        relation, wanted = self.relation(table.name), self._types(table)
        present: dict[str, str] = dict(self.server.execute(_COLUMNS, [relation]).fetchall())
        steps = [f"drop {sql.name(name)}" for name in present if present[name] != wanted.get(name)]
        steps += [
            f"add {self._definition(table, name)}"
            for name in wanted
            if wanted[name] != present.get(name)
        ]
        if steps:
            self.server.execute(f"alter table {relation} {', '.join(steps)}")
        return bool(steps)

    def drop(self, name: str) -> None:
        self.server.execute(f"drop table {self.relation(name)}")
        self.server.execute(f"delete from {self._record} where name = %s", [name])

    def drop_key(self, table: PublishedTable) -> None:
        for name in self._key_names(table):
            relation = self.relation(table.name)
            self.server.execute(f"alter table {relation} drop constraint {sql.name(name)}")

    def add_key(self, table: PublishedTable) -> None:
        """Does nothing if the table has one."""
        if (key := sql.names(table.primary_key)) and not self._key_names(table):
            self.server.execute(f"alter table {self.relation(table.name)} add primary key ({key})")

    def add_index(self, table: PublishedTable, column: str) -> None:
        self.server.execute(f"create index on {self.relation(table.name)} ({sql.name(column)})")

    def describe(self, table: PublishedTable) -> None:
        relation = self.relation(table.name)
        # The planner's statistics quote values, and an erasure could not remove those.
        for name in (sql.name(column.name) for column in table.columns if column.is_personal):
            self.server.execute(f"alter table {relation} alter {name} set statistics 0")
        texts = {f"table {relation}": table.description}
        texts |= {f"column {relation}.{sql.name(c.name)}": c.description for c in table.columns}
        self.server.execute(
            ";".join(f"comment on {name} is {sql.text(text or '')}" for name, text in texts.items())
        )

    @property
    def _record(self) -> str:
        return self.relation("bridgehead.tables")

    def _key_names(self, table: PublishedTable) -> list[str]:
        query = "select conname from pg_constraint where conrelid = %s::regclass and contype = 'p'"
        return [name for (name,) in self.server.execute(query, [self.relation(table.name)])]

    def _types(self, table: PublishedTable) -> dict[str, str]:
        return {column.name: column_types.of(column) for column in table.columns}

    def _definition(self, table: PublishedTable, name: str) -> str:
        _check_length(name, table.name)
        kind = self._types(table)[name]
        # Keys compare byte by byte, which makes their indexes several times faster.
        is_key = kind == "text" and name.endswith("_key")
        return f"{sql.name(name)} {kind}" + (' collate "C"' if is_key else "")


def _check_length(name: str, table: str | None = None) -> None:
    if len(name.encode()) > _LONGEST_NAME:
        cause = f"The name {name} is longer than the {_LONGEST_NAME} bytes that PostgreSQL keeps."
        raise LoaderError(Code.PUBLISH_REFUSED, cause, advice="Shorten it, and build.", table=table)
