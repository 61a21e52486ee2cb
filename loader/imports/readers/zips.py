"""Opens a ZIP within limits. Workbooks are ZIPs too, and share the limit on unpacked size."""

import re
import uuid
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from loader.imports.readers import formats
from loader.imports.readers.base import mismatch, too_large

MAX_MEMBERS = 1000
MAX_EXPANDED_MB = 1000
MAX_EXPANSION = 100
# Folders, hidden files, and what macOS, Windows and Office leave beside a file.
_IGNORED = re.compile(r"(^|[/\\])($|\.[^./\\]|__MACOSX\b|~\$|thumbs\.db$|desktop\.ini$)", re.I)
_DEVICE = re.compile(r"^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))", re.I)
_UNPACK = "Unpack it, and import the files inside."


class Member(NamedTuple):
    # Its path in the ZIP, which is only ever shown.
    name: str
    file: Path


def is_zip(path: Path) -> bool:
    return formats.of_file(path) is formats.ZIP


def members(path: Path, work: Path) -> list[Member]:
    """Unpack a ZIP's files under `work`, in the order of their names."""
    found = []
    for name, data in contents(path):
        # The name never chooses the folder, so no member can land outside `work`.
        file = work / uuid.uuid4().hex / safe_name(name)
        file.parent.mkdir()
        file.write_bytes(data)
        found.append(Member(name, file))
    return sorted(found, key=lambda member: in_natural_order(member.name))


def contents(path: Path) -> Iterator[tuple[str, bytes]]:
    """The name and bytes of each file that is not hidden."""
    try:
        with zipfile.ZipFile(path) as packed:
            entries = [entry for entry in packed.infolist() if not _IGNORED.search(entry.filename)]
            _check(entries)
            check_size(packed, path.stat().st_size, "ZIP")
            for entry in entries:
                if formats.of_file(data := packed.read(entry)) is formats.ZIP:
                    raise mismatch("The ZIP holds another ZIP, which is not opened.", _UNPACK)
                parts = re.split(r"[/\\]", entry.filename)
                yield "/".join(part.replace(":", "_") for part in parts if part.strip(".")), data
    except formats.DAMAGED_ZIP:
        raise mismatch("The ZIP is damaged or cut short.", "Download it again.") from None


def _check(entries: list[zipfile.ZipInfo]) -> None:
    if not entries:
        raise mismatch("The ZIP holds no files, or only hidden ones.", "Download it again.")
    if len(entries) > MAX_MEMBERS:
        raise too_large(f"The ZIP holds more than {MAX_MEMBERS:,} files.")
    if any(entry.flag_bits & 1 for entry in entries):
        raise mismatch("The ZIP is locked with a password.", _UNPACK)
    # Python unpacks the other methods with no bound on memory, or not at all.
    if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise mismatch("The ZIP is compressed by a method other than Deflate.", _UNPACK)


def check_size(packed: zipfile.ZipFile, size_bytes: int, title: str) -> None:
    """The stated sizes can be trusted, since `zipfile` reads no further than them."""
    size = sum(entry.file_size for entry in packed.infolist())
    if size > min(MAX_EXPANDED_MB * 1e6, max(10e6, MAX_EXPANSION * size_bytes)):
        limit = f"{MAX_EXPANDED_MB:,} MB, or {MAX_EXPANSION} times its size"
        raise too_large(f"The {title} unpacks to more than {limit}.")


def safe_name(name: str) -> str:
    """Turn the last part of someone else's path into a name that is valid on any file system."""
    last = re.sub(r'[\\:*?"<>|\x00-\x1f]', "_", name.rpartition("/")[2])
    last = last.encode(errors="replace")[-200:].decode(errors="ignore")
    return _DEVICE.sub("_", last.rstrip(". ")) or "_"


def in_natural_order(name: str) -> str:
    """So that 9 comes before 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name)
