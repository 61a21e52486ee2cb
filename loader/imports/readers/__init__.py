"""Readers turn a file's bytes into rows of text, and do nothing more.

A reader is one module, listed in `READERS`, with the members of `Reader`. If its format fixes
how values are written, as a bank's does, its tables have `is_exact` set.
"""

from collections import deque
from importlib import import_module
from typing import Protocol, cast

from loader.base.errors import Code, LoaderError
from loader.imports.readers import formats, zips
from loader.imports.readers.base import IncomingFile, Reading, mismatch

# Each reader's module. They are tried in this order, so those that accept any text come last.
READERS = {
    "excel": "excel",
    "camt": "banks.camt",
    "ofx": "banks.ofx",
    "bai2": "banks.bai2",
    "mt940": "banks.mt940",
    "pdf": "pdf",
    "document": "attachment",
    "hot": "hot",
    "xml": "documents.xml_text",
    "json": "documents.json_text",
    "yaml": "documents.yaml_text",
    "csv": "csv_text",
    "text": "plain_text",
}


class Reader(Protocol):
    # The format, as a message names it.
    TITLE: str

    def recognises(self, source: IncomingFile) -> bool: ...

    def read(self, source: IncomingFile) -> Reading: ...


def named(name: str) -> Reader:
    return cast(Reader, import_module(f"{__name__}.{READERS[name]}"))


def choose(source: IncomingFile) -> str:
    taken, forced = source.kind.readers, source.given.reader
    if set(taken) - set(READERS) or forced not in (None, *taken):
        known = ", ".join(name for name in taken if name in READERS) or ", ".join(READERS)
        advice = f"Name one of: {known}."
        raise LoaderError(Code.USAGE_INVALID, "The input has no such reader.", advice=advice)
    if not source.head:
        raise mismatch("The file is empty.", "Export it again.")
    found = formats.of_file(source.path)
    if found is formats.ZIP:
        # A ZIP comes this far only if it could not be unpacked. This raises the reason.
        deque(zips.contents(source.path), maxlen=0)
    if forced:
        return forced
    for name in READERS:
        if name in taken and named(name).recognises(source):
            return name
    if found is formats.MARKUP and source.path.suffix.lower() == ".xls":
        cause = "The file is named like a workbook, but it is XML or a web page in several parts."
        raise mismatch(cause, formats.RESAVE)
    titles = " or ".join(named(name).TITLE for name in taken)
    raise mismatch(
        f"The file is {found.title if found else 'in another format'}, "
        f"and {source.kind.name} takes {titles}.",
        (found and found.advice) or f"Save it as {titles}.",
    )
