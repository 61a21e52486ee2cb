"""`loader init` and `loader demo`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer


def init(
    directory: Annotated[Path, typer.Argument(file_okay=False, help="The folder to set up.")],
) -> None:
    """Set up a folder where `loader pull` and `dbt build` work. Your own files are never replaced.

    Example: loader init ./warehouse
    """
    from loader.dbt_runner import installing

    for path in installing.init(directory):
        print(f"  wrote {path}")
    print(f"{directory} is ready. In it, add your source to loader.toml, then run:")
    print("  loader pull\n  dbt build")


def demo(
    directory: Annotated[
        Path, typer.Option("--dir", file_okay=False, help="The folder for the demo.")
    ] = Path("demo"),
    bookings: Annotated[
        int, typer.Option("--bookings", "--size", min=1, max=10**7, help="Bookings to start with.")
    ] = 20_000,
    nights: Annotated[int, typer.Option(min=0, max=1_000, help="Nights to simulate.")] = 14,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="The random seed.")] = 1,
    feed_only: Annotated[
        bool, typer.Option("--feed-only", help="Only write the packages; do not load them.")
    ] = False,
) -> None:
    """Try Bridgehead on a simulated tour operator. It loads and builds in a separate folder.

    Example: loader demo --bookings 1000000 --seed 7
    """
    from loader.demo import run

    run.write_feed(directory, bookings, nights, seed)
    if not feed_only:
        run.load_and_show(directory)
