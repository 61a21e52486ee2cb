"""The nightly run: pull every source, collect the inboxes, build, publish and deliver."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.base.failures import as_error
from loader.base.settings import Settings
from loader.collect.inboxes import jobs as inbox_jobs
from loader.collect.inboxes.results import InboxResult
from loader.collect.receiver import collecting as receiver
from loader.dbt_runner import builds, changes, dbt
from loader.dbt_runner import folder as project_folder
from loader.maintenance.privacy import following
from loader.nightly import passing_on, pulling, snapshot
from loader.outputs.publishing.copies import Copy
from loader.outputs.publishing.publish import Publication, publish
from loader.pull import steps
from loader.pull.steps import Outcome
from loader.warehouse import database, rewrite

if TYPE_CHECKING:
    from loader.outputs.ledgers.jobs import Result


@dataclass
class Night:
    outcomes: list[Outcome] = field(default_factory=list)
    # None if the run ended before it reached the inboxes.
    collections: list[InboxResult] | None = None
    received: receiver.ReceiverResult = field(default_factory=receiver.ReceiverResult)
    warned_tests: list[str] = field(default_factory=list)
    publication: Publication | None = None
    copies: list[Copy] = field(default_factory=list)
    deliveries: list[Result] = field(default_factory=list)
    # The name of the backup that was taken, if one was due.
    backup: str | None = None
    # A failure of the run as a whole, rather than of one source.
    error: LoaderError | None = None
    # It is also `error`, unless something failed before the backup did.
    backup_error: LoaderError | None = None

    @property
    def run_errors(self) -> list[LoaderError]:
        return list(dict.fromkeys(filter(None, [self.error, self.backup_error])))

    @property
    def delivery_errors(self) -> list[LoaderError]:
        return [error for result in self.deliveries if (error := result.error)]

    @property
    def errors(self) -> list[LoaderError]:
        pulling = [outcome.error for outcome in self.outcomes]
        collecting = [error for inbox in self.collections or [] for error in inbox.errors]
        received = [error for error in self.received.errors if error is not self.error]
        copying = [copy.error for copy in self.copies if copy.error is not self.error]
        own = [*pulling, *collecting, *received, *self.run_errors, *copying]
        return list(filter(None, [*own, *self.delivery_errors]))


def collect(
    inboxes: Sequence[str],
    settings: Settings,
    folder: Path,
    *,
    retry: bool = False,
    with_receiver: bool = True,
) -> tuple[list[InboxResult], receiver.ReceiverResult]:
    """Import what is new in these inboxes, then what the receiver has kept."""
    collections = inbox_jobs.collect(inboxes, settings, folder, retry) if inboxes else []
    received = receiver.collect(settings, folder) if with_receiver else receiver.ReceiverResult()
    if collections or received.outcomes:
        with suppress(LoaderError):  # The results already say why it cannot be opened.
            snapshot.save(database.existing(folder), wait_seconds=0)
    return collections, received


def run(sources: steps.Sources, settings: Settings, folder: Path) -> Night:
    night, wait = Night(), settings.warehouse.wait_seconds
    try:
        with database.sole_writer(folder, wait), changes.dbt_started(Path()) as started:
            night.outcomes = pulling.pull(sources, settings, folder)
            night.collections, night.received = collect(list(settings.inboxes), settings, folder)
            try:
                _build_and_publish(night, started, settings, folder)
                _deliver(night, settings, folder)
            except Exception as problem:
                night.error = as_error(problem)
            try:
                _back_up(night, settings, folder)
            except Exception as problem:
                night.backup_error = as_error(problem).at(step="backup")
                night.error = night.error or night.backup_error
            night.error = night.error or next(iter(night.received.failures), None)
            snapshot.save(folder, wait)
            # Even after a failure, the copies may lack an erasure, and the report must say so.
            night.copies = passing_on.refresh(settings, folder, night.error)
            night.error = night.error or next((c.error for c in night.copies if c.error), None)
    except Exception as problem:
        night.error = night.error or as_error(problem)
    return night


def update(settings: Settings, folder: Path) -> None:
    """Build and publish what is loaded, with no pull."""
    wait = settings.warehouse.wait_seconds
    with database.sole_writer(folder, wait):
        project_folder.keep_current(Path())
        with changes.dbt_started(Path()) as started:
            snapshot.save(folder, wait)
            try:
                _build_and_publish(Night(), started, settings, folder)
            finally:
                snapshot.save(folder, wait)


def _deliver(night: Night, settings: Settings, folder: Path) -> None:
    if settings.send and night.publication:
        from loader.outputs.ledgers import jobs

        night.deliveries = jobs.nightly(settings, folder)


def _back_up(night: Night, settings: Settings, folder: Path) -> None:
    """A failed build is no reason to go without a backup."""
    if settings.backup.location:
        from loader.maintenance.backup import schedule

        if saved := schedule.take_if_due(settings, folder):
            night.backup = saved.file.name
            for warning in saved.warnings:
                progress.say(f"Warning: {warning}")


def _build_and_publish(
    night: Night, started: dbt.Started, settings: Settings, folder: Path
) -> None:
    if not any(source.landed_cursor for source in snapshot.last_saved(folder).sources.values()):
        return
    progress.say("Building")
    built = changes.build(started, Path(), folder, settings.warehouse.wait_seconds)
    night.warned_tests = built.warned_tests
    with database.opened(folder, settings.warehouse.wait_seconds) as connection:
        if builds.is_behind(connection, builds.last(connection)):
            cause = "dbt succeeded, but the production models lack the latest load."
            advice = "Check that dbt's default target is not a development target, then run again."
            raise LoaderError(Code.BUILD_REQUIRED, cause, advice=advice)
    following.finish_erasures(settings, folder)
    progress.say("Publishing")
    night.publication = publish(settings, folder, built.id)
    rewrite.compact_if_grown(folder, settings.warehouse.wait_seconds)
