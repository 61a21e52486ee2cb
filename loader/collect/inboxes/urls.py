"""An inbox that is one file at a URL. The URL is a secret, so the file takes the inbox's name."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from loader.base import web
from loader.base.errors import Code, Exit, LoaderError
from loader.base.settings import Inbox, secret
from loader.collect.inboxes.locations import InboxLocation, ListedFile, unavailable
from loader.imports.pipeline import Importer
from loader.imports.records import archive

# The file extensions that help to choose a reader.
_ENDING = re.compile(
    r"\.(csv|html|jsonl?|ndjson|md|ods|pdf|txt|xlsx?|xml|ya?ml|zip)$", re.IGNORECASE
)


class UrlInbox(InboxLocation):
    def __init__(self, location: str, inbox: Inbox, importer: Importer, to: Path) -> None:
        token = secret(inbox.token_env) if inbox.token_env else None
        self._client, self._location = web.Client(location, importer.settings.http, token), location
        self._copy, self._importer = to, importer

    def entries(self) -> list[ListedFile]:
        try:
            return [self._client.fetch(self._location, self._save)]
        except LoaderError as error:
            if error.code is not Code.SOURCE_UNAVAILABLE:
                raise
            advice = "Check the inbox's location, its token and the server's certificate."
            raise unavailable(error.cause, advice if error.status == Exit.ACT else None) from None

    def fetch(self, entry: ListedFile, to: Path) -> bool:
        shutil.copyfile(self._copy, to)
        return True

    def _save(self, chunks: Iterator[bytes], url: str) -> ListedFile:
        with self._copy.open("wb") as file:
            for chunk in chunks:
                archive.check_size(file.tell() + len(chunk), self._importer.limit_mb)
                file.write(chunk)
        ending = _ENDING.search(urlsplit(url).path)
        # Use the masked file's checksum: a card number could be guessed from the original's.
        masked = self._importer.receive(self._copy, self._copy.parent)
        name = self._copy.name + (ending[0] if ending else "")
        return ListedFile(name, masked.size_bytes, checksum=masked.sha256)
