"""Erases a customer from the files around the warehouse, and lists the places out of reach."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from loader.base import files
from loader.base.progress import counted
from loader.base.settings import Settings
from loader.collect.receiver import store as receiver
from loader.dbt_runner import builds
from loader.dbt_runner import folder as project_folder
from loader.imports.records import archive, masking, runs
from loader.imports.records.masking import Phrases
from loader.maintenance.privacy import archived_files, details, free_text, searching
from loader.maintenance.privacy.details import Details
from loader.outputs.accounting import batches, writing
from loader.warehouse import blankings
from loader.warehouse.database import Connection

# Other files in the project are searched up to this size.
_LARGEST_MB = 50
_SHOWN = 10
_BACKUPS = "select distinct details ->> 'file' from ops.audit where action = 'backup' order by 1"


def follow(connection: Connection, folder: Path, erased: list[Details]) -> list[Path]:
    """Returns the exports that were deleted. Each can be made again."""
    exports, rewritten = (folder / "exports").resolve(), set[Path]()
    for batch in _with_erased_customers(connection):
        for place in map(Path, {*batch.contents.folders, str(batch.folder(folder).resolve())}):
            if place.is_relative_to(exports):
                writing.drop_erased(connection, batch, place)
    phrases = details.phrases_of(erased)
    if not any(each.own or each.shared for each in erased):
        return []
    for batch in batches.where(connection, "voided_at is null"):
        own = [] if batch.contents.is_read_back else [*batch.contents.files, batches.INSTRUCTIONS]
        rewritten |= {exports / batch.target / batch.label / name for name in own}
    mask = partial(masking.in_bytes, change=phrases.masked)
    for name in receiver.present(folder):
        with closing(receiver.MessageStore(folder, name)) as store:
            store.rewrite(lambda data: mask(data) if searching.is_text(data) else data)
            store.tidy([])
    for log in Path("logs").glob("dbt.log*") if project_folder.is_ours(Path()) else ():
        if (masked := mask(content := log.read_bytes())) != content:
            files.write_whole(log, masked)
    every = Phrases(tuple(phrase for each in erased for phrase in (*each.own, *each.shared)))
    others = [path for path in _files(exports) if path not in rewritten]
    deleted = [
        path
        for path in others
        if path.name != batches.RECORD and searching.file_holds(connection, path, every)
    ]
    for path in deleted:
        path.unlink()
    return deleted


def unreached(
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
    for name in receiver.present(folder):
        with closing(receiver.MessageStore(folder, name)) as store:
            if count := len(store.waiting()):
                waiting = f"{counted(count, 'message')} among the {name} could not be imported"
                yield f"{waiting}. Only plain text in them was masked."
    exports = (folder / "exports").resolve()
    places = {
        place
        for batch in _with_erased_customers(connection)
        if batch.organization_id == organization
        for place in batch.contents.folders
    }
    if outside := sorted(place for place in places if not Path(place).is_relative_to(exports)):
        yield f"Batches written outside the data folder: {_listed(outside)}."
    sent = "organization_id = ? and voided_at is null and customers_through_load_id is not null"
    if targets := sorted({batch.target for batch in batches.where(connection, sent, organization)}):
        yield f"The systems that your customers were exported to: {_listed(targets)}."
    if backups := [name for (name,) in connection.execute(_BACKUPS).fetchall()]:
        yield f"Earlier backups, if you still have them: {_listed(backups[::-1])}."
    if settings.archive:
        yield "Earlier versions of the archived files, if their bucket keeps versions."
    if blankings.lakes(connection):
        yield "Spark's own tables, until its next build, and old versions that a lake keeps."
    if own := list(_in_project(connection, folder, phrases)):
        yield f"These files of yours name them: {_listed(own)}."
    if settings.inboxes:
        yield f"The files in these inboxes: {_listed(sorted(settings.inboxes))}."
    yield "Zaui and its packages, and any copy outside this project, such as a file that you sent."


def _with_erased_customers(connection: Connection) -> list[batches.Batch]:
    stored = "select batch_id, count(*) from ops.export_rows where part = 'customers' group by 1"
    counts = dict(connection.execute(stored).fetchall())
    return [
        batch
        for batch in batches.where(connection, "voided_at is null")
        if batch.contents.summary.customers > counts.get(batch.batch_id, 0)
        and not batch.contents.is_read_back
    ]


def _in_project(connection: Connection, folder: Path, phrases: Phrases) -> Iterator[str]:
    """Leaves out programs and hidden files, and the data folder, which is reached whole."""
    if not phrases.phrases or not project_folder.is_ours(Path()):
        return
    for top in sorted(Path().iterdir()):
        is_program = top.name in ("dbt_packages", "target") or (top / "pyvenv.cfg").exists()
        if is_program or top.name.startswith(".") or folder.resolve().is_relative_to(top.resolve()):
            continue
        for path in [top] if top.is_file() else _files(top):
            is_small = path.stat().st_size <= _LARGEST_MB * 1e6
            if is_small and searching.file_holds(connection, path, phrases):
                yield phrases.masked(path.as_posix())


def _files(top: Path) -> list[Path]:
    return sorted(path for path in top.rglob("*") if path.is_file())


def _listed(names: Sequence[object]) -> str:
    more = f" and {len(names) - _SHOWN:,} more" if names[_SHOWN:] else ""
    return ", ".join(map(str, names[:_SHOWN])) + more
