"""Which inputs are expected regularly, and which of those are late. Dates are in UTC."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import msgspec

from loader.base.errors import LoaderError
from loader.base.settings import Due, Settings
from loader.nightly.inbox_health import InboxHealth
from loader.nightly.incidents import Incident
from loader.nightly.snapshot import Snapshot

# After this many files in a row that were on time, an input is expected regularly.
REGULAR_AFTER = 4
# Days from one file to the next, and days of grace. A daily input counts only weekdays.
INTERVALS = {
    "hourly": (1, 0),
    "daily": (1, 2),
    "weekly": (7, 3),
    "monthly": (31, 7),
    "quarterly": (92, 14),
    "yearly": (366, 31),
}


class ExpectedInput(msgspec.Struct):
    kind: str
    organization_id: str
    owner: str | None = None
    frequency: str | None = None
    last_on: date | None = None
    due_on: date | None = None
    problem: str | None = None

    @property
    def title(self) -> str:
        return f"{self.kind} (organization {self.organization_id})"


@dataclass(frozen=True)
class _Schedule:
    days: int
    grace_days: int
    skips_weekends: bool

    def due(self, last: date) -> date:
        return self._after(last, self.days)

    def is_late(self, last: date, day: date) -> bool:
        return day > self._after(last, self.days + self.grace_days)

    def is_regular(self, days: list[date]) -> bool:
        """Files that come close together, as a backlog does, count as one."""
        streak, counted = 0, None
        for day in days:
            if not counted or (day - counted).days >= self.days / 2:
                streak = streak + 1 if counted and not self.is_late(counted, day) else 1
                counted = day
            if streak >= REGULAR_AFTER:
                return True
        return False

    def _after(self, day: date, days: int) -> date:
        while days:
            day += timedelta(1)
            days -= not (self.skips_weekends and day.weekday() >= 5)
        return day


def expected(
    state: Snapshot, inboxes: dict[str, InboxHealth], settings: Settings, now: datetime
) -> list[ExpectedInput]:
    arrived = {(each.kind, each.organization_id): each.days for each in state.arrivals}
    watched = dict(sorted(_watched(state, inboxes, settings), reverse=True))
    found = (
        _judge(*key, arrived.get(key, []), watched.get(key), settings, now.date())
        for key in sorted({*arrived, *watched})
    )
    return list(filter(None, found))


def incidents(inputs: list[ExpectedInput]) -> list[Incident]:
    return [
        Incident(i.title, "input is overdue", i.problem, owner=i.owner) for i in inputs if i.problem
    ]


def _watched(
    state: Snapshot, inboxes: dict[str, InboxHealth], settings: Settings
) -> Iterator[tuple[tuple[str, str], date]]:
    """The input and organization of each inbox, with the day of its first collection."""
    known = sorted({s.organization_id for s in state.sources.values() if s.organization_id})
    for name, inbox in settings.inboxes.items():
        organization = inbox.organization or (known[0] if len(known) == 1 else None)
        if name in inboxes and organization in known:
            kind = inbox.kind.lower().replace("_", "-")
            yield (kind, str(organization)), inboxes[name].since.date()


def _judge(
    name: str,
    organization_id: str,
    days: list[date],
    watched_since: date | None,
    settings: Settings,
    today: date,
) -> ExpectedInput | None:
    own = settings.imports.due.get(name, Due())
    is_declared_due = bool(watched_since or own.frequency)
    if not is_declared_due and len(days) < REGULAR_AFTER:
        return None
    from loader.landing import kinds

    try:
        kind = kinds.named(name)
    except LoaderError:  # The declaration is gone or invalid. Importing it reports that.
        return None
    if (frequency := own.frequency or kind.frequency) not in INTERVALS:
        return None
    period, grace = INTERVALS[frequency]
    grace = grace if own.grace_days is None else own.grace_days
    schedule = _Schedule(period, grace, skips_weekends=frequency == "daily")
    if not is_declared_due and not schedule.is_regular(days):
        return None
    last = days[-1] if days else None
    start = last or watched_since or today
    found = ExpectedInput(name, organization_id, kind.owner, frequency, last, schedule.due(start))
    if schedule.is_late(start, today):
        came = f"The last arrived on {last}" if last else "None has arrived yet"
        found.problem = f"INPUT_OVERDUE: The {frequency} file was due on {found.due_on}. {came}."
    return found
