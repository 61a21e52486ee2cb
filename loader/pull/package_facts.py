"""The facts of a package and of its files, once they are read from its documents."""

import re
from dataclasses import dataclass
from datetime import datetime

from loader.base.errors import Code, LoaderError

MANIFEST_NAME = "manifest.json"
SUPPORTED_MAJOR = 1


@dataclass(frozen=True)
class Listing:
    """A package as it is advertised: enough to put it in order, and to check its download."""

    package_id: str
    run_id: str | None
    export_type: str
    # None until the manifest is read, if the index does not say.
    schema_version: str | None
    start: datetime | None
    end: datetime
    previous_cursor: datetime | None
    size_bytes: int
    sha256: str

    def __post_init__(self) -> None:
        if self.start and self.start > self.end:
            raise ValueError("The export period ends before it starts.")
        if not self.is_bootstrap and not (self.previous_cursor and self.previous_cursor < self.end):
            raise ValueError("The package's previous cursor is not before the end of its period.")

    @property
    def is_bootstrap(self) -> bool:
        return self.export_type == "bootstrap"


@dataclass(frozen=True)
class FileEntry:
    name: str
    # Empty for a file that is not a CSV, whose record count is then 0.
    dataset_version: str
    record_count: int
    size_bytes: int
    sha256: str


@dataclass(frozen=True)
class Manifest:
    listing: Listing
    files: list[FileEntry]
    is_demo: bool

    def is_first_minor(self, entry: FileEntry) -> bool:
        """Whether a file is of version 1.0, and so may lack the columns that 1.1 added."""
        own, package = _numbers(entry.dataset_version), _numbers(self.listing.schema_version or "")
        return (own[1:] or package[1:])[:1] == [0]


def check_version(version: str, file: str | None = None) -> None:
    if _numbers(version)[:1] != [SUPPORTED_MAJOR]:
        cause = f"Version {version} is not supported; this loader reads {SUPPORTED_MAJOR}.x."
        raise LoaderError(Code.SCHEMA_VERSION_UNSUPPORTED, cause, file=file)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", re.split(r"[-+]", version)[0])]
