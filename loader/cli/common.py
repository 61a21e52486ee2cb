"""What every command shares: `--json`, and how a failure ends the program."""

from __future__ import annotations

import functools
import json
import sys
from collections.abc import Callable, Iterable
from typing import Annotated, ParamSpec

import typer

from loader.base.errors import LoaderError, printable

P = ParamSpec("P")

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Location = Annotated[
    str | None,
    typer.Option(
        metavar="LOCATION",
        help="Where the packages are: an HTTPS URL, an index file or a folder. "
        "[default: LOADER_SOURCE, or every source in loader.toml]",
    ),
]
SourceName = Annotated[
    str | None, typer.Option(help="The source's name, one per organization. [default: default]")
]


def show(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def print_json(document: object) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(document, enc_hook=str), indent=2))


def exit_status(errors: Iterable[LoaderError | None]) -> int:
    """A failure that needs a person takes priority over one that a retry may fix."""
    return min((error.status for error in errors if error), default=0)


def failure(problem: Exception, as_json: bool, **results: object) -> typer.Exit:
    """Print a failure as a coded error, and return the exit that the caller should raise."""
    from loader.base.failures import as_error

    error = as_error(problem)
    if as_json:
        print_json({"ok": False, "error": error.as_json(), **results})
    print(error, file=sys.stderr)
    return typer.Exit(error.status)


def guarded(command: Callable[P, None]) -> Callable[P, None]:
    """Print any failure as a coded error, since a traceback could show a row or a token."""

    @functools.wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            command(*args, **kwargs)
        except (typer.Exit, typer.Abort, BrokenPipeError):
            raise
        except Exception as problem:
            raise failure(problem, bool(kwargs.get("as_json"))) from None

    return run
