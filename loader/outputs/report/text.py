"""Formats numbers and dates for the page. Money never passes through a float."""

from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

from loader.base.progress import counted
from loader.pull import schedule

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


def day(value: date | None) -> str:
    return f"{value.day} {value:%b %Y}" if value else NOTHING


def days(first: date, last: date) -> str:
    start = f"{first.day} {first:%b}" if first.year == last.year else day(first)
    return day(last) if first == last else f"{start} to {day(last)}"


def instant(value: datetime | None, time_zone: str | None) -> str:
    if value is None:
        return NOTHING
    value = value.astimezone(schedule.zone(time_zone or "UTC"))
    return f"{day(value)}, {value:%H:%M}"


def age(span: timedelta) -> str:
    hours = span // timedelta(hours=1)
    return counted(hours, "hour") if hours < 48 else counted(span.days, "day")


def change(size: Decimal, unit: str) -> str:
    if not (shown := tenths(abs(size))):
        return "No change"
    return f"{'▲' if size > 0 else '▼'} {shown:,}{unit}"
