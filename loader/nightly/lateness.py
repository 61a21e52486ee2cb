"""Whether a source's next package is late, and how long Zaui will still keep it."""

from __future__ import annotations

from datetime import datetime

from loader.base.progress import counted
from loader.nightly.snapshot import SourceState
from loader.pull import schedule
from loader.pull.chain import RETENTION, stamp


def next_due(source: SourceState) -> datetime | None:
    return source.landed_cursor and schedule.next_due(source.landed_cursor, source.time_zone)


def days_to_expiry(source: SourceState, now: datetime) -> int | None:
    """Whole days until Zaui drops the oldest package that is not loaded, if there is one."""
    last = source.attempts[0] if source.attempts else None
    pending = next_due(source)
    if last and last.period_end and last.processing_result != "committed":
        pending = last.period_end
    elif not pending or pending > now:
        return None
    return (pending + RETENTION - now).days


def warning(source: SourceState, now: datetime, grace_hours: float) -> str | None:
    cursor, due, days = source.landed_cursor, next_due(source), days_to_expiry(source, now)
    is_late = cursor and schedule.is_late(cursor, source.time_zone, now, grace_hours)
    if not is_late or not due or days is None:
        return None
    left = counted(days, "more day") if days else "less than a day"
    fate = f"Zaui keeps it {left}" if days >= 0 else "Zaui only kept it for 30 days"
    return f"PACKAGE_LATE: The package due at {stamp(due)} is not loaded; {fate}."
