"""Rewrites the files after a blanking: DuckDB keeps an overwritten value in its free space."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import duckdb

from loader.base import scratch, sharing
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.imports.records import archive
from loader.landing import customer_tables
from loader.maintenance.privacy import (
    archived_files,
    blanking,
    copies,
    details,
    free_text,
    retention,
)
from loader.outputs.publishing import spare
from loader.warehouse import audit, blankings, database, rewrite
from loader.warehouse.database import Connection


def finish(settings: Settings, folder: Path) -> list[Path]:
    """Remove the blanked values from every file. Returns the exports that were deleted."""
    store, published = archive.store(settings, folder), settings.publish.file(folder)
    wait_seconds = settings.warehouse.wait_seconds
    with database.sole_writer(folder, wait_seconds):
        for parent in (folder, published.parent, Path(tempfile.gettempdir())):
            scratch.sweep(parent)
        rewrite.compact(folder, wait_seconds, "privacy")
        with database.opened(folder, wait_seconds) as connection:
            # The folder may have been moved, leaving an earlier copy behind.
            earlier = connection.execute(
                "select contents ->> 'path' from ops.publications"
            ).fetchall()
            erased = details.waiting(connection, folder)
            places = {published.resolve(), *((folder / path).resolve() for (path,) in earlier)}
            for place in places:
                spare.discard(place)
            blanked = [_blank_published(connection, p, erased) for p in places if p.exists()]
            deleted = copies.follow(connection, folder, erased)
            # This comes last, so that an S3 outage does not delay the other steps.
            archived_files.redact(connection, store, erased)
            archive.sweep(connection, store, strays=True)
            details.forget(folder)
            covers = blankings.count(connection)
            audit.record(connection, "wipe", covers=covers, published_copy=any(blanked))
    return deleted


def _blank_published(
    connection: Connection, published: Path, erased: list[details.Details]
) -> bool:
    with scratch.folder(published.parent) as work:
        old, draft = work / "old.duckdb", work / published.name
        shutil.copyfile(published, old)  # An analyst may have the file itself open.
        _check_readable(old, published)
        with rewrite.attached(connection, old, "published"):
            among = customer_tables.tables(connection, "published")
            texts = free_text.tables(connection, "published")
            has_text = any(free_text.has_text(connection, table) for table in texts)
            if not has_text and not any(_has_details(connection, table) for table in among):
                return False
            for each in erased:
                free_text.mask_phrases(connection, texts, each.organization_id, each.phrases)
            free_text.mask_built(connection, texts)
            _choose_everyone_blanked(connection)
            blanking.blank(connection, among)
            with suppress(duckdb.CatalogException):  # Earlier releases wrote no such table.
                connection.execute(
                    "update published.meta.marts set blanked = ? where blanked is not null",
                    [blankings.latest(connection)],
                )
            with rewrite.attached(connection, draft, "fresh", rewrite.FOR_OLDER_CLIENTS):
                connection.execute("copy from database published to fresh")
        sharing.share(draft)
        rewrite.swap(draft, published)
    return True


def _check_readable(copy: Path, published: Path) -> None:
    try:
        duckdb.connect(str(copy), read_only=True).close()
    except duckdb.Error:
        raise LoaderError(
            Code.WAREHOUSE_UNREADABLE,
            "The published file is damaged, so personal details cannot be removed from it.",
            advice="Delete it, run this command again, then run `loader publish`.",
            file=str(published),
        ) from None


def _has_details(connection: Connection, table: customer_tables.Table) -> bool:
    query = f"select 1 from {table.held} where {table.has_details} limit 1"
    return bool(connection.execute(query).fetchall())


def _choose_everyone_blanked(connection: Connection) -> None:
    query = "select organization_id, customer_id from ops.erasures"
    if check := retention.last_check(connection):
        query += f" union ({retention.inactive(customer_tables.tables(connection), check[0])})"
    blanking.choose(connection, query)
