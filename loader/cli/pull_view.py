"""Prints what a pull did."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Sequence

from loader.base.errors import printable
from loader.base.progress import counted, say
from loader.cli.common import print_json
from loader.pull.chain import stamp
from loader.pull.steps import Outcome


def show_pull(outcomes: Sequence[Outcome], *, dry_run: bool = False, as_json: bool = False) -> None:
    for outcome in outcomes:
        show_problems(outcome)
    if as_json:
        from loader.cli.pull_json import source_json

        sources = [source_json(outcome) for outcome in outcomes]
        is_ok = not any(outcome.error for outcome in outcomes)
        print_json({"ok": is_ok, "dry_run": dry_run, "sources": sources})
        return
    for outcome in outcomes:
        print(printable(f"{outcome.source_name}: {_sentence(outcome, dry_run)}"))


def _sentence(outcome: Outcome, dry_run: bool) -> str:
    rows = sum(attempt.loaded_count for attempt in outcome.committed)
    work = f"{counted(len(outcome.committed), 'package')}, {counted(rows, 'row')}"
    parts = []
    if outcome.committed:
        parts.append(f"would load {work}" if dry_run else f"loaded {work}")
    if outcome.error:
        parts.append(f"stopped by {outcome.error.code.name}")
    sentence = ", then ".join(parts) or "nothing new"
    if cursor := outcome.position.cursor:
        sentence += f". The cursor {'would be' if dry_run else 'is'} {stamp(cursor)}"
    if outcome.held_count:
        kept = counted(outcome.held_count, "package")
        sentence += f". The loader holds {kept}, to load once the cause is mended"
    return f"{sentence}."


def show_problems(outcome: Outcome) -> None:
    """A warning that a whole backlog repeats is shown once."""
    packages = defaultdict(list)
    for attempt in outcome.committed:
        for warning in attempt.warnings:
            packages[warning].append(attempt.listing and attempt.listing.package_id)
    for warning, (first, *others) in packages.items():
        more = f" and {len(others)} more" if others else ""
        say(f"Warning ({outcome.source_name}, {first}{more}): {warning}")
    for warning in outcome.warnings:
        say(f"Warning ({outcome.source_name}): {warning}")
    if outcome.error:
        print(outcome.error, file=sys.stderr)
