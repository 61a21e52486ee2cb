"""Exports to a lake, and records it in `ops.audit` so that later erasures are applied to it."""

from pathlib import Path

from loader.base import scratch
from loader.base.errors import Code, LoaderError
from loader.base.settings import Http
from loader.outputs.lake import commits, storage
from loader.outputs.lake.writer import LakeExport, LakeWriter
from loader.warehouse import audit, blankings, known_lakes
from loader.warehouse.database import Connection


def ship(
    connection: Connection, folder: Path, location: str, http: Http, must_exist: bool = False
) -> LakeExport:
    store = storage.at(location, http)
    # A network share that is not mounted looks like an empty folder. Do not start a lake in it.
    if must_exist and not commits.latest(store).number:
        raise LoaderError(Code.DESTINATION_FAILED, "There is no lake at that location.")
    blanked, known = blankings.latest(connection), known_lakes.of(connection)
    with scratch.folder(folder) as work:
        writer = LakeWriter(connection, store, work)
        head = writer.register()
        if location not in known:
            audit.record(connection, "lake", location=location, blanked=None)
        done = writer.write(head)
    if known.get(location) != blanked:
        audit.record(connection, "lake", location=location, blanked=blanked)
    return done


def forget(connection: Connection, location: str) -> None:
    if location not in (known := known_lakes.of(connection)):
        cause = "This warehouse does not export to that lake."
        advice = f"The lakes that it exports to are: {', '.join(known) or 'none'}."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    audit.record(connection, "lake_forget", location=location)
