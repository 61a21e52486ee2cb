"""Lists the places that an erasure could not reach."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from loader.base.progress import counted
from loader.base.settings import Settings
from loader.collect.receiver import store as receiver
from loader.dbt_runner import builds
from loader.dbt_runner import folder as project_folder
from loader.imports.records import archive, runs
from loader.imports.records.overwriting import Phrases
from loader.maintenance.privacy import archived_files, copies, free_text, searching
from loader.maintenance.privacy.details import Details
from loader.outputs.accounting import batches
from loader.warehouse import known_lakes
from loader.warehouse.database import Connection

# Other files in the project are searched up to this size.
_LARGEST_MB = 50
_SHOWN = 10
_BACKUPS = "select distinct details ->> 'file' from ops.audit where action = 'backup' order by 1"


def places(
    connection: Connection, settings: Settings, folder: Path, erased: Details
) -> Iterator[str]:
    """One sentence for each place that still holds the customer's details, or may."""
    organization, phrases = erased.organization_id, erased.phrases
    if erased.namesakes:
        yield (
            "Text with their name that is matched to none of their bookings, since another "
            f"customer has it too: {_listed(erased.namesakes)}. Erase any that is the same person."
        )
    unbuilt = "organization_id = ? and load_id > ?"
    if new := runs.where(connection, unbuilt, organization, builds.last(connection).passed_load_id):
        yield (
            f"Lines that only a match shows to be theirs, in {counted(len(new), 'import')} not "
            "built yet. The next `loader run` masks those."
        )
    if columns := list(free_text.remaining(connection, organization, phrases)):
        yield f"These columns name them, and are kept as sent: {_listed(columns)}."
    originals = archive.store(settings, folder)
    if pictured := archived_files.unsearched(connection, originals, organization):
        yield f"The PDFs or pictures of these runs cannot be searched: {_listed(pictured)}."
    for name, count in receiver.waiting_counts(folder).items():
        if count:
            waiting = f"{counted(count, 'message')} among the {name} could not be imported"
            yield f"{waiting}. Only plain text in them was masked."
    exports = (folder / "exports").resolve()
    folders = {
        place
        for batch in copies.with_erased_customers(connection)
        if batch.organization_id == organization
        for place in batch.contents.folders
    }
    if outside := sorted(place for place in folders if not Path(place).is_relative_to(exports)):
        yield f"Batches written outside the data folder: {_listed(outside)}."
    sent = "organization_id = ? and voided_at is null and customers_through_load_id is not null"
    if targets := sorted({batch.target for batch in batches.where(connection, sent, organization)}):
        yield f"The systems that your customers were exported to: {_listed(targets)}."
    query = "select target from ops.contacts_to_blank where organization_id = ? and customer_id = ?"
    for (target,) in connection.execute(query, [organization, erased.customer_id]).fetchall():
        yield f"Their contact in {target}, until the next `loader send {target}` blanks it."
    if backups := [name for (name,) in connection.execute(_BACKUPS).fetchall()]:
        yield f"Earlier backups, if you still have them: {_listed(backups[::-1])}."
    if settings.archive:
        yield "Earlier versions of the archived files, if their bucket keeps versions."
    if known_lakes.of(connection):
        yield "Spark's own tables, until its next build, and old versions that a lake keeps."
    if own := list(_in_project(connection, folder, phrases)):
        yield f"These files of yours name them: {_listed(own)}."
    if settings.inboxes:
        yield f"The files in these inboxes: {_listed(sorted(settings.inboxes))}."
    yield "Zaui and its packages, and any copy outside this project, such as a file that you sent."


def _in_project(connection: Connection, folder: Path, phrases: Phrases) -> Iterator[str]:
    """Leaves out programs and hidden files, and the data folder, which is reached whole."""
    if not phrases.phrases or not project_folder.is_ours(Path()):
        return
    for top in sorted(Path().iterdir()):
        is_program = top.name in ("dbt_packages", "target") or (top / "pyvenv.cfg").exists()
        if is_program or top.name.startswith(".") or folder.resolve().is_relative_to(top.resolve()):
            continue
        for path in [top] if top.is_file() else copies.files_under(top):
            is_small = path.stat().st_size <= _LARGEST_MB * 1e6
            if is_small and searching.file_holds(connection, path, phrases):
                yield phrases.masked(path.as_posix())


def _listed(names: Sequence[object]) -> str:
    more = f" and {len(names) - _SHOWN:,} more" if names[_SHOWN:] else ""
    return ", ".join(map(str, names[:_SHOWN])) + more
