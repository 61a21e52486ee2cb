"""BAI2 and its successor BTRS: a file holds groups, a group accounts, and an account entries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from loader.imports.readers import minor_units
from loader.imports.readers.banks import statements
from loader.imports.readers.banks.bai2_records import Record, records
from loader.imports.readers.banks.statements import Entry, Found, Statement, cut_short, unreadable
from loader.imports.readers.base import IncomingFile, Reading

TITLE = "BAI2"
SHOWN = 5
_START = re.compile(rb"\s*01,[^,\r\n]*,[^,\r\n]*, *\d{6,8},")
_UNITS = re.compile(r"[-+]?[0-9]{1,24}")
# The depth at which each type of record stands: within the file, a group or an account.
_DEPTH = {"01": 0, "02": 1, "03": 2, "16": 3, "49": 3, "98": 2, "99": 1}
_TRAILERS = ["99", "98", "49"]
_UNBOOKED = {"2": "deleted", "4": "test"}
_OPENING, _CLOSING, _MESSAGE = "010", "015", "890"


@dataclass
class _Level:
    header: Record
    total: int = 0
    size: int = 0


@dataclass
class _Group:
    day: str = ""
    currency: str = ""
    status: str = ""


def recognises(source: IncomingFile) -> bool:
    return bool(_START.match(source.head))


def read(source: IncomingFile) -> Reading:
    return statements.reading(_found(source))


def _found(source: IncomingFile) -> Iterator[Found]:
    levels: list[_Level] = []
    group, account, messages = _Group(), Statement("", ""), 0
    for record in records(source):
        code, depth = record.code, len(levels)
        if depth > _DEPTH[code]:
            raise cut_short(f"a record {_TRAILERS[depth - 1]} is missing", record.line)
        if depth < _DEPTH[code]:
            raise cut_short(f"a record 0{depth + 1} is missing", record.line)
        if code < "16":
            levels.append(_Level(record))
        level = levels[-1]
        level.size += record.size
        if code == "02":
            group = _group(record, source.warnings)
        elif code == "03":
            account, level.total = _account(record, group)
        elif code == "16":
            entry, units = _entry(record, account, group)
            level.total += units
            if entry.transaction_code == _MESSAGE:
                messages += 1
            else:
                yield record.line, entry
        elif code in _TRAILERS:
            _close(levels, record, source)
            if code == "49":
                yield level.header.line, account
    if levels:
        lacking = f"this record has no closing record {_TRAILERS[len(levels) - 1]}"
        raise cut_short(lacking, levels[-1].header.line)
    if messages:
        source.warnings.append(f"Messages (code 890) are not entries. Left out: {messages:,}.")


def _group(record: Record, warnings: list[str]) -> _Group:
    _, _, status, as_of, _, currency, modifier, *_ = record.fields(7)
    if not (day := statements.day(as_of)):
        raise unreadable("a date such as 260131", as_of, record.line, "record 02")
    interim = "The bank marks its figures as interim, so the day's final file may differ."
    if modifier in ("1", "3") and interim not in warnings:
        warnings.append(interim)
    return _Group(day, currency or "USD", _UNBOOKED.get(status, ""))


def _account(record: Record, group: _Group) -> tuple[Statement, int]:
    """An account's statement, and the sum of its amounts for the control total."""
    fields = record.fields(2)
    currency, at, total = (fields[1] or group.currency).upper(), 2, 0
    balances = {}
    while at + 1 < len(fields):
        code, figure = fields[at : at + 2]
        # Some banks end a line with a comma too many.
        if not code and figure:
            at += 1
            continue
        units = _units(figure, record)
        if figure and not group.status:
            balances[code] = (group.day, _amount(units, currency))
        total, at = total + units, record.after_funds(fields, at + 3)
    opening, closing = (balances.get(code, ("", "")) for code in (_OPENING, _CLOSING))
    return Statement(fields[0], currency, "", *opening, *closing), total


def _entry(record: Record, account: Statement, group: _Group) -> tuple[Entry, int]:
    fields = record.fields(5)
    code, units, at = fields[0], _units(fields[1], record), record.after_funds(fields, 2)
    if len(code) != 3 or not code.isdigit():
        raise unreadable("a type code of three digits", code, record.line, "record 16")
    is_debit = "400" <= code <= "699" or code >= "960"
    is_credit = "100" <= code <= "399" or "920" <= code <= "959"
    banks, own = [*fields[at : at + 2], "", ""][:2]
    entry = Entry(
        account.account_id,
        account.currency_code,
        group.day,
        _amount(-units if is_debit else units, account.currency_code) if fields[1] else "",
        statements.day(fields[3]) if fields[2] == "V" else "",
        code,
        banks,
        "" if own in statements.NO_REFERENCE else own,
        narrative=record.text_from(at + 2),
        status=group.status,
        direction="" if is_debit or is_credit else "unknown",
    )
    return entry, units


def _close(levels: list[_Level], trailer: Record, source: IncomingFile) -> None:
    level, fields = levels.pop(), trailer.fields(3)
    size = fields[1 if trailer.code == "49" else 2]
    if trailer.code == "99" and not size:
        raise cut_short("record 99 is not whole", trailer.line)
    stated = _units(fields[0], trailer) if fields[0] else level.total
    if stated != level.total and len(source.mismatches) < SHOWN:
        source.mismatches.append(
            f"The control total on line {trailer.line} is {stated}, "
            f"but its records come to {level.total}."
        )
    # A wrong count only warns, since banks count differently. The total shows a lost amount.
    if not levels and size.lstrip("+0") != str(level.size) and len(source.warnings) < SHOWN:
        warning = f"The record count on line {trailer.line} should be {level.size:,}."
        source.warnings.append(warning)
    if levels:
        levels[-1].total += stated
        levels[-1].size += level.size


def _units(text: str, record: Record) -> int:
    if text and not _UNITS.fullmatch(text):
        raise unreadable("an amount with no point", text, record.line, f"record {record.code}")
    return int(text or 0)


def _amount(units: int, currency: str) -> str:
    return f"{Decimal(units).scaleb(-minor_units.places(currency)):f}"
