"""Lands a backlog's daily packages two at a time, and commits them in the order of the chain.

A small package keeps only one core busy. This only saves time, and changes no result. If a package
fails here, or brings a new column, it is rolled back and so is the one after it. The pull then
lands that package alone, in the usual way, and reports any fault.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

import duckdb

from loader.base import sql
from loader.base.errors import LoaderError
from loader.landing import raw_tables
from loader.landing.declaration import Dataset
from loader.landing.raw_tables import raw_table
from loader.pull import chain
from loader.pull.package_facts import Listing, Manifest
from loader.pull.package_log import Attempt, PackageLog
from loader.pull.sources import Offer, Source
from loader.warehouse.database import Connection, next_number

if TYPE_CHECKING:
    from loader.pull.steps import Pull

# A larger package uses both cores by itself, and needs the memory.
LARGEST_BYTES = 50_000_000


class _LoadThatAltersNothing(raw_tables.Load):
    def add_columns(self, dataset: Dataset, columns: list[str]) -> None:
        """Fail if one is new, since the other package may be writing to that table."""
        self.connection.execute(f"select {sql.names(columns)} from {raw_table(dataset)} limit 0")


class _LogInLine(PackageLog):
    """A package's own connection, which commits only after the package before it has."""

    def __init__(self, connection: Connection, load_id: int, before: Future[str] | None) -> None:
        super().__init__(connection)
        self._load_id, self._before = load_id, before

    def begin_load(self, organization_id: str) -> raw_tables.Load:
        return _LoadThatAltersNothing(self.connection, self._load_id, organization_id)

    def add_package(
        self, load: raw_tables.Load, attempt: Attempt, gap_start: datetime | None, is_demo: bool
    ) -> None:
        if self._before:
            self._before.result()
        super().add_package(load, attempt, gap_start, is_demo)


def commit(pull: Pull, log: PackageLog, source: Source, index: dict[Listing, Offer]) -> bool:
    """Commit packages until one fails or is too large. Returns whether any was committed."""
    count, first = len(pull.outcome.committed), next_number(log.connection, "load_id", "ops.loads")
    landing: deque[tuple[Future[str], Callable[[str], None]]] = deque()

    def land(own: PackageLog, offer: Offer, attempt: Attempt, manifest: Manifest) -> str:
        with own.connection:
            return pull.land(own, offer, attempt, manifest)

    def finish_all_but(kept: int) -> bool:
        while len(landing) > kept:
            if landing[0][0].exception():
                return False
            landed, finish = landing.popleft()
            finish(landed.result())
        return True

    with ThreadPoolExecutor(2) as pool:
        for load_id, listing in enumerate(_following(list(index), pull.outcome.position), first):
            try:
                attempt, manifest = pull.fetch(source, offer := index[listing], listing)
            except (LoaderError, OSError):
                # A download has been retried already, so its failure stands.
                failed = pull.attempt
                if finish_all_but(0):
                    pull.attempt = failed
                    raise
                break
            size = sum(file.size_bytes for file in manifest.files)
            if size > LARGEST_BYTES or not finish_all_but(1):
                break
            own = _LogInLine(log.connection.cursor(), load_id, landing[-1][0] if landing else None)
            landed = pool.submit(land, own, offer, attempt, manifest)
            landing.append((landed, partial(pull.finish, source, offer, attempt)))
        finish_all_but(0)
    with suppress(duckdb.Error):
        log.connection.execute("delete from ops.attempts where processing_result = 'started'")
    return len(pull.outcome.committed) > count


def _following(index: list[Listing], position: chain.Position) -> Iterator[Listing]:
    """The daily packages that continue the cursor, up to the first break in the chain."""
    ahead = replace(position, committed=dict(position.committed))
    with suppress(LoaderError):
        while listing := chain.next_package(index, ahead, None):
            yield listing
            ahead.advance(listing, str(ahead.organization_id))
