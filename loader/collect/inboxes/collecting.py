"""Imports what is new in one inbox, oldest first."""

from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path

from loader.base import files, scratch
from loader.base.errors import Code, Exit, LoaderError
from loader.base.failures import as_error
from loader.collect.inboxes.file_log import FileLog, SeenFile
from loader.collect.inboxes.locations import InboxLocation, ListedFile
from loader.collect.inboxes.results import InboxResult
from loader.imports import unpacking
from loader.imports.pipeline import Importer, Outcome
from loader.imports.readers import zips
from loader.imports.records import archive, runs
from loader.warehouse import database

# Give up after this many temporary failures in a row, since each further file would time out too.
MOST_OUTAGES = 3


@dataclass
class InboxCollector:
    place: InboxLocation
    importer: Importer
    log: FileLog
    result: InboxResult
    retry: bool
    # A scratch folder that lasts for the collection.
    work: Path
    _seen: dict[ListedFile, SeenFile] = field(default_factory=dict)
    # Each ZIP that was opened, with the files in it. These are then taken like any others.
    _zips: dict[ListedFile, list[ListedFile]] = field(default_factory=dict)
    _unpacked: dict[ListedFile, Path] = field(default_factory=dict)
    _outages: int = 0

    def collect(self) -> None:
        self.log.renew_standing()
        listed = self.place.entries()
        done = self.log.recall([self.log.of_finished_zip(entry) for entry in listed])
        listed = [entry for entry in listed if self.log.of_finished_zip(entry) not in done]
        self.result.seen_before += len(done)
        self._recall(listed)
        new = [entry for entry in listed if entry not in self._seen]
        unfinished = set(new) - set(self.place.finished(new))
        self.result.unfinished = [entry.name for entry in new if entry in unfinished]
        entries = [entry for entry in listed if entry not in unfinished]
        self._take_all(entries)
        self._finish_zips()
        for entry in filter(self._seen.__contains__, [*entries, *self._unpacked]):
            self.result.seen_before += entry.name not in self.result.runs
            if (seen := self._seen[entry]).verdict == "rejected":
                self.result.refused[entry.name] = self._run(seen)

    def _recall(self, entries: list[ListedFile]) -> None:
        listed = {self.log.fingerprint(entry): entry for entry in entries}
        for fingerprint, seen in self.log.recall(list(listed)).items():
            self._seen[entry := listed[fingerprint]] = seen
            # A refused file may since have been imported by hand.
            later = seen.verdict == "rejected" and self.log.of_content(self._run(seen).sha256)
            if later and later.verdict != "rejected" and later.run_id > seen.run_id:
                self._note(entry, later)

    def _take_all(self, entries: list[ListedFile]) -> None:
        due = self._due(entries)
        given_up: set[ListedFile] = set()
        while True:
            while due:
                if self._outages >= MOST_OUTAGES:
                    return
                if not self._try(entry := due.pop(0)):
                    if self.place.LISTS_FROM_LAST_IMPORT:
                        return
                    given_up.add(entry)
                due[:0] = self._due(self._zips.get(entry, []))
            # A file that was held back for a missing earlier one may pass now, so go round again.
            landed = self.log.landed()
            held = [e for e in [*entries, *self._unpacked] if e in self._seen and e not in given_up]
            if not (due := [e for e in held if self._seen[e].held_at not in (None, landed)]):
                return

    def _due(self, entries: list[ListedFile]) -> list[ListedFile]:
        return [e for e in entries if e not in self._seen or self._is_due(self._seen[e])]

    def _is_due(self, seen: SeenFile) -> bool:
        is_asked_for = self.retry and seen.verdict in ("rejected", "quarantined")
        return is_asked_for or self.log.has_new_settings(seen)

    def _try(self, entry: ListedFile) -> bool:
        try:
            with scratch.folder(self.importer.folder) as work:
                path = self._unpacked.get(entry, work / zips.safe_name(entry.name))
                is_taken = self._take(entry, path)
        except Exception as problem:
            error = as_error(problem).at(file=entry.name)
            self.result.failures.append(error)
            self._outages += error.status == Exit.RETRY
            return False
        self._outages = 0
        return is_taken

    def _take(self, entry: ListedFile, path: Path) -> bool:
        """False if it turned out to be still being written."""
        seen, sha256 = self._seen.get(entry), None
        try:
            archive.check_size(entry.size_bytes, self.importer.limit_mb)
            if entry not in self._unpacked and not self.place.fetch(entry, path):
                self.result.unfinished.append(entry.name)
                return False
            if members := unpacking.members(self.importer, path, self.work):
                self._open(entry, members)
                return True
            if not seen:
                sha256 = self.importer.receive(path, path.parent).sha256
        except LoaderError as error:
            if error.code in (Code.SOURCE_UNAVAILABLE, Code.DESTINATION_FAILED):
                raise
            return self._refuse_unread(entry, path, error)
        if sha256 and (seen := self.log.of_content(sha256)):
            self._note(entry, seen)
            if not self._is_due(seen):
                return True
        if not (seen and seen.verdict == "rejected" and self._fails_as_before(entry, path, seen)):
            self._settle(entry, self.importer.take(path))
        return True

    def _open(self, entry: ListedFile, members: list[zips.Member]) -> None:
        ignored = self.importer.settings.inboxes[self.result.name].ignore
        inside = {}
        for name, file in members:
            name = f"{entry.name}/{name}"
            if not any(fnmatchcase(name.lower(), pattern.lower()) for pattern in ignored):
                checksum = f"{self.log.fingerprint(entry)} {name!a} {files.sha256(file)}"
                inside[ListedFile(name, file.stat().st_size, checksum=checksum)] = file
        # The ZIP itself may have been refused before, as one over a limit that was since raised.
        self._seen.pop(entry, None)
        self.log.forget(self.log.fingerprint(entry))
        self._zips[entry] = list(inside)
        self._unpacked |= inside
        self._recall(list(inside))

    def _finish_zips(self) -> None:
        """A ZIP is fetched at each collection until no file in it waits for another try."""
        for entry, inside in self._zips.items():
            seen = list(self.log.recall(list(map(self.log.fingerprint, inside))).values())
            settled = [each for each in seen if each.verdict in ("stands", "unwanted")]
            if settled and len(settled) == len(inside):
                self.log.note(self.log.of_finished_zip(entry), settled[0])

    def _fails_as_before(self, entry: ListedFile, path: Path, seen: SeenFile) -> bool:
        """Try a dry run first, so that the same rejection is not recorded as another run."""
        request, run = replace(self.importer.request, dry_run=True), self._run(seen)
        trial = replace(self.importer, request=request).take(path)
        is_still_held = bool(seen.held_at) and trial.is_held_back
        if not trial.error or not (is_still_held or trial.run.error_message == run.error_message):
            return False
        if self._is_due(seen):
            self.result.rejections[entry.name] = trial.error
        self._note(entry, self.log.tried(run, trial.is_held_back))
        return True

    def _settle(self, entry: ListedFile, outcome: Outcome) -> None:
        run = outcome.run
        if not run.run_id:  # It was rejected before the importer recorded a run.
            with database.transaction(self.importer.connection):
                runs.save(self.importer.connection, run, "import")
        self._note(entry, self.log.tried(run, outcome.is_held_back))
        if not outcome.is_repeat:
            # List a file that was held back after the files that it waited for.
            self.result.runs.pop(entry.name, None)
            self.result.runs[entry.name] = run
        self.result.rejections.pop(entry.name, None)
        if outcome.error:
            self.result.rejections[entry.name] = outcome.error

    def _refuse_unread(self, entry: ListedFile, path: Path, error: LoaderError) -> bool:
        run = runs.Run(
            organization_id=self.importer.organization_id,
            kind=self.importer.request.kind.name,
            error_code=error.code.name,
            error_message=str(error),
        )
        seen = self._seen.get(entry)
        is_repeat = bool(seen and self._run(seen).error_message == run.error_message)
        run = self._run(seen) if seen and is_repeat else run
        self._settle(entry, Outcome(path, run, is_repeat, error.at(file=entry.name)))
        return True

    def _note(self, entry: ListedFile, seen: SeenFile) -> None:
        self._seen[entry] = seen
        self.log.note(self.log.fingerprint(entry), seen)

    def _run(self, seen: SeenFile) -> runs.Run:
        return runs.numbered(self.importer.connection, seen.run_id)
