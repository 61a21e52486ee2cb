"""The permissions of the files that are written for people to take: exports and the marts."""

from pathlib import Path

from loader.base import files


def restrict(path: Path) -> None:
    """Keep a file for its owner or, in a group's data folder, for the group."""
    path.chmod(0o660 if files.is_for_group(path) else 0o600)


def share(path: Path) -> None:
    """Give a file or folder the permissions that the user's own umask would, or the group's."""
    if files.is_for_group(path):
        path.chmod(0o2770 if path.is_dir() else 0o660)
    else:
        path.chmod((0o777 if path.is_dir() else 0o666) & ~files.users_umask)


def make_shared(folder: Path) -> None:
    for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
        missing.mkdir(exist_ok=True)
        share(missing)
