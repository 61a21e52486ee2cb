"""Tells an input's owner how a run ended. A notice names no file and quotes no row."""

import html
from collections.abc import Iterable
from dataclasses import dataclass
from string import Template

from loader.base import notifications, progress, sql
from loader.base.settings import Settings
from loader.imports.checks.context import CheckContext
from loader.imports.records.runs import Run
from loader.landing.kinds import Kind
from loader.warehouse.database import Connection

_USUAL = "Run $run_id of $kind, organization $organization_id: $summary.\n$details"


@dataclass(frozen=True)
class Notice:
    owner: str
    title: str
    body: str
    media_type: str = "text/plain"
    is_bad: bool = False


def next_steps(run: Run) -> list[str]:
    steps = []
    if run.quarantined_count:
        steps.append(f"See the quarantined rows with `loader quarantine {run.run_id}`.")
    if run.status == "staged":
        steps.append(
            f"It needs approval because {run.needs_approval_for}. "
            f"Run `loader approve {run.run_id}` from an account other than {run.created_by}, "
            "unless `permissions.self_approval` is set."
        )
    return steps


def of(connection: Connection, kind: Kind, run: Run) -> Notice:
    worded = CheckContext(connection, kind, run.organization_id, has_macros=False).fetch(
        "select body, media_type from current_notification_templates "
        f"where template_name = {sql.text(run.status)}"
    )
    template, media_type = worded[0] if worded else (_USUAL, "text/plain")
    details = [run.error_message] if run.error_message else [*run.mismatches, *next_steps(run)]
    fields = {
        "run_id": str(run.run_id),
        "kind": run.kind,
        "organization_id": run.organization_id,
        "status": run.status,
        "summary": run.summary,
        "details": "\n".join(details),
    }
    if media_type != "text/plain":
        fields = {name: html.escape(value) for name, value in fields.items()}
    body = Template(template).safe_substitute(fields).strip()
    is_bad = run.status == "rejected" or run.quarantined_count > 0
    return Notice(kind.owner, f"Bridgehead: {kind.name} {run.status}", body, media_type, is_bad)


def send(settings: Settings, notices: Iterable[Notice]) -> None:
    """A notice that cannot be delivered is only a warning, since its run is already recorded."""
    for notice in notices:
        for address in notifications.listed(settings, notice.owner):
            if not notifications.send(
                address,
                notice.title,
                notice.body,
                is_bad=notice.is_bad,
                media_type=notice.media_type,
            ):
                progress.say(
                    f"Warning: ALERT_UNDELIVERED: a notice to {notice.owner} was not sent."
                )
