"""Swaps in a new `marts.duckdb`. A reader sees the old file or the new one, never a mixture."""

import hashlib
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import msgspec

from loader.base import files, scratch, sharing, sql
from loader.base.errors import LoaderError
from loader.base.settings import Settings
from loader.dbt_runner import builds
from loader.outputs.publishing import contents, marts, spare
from loader.warehouse import database, rewrite
from loader.warehouse.database import Connection


class PublicationState(msgspec.Struct):
    """What a publication held, so that the next one can start from its file."""

    load_id: int
    # A digest of the marts' names, columns and types.
    shape: str
    # Each mart's `version`.
    generations: dict[str, str | None]
    # The file's size and modification time, and its size when it was last written from scratch.
    file_stamp: tuple[int, int]
    fresh_size: int
    # Relative to the data folder if it is inside it, since that folder may be moved or copied.
    path: str
    # The loader's build that it shows, if `loader run` published it.
    build_id: str | None = None


@dataclass(frozen=True)
class Publication:
    path: Path
    marts: list[str]


def publish(settings: Settings, folder: Path, build_id: str | None = None) -> Publication:
    """The file is left as it is if it already shows the build with this ID."""
    target = settings.publish.file(folder)
    with database.opened(database.existing(folder), settings.warehouse.wait_seconds) as connection:
        build = builds.passed(connection)
        withheld = frozenset() if settings.publish.personal_data else build.personal_columns
        chosen = marts.in_schemas(connection, build, settings.publish.schemas, withheld)
        shape = _shape(chosen, withheld)
        publication = Publication(target, sorted(mart.name for mart in chosen))
        last = _state_of(connection, target, shape)
        if last and build_id and last.build_id == build_id:
            _record(connection, last)
            return publication

        place = target.resolve()
        if place.is_relative_to(folder.resolve()):
            place = place.relative_to(folder.resolve())
            files.make_private(target.parent)
        else:
            sharing.make_shared(target.parent)
        # A file with personal data is never reused, because erased values would linger in it.
        last = None if settings.publish.personal_data or not _is_lean(last) else last
        with scratch.folder(target.parent) as work:
            draft = work / target.name
            earlier = _start_draft(connection, draft, target, last)
            _fill(connection, draft, chosen, earlier, build)
            sharing.share(draft)
            stamp = _stamp(draft)
            if last:
                spare.keep(target)
            rewrite.swap(draft, target)

        generations = {mart.name: mart.version for mart in chosen}
        fresh_size = earlier.fresh_size if earlier else stamp[0]
        state = (build.passed_load_id, shape, generations, stamp, fresh_size, str(place), build_id)
        _record(connection, PublicationState(*state))
    return publication


def is_current(connection: Connection) -> bool:
    """Whether publishing now would give the night that was last published."""
    with suppress(LoaderError):
        query = "select arg_max(load_id, publication_id) from ops.publications"
        return connection.execute(query).fetchall() == [(builds.passed(connection).passed_load_id,)]
    return False


def _fill(
    connection: Connection,
    draft: Path,
    chosen: list[marts.PublishedMart],
    earlier: PublicationState | None,
    build: builds.Build,
) -> None:
    with rewrite.attached(connection, draft, "draft", rewrite.FOR_OLDER_CLIENTS):
        for schema in {"meta", *(mart.name.partition(".")[0] for mart in chosen)}:
            connection.execute(f"create schema if not exists draft.{sql.name(schema)}")
        known = earlier.generations if earlier else {}
        continued = [m for m in chosen if m.generation and m.generation == known.get(m.name)]
        if earlier:
            marts.copy_changes(connection, continued, earlier.load_id)
        for mart in chosen:
            if mart not in continued and not mart.view_sql:
                marts.copy(connection, mart)
        connection.execute(
            f"""
            create or replace table draft.meta.cursors as
            select source_name, organization_id, period_end as cursor_at, package_id
            from ops.packages where load_id <= {build.passed_load_id}
            qualify load_id = max(load_id) over (partition by source_name)
            """
        )
        connection.execute(
            "create or replace table draft.meta.personal_columns as select unnest(?) column_name",
            [sorted(build.personal_columns)],
        )
        contents.record(connection, chosen, build.passed_load_id, build.personal_columns)
    views = [mart for mart in chosen if mart.view_sql]
    while unbound := _add_views(draft, views, known):
        with rewrite.attached(connection, draft, "draft", rewrite.FOR_OLDER_CLIENTS):
            marts.copy(connection, unbound)
    with database.connect(draft) as published:
        contents.describe(published, contents.descriptions(connection))
        published.execute("checkpoint")


def _add_views(
    draft: Path, views: list[marts.PublishedMart], known: dict[str, str | None]
) -> marts.PublishedMart | None:
    """Pop each view and create it. Stop at one that reads something unpublished, and return it."""
    with database.connect(draft) as published:
        query = "select schema_name || '.' || view_name from duckdb_views()"
        present = {name: known.get(name) for (name,) in published.execute(query).fetchall()}
        while views:
            view = views.pop(0)
            if present.get(view.name) == view.version:
                continue
            with suppress(duckdb.CatalogException):  # Last time, it may have become a table.
                published.execute(f"drop view if exists {view.relation}")
            try:
                published.execute(str(view.view_sql))
            except (duckdb.CatalogException, duckdb.BinderException):
                return view
    return None


def _start_draft(
    connection: Connection, draft: Path, target: Path, last: PublicationState | None
) -> PublicationState | None:
    """Start from the spare, from a copy of the last file, or from nothing. Returns its state."""
    if spare.take(target, draft):
        if last and _is_lean(older := _state_of(connection, draft, last.shape)):
            return older
        draft.unlink()
    if last:
        shutil.copyfile(target, draft)
    return last


def _state_of(connection: Connection, file: Path, shape: str) -> PublicationState | None:
    """The publication that wrote the file, if it had this shape and the file is unchanged."""
    query = "select contents from ops.publications order by publication_id desc limit 50"
    for (text,) in connection.execute(query).fetchall() if file.exists() else []:
        state = msgspec.json.decode(text, type=PublicationState)
        if (state.file_stamp, state.shape) == (_stamp(file), shape):
            return state
    return None


def _is_lean(state: PublicationState | None) -> bool:
    return state is not None and state.file_stamp[0] <= rewrite.GROWTH * state.fresh_size


def _shape(chosen: list[marts.PublishedMart], withheld: frozenset[str]) -> str:
    described = sorted(f"{mart.name} {mart.columns} {not mart.view_sql}" for mart in chosen)
    shape = [rewrite.FOR_OLDER_CLIENTS, sorted(withheld), described]
    return hashlib.sha256(repr(shape).encode()).hexdigest()


def _stamp(path: Path) -> tuple[int, int]:
    return path.stat().st_size, path.stat().st_mtime_ns


def _record(connection: Connection, contents: PublicationState) -> None:
    connection.execute(
        "insert into ops.publications select coalesce(max(publication_id), 0) + 1, ?, ?, ? "
        "from ops.publications",
        [contents.load_id, datetime.now(UTC), msgspec.json.encode(contents).decode()],
    )
