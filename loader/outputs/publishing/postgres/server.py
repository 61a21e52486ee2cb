"""Reaches the server. No error shows its address, or its own message, which can quote a row."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from loader.base import web
from loader.base.errors import Code, LoaderError

Server = psycopg.Connection[tuple[Any, ...]]

_SESSION = """
    set client_encoding = 'UTF8'; set datestyle = 'ISO'; set standard_conforming_strings = on;
    set statement_timeout = 0; set idle_in_transaction_session_timeout = 0;
    set lock_timeout = '5min'; set maintenance_work_mem = '256MB';
    set default_transaction_isolation = 'read committed'
"""
# libpq gives no code for a failed connection, only text.
_REFUSALS = {
    "does not support SSL": (
        "PostgreSQL offers no encrypted connection.",
        "Turn on its SSL or, on a network that you trust, add ?sslmode=disable to the URL.",
    ),
    "certificate": (
        "PostgreSQL's certificate could not be verified.",
        "Check `sslrootcert` in the URL.",
    ),
    'database ".*" does not exist': ("PostgreSQL has no database of that name.", "Create it."),
    "authentication|password|pg_hba|role .* does not exist|not permitted|permission denied": (
        "PostgreSQL refused the sign-in.",
        "Check the user and password in LOADER_PUBLISH_POSTGRES, and the server's pg_hba.conf.",
    ),
}


@contextmanager
def connected(url: str) -> Iterator[Server]:
    try:
        options = _defaults(url) | conninfo_to_dict(url)
    except (psycopg.ProgrammingError, ValueError):
        cause = "LOADER_PUBLISH_POSTGRES is not a PostgreSQL URL."
        advice = (
            "Write it as postgresql://user:password@host/database, with any @ or / as %40, %2F."
        )
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice) from None
    try:
        server = psycopg.connect(autocommit=True, **options)
    except psycopg.Error as problem:
        for pattern, (cause, advice) in _REFUSALS.items():
            if re.search(pattern, str(problem)):
                raise LoaderError(Code.PUBLISH_REFUSED, cause, advice=advice) from None
        raise _unavailable("PostgreSQL could not be reached.") from None
    with failing_plainly(), server:
        server.execute(_SESSION)
        yield server


@contextmanager
def failing_plainly(table: str | None = None) -> Iterator[None]:
    try:
        yield
    except psycopg.Error as problem:
        raise _explained(problem).at(table=table) from None


def _defaults(url: str) -> dict[str, Any]:
    """A connection to another machine is encrypted, unless the user says otherwise."""
    given = conninfo_to_dict(url)
    hosts = str(given.get("hostaddr") or given.get("host") or os.environ.get("PGHOST", ""))
    is_local = "service" not in given and all(
        host[:1] in ("", "/") or web.is_loopback(f"//[{host}]" if ":" in host else f"//{host}")
        for host in hosts.split(",")
    )
    defaults = {"connect_timeout": 30, "application_name": "bridgehead", "keepalives_idle": 60}
    return defaults if is_local or "PGSSLMODE" in os.environ else defaults | {"sslmode": "require"}


def _explained(problem: psycopg.Error) -> LoaderError:
    advice = None
    if isinstance(problem, errors.DependentObjectsStillExist):
        # This detail names only objects, such as `view reports.sales depends on column ...`.
        needs = "; ".join((problem.diag.message_detail or "").splitlines()[:3])
        cause = f"A column or mart has changed or gone, and PostgreSQL says that {needs}."
        advice = "Drop that view, run `loader publish`, then create the view again."
    elif isinstance(problem, errors.DuplicateTable | errors.DuplicateObject):
        cause = "PostgreSQL already has something of that name, which Bridgehead did not create."
        advice = "Rename it or move it to a schema of your own, then run `loader publish`."
    elif isinstance(problem, errors.UniqueViolation | errors.NotNullViolation):
        cause = "The primary key has a repeated or empty value."
        advice = "Correct the model or its `meta.primary_key`, and build."
    elif isinstance(problem, errors.InsufficientPrivilege | errors.ReadOnlySqlTransaction):
        cause = "The PostgreSQL user may not create or change the marts."
        advice = "Grant it CREATE on the database, and publish as the user who owns the tables."
    elif isinstance(problem, errors.LockNotAvailable | errors.DeadlockDetected):
        return _unavailable("Another session in PostgreSQL kept a table locked.")
    elif isinstance(problem, errors.DiskFull):
        return _unavailable("PostgreSQL's disk is full.")
    elif isinstance(problem, psycopg.OperationalError):
        return _unavailable(f"PostgreSQL broke off ({type(problem).__name__}).")
    else:
        cause = f"PostgreSQL refused the marts ({type(problem).__name__}). Its log says why."
    return LoaderError(Code.PUBLISH_REFUSED, cause, advice=advice)


def _unavailable(cause: str) -> LoaderError:
    advice = "Its readers keep the last night. Check the server, then run `loader publish`."
    return LoaderError(Code.DESTINATION_FAILED, cause, advice=advice)
