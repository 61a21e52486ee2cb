"""Refreshes the files of `[publish.files]`, in a folder or on S3."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from loader.base import files, s3, scratch, sharing
from loader.base.errors import Code
from loader.base.settings import Http, PublishedFiles, Settings
from loader.base.writers import drafts, parquet_file
from loader.outputs.exports.exportable import ExportableMarts
from loader.outputs.power_bi import project
from loader.outputs.publishing import contents
from loader.warehouse.database import Connection

# Lists the files that are ours, and says whether they are all of one night.
MANIFEST = "bridgehead.json"
_OURS = re.compile(r"(parquet/\w[\w.-]*|power-bi/data)/\w[\w.-]*\.parquet")


def refresh(file: Connection, plan: PublishedFiles, settings: Settings, folder: Path) -> int:
    """Write the Parquet files and Power BI's data. Returns the number of files."""
    tables, place = contents.tables(file), _place(plan, settings.http)
    with place.draft(folder) as draft:
        for table in tables if "parquet" in plan.include else []:
            schema, name = (re.sub(r"^\W|[^\w.-]", "_", x) for x in table.name.split(".", 1))
            path = draft / "parquet" / schema / f"{name}.parquet"
            path.parent.mkdir(parents=True, exist_ok=True)
            about = {column.name: column.description for column in table.columns}
            described = {"description": table.description or "", "columns": json.dumps(about)}
            parquet_file.write(file, f"from {table.relation}", path, described)
        if "power-bi" in plan.include:
            marts = ExportableMarts(file, [table.name for table in tables], frozenset())
            project.write_data(marts, settings.publish.schemas, draft / "power-bi")
        written = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*.parquet"))

        earlier = set(filter(_OURS.fullmatch, place.listed()))
        _put_manifest(place, draft, sorted({*earlier, *written}), is_complete=False)
        for name in written:
            place.put(draft / name, name)
        for name in earlier.difference(written):
            place.remove(name)
        _put_manifest(place, draft, written, is_complete=True)
    return len(written)


def put_one(name: str, data: bytes, plan: PublishedFiles, http: Http, folder: Path) -> None:
    place = _place(plan, http)
    with place.draft(folder) as draft:
        (draft / name).write_bytes(data)
        place.put(draft / name, name)


def _put_manifest(
    place: _Folder | _Bucket, draft: Path, names: list[str], is_complete: bool
) -> None:
    manifest = {"is_complete": is_complete, "written_at": datetime.now(UTC).isoformat()}
    (draft / MANIFEST).write_text(json.dumps(manifest | {"files": names}, indent=2))
    place.put(draft / MANIFEST, MANIFEST)


def _listed(read: Callable[[], bytes]) -> list[str]:
    with suppress(FileNotFoundError, ValueError, TypeError, KeyError):
        return [str(name) for name in json.loads(read())["files"]]
    return []


class _Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    @contextmanager
    def draft(self, data: Path) -> Iterator[Path]:
        """It is on the same disk, so that each file can be replaced in one step."""
        sharing.make_shared(self.root)
        with scratch.folder(self.root) as path:
            yield path

    def listed(self) -> list[str]:
        return _listed((self.root / MANIFEST).read_bytes)

    def put(self, draft: Path, name: str) -> None:
        files.flush(draft)
        sharing.share(draft)
        drafts.move(draft, self.root / name)

    def remove(self, name: str) -> None:
        (self.root / name).unlink(missing_ok=True)


class _Bucket:
    def __init__(self, plan: PublishedFiles, http: Http) -> None:
        self.system, self.root = s3.connect(plan, http), plan.location.rstrip("/")

    @contextmanager
    def draft(self, data: Path) -> Iterator[Path]:
        with scratch.throwaway(data) as path:
            yield path

    def listed(self) -> list[str]:
        with self._failing():
            return _listed(lambda: self.system.cat_file(f"{self.root}/{MANIFEST}"))

    def put(self, draft: Path, name: str) -> None:
        with self._failing():
            self.system.put_file(str(draft), f"{self.root}/{name}")

    def remove(self, name: str) -> None:
        with self._failing(), s3.unless_absent():
            self.system.rm_file(f"{self.root}/{name}")

    def _failing(self) -> AbstractContextManager[None]:
        return s3.failing_as(Code.DESTINATION_FAILED, "The bucket of [publish.files]")


def _place(plan: PublishedFiles, http: Http) -> _Folder | _Bucket:
    if plan.location.startswith("s3://"):
        return _Bucket(plan, http)
    return _Folder(Path(plan.location).expanduser())
