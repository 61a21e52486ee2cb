"""Erases a customer from the files around the warehouse."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from pathlib import Path

from loader.base import files
from loader.collect.receiver import store as receiver
from loader.dbt_runner import folder as project_folder
from loader.imports.records import overwriting
from loader.imports.records.overwriting import Phrases
from loader.maintenance.privacy import details, searching
from loader.maintenance.privacy.details import Details
from loader.outputs.accounting import batches, writing
from loader.warehouse.database import Connection


def follow(connection: Connection, folder: Path, erased: list[Details]) -> list[Path]:
    """Returns the exports that were deleted. Each can be made again."""
    exports, rewritten = (folder / "exports").resolve(), set[Path]()
    for batch in with_erased_customers(connection):
        for place in map(Path, {*batch.contents.folders, str(batch.folder(folder).resolve())}):
            if place.is_relative_to(exports):
                writing.drop_erased(connection, batch, place)
    phrases = details.phrases_of(erased)
    if not any(each.own or each.shared for each in erased):
        return []
    for batch in batches.where(connection, "voided_at is null"):
        own = [] if batch.contents.is_read_back else [*batch.contents.files, batches.INSTRUCTIONS]
        rewritten |= {exports / batch.target / batch.label / name for name in own}
    mask = partial(overwriting.in_bytes, change=phrases.masked)
    for name in receiver.present(folder):
        with closing(receiver.MessageStore(folder, name)) as store:
            store.rewrite(lambda data: mask(data) if searching.is_text(data) else data)
            store.tidy([])
    for log in Path("logs").glob("dbt.log*") if project_folder.is_ours(Path()) else ():
        if (masked := mask(content := log.read_bytes())) != content:
            files.write_whole(log, masked)
    every = Phrases(tuple(phrase for each in erased for phrase in (*each.own, *each.shared)))
    others = [path for path in files_under(exports) if path not in rewritten]
    deleted = [
        path
        for path in others
        if path.name != batches.RECORD and searching.file_holds(connection, path, every)
    ]
    for path in deleted:
        path.unlink()
    return deleted


def with_erased_customers(connection: Connection) -> list[batches.Batch]:
    stored = "select batch_id, count(*) from ops.export_rows where part = 'customers' group by 1"
    counts = dict(connection.execute(stored).fetchall())
    return [
        batch
        for batch in batches.where(connection, "voided_at is null")
        if batch.contents.summary.customers > counts.get(batch.batch_id, 0)
        and not batch.contents.is_read_back
    ]


def files_under(top: Path) -> list[Path]:
    return sorted(path for path in top.rglob("*") if path.is_file())
