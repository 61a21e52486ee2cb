"""Keeps what a refusal holds back, and offers it again on later pulls."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from loader.base import files
from loader.base.errors import Code, Exit, LoaderError
from loader.pull.chain import Position
from loader.pull.documents import candidates
from loader.pull.held import store
from loader.pull.held.scrubbing import without_secrets
from loader.pull.sources import Offer, Source


class Holding:
    """One source's held packages, beside those that its index lists."""

    def __init__(self, source_name: str, source: Source, data: Path) -> None:
        self._name, self._source, self._data = source_name, source, data
        self._kept = [self._offer_of(copy) for copy in store.packages(data, source_name)]

    def offers(self, position: Position, prefer_listed: bool = False) -> list[Offer]:
        """The listed packages, then the held ones that have left the index and are still needed.

        With `prefer_listed`, a listed bootstrap goes before an older one that is held.
        """
        listed = self._source.listed
        for offer, kept in self._with_same_bytes():
            if kept.copy and not kept.copy.record.originals:
                offer.path = offer.path or kept.path  # This saves a download.
        self._source.place([*listed, *self._kept], position)
        is_afresh = prefer_listed and not position.cursor and any(map(_is_bootstrap, listed))
        # Placing may have read more manifests, so the checksums are compared again.
        same = [pair for pair in self._with_same_bytes() if _has_same_place(*pair)]
        offers = list(listed)
        for kept in self._kept:
            twin = next((offer for offer, held in same if held is kept), None)
            if twin and kept.path:
                twin.path, twin.copy = kept.path, kept.copy
            is_replaced = twin or is_afresh or _is_corrected(kept, listed)
            if not is_replaced and not _is_obsolete(kept, position):
                offers.append(kept)
        return offers

    def settle(self, position: Position, error: LoaderError | None) -> list[str]:
        """Keep what a refusal holds back, and delete what is no longer needed. Returns warnings."""
        warnings = list(self._keep_all(position)) if _calls_for_copies(error, position) else []
        # A copy gives way to a corrected package only once that one is loaded or held itself.
        safe = [each for each in self._source.listed if each.copy or _is_obsolete(each, position)]
        for kept in self._kept:
            others = [offer for offer in safe if offer.copy is not kept.copy]
            if kept.copy and (_is_obsolete(kept, position) or _is_corrected(kept, others)):
                store.discard(kept.copy)
        store.sweep(self._data)
        return [*warnings, *self._settle_unknown(position)]

    def count(self) -> int:
        return len(store.packages(self._data, self._name))

    def _settle_unknown(self, position: Position) -> Iterator[str]:
        """Warn of each ZIP whose record was damaged, until it is loaded, held again or deleted."""
        held = {copy.record.sha256 for copy in store.packages(self._data, self._name)}
        for copy in store.packages(self._data, store.UNKNOWN_SOURCE):
            sha256, owner = copy.record.sha256, copy.record.organization_id
            if sha256 in held or position.find(sha256, None) or not copy.path.exists():
                store.discard(copy)
            elif not owner or position.organization_id in (None, owner):
                yield (
                    f"The record of the held package {copy.path} was damaged, so it is passed "
                    f"over. Load it with `loader pull --name {self._name} --source` and that "
                    "path, or delete it."
                )

    def _with_same_bytes(self) -> Iterator[tuple[Offer, Offer]]:
        """Each listed package, paired with each held one whose checksum it could have."""
        for offer in self._source.listed if self._kept else ():
            checksums = candidates.possible_checksums(offer.description)
            for kept in self._kept:
                if kept.copy and kept.copy.record.sha256 in checksums:
                    yield offer, kept

    def _offer_of(self, copy: store.HeldPackage) -> Offer:
        """Read the documents that were kept with a package, under today's settings."""
        [offer, *_] = self._source.offers_in(copy.record.index.encode(), str(copy.path))
        offer.copy, offer.documents_read = copy, {"linked"}
        offer.path = copy.path if copy.is_sound else None
        if copy.record.manifest:
            self._source.add_manifest(offer, copy.record.manifest.encode(), str(copy.path))
        return offer

    def _keep_all(self, position: Position) -> Iterator[str]:
        for number, offer in enumerate(self._source.listed, 1):
            is_wanted = offer.is_advertised and not offer.copy and not _is_obsolete(offer, position)
            if not is_wanted or offer.has_failed_to_fetch:
                continue
            what = offer.description.get("packageId") or f"entry {number} of the index"
            try:
                _keep(self._name, self._source, offer, position, self._data)
            except LoaderError as error:
                yield f"No copy of {what} could be kept ({error.code.name})."
                if error.status is Exit.RETRY:
                    return
            except OSError as problem:
                yield f"No copy of {what} or of later entries could be kept: {problem.strerror}."
                return


def _is_bootstrap(offer: Offer) -> bool:
    return bool(offer.description.get("exportType") == "bootstrap")


def _calls_for_copies(error: LoaderError | None, position: Position) -> bool:
    if not error:
        return False
    is_outage = error.code is Code.SOURCE_UNAVAILABLE and error.status is Exit.RETRY
    is_wrong_location = error.code is Code.IMPORT_PARTNER_MISMATCH and not position.cursor
    return not is_outage and not is_wrong_location


def _has_same_place(offer: Offer, kept: Offer) -> bool:
    return all(offer.description.get(f) == kept.description.get(f) for f in ("packageId", "end"))


def _is_obsolete(offer: Offer, position: Position) -> bool:
    """Whether the package is loaded, or can never be since the cursor has passed it."""
    known, cursor = offer.listing, position.cursor
    if offer.description.get("packageId") in position.committed:
        return True
    if known and known.package_id in position.committed:
        return True
    end = known.end if known else offer.description.get("end")
    is_bootstrap = known and known.is_bootstrap
    return bool(cursor and end and (end < cursor or (end == cursor and not is_bootstrap)))


def _is_corrected(kept: Offer, listed: list[Offer]) -> bool:
    """Whether a listed package takes its place: one with its ID, or its place in the chain."""

    def identities(offer: Offer) -> set[tuple[str, object]]:
        get = offer.description.get
        facts = ("packageId", "end" if _is_bootstrap(offer) else "previousCursor")
        return {(fact, get(fact)) for fact in facts if get(fact)}

    return any(identities(kept) & identities(offer) for offer in listed)


def _keep(name: str, source: Source, offer: Offer, position: Position, data: Path) -> None:
    path = source.fetch(offer)
    source.read_linked(offer)
    with suppress(LoaderError):
        source.manifest(offer)  # This also finds one that lies beside the ZIP.
    bound, sent = position.organization_id, store.organization_in(path)
    if bound and sent not in (None, bound):
        return  # Another organization's data must not wait in this source's chain.
    index, *manifests = offer.description.accounts
    sha256 = files.sha256(path)
    record = store.HeldRecord(
        source_name=name,
        kept_at=datetime.now(UTC),
        package_id=offer.description.get("packageId"),
        organization_id=sent or bound,
        sha256=sha256,
        stored_sha256=sha256,
        index=without_secrets(index, offer.description),
        manifest=next((without_secrets(m, offer.description) for m in manifests if m.base), None),
    )
    offer.copy = store.keep(data, record, path)
    source.release(offer)
