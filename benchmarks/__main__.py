"""Prints the tables of docs/performance.md. Only ratios within one run mean anything."""

from __future__ import annotations

import os
import platform
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import (
    against_dlt,
    imports,
    matching,
    postgres,
    receiver,
    screening,
    shapes,
    whole_product,
    workbench,
)
from benchmarks.setting import emptied, fresh_project, simulated
from benchmarks.timing import Timings


def main(
    parts: Annotated[list[str] | None, typer.Argument(help="All but `huge`, by default.")] = None,
    bookings: int = 1_000_000,
    rounds: Annotated[int, typer.Option(min=1, help="Of the comparison with dlt.")] = 3,
    feed: Annotated[Path | None, typer.Option(help="31 packages to compare on instead.")] = None,
    peer_format: Annotated[str, typer.Option(help="dlt's way in: parquet or csv.")] = "parquet",
) -> None:
    known: dict[str, Callable[[Timings], None]] = {
        "dlt": lambda timings: against_dlt.measure(timings, feed or simulated(bookings), rounds),
        "commands": lambda timings: whole_product.measure(timings, bookings),
        "postgres": lambda timings: postgres.measure(timings, bookings, peer_format),
        "workbench": lambda timings: workbench.measure(timings, bookings),
        "ageing": lambda timings: whole_product.measure_ageing(timings, bookings // 10),
        "shapes": shapes.measure,
        "imports": lambda timings: imports.measure(timings, _pulled),
        "matching": matching.measure,
        "screening": lambda timings: screening.measure(timings, emptied()),
        "receiver": lambda timings: receiver.measure(_pulled(timings)),
        "huge": lambda timings: whole_product.measure_first_load(timings, bookings * 10),
    }
    if set(parts or []) - set(known):
        raise typer.BadParameter(f"The parts are: {', '.join(known)}.")
    print(f"{os.cpu_count()} {platform.machine()} cores.")
    for part in parts or list(known)[:-1]:
        known[part](Timings())


def _pulled(timings: Timings) -> Path:
    project = fresh_project(timings)
    timings.run("pull", "", project, "loader", "pull", "--source", simulated(20_000, nights=0))
    return project


typer.run(main)
