"""One night: pull every source, collect the inboxes, build, publish, and keep the file lean."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from loader import files, privacy, progress
from loader.databridge import jobs
from loader.databridge.pull import Outcome
from loader.errors import LoaderError
from loader.failures import as_error
from loader.operations import snapshot
from loader.project import dbt
from loader.project import folder as project_folder
from loader.publishing.publish import Publication, publish
from loader.receiver import collecting as receiver
from loader.settings import Settings
from loader.warehouse import database, rewrite

if TYPE_CHECKING:
    from loader.inboxes.results import Collection


@dataclass
class Night:
    outcomes: list[Outcome] = field(default_factory=list)
    # None if the night ended before the inboxes' turn.
    collections: list[Collection] | None = None
    received: receiver.Collected = field(default_factory=receiver.Collected)
    warned_tests: list[str] = field(default_factory=list)
    publication: Publication | None = None
    # A failure that is no one source's.
    error: LoaderError | None = None

    @property
    def errors(self) -> list[LoaderError]:
        pulling = [outcome.error for outcome in self.outcomes]
        collecting = [error for inbox in self.collections or [] for error in inbox.errors]
        received = [error for error in self.received.errors if error is not self.error]
        return list(filter(None, [*pulling, *collecting, *received, self.error]))


def pull(
    sources: jobs.Sources, settings: Settings, folder: Path, bootstrap: str | None = None
) -> list[Outcome]:
    """A pull, and what must follow any pull."""
    with database.sole_writer(folder, settings.warehouse.wait_seconds):
        with files.writing_in(Path()):
            project_folder.keep_current(Path())
        with privacy.kept_up(settings, folder) as connection:
            outcomes = jobs.pull_into(connection, sources, settings, folder, bootstrap)
            snapshot.write(connection, folder)
    return outcomes


def collect(
    names: Sequence[str], settings: Settings, folder: Path, retry: bool = False
) -> list[Collection]:
    if not names:
        return []
    from loader.inboxes import jobs as inboxes

    return inboxes.collect(names, settings, folder, retry)


def run(sources: jobs.Sources, settings: Settings, folder: Path) -> Night:
    night, wait = Night(), settings.warehouse.wait_seconds
    try:
        with database.sole_writer(folder, wait):
            night.outcomes = pull(sources, settings, folder)
            night.collections = collect(list(settings.inboxes), settings, folder)
            night.received = receiver.collect(settings, folder)
            try:
                _build_and_publish(night, settings, folder)
            except Exception as problem:
                night.error = as_error(problem)
            night.error = night.error or next(iter(night.received.failures), None)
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
