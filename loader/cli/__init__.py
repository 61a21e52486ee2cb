"""The `loader` command. Commands import their library late, so that `--help` starts fast."""

from __future__ import annotations

import atexit
import gc
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

import typer

from loader import files
from loader.cli import (
    approving,
    batches,
    care,
    catalog,
    exporting,
    importing,
    loading,
    operating,
    periods,
    project,
    reporting,
    serving,
)
from loader.cli.common import guarded

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
COMMANDS: list[Callable[..., None]] = [
    operating.run,
    loading.pull,
    loading.inspect,
    loading.validate,
    operating.collect,
    importing.import_files,
    serving.serve,
    importing.imports,
    importing.quarantine,
    approving.approve,
    approving.decline,
    approving.reverse,
    catalog.catalog,
    catalog.template,
    catalog.scaffold,
    operating.publish,
    operating.status,
    operating.history,
    operating.test_alerts,
    reporting.report,
    exporting.export,
    care.erase,
    care.backup,
    care.restore,
    project.init,
    project.demo,
]
for command in COMMANDS:
    app.command("import" if command is importing.import_files else None)(guarded(command))
app.add_typer(periods.app, name="period")
app.add_typer(batches.app, name="batch")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"bridgehead {version('bridgehead')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Land Zaui DataBridge packages and your other files in DuckDB, ready for `dbt build`.

    Exit status: 0 done, 1 a person must act, 2 wrong usage, 75 worth retrying later.
    """


def main() -> None:
    # A short command is mostly imports, which make many objects and no garbage.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    files.write_privately()
    with _stopping_cleanly():
        app(prog_name="loader")


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP like Ctrl-C, so that dbt is ended and scratch folders are removed.

    The process then ends by the same signal, which is what shells and service managers expect.
    """
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # A repeated signal must not interrupt the cleaning up.
            raise KeyboardInterrupt

    for number in signal.Signals:
        # Windows has no SIGHUP, and under nohup it must stay ignored.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, interrupt)
    try:
        yield
    finally:
        if received:
            with suppress(OSError):  # The terminal may be gone.
                sys.stdout.flush()
            signal.signal(received[0], signal.SIG_DFL)
            signal.raise_signal(received[0])
            # A container's first process survives that.
            sys.exit(128 + received[0])
