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
from loader.outputs.reading import Mart, newest_marts, relation
from loader.warehouse.database import Connection

# Being listed in this schema is itself personal data, so it needs --personal-data.
_PRIVATE = "compliance"


@dataclass(frozen=True)
class ExportableMarts:
    connection: Connection
    # Each as `schema.name`.
    names: list[str]
    withheld: frozenset[str]

    def mart(self, name: str) -> Mart:
        return Mart(name, queries.columns(self.connection, f"from {relation(name)}"), self.withheld)


@contextmanager
def opened(request: ExportRequest) -> Iterator[ExportableMarts]:
    publish = request.settings.publish
    with (
        scratch.folder(Path(tempfile.gettempdir())) as spill,
        newest_marts(request.settings, request.data) as marts,
    ):
        # By default a large sort spills to the database's folder, which may be shared or read-only.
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
