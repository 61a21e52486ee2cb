"""Parses a month, such as 2026-07."""

import re
from calendar import monthrange
from datetime import date

from loader.base.errors import Code, LoaderError


def days_of(month: str) -> tuple[date, date]:
    """The first and the last day of a month."""
    if not (parts := re.fullmatch(r"([12][0-9]{3})[-/](0?[1-9]|1[0-2])", month.strip())):
        raise LoaderError(Code.USAGE_INVALID, "A period is a year and a month, such as 2026-07.")
    first = date(int(parts[1]), int(parts[2]), 1)
    return first, first.replace(day=monthrange(first.year, first.month)[1])
