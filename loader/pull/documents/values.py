"""Reads the value of a fact in any of its usual spellings. Each gives None for anything else."""

import base64
import re
from datetime import UTC, datetime
from pathlib import PurePosixPath

import msgspec

_EXPORT_TYPES = {
    **dict.fromkeys(("bootstrap", "initial", "full", "baseline"), "bootstrap"),
    **dict.fromkeys(("daily", "nightly", "incremental", "delta"), "daily"),
}
_CHECKSUM = re.compile(
    r"(?:sha[-_ ]?256[:= -] ?:?|0x)?(?:([0-9a-f]{64})|([\w+/-]{43})=?):?", re.IGNORECASE | re.ASCII
)
_VERSION = re.compile(
    r"(?:[a-z_ ]+[ /@:._-])?v?([0-9]{1,9}(?:\.[0-9]{1,9}){0,2}(?:[-+][\w.+-]{1,40})?)",
    re.IGNORECASE,
)


def label(text: str) -> str | None:
    return text if len(text) <= 200 and text.isprintable() and "://" not in text else None


def export_type(text: str) -> str | None:
    return _EXPORT_TYPES.get(text.lower())


def version(text: str) -> str | None:
    """From 1, 1.1, v1.1.0 or bookings@1.1.0."""
    found = _VERSION.fullmatch(text)
    return found[1] if found else None


def count(text: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,18})(\.0+)?", text)
    return int(found[1]) if found else None


def instant(text: str) -> datetime | None:
    """From ISO 8601 with an offset, or from Unix time in seconds or milliseconds."""
    if re.fullmatch(r"[0-9]{10}([0-9]{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC).replace(
            microsecond=int(text[10:] or 0) * 1000
        )
    try:
        found = msgspec.convert(text, datetime)
    except (msgspec.ValidationError, UnicodeError):
        return None
    return found if found.tzinfo else None


def sha256(text: str) -> str | None:
    """From hexadecimal or Base64, with or without a prefix such as `sha256:`."""
    if not (found := _CHECKSUM.fullmatch(text)):
        return None
    return found[1].lower() if found[1] else base64.urlsafe_b64decode(f"{found[2]}=").hex()


def extension(link: str) -> str:
    return PurePosixPath(re.split(r"[?#]", link)[0]).suffix.lower()


def zip_link(text: str) -> str | None:
    return text if extension(text) == ".zip" else None


def json_link(text: str) -> str | None:
    return text if extension(text) == ".json" else None


def package_link(text: str) -> str | None:
    return None if json_link(text) else text


def csv_name(text: str) -> str | None:
    return label(text) if text.lower().endswith(".csv") else None


def is_empty(text: str) -> bool:
    """Zaui's other APIs write a missing date as zeros."""
    return not text or text.startswith("0000-00-00")
