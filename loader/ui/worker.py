"""The one thread that opens the warehouse for the workbench, and only while it has work.

It does people's jobs in order, then reads what their pages show, and last imports their decisions
and builds. A command that wants the warehouse gets it as soon as the present task ends. While a
command has it, all work waits, and pages show what was last read.
"""

from __future__ import annotations

import secrets
import shutil
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar

import duckdb
from filelock import Timeout

from loader.base import settings
from loader.base.errors import Code, LoaderError
from loader.base.failures import as_error
from loader.collect.receiver import collecting, store
from loader.dbt_runner import builds
from loader.imports import jobs
from loader.nightly import night
from loader.warehouse import audit, database

T = TypeVar("T")
# A build starts after a pause in people's changes, or at the latest this long after the first.
PAUSE_SECONDS, LONGEST_DELAY_SECONDS = 2.0, 30.0
# Dropped files, downloads, finished jobs and readings can hold personal data, so they expire.
KEPT_SECONDS = 3600
MOST_READINGS = 100
# A page holds this while it reads, so that the worker waits and does not take it for a command.
_OWN_USE = threading.RLock()


@dataclass
class Job:
    title: str
    account: str
    work: Callable[[], Any]
    # Whether it changes what dbt reads.
    needs_build: bool = False
    id: str = field(default_factory=secrets.token_urlsafe)
    made_at: float = field(default_factory=time.time)
    done: threading.Event = field(default_factory=threading.Event)
    result: Any = None
    error: LoaderError | None = None


@dataclass
class Reading:
    """What a function last gave for the warehouse. Only memory holds it."""

    value: Any = None
    error: LoaderError | None = None
    stamp: object = None
    read_at: float = 0
    asked_at: float = 0
    is_wanted: bool = False
    done: threading.Event = field(default_factory=threading.Event)


class NotReady(Exception):
    """The page has nothing to show until the worker gets to it."""


def not_built() -> LoaderError:
    return LoaderError(Code.BUILD_REQUIRED, "These figures are not built yet.")


@contextmanager
def before_the_worker() -> Iterator[None]:
    """Keep the worker waiting while a page reads, unless the worker has already begun."""
    with ExitStack() as held:
        if _OWN_USE.acquire(blocking=False):
            held.callback(_OWN_USE.release)
        yield


@contextmanager
def free_warehouse(folder: Path) -> Iterator[None]:
    """Take the locks, or fail at once with WAREHOUSE_BUSY. A command that waits comes first."""
    with before_the_worker(), ExitStack() as held:
        try:
            held.enter_context(database.turn(folder, wait_seconds=0))
        except Timeout:
            raise LoaderError(Code.WAREHOUSE_BUSY, "The warehouse is in use.") from None
        held.enter_context(database.sole_writer(folder))
        yield


class Worker:
    def __init__(self, folder: Path, work: Path) -> None:
        self.folder, self._work = folder, work
        self.jobs: dict[str, Job] = {}
        # What it is doing, why the last build failed, and whether a command keeps it waiting.
        self.activity: str | None = None
        self.failure: LoaderError | None = None
        self.is_held_up = False
        self._queue: deque[Job] = deque()
        self._readings: dict[tuple[Any, ...], Reading] = {}
        self._changes = 0
        # When a build was first and last asked for. The one at the start is put off for a few
        # seconds, so that the first page is read before it.
        self._build_asked: tuple[float, float] | None = (time.time(), time.time() + 3)
        self._must_build = False
        self._guard, self._wake = threading.Lock(), threading.Event()
        self._is_stopping = False
        self._thread = threading.Thread(target=self._loop, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Any work is safe to cut short, and dbt ends with this process."""
        self._is_stopping = True
        self._wake.set()
        self._thread.join(timeout=5)

    @property
    def version(self) -> str:
        """It changes whenever a page might."""
        return f"{self._changes}-{hash(self._stamp())}"

    @property
    def is_build_due(self) -> bool:
        return self._must_build

    def new_folder(self) -> Path:
        self._work.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(dir=self._work))

    def submit(self, job: Job) -> Job:
        self.jobs[job.id] = job
        self._queue.append(job)
        self._wake.set()
        return job

    def ask_for_build(self) -> None:
        with self._guard:
            now = time.time()
            self._build_asked = (self._build_asked[0] if self._build_asked else now, now)
            self._must_build = True
            self._changes += 1
        self._wake.set()

    def read(
        self, function: Callable[..., T], *arguments: Hashable, patience: float, after: float = 0
    ) -> T:
        """`function(connection, *arguments)`, as of now if that takes no longer than `patience`.

        Otherwise it is the last result, unless that is from before the time `after`.
        """
        with self._guard:
            reading = self._readings.setdefault((function, *arguments), Reading())
            reading.asked_at = time.time()
            if is_stale := reading.stamp != self._stamp() or reading.read_at < after:
                reading.done.clear()
                reading.is_wanted = True
        if is_stale:
            self._wake.set()
            reading.done.wait(0 if self.activity or self.is_held_up else patience)
        if reading.read_at <= after:
            raise NotReady
        if reading.error:
            raise reading.error
        value: T = reading.value
        return value

    def _stamp(self) -> tuple[object, ...]:
        """It changes with every write to the warehouse."""
        found = []
        for ending in ("", ".wal"):
            with suppress(FileNotFoundError):
                file = (self.folder / f"{database.FILE_NAME}{ending}").stat()
                found.append((file.st_mtime_ns, file.st_size))
        return tuple(found)

    def _loop(self) -> None:
        while not self._is_stopping:
            self._wake.clear()
            try:
                self._forget_old()
                if not (task := self._next()):
                    self.is_held_up = False
                    self._wake.wait(0.2 if self._build_asked else 60)
                    continue
                with _OWN_USE, free_warehouse(self.folder):
                    task()
            except Exception as problem:
                # Each task keeps its own failure, so this one is about getting at the warehouse.
                error = as_error(problem)
                self.is_held_up = True
                if error.code is not Code.WAREHOUSE_BUSY:
                    self.failure = error
                time.sleep(0.25)
            finally:
                self.activity = None
            # A command that waits for its turn looks twenty times a second.
            time.sleep(0.07)

    def _next(self) -> Callable[[], None] | None:
        if self._queue:
            return self._do_job
        if any(reading.is_wanted for reading in list(self._readings.values())):
            return self._read_wanted
        first, last = self._build_asked or (float("inf"),) * 2
        is_due = time.time() > min(first + LONGEST_DELAY_SECONDS, last + PAUSE_SECONDS)
        return self._build if is_due else None

    def _begin(self, activity: str | None) -> None:
        """Fail if the file is in use: a plain `dbt build` takes none of the loader's locks."""
        if (file := self.folder / database.FILE_NAME).exists():
            database.connect(file, read_only=True).close()
        self.is_held_up, self.activity = False, activity

    def _do_job(self) -> None:
        self._begin(self._queue[0].title)
        job = self._queue.popleft()
        try:
            self._import_decisions()
            with audit.acting_as(job.account):
                job.result = job.work()
            if job.needs_build:
                self.ask_for_build()
        except Exception as problem:
            job.error = as_error(problem)
        self._changes += 1
        job.done.set()

    def _read_wanted(self) -> None:
        self._begin(None)
        with self._guard:
            wanted = [(key, each) for key, each in self._readings.items() if each.is_wanted]
        for (function, *arguments), reading in sorted(wanted, key=lambda each: -each[1].asked_at):
            started = time.time()
            try:
                with jobs.opened(settings.load(), self.folder) as connection:
                    reading.value, reading.error = function(connection, *arguments), None
            except (duckdb.CatalogException, duckdb.BinderException):
                reading.error = not_built()
            except Exception as problem:
                reading.error = as_error(problem)
            with self._guard:
                reading.stamp, reading.read_at, reading.is_wanted = self._stamp(), started, False
                self._changes += 1
                reading.done.set()

    def _import_decisions(self) -> None:
        if store.waiting_counts(self.folder).get("decisions"):
            self._must_build = True
            for error in collecting.collect(settings.load(), self.folder, "decisions").failures:
                raise error

    def _build(self) -> None:
        """At the start, when nobody has asked for a build, it runs only if loads are unbuilt."""
        self._begin("Updating the figures" if self._must_build else None)
        with self._guard:
            self._build_asked = None
        try:
            if (self.folder / database.FILE_NAME).exists():
                self._import_decisions()
                if self._must_build or self._has_unbuilt_loads():
                    self.activity = "Updating the figures"
                    night.update(settings.load(), self.folder)
            self.failure = None
        except Exception as problem:
            self.failure = as_error(problem)
        with self._guard:
            self._must_build = self._build_asked is not None
            self._changes += 1

    def _has_unbuilt_loads(self) -> bool:
        with database.opened(self.folder) as connection:
            return builds.is_behind(connection, builds.last(connection))

    def _forget_old(self) -> None:
        oldest = time.time() - KEPT_SECONDS
        with self._guard:
            latest = sorted(self._readings.items(), key=lambda each: -each[1].asked_at)
            self._readings = {k: r for k, r in latest[:MOST_READINGS] if r.asked_at > oldest}
        for job in list(self.jobs.values()):
            if job.made_at < oldest and job.done.is_set():
                del self.jobs[job.id]
        for path in self._work.glob("*"):
            with suppress(OSError):
                if path.stat().st_mtime < oldest:
                    shutil.rmtree(path)
