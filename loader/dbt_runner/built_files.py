"""`dbt_state.files`: the checksums of the project's files as the last `dbt build` found them.

The loader's dbt plugin records them, so they are known however the build was started.
"""

from __future__ import annotations

import json
import time
from pathlib import Path

import duckdb

from loader.dbt_runner import project_digest
from loader.warehouse.database import Connection


def record(connection: Connection, project: Path, invocation_id: str, started_at: float) -> None:
    """A file that was saved since dbt started is left out, since dbt may have read it before."""
    checksums = {
        name: checksum
        for name, checksum in project_digest.of_each_file(project).items()
        if not started_at < (project / name).stat().st_mtime <= time.time()
    }
    connection.execute("create schema if not exists dbt_state")
    connection.execute(
        "create or replace table dbt_state.files as select ? as invocation_id, ? as checksums",
        [invocation_id, json.dumps(checksums)],
    )


def why_outdated(connection: Connection, project: Path) -> str | None:
    """Only dbt knows what an edit changes, so any file that differs from the build's counts."""
    try:
        [(invocation_id, text)] = connection.execute("from dbt_state.files").fetchall()
        # dbt writes its results last, so they also prove that the build ran to its end.
        results = json.loads((project / "target/run_results.json").read_bytes())
        is_last_command = results["metadata"]["invocation_id"] == invocation_id
    except (duckdb.CatalogException, OSError, ValueError, LookupError):
        is_last_command = False
    if not is_last_command or not (now := project_digest.of_each_file(project)):
        return "A seed or a model may have changed since the last build."
    changed = sorted(name for name, _ in now.items() ^ json.loads(text).items())
    return f"{changed[0]} has changed since the last build." if changed else None
