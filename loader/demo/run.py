"""Runs the real pull, build, publication and report on the simulated feed, in its own folder."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.base.months import days_of
from loader.base.settings import Settings, SourceSettings
from loader.dbt_runner import changes, dbt, installing
from loader.demo import feed
from loader.demo.settlements import Settlements
from loader.demo.simulation import ZONE
from loader.imports import jobs as import_jobs
from loader.imports.pipeline import Importer, Request
from loader.landing import kinds
from loader.nightly import troubles
from loader.outputs.publishing import publish
from loader.outputs.report import page
from loader.outputs.report.request import ReportRequest
from loader.pull import steps
from loader.warehouse import database

MARKER = ".bridgehead-demo"
REAL_SETTINGS = ("LOADER_DATA_DIR", "LOADER_PUBLISH_DIR", "DBT_")
SALES_BY_YEAR = """
    select
        year(booked_date), count(*), count(*) filter (is_cancelled),
        currency_code, sum(total_amount), sum(balance_due_amount)
    from bi.fct_bookings group by all order by all
"""


def write_feed(directory: Path, bookings: int, nights: int, seed: int) -> None:
    _claim(directory)
    installing.init(directory)
    (directory / "loader.toml").write_text('[sources.demo]\nlocation = "feed"\n')
    # The last night that has ended in every time zone of the Americas.
    end, place = (datetime.now(UTC) - timedelta(hours=10)).date(), directory / "feed"
    progress.say(f"Writing {bookings:,} bookings and {nights} nights to {place}")
    with progress.step("Writing packages", nights + 1) as advance:
        feed.write(place, bookings=bookings, nights=nights, seed=seed, end=end, advance=advance)


def load_and_show(directory: Path) -> None:
    data, sources = directory / "data", {"demo": SourceSettings(str(directory / "feed"))}
    with database.opened(data) as connection:
        [outcome] = steps.pull_into(connection, sources, Settings(), data, None)
    if outcome.error:
        raise outcome.error
    month = _import_a_month(directory)
    with _without_real_settings():
        progress.say("Running dbt build")
        # Built as `loader run` would, so that the workbench's builds take only what has changed.
        with chdir(directory), changes.dbt_started(Path()) as started:
            changes.build(started, Path(), Path("data"), wait_seconds=0)
        progress.say("Publishing, and writing the report and the lineage site")
        published = publish.publish(Settings(), data)
        report = page.write(Settings(), data, ReportRequest(), troubles.found(Settings(), data))
        # The build has just left every model's compiled SQL in the manifest.
        dbt.run(["docs", "generate", "--static", "--no-compile"], directory)
    _show_sales(data)
    print(f"Warehouse: {data / database.FILE_NAME}")
    print(f"Published: {published.path}")
    print(f"Report:    {report.path}")
    print(f"Lineage:   {directory / 'target' / 'static_index.html'}")
    print(f"{month:%B %Y} is ready to reconcile and close. To open the workbench, run:")
    print(f"  cd {shlex.quote(str(directory))} && {shlex.quote(_program())} ui")


def _program() -> str:
    """`make demo` runs the loader from a virtual environment that need not be active."""
    own = shutil.which("loader", path=Path(sys.executable).parent)
    return "loader" if not own or own == shutil.which("loader") else own


def _import_a_month(directory: Path) -> date:
    """The bank, gateway, rate and memo files since the last whole month began. Returns that day."""
    progress.say("Importing a month of bank and gateway files")
    data, settings = directory / "data", Settings()
    with import_jobs.opened(settings, data) as connection:
        [(organization, cursor)] = connection.execute(
            "select organization_id, cursor_at from ops.cursors"
        ).fetchall()
        last = cursor.astimezone(ZONE).date() - timedelta(1)
        first: date = ((last + timedelta(1)).replace(day=1) - timedelta(1)).replace(day=1)
        settled, folder = Settlements(first, last), directory / "files"
        written = settled.write(connection, folder)
        written |= settled.write_gateway_balance(days_of(f"{first:%Y-%m}")[1], folder)
        for name, path in written.items():
            importer = Importer(
                connection, settings, data, organization, Request(kinds.named(name))
            )
            if error := importer.take(path).error:
                raise error
    return first


@contextmanager
def _without_real_settings() -> Iterator[None]:
    """Settings meant for a real warehouse must not steer the demo into it."""
    hidden = {key: os.environ.pop(key) for key in list(os.environ) if key.startswith(REAL_SETTINGS)}
    try:
        yield
    finally:
        os.environ.update(hidden)


def _show_sales(data: Path) -> None:
    amounts = [Column(title, justify="right") for title in ("Total", "Balance due")]
    counts = [Column(title, justify="right") for title in ("Bookings", "Cancelled")]
    table = Table("Booked in", *counts, "Currency", *amounts, title="bi.fct_bookings")
    with database.opened(data, read_only=True) as connection:
        for year, made, lost, currency, total, due in connection.execute(SALES_BY_YEAR).fetchall():
            table.add_row(
                str(year), f"{made:,}", f"{lost:,}", currency, f"{total:,.2f}", f"{due:,.2f}"
            )
    Console().print(table)


def _claim(directory: Path) -> None:
    """Remove an earlier demo's data. Refuse a folder that holds anything else."""
    data = directory / "data"
    is_ours = (directory / MARKER).exists()
    if is_ours and (data / database.FILE_NAME).exists():
        with database.opened(data) as connection:
            is_ours = not database.rows(connection, "from ops.packages where not is_demo")
    if not is_ours and directory.exists() and any(directory.iterdir()):
        raise LoaderError(
            Code.USAGE_INVALID,
            f"{directory} holds files or data that are not the demo's.",
            advice="Choose an empty folder with --dir.",
        )
    for made in (data, directory / "feed", directory / "files"):
        if made.exists():
            shutil.rmtree(made)
    directory.mkdir(parents=True, exist_ok=True)
    (directory / MARKER).touch()
