"""What every kind of inbox can do: list its files, and hand over a copy of one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from loader.base.errors import Code, Exit, LoaderError


@dataclass(frozen=True)
class ListedFile:
    # Its path from the inbox's location.
    name: str
    size_bytes: int
    # By the source's own clock.
    modified: float = 0
    # A URL has no reliable modification time, so its file is identified by its content.
    checksum: str | None = None


class InboxLocation(ABC):
    # True if the listing starts from the last file imported. A collection must then stop at its
    # first failure: once later files were imported, the failed one would not be listed again.
    LISTS_FROM_LAST_IMPORT = False

    @abstractmethod
    def entries(self) -> list[ListedFile]:
        """The files that belong to the inbox, oldest first."""

    def finished(self, entries: list[ListedFile]) -> list[ListedFile]:
        """The files that are no longer being written."""
        return entries

    @abstractmethod
    def fetch(self, entry: ListedFile, to: Path) -> bool:
        """Copy a file, and tell whether it is still as it was listed."""

    def close(self) -> None:  # noqa: B027 (most inboxes hold nothing open)
        pass


def unavailable(cause: str, advice: str | None = None) -> LoaderError:
    """Without advice, the failure counts as temporary and worth retrying."""
    status = Exit.ACT if advice else Exit.RETRY
    advice = advice or "Collect again later. If it lasts, check the inbox's location."
    return LoaderError(Code.SOURCE_UNAVAILABLE, cause, advice=advice, status=status)
