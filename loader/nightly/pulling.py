"""A pull, with what comes before and after it. The pull itself is in `loader/pull/`."""

from __future__ import annotations

from pathlib import Path

from loader.base import files
from loader.base.settings import Settings
from loader.dbt_runner import folder as project_folder
from loader.maintenance import upkeep
from loader.nightly import snapshot
from loader.pull import steps
from loader.pull.steps import Outcome
from loader.warehouse import database


def pull(
    sources: steps.Sources, settings: Settings, folder: Path, bootstrap: str | None = None
) -> list[Outcome]:
    """Update the project's models, pull, do the upkeep, and save the state for `status`."""
    with database.sole_writer(folder, settings.warehouse.wait_seconds):
        with files.writing_in(Path()):
            project_folder.keep_current(Path())
        with upkeep.kept_up(settings, folder) as connection:
            outcomes = steps.pull_into(connection, sources, settings, folder, bootstrap)
            snapshot.write(connection, folder)
    return outcomes
