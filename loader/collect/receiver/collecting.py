"""Imports what is waiting. A body is deleted only after its run is recorded."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from loader.base import scratch
from loader.base.errors import Code, LoaderError
from loader.base.failures import as_error
from loader.base.progress import counted
from loader.base.settings import TOKEN, Settings
from loader.collect.receiver import outcomes, senders
from loader.collect.receiver.outcomes import MessageStatus
from loader.collect.receiver.store import MessageStore, Name, WaitingMessage, present
from loader.imports import jobs, unpacking
from loader.imports.pipeline import Importer, Outcome
from loader.imports.records import notices
from loader.warehouse import audit, database, organizations
from loader.warehouse.database import Connection

BATCH_MESSAGES, BATCH_BYTES = 10_000, 20_000_000
# The limit per webhook and collection, so that a faulty sender does not flood the input's owner.
MOST_NOTICES = 5


@dataclass
class ReceiverResult:
    outcomes: list[Outcome] = field(default_factory=list)
    # Why messages are still waiting.
    failures: list[LoaderError] = field(default_factory=list)

    @property
    def errors(self) -> list[LoaderError]:
        """A rejected decision fails no night. The workbench shows it to the person who made it."""
        sent = [each for each in self.outcomes if not senders.is_person(each.run.created_by)]
        rejections = [o.error.at(sender=o.run.created_by) for o in sent if o.error]
        return [*rejections, *self.failures]

    def as_json(self) -> list[dict[str, object]]:
        return [{"is_repeat": o.is_repeat, **msgspec.structs.asdict(o.run)} for o in self.outcomes]

    def lines(self) -> Iterator[str]:
        for run in (outcome.run for outcome in self.outcomes if outcome.is_new_run):
            yield f"Run {run.run_id} ({run.created_by}) is {run.status}: {run.summary}."


def collect(settings: Settings, folder: Path, only: Name | None = None) -> ReceiverResult:
    """Import the waiting messages. Before the first pull there is no organization, so they wait."""
    done, due = ReceiverResult(), list[tuple[str, notices.Notice]]()
    names = [name for name in present(folder) if only in (None, name)]
    if not names or not (folder / database.FILE_NAME).exists():
        return done
    try:
        with jobs.opened(settings, folder) as connection:
            for name in names if organizations.known(connection) else []:
                with closing(MessageStore(folder, name)) as store:
                    MessageCollector(connection, settings, folder, store, done, due).drain()
                    outcomes.refresh(connection, store, allows_resending=name == "webhooks")
    except Exception as problem:
        done.failures.append(as_error(problem))
    told = Counter[str]()
    for sender, notice in due:
        told[sender] += 1
        if sender.startswith(TOKEN) or told[sender] <= MOST_NOTICES:
            notices.send(settings, [notice])
    return done


@dataclass
class MessageCollector:
    connection: Connection
    settings: Settings
    folder: Path
    store: MessageStore
    done: ReceiverResult
    due: list[tuple[str, notices.Notice]]

    def drain(self) -> None:
        stuck: dict[tuple[str, str], list[LoaderError]] = defaultdict(list)
        batches = list(_batches(self.store.waiting()))[::-1]
        while batches:
            batch = batches.pop()
            try:
                batches += self._take(batch)[::-1]
            except Exception as problem:
                error = as_error(problem)
                stuck[batch[0].message.sender, str(error)] += [error] * len(batch)
        for (sender, _), (error, *others) in stuck.items():
            waiting = counted(len(others) + 1, "message")
            self.done.failures.append(error.at(sender=sender, waiting=waiting))

    def _take(self, batch: Sequence[WaitingMessage]) -> list[Sequence[WaitingMessage]]:
        """Import a batch. If it would be rejected, return its halves, to find the bad message."""
        message = batch[0].message
        importer = Importer(
            self.connection,
            senders.settings_of(message.sender, self.settings),
            self.folder,
            senders.organization_of(message, self.settings, self.connection),
            senders.request_of(message, self.settings),
        )
        self.store.claim(batch)
        with scratch.folder(self.folder) as work, audit.acting_as(message.sender):
            with (path := work / message.file_name).open("wb") as file:
                for place, each in enumerate(batch):
                    file.write(b"\n" if place else b"")
                    self.store.copy(each, file)
            if batch[1:] and not _would_pass(importer, path):
                halves = [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
                self.store.claim(halves[1])
                return halves
            taken = []
            for outcome in unpacking.take(importer, path):
                name = outcome.path.relative_to(path).as_posix() if outcome.path != path else None
                taken.append(MessageStatus.of(outcome.run, outcome.is_repeat, name))
                self._report(message.sender, importer, outcome)
        self.store.settle(batch[0].number, msgspec.json.encode(MessageStatus.of_all(taken)))
        return []

    def _report(self, sender: str, importer: Importer, outcome: Outcome) -> None:
        run, is_upload = outcome.run, sender.startswith(TOKEN)
        # An uploader can send the file again. A webhook is not resent, so it must keep waiting.
        if outcome.error and not outcome.is_new_run and not is_upload:
            raise outcome.error
        is_clean = run.status == "committed" and not run.quarantined_count
        if outcome.is_new_run and (is_upload or not is_clean):
            self.due.append((sender, notices.of(self.connection, importer.request.kind, run)))
        self.done.outcomes.append(outcome)


def _would_pass(importer: Importer, path: Path) -> bool:
    rehearsal = replace(importer, request=replace(importer.request, dry_run=True))
    try:
        return not rehearsal.take(path).error
    except Exception as problem:
        if as_error(problem).code is Code.DESTINATION_FAILED:
            raise
        return False


def _batches(waiting: list[WaitingMessage]) -> Iterator[Sequence[WaitingMessage]]:
    groups: dict[object, list[WaitingMessage]] = defaultdict(list)
    for each in waiting:
        message = each.message
        is_shared = senders.layout_of(message.sender)
        own = (message.sender, message.organization) if is_shared else each.number
        groups[each.batch or own].append(each)
    for group in groups.values():
        batch, size = list[WaitingMessage](), 0
        for each in group:
            if len(batch) == BATCH_MESSAGES or size >= BATCH_BYTES:
                yield batch
                batch, size = [], 0
            batch.append(each)
            size += each.size_bytes
        yield batch
