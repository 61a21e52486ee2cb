"""Runs a declaration's `tidying` SQL, which cleans a table's text in ways that a mapping cannot."""

from __future__ import annotations

import duckdb

from loader.base.errors import Code, LoaderError
from loader.imports.readers.base import IncomingFile
from loader.warehouse.database import Connection


def tidy(connection: Connection, source: IncomingFile) -> None:
    for step in source.kind.tidying:
        try:
            found = connection.execute(step.query).fetchall()
        except (duckdb.ProgrammingError, duckdb.DataError):
            cause = "The `tidying` SQL in the input's declaration failed."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="See docs/own-inputs.md.") from None
        said = source.warnings if step.on_failure == "warn" else source.mismatches
        said += [str(row[0]) for row in found]
