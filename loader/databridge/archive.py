"""A package's ZIP. Members are written under names that we choose, never under their own."""

from __future__ import annotations

import hashlib
import stat
import threading
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Self

from loader.databridge import wire
from loader.errors import Code, LoaderError

MAX_MEMBERS = 1_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class Archive:
    def __init__(self, path: Path) -> None:
        try:
            self._zip = zipfile.ZipFile(path)
        except _DAMAGE:
            raise _invalid("The package is not a readable ZIP file.") from None
        self.members: dict[str, zipfile.ZipInfo] = {}
        self.abandoned = threading.Event()

    def __enter__(self) -> Self:
        try:
            self._check_members()
        except LoaderError:
            self._zip.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def manifest_bytes(self) -> bytes:
        if wire.MANIFEST_NAME not in self.members:
            raise _invalid(f"The package has no {wire.MANIFEST_NAME} at its top level.")
        try:
            with self._zip.open(wire.MANIFEST_NAME) as member:
                return member.read(wire.MAX_JSON_BYTES + 1)
        except _DAMAGE:
            raise _invalid("The manifest is damaged inside the ZIP.") from None

    def chunks(self, entry: wire.FileEntry) -> Iterator[bytes]:
        """A member's bytes, verified after the last. zipfile stops at the member's stated size."""
        digest, size = hashlib.sha256(), 0
        try:
            with self._zip.open(entry.name) as member:
                while not self.abandoned.is_set() and (chunk := member.read(1 << 19)):
                    digest.update(chunk)
                    size += len(chunk)
                    yield chunk
        except _DAMAGE:
            cause = "The file is damaged inside the ZIP."
            raise LoaderError(Code.FILE_CHECKSUM_MISMATCH, cause) from None
        if size != entry.size_bytes or digest.hexdigest() != entry.sha256.lower():
            cause = "The file's SHA-256 is not the manifest's."
            raise LoaderError(Code.FILE_CHECKSUM_MISMATCH, cause)

    def _check_members(self) -> None:
        if len(self._zip.infolist()) > MAX_MEMBERS:
            cause = f"The package has more than {MAX_MEMBERS:,} members."
            raise LoaderError(Code.IMPORT_FILE_TOO_LARGE, cause, advice=Code.VALUE_INVALID.advice)
        names = set()
        for member in self._zip.infolist():
            name = member.filename
            if not is_safe(member.orig_filename) or stat.S_ISLNK(member.external_attr >> 16):
                raise _invalid("A member is a link, or its name leaves the package.", name)
            if name.lower() in names:
                raise _invalid("Two members have the same name.", name)
            # Other methods inflate without bound in a single read.
            is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if member.flag_bits & 1 or not is_plain:
                raise _invalid("A member is encrypted, or compressed other than by deflate.", name)
            if member.header_offset < 0:
                raise _invalid("The ZIP's directory is damaged.")
            names.add(name.lower())
            if not member.is_dir():
                self.members[name] = member


def is_safe(name: str) -> bool:
    path = PureWindowsPath(name)  # The stricter reading: it knows both separators, and drives.
    return bool(path.parts) and name.isprintable() and not path.anchor and ".." not in path.parts


def _invalid(cause: str, name: str | None = None) -> LoaderError:
    return LoaderError(Code.MANIFEST_INVALID, cause, file=name and name[:200])
