"""Who may read what the loader writes, and how a file is replaced without a half-way state."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

# How the names in a data folder start, with those that a file system or git leaves in an empty one.
_OURS = (
    *(".", "lost+found", "published", "exports", "archive", "bridgehead-"),
    *("warehouse.", "writer.", "status.", "alerts.", "report."),
)

_users_umask = 0o022


def write_privately() -> None:
    """From here on, only the owner can read a new file: it may hold personal data."""
    global _users_umask
    _users_umask = os.umask(0o077)


def make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A folder that already holds other things is not ours to close. Our files in it are private.
    if all(entry.name.startswith(_OURS) for entry in folder.iterdir()):
        with suppress(PermissionError):
            folder.chmod(0o700)


def share(path: Path) -> None:
    """Give a file or folder the permissions that the user's own umask would."""
    path.chmod((0o777 if path.is_dir() else 0o666) & ~_users_umask)


def make_shared(folder: Path) -> None:
    for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
        missing.mkdir(exist_ok=True)
        share(missing)


def write_whole(path: Path, data: bytes) -> None:
    """For a small file with one writer at a time."""
    draft = path.with_name(f"{path.name}.new")
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
