"""Edits a project's seeds and settings for a person, and records each edit in `ops.audit`."""

import csv
import io
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from loader.base import files, settings
from loader.base.errors import Code, LoaderError
from loader.imports.readers import seeds
from loader.imports.staging import seed_tables
from loader.warehouse import audit, database, organizations
from loader.warehouse.database import Connection

# The columns that identify a row of each seed, beside its organization.
KEYS = {
    "accounts": ("account_role", "detail"),
    "bank_rules": ("looks_at", "words"),
    "export_settings": ("target", "setting"),
    "ledger_entries": ("ledger_entry",),
    "payment_methods": ("method",),
    "statuses": ("applies_to", "status"),
}
Values = Mapping[str, str]


def rows_of(name: str, organization_id: str) -> list[dict[str, str]]:
    """The organization's own rows, and the general ones that it has not replaced."""
    columns, rows = seeds.read(seed_tables.path_of(name))
    named = [dict(zip(columns, row, strict=True)) for row in rows]
    ours = (row for owner in ("", organization_id) for row in named if _owner(row) == owner)
    return list({_key(name, row): row for row in ours}.values())


def change(
    connection: Connection,
    name: str,
    organization_id: str,
    put: Iterable[Values] = (),
    remove: Iterable[Values] = (),
) -> None:
    """Replace or add rows by their keys, and remove others. All else in the file stays.

    A general row is changed only if the warehouse has no other organization for it to affect.
    """
    path = seed_tables.path_of(name)
    if path.is_absolute():
        cause = f"The project has no seeds/{name}.csv."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Run `loader init .` in its folder.")
    places, saved, titles = seeds.as_saved(path)
    owners = [organization_id] + [""] * (len(organizations.known(connection)) == 1)
    changes = []

    def read(cells: list[str]) -> dict[str, str]:
        return {column: cells[at].strip() for column, at in places.items()}

    def find(values: Values) -> list[str] | None:
        same = [c for c in saved[titles + 1 :] if _key(name, read(c)) == _key(name, values)]
        return next((c for owner in owners for c in same if _owner(read(c)) == owner), None)

    for values in put:
        refuse_formulas(values)
        was = read(cells) if (cells := find(values)) else None
        if not cells:
            saved.append(cells := [""] * len(saved[titles]))
            cells[places["organization_id"]] = owners[-1]
        for column, value in values.items():
            cells[places[column]] = value
        changes.append({"was": was, "now": read(cells)})
    for values in remove:
        if not (cells := find(values)):
            cause = "That row is shared by every organization, or has just been removed."
            advice = f"To remove a shared row for all of them, edit {path.as_posix()}."
            raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
        saved.remove(cells)
        changes.append({"was": read(cells), "now": None})
    for row in filter(None, (row for each in changes for row in each.values())):
        row.pop("words", None)  # A rule's words can be someone's name, which the log would keep.
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(saved)
    _write(connection, path, text.getvalue(), "seed_edit", organization_id, rows=changes)


def set_self_approval(connection: Connection, is_allowed: bool) -> None:
    import tomlkit

    path = settings.FILE
    document = tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else "")
    document.setdefault("permissions", tomlkit.table())["self_approval"] = is_allowed
    _write(connection, path, document.as_string(), "setting_edit", None, self_approval=is_allowed)


def refuse_formulas(values: Values) -> None:
    """People open the seeds in a spreadsheet, which would run such a value."""
    if any(value.lstrip().startswith(("=", "+", "-", "@")) for value in values.values()):
        cause = "A value starts with =, +, - or @, which a spreadsheet would take for a formula."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Leave that character out.")


def _key(name: str, row: Values) -> tuple[str, ...]:
    """In lower case, as the models compare it. DuckDB lowers a Turkish `İ` to a plain `i`."""
    return tuple(row[column].strip().replace("İ", "i").lower() for column in KEYS[name])


def _owner(row: Values) -> str:
    return row["organization_id"]


def _write(
    connection: Connection, path: Path, text: str, action: str, owner: str | None, **details: object
) -> None:
    """The edit is recorded first, so that none can be made without its record."""
    draft = path.with_name(f".{path.name}.new")
    # Excel reads a CSV file as UTF-8 only if it has a byte order mark.
    has_mark = path.suffix == ".csv" and not text.isascii()
    draft.write_bytes(text.encode("utf-8-sig" if has_mark else "utf-8", errors="replace"))
    if path.exists():
        shutil.copymode(path, draft)
    files.flush(draft)
    with database.transaction(connection):
        audit.record(connection, action, owner, file=path.as_posix(), **details)
    draft.replace(path)
