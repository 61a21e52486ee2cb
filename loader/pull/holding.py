"""Keeps what a refusal holds back, and offers it again on later pulls."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from loader.base import files
from loader.base.errors import Code, Exit, LoaderError
from loader.pull import held
from loader.pull.archive import Archive
from loader.pull.chain import Position
from loader.pull.documents import values
from loader.pull.documents.description import Description
from loader.pull.documents.outline import Account
from loader.pull.documents.tree import Node, Scalar
from loader.pull.documents.vocabulary import LABELS, words_of
from loader.pull.package_facts import Listing
from loader.pull.sources import Entry, Source

_SECRET_KEY = re.compile("token|secret|sig|auth|pass|credential|key|session", re.IGNORECASE)
_FACTS = (values.count, values.instant, values.version, values.export_type, values.sha256)


class Offer:
    """The packages that one source can load: those of its index, and those that were kept."""

    def __init__(self, source_name: str, data: Path) -> None:
        self._name, self._data = source_name, data
        self._source: Source | None = None
        self._live: list[Entry] = []
        self._kept: list[Entry] = []
        # The live entries, and the kept packages that have left the index and are still needed.
        self.entries: list[Entry] = []
        # Why the index, or one of its entries, could not be read.
        self.unusable: LoaderError | None = None

    def read(self, source: Source, position: Position) -> None:
        self._source = source
        try:
            self._live = source.entries()
        except LoaderError as error:  # What was kept can be loaded all the same.
            self.unusable = error
        self._kept = [source.entry_of(copy) for copy in held.packages(self._data, self._name)]
        for entry, kept in itertools.product(self._live, self._kept):
            if kept.path and not kept.originals and _has_same_bytes(entry, kept):
                entry.path = kept.path  # This saves a download.
        source.place([*self._live, *self._kept], position)
        self.entries = list(self._live)
        for kept in self._kept:
            twin = next((entry for entry in self._live if _is_same(entry, kept)), None)
            if twin and kept.path:
                twin.path, twin.copy = kept.path, kept.copy
            if not (twin or _is_obsolete(kept, position) or _is_corrected(kept, self._live)):
                self.entries.append(kept)
        self.unusable = self.unusable or next((e.error for e in self.entries if e.error), None)

    @property
    def listings(self) -> list[Listing]:
        return [entry.listing for entry in self.entries if entry.listing]

    def entry(self, listing: Listing) -> Entry:
        return next(entry for entry in self.entries if entry.listing is listing)

    def settle(self, position: Position, refusal: LoaderError | None) -> list[str]:
        """Keep what a refusal holds back, and delete what is no longer needed. Returns warnings."""
        warnings = list(self._keep_all(position)) if _calls_for_copies(refusal, position) else []
        # A package that takes another's place is safe once it is loaded or kept itself.
        safe = [entry for entry in self._live if entry.copy or _is_obsolete(entry, position)]
        for kept in self._kept:
            others = [entry for entry in safe if entry.copy is not kept.copy]
            if kept.copy and (_is_obsolete(kept, position) or _is_corrected(kept, others)):
                held.discard(kept.copy)
        return warnings

    def _keep_all(self, position: Position) -> Iterator[str]:
        for number, entry in enumerate(self._live, 1):
            is_wanted = entry.is_advertised and not entry.copy and not _is_obsolete(entry, position)
            if not self._source or not is_wanted or entry.has_failed_to_fetch:
                continue
            what = entry.description.get("packageId") or f"entry {number} of the index"
            try:
                _keep(self._name, self._source, entry, position, self._data)
            except LoaderError as error:
                yield f"No copy of {what} could be kept ({error.code.name})."
                if error.status is Exit.RETRY:
                    return
            except OSError as problem:
                yield f"No copy of {what} or of later entries could be kept: {problem.strerror}."
                return


def _calls_for_copies(refusal: LoaderError | None, position: Position) -> bool:
    if not refusal:
        return False
    is_outage = refusal.code is Code.SOURCE_UNAVAILABLE and refusal.status is Exit.RETRY
    is_wrong_location = refusal.code is Code.IMPORT_PARTNER_MISMATCH and not position.cursor
    return not is_outage and not is_wrong_location


def _has_same_bytes(entry: Entry, kept: Entry) -> bool:
    return bool(kept.copy and kept.copy.record.sha256 in entry.description.checksums())


def _is_same(entry: Entry, kept: Entry) -> bool:
    ours, theirs = entry.description.get, kept.description.get
    return _has_same_bytes(entry, kept) and all(ours(f) == theirs(f) for f in ("packageId", "end"))


def _is_obsolete(entry: Entry, position: Position) -> bool:
    """Whether the package is loaded, or can never be since the cursor has passed it."""
    known, cursor = entry.listing, position.cursor
    if entry.description.get("packageId") in position.committed:
        return True
    if known and known.package_id in position.committed:
        return True
    end = known.end if known else entry.description.get("end")
    is_bootstrap = known and known.is_bootstrap
    return bool(cursor and end and (end < cursor or (end == cursor and not is_bootstrap)))


def _is_corrected(kept: Entry, live: list[Entry]) -> bool:
    """Whether a listed package takes its place: one with its ID, or its place in the chain."""

    def identities(entry: Entry) -> set[tuple[str, object]]:
        get = entry.description.get
        place = "bootstrap" if get("exportType") == "bootstrap" else get("previousCursor")
        return {("id", get("packageId")), ("place", place)} - {("id", None), ("place", None)}

    return any(identities(kept) & identities(entry) for entry in live)


def _keep(name: str, source: Source, entry: Entry, position: Position, data: Path) -> None:
    path = source.fetch(entry)
    source.read_linked(entry)
    with suppress(LoaderError):
        source.manifest(entry)  # This also finds one that lies beside the ZIP.
    bound, sent = position.organization_id, _organization_in(path)
    if bound and sent not in (None, bound):
        return  # Another organization's data must not wait in this source's chain.
    index, *manifests = entry.description.accounts
    sha256 = files.sha256(path)
    record = held.Record(
        source_name=name,
        kept_at=datetime.now(UTC),
        package_id=entry.description.get("packageId"),
        organization_id=sent or bound,
        sha256=sha256,
        stored_sha256=sha256,
        index=_without_secrets(index, entry.description),
        manifest=next((_without_secrets(m, entry.description) for m in manifests if m.base), None),
    )
    entry.copy = held.keep(data, record, path)
    source.release(entry)


def _organization_in(path: Path) -> str | None:
    try:
        with Archive(path) as archive:
            rows = archive.rows(archive.member_for("organization.csv") or "")
            header = [column.strip().lower() for column in next(rows)]
            return next(filter(None, rows))[header.index("organizationid")] or None
    except (LoaderError, LookupError, ValueError, StopIteration):
        return None


def _without_secrets(account: Account, description: Description) -> str:
    """The document with this package alone, and only the values that could be one of its facts.

    A link can hold a token, so each is replaced. The keys all stay, for `[manifest_keys]` to name.
    """
    stated = {node: facts for by, node, facts in description.leaves() if by is account}
    is_id_open = not description.is_certain("packageId")

    def value_of(node: Node) -> Scalar:
        text, facts = node.value, stated.get(node)
        if not isinstance(text, str):
            return text
        if "url" in (facts or ()) or values.zip_link(text):
            return "held.zip"
        if "manifestUrl" in (facts or ()) or values.json_link(text):
            return "held.json"
        if facts:
            return text
        # A label, such as the value of `rel`, says what its neighbours are.
        is_wanted = is_id_open or words_of(node.key or "-") & LABELS
        is_word = is_wanted and re.fullmatch(r"[\w:.-]{1,80}", text)
        is_fact = any(read(text) is not None for read in (*_FACTS, values.csv_name))
        is_secret = any(_SECRET_KEY.search(step.key or "") for step in node.lineage())
        return text if (is_word or is_fact) and not is_secret else None

    root = list(account.node.lineage())[-1]
    return root.as_json(account.others - set(account.node.lineage()), value_of)
