"""Builds only what has changed since the loader's last build. See macros/builds/nights.sql.

After each of its builds, the loader records a baseline: a digest of each source, and one of all
else that a build depends on. If only sources differ from it, dbt selects what is downstream of
them. If anything else differs, the build is whole. If nothing does, dbt is not run.
"""

from __future__ import annotations

import hashlib
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import duckdb
import msgspec

from loader.base import files
from loader.base.errors import LoaderError
from loader.dbt_runner import builds, dbt, project_digest
from loader.warehouse import blankings, database, freezing
from loader.warehouse.database import Connection

# Any other dbt command that changes a model changes `dbt_state`, and so does a failed build.
_WAREHOUSE = """
    select sql from duckdb_tables() where not temporary and table_name != 'baseline'
    union all select sql from duckdb_views() where not internal
    union all select cast(builds as varchar) from dbt_state.builds
    union all select cast(nodes as varchar) from dbt_state.nodes
    union all select cast(progress as varchar) from dbt_state.progress
    union all select distinct kind from ops.import_runs where load_id is not null
    order by all
"""


class Plan(msgspec.Struct):
    """Written by the last whole build. The lists hold dbt's selectors."""

    digests: str
    always: list[str]
    exclude: list[str]


class Built(msgspec.Struct):
    # It stays the same for as long as nothing is built.
    id: str
    warned_tests: list[str]


class Baseline(msgspec.Struct):
    # For the selector of all that is downstream of a source: its row count and digest.
    sources: dict[str, tuple[int, str]]
    others: str
    built: Built | None = None


Stored = TypeVar("Stored", Plan, Baseline)


@contextmanager
def dbt_started(project: Path) -> Iterator[dbt.Started]:
    """Start dbt for `build`. It can do so beside other work, since it needs no warehouse yet."""
    with ExitStack() as stack:
        with files.writing_in(project):  # dbt's log can quote a row.
            started = stack.enter_context(dbt.started(project))
        yield started


def build(started: dbt.Started, project: Path, folder: Path, wait_seconds: float) -> Built:
    """Leave the warehouse as `dbt build` would. The caller must be the sole writer."""
    digest = project_digest.of(project)
    with database.opened(folder, wait_seconds) as connection:
        if (last := builds.last(connection)).is_publishable:
            freezing.freeze_restored_closes(connection, last.passed_load_id)
        if isinstance(selection := _selection(connection, digest), Built):
            return selection
        connection.execute("drop table if exists dbt_state.baseline")
        if not selection:
            connection.execute("drop table if exists dbt_state.plan")
    kind = "changes" if selection else "whole"
    warned = started(["build", *selection], {"BRIDGEHEAD_BUILD": kind})
    built = Built(uuid.uuid4().hex, warned)
    if not _record(folder, wait_seconds, digest, built) and selection:
        with dbt_started(project) as again:  # With no baseline, this build is whole.
            return build(again, project, folder, wait_seconds)
    return built


def _selection(connection: Connection, project: str | None) -> list[str] | Built:
    """dbt's options for the changes. A whole build has none."""
    try:
        plan, before = _read(connection, "plan", Plan), _read(connection, "baseline", Baseline)
        now = _baseline(connection, plan, project)
    except (duckdb.CatalogException, duckdb.BinderException, msgspec.ValidationError):
        return []
    if project is None or now.others != before.others or not before.built:
        return []
    changed = [source for source in now.sources if now.sources[source] != before.sources[source]]
    if not changed and not plan.always:
        return before.built
    # A test that warned runs again, so that its warning is repeated only while it holds.
    selected = [*changed, *plan.always, *before.built.warned_tests]
    return ["--indirect-selection", "empty", "--select", *selected, "--exclude", *plan.exclude]


def _record(folder: Path, wait_seconds: float, project: str | None, built: Built) -> bool:
    """Record the baseline, if dbt's hooks say that every node is up to date with the last load."""
    with database.opened(folder, wait_seconds) as connection, suppress(LoaderError):
        if builds.is_behind(connection, builds.passed(connection)):
            return False
        with suppress(duckdb.CatalogException):  # A development target has a plan of its own.
            baseline = _baseline(connection, _read(connection, "plan", Plan), project)
            baseline.built = built
            text = msgspec.json.encode(baseline).decode()
            connection.execute("create table dbt_state.baseline as select ? as contents", [text])
            return True
    return False


def _baseline(connection: Connection, plan: Plan, project: str | None) -> Baseline:
    counted = connection.execute(plan.digests).fetchall()
    sources = {selector: (count, digest) for selector, count, digest in counted}
    # An input's first rows wake the models that were idle.
    empty = sorted(selector for selector, (count, _) in sources.items() if not count)
    state = connection.execute(_WAREHOUSE).fetchall()
    others = ascii([project, plan, empty, state, blankings.count(connection)])
    return Baseline(sources, hashlib.sha256(others.encode()).hexdigest())


def _read(connection: Connection, table: str, kind: type[Stored]) -> Stored:
    [(text,)] = connection.execute(f"from dbt_state.{table}").fetchall()
    return msgspec.json.decode(text, type=kind)
