"""The packages that a source offers, each described by as many of its documents as it takes."""

from __future__ import annotations

import hashlib
import uuid
from dataclasses import dataclass, field
from pathlib import Path

from loader.base import files
from loader.base.errors import Code, Exit, LoaderError
from loader.base.settings import Settings, SourceSettings
from loader.pull import chain, held, location, package_facts
from loader.pull.archive import Archive
from loader.pull.documents import outline, tree
from loader.pull.documents.description import Description, Unreadable
from loader.pull.documents.statements import Evidence, Finder, Statement

# What a manifest beside a ZIP is called, where nothing links to it.
_BESIDE = ("{}.manifest.json", "{}-manifest.json", "{}_manifest.json", "{}.json", "manifest.json")


@dataclass(eq=False)
class Entry:
    """One package that is on offer."""

    description: Description
    # The verified ZIP, once it is fetched.
    path: Path | None = None
    # The loader's own copy, if it keeps one.
    copy: held.Package | None = None
    # False for a ZIP in a folder with no index, whose checksum is the loader's own.
    is_advertised: bool = True
    # Its place in the chain, or why that is not known.
    listing: package_facts.Listing | None = None
    error: LoaderError | None = None
    has_failed_to_fetch: bool = False
    documents_read: set[str] = field(default_factory=set)

    @property
    def originals(self) -> dict[str, tuple[int, str]]:
        """The size and checksum that a file had before an erasure changed it in the kept copy."""
        return self.copy.record.originals if self.copy else {}


class Source:
    def __init__(self, source: SourceSettings, settings: Settings, scratch: Path) -> None:
        self._location, self._scratch = location.Location(source, settings), scratch
        self._index = Finder("index", settings.manifest_keys)
        self._manifest = Finder("manifest", settings.manifest_keys)

    def entries(self) -> list[Entry]:
        """Read the index. A ZIP, or a folder of ZIPs, needs none."""
        path, address = self._location.path, self._location.address
        try:
            if path and path.is_dir():
                if not (path / package_facts.MANIFEST_NAME).exists():
                    return self.bare(_zips_in(path))
                address = str(path / package_facts.MANIFEST_NAME)
            elif path and _is_zip(path):
                return self.bare([path])
            entries = self._indexed(*self._location.read(address, "location"))
            if path and len(entries) == 1 and entries[0].description.is_a_manifest:
                return self.bare(_zips_in(Path(address).parent)) or entries
        except OSError as problem:
            raise location.unreadable("location", problem) from None
        return entries

    def entry_of(self, copy: held.Package) -> Entry:
        """A package that has left the index, from the documents that were kept with it."""
        [entry, *_] = self._indexed(copy.record.index.encode(), str(copy.path))
        entry.copy, entry.documents_read = copy, {"linked"}
        entry.path = copy.path if copy.is_sound else None
        if copy.record.manifest:
            self._add_manifest(entry, copy.record.manifest.encode(), str(copy.path))
        return entry

    def place(self, entries: list[Entry], position: chain.Position) -> None:
        """Give each entry its listing or its error. One bad entry does not hold back the others."""
        outage = None
        for number, entry in enumerate(entries, 1):
            try:
                entry.listing = self._listing(entry, position, outage)
            except LoaderError as error:
                package_id = entry.description.get("packageId")
                entry.listing = position.committed.get(package_id)
                entry.error = None if entry.listing else error
                outage = error if error.status is Exit.RETRY else outage
                error.at(package=package_id, entry=None if package_id else number)

    def manifest(self, entry: Entry) -> package_facts.Manifest:
        """All the facts of a package. A manifest beside the ZIP is read if its own falls short."""
        self._read_inner(entry)
        try:
            return entry.description.manifest()
        except Unreadable:
            if not self.read_linked(entry):
                raise
        return entry.description.manifest()

    def fetch(self, entry: Entry) -> Path:
        """The ZIP, as a file whose size and checksum are the advertised ones."""
        if entry.copy and not entry.path:
            raise LoaderError(
                Code.PACKAGE_CHECKSUM_MISMATCH,
                "The package has left the index, and the copy that was kept of it is damaged.",
                advice=f"Restore {entry.copy.path} from a backup, or ask Zaui for the package.",
            )
        if not entry.path:
            download = entry.description.download()
            entry.has_failed_to_fetch = True
            entry.path = self._location.fetch(download, self._scratch / f"{uuid.uuid4().hex}.zip")
            entry.has_failed_to_fetch = False
        return entry.path

    def release(self, entry: Entry) -> None:
        """Free the disk space of a download."""
        if entry.path and entry.path.parent == self._scratch:
            entry.path.unlink()
            entry.path = entry.copy.path if entry.copy else None

    def read_linked(self, entry: Entry) -> bool:
        """Read the manifest that the index links to. False if that brings nothing new."""
        said = entry.description.said("manifestUrl")
        if "linked" in entry.documents_read or not entry.description.get("manifestUrl"):
            return False
        entry.documents_read.add("linked")
        account, statement = said[0]
        link = location.resolve(account.base, statement.value)
        if link.partition("?")[0] == account.base.partition("?")[0]:
            return False  # It names the manifest inside the ZIP, or the index itself.
        data, base = self._location.read(link, "manifest")
        if entry.description.get("manifestSha256") not in (None, hashlib.sha256(data).hexdigest()):
            cause = "The manifest's SHA-256 is not the index's."
            raise LoaderError(Code.FILE_CHECKSUM_MISMATCH, cause)
        self._add_manifest(entry, data, base)
        return True

    def _listing(
        self, entry: Entry, position: chain.Position, outage: LoaderError | None
    ) -> package_facts.Listing:
        """Where the index leaves the order open, the package's manifest must settle it."""
        description = entry.description
        for read_more in (self.read_linked, self._read_inner):
            if description.is_placed:
                return description.listing()
            # Two quiet nights can have the same bytes, unless the period is inside the ZIP.
            committed = position.find(description.get("sha256"), end := description.get("end"))
            if committed and (end or read_more == self._read_inner):
                return committed
            description.check_version()
            if outage and not entry.path:
                raise outage
            read_more(entry)
        try:
            return description.listing()
        except Unreadable:
            return description.manifest().listing  # Its refusal lists the files' problems too.

    def _read_inner(self, entry: Entry) -> None:
        if "inner" not in entry.documents_read:
            with Archive(self.fetch(entry)) as archive:
                data = archive.manifest_bytes()
            if data is not None:
                self._add_manifest(entry, data)
            elif not entry.description.get("manifestUrl") and (path := _beside(entry)):
                self._add_manifest(entry, *self._location.read(str(path), "manifest"))
            entry.documents_read.add("inner")

    def _add_manifest(self, entry: Entry, data: bytes, base: str = "") -> None:
        account = outline.manifest_account(tree.parse(data, "manifest"), self._manifest, base)
        if not base:  # From inside the ZIP, it cannot know the ZIP's size or checksum.
            account.statements = [s for s in account.statements if s.fact not in outline.ADDRESS]
        entry.description.add(account)

    def _indexed(self, data: bytes, base: str) -> list[Entry]:
        root = tree.parse(data, "index")
        accounts = outline.index_accounts(root, self._index, base)
        if not accounts and not outline.is_empty_index(root, self._index):
            # Read as a single entry, it is refused with all that it lacks and all that it has.
            accounts = [outline.manifest_account(root, self._index, base)]
        return [Entry(Description([account])) for account in accounts]

    def bare(self, paths: list[Path]) -> list[Entry]:
        """The entries that an index would have for these ZIPs."""
        entries = []
        for path in paths:
            self._location.check_size(size := path.stat().st_size)
            facts = {"url": path.name, "sizeBytes": size, "sha256": files.sha256(path)}
            node = tree.Node(None, None, "object")
            stated = [Statement(*fact, node, Evidence.SETTING) for fact in facts.items()]
            account = outline.Account("index", node, stated, base=str(path))
            entries.append(Entry(Description([account]), path, is_advertised=False))
        return entries


def _beside(entry: Entry) -> Path | None:
    """A manifest next to a ZIP in a folder. On the web, only advertised links are followed."""
    if "://" in (link := entry.description.download().link):
        return None
    paths = (Path(link).with_name(name.format(Path(link).stem)) for name in _BESIDE)
    index = Path(entry.description.accounts[0].base)
    return next((path for path in paths if path != index and path.exists()), None)


def _zips_in(folder: Path) -> list[Path]:
    """Those in the folder or, if it has none, in a folder for each package."""
    return sorted(filter(_is_zip, folder.iterdir())) or sorted(filter(_is_zip, folder.glob("*/*")))


def _is_zip(path: Path) -> bool:
    # macOS leaves "._name.zip" beside a file on a shared drive.
    return path.suffix.lower() == ".zip" and not path.name.startswith("._")
