"""What `loader status` finds, in the words that the report shows to an owner."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from loader.base.errors import LoaderError
from loader.base.settings import Settings
from loader.nightly import status
from loader.outputs.report.request import Trouble
from loader.warehouse import database


def found(
    settings: Settings, folder: Path, failure: LoaderError | None = None
) -> list[Trouble] | None:
    """None if there is no warehouse to ask. `failure` is that of a run that is still going."""
    if not (folder / database.FILE_NAME).exists():
        return None
    try:
        return of(status.check(settings, folder, datetime.now(UTC)), failure)
    except LoaderError:
        return None


def of(state: status.Status, failure: LoaderError | None = None) -> list[Trouble]:
    troubles = [trouble for source in state.sources for trouble in _of_source(source, state)]
    for problem in [str(failure)] if failure else state.problems[:1]:
        code = re.match(r"[A-Z_]{5,}(?=:)", problem)
        troubles.append(Trouble("The last update did not finish", code=code and code[0]))
    troubles += [
        Trouble(f"Not every file could be collected from the inbox \u201c{inbox.name}\u201d")
        for inbox in state.inboxes
        if inbox.problems
    ]
    troubles += [
        Trouble(f"The next {due.kind.replace('-', ' ')} file is overdue", due.organization_id)
        for due in state.inputs
        if due.problem
    ]
    return troubles


def _of_source(source: status.SourceStatus, state: status.Status) -> Iterator[Trouble]:
    if source.is_retired or not source.attempts:
        return
    last, owner = source.attempts[0], source.organization_id
    if last.error_code:
        yield Trouble("Fetching bookings from Zaui failed", owner, last.started_at, last.error_code)
    elif last.processing_result in ("started", "interrupted") and not state.is_busy:
        yield Trouble("Fetching bookings from Zaui was cut short", owner, last.started_at)
    if source.built_cursor != source.landed_cursor:
        yield Trouble("Newer bookings have arrived, and are not in these figures yet", owner)
