"""Private temporary folders. One left by a killed run is removed by the next run."""

import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from loader.base import files

PREFIX = "bridgehead-scratch-"


@contextmanager
def folder(parent: Path) -> Iterator[Path]:
    sweep(parent)
    path = parent / f"{PREFIX}{uuid.uuid4().hex}"
    try:
        # A dead process's lock is released, which tells `sweep` that its folder is abandoned.
        with ExitStack() as held:
            with files.writing_in(parent):
                held.enter_context(FileLock(path.with_suffix(".lock")))
                path.mkdir(mode=0o770 if files.is_for_group(parent) else 0o700)
            yield path
    finally:
        _remove(path)


@contextmanager
def throwaway(data: Path) -> Iterator[Path]:
    """A scratch folder in the data folder, if it exists, since personal data belongs there."""
    parent = data if data.is_dir() else Path(tempfile.gettempdir())
    with files.writing_in(parent), folder(parent) as path:
        yield path


def sweep(parent: Path) -> None:
    for path in {entry.with_suffix("") for entry in parent.glob(f"{PREFIX}*")}:
        with suppress(OSError):  # Still in use, or another user's.
            with FileLock(path.with_suffix(".lock"), timeout=0):
                shutil.rmtree(path, ignore_errors=True)
            _remove(path)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.with_suffix(".lock").unlink()
