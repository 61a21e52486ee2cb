"""Asks before a step that cannot be undone."""

import sys
from typing import Annotated

import typer

from loader.base.errors import Code, LoaderError

Yes = Annotated[bool, typer.Option("--yes", help="Do not ask for confirmation.")]


def confirm(question: str) -> None:
    if not sys.stdin.isatty():
        cause = "Nothing was changed. This needs confirmation, but there is no terminal."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Add --yes.")
    typer.confirm(question, abort=True, err=True)
