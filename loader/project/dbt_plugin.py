"""Loaded by dbt through profiles.yml, to tune it and say why a warehouse cannot be built."""

from __future__ import annotations

import gc
import os
from contextlib import ExitStack
from datetime import UTC
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.factory import FACTORY
from dbt.config.runtime import RuntimeConfig
from dbt_common.exceptions import DbtRuntimeError
from dbt_common.invocation import get_invocation_id, get_invocation_started_at

from loader.base import files, settings
from loader.base.errors import LoaderError
from loader.dbt_runner import builds, built_files
from loader.landing import import_tables, kinds
from loader.project import shortcuts
from loader.warehouse import database, freezing

# About three million bookings. Two models that each sort this many rows can use up the default
# memory between them, and DuckDB gives every core to one model anyway.
MOST_ROWS_SIDE_BY_SIDE = 20_000_000


class Plugin(BasePlugin):
    _turn = ExitStack()

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        """Called once the project is parsed, before the first node runs."""
        if project := _project():
            shortcuts.take(Path(project.project_target_path, "jinja"))
        # dbt's modules and manifest live to its end, so garbage collection can skip them.
        gc.freeze()

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Called before dbt connects, which would create an empty file or fail on a held one."""
        path = Path(creds.path).expanduser()
        try:
            if path.exists():
                self._wait_for_the_workbench(path.parent)
                with database.connect(path, settings.load().warehouse.wait_seconds) as connection:
                    database.migrate(connection)
                    import_tables.prepare(connection, kinds.every().values())
                    if (build := builds.last(connection)).is_publishable:
                        freezing.freeze_restored_closes(connection, build.passed_load_id)
                    _limit_threads(connection, build)
                    if database.rows(connection, "select 1 from ops.packages limit 1"):
                        _record_files(connection, creds.schema)
                        return
        except LoaderError as error:
            raise DbtRuntimeError(str(error)) from None
        raise DbtRuntimeError(f"Nothing is loaded in {path} yet. Run `loader pull` first.")

    def configure_connection(self, conn: Any) -> None:
        """Called once dbt has the warehouse open."""
        self._turn.close()

    def _wait_for_the_workbench(self, folder: Path) -> None:
        """Wait until the workbench is idle. If the loader started this build, it has waited."""
        if "BRIDGEHEAD_BUILD" not in os.environ:
            self._turn.close()
            with files.writing_in(folder):
                self._turn.enter_context(database.turn(folder))


def _project() -> RuntimeConfig | None:
    """`dbt debug` connects with a profile alone."""
    project = getattr(FACTORY.lookup_adapter("duckdb"), "config", None)
    return project if isinstance(project, RuntimeConfig) else None


def _record_files(connection: database.Connection, schema: str) -> None:
    """Only a production build counts. The rule is that of the macro `is_development`."""
    if (project := _project()) and getattr(project.args, "which", None) == "build":
        named = project.vars.vars.get("production_schema", "main")
        if schema.lower() in ("main", str(named).lower()):
            started_at = get_invocation_started_at().replace(tzinfo=UTC).timestamp()
            root = Path(project.project_root)
            built_files.record(connection, root, get_invocation_id(), started_at)


def _limit_threads(connection: database.Connection, build: builds.Build) -> None:
    """Build one model at a time if each may have very many rows, unless `--threads` is given."""
    # A nightly build of changes reads only the new loads. Any other build may read them all.
    applied = build.passed_load_id if os.environ.get("BRIDGEHEAD_BUILD") == "changes" else 0
    query = "select coalesce(sum(source_count), 0) from ops.package_files where load_id > ?"
    [(rows,)] = connection.execute(query, [applied]).fetchall()
    project = _project()
    if project and rows > MOST_ROWS_SIDE_BY_SIDE and not getattr(project.args, "threads", None):
        project.threads = 1
