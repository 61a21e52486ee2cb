"""The packages that a source offers, each described by as many of its documents as it takes."""

from __future__ import annotations

import hashlib
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from loader.base.errors import Code, Exit, LoaderError
from loader.base.settings import Settings, SourceSettings
from loader.pull import chain, location
from loader.pull.archive import Archive
from loader.pull.documents import outline, tree
from loader.pull.documents.description import DOWNLOAD, Description, Unreadable
from loader.pull.documents.statements import Finder
from loader.pull.package_facts import Listing, Manifest

if TYPE_CHECKING:
    from loader.pull.held.store import HeldPackage


@dataclass(eq=False)
class Offer:
    """One package that is on offer."""

    description: Description
    # The verified ZIP, once it is fetched.
    path: Path | None = None
    # The loader's own copy, if it holds one.
    copy: HeldPackage | None = None
    # False for a ZIP in a folder with no index, whose checksum is the loader's own.
    is_advertised: bool = True
    # Its place in the chain, or why that is not known.
    listing: Listing | None = None
    error: LoaderError | None = None
    has_failed_to_fetch: bool = False
    documents_read: set[str] = field(default_factory=set)


class Source:
    def __init__(self, source: SourceSettings, settings: Settings, scratch: Path) -> None:
        self.location, self._scratch = location.Location(source, settings), scratch
        self._index, self._manifest = Finder("index"), Finder("manifest")
        if keys := settings.manifest_keys:
            from loader.pull.documents.named_keys import NamedFinder

            self._index, self._manifest = NamedFinder("index", keys), NamedFinder("manifest", keys)
        # What the index lists, or why it could not be read.
        self.listed: list[Offer] = []
        self.error: LoaderError | None = None

    def read_index(self) -> None:
        try:
            if self.location.path:
                from loader.pull import folders

                self.listed = folders.offers(self, self.location.path)
            else:
                self.listed = self.offers_in(*self.location.read(self.location.address, "location"))
        except LoaderError as error:
            self.error = error

    def offers_in(self, index: bytes, base: str) -> list[Offer]:
        accounts = outline.index_accounts(tree.parse(index, "index"), self._index, base)
        return [Offer(Description([account])) for account in accounts]

    def place(self, offers: list[Offer], position: chain.Position) -> list[Offer]:
        """Give each its listing or its error. One bad entry does not hold back the others."""
        outage = None
        for number, offer in enumerate(offers, 1):
            try:
                offer.listing = self._listing(offer, position, outage)
            except LoaderError as error:
                package_id = offer.description.get("packageId")
                offer.listing = position.committed.get(package_id)
                offer.error = None if offer.listing else error
                outage = error if error.status is Exit.RETRY else outage
                error.at(package=package_id, entry=None if package_id else number)
        return offers

    def manifest(self, offer: Offer) -> Manifest:
        """All the facts of a package. A linked manifest is read if the ZIP's own falls short."""
        self._read_inner(offer)
        try:
            return offer.description.manifest()
        except Unreadable:
            if not self.read_linked(offer):
                raise
        return offer.description.manifest()

    def fetch(self, offer: Offer) -> Path:
        """The ZIP, as a file whose size and checksum are the advertised ones."""
        if offer.copy and not offer.path:
            raise offer.copy.damage()
        if not offer.path:
            download, offer.has_failed_to_fetch = _download(offer.description), True
            offer.path = self.location.fetch(download, self._scratch / f"{uuid.uuid4().hex}.zip")
            offer.has_failed_to_fetch = False
        return offer.path

    def release(self, offer: Offer) -> None:
        """Free the disk space of a download."""
        if offer.path and offer.path.parent == self._scratch:
            offer.path.unlink()
            offer.path = offer.copy.path if offer.copy else None

    def read_linked(self, offer: Offer) -> bool:
        """Read the manifest that the index links to. False if that brings nothing new."""
        if "linked" in offer.documents_read or not offer.description.get("manifestUrl"):
            return False
        offer.documents_read.add("linked")
        account, statement = offer.description.said("manifestUrl")[0]
        link = location.resolve(account.base, statement.value)
        if link.partition("?")[0] == account.base.partition("?")[0]:
            return False  # It names the manifest inside the ZIP, or the index itself.
        data, base = self.location.read(link, "manifest")
        if offer.description.get("manifestSha256") not in (None, hashlib.sha256(data).hexdigest()):
            cause = "The manifest's SHA-256 is not the index's."
            raise LoaderError(Code.FILE_CHECKSUM_MISMATCH, cause)
        self.add_manifest(offer, data, base)
        return True

    def add_manifest(self, offer: Offer, data: bytes, base: str = "") -> None:
        root = tree.parse(data, "manifest")
        offer.description.add(outline.manifest_account(root, self._manifest, base))

    def _listing(
        self, offer: Offer, position: chain.Position, outage: LoaderError | None
    ) -> Listing:
        """Where the index leaves the order open, the package's manifest must settle it."""
        description = offer.description
        for read_more in (self.read_linked, self._read_inner):
            if description.is_placed:
                return description.listing()
            # Two quiet nights can have the same bytes, unless the period is inside the ZIP.
            committed = position.find(description.get("sha256"), end := description.get("end"))
            if committed and (end or read_more == self._read_inner):
                return committed
            description.check_version()
            if outage and not offer.path:
                raise outage
            read_more(offer)
        try:
            return description.listing()
        except Unreadable:
            return description.manifest().listing  # Its refusal lists the files' gaps too.

    def _read_inner(self, offer: Offer) -> None:
        if "inner" in offer.documents_read:
            return
        # No checksum has proved a ZIP that no index lists, so it may be only part of the file.
        advice = None if offer.is_advertised else location.COPY_AGAIN
        with Archive(path := self.fetch(offer), advice=advice) as archive:
            data = archive.manifest_bytes()
        if data is not None:
            self.add_manifest(offer, data)
        elif self.location.path and not offer.description.get("manifestUrl"):
            from loader.pull import folders

            if beside := folders.manifest_beside(path, Path(offer.description.accounts[0].base)):
                self.add_manifest(offer, *self.location.read(str(beside), "manifest"))
        offer.documents_read.add("inner")


def _download(description: Description) -> location.Download:
    links, checksums = description.said("url"), {description.get("sha256")}
    if description.gaps(("url", "sha256")):
        from loader.pull.documents import candidates

        # A checksum proves a ZIP, so it can be fetched and held before its keys are understood.
        links = candidates.possible_links(description)
        checksums = candidates.possible_checksums(description)
        description.require([] if links and checksums else description.gaps(DOWNLOAD))
    end = description.get("end")
    return location.Download(
        location.resolve(links[0][0].base, links[0][1].value),
        description.get("packageId") or "a package",
        description.get("sizeBytes"),
        checksums,
        is_past_retention=bool(end and chain.is_past_retention(end)),
    )
