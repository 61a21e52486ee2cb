"""Reports progress: bars on a terminal, plain lines in a log."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from loader.base.errors import printable

Advance = Callable[[int], None]


def say(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


@contextmanager
def step(description: str, total: int) -> Iterator[Advance]:
    """Show a bar for `total` units of work, if the output is a terminal."""
    if not sys.stderr.isatty() or threading.current_thread() != threading.main_thread():
        yield lambda _: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
    ) as bars:
        task = bars.add_task(printable(description), total=total)
        yield lambda done: bars.advance(task, done)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
