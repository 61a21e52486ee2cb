"""`loader catalog`, `template` and `scaffold`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from loader.base import sharing
from loader.base.errors import Code, LoaderError
from loader.cli.common import AsJson, print_json
from loader.cli.shared_options import KindName


def catalog(
    kind: Annotated[str | None, typer.Argument(metavar="[KIND]", help="Describe this one.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the kinds of file that can be imported. With KIND, describe that input's columns.

    Example: loader catalog manual-journal
    """
    from loader.cli.import_views import table
    from loader.imports.scaffolding import describing
    from loader.landing import kinds

    found = [kinds.named(kind)] if kind else list(kinds.every().values())
    if as_json:
        print_json({"ok": True, "inputs": found})
    elif kind:
        print("\n".join(describing.paragraphs(found[0])), end="\n\n")
        table(describing.columns(found[0].columns), "")
    else:
        table([describing.overview(each) for each in found], "")


def template(
    kind: KindName,
    output: Annotated[
        Path | None, typer.Option(help="A new .csv or .xlsx file. Without it, CSV is printed.")
    ] = None,
) -> None:
    """Write an empty file with an input's columns.

    Example: loader template manual-journal --output journal.xlsx
    """
    from loader.imports.scaffolding import templates
    from loader.landing import kinds

    if output:
        templates.write(kinds.named(kind), output)
        sharing.share(output)
        print(f"Wrote {output}.")
    else:
        sys.stdout.write(templates.as_csv(kinds.named(kind)).replace("\r", ""))


def scaffold(kind: KindName) -> None:
    """Write the dbt model of one of your own inputs. Declare it in inputs/KIND.toml first.

    Example: loader scaffold guide-rates
    """
    from loader.imports.scaffolding import dbt_files
    from loader.landing import kinds

    declared = kinds.every()[kinds.named(kind).name]
    if declared.name in kinds.paths(own=None):
        cause = f"{declared.name} is a built-in input, so it already has a dbt model."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="See docs/own-inputs.md.")
    notice = f"Written from inputs/{declared.name}.toml by `loader scaffold`, which replaces edits."
    sharing.make_shared(folder := Path("models/inputs"))
    for name, text in dbt_files.files(declared, notice, source="own_imports").items():
        (folder / name).write_text(text, "utf-8", newline="\n")
        sharing.share(folder / name)
        print(f"  wrote {folder / name}")
