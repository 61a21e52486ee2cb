"""An inbox that is a local folder. The SFTP and S3 inboxes are subclasses of it."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from loader.base import progress
from loader.base.failures import tells_of_a_full_disk
from loader.base.settings import Inbox
from loader.collect.inboxes.locations import InboxLocation, ListedFile, unavailable
from loader.imports.readers.zips import in_natural_order

# Hidden files, Office's locks, and the temporary names of editors, browsers and FTP clients.
_UNFINISHED = re.compile(
    r"^[.~]|~$|^(thumbs\.db|desktop\.ini)$"
    r"|\.(tmp|temp|part|partial|filepart|crdownload|download|uploading|swp|lock|lck)$"
)
# The wait before a second listing, which catches a file that grows but keeps an old time.
GLANCE_SECONDS = 1


class FolderInbox(InboxLocation):
    def __init__(self, system: Any, root: str, inbox: Inbox) -> None:
        self.system, self.root, self.inbox = system, root.rstrip("/"), inbox

    def entries(self) -> list[ListedFile]:
        with self.reading():
            found = list(self._under("", self.inbox.pattern.lower().split("/")))
        return sorted(found, key=lambda entry: (entry.modified, in_natural_order(entry.name)))

    def finished(self, entries: list[ListedFile]) -> list[ListedFile]:
        now, settle = time.time(), self.inbox.settle_seconds
        aged = [entry for entry in entries if not 0 <= now - entry.modified < settle]
        # A modification time in the future means that the folder's clock differs from ours.
        is_skewed = any(entry.modified > now for entry in aged)
        return self.unchanged_after(settle if is_skewed else min(settle, GLANCE_SECONDS), aged)

    def unchanged_after(self, seconds: float, entries: list[ListedFile]) -> list[ListedFile]:
        if not entries or not seconds:
            return entries
        if seconds > GLANCE_SECONDS:
            progress.say(f"Waiting {seconds:g} s to see whether files are still being written")
        time.sleep(seconds)
        later = set(self.entries())
        return [entry for entry in entries if entry in later]

    def fetch(self, entry: ListedFile, to: Path) -> bool:
        path = f"{self.root}/{entry.name}"
        with self.reading():
            if not self._is_as_listed(entry, path):
                return False
            self.system.get_file(path, str(to))
            return self._is_as_listed(entry, path) and to.stat().st_size == entry.size_bytes

    def listed(self, path: str) -> list[dict[str, Any]]:
        return list(self.system.ls(path, detail=True))

    def modified(self, info: dict[str, Any]) -> float:
        return float(info["mtime"])

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A location may be a secret, so no error shows one."""
        try:
            yield
        except (FileNotFoundError, NotADirectoryError):
            raise unavailable("The folder is not there.", "Check the inbox's location.") from None
        except PermissionError:
            raise unavailable("Access to the inbox was denied.", "Check its permissions.") from None
        except OSError as problem:
            if tells_of_a_full_disk(problem):
                raise
            raise unavailable(f"The inbox could not be read ({type(problem).__name__}).") from None

    def _under(self, folder: str, patterns: list[str]) -> Iterator[ListedFile]:
        path = f"{self.root}/{folder}".rstrip("/") or "/"
        for info in self.listed(path):
            if info["name"] == path and not folder:
                raise NotADirectoryError
            last = info["name"].rpartition("/")[2]
            if not last or not self._wants(folder, last.lower(), patterns[0]):
                continue
            if patterns[1:] and info["type"] == "directory":
                yield from self._under(f"{folder}{last}/", patterns[1:])
            elif not patterns[1:] and info["type"] == "file":
                yield self._entry(folder + last, info)

    def _wants(self, folder: str, name: str, pattern: str) -> bool:
        whole = folder.lower() + name
        is_ignored = any(fnmatchcase(whole, ignored.lower()) for ignored in self.inbox.ignore)
        return fnmatchcase(name, pattern) and not is_ignored and not _UNFINISHED.search(name)

    def _entry(self, name: str, info: dict[str, Any]) -> ListedFile:
        return ListedFile(name, info["size"], self.modified(info))

    def _is_as_listed(self, entry: ListedFile, path: str) -> bool:
        try:
            return self._entry(entry.name, self.system.info(path)) == entry
        except FileNotFoundError:
            return False


def local(location: str, inbox: Inbox) -> FolderInbox:
    from fsspec.implementations.local import LocalFileSystem

    return FolderInbox(LocalFileSystem(), Path(location).expanduser().resolve().as_posix(), inbox)
