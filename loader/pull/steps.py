"""Follows one source's chain: fetch, verify, land and commit each package, in order."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from loader.base import files, progress, scratch
from loader.base.errors import Code, Exit, LoaderError
from loader.base.settings import Settings, SourceSettings
from loader.pull import chain, intake, package
from loader.pull.archive import Archive
from loader.pull.package_facts import Listing, Manifest
from loader.pull.package_log import Attempt, PackageLog, now
from loader.pull.sources import Offer, Source
from loader.warehouse.database import Connection, transaction

if TYPE_CHECKING:
    from loader.pull.held.holding import Holding

# Each gets one more try, from a freshly read index and package log.
SECOND_CHANCE = {
    Code.BOOTSTRAP_REQUIRED,
    Code.CURSOR_GAP,
    Code.PACKAGE_EXPIRED,
    Code.DESTINATION_FAILED,
}


Sources = Mapping[str, SourceSettings]


@dataclass
class Outcome:
    source_name: str
    position: chain.Position = field(default_factory=chain.Position)
    committed: list[Attempt] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    error: LoaderError | None = None
    # How many packages wait in the data folder, since they could not be loaded.
    held_count: int = 0


def pull_into(
    connection: Connection,
    sources: Sources,
    settings: Settings,
    folder: Path,
    bootstrap: str | None,
    held_in: Path | None = None,
) -> list[Outcome]:
    """Pull each source. One that fails does not hold back the others."""
    scratch.sweep(folder)
    log = PackageLog(connection)
    log.prepare()
    return [
        Pull(name, log, settings, folder, held_in).run(source, bootstrap)
        for name, source in sources.items()
    ]


class Pull:
    """One source's pull into the data folder `folder`.

    A dry run pulls into a scratch folder. It gives the real one as `held_in`, so that the held
    packages there are read but not changed.
    """

    def __init__(
        self,
        name: str,
        log: PackageLog,
        settings: Settings,
        folder: Path,
        held_in: Path | None = None,
    ) -> None:
        self._name, self._log, self._settings, self._folder = name, log, settings, folder
        self._held_in = held_in or folder
        self._source: Source | None = None
        self._holding: Holding | None = None
        # The attempt is the one under way, which a failure is recorded against.
        self.outcome, self.attempt = Outcome(name), Attempt(name)

    def run(self, settings: SourceSettings, bootstrap: str | None = None) -> Outcome:
        """Commit each package that continues the stored cursor, and hold those that are refused."""
        outcome, last_failure = self.outcome, None
        with scratch.folder(self._folder) as downloads:
            while True:
                outcome.error = self._follow(settings, downloads, bootstrap)
                made_no_progress = last_failure == len(outcome.committed)
                if not outcome.error or made_no_progress or not self._deserves_a_second_chance():
                    break
                last_failure = len(outcome.committed)
            holding = self._holding or (outcome.error and self._new_holding())
            if holding and self._held_in == self._folder:
                outcome.warnings += holding.settle(outcome.position, outcome.error)
                outcome.held_count = holding.count()
        return outcome

    def _follow(
        self, settings: SourceSettings, downloads: Path, bootstrap: str | None
    ) -> LoaderError | None:
        """Read the index, and go along the chain until it ends or a package is refused."""
        self.attempt = Attempt(self._name)
        try:
            position = self.outcome.position = self._log.position(self._name)
            source = self._source = Source(settings, self._settings, downloads)
            source.read_index()
            if (self._held_in / files.HELD_FOLDER).exists() and (holding := self._new_holding()):
                offers = holding.offers(position, prefer_listed=bool(self.outcome.error))
            else:
                offers = source.place(source.listed, position)
            index = {offer.listing: offer for offer in offers if offer.listing}
            unusable = source.error or next((offer.error for offer in offers if offer.error), None)
            while listing := chain.next_package(list(index), position, bootstrap, unusable):
                if bootstrap or not self._commit_backlog(source, index):
                    self.commit(source, index[listing], listing)
            attempt = self.attempt = Attempt(self._name)
            attempt.warnings = self.outcome.warnings = [
                f"{listing.package_id} covers a period that is already loaded; not loaded."
                for listing in chain.passed_over(list(index), position)
            ]
            if attempt.warnings or not self.outcome.committed:
                attempt.result, attempt.cursor = "nothing_new", position.cursor
                self._log.record(attempt)
        except (LoaderError, duckdb.Error, OSError) as problem:
            return self._record_failure(self.attempt, problem)
        return None

    def _commit_backlog(self, source: Source, index: dict[Listing, Offer]) -> bool:
        position = self.outcome.position
        if not position.cursor or len(chain.uncommitted(list(index), position)) < 4:
            return False
        from loader.pull import backlog

        return backlog.commit(self, self._log, source, index)

    def commit(self, source: Source, offer: Offer, listing: Listing | None) -> None:
        attempt, manifest = self.fetch(source, offer, listing)
        self.finish(source, offer, attempt, self.land(self._log, offer, attempt, manifest))

    def fetch(
        self, source: Source, offer: Offer, listing: Listing | None
    ) -> tuple[Attempt, Manifest]:
        attempt = self.attempt = Attempt(self._name, listing)
        offer.description.check_version()
        self._log.record(attempt)
        attempt.download_result = "failed"
        source.fetch(offer)
        attempt.download_result, attempt.validation_result = "verified", "failed"
        return attempt, source.manifest(offer)

    def land(self, log: PackageLog, offer: Offer, attempt: Attempt, manifest: Manifest) -> str:
        """Commit the rows, their record and the cursor together. Returns their organization."""
        assert offer.path
        listing = attempt.listing = manifest.listing
        archive = Archive(offer.path, offer.copy.record.originals if offer.copy else None)
        with (
            scratch.folder(self._folder) as work,
            package.opened(archive, manifest, self._settings.limits, work) as opened,
            transaction(log.connection),
        ):
            attempt.source_count = sum(file.record_count for file in manifest.files)
            load = log.begin_load(self._organization(log, opened))
            attempt.files, attempt.warnings = intake.land(opened, load), opened.warnings
            if gap_start := _gap_start(listing, self.outcome.position.cursor):
                attempt.warnings.append(
                    f"Nights from {chain.stamp(gap_start)} to this bootstrap were not loaded."
                )
            attempt.validation_result, attempt.result = "passed", "committed"
            attempt.cursor, attempt.load_id = listing.end, load.id
            log.add_package(load, attempt, gap_start, manifest.is_demo)
            log.record(attempt)
        return load.organization_id

    def finish(self, source: Source, offer: Offer, attempt: Attempt, organization_id: str) -> None:
        listing = attempt.listing
        assert listing
        self.outcome.position.advance(listing, organization_id)
        self.attempt = Attempt(self._name)
        source.release(offer)
        self.outcome.committed.append(attempt)
        progress.say(
            f"{self._name}: {listing.package_id} ({listing.export_type}) to "
            f"{chain.stamp(listing.end)}, {progress.counted(attempt.loaded_count, 'row')} "
            f"in {(now() - attempt.started_at).total_seconds():.1f} s"
        )

    def _organization(self, log: PackageLog, opened: package.Package) -> str:
        """Whose package this is. A source is bound to its organization at bootstrap."""
        sent = intake.organization_of(opened, log.connection)
        bound = self.outcome.position.organization_id
        if not sent and opened.manifest.listing.is_bootstrap:
            raise LoaderError(Code.MANIFEST_INVALID, "The bootstrap names no organization.")
        if sent and bound and sent != bound:
            cause = f"The source is bound to organization {bound}, but the package is another's."
            raise LoaderError(Code.IMPORT_PARTNER_MISMATCH, cause, file="organization.csv")
        for organization, (source_name, is_demo) in log.owners().items():
            if is_demo != opened.manifest.is_demo:
                raise LoaderError(
                    Code.IMPORT_PARTNER_MISMATCH,
                    "Demo data and real data never share a warehouse.",
                    advice="Use another LOADER_DATA_DIR.",
                )
            if organization == sent and source_name != self._name:
                raise LoaderError(
                    Code.IMPORT_PARTNER_MISMATCH,
                    f"Organization {sent} is already loaded by the source named {source_name}.",
                    advice=f"Pull it with --name {source_name}.",
                )
        # Both are unknown only when `loader validate` checks a daily package that names none.
        return sent or bound or ""

    def _new_holding(self) -> Holding | None:
        from loader.pull.held.holding import Holding

        if self._source:
            self._holding = Holding(self._name, self._source, self._held_in)
        return self._holding

    def _deserves_a_second_chance(self) -> bool:
        error = self.outcome.error
        assert error
        # A package's signed link can lapse during a long backlog; the index then has a new one.
        is_refused_link = error.code is Code.SOURCE_UNAVAILABLE and error.status is Exit.ACT
        # If a held bootstrap is refused, the index may have a newer one by now.
        may_start_afresh = bool(self._holding) and not self.outcome.position.cursor
        is_stale = error.code in SECOND_CHANCE or (is_refused_link and "package" in error.where)
        return is_stale or may_start_afresh

    def _record_failure(
        self, attempt: Attempt, problem: LoaderError | duckdb.Error | OSError
    ) -> LoaderError:
        from loader.base.failures import destination_failure

        error = problem if isinstance(problem, LoaderError) else destination_failure(problem)
        error.at(source=self._name, package=attempt.listing.package_id if attempt.listing else None)
        if error.code is Code.DESTINATION_FAILED and attempt.validation_result == "failed":
            attempt.validation_result = None
        attempt.result, attempt.error, attempt.files = "failed", error, []
        attempt.cursor, attempt.load_id = self.outcome.position.cursor, None
        # If this cannot be written either, the next run finds the attempt open and closes it.
        with suppress(duckdb.Error), transaction(self._log.connection):
            self._log.record(attempt)
        return error


def _gap_start(listing: Listing, cursor: datetime | None) -> datetime | None:
    return cursor if listing.is_bootstrap and cursor and cursor < listing.end else None
