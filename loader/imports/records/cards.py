"""Copies a file with its card numbers masked, or refuses it before a byte is written."""

import re
import shutil
import zipfile
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO
from warnings import catch_warnings

from loader.base.errors import LoaderError
from loader.imports.readers import formats, zips
from loader.imports.readers.banks import ofx
from loader.imports.readers.base import HEAD_BYTES, mismatch
from loader.imports.readers.dish import masking, records

_GZIP = b"\x1f\x8b"
_PACKED = (b"PK\x03\x04", _GZIP)
# A ticket has 13 or 14 digits, so a card of 14 is known only by DC, for Diners Club, before it.
_NUMBER = re.compile(
    rb"(?=[1-6])(?<![0-9])(?<![0-9]\.)"
    rb"(\d{15,19}|\d{4}([ .-])\d{4}\2\d{4}\2\d{3,4}|\d{4}([ .-])(\d{6}\3\d{4,5}|\d{5}\3\d{6})"
    rb"|(?:(?<=DC)|(?<=DC ))\d{14})(?![0-9])"
    # A fifth group may end a long card, or be another figure, so it is tested but never masked.
    rb"(?=(?P<rest>\2\d{1,3}(?![0-9]))?)"
)
# What stands between a name and its value, in an element, an attribute or an object.
_IS = rb"""\\?["']?\s{0,20}[=:>]\s{0,200}\\?["']?"""
_SECURITY_CODE = rb"(?i)((?:cv[vc]2?|series_?code|security_?(?:code|id))" + _IS + rb")(\d{3,4})\b"
# One in ten long order or offer numbers passes the Luhn check.
_IDENTIFIER = (
    rb"(?i:\b(?!\w{0,40}(?:card|foid|payment))\w{0,40}?(?:id|key|ref|reference)%b[\w-]{14,})" % _IS
)


def copy(path: Path, to: Path, record_layout: str | None, is_air_table: bool = False) -> None:
    """Mask cards in HOT and OFX, whatever the input, and in any file if `is_air_table` is set."""
    with path.open("rb") as file:
        if not is_air_table and not any(records.is_hot(x) or ofx.is_ofx(x) for x in _heads(file)):
            shutil.copyfile(path, to)
            return
    if not zips.is_zip(path):
        to.write_bytes(_masked(path.read_bytes(), record_layout, is_air_table))
        return
    # Two members may share a name, which is harmless here, but makes `zipfile` warn.
    with zipfile.ZipFile(repacked := BytesIO(), "w") as packed, catch_warnings(action="ignore"):
        for name, data in zips.contents(path):
            try:
                masked = _masked(data, record_layout, is_air_table)
            except LoaderError as error:
                raise error.at(member=name) from None
            packed.writestr(zipfile.ZipInfo(name), masked, zipfile.ZIP_DEFLATED)
    to.write_bytes(repacked.getvalue())


def _masked(data: bytes, record_layout: str | None, is_air_table: bool) -> bytes:
    if records.is_hot(data[:HEAD_BYTES]) and not data.startswith(_PACKED):
        return masking.masked(data, records.layout(record_layout))
    if any(map(records.is_hot, _heads(BytesIO(data)))):
        raise mismatch(
            "This HOT file is compressed or is not plain text, so its cards cannot be masked.",
            "Unpack it or save it as UTF-8, and import it as bsp-hot.",
        )
    if any(map(ofx.is_ofx, _heads(BytesIO(data)))):
        data = _masked_ofx(data)
    return _masked_table(data) if is_air_table else data


def _masked_ofx(data: bytes) -> bytes:
    masked = ofx.with_cards_masked(data)
    # Without its zero bytes, a file in UTF-16 shows any card that masking has missed.
    narrowed = masked.replace(b"\0", b"")
    if data.startswith(_GZIP) or ofx.with_cards_masked(narrowed) != narrowed:
        raise mismatch(
            "This OFX file is compressed or in UTF-16, so a card's number cannot be masked.",
            "Unpack it or save it as UTF-8, and import it again.",
        )
    return masked


def _heads(file: IO[bytes], depth: int = 2) -> Iterator[bytes]:
    """The first bytes, also as decoded from UTF-16 and EBCDIC, and those of each file inside."""
    head = file.read(HEAD_BYTES)
    yield from (head, head.replace(b"\0", b""), head.decode("cp500").encode("latin-1"))
    with suppress(*formats.DAMAGED_ZIP):
        if depth and head.startswith(_GZIP):
            yield from _heads(BytesIO(zlib.decompressobj(31).decompress(head, HEAD_BYTES)), 0)
        elif depth > 1 and head.startswith(b"PK"):
            packed = zipfile.ZipFile(file)
            for entry in packed.infolist()[: 3 * zips.MAX_MEMBERS]:
                with packed.open(entry) as member:
                    yield from _heads(member, 1)


def _masked_table(data: bytes) -> bytes:
    found = formats.of_file(data)
    if found in formats.WORKBOOKS:
        from loader.imports.readers.workbooks import book

        has_card = any(map(_has_card, book.texts(data)))
    elif b"\0" not in data and (found is formats.JSON or _is_markup(data)):
        return _masked_document(data, found is formats.JSON)
    elif found:
        cause = f"The file is {found.title}, in which card numbers cannot be masked."
        raise mismatch(cause, found.advice or "Export it as text or as .xlsx.")
    elif b"\0" in data:
        has_card = _has_card(data.replace(b"\0", b""))
    else:
        return _NUMBER.sub(lambda n: b"X" * len(n[0]) if _is_card(n) else n[0], data)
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
        return hidden(*found.span()) if found[1] and _is_card(found) else found[0]

    masked = re.sub(_NUMBER.pattern + b"|" + _IDENTIFIER, card, data)
    return re.sub(_SECURITY_CODE, lambda code: code[1] + hidden(*code.span(2)), masked)


def _has_card(data: bytes) -> bool:
    return any(map(_is_card, _NUMBER.finditer(data)))


def _is_card(found: re.Match[bytes]) -> bool:
    return any(map(_passes_luhn, {found[0], found[0] + (found["rest"] or b"")}))


def _passes_luhn(number: bytes) -> bool:
    digits = [digit - ord("0") for digit in reversed(number.translate(None, b" .-"))]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0
