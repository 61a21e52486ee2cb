"""A PDF or an image, as one row that names it. It is never opened."""

from __future__ import annotations

import hashlib

from loader.imports.readers import formats
from loader.imports.readers.base import IncomingFile, Reading, Record, exact

TITLE = "a PDF or an image (PNG, JPEG, GIF, TIFF, WebP, HEIC)"


def recognises(source: IncomingFile) -> bool:
    return _media_type(source) is not None


def read(source: IncomingFile) -> Reading:
    with source.path.open("rb") as data:
        checksum = hashlib.file_digest(data, "sha256").hexdigest()
    values = {"sha256": checksum, "media_type": _media_type(source), "file_name": source.path.name}
    return exact(source, [Record(1, values)])


def _media_type(source: IncomingFile) -> str | None:
    found = formats.of(source.head)
    return (found.media_type or None) if found else None
