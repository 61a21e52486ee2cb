"""What every screen shares: its visitor, reading the warehouse, forms, and running a job."""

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
    abort,
    current_app,
    g,
    redirect,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from loader.base.errors import Code, LoaderError, printable
from loader.ui.signing_in import Visitor
from loader.ui.worker import Job, NotReady, Worker, free_warehouse, not_built
from loader.warehouse import database
from loader.warehouse.database import Connection

T = TypeVar("T")
ROWS_ON_A_PAGE = 50
# The most rows that the history of imports and the exceptions list.
MOST_LISTED = 5000
# How long a request waits for the worker, before it shows progress or what was last read.
PATIENCE_SECONDS = 0.35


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
            raise not_built() from None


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
    if not (text := typed(name)):
        return None
    with suppress(ValueError):
        if 1000 <= (found := date.fromisoformat(text)).year < 3000:
            return found
    raise refusal("Write the date as year, month and day, such as 2026-08-31.")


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
