"""When a source's next package is due, and when it is late."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones


def next_due(cursor: datetime, time_zone: str | None) -> datetime:
    """The cursor's wall-clock time on the next local day, which is 23 to 25 hours later."""
    return (cursor.astimezone(zone(time_zone or "UTC")) + timedelta(days=1)).astimezone(UTC)


def is_late(cursor: datetime, time_zone: str | None, now: datetime, grace_hours: float) -> bool:
    return now > next_due(cursor, time_zone) + timedelta(hours=grace_hours)


@cache
def zone(name: str) -> ZoneInfo:
    """The loader accepts a zone in any letter case, as DuckDB does."""
    try:
        return ZoneInfo(name)
    except KeyError:
        return ZoneInfo({zone.lower(): zone for zone in available_timezones()}[name.lower()])
