"""Where each field of a HOT record is, and how its values are written."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Annotated

import msgspec

from loader.base.errors import Code, LoaderError
from loader.imports.readers.base import mismatch

SHIPPED = Path(__file__).with_name("revision-23.toml")
START = re.compile(r"B[A-Z]{2}[0-9]{10}")
BLANK = " \t\x1a"
DOWNLOAD_AGAIN = (
    "Download it again. For a country's variant, name its `record_layout` in a mapping."
)
# Amounts are held as integers, scaled to this many decimal places.
PLACES = 4
_SIGNATURE = re.compile(r"BFH\d{8}01|(BKT\d{8}06|BKS\d{8}24|BAR\d{8}66|BKP\d{8}84)\d{6}")
_OVERPUNCH = {
    mark: (1, digit) for run in ("0123456789", "{ABCDEFGHI") for digit, mark in enumerate(run)
}
_OVERPUNCH |= {mark: (-1, digit) for digit, mark in enumerate("}JKLMNOPQR")}

Type = Annotated[str, msgspec.Meta(pattern=r"^B[A-Z]{2}[0-9]{2}$")]
# The first 13 characters say which record it is.
Place = tuple[Annotated[int, msgspec.Meta(ge=14)], Annotated[int, msgspec.Meta(ge=1, le=999)]]


class RecordLayout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    revisions: tuple[str, ...] = ()
    length: Annotated[int, msgspec.Meta(ge=0, le=999)] = 0
    fields: dict[Type, dict[str, Place]] = {}
    cards: dict[Type, list[Place]] = {}
    text: dict[Type, list[Place]] = {}

    @property
    def types(self) -> set[str]:
        return {*self.fields, *self.cards, *self.text}

    @property
    def record(self) -> re.Pattern[str]:
        """A record ends with its line, or at its full length."""
        return re.compile(rf"[^\r\n]{{1,{self.length}}}")

    def cutter(self, type_: str, names: str) -> Callable[[str], tuple[str, ...]]:
        """A function that returns the named fields of a record."""
        cut = itemgetter(*(span(self.fields[type_][name]) for name in names.split()))
        return cut if " " in names else lambda record: (cut(record),)


def layout(variant: str | None) -> RecordLayout:
    """The shipped layout, with any overrides from the user's `variant` file."""
    ours = msgspec.toml.decode(SHIPPED.read_bytes(), type=RecordLayout)
    if not variant:
        return ours
    try:
        own = msgspec.toml.decode(Path(variant).read_text("utf-8-sig"), type=RecordLayout)
        for type_, fields in own.fields.items():
            if unknown := fields.keys() - ours.fields.get(type_, {}).keys():
                raise ValueError(f"No field {min(unknown)} of {type_} is read")
    except (OSError, ValueError) as problem:
        cause = f"The `record_layout` cannot be used. {problem}."
        advice = "See docs/formats.md."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice, file=variant) from None
    return RecordLayout(
        own.revisions or ours.revisions,
        own.length or ours.length,
        {type_: fields | own.fields.get(type_, {}) for type_, fields in ours.fields.items()},
        ours.cards | own.cards,
        ours.text | own.text,
    )


def span(place: Place) -> slice:
    return slice(place[0] - 1, sum(place) - 1)


def is_hot(head: bytes) -> bool:
    return bool(_SIGNATURE.search(head.decode("latin-1")))


def refuse_if_cut_short(text: str, known: RecordLayout) -> None:
    end = text.rstrip(f"{BLANK}\r\n")[-known.length :]
    if not re.search(r"BFT[0-9]{8}99[^\r\n]*\Z", end):
        cause = "The HOT file is cut short: it does not end with its totals, BFT99."
        raise mismatch(cause, "Download it again.")


@lru_cache(1 << 16)
def amount(text: str) -> int:
    """Parse an overpunched amount, whose last character holds both a digit and the sign."""
    if not (text := text.strip()):
        return 0
    digits = text[:-1] or "0"
    if text[-1] not in _OVERPUNCH or not (digits.isascii() and digits.isdigit()):
        raise ValueError("an amount that is not digits and a sign")
    sign, last = _OVERPUNCH[text[-1]]
    return sign * (int(digits) * 10 + last)


@lru_cache(256)
def currency(text: str) -> tuple[str, int]:
    """The currency code, and the factor that scales its amounts to `PLACES` decimals."""
    if not re.fullmatch(f"[A-Z]{{3}}[0-{PLACES}]", text):
        raise ValueError("no currency and decimal places, such as EUR2, where CUTP belongs")
    return text[:3], 10 ** (PLACES - int(text[3]))


@lru_cache(1024)
def day(text: str) -> str:
    try:
        if re.fullmatch("[0-9]{6}", text):
            return datetime.strptime(text, "%y%m%d").date().isoformat()  # noqa: DTZ007
    except ValueError:
        pass
    raise ValueError("a date that is not YYMMDD")


@lru_cache(1 << 16)
def money(units: int) -> str:
    digits = str(abs(units)).zfill(PLACES + 1)
    return f"{'-' * (units < 0)}{digits[:-PLACES]}.{digits[-PLACES:-2]}{digits[-2:].rstrip('0')}"
