"""The open lines with their suggestions, and the decisions that no build has applied yet.

A decision is a small `matches` file. It waits with the receiver's messages, so it is safe on disk
at once, even during a run. The workbench imports it as soon as it can, and so does `loader run`.
"""

from __future__ import annotations

import csv
import io
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from loader.base import dbt_sql
from loader.collect.receiver import store
from loader.dbt_runner import builds
from loader.imports import jobs, suggestions
from loader.imports.checks.context import rows_of
from loader.landing import kinds
from loader.ui import pages
from loader.warehouse import database
from loader.warehouse.database import Connection

Row = dict[str, Any]


@dataclass(frozen=True)
class Decision:
    line_key: str
    action: str
    records: tuple[str, ...]
    account: str
    # The run that holds it, if that waits for approval.
    staged_in: int | None = None
    made_at: float = 0


@dataclass
class Work:
    """What Reconcile shows of one organization."""

    read_at: float
    # By key, oldest first. Each has its `candidates`, best first.
    lines: dict[str, Row]
    # By line: the decisions that no build has applied yet.
    unbuilt: dict[str, Decision]
    # The lines whose first suggestions can all be confirmed together.
    safe: set[str]


def read(connection: Connection, organization: str, folder: Path) -> Work:
    started = time.time()
    found = pages.rows(connection, "open_lines", organization=organization)
    lines = {line["item_key"]: line | {"candidates": []} for line in found}
    for candidate in pages.rows(connection, "candidates", organization=organization):
        if line := lines.get(candidate["line_key"]):
            line["candidates"].append(candidate | {"id": pages.digest(candidate["records"])})
    ranked = suggestions.ranked(connection, organization, 1) if lines else []
    unbuilt = [*_imported(connection, organization), *_waiting(folder, organization)]
    safe = {row["line_key"] for row in ranked if row["is_safe"]}
    return Work(started, lines, {each.line_key: each for each in unbuilt}, safe)


def keep(folder: Path, organization: str, made: list[Decision]) -> None:
    """Write one person's decisions to disk, as one file."""
    rows = [
        {"line_key": each.line_key, "action": each.action, "record_key": record}
        for each in made
        for record in each.records or ("",)
    ]
    message = store.Message(
        secrets.token_hex(16), made[0].account, "matches", organization, "decisions.csv"
    )
    with closing(store.MessageStore(folder, "decisions")) as waiting:
        waiting.add([(message, jobs.as_entered(rows))])


def _imported(connection: Connection, organization: str) -> Iterator[Decision]:
    unbuilt = f"status = 'staged' or load_id > {builds.last(connection).passed_load_id}"
    query = f"""
        select line_key, action, record_key, created_by, if(status = 'staged', run_id, null) as run
        from ({rows_of(kinds.named("matches"), unbuilt)}) join ops.import_runs on _run_id = run_id
        where organization_id = ? and not {dbt_sql.IS_REVERSED}
        qualify _load_id = max(_load_id) over (partition by line_key) order by line_key
    """
    return _grouped(database.rows(connection, query, organization))


def _waiting(folder: Path, organization: str) -> Iterator[Decision]:
    if "decisions" not in store.present(folder):
        return
    with closing(store.MessageStore(folder, "decisions")) as messages:
        for each in messages.waiting():
            if each.message.organization == organization:
                messages.copy(each, body := io.BytesIO())
                rows = csv.DictReader(io.StringIO(body.getvalue().decode()))
                yield from _grouped(row | {"created_by": each.message.sender} for row in rows)


def _grouped(rows: Iterable[Row]) -> Iterator[Decision]:
    for key, (first, *others) in groupby(rows, lambda row: row["line_key"]):
        records = tuple(filter(None, (row["record_key"] for row in (first, *others))))
        yield Decision(key, first["action"], records, first["created_by"], first.get("run"))
