"""A whole text file as one row."""

from loader.imports.readers import decoding, formats
from loader.imports.readers.base import IncomingFile, Reading, single_row

TITLE = "HTML, Markdown or plain text"
_MEDIA_TYPES = dict.fromkeys([".html", ".htm"], "text/html")
_MEDIA_TYPES |= dict.fromkeys([".md", ".markdown"], "text/markdown")


def recognises(source: IncomingFile) -> bool:
    return formats.of(source.head) in (None, formats.MARKUP, formats.JSON)


def read(source: IncomingFile) -> Reading:
    by_content = "text/html" if formats.of(source.head) is formats.MARKUP else "text/plain"
    values = {
        "file_stem": source.path.stem,
        "media_type": _MEDIA_TYPES.get(source.path.suffix.lower(), by_content),
        "content": decoding.whole(source),
    }
    return single_row(values)
