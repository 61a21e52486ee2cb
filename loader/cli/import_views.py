"""Prints imports and their runs, as text or as JSON."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from typing import Any, TextIO

import msgspec

from loader.base.errors import Code, printable
from loader.base.progress import say
from loader.cli.common import print_json
from loader.imports.changes import Changes
from loader.imports.pipeline import Outcome
from loader.imports.questions import Unanswered
from loader.imports.records import notices
from loader.imports.records.runs import Run
from loader.warehouse import database
from loader.warehouse.database import Connection

_WOULD = {"committed": "would commit", "staged": "would wait for approval"}


def table(rows: Sequence[Mapping[str, Any]], if_empty: str, to: TextIO | None = None) -> None:
    """Columns that are empty throughout are left out."""
    names = [name for name in rows[0] if any(row[name] for row in rows)] if rows else []
    lines = [names, *([str(row[name] or "") for name in names] for row in rows)]
    widths = [max(len(line[place]) for line in lines) for place in range(len(names))]
    for line in lines if rows else [[if_empty]]:
        cells = (cell.ljust(width) for cell, width in zip(line, [*widths, 0], strict=False))
        print(printable("  ".join(cells).rstrip()), file=to)


def show_outcome(outcome: Outcome, dry_run: bool, as_json: bool) -> None:
    run, name = outcome.run, outcome.path.name
    if outcome.error:
        print(outcome.error, file=sys.stderr)
        if found := _headers_found(outcome):
            say(f"  Headers found: {', '.join(f'{n} {name}' for n, name in enumerate(found, 1))}")
    if outcome.is_repeat:
        say(f"{Code.IMPORT_FILE_DUPLICATE.name}: {name} was already imported in run {run.run_id}.")
    if as_json:
        return
    if outcome.error:
        if outcome.set_aside:
            say("  The checks did not count rows that would be quarantined, such as:")
    elif not dry_run:
        show_run(run, name)
    elif outcome.is_repeat:
        print(printable(f"{name}: would add nothing. {run.summary}."))
    else:
        print(printable(f"{name}: {_WOULD[run.status]}. {run.summary}."))
        _warn(run)
    for line, reason in outcome.set_aside:
        say(f"  Line {line}: {reason}")


def _headers_found(outcome: Outcome) -> list[str]:
    """The file's headers, to help with an error about them. They are shown, and never recorded.

    There are none unless the first row is certainly a header, since data could be personal.
    """
    error, sample = outcome.error, outcome.sample
    is_about_header = isinstance(error, Unanswered) or (
        error and error.code is Code.IMPORT_SCHEMA_MISMATCH
    )
    if not (is_about_header and sample and sample.table.header_is == "certain"):
        return []
    return [printable(name.strip()[:60]) for name in sample.table.header]


def show_run(run: Run, file: str | None = None) -> None:
    print(printable(f"Run {run.run_id} ({file or run.kind}) is {run.status}: {run.summary}."))
    _warn(run)
    for step in notices.next_steps(run):
        say(f"  {step}")


def show_runs(
    connection: Connection, found: list[Run], as_json: bool, in_full: bool = False
) -> None:
    if as_json:
        listed = [msgspec.structs.asdict(r) | {"files": _files(connection, r)} for r in found]
        print_json({"ok": True, "runs": listed})
        return
    undone = "select reverses_run_id, run_id from ops.import_runs where status = 'committed'"
    reversals = dict(connection.execute(undone).fetchall())
    rows = [
        {
            "run": run.run_id,
            "made": f"{run.created_at:%Y-%m-%d %H:%M}Z",
            "organization": run.organization_id,
            "input": run.kind,
            "status": f"reversed by {by}" if (by := reversals.get(run.run_id)) else run.status,
            "maker": run.created_by,
            "checker": run.decided_by if run.needs_approval_for else None,
            "result": run.summary,
        }
        for run in found
    ]
    table(rows, "No imports match.")
    for run in found if in_full else []:
        for line in [*_particulars(connection, run), *(run.error_message or "").splitlines()]:
            print(printable(f"  {line}"))


def show_changes(connection: Connection, run: Run, changes: Changes) -> None:
    say(f"Run {run.run_id}, {run.kind} for organization {run.organization_id}: {run.summary}.")
    say(f"  Made by {run.created_by} at {run.created_at:%Y-%m-%d %H:%M}Z.")
    for line in _particulars(connection, run):
        say(f"  {line}")
    counts = ", ".join(f"{count:,} {change}" for change, count in changes.counts.items())
    say(f"Rows: {counts or 'none differ'}.")
    for rows in filter(None, [changes.rows, changes.postings]):
        say("")
        table(rows, "", sys.stderr)
    differing = sum(count for change, count in changes.counts.items() if change != "unchanged")
    if differing > len(changes.rows):
        say(f"{len(changes.rows):,} of {differing:,} rows are shown. --limit shows more.")


def _particulars(connection: Connection, run: Run) -> list[str]:
    files = [
        _described(file)
        for file in _files(connection, run)
        if not (file["redaction"] and file["removed_at"])
    ]
    reason = [f"Reason: {run.reason}"] if run.reason else []
    return [*files, *run.warnings, *(f"Mismatch: {text}" for text in run.mismatches), *reason]


def _described(file: Mapping[str, Any]) -> str:
    role = "Evidence" if file["is_evidence"] else "Original"
    name = f"{file['file_name']} " if file["file_name"] else ""
    place = "erased" if file["removed_at"] else file["location"]
    return f"{'Redacted copy' if file['redaction'] else role}: {name}({place})"


def _files(connection: Connection, run: Run) -> list[dict[str, Any]]:
    query = "select * exclude (run_id, organization_id) from ops.import_files where run_id = ?"
    return database.rows(connection, f"{query} order by is_evidence, file_name", run.run_id)


def _warn(run: Run) -> None:
    for text in [*run.warnings, *run.mismatches]:
        say(f"  Warning: {text}")


def document(outcomes: list[Outcome], dry_run: bool) -> dict[str, Any]:
    errors = [outcome.error.as_json() for outcome in outcomes if outcome.error]
    whole: dict[str, Any] = {"ok": not errors, "dry_run": dry_run, "runs": []}
    if dry_run:
        whole["rows"] = []
    for outcome in outcomes:
        repeat = Code.IMPORT_FILE_DUPLICATE.name if outcome.is_repeat else None
        said: dict[str, Any] = {
            "file": str(outcome.path),
            "is_repeat": outcome.is_repeat,
            "code": repeat,
        }
        if outcome.error:
            said |= {"error": outcome.error.as_json(), "headers": _headers_found(outcome)}
        whole["runs"].append(said | msgspec.structs.asdict(outcome.run))
        for name, rows in outcome.tables.items():
            whole.setdefault(name, []).extend(rows)
    return whole | {"error": errors[0] if errors else None}
