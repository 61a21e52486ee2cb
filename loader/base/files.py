"""File permissions, and replacing a file atomically."""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_LOADER = Path(__file__).parents[1]
# Bridgehead's dbt project. A wheel carries a copy of it. In a checkout, it is the checkout.
SHIPPED = _LOADER / "dbt_project" if (_LOADER / "dbt_project").is_dir() else _LOADER.parent
# In the data folder: the originals of imported files, and the packages that wait to be loaded.
ARCHIVE_FOLDER, HELD_FOLDER = "archive", "held"
# Prefixes of the names in a data folder, including those that a file system or git puts there.
_OURS = (
    *(".", "lost+found", "published", "exports", ARCHIVE_FOLDER, HELD_FOLDER, "bridgehead-"),
    *("warehouse.", "writer.", "status.", "alerts.", "report.", "receiver.", "erasing.", "token."),
)

users_umask = 0o022


def write_privately() -> None:
    """From here on, only the owner can read a new file: it may hold personal data."""
    global users_umask
    users_umask = os.umask(0o077)


def is_for_group(path: Path) -> bool:
    """Whether the path is in a data folder that its owner has opened to a group (mode 2770)."""
    from loader.base.settings import data_dir

    data = data_dir().resolve()
    if not path.resolve().is_relative_to(data) or not data.is_dir():
        return False
    opened = stat.S_ISGID | stat.S_IRWXG
    return data.stat().st_mode & (opened | stat.S_IRWXO) == opened


@contextmanager
def writing_in(place: Path) -> Iterator[None]:
    """Set the umask for new files in this place. Nothing else affects the files DuckDB creates."""
    before = os.umask(0o007 if is_for_group(place) else 0o077)
    try:
        yield
    finally:
        os.umask(before)


def make_private(folder: Path) -> None:
    with writing_in(folder):
        folder.mkdir(parents=True, exist_ok=True)
    # Leave the mode of a folder that holds other files too. Our own files in it are still private.
    if not is_for_group(folder) and all(entry.name.startswith(_OURS) for entry in folder.iterdir()):
        with suppress(PermissionError):
            folder.chmod(0o700)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def flush(path: Path) -> None:
    """Wait until a file is on the disk. Windows needs it open for writing."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def write_whole(path: Path, data: bytes) -> None:
    """Replace a small file atomically. It must have only one writer at a time."""
    draft = path.with_name(f"{path.name}.new")
    with writing_in(path):
        draft.write_bytes(data)
    flush(draft)
    draft.replace(path)
