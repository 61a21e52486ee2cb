"""The `loader` command. Commands import their library late, so that `--help` starts fast."""

from __future__ import annotations

import atexit
import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Annotated

import typer

from loader.base import files
from loader.cli.common import guarded

# Each command, in the order of the help, with the module of `loader.cli` that has it.
COMMANDS = {
    "run": "operating",
    "ui": "serving",
    "pull": "loading",
    "inspect": "inspecting",
    "validate": "inspecting",
    "collect": "operating",
    "import": "importing",
    "serve": "serving",
    "imports": "importing",
    "quarantine": "importing",
    "approve": "approving",
    "decline": "approving",
    "reverse": "approving",
    "balance": "reconciling",
    "confirm": "reconciling",
    "catalog": "catalog",
    "template": "catalog",
    "scaffold": "catalog",
    "publish": "operating",
    "status": "operating",
    "history": "operating",
    "test-alerts": "operating",
    "report": "reporting",
    "export": "exporting",
    "send": "sending",
    "erase": "maintenance",
    "backup": "maintenance",
    "restore": "maintenance",
    "init": "project",
    "demo": "project",
    "period": "periods",
    "batch": "batches",
}


def application(asked: str | None = None) -> typer.Typer:
    """The command line. If `asked` names a command, only that one is loaded, which is quicker."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(options)
    for name in [asked] if asked in COMMANDS else COMMANDS:
        module = import_module(f"loader.cli.{COMMANDS[name]}")
        if hasattr(module, "app"):  # It has commands of its own.
            app.add_typer(module.app, name=name)
        else:
            function = "import_files" if name == "import" else name.replace("-", "_")
            app.command(name)(guarded(getattr(module, function)))
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"bridgehead {version('bridgehead')}")
        raise typer.Exit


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
        application(sys.argv[1] if sys.argv[1:] else None)(prog_name="loader")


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
