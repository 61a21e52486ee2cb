"""Stores received messages in SQLite: the body until it is imported, and the ID for 90 days."""

import hashlib
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple, get_args

import msgspec

from loader.base import files
from loader.base.errors import Code, LoaderError

# Each store has its own file, so that writing a large upload never keeps a webhook waiting. The
# decisions are those made in the workbench.
Name = Literal["webhooks", "uploads", "decisions"]
KEPT_DAYS = 90
# SQLite's limit for one value is a gigabyte.
MAX_MB = 900

_SETUP = """
pragma auto_vacuum = full;
pragma journal_mode = wal;
pragma synchronous = full;
pragma fullfsync = on;
pragma secure_delete = on;
create table if not exists messages (
    number integer primary key autoincrement, id text not null unique, message blob not null,
    received_at real not null, batch integer
);
create index if not exists messages_by_batch on messages (batch);
create table if not exists bodies (number integer primary key, body blob not null);
create table if not exists outcomes (batch integer primary key, outcome blob not null);
"""


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    # Recorded as the creator of its import run: `webhook:stripe`, `token:NAME` or an account.
    sender: str
    kind: str
    # None means the warehouse's only organization.
    organization: str | None = None
    file_name: str = "message"
    mapping: str | None = None
    values: tuple[str, ...] = ()
    sheet: str | None = None
    period: str | None = None
    sha256: str | None = None


_decode = msgspec.json.Decoder(Message).decode


class WaitingMessage(NamedTuple):
    number: int
    batch: int | None
    size_bytes: int
    message: Message


def id_of(*parts: str | None) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:32]


def _path_of(folder: Path, name: Name) -> Path:
    return folder / f"receiver.{name}.sqlite"


def present(folder: Path) -> list[Name]:
    return [name for name in get_args(Name) if _path_of(folder, name).exists()]


def waiting_counts(folder: Path) -> dict[Name, int]:
    counts = {}
    for name in present(folder):
        with closing(MessageStore(folder, name)) as store:
            counts[name] = len(store.waiting())
    return counts


def _moved() -> LoaderError:
    cause = "The data folder was moved or deleted."
    return LoaderError(Code.DESTINATION_FAILED, cause, advice="Put it back, or restore it.")


class MessageStore:
    def __init__(self, folder: Path, name: Name) -> None:
        self._path, self._lock = _path_of(folder, name), threading.Lock()
        files.make_private(folder)
        with self._failing():
            self._connect()

    def _connect(self) -> None:
        if not self._path.exists():
            # If SQLite made it, a group could not write to it.
            with files.writing_in(self._path.parent):
                self._path.touch()
        file = self._path.stat()
        db = sqlite3.connect(self._path, timeout=60, check_same_thread=False)
        db.executescript(_SETUP)
        self._db, self._file = db, file

    def _is_live(self) -> bool:
        """Whether the open file is still the one in the data folder, which may have been moved."""
        return self._path.exists() and os.path.samestat(self._file, self._path.stat())

    def _follow(self) -> None:
        if not self._is_live():
            self.check()
            self._db.close()
            self._connect()

    def check(self) -> None:
        """Fail if the data folder is gone, before anything can create an empty one in its place."""
        if not self._path.parent.is_dir():
            raise _moved()

    def close(self) -> None:
        self._db.close()

    def add(self, sent: Sequence[tuple[Message, bytes | Path]]) -> list[Message | None]:
        """Write the messages to disk. Returns the earlier message for each repeat, else None."""
        with self._transaction():
            return [self._add(message, body) for message, body in sent]

    def _add(self, message: Message, body: bytes | Path) -> Message | None:
        row = [message.id, msgspec.json.encode(message), time.time()]
        added = self._db.execute(
            "insert or ignore into messages (id, message, received_at) values (?, ?, ?)", row
        )
        if not added.rowcount:
            [(first,)] = self._db.execute("select message from messages where id = ?", row[:1])
            return _decode(first)
        number = added.lastrowid or 0
        if isinstance(body, bytes):
            self._db.execute("insert into bodies values (?, ?)", [number, body])
            return None
        size = body.stat().st_size
        self._db.execute("insert into bodies values (?, zeroblob(?))", [number, size])
        with body.open("rb") as file, self._db.blobopen("bodies", "body", number) as blob:
            shutil.copyfileobj(file, blob)
        return None

    def find(self, message_id: str) -> tuple[Message, bytes | None] | None:
        """The message, and its outcome if it has one."""
        query = (
            "select message, outcome from messages left join outcomes using (batch) where id = ?"
        )
        for message, outcome in self._fetch(query, message_id):
            return _decode(message), outcome
        return None

    def waiting(self) -> list[WaitingMessage]:
        found = self._fetch(
            "select number, batch, length(body), message "
            "from bodies join messages using (number) order by number"
        )
        return [WaitingMessage(n, b, size, _decode(m)) for n, b, size, m in found]

    def copy(self, waiting: WaitingMessage, to: BinaryIO) -> None:
        number = waiting.number
        with self._failing(), self._db.blobopen("bodies", "body", number, readonly=True) as blob:
            shutil.copyfileobj(blob, to)

    def claim(self, batch: Sequence[WaitingMessage]) -> None:
        """Record the batch, so that after a crash it makes the same file, which is a repeat."""
        rows = [(batch[0].number, each.number) for each in batch]
        with self._transaction():
            self._db.executemany("update messages set batch = ? where number = ?", rows)

    def settle(self, batch: int, outcome: bytes) -> None:
        with self._transaction():
            self._db.execute("insert or replace into outcomes values (?, ?)", [batch, outcome])
            self._db.execute(
                "delete from bodies where number in (select number from messages where batch = ?)",
                [batch],
            )

    def rewrite(self, change: Callable[[bytes], bytes]) -> None:
        """Apply a change to everything stored that a sender wrote. `tidy` wipes the old bytes."""
        for table, key, column in (
            ("bodies", "number", "body"),
            ("messages", "number", "message"),
            ("outcomes", "batch", "outcome"),
        ):
            for (own,) in self._fetch(f"select {key} from {table}"):
                [(old,)] = self._fetch(f"select {column} from {table} where {key} = ?", own)
                if (new := change(old)) != old:
                    with self._transaction():
                        update = f"update {table} set {column} = ? where {key} = ?"
                        self._db.execute(update, [new, own])

    def outcomes(self) -> dict[int, bytes]:
        return dict(self._fetch("select batch, outcome from outcomes"))

    def tidy(self, forgotten: Sequence[int]) -> None:
        """Drop those batches and the old ones, and leave no deleted body in SQLite's log."""
        old = self._fetch(
            "select batch from outcomes join messages using (batch) "
            "group by batch having max(received_at) < ?",
            time.time() - KEPT_DAYS * 86_400,
        )
        batches = [*old, *((batch,) for batch in forgotten)]
        with self._transaction():
            self._db.executemany("delete from messages where batch = ?", batches)
            self._db.executemany("delete from outcomes where batch = ?", batches)
        self._fetch("pragma wal_checkpoint(truncate)")

    def _fetch(self, query: str, *parameters: object) -> list[Any]:
        with self._lock, self._failing():
            self._follow()
            return self._db.execute(query, parameters).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._lock, self._failing():
            self._follow()
            with self._db:
                yield
            if not self._is_live():
                raise _moved()

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as problem:
            cause = f"The receiver's file could not be used ({problem.sqlite_errorname})."
            advice = "Check free disk space and the file's permissions. See docs/collecting.md."
            raise LoaderError(
                Code.DESTINATION_FAILED, cause, advice=advice, file=self._path.name
            ) from None
