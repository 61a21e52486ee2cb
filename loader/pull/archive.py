"""A package's ZIP. Members are written under names that we choose, never under their own."""

import hashlib
import re
import stat
import threading
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import IO, Self

from loader.base.errors import Code, LoaderError
from loader.pull import package_facts
from loader.pull.documents import tree
from loader.pull.documents.outline import file_identity

MAX_MEMBERS = 1_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class Archive:
    def __init__(
        self,
        path: Path,
        originals: Mapping[str, tuple[int, str]] | None = None,
        advice: str | None = None,
    ) -> None:
        """`originals` has the size and checksum of each file that an erasure has since changed.

        `advice` says what to do if the file is not a ZIP at all.
        """
        self._originals = originals or {}
        try:
            self._zip = zipfile.ZipFile(path)
        except _DAMAGE:
            cause = "The package is not a readable ZIP file."
            raise LoaderError(Code.MANIFEST_INVALID, cause, advice=advice) from None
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

    @cached_property
    def manifest_name(self) -> str | None:
        """The member called manifest.json or, failing that, the only JSON file called manifest."""
        named = [name for name in self.members if re.search(r"(?i)manifest[^/]*\.json$", name)]
        return self.member_for(package_facts.MANIFEST_NAME) or (
            named[0] if len(named) == 1 else None
        )

    def manifest_bytes(self) -> bytes | None:
        if not self.manifest_name:
            return None
        with self.open(self.manifest_name) as member:
            return member.read(tree.MAX_BYTES + 1)

    def member_for(self, name: str) -> str | None:
        """The member that a manifest means by a name. It can leave out folders and `.csv`."""
        if name in self.members:
            return name
        found = [each for each in self.members if file_identity(each) == file_identity(name)]
        path = f"/{name.removeprefix('./').lower()}"
        found = [each for each in self.members if f"/{each.lower()}".endswith(path)] or found
        if len(found) > 1:
            raise _invalid(f"The name could mean {found[0]} or {found[1]}.", name)
        return found[0] if found else None

    def size_as_sent(self, name: str) -> int:
        return self._originals[name][0] if name in self._originals else self.members[name].file_size

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        try:
            with self._zip.open(name) as member:
                yield member
        except _DAMAGE:
            cause = "The file is damaged inside the ZIP."
            raise LoaderError(Code.FILE_CHECKSUM_MISMATCH, cause, file=name) from None

    def chunks(self, name: str) -> Iterator[bytes]:
        """A member's bytes. zipfile stops at the member's stated size."""
        with self.open(name) as member:
            while not self.abandoned.is_set() and (chunk := member.read(1 << 19)):
                yield chunk

    def verified_chunks(self, entry: package_facts.FileEntry) -> Iterator[bytes]:
        """A listed file's bytes. After the last, they are checked against the manifest."""
        digest, size = hashlib.sha256(), 0
        for chunk in self.chunks(entry.name):
            digest.update(chunk)
            size += len(chunk)
            yield chunk
        as_sent = self._originals.get(entry.name, (size, digest.hexdigest()))
        if as_sent != (entry.size_bytes, entry.sha256):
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
                raise _invalid("A file in the ZIP is a link, or its name points outside it.", name)
            if name.lower() in names:
                raise _invalid("Two files in the ZIP have the same name.", name)
            # Other methods inflate without bound in a single read.
            is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if member.flag_bits & 1 or not is_plain:
                raise _invalid("A file in the ZIP is encrypted, or is not deflated.", name)
            if member.header_offset < 0:
                raise _invalid("The ZIP's directory is damaged.")
            names.add(name.lower())
            # macOS adds a copy of each file's attributes when it makes a ZIP.
            if not member.is_dir() and not name.startswith("__MACOSX/"):
                self.members[name] = member


def is_safe(name: str) -> bool:
    path = PureWindowsPath(name)  # The stricter reading: it knows both separators, and drives.
    return bool(path.parts) and name.isprintable() and not path.anchor and ".." not in path.parts


def _invalid(cause: str, name: str | None = None) -> LoaderError:
    return LoaderError(Code.MANIFEST_INVALID, cause, file=name and name[:200])
