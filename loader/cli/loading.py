"""`loader pull`."""

from __future__ import annotations

from typing import Annotated

import typer

from loader.base.errors import Code, LoaderError
from loader.cli.common import AsJson, Location, SourceName, exit_status


def pull(
    source: Location = None,
    name: SourceName = None,
    bootstrap: Annotated[
        str | None, typer.Option(metavar="ID", help="Load this bootstrap over existing data.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Fetch and check what is pending; change nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Fetch, verify and land every package that continues the cursor.

    Example: loader pull --source ./packages
    """
    from loader.base import settings
    from loader.cli import pull_view
    from loader.nightly import pulling

    config = settings.load()
    sources = config.chosen_sources(source, name)
    if bootstrap and len(sources) > 1:
        raise LoaderError(Code.USAGE_INVALID, "--bootstrap needs --name, to say which source.")
    if dry_run:
        from loader.pull import trials

        outcomes = trials.rehearse(sources, config, settings.data_dir(), bootstrap)
    else:
        outcomes = pulling.pull(sources, config, settings.data_dir(), bootstrap)
    pull_view.show_pull(outcomes, dry_run=dry_run, as_json=as_json)
    raise typer.Exit(exit_status(outcome.error for outcome in outcomes))
