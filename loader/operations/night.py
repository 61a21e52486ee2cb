"""One night: pull every source, build, publish, and keep the file lean."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from loader import files, privacy, progress
from loader.databridge import jobs
from loader.databridge.pull import Outcome
from loader.errors import LoaderError
from loader.failures import as_error
from loader.operations import snapshot
from loader.project import dbt
from loader.project import folder as project_folder
from loader.publishing.publish import Publication, publish
from loader.settings import Settings
from loader.warehouse import database, rewrite


@dataclass
class Night:
    outcomes: list[Outcome] = field(default_factory=list)
    warned_tests: list[str] = field(default_factory=list)
    publication: Publication | None = None
    # A failure that is no one source's.
    error: LoaderError | None = None

    @property
    def errors(self) -> list[LoaderError]:
        return list(filter(None, [*(outcome.error for outcome in self.outcomes), self.error]))


def pull(
    sources: jobs.Sources, settings: Settings, folder: Path, bootstrap: str | None = None
) -> list[Outcome]:
    """A pull, and what must follow any pull."""
    with database.sole_writer(folder, settings.warehouse.wait_seconds):
        with files.writing_in(Path()):
            project_folder.keep_current(Path())
        outcomes = jobs.pull(sources, settings, folder, bootstrap)
        privacy.upkeep(settings, folder)
        snapshot.save(folder, settings.warehouse.wait_seconds)
    return outcomes


def run(sources: jobs.Sources, settings: Settings, folder: Path) -> Night:
    night, wait = Night(), settings.warehouse.wait_seconds
    try:
        with database.sole_writer(folder, wait):
            night.outcomes = pull(sources, settings, folder)
            try:
                _build_and_publish(night, settings, folder)
            except Exception as problem:
                night.error = as_error(problem)
            snapshot.save(folder, wait)
    except Exception as problem:
        night.error = night.error or as_error(problem)
    return night


def _build_and_publish(night: Night, settings: Settings, folder: Path) -> None:
    if not any(source.landed_cursor for source in snapshot.last_saved(folder).sources.values()):
        return
    progress.say("Building")
    with files.writing_in(Path()):  # dbt's log can quote a row.
        night.warned_tests = dbt.run(["build"], Path())
    progress.say("Publishing")
    night.publication = publish(settings, folder)
    rewrite.compact_if_grown(folder, settings.warehouse.wait_seconds)
