"""Formats numbers and dates for the page. Money never passes through a float."""

from datetime import UTC, date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

NOTHING = "\N{EN DASH}"
ABOUT = "\N{ALMOST EQUAL TO}\N{NO-BREAK SPACE}"


def money(amount: Decimal) -> str:
    """Two decimals, or as many as the amount has."""
    whole, _, fraction = f"{amount:,f}".partition(".")
    return f"{whole}.{fraction.rstrip('0'):0<2}"


def count(number: Decimal | int | None) -> str:
    return NOTHING if number is None else f"{number:,}"


def tenths(number: Decimal) -> Decimal:
    return number.quantize(Decimal("0.1"), ROUND_HALF_UP)


def share(part: Decimal, whole: Decimal) -> str:
    return f"{tenths(100 * part / whole):,}%" if whole > 0 else NOTHING


def month(first: date) -> str:
    return f"{first:%b %Y}"


def day(value: date) -> str:
    return f"{value.day} {value:%b %Y}"


def instant(value: datetime | None) -> str:
    if value is None:
        return NOTHING
    value = value.astimezone(UTC)
    return f"{day(value)}, {value:%H:%M} UTC"


def age(span: timedelta) -> str:
    hours = span // timedelta(hours=1)
    if hours < 2:
        return "Under 2 hours"
    return f"{hours} hours" if hours < 48 else f"{span.days:,} days"
