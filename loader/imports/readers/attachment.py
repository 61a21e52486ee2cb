"""A PDF or an image, as one row that names it. It is never opened."""

from loader.base import files
from loader.imports.readers import formats
from loader.imports.readers.base import IncomingFile, Reading, single_row

TITLE = "a PDF or an image (PNG, JPEG, GIF, TIFF, WebP, HEIC)"


def recognises(source: IncomingFile) -> bool:
    return bool(_media_type(source))


def read(source: IncomingFile) -> Reading:
    named = {"media_type": _media_type(source), "file_name": source.path.name}
    return single_row({"sha256": files.sha256(source.path), **named})


def _media_type(source: IncomingFile) -> str:
    return found.media_type if (found := formats.of(source.head)) else ""
