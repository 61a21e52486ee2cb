"""What surrounds every screen: the organization, the bar of activity, jobs' pages and failures."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import (
    Flask,
    abort,
    flash,
    g,
    redirect,
    render_template,
    request,
    send_file,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from loader.base.errors import Code, Exit, LoaderError
from loader.base.failures import as_error
from loader.dbt_runner import dbt
from loader.ui import wording
from loader.ui.pages import back, digest, refusal, visitor, worker
from loader.ui.worker import Job, NotReady
from loader.warehouse import database
from loader.warehouse.database import Connection

_WITHOUT_ORGANIZATION = (None, "static", "state", "download", "sign_out")
_NAMES = """
    select organization_id, coalesce(arg_max(organizationName, load_id), organization_id) as name
    from ops.packages left join raw.organization on _load_id = load_id
    group by organization_id order by name, organization_id
"""


def install(app: Flask) -> None:
    app.jinja_env.filters.update(wording.FILTERS)
    app.jinja_env.globals.update(state=_state, here=_here, digest=digest)
    app.jinja_env.globals["build_failure"] = lambda: g.get("organization") and worker().failure
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.before_request(_choose_organization)
    app.url_defaults(_keep_organization)
    app.add_url_rule("/state", "state", _state)
    app.add_url_rule("/jobs/<key>", "job", _show_job)
    app.add_url_rule("/jobs/<key>/file", "download", _download)
    app.register_error_handler(NotReady, _show_waiting)
    app.register_error_handler(Exception, _show_problem)


def _choose_organization() -> None:
    g.organization, g.organizations = None, {}
    if "visitor" not in g or request.endpoint in _WITHOUT_ORGANIZATION:
        return
    g.version, names = worker().version, {}
    try:
        names = _known_names()
    except NotReady:
        if request.endpoint != "job":
            raise
    g.organizations = {key: name for key, name in names.items() if visitor().sees(key)}
    g.organization = request.args.get("org") or next(iter(g.organizations), None)
    if (names or g.organization) and g.organization not in g.organizations:
        g.organization = None
        abort(403, "That organization is not one of yours.")


def _known_names() -> dict[str, str]:
    """The organizations' names as last read. A request waits for them only if there are none."""
    if not (worker().folder / database.FILE_NAME).exists():
        return {}
    with suppress(NotReady):
        if names := worker().read(_names, patience=0):
            return names
    return worker().read(_names, patience=1, after=session.get("acted_at", 0))


def _names(connection: Connection) -> dict[str, str]:
    return dict(connection.execute(_NAMES).fetchall())


def _keep_organization(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint not in _WITHOUT_ORGANIZATION and len(g.get("organizations", ())) > 1:
        values.setdefault("org", g.organization)


def _here(**changes: object) -> str:
    """This page's address, with other arguments."""
    arguments: dict[str, Any] = {**request.args.to_dict(), **(request.view_args or {}), **changes}
    known = {name: value for name, value in arguments.items() if not name.startswith("_")}
    return url_for(str(request.endpoint), **known)


def _state() -> dict[str, Any]:
    """What the bar at the top of every page says. The page asks again every second or two."""
    own = worker()
    activity, is_running = own.activity, own.is_held_up
    if not activity and not is_running:
        try:
            with database.sole_writer(own.folder):
                pass
        except LoaderError:
            # The workbench takes the turn lock first. If that is free, a command has the warehouse.
            is_running = _is_free_turn(own.folder)
    text = activity or ("The figures will be updated in a moment" if own.is_build_due else "")
    if is_running:
        text = (
            "A run is in progress. You see the figures from before it. Your decisions are kept, "
            "and anything else that you start waits for it"
        )
    nodes = dbt.progress(Path()) if activity or is_running else None
    return {"text": text and f"{text}.", "nodes": nodes, "version": own.version}


def _is_free_turn(folder: Path) -> bool:
    try:
        with database.turn(folder, wait_seconds=0):
            return True
    except TimeoutError:
        return False


def _own_job(key: str) -> Job:
    if not (job := worker().jobs.get(key)) or job.account != visitor().account:
        abort(404, "That work is no longer listed. The history shows what was done.")
    return job


def _show_job(key: str) -> ResponseReturnValue:
    g.version, job, earlier = worker().version, _own_job(key), session.get("back", "/")
    if not job.done.is_set():
        return render_template("waiting.html", title=job.title, is_job=True)
    session["acted_at"] = job.made_at
    if job.error:
        flash(wording.explained(job.error)[:900], "bad")
        return redirect(earlier)
    if job.result.page:
        return render_template(job.result.page[0], **job.result.page[1])
    if job.result.file:
        return render_template("download.html", job=job, earlier=earlier)
    flash(job.result.message, "good")
    return redirect(job.result.next or earlier)


def _download(key: str) -> ResponseReturnValue:
    if not (done := _own_job(key).result) or not done.file or not done.file.exists():
        abort(404, "That file is no longer kept. Ask for it again.")
    return send_file(done.file.resolve(), as_attachment=True)


def _show_waiting(_: NotReady) -> ResponseReturnValue:
    if request.method == "POST":
        return _show_problem(
            refusal("That was not saved, since its page was out of date. Try again.")
        )
    return render_template("waiting.html")


def _show_problem(problem: Exception) -> ResponseReturnValue:
    """No traceback is shown or logged, since it could quote a row."""
    if isinstance(problem, HTTPException):
        status = problem.code or 500
        title, text = wording.of_status(status, problem.description or "")
        return render_template("problem.html", title=title, text=text), status
    error = as_error(problem)
    statuses = {Code.PERMISSION_DENIED: 403, Code.INTERNAL_ERROR: 500, Code.BUILD_REQUIRED: 200}
    status = statuses.get(error.code, 503 if error.status is Exit.RETRY else 400)
    if request.method == "POST" and status == 400:
        flash(wording.explained(error)[:900], "bad")
        return redirect(back())
    if error.code is Code.BUILD_REQUIRED:
        return render_template("waiting.html", title=error.cause, is_unbuilt=True)
    title, text = wording.of_status(status, wording.explained(error))
    return render_template("problem.html", title=title, text=text), status
