"""What a report is asked to cover, and what it is told about the state of the loads."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

from loader.base import months
from loader.base.errors import Code, LoaderError

# A chart of more months than this could not be read.
_MOST_YEARS = 5


@dataclass(frozen=True)
class ReportRequest:
    # The first and last day. By default, the twelve months that end with the last loaded day.
    days: tuple[date, date] | None = None
    # Names or IDs.
    offerings: tuple[str, ...] = ()
    organization: str | None = None
    personal_data: bool = False


@dataclass(frozen=True)
class Trouble:
    """Something that went wrong with loading, which the page shows at its top."""

    sentence: str
    # None if it concerns all of them.
    organization_id: str | None = None
    at: datetime | None = None
    code: str | None = None


def days_of(period: str) -> tuple[date, date]:
    start, _, end = period.partition("..")
    first, last = _span(start)[0], _span(end if ".." in period else start)[1]
    if not 0 <= (last - first).days <= 366 * _MOST_YEARS:
        cause = f"A period must end after it starts, and cover at most {_MOST_YEARS} years."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Change --period.")
    return first, last


def _span(text: str) -> tuple[date, date]:
    text = text.strip()
    with suppress(LoaderError, ValueError):
        if re.fullmatch(r"[12]\d{3}", text):
            return date(int(text), 1, 1), date(int(text), 12, 31)
        if day := re.fullmatch(r"([12]\d{3})[-/](\d\d?)[-/](\d\d?)", text):
            return (date(*map(int, day.groups())),) * 2
        return months.days_of(text)
    cause = "A period is a year, a month, a day, or two of these with `..` between them."
    advice = "Write it as 2026, 2026-08 or 2026-05-15..2026-09."
    raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
