"""Prints `loader status` and `loader history` as text."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from loader.base.errors import printable
from loader.base.progress import counted
from loader.nightly.status import SourceStatus, Status
from loader.pull.chain import stamp


def show_status(status: Status) -> None:
    if status.is_busy:
        print(f"The warehouse is in use. This is its state at {_when(status.as_of)}.\n")
    for source in status.sources:
        owner = f" (organization {source.organization_id})" if source.organization_id else ""
        retired = ": no longer in use, so not checked" if source.is_retired else ""
        print(printable(f"{source.name}{owner}{retired}"))
        for label, value in _facts(source):
            print(printable(f"  {label:<14}{value}"))
        for problem in source.problems:
            _indented(problem)
        print()
    for inbox in status.inboxes:
        print(
            printable(f"Inbox {inbox.name} ({inbox.kind}): collected {_when(inbox.collected_at)}")
        )
        _indented("\n".join(inbox.problems))
    for due in status.inputs:
        facts = f"last file {due.last_on or 'never'}, next due {due.due_on or 'unknown'}"
        print(printable(f"{due.title}: {facts}"))
        _indented(due.problem or "")
    if status.imports_waiting:
        print(f"Waiting for approval: {counted(status.imports_waiting, 'import')}.")
    for name, count in status.messages_waiting.items():
        if count:
            print(f"Waiting to be collected: {counted(count, name.removesuffix('s'))}.")
    if status.sources:
        print(f"Last backup: {_when(status.backed_up_at)}.")
    if status.are_exports_stopped:
        print("Exports to accounting systems wait for `loader batch resume`, since a restore.")
    for problem in status.problems:
        _indented(problem)
    print("Healthy." if status.healthy else "Needs attention.")


def show_history(attempts: list[dict[str, Any]]) -> None:
    if not attempts:
        print("No attempts match.")
    for attempt in attempts:
        what = "the index"
        if attempt["package_id"]:
            period = f"{attempt['export_type']} to {_when(attempt['period_end'])}"
            what = f"{attempt['package_id']} ({period})"
        result = attempt["processing_result"]
        if result == "committed":
            published = attempt["published_at"]
            result += f" {attempt['loaded_count']:,} of {attempt['source_count']:,} rows; "
            result += f"published {_when(published)}" if published else "not published yet"
        when, source = _when(attempt["started_at"]), attempt["source_name"]
        print(printable(f"{when}  {source}  {what}: {result}"))
        _indented(attempt["error_message"] or attempt["warnings"] or "")


def _facts(source: SourceStatus) -> Iterator[tuple[str, str]]:
    yield "Landed", _when(source.landed_cursor)
    yield "Built", _when(source.built_cursor)
    yield "Published", _when(source.published_cursor)
    if source.package_id:
        counts = f"{source.loaded_count or 0:,} of {source.source_count or 0:,} rows loaded"
        yield "Last package", f"{source.package_id}, {counts}"
    if source.next_due_at:
        yield "Next due", _when(source.next_due_at)
    if (days := source.days_to_expiry) is not None:
        left = f"expires in {counted(days, 'day')}"
        yield "Pending", left if days >= 0 else "expired after 30 days"
    if kept := source.held_packages:
        yield "Held", f"{counted(len(kept), 'package')}, kept until the error is fixed"
    for number, attempt in enumerate(source.attempts):
        words = [
            attempt.package_id,
            attempt.processing_result.replace("_", " "),
            attempt.error_code,
        ]
        told = f"{_when(attempt.started_at)}  {' '.join(filter(None, words))}"
        yield "" if number else "Attempts", told


def _when(instant: datetime | None) -> str:
    return stamp(instant.replace(microsecond=0)) if instant else "never"


def _indented(text: str) -> None:
    for line in text.splitlines():
        print(printable(f"  ! {line}"))
