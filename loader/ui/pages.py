"""What every screen shares: its organization, reading, running a job, and showing a failure."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import duckdb
from flask import (
    Flask,
    abort,
    current_app,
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

from loader.base.errors import Code, Exit, LoaderError, printable
from loader.base.failures import as_error
from loader.dbt_runner import dbt
from loader.ui import wording
from loader.ui.signing_in import Visitor
from loader.ui.worker import Job, NotReady, Worker, free_warehouse
from loader.warehouse import database
from loader.warehouse.database import Connection

T = TypeVar("T")
ROWS_ON_A_PAGE = 50
# How long a request waits for the worker, before it shows progress or what was last read.
PATIENCE_SECONDS = 0.35
_WITHOUT_ORGANIZATION = (None, "static", "state", "download", "sign_out")
_NAMES = """
    select organization_id, coalesce(arg_max(organizationName, load_id), organization_id) as name
    from ops.packages left join raw.organization on _load_id = load_id
    group by organization_id order by name, organization_id
"""


@dataclass(frozen=True)
class Done:
    """What a job tells the person who asked for it."""

    message: str
    # Where to go next, in place of the page that they came from.
    next: str | None = None
    file: Path | None = None
    # A template to show in place of a message, with its values.
    page: tuple[str, dict[str, Any]] | None = None


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: Sequence[T]
    count: int
    number: int

    @property
    def last_number(self) -> int:
        return max(1, -(-self.count // ROWS_ON_A_PAGE))


def worker() -> Worker:
    found: Worker = current_app.extensions["worker"]
    return found


def visitor() -> Visitor:
    found: Visitor = g.visitor
    return found


def organization() -> str:
    """Before the first pull there is none, and only Today has anything to show."""
    if not g.organization:
        abort(redirect(url_for("today.show")))
    return str(g.organization)


def read(function: Callable[..., T], *arguments: Hashable, patience: float = PATIENCE_SECONDS) -> T:
    """`function(connection, organization, *arguments)`, as the worker last read it.

    The page that follows a person's job waits until it can show the result. A form is checked
    against the last reading, which is what its page showed.
    """
    if request.method == "POST":
        return worker().read(function, organization(), *arguments, patience=patience)
    after = session.get("acted_at", 0)
    found = worker().read(function, organization(), *arguments, patience=patience, after=after)
    if after:
        del session["acted_at"]
    return found


@contextmanager
def marts() -> Iterator[Connection]:
    """For quick queries: the warehouse if it is free, or else the published copy."""
    folder, published = worker().folder, visitor().settings.publish.file(worker().folder)
    with ExitStack() as stack:
        try:
            with ExitStack() as trial:
                trial.enter_context(free_warehouse(folder))
                connection = trial.enter_context(database.opened(folder, read_only=True))
                stack.enter_context(trial.pop_all())
        except LoaderError as error:
            if error.code is not Code.WAREHOUSE_BUSY:
                raise
            if not published.exists():
                raise NotReady from None
            connection = stack.enter_context(database.connect(published, read_only=True))
            g.is_published_copy = True
        try:
            yield connection
        except (duckdb.CatalogException, duckdb.BinderException):
            if "is_published_copy" in g:
                raise NotReady from None
            raise LoaderError(Code.BUILD_REQUIRED, "These figures are not built yet.") from None


@cache
def query(name: str) -> str:
    return (Path(__file__).with_name("sql") / f"{name}.sql").read_text("utf-8")


def rows(connection: Connection, name: str, **parameters: object) -> list[dict[str, Any]]:
    """The rows of a query in `sql/`."""
    result = connection.execute(query(name), parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def page_number() -> int:
    return min(max(request.args.get("page", 1, int), 1), 1_000_000)


def page_of(found: Sequence[T]) -> Page[T]:
    number = min(page_number(), Page(found, len(found), 1).last_number)
    start = (number - 1) * ROWS_ON_A_PAGE
    return Page(found[start : start + ROWS_ON_A_PAGE], len(found), number)


def paged(connection: Connection, name: str, **parameters: object) -> Page[dict[str, Any]]:
    """One page of a query that takes `$limit` and `$offset`, and gives its `row_count`."""
    limits = {"limit": ROWS_ON_A_PAGE, "offset": (page_number() - 1) * ROWS_ON_A_PAGE}
    found = rows(connection, name, **parameters, **limits)
    return Page(found, found[0]["row_count"] if found else 0, page_number())


def digest(shown: object) -> str:
    """A form carries this, so that nobody confirms something other than what they were shown."""
    return hashlib.sha256(ascii(shown).encode()).hexdigest()[:16]


def typed(name: str, needed: str | None = None, longest: int = 500) -> str:
    """A field of the form. If `needed` is given, that is the message for an empty one."""
    if not (text := printable(request.values.get(name, "").strip())) and needed:
        raise refusal(needed)
    if text[longest:]:
        raise refusal(f"That is longer than {longest:,} characters.")
    return text


def day(name: str) -> date | None:
    try:
        return date.fromisoformat(text) if (text := typed(name)) else None
    except ValueError:
        raise refusal("Write the date as year, month and day, such as 2026-08-31.") from None


def refusal(cause: str) -> LoaderError:
    return LoaderError(Code.USAGE_INVALID, cause, advice=" ")


def back() -> str:
    """The page that the form was on."""
    earlier = request.referrer or ""
    return earlier if earlier.startswith(request.host_url) else "/"


def run(title: str, work: Callable[[], Done], needs_build: bool = True) -> ResponseReturnValue:
    """Have the worker do this as the visitor. Shows the result, or progress until there is one."""
    job = worker().submit(Job(title, visitor().account, work, needs_build))
    job.done.wait(PATIENCE_SECONDS)
    session["back"] = back()
    return redirect(url_for("job", key=job.id))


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
    """Names seldom change, so nothing waits for newer ones, unless there are none yet."""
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
            # The workbench holds the turn whenever it holds the warehouse.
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
