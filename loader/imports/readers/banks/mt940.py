"""SWIFT MT940, with or without its envelope."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from loader.imports.readers.banks import mt940_text, statements
from loader.imports.readers.banks.statements import Entry, Found, Statement, cut_short, unreadable
from loader.imports.readers.base import IncomingFile, Reading, mismatch, too_large

TITLE = "MT940"
MAX_FIELD_LINES = 10_000
_START = re.compile(rb"(?:\A|[\r\n\x01]|\{4:) *:2[05]:")
_TAG = re.compile(r"(?:[\x01 \ufeff]*+|[-{\x01\x03].*\{4:):(2[0158]|6[01245]|86|NS|34)[A-Z]?:")
_AMOUNT = r"\s*+(\d++(?:[,.]\d*+)?+)"
_BALANCE = re.compile(rf"\s*([CD]) ?(\d{{6}}) ?([A-Z]{{3}})?{_AMOUNT}(?![,.]| +\d)", re.A)
_ENTRY = re.compile(
    rf"\s*(\d{{6}})(\d{{4}})? *+([RE]?[CD])[A-Z]?{_AMOUNT}"
    r"\s*+(?:([A-Z][\w ]{0,3})|\Z)(.*)((?s:.*))",
    re.A,
)
_TRAILING_CURRENCY = re.compile(r"(?!MU|SC)(.*\d)[ /]?([A-Z]{3})")


@dataclass(slots=True)
class _Field:
    tag: str
    line: int
    lines: list[str]


def recognises(source: IncomingFile) -> bool:
    return bool(_START.search(source.head[:4000]))


def read(source: IncomingFile) -> Reading:
    return statements.reading(_found(source))


def _fields(source: IncomingFile) -> Iterator[_Field]:
    """Yield the file's fields. Consecutive :86: fields are joined into one."""
    field, is_open, is_last_page = _Field("", 0, []), False, True
    for number, line in statements.lines(source):
        found = _TAG.match(line)
        tag = found[1] if found else ""
        # A time of day that is wrapped onto a new line looks like a heading's tag.
        if not found or (is_open and field.tag == "86" and tag < "60"):
            field.lines.append(line)
        elif field.tag == tag == "86":
            field.lines.append(line[found.end() :])
        else:
            yield field
            field = _Field(tag, number, [line[found.end() :]])
            is_open = tag == "60" or (is_open and tag != "62")
            is_last_page = is_last_page if tag != "62" else not found[0].endswith("M:")
        if len(field.lines) > MAX_FIELD_LINES:
            raise too_large(f"A field has more than {MAX_FIELD_LINES:,} lines.", field.line or 1)
    yield field
    if not is_last_page:
        source.warnings.append("The last balance is not final (:62M:), so pages may be missing.")


def _found(source: IncomingFile) -> Iterator[Found]:
    account, number, start = "", "", 0
    statement: Statement | None = None
    entry: _Field | None = None
    notes: list[str] = []
    for field in _fields(source):
        tag, line = field.tag, field.line
        if tag in ("86", "NS"):
            if entry:
                notes += field.lines if tag == "86" else [text[2:] for text in field.lines]
            continue
        if entry and statement:
            yield entry.line, _entry(statement, entry, notes)
            entry, notes = None, []
        if tag == "61" and statement:
            entry = field
        elif tag == "62" and statement:
            closed, _, amount = _balance(field)
            yield start, statement._replace(closing_date=closed, closing_amount=amount)
            statement, number, start = None, "", 0
        elif tag == "34":
            cause = "The file is an interim report (MT942), which has no balances."
            raise mismatch(cause, "Import the day's MT940 statement.", line)
        elif tag in ("61", "62"):
            raise cut_short("this statement has no opening balance (:60F:)", line)
        elif statement and tag in ("20", "25", "60"):
            break
        elif tag == "60":
            opened, currency, amount = _balance(field)
            statement = Statement(_account(account, currency), currency, number, opened, amount)
            start = start or line
        elif tag in ("20", "25", "28"):
            start = start or line
            account = field.lines[0].strip() if tag == "25" else account
            number = field.lines[0].strip() if tag == "28" else number
    if start:
        raise cut_short("this statement has no closing balance (:62F:)", start)


def _account(text: str, currency: str) -> str:
    """Drop a currency that follows the account, unless it is part of an IBAN."""
    found = _TRAILING_CURRENCY.fullmatch(text[:100])
    return found[1] if found and found[2] == currency else text


def _balance(field: _Field) -> tuple[str, str, str]:
    found = _BALANCE.match(field.lines[0])
    if not found or not (day := _day(found[2])):
        expected = "a balance such as C260131EUR12,50"
        raise unreadable(expected, field.lines[0], field.line, f":{field.tag}:")
    return day, found[3] or "", _signed(found[1], found[4])


def _entry(statement: Statement, field: _Field, notes: list[str]) -> Entry:
    found = _ENTRY.match("\n".join(field.lines))
    if not found or not all(days := _days(found[1], found[2])):
        expected = "an entry such as 2601310131C12,50NTRF"
        raise unreadable(expected, field.lines[0], field.line, ":61:")
    _, _, mark, amount, code, references, details = found.groups("")
    own, _, banks = (part.strip() for part in references.partition("//"))
    text = mt940_text.read(notes)
    given = [text.reference, own]
    return Entry(
        statement.account_id,
        statement.currency_code,
        days[0],
        _signed(mark, amount),
        days[1],
        code.strip(),
        "" if banks in statements.NO_REFERENCE else banks,
        statements.joined(each for each in given if each not in statements.NO_REFERENCE),
        text.counterparty,
        statements.joined([text.narrative, details]),
        status="pending" if mark[0] == "E" else "",
    )


def _signed(mark: str, amount: str) -> str:
    """The mark RC reverses a credit, and RD reverses a debit."""
    return ("-" if mark in ("D", "RC", "ED") else "") + amount.replace(",", ".").rstrip(".")


@lru_cache(10_000)
def _days(valued: str, booked: str | None) -> tuple[str, str]:
    """The entry date has no year, and takes the one that puts it nearest to the value date."""
    value = _day(valued)
    if not value or booked in (None, "0000"):
        return value, value
    near = date.fromisoformat(value)
    days = filter(None, (_day(f"{near.year + step}{booked}") for step in (0, -1, 1)))
    return min(days, key=lambda day: abs(date.fromisoformat(day) - near), default=""), value


def _day(digits: str) -> str:
    """Banks that count interest in months of 30 days write 30 February."""
    if digits[-4:] in ("0229", "0230"):
        return statements.day(digits[:-2] + "29") or statements.day(digits[:-2] + "28")
    return statements.day(digits)
