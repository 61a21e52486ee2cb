"""Prints what `loader run` or `loader collect` did, as text or as JSON."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from loader.base.errors import LoaderError
from loader.base.progress import say
from loader.cli import sending
from loader.cli.common import print_json, show
from loader.cli.pull_json import source_json
from loader.cli.pull_view import show_problems, show_pull
from loader.collect.inboxes.results import InboxResult
from loader.collect.receiver.collecting import ReceiverResult
from loader.nightly.night import Night
from loader.outputs.publishing.copies import Copy


def show_night(night: Night, errors: Sequence[LoaderError], *, as_json: bool) -> None:
    if as_json:
        for outcome in night.outcomes:
            show_problems(outcome)
        print_json(
            {
                "ok": not errors,
                "sources": [source_json(outcome) for outcome in night.outcomes],
                "inboxes": [inbox.as_json() for inbox in night.collections or []],
                "received": night.received.as_json(),
                "warned_tests": night.warned_tests,
                "published": night.publication and str(night.publication.path),
                "copies": copies_json(night.copies),
                "deliveries": list(map(sending.as_document, night.deliveries)),
                "backup": night.backup,
                "errors": [error.as_json() for error in errors],
            }
        )
    else:
        show_pull(night.outcomes)
        show(_lines(night.collections or [], night.received))
        print(f"Published {night.publication.path}." if night.publication else "Not published.")
        show_copies(night.copies)
        for result in night.deliveries:
            show(sending.lines(result, "send"))
        if night.backup:
            print(f"Saved and verified the backup {night.backup}.")
    for test in night.warned_tests:
        say(f"Warning from the dbt test {test}.")
    for error in errors:
        if "source" not in error.where:
            print(error, file=sys.stderr)


def copies_json(copies: Sequence[Copy]) -> list[dict[str, str | None]]:
    return [{"destination": copy.destination, "sent": copy.sent} for copy in copies]


def show_copies(copies: Sequence[Copy]) -> None:
    for copy in copies:
        if copy.sent:
            print(f"Updated {copy.destination}: {copy.sent}.")


def show_collected(
    collections: Sequence[InboxResult],
    received: ReceiverResult,
    errors: Sequence[LoaderError],
    *,
    as_json: bool,
) -> None:
    if as_json:
        inboxes = [inbox.as_json() for inbox in collections]
        found = {"inboxes": inboxes, "received": received.as_json()}
        print_json({"ok": not errors, **found, "errors": [e.as_json() for e in errors]})
    else:
        show(_lines(collections, received) or ["Nothing was imported."])
    for error in errors:
        print(error, file=sys.stderr)


def _lines(collections: Sequence[InboxResult], received: ReceiverResult) -> list[str]:
    of_inboxes = [line for inbox in collections for line in inbox.lines()]
    return [*of_inboxes, *received.lines()]
