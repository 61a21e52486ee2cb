"""The backups that `loader run` takes by itself, of which it keeps the latest few."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import fsspec

from loader.base import s3, scratch
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.maintenance.backup import saving
from loader.warehouse import audit, database

# A nightly job starts a little earlier or later each day.
_SLACK = timedelta(hours=4)
_STATE = """
    select
        (select min(committed_at) from ops.packages),
        (select max(occurred_at) from ops.audit where action = 'scheduled_backup')
"""


def take_if_due(settings: Settings, folder: Path) -> saving.Saved | None:
    plan, wait_seconds = settings.backup, settings.warehouse.wait_seconds
    if not plan.location:
        return None
    is_remote = plan.location.startswith("s3://")
    if is_remote and not plan.encrypt_to:
        cause = "Backups on S3 need `encrypt_to`, since they hold personal details."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="See docs/backup.md.")
    with database.opened(folder, wait_seconds) as connection:
        [(started, last)] = connection.execute(_STATE).fetchall()
    now = datetime.now(UTC)
    if not started or (last and now < last + timedelta(plan.every_days) - _SLACK):
        return None
    # This tells a warehouse's own backups from any others in the same place.
    prefix = f"bridgehead-{hashlib.sha256(repr(started.timestamp()).encode()).hexdigest()[:8]}-"
    name = f"{prefix}{now:%Y%m%dT%H%M%SZ}{saving.ending(settings)}"
    with scratch.folder(folder) as work:
        place = plan.location.rstrip("/") if is_remote else str(Path(plan.location).expanduser())
        saved = saving.save(settings, folder, str(Path(work if is_remote else place, name)))
        with _storage(settings, place) as system:
            if is_remote:
                system.put_file(str(saved.file), f"{place}/{name}")
            own = re.compile(rf".*/{prefix}\d{{8}}T\d{{6}}Z\.zip(\.age)?")
            for old in sorted(filter(own.fullmatch, system.ls(place, detail=False)))[: -plan.keep]:
                system.rm_file(old)
    with database.opened(folder, wait_seconds) as connection:
        audit.record(connection, "scheduled_backup", file=name)
    return saved


def fetch(settings: Settings, location: str, to: Path) -> None:
    with _storage(settings, location) as system:
        system.get_file(location, str(to))


@contextmanager
def _storage(settings: Settings, location: str) -> Iterator[Any]:
    if not location.startswith("s3://"):
        yield fsspec.filesystem("file")
        return
    system = s3.connect(settings.backup, settings.http)
    with s3.failing_as(Code.DESTINATION_FAILED, "The backups' bucket"):
        yield system
