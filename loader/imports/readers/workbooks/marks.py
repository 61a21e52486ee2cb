"""How a cell is marked with what its value alone does not say."""

import re
import uuid
import zipfile
from collections.abc import Callable
from io import BytesIO

from loader.base.errors import Code, LoaderError
from loader.imports.readers import zips

MAX_CELLS = 30_000_000
# A marked cell is text: this prefix, a mark, a space and the value. No file can hold the prefix.
PREFIX = uuid.uuid4().hex[:12]
# The third kind of mark is a row of zeros, as long as the code.
PERCENT, UNCALCULATED = "%", "?"
# The number formats that Excel knows by number, as far as they matter.
BUILT_IN = {9: "0%", 10: "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')


def of_format(code: str) -> str:
    if "%" in _LITERAL.sub("", code):
        return PERCENT
    return code if re.fullmatch("00+", code) else ""


def marked(mark: str, value: object) -> str:
    return f"{PREFIX}{mark} {value}"


def check_area(cells: int) -> None:
    if cells > MAX_CELLS:
        raise too_wide()


def too_wide() -> LoaderError:
    cause = f"The workbook spans more than {MAX_CELLS:,} cells, empty ones included."
    advice = "Look for a stray cell far from the table with Ctrl+End, and delete it. Or use CSV."
    return LoaderError(Code.IMPORT_FILE_TOO_LARGE, cause, advice=advice)


def unpacked(data: bytes) -> zipfile.ZipFile:
    packed = zipfile.ZipFile(BytesIO(data))
    zips.check_size(packed, len(data), "workbook")
    return packed


def rewritten(packed: zipfile.ZipFile, change: Callable[[str, bytes], bytes]) -> bytes:
    """A copy of the workbook, in which `change` has been given each part's name and content."""
    with zipfile.ZipFile(copy := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out:
        for name in dict.fromkeys(packed.namelist()):
            out.writestr(name, change(name, packed.read(name)))
    return copy.getvalue()


def attribute(name: bytes, tag: bytes) -> bytes:
    found = re.search(rb"""\s%b\s*=\s*["']([^"']*)""" % name, tag)
    return found[1] if found else b""
