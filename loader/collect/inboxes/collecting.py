"""Imports what is new in one inbox, oldest first."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from loader.base import scratch
from loader.base.errors import Code, Exit, LoaderError
from loader.base.failures import as_error
from loader.collect.inboxes.file_log import FileLog, SeenFile
from loader.collect.inboxes.locations import InboxLocation, ListedFile
from loader.collect.inboxes.results import InboxResult
from loader.imports.pipeline import Importer, Outcome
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
    _seen: dict[ListedFile, SeenFile] = field(default_factory=dict)
    _outages: int = 0

    def collect(self) -> None:
        self.log.renew_standing()
        listed = {self.log.fingerprint(entry): entry for entry in self.place.entries()}
        for fingerprint, seen in self.log.recall(list(listed)).items():
            self._seen[listed[fingerprint]] = seen
        self._notice_manual_imports()
        new = [entry for entry in listed.values() if entry not in self._seen]
        unfinished = set(new) - set(self.place.finished(new))
        self.result.unfinished = [entry.name for entry in new if entry in unfinished]
        entries = [entry for entry in listed.values() if entry not in unfinished]
        self._take_all(entries)
        self.result.is_listed = True
        for entry in filter(self._seen.__contains__, entries):
            self.result.seen_before += entry.name not in self.result.runs
            if (seen := self._seen[entry]).verdict == "rejected":
                self.result.refused[entry.name] = self._run(seen)

    def _notice_manual_imports(self) -> None:
        """A refused file may since have been imported by hand."""
        for entry, seen in self._seen.items():
            later = seen.verdict == "rejected" and self.log.of_content(self._run(seen).sha256)
            if later and later.verdict != "rejected" and later.run_id > seen.run_id:
                self._note(entry, later)

    def _take_all(self, entries: list[ListedFile]) -> None:
        due = [e for e in entries if e not in self._seen or self._is_due(self._seen[e])]
        given_up: set[ListedFile] = set()
        while True:
            for entry in due:
                if self._outages >= MOST_OUTAGES:
                    return
                if not self._try(entry):
                    given_up.add(entry)
            # A file that was held back for a missing earlier one may pass now, so go round again.
            landed = self.log.landed()
            held = [e for e in entries if e in self._seen and e not in given_up]
            if not (due := [e for e in held if self._seen[e].held_at not in (None, landed)]):
                return

    def _is_due(self, seen: SeenFile) -> bool:
        is_asked_for = self.retry and seen.verdict in ("rejected", "quarantined")
        return is_asked_for or self.log.has_new_settings(seen)

    def _try(self, entry: ListedFile) -> bool:
        try:
            with scratch.folder(self.importer.folder) as work:
                is_taken = self._take(entry, work / _safe(entry.name))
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
            if not self.place.fetch(entry, path):
                self.result.unfinished.append(entry.name)
                return False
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


def _safe(name: str) -> str:
    """Turn a remote file's name into one that is valid on any file system."""
    last = re.sub(r'[\\:*?"<>|\x00-\x1f]', "_", name.rpartition("/")[2])
    return last.encode(errors="replace")[-200:].decode(errors="ignore")
