"""Today: how fresh the data is, what failed, and what waits for the visitor."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from flask import Blueprint, current_app, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings, SourceSettings
from loader.imports.records import quarantine, runs
from loader.landing import kinds
from loader.maintenance.periods import closing
from loader.nightly import alerts, night, status, troubles
from loader.outputs.accounting import batches
from loader.ui import pages
from loader.ui.pages import Done
from loader.ui.worker import NotReady, before_the_worker
from loader.warehouse import audit
from loader.warehouse.database import Connection

routes = Blueprint("today", __name__)


@routes.get("/")
def show() -> str:
    visitor, worker = pages.visitor(), pages.worker()
    if not g.organization:
        return render_template("welcome.html", has_source=bool(_sources(visitor.settings)))
    with before_the_worker():
        state = status.check(visitor.settings, worker.folder, datetime.now(UTC))
    sources = [each for each in state.sources if each.organization_id == g.organization]
    g.time_zone = next((each.time_zone for each in sources), None)
    waiting, figures = {}, {}
    with suppress(NotReady):
        waiting = pages.read(_waiting, patience=0.2)
    with suppress(NotReady, LoaderError):
        figures = pages.read(_figures, patience=0.1)
    staged = [(run, visitor.may_approve(kind, run)) for run, kind in waiting.get("staged", [])]
    return render_template(
        "today.html",
        sources=sources,
        troubles=[t for t in troubles.of(state) if t.organization_id in (None, g.organization)],
        # The words of a run's failure can be about any organization.
        details=[*(state.problems if visitor.organizations is None else [])]
        + [problem for source in sources for problem in source.problems],
        waiting=waiting,
        staged=staged,
        figures=figures,
        has_source=bool(_sources(visitor.settings)),
    )


@routes.post("/update")
def update() -> ResponseReturnValue:
    pages.worker().ask_for_build()
    return redirect(pages.back())


@routes.post("/fetch")
def fetch() -> ResponseReturnValue:
    """The same as `loader run`, and as the same account."""
    visitor, folder, account = pages.visitor(), pages.worker().folder, audit.account()
    visitor.require("upload")
    if (location := pages.typed("location", longest=8000)) and visitor.is_owner:
        # A location is a secret, so only this process keeps it.
        current_app.config["LOCATION"] = location
    if not (sources := _sources(visitor.settings)):
        raise pages.refusal("Paste the location that the DataBridge app gives you.")
    home = url_for("today.show")

    def work() -> Done:
        with audit.acting_as(account):
            done = night.run(sources, visitor.settings, folder)
        with suppress(LoaderError):  # The next run sends an alert that could not be sent now.
            alerts.tell(done, sources, visitor.settings, folder)
        if done.errors and visitor.organizations is None:
            raise done.errors[0]
        if done.errors:
            raise LoaderError(Code.RUN_INVALID, "Not everything could be fetched and built.")
        return Done("Zaui's bookings are up to date.", home)

    return pages.run("Fetching bookings from Zaui", work, needs_build=False)


def _sources(settings: Settings) -> dict[str, SourceSettings]:
    try:
        return settings.chosen_sources(current_app.config.get("LOCATION"), None)
    except LoaderError:
        return {}


def _waiting(connection: Connection, organization: str) -> dict[str, Any]:
    own = runs.where(connection, "organization_id = ? and status = 'staged'", organization)
    aside = quarantine.affected(connection, None)
    unfinished = "organization_id = ? and written_at is null"
    imported = "select distinct kind from ops.import_runs where organization_id = ? and "
    [books] = [b for b in closing.standing(connection) if b["organization_id"] == organization]
    return {
        "staged": [(run, kinds.named(run.kind)) for run in own if run.kind in kinds.paths()],
        "quarantined": [run for run in aside if run.organization_id == organization],
        "rejected": _rejected_decisions(connection, organization),
        "imported": {
            kind
            for (kind,) in connection.execute(imported + runs.STANDS, [organization]).fetchall()
        },
        "unsent": [
            batch
            for batch in batches.where(connection, unfinished, organization)
            if batch.state == "unsent"
        ],
        "books": books,
        "month": closing.next_month(books),
    }


def _rejected_decisions(connection: Connection, organization: str) -> list[runs.Run]:
    """Each person's latest import of decisions, if it was rejected."""
    latest = """run_id in (
        select max(run_id) from ops.import_runs where kind = 'matches' and organization_id = ?
        group by created_by
    )"""
    return runs.where(connection, f"{latest} and status = 'rejected'", organization)


def _figures(connection: Connection, organization: str) -> dict[str, Any]:
    [figures] = pages.rows(connection, "today", organization=organization)
    return figures | {"word_count": len(pages.rows(connection, "words", organization=organization))}
