"""The options that the commands on imports, periods and batches share."""

from typing import Annotated

import typer

from loader.base.errors import printable

Organization = Annotated[
    str | None, typer.Option(metavar="ORG", help="The organization's ID, if you have several.")
]
KindName = Annotated[str, typer.Argument(metavar="KIND", help="An input from `loader catalog`.")]
# The largest run number or count of rows that an option takes.
MOST = 1_000_000_000


def not_blank(reason: str | None) -> str | None:
    if reason is not None and not reason.strip():
        raise typer.BadParameter("The audit log needs a reason.")
    return reason and printable(reason)


Reason = Annotated[str, typer.Option(callback=not_blank, help="Why, for the audit log.")]
AcceptMismatch = Annotated[
    str | None,
    typer.Option(
        metavar="REASON", callback=not_blank, help="Accept failed total or sequence checks."
    ),
]
