"""`loader pull`, `inspect` and `validate`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from loader.base.errors import Code, Exit, LoaderError
from loader.cli.common import AsJson, Location, SourceName, exit_status, print_json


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
    from loader.pull import jobs

    config = settings.load()
    sources = config.chosen_sources(source, name)
    if bootstrap and len(sources) > 1:
        raise LoaderError(Code.USAGE_INVALID, "--bootstrap needs --name, to say which source.")
    job = jobs.rehearse if dry_run else pulling.pull
    outcomes = job(sources, config, settings.data_dir(), bootstrap)
    pull_view.show_pull(outcomes, dry_run=dry_run, as_json=as_json)
    raise typer.Exit(exit_status(outcome.error for outcome in outcomes))


def inspect(
    location: Annotated[
        str | None,
        typer.Argument(metavar="[LOCATION]", help="As for --source. By default, the source's own."),
    ] = None,
    name: SourceName = None,
    as_json: AsJson = False,
) -> None:
    """Show how a source's index and manifests are understood, without values. Loads nothing.

    Example: loader inspect ./packages
    """
    from loader.base import settings
    from loader.cli import inspection_view
    from loader.pull import inspection

    config = settings.load()
    (chosen, source), *others = config.chosen_sources(location, name).items()
    if others:
        raise LoaderError(Code.USAGE_INVALID, "Several sources are set up. Choose one with --name.")
    found = inspection.inspect(chosen, source, config, settings.data_dir())
    if as_json:
        print_json({"ok": not found.problems, **vars(found)})
    else:
        inspection_view.show(found)
    raise typer.Exit(Exit.ACT if found.problems else 0)


def validate(
    package: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="A DataBridge package (ZIP).")
    ],
    as_json: AsJson = False,
) -> None:
    """Check one package's manifest, files and values, without loading it.

    Example: loader validate PACKAGE.zip
    """
    from loader.base import settings
    from loader.cli import pull_view
    from loader.pull import jobs

    outcome = jobs.validate(package, settings.load(), settings.data_dir())
    pull_view.show_validation(outcome, as_json=as_json)
    raise typer.Exit(exit_status([outcome.error]))
