"""Runs the SQL in `sql/` a batch at a time, and writes each package's rows as CSV.

A booking's whole life follows from the seed and its number. A package shows the bookings that had
an event in its period, as they stood at its cursor, so no state is carried from night to night.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import duckdb

from loader.base import sql
from loader.landing.datasets import DATASETS
from loader.landing.declaration import snake_case

ZONE = ZoneInfo("America/Vancouver")
HISTORY_DAYS = 3 * 365 + 1
# The calendar reaches this far back for the catalog's creation, and ahead for departures.
MARGIN_DAYS = 400
BATCH_BOOKINGS = 125_000
EPOCH = date(1970, 1, 1)
SCRIPTS = Path(__file__).with_name("sql")


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(), ZONE).astimezone(UTC)


@dataclass
class Export:
    """One package's rows. Each dataset's CSV file is its parts, end to end."""

    end: date
    is_bootstrap: bool
    parts: dict[str, list[Path]] = field(default_factory=dict)
    records: Counter[str] = field(default_factory=Counter)


class Simulation:
    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        scratch: Path,
        seed: int,
        bootstrap: date,
        nights: int,
    ) -> None:
        self._connection = connection
        self._scratch = scratch
        self._bootstrap = bootstrap
        self._nights = nights
        day = (bootstrap - EPOCH).days
        calendar = range(day - HISTORY_DAYS - MARGIN_DAYS, day + nights + MARGIN_DAYS)
        connection.execute("set enable_progress_bar = false")
        self._set(
            seed=str(seed),
            time_zone=ZONE.key,
            opening_day=day - HISTORY_DAYS,
            bootstrap_day=day,
            nights=nights,
            calendar_start=calendar.start,
            utc_offsets=[_offset_at_noon(EPOCH + timedelta(number)) for number in calendar],
        )

    def exports(self, bookings: int, changes: int | None) -> Iterator[Export]:
        self._set(bookings=bookings, changes=changes)
        self._run("macros", "catalog", "people", "demand", "plans")
        yield self._history(bookings)
        if self._nights:
            yield from self._dailies()

    def _history(self, bookings: int) -> Export:
        export = Export(self._bootstrap, is_bootstrap=True)
        for first in range(1, bookings + 1, BATCH_BOOKINGS):
            self._set(first_number=first, last_number=min(first + BATCH_BOOKINGS - 1, bookings))
            self._build("bootstrap_batch")
            self._copy(export, night=0)
        return export

    def _dailies(self) -> Iterator[Export]:
        self._run("nights")
        [(busiest,)] = self._connection.execute("from busiest_night").fetchall()
        step = max(1, BATCH_BOOKINGS // max(1, busiest))
        for first in range(1, self._nights + 1, step):
            last = min(first + step - 1, self._nights)
            self._set(first_night=first, last_night=last)
            self._build("daily_batch")
            for night in range(first, last + 1):
                export = Export(self._bootstrap + timedelta(night), is_bootstrap=False)
                self._copy(export, night)
                yield export

    def _build(self, batch: str) -> None:
        """Fill one table for each dataset, named as it is, from the batch's `versions`."""
        self._run(batch, "lines", "payments", "items", "bookings", "transactions", "references")

    def _copy(self, export: Export, night: int) -> None:
        for name, dataset in DATASETS.items():
            parts = export.parts.setdefault(name, [])
            if parts and name not in ("bookings", "customers") and dataset.parent is None:
                continue  # The first batch wrote the whole catalog.
            path = self._scratch / f"{name}-{len(parts)}.csv"
            columns = ", ".join(f"{snake_case(key)} as {sql.name(key)}" for key in dataset.columns)
            [(records,)] = self._connection.execute(
                f"copy (select {columns} from {name} where night = {night} order by position) "
                f"to {sql.text(str(path))} (header {not parts}, new_line '\\n')"
            ).fetchall()
            parts.append(path)
            export.records[name] += records

    def _set(self, **variables: object) -> None:
        for name, value in variables.items():
            self._connection.execute(f"set variable {name} = ?", [value])

    def _run(self, *scripts: str) -> None:
        for script in scripts:
            self._connection.execute((SCRIPTS / f"{script}.sql").read_text(encoding="utf-8"))


def _offset_at_noon(day: date) -> str:
    """Such as `-07:00`. Nothing happens before dawn, so one offset serves the whole day."""
    return datetime.combine(day, time(12), ZONE).isoformat()[-6:]
