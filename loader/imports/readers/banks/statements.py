"""What the readers of banks' formats share."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import lru_cache, partial
from typing import NamedTuple, TextIO

from loader.base.errors import Code, LoaderError
from loader.imports.readers.base import (
    IncomingFile,
    Reading,
    Row,
    Table,
    invalid,
    mismatch,
    too_large,
)
from loader.landing.faults import shape

MAX_LINE = 2_000_000
MAX_STATEMENTS = 200_000
AGAIN = "Download it from the bank again."
# Placeholders that banks write when there is no reference.
NO_REFERENCE = {"NONREF", "NOTPROVIDED", "NOREF", "EREF", "KREF+", "PREF", "MARF", "0"}


class Entry(NamedTuple):
    account_id: str
    currency_code: str
    entry_date: str
    amount: str
    value_date: str = ""
    transaction_code: str = ""
    bank_reference: str = ""
    payer_reference: str = ""
    counterparty: str = ""
    narrative: str = ""
    # Empty if it is booked.
    status: str = ""
    # Empty if the amount has its sign.
    direction: str = ""
    corrected_reference: str = ""


class Statement(NamedTuple):
    account_id: str
    currency_code: str
    statement_id: str = ""
    opening_date: str = ""
    opening_amount: str = ""
    closing_date: str = ""
    closing_amount: str = ""
    period_start_date: str = ""
    period_end_date: str = ""


# An entry or a statement, with its line in the file. A statement comes after its entries.
Found = tuple[int, Entry | Statement]


def reading(found: Iterable[Found]) -> Reading:
    """Entries are read lazily, so the statements table is complete only after the last entry."""
    statements: list[Row] = []

    def entries() -> Iterator[Row]:
        number = "1"
        for line, item in found:
            row = Row(line, [number, *item])
            if isinstance(item, Entry):
                yield row
                continue
            statements.append(row)
            number = str(len(statements) + 1)
            if len(statements) > MAX_STATEMENTS:
                raise too_large(f"The file has more than {MAX_STATEMENTS:,} statements.", line)
        if not statements:
            raise mismatch("The file has no statement.", AGAIN)

    return Reading(
        {
            "": Table(["statement_number", *Entry._fields], entries(), is_exact=True),
            "statements": Table(["statement_number", *Statement._fields], statements, True),
        }
    )


def _as_windows(problem: UnicodeError) -> tuple[str, int]:
    if not isinstance(problem, UnicodeDecodeError):
        raise problem
    return problem.object[problem.start : problem.end].decode("cp1252", "replace"), problem.end


# These formats are older than Unicode, and their figures are ASCII in any code page.
codecs.register_error("as-windows", _as_windows)


@contextmanager
def opened(source: IncomingFile, declared: str = "utf-8-sig") -> Iterator[TextIO]:
    encoding = source.given.encoding or declared
    try:
        with source.path.open(encoding=encoding, errors="as-windows") as text:
            yield text
    except (LookupError, UnicodeError):
        cause = "The file is not UTF-8, or is not in the encoding that the mapping names."
        advice = 'Name it in a mapping, such as `encoding = "windows-1252"`.'
        raise LoaderError(Code.IMPORT_ENCODING_INVALID, cause, advice=advice) from None


def lines(source: IncomingFile) -> Iterator[tuple[int, str]]:
    with opened(source) as text:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise too_large("A line is longer than 2 MB.", number)
            yield number, line.rstrip("\n")


@lru_cache(10_000)
def day(digits: str) -> str:
    """From YYYYMMDD or YYMMDD. It is empty if there is no such day."""
    if len(digits) == 6:
        digits = ("19" if digits >= "69" else "20") + digits
    try:
        return date.fromisoformat(digits).isoformat() if digits.isdigit() else ""
    except ValueError:
        return ""


def joined(texts: Iterable[str]) -> str:
    """Each text once, on one line."""
    return " ".join(" ".join(dict.fromkeys(texts)).split())


def unreadable(expected: str, text: str, line: int, place: str) -> LoaderError:
    return invalid(f"Expected {expected}, but found {shape(text)}.", line, place, AGAIN)


def cut_short(lacking: str, line: int) -> LoaderError:
    return mismatch(f"The file is cut short or damaged: {lacking}.", AGAIN, line)
