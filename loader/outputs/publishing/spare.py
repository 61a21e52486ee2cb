"""Keeps the file that a publication replaces, so that the next one need not start with a copy.

The spare is written to only if the kernel confirms that no reader still has it open. Only Linux
can, and only for a local disk. Elsewhere, each publication starts from a copy of the last.
"""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

# A smaller file is copied in a moment.
LEAST_BYTES = 100_000_000
_LOCAL = ("btrfs", "ext4", "overlay", "tmpfs", "xfs", "zfs")


def keep(published: Path) -> None:
    """Call this just before the file is replaced."""
    with suppress(OSError):
        if published.stat().st_size >= LEAST_BYTES and _is_local(published):
            os.link(published, _place(published))


def take(published: Path, draft: Path) -> bool:
    """Move the spare to `draft`, where no new reader finds it. Returns whether it can be used."""
    with suppress(OSError):
        _place(published).rename(draft)
        if draft.stat().st_nlink == 1 and _has_no_reader(draft):
            return True
    draft.unlink(missing_ok=True)
    return False


def discard(published: Path) -> None:
    _place(published).unlink(missing_ok=True)


def _place(published: Path) -> Path:
    return published.with_name(f".{published.name}.spare")


def _is_local(path: Path) -> bool:
    path = path.resolve()
    mounts = {Path(disk.mountpoint): disk.fstype for disk in psutil.disk_partitions(all=True)}
    nearest = next((mounts[place] for place in (path, *path.parents) if place in mounts), None)
    return sys.platform == "linux" and nearest in _LOCAL


def _has_no_reader(path: Path) -> bool:
    """A write lease is refused while any other descriptor of the file is open."""
    if sys.platform != "linux":
        return False
    import fcntl

    with path.open("rb") as file:  # Closing the file ends the lease.
        return fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK) == 0
