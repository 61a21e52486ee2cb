"""Writes files in a temporary folder first, so that a failed export leaves the last one intact."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from loader.base import files, scratch, sharing
from loader.base.errors import Code, LoaderError


@contextmanager
def staged(folder: Path, private: bool) -> Iterator[Path]:
    """Yield an empty folder. On success, move its files to the same paths in `folder`."""
    sharing.make_shared(folder)
    with scratch.folder(folder) as draft:
        yield draft
        written = sorted(path for path in draft.rglob("*") if path.is_file())
        for path in written:
            files.flush(path)
            if private:
                sharing.restrict(path)
            else:
                sharing.share(path)
        for path in written:
            move(path, folder / path.relative_to(draft))


def move(draft: Path, place: Path) -> None:
    sharing.make_shared(place.parent)
    try:
        draft.replace(place)
    except PermissionError:
        advice = "Close the program that has it open, then export again."
        cause = "The file cannot be replaced."
        raise LoaderError(Code.DESTINATION_FAILED, cause, advice=advice, file=str(place)) from None
