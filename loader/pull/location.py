"""Fetches what a source links to, over HTTPS or from a folder."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urljoin

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings, SourceSettings, secret
from loader.pull.documents import tree

if TYPE_CHECKING:
    from loader.base import web

COPY_AGAIN = "Copy the ZIP into the folder again. If a whole copy fails too, report it to Zaui."


@dataclass(frozen=True)
class Download:
    """A ZIP as it is advertised."""

    link: str
    name: str
    # None if the size stands under a key that is not understood.
    size_bytes: int | None
    # One, unless its key is not understood. Then the ZIP must match a value that looks like one.
    checksums: Collection[str]
    is_past_retention: bool

    def mismatch(self, size: int, sha256: str) -> str | None:
        if self.size_bytes not in (None, size):
            return f"The package has {size:,} bytes, but the index says {self.size_bytes:,}."
        return None if sha256 in self.checksums else "The package's SHA-256 is not the index's."


def resolve(base: str, link: str) -> str:
    """A link in a document, as a URL or a path that stands alone."""
    try:
        if "://" in base or "://" in link:
            return urljoin(base, link)
        folder = Path(base).parent
        is_literal = (folder / link).exists()  # If not, it is a relative URL.
        return str(folder / (link if is_literal else unquote(link.partition("?")[0])))
    except (OSError, ValueError):
        raise LoaderError(Code.MANIFEST_INVALID, "A link to the package is malformed.") from None


class Location:
    def __init__(self, source: SourceSettings, settings: Settings) -> None:
        address = source.resolved_location().strip()
        self.path = None if "://" in address else Path(address).expanduser()
        self.address = str(self.path or address)
        self._settings = settings
        self._token = secret(source.token_env) if source.token_env else None
        self._web: web.Client | None = None

    def read(self, link: str, what: str) -> tuple[bytes, str]:
        """A document, and where it came from after any redirects."""
        if "://" in link:
            return self._client().fetch(
                link, lambda body, final: (b"".join(_up_to(body, tree.MAX_BYTES)), final)
            )
        from loader.pull import folders

        return folders.read(link, what), link

    def fetch(self, download: Download, target: Path) -> Path:
        """The ZIP as a verified file: the source's own if it is local, or else `target`."""
        self.check_size(download.size_bytes or 0)
        if "://" in download.link:
            return self._download(download, target)
        from loader.pull import folders

        return folders.verified(download, self)

    def check_size(self, size: int) -> None:
        if size > (limit := self._settings.limits.package_mb) * 1e6:
            cause = f"The package has {size:,} bytes; the limit is {limit:,g} MB."
            raise LoaderError(Code.IMPORT_FILE_TOO_LARGE, cause)

    def _client(self) -> web.Client:
        from loader.base import web

        self._web = self._web or web.Client(self.address, self._settings.http, self._token)
        return self._web

    def _download(self, download: Download, path: Path) -> Path:
        from loader.base import web

        most = download.size_bytes or int(self._settings.limits.package_mb * 1e6)

        def save(body: Iterator[bytes], _: str) -> None:
            digest, label = hashlib.sha256(), f"Downloading {download.name}"
            with path.open("wb") as file, progress.step(label, most) as advance:
                for chunk in _up_to(body, most):
                    digest.update(chunk)
                    advance(file.write(chunk))
            if cause := download.mismatch(path.stat().st_size, digest.hexdigest()):
                raise web.Transient(Code.PACKAGE_CHECKSUM_MISMATCH, cause)

        try:
            self._client().fetch(download.link, save)
        except web.Refused as refusal:
            status = refusal.http_status
            if status == 410 or (status == 404 and download.is_past_retention):
                raise expired() from None
            raise
        return path


def _up_to(chunks: Iterable[bytes], size: int) -> Iterator[bytes]:
    """Stop at the first chunk past `size`, which is enough to tell that there is too much."""
    for chunk in chunks:
        yield chunk
        if (size := size - len(chunk)) < 0:
            return


def expired() -> LoaderError:
    return LoaderError(Code.PACKAGE_EXPIRED, "The package is listed, but Zaui no longer keeps it.")
