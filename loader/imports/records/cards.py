"""Copies a file with its card numbers masked, or refuses it before a byte is written."""

import gzip
import re
import shutil
import zipfile
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from loader.imports.readers import excel, formats
from loader.imports.readers.base import HEAD_BYTES, mismatch
from loader.imports.readers.dish import masking, records

MAX_MEMBERS = 1000
# A ticket has 13 or 14 digits, so a card of 14 is known only by DC, for Diners Club, before it.
_NUMBER = re.compile(
    rb"(?=[1-6])(?<![0-9])(?<![0-9]\.)"
    rb"(\d{15,19}|\d{4}([ -])\d{4}\2\d{4}\2\d{4}|\d{4}([ -])(\d{6}\3\d{4,5}|\d{5}\3\d{6})"
    rb"|(?:(?<=DC)|(?<=DC ))\d{14})(?![0-9])"
)
# What stands between a name and its value, in an element, an attribute or an object.
_IS = rb"""\\?["']?\s{0,20}[=:>]\s{0,200}\\?["']?"""
_SECURITY_CODE = rb"(?i)((?:cv[vc]2?|series_?code|security_?(?:code|id))" + _IS + rb")(\d{3,4})\b"
# One in ten long order or offer numbers passes the Luhn check.
_IDENTIFIER = (
    rb"(?i:\b(?!\w{0,40}(?:card|foid|payment))\w{0,40}?(?:id|key|ref|reference)%b[\w-]{14,})" % _IS
)
_UNPACKING = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


def copy(path: Path, to: Path, record_layout: str | None, is_air_table: bool = False) -> None:
    """Mask cards in a HOT file, whatever the input, and in any file if `is_air_table` is set."""
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    if any(map(records.is_hot, _packed_heads(path, head))):
        raise mismatch(
            "This HOT file is compressed or is not plain text, so its cards cannot be masked.",
            "Unpack it or save it as UTF-8, and import it as bsp-hot.",
        )
    if records.is_hot(head):
        to.write_bytes(masking.masked(path.read_bytes(), records.layout(record_layout)))
    elif is_air_table:
        to.write_bytes(_masked_table(path, formats.of(head.removeprefix(BOM_UTF8))))
    else:
        shutil.copyfile(path, to)


def _packed_heads(path: Path, head: bytes) -> Iterator[bytes]:
    """The first bytes as decoded from UTF-16 and from EBCDIC, and those of each file inside it."""
    if not records.is_hot(head):
        yield head.replace(b"\0", b"")
        yield head.decode("cp500").encode("latin-1")
    with suppress(*_UNPACKING):
        if head.startswith(b"\x1f\x8b"):
            with gzip.open(path) as unpacked:
                yield unpacked.read(HEAD_BYTES)
        elif head.startswith(b"PK"):
            with zipfile.ZipFile(path) as packed:
                for entry in packed.infolist()[:MAX_MEMBERS]:
                    with packed.open(entry) as member:
                        yield member.read(HEAD_BYTES)


def _masked_table(path: Path, found: formats.Format | None) -> bytes:
    data = path.read_bytes()
    if found is formats.WORKBOOK:
        has_card = any(map(_has_card, excel.parts(data)))
    elif b"\0" not in data and (found is formats.JSON or _is_markup(data)):
        return _masked_document(data, found is formats.JSON)
    elif found:
        cause = f"The file is {found.title}, in which card numbers cannot be masked."
        raise mismatch(cause, found.advice or "Export it as text or as .xlsx.")
    elif b"\0" in data:
        has_card = _has_card(data.replace(b"\0", b""))
    else:
        return _NUMBER.sub(lambda n: b"X" * len(n[0]) if _is_card(n[0]) else n[0], data)
    if has_card:
        cause = "The file has a card number in it, which can be masked only in CSV."
        raise mismatch(cause, "Delete that column, or use Save As with the type CSV UTF-8.")
    return data


def _is_markup(data: bytes) -> bool:
    return data[:HEAD_BYTES].removeprefix(BOM_UTF8).lstrip().startswith(b"<")


def _masked_document(data: bytes, is_json: bool) -> bytes:
    """Mask cards so that the XML or JSON stays valid. Identifiers that resemble one are kept."""

    def hidden(start: int, end: int) -> bytes:
        # A JSON number has no quotes, so it must be masked with digits.
        is_bare = is_json and data[max(0, start - 200) : start].rstrip()[-1:] in b":[,"
        return (b"9" if is_bare else b"X") * (end - start)

    def card(found: re.Match[bytes]) -> bytes:
        return hidden(*found.span()) if found[1] and _is_card(found[0]) else found[0]

    masked = re.sub(_NUMBER.pattern + b"|" + _IDENTIFIER, card, data)
    return re.sub(_SECURITY_CODE, lambda code: code[1] + hidden(*code.span(2)), masked)


def _has_card(data: bytes) -> bool:
    return any(_is_card(found[0]) for found in _NUMBER.finditer(data))


def _is_card(number: bytes) -> bool:
    """The Luhn check."""
    digits = [digit - ord("0") for digit in reversed(number.translate(None, b" -"))]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0
