"""An inbox on S3."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from loader.base import s3
from loader.base.errors import Code
from loader.base.settings import Http, Inbox
from loader.collect.inboxes.folders import FolderInbox
from loader.collect.inboxes.locations import ListedFile


class S3Inbox(FolderInbox):
    def __init__(self, location: str, inbox: Inbox, http: Http) -> None:
        super().__init__(s3.connect(inbox, http), location.partition("://")[2], inbox)

    def finished(self, entries: list[ListedFile]) -> list[ListedFile]:
        """S3 lists an object only once it is completely written."""
        return entries

    def listed(self, path: str) -> list[dict[str, Any]]:
        with s3.unless_absent():  # A prefix is there only while it has objects.
            return super().listed(path)
        return []

    def modified(self, info: dict[str, Any]) -> float:
        # Some servers list fractions of a second, which an object's own headers lack.
        return int(info["LastModified"].timestamp())

    @contextmanager
    def reading(self) -> Iterator[None]:
        with s3.failing_as(Code.SOURCE_UNAVAILABLE, "The bucket"):
            yield
