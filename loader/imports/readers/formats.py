"""Recognises file formats by their first bytes."""

import re
import zipfile
import zlib
from codecs import BOM_UTF8
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from loader.imports.readers.base import HEAD_BYTES


class Format(NamedTuple):
    title: str
    signature: bytes
    advice: str = ""
    # Set for the formats that can be attachments.
    media_type: str = ""


DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)
_KEY_IN = "Type its figures into a table, and attach it to that import with --evidence."
INSTEAD_OF_PDF = (
    "Ask the sender for CSV or a workbook. Or type the figures into the table that "
    "`loader template` writes, and attach the PDF to that import with --evidence."
)
RESAVE = "Open it in Excel, and use Save As with the type .xlsx."
_UNPACK = "Unpack it, and import the file inside."

PDF = Format("a PDF", rb"\s*%PDF-", _KEY_IN, "application/pdf")
WORKBOOK = Format("an Excel workbook", rb"PK\x03\x04.{26}(xl/|\[Content_Types\]|_rels/|docProps/)")
OPEN_DOCUMENT = Format("an OpenDocument file", rb"PK\x03\x04.{26}mimetype")
OLD_OFFICE = Format("an old or locked Office file, such as .xls", rb"\xd0\xcf\x11\xe0")
WORKBOOKS = (WORKBOOK, OPEN_DOCUMENT, OLD_OFFICE)
ZIP = Format("a ZIP", rb"PK(\x03\x04|\x05\x06)", _UNPACK)
JSON = Format("JSON", rb'\s*(\{\s*["}]|\[\s*[\[\]{])')
MARKUP = Format(
    "XML or HTML",
    rb"(?i)\s*(mime-version:|<(\?xml|!|html|table|(head|body|meta|style|div)[\s>]|\w+\s+xmlns))",
)
_FORMATS = [
    PDF,
    Format("an image", rb"\x89PNG\r\n", _KEY_IN, "image/png"),
    Format("an image", rb"\xff\xd8\xff", _KEY_IN, "image/jpeg"),
    Format("an image", rb"GIF8[79]a", _KEY_IN, "image/gif"),
    Format("an image", rb"II\*\x00|MM\x00\*", _KEY_IN, "image/tiff"),
    Format("an image", rb"RIFF....WEBP", _KEY_IN, "image/webp"),
    Format("an image", rb"....ftyp(hei[cx]|mif1)", _KEY_IN, "image/heic"),
    *WORKBOOKS,
    Format("in one of Excel's oldest formats", rb"\x09[\0\2\4\x08][\4-\x10]\0", RESAVE),
    ZIP,
    Format("a compressed archive", rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", _UNPACK),
    JSON,
    MARKUP,
    Format("a BSP HOT file", rb"BFH\d{8}01", "Import it as bsp-hot."),
]


def of(head: bytes) -> Format | None:
    return next((known for known in _FORMATS if re.match(known.signature, head, re.S)), None)


def of_file(content: Path | bytes) -> Format | None:
    """Surer than `of`: only the list at the end of a ZIP shows whether it is a workbook."""
    with content.open("rb") if isinstance(content, Path) else BytesIO(content) as file:
        found = of(file.read(HEAD_BYTES).removeprefix(BOM_UTF8))
        if found is ZIP:
            with suppress(*DAMAGED_ZIP):
                names = set(zipfile.ZipFile(file).namelist())
                if {"content.xml", "mimetype"} <= names:
                    return OPEN_DOCUMENT
                if "[Content_Types].xml" in names:
                    return WORKBOOK
    return found
