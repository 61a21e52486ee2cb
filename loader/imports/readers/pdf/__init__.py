"""The table in a PDF that has text. It needs the `pdf` extra.

A PDF has no table, only letters at positions. `pages` makes lines of phrases from them, `columns`
finds the header, `walk` follows the table down the pages, `wrapping` joins the lines of a row,
and `stated` reads the totals around it.
"""

from importlib.util import find_spec

from loader.base.extras import missing_extra
from loader.imports.readers import formats
from loader.imports.readers.base import IncomingFile, Reading

TITLE = "a PDF with text"


def recognises(source: IncomingFile) -> bool:
    return formats.of(source.head) is formats.PDF


def read(source: IncomingFile) -> Reading:
    if not find_spec("pdfplumber"):
        raise missing_extra("pdf")
    from loader.imports.readers.pdf import pages, table

    return table.read(source, pages.read(source.path.read_bytes()))
