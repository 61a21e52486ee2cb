"""`loader inspect` and `loader validate`, which look at packages and load nothing."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loader.base.errors import Code, Exit, LoaderError, printable
from loader.base.progress import counted
from loader.cli.common import AsJson, SourceName, exit_status, print_json

if TYPE_CHECKING:
    from loader.pull.inspection import Inspection
    from loader.pull.steps import Outcome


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
    from loader.pull import inspection

    config = settings.load()
    (chosen, source), *others = config.chosen_sources(location, name).items()
    if others:
        raise LoaderError(Code.USAGE_INVALID, "Several sources are set up. Choose one with --name.")
    found = inspection.inspect(chosen, source, config, settings.data_dir())
    if as_json:
        print_json({"ok": not found.problems, **vars(found)})
    else:
        _show_inspection(found)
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
    from loader.pull import trials

    outcome = trials.validate(package, settings.load(), settings.data_dir())
    _show_validation(outcome, as_json=as_json)
    raise typer.Exit(exit_status([outcome.error]))


def _show_inspection(found: Inspection) -> None:
    for document, keys in found.keys.items():
        width = max(map(len, keys)) + 2
        print(f"The {document}")
        for path, key in keys.items():
            kinds, facts = " or ".join(sorted(key.kinds)), ", ".join(sorted(key.facts))
            print(f"  {path:<{width}}{kinds:<16}{f'gives {facts}' if facts else 'not used'}")
        print()
    if found.problems:
        print("Problems")
        for cause, count in found.problems.items():
            print(printable(f"  {cause}" + (f" ({counted(count, 'package')})" if count else "")))
        print()
    if found.choices:
        print("These keys hold values of the right kind. If they mean what the lines say, paste")
        print("the lines into loader.toml. Where there is a choice, take the # off one line.\n")
    for document, choices in found.choices.items():
        print(f"[manifest_keys.{document}]")
        for fact, paths in choices.items():
            for path in paths:
                print(f'{"# " * (len(paths) > 1)}{fact} = "{path}"')
        print()
    total = counted(found.package_count, "package")
    print(f"{found.understood_count:,} of {total} understood. Nothing was loaded.")


def _show_validation(outcome: Outcome, *, as_json: bool) -> None:
    from loader.cli.pull_json import package_json
    from loader.cli.pull_view import show_problems

    show_problems(outcome)
    if as_json:
        package = package_json(outcome.committed[0]) if outcome.committed else None
        error = outcome.error and outcome.error.as_json()
        print_json({"ok": not error, "package": package, "error": error})
    elif outcome.committed:
        for file in outcome.committed[0].files:
            print(printable(f"  {file.entry.name:<28}{file.entry.record_count:>12,}"))
        print(printable(f"{outcome.source_name} is valid."))
