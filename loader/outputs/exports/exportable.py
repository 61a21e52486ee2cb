"""The marts that may be exported, with their personal columns withheld."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from loader.base import progress, scratch, sql
from loader.base.writers import queries
from loader.outputs.exports.request import ExportRequest
from loader.outputs.publishing import newest_marts
from loader.warehouse.database import Connection

# That someone is in it at all is a personal detail.
_PRIVATE = "compliance"


@dataclass(frozen=True)
class Mart:
    name: str
    columns: dict[str, str]
    withheld: list[str]
    # Its rows, in no order. A withheld column stays, as nulls.
    query: str


@dataclass(frozen=True)
class ExportableMarts:
    connection: Connection
    # Each as `schema.name`.
    names: list[str]
    withheld: frozenset[str]

    def mart(self, name: str) -> Mart:
        relation = ".".join(map(sql.name, name.split(".", 1)))
        columns = queries.columns(self.connection, f"from {relation}")
        withheld = [column for column in columns if column.lower() in self.withheld]
        values = ", ".join(
            f"cast(null as {kind}) as {sql.name(column)}"
            if column in withheld
            else sql.name(column)
            for column, kind in columns.items()
        )
        return Mart(name, columns, withheld, f"select {values} from {relation}")


@contextmanager
def opened(request: ExportRequest) -> Iterator[ExportableMarts]:
    publish = request.settings.publish
    with (
        scratch.folder(Path(tempfile.gettempdir())) as spill,
        newest_marts.opened(request.settings, request.data) as marts,
    ):
        # A large sort would spill beside the database, in a folder that may be shared or read-only.
        marts.connection.execute(f"set temp_directory = {sql.text(str(spill))}")
        if marts.is_published_copy and request.personal_data and not publish.personal_data:
            progress.say("Warning: the published copy has no personal data to export.")
        schemas = [schema for schema in publish.schemas if schema != _PRIVATE]
        found = marts.connection.execute(
            "select table_schema || '.' || table_name from information_schema.tables "
            "where table_catalog = current_database() and list_contains(?, table_schema) "
            "order by 1",
            [[*schemas, _PRIVATE] if request.personal_data else schemas],
        ).fetchall()
        withheld = frozenset() if request.personal_data else marts.personal_columns
        yield ExportableMarts(marts.connection, [name for (name,) in found], withheld)
