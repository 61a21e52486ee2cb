"""Pulls into a throwaway warehouse, for `loader pull --dry-run` and `loader validate`."""

from pathlib import Path

from loader.base import scratch
from loader.base.errors import LoaderError
from loader.base.settings import Settings, SourceSettings
from loader.pull import folders
from loader.pull.package_log import PackageLog
from loader.pull.sources import Source
from loader.pull.steps import Outcome, Pull, Sources, pull_into
from loader.warehouse import database


def rehearse(
    sources: Sources, settings: Settings, folder: Path, bootstrap: str | None = None
) -> list[Outcome]:
    """Pull into a throwaway warehouse that starts with a copy of the real package log."""
    packages = []
    if (folder / database.FILE_NAME).exists():
        with database.opened(folder, settings.warehouse.wait_seconds, read_only=True) as real:
            if database.format_version(real):
                packages = database.rows(real, "select * from ops.packages")
    with scratch.throwaway(folder) as work, database.opened(work) as connection:
        database.insert(connection, "ops.packages", *packages)
        return pull_into(connection, sources, settings, work, bootstrap, held_in=folder)


def validate(path: Path, settings: Settings, folder: Path) -> Outcome:
    """Put one package through every check that needs neither an index nor a cursor."""
    with scratch.throwaway(folder) as work, database.opened(work) as connection:
        log = PackageLog(connection)
        log.prepare()
        job = Pull(path.name, log, settings, work)
        source = Source(SourceSettings(str(path)), settings, work)
        try:
            [offer] = folders.unlisted(source, path)
            job.commit(source, offer, None)
        except LoaderError as error:
            job.outcome.error = error.at(package=path.name)
        return job.outcome
