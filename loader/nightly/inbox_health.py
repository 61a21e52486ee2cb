"""For each inbox: when it was last collected, and its open incidents."""

from __future__ import annotations

from datetime import datetime

import msgspec

from loader.base.errors import Exit, LoaderError
from loader.base.settings import Settings
from loader.collect.inboxes.results import InboxResult
from loader.nightly.incidents import RETRIEVAL, Incident

FAILED = "cannot be collected"


class InboxHealth(msgspec.Struct):
    since: datetime
    # The last time that it was collected without a failure.
    collected_at: datetime | None = None
    standing: list[Incident] = []


def after(
    collections: list[InboxResult],
    earlier: dict[str, InboxHealth],
    settings: Settings,
    now: datetime,
) -> dict[str, InboxHealth]:
    watched = {name: inbox for name, inbox in earlier.items() if name in settings.inboxes}
    for done in collections:
        inbox, source = watched.setdefault(done.name, InboxHealth(now)), f"inbox {done.name}"
        found = [
            Incident(source, f"file refused in run {run.run_id}", f"Run {run.run_id}: {text}")
            for run in done.refused.values()
            if (text := run.error_message)
        ]
        found += [_failure(source, error) for error in done.failures]
        before = {incident.title: incident for incident in inbox.standing}
        # An inbox or a ZIP that could not be read may still hold a refused file.
        standing = dict(before) if done.failures else {}
        for incident in found:
            incident.runs += before[incident.title].runs if incident.title in before else 0
            standing[incident.title] = incident
        inbox.standing = list(standing.values())
        inbox.collected_at = inbox.collected_at if done.failures else now
    return watched


def _failure(source: str, error: LoaderError) -> Incident:
    """Leaves out the file's name, which may be personal data."""
    nameless = LoaderError(error.code, error.cause, advice=error.advice)
    return Incident(source, RETRIEVAL if error.status == Exit.RETRY else FAILED, str(nameless))
