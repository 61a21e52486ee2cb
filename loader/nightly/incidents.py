"""Turns one night's failures into incidents, which stay open until their cause is gone."""

from __future__ import annotations

from collections.abc import Collection
from datetime import datetime

import msgspec

from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.nightly import lateness
from loader.nightly.night import Night
from loader.nightly.snapshot import Snapshot

RETRIEVAL = "repeated retrieval failure"
DESTINATION = "repeated destination failure"
LATE = "expected package is absent"
REFUSED = "publishing was refused"
# Any other code is a copy of the marts that was refused, or a package that failed validation.
CONDITIONS = {
    Code.SOURCE_UNAVAILABLE: RETRIEVAL,
    Code.CURSOR_GAP: "cursor discontinuity",
    Code.BOOTSTRAP_REQUIRED: "cursor discontinuity",
    Code.PACKAGE_EXPIRED: "required package has expired",
    Code.SCHEMA_VERSION_UNSUPPORTED: "unsupported schema version",
    Code.DESTINATION_FAILED: DESTINATION,
    Code.WAREHOUSE_BUSY: DESTINATION,
    Code.WAREHOUSE_UNREADABLE: "warehouse cannot be opened",
    Code.WAREHOUSE_FORMAT_NEWER: "warehouse cannot be opened",
    Code.BUILD_FAILED: "build failed",
    Code.BUILD_REQUIRED: "build failed",
    Code.LEDGER_UNAVAILABLE: DESTINATION,
    Code.LEDGER_REFUSED: "the ledger refused a delivery",
    Code.EXPORT_BLOCKED: "a delivery is blocked",
    Code.USAGE_INVALID: "settings are wrong",
    Code.INTERNAL_ERROR: "internal error",
}


class Incident(msgspec.Struct):
    source: str | None
    condition: str
    message: str
    runs: int = 1
    # The input's owner, if the alert goes to them.
    owner: str | None = None

    @property
    def title(self) -> str:
        return f"{self.source}: {self.condition}" if self.source else self.condition.capitalize()

    def is_worth_telling(self, repeated_after_runs: int) -> bool:
        return self.condition not in (RETRIEVAL, DESTINATION) or self.runs >= repeated_after_runs


def after(
    night: Night,
    earlier: Collection[Incident],
    source_names: Collection[str],
    state: Snapshot,
    settings: Settings,
    now: datetime,
) -> list[Incident]:
    """The open incidents. One ends when its source succeeds, not when another error hides it."""
    found = [_incident(o.source_name, o.error) for o in night.outcomes if o.error]
    whole = [*night.run_errors, *night.delivery_errors]
    found += [_incident(None, error) for error in whole]
    # None stands for the night as a whole.
    cleared: set[str | None] = {o.source_name for o in night.outcomes if o.committed or not o.error}
    cleared |= set() if whole else {None}
    watched = {None, *source_names, *(settings.sources or state.sources)}

    runs = {incident.title: incident.runs for incident in earlier}
    standing = {
        incident.title: incident
        for incident in earlier
        if incident.condition != LATE and incident.source in watched - cleared
    }
    for incident in found:
        incident.runs += runs.get(incident.title, 0)
        standing[incident.title] = incident

    # A source with an open incident is bound to be late too, so do not alert on that as well.
    threshold, grace = settings.alerts.repeated_after_runs, settings.alerts.late_after_hours
    explained = {i.source for i in standing.values() if i.is_worth_telling(threshold)}
    was_late = {incident.source for incident in earlier if incident.condition == LATE}
    may_be_late = (was_late & watched) | ({o.source_name for o in night.outcomes} - explained)
    return [*standing.values()] + [
        Incident(name, LATE, message)
        for name, source in state.sources.items()
        if name in may_be_late and (message := lateness.warning(source, now, grace))
    ]


def _incident(source: str | None, error: LoaderError) -> Incident:
    other = REFUSED if "destination" in error.where else "package failed validation"
    return Incident(source, CONDITIONS.get(error.code, other), str(error))
