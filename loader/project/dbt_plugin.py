"""Loaded by dbt through profiles.yml, to speed it up and say why a warehouse cannot be built."""

from __future__ import annotations

import gc
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.factory import FACTORY
from dbt.config.runtime import RuntimeConfig
from dbt_common.exceptions import DbtRuntimeError

from loader.base import settings
from loader.base.errors import LoaderError
from loader.dbt_runner import builds
from loader.landing import import_tables, kinds
from loader.project import shortcuts
from loader.warehouse import database, freezing


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        """Called once the project is parsed, before the first node runs."""
        project = getattr(FACTORY.lookup_adapter("duckdb"), "config", None)
        if isinstance(project, RuntimeConfig):  # `dbt debug` connects with a profile alone.
            shortcuts.take(Path(project.project_target_path, "jinja"))
        # dbt's modules and manifest live to its end, so garbage collection can skip them.
        gc.freeze()

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Called before dbt connects, which would create an empty file or fail on a held one."""
        path = Path(creds.path).expanduser()
        try:
            if path.exists():
                with database.connect(path, settings.load().warehouse.wait_seconds) as connection:
                    database.migrate(connection)
                    import_tables.prepare(connection, kinds.every().values())
                    if (build := builds.last(connection)).is_publishable:
                        freezing.freeze_restored_closes(connection, build.passed_load_id)
                    if database.rows(connection, "select 1 from ops.packages limit 1"):
                        return
        except LoaderError as error:
            raise DbtRuntimeError(str(error)) from None
        raise DbtRuntimeError(f"Nothing is loaded in {path} yet. Run `loader pull` first.")
