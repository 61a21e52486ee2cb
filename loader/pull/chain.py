"""Decides which package comes next. Order comes from cursors alone, never from the index."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from loader.base.errors import Code, LoaderError
from loader.pull.package_facts import Listing

RETENTION = timedelta(days=30)


@dataclass
class Position:
    """Where a source stands, as its package log tells it."""

    # By package ID.
    committed: dict[str, Listing] = field(default_factory=dict)
    organization_id: str | None = None
    cursor: datetime | None = None
    bootstrap_end: datetime | None = None

    def advance(self, listing: Listing, organization_id: str) -> None:
        self.committed[listing.package_id] = listing
        self.organization_id, self.cursor = organization_id, listing.end
        if listing.is_bootstrap:
            self.bootstrap_end = listing.end

    def find(self, sha256: str | None, end: datetime | None) -> Listing | None:
        """The committed package with this checksum, and with this end if that is known."""
        same = (each for each in self.committed.values() if each.sha256 == sha256)
        return next((each for each in same if end in (None, each.end)), None)


def stamp(instant: datetime) -> str:
    return instant.astimezone(UTC).isoformat().replace("+00:00", "Z")


def uncommitted(index: list[Listing], position: Position) -> list[Listing]:
    """The packages not yet committed, oldest first, after checking that none has changed."""
    seen = {package_id: listing.sha256 for package_id, listing in position.committed.items()}
    fresh = []
    for listing in index:
        if listing.package_id not in seen:
            fresh.append(listing)
        if seen.setdefault(listing.package_id, listing.sha256) != listing.sha256:
            how = "was committed" if listing.package_id in position.committed else "is also listed"
            cause = f"The package is advertised with one checksum, but {how} with another."
            raise LoaderError(Code.PACKAGE_ID_CONFLICT, cause, package=listing.package_id)
    return sorted(fresh, key=lambda listing: (listing.end, listing.package_id))


def next_package(
    index: list[Listing],
    position: Position,
    bootstrap: str | None,
    unusable: LoaderError | None = None,
) -> Listing | None:
    """The package that continues the cursor, or None when there is nothing new.

    `bootstrap` is the ID of a bootstrap that the user has agreed to load over existing data.
    `unusable` is why another entry could not be read. It is raised where the chain ends.
    """
    fresh, cursor = uncommitted(index, position), position.cursor
    named = None
    if bootstrap and bootstrap not in position.committed:
        named = _named_bootstrap(fresh, bootstrap, cursor)
    if cursor is None:
        if first := named or next((listing for listing in fresh if listing.is_bootstrap), None):
            return first
        raise unusable or LoaderError(
            Code.BOOTSTRAP_REQUIRED, "Nothing is loaded, and no bootstrap is listed."
        )

    # Daily packages before a named bootstrap load first, so that their history is not lost.
    following = [
        listing
        for listing in fresh
        if not listing.is_bootstrap
        and listing.previous_cursor == cursor
        and not (named and listing.end > named.end)
    ]
    if len(following) > 1:
        cause = f"This package and {following[1].package_id} both follow the same cursor."
        raise LoaderError(Code.MANIFEST_INVALID, cause, package=following[0].package_id)
    if following or named:
        return following[0] if following else named
    if unusable:
        raise unusable
    _refuse_a_broken_chain(index, fresh, position, cursor)
    return None


def passed_over(index: list[Listing], position: Position) -> list[Listing]:
    """Packages that were never loaded although the cursor has gone past them."""
    start = position.bootstrap_end
    return [listing for listing in uncommitted(index, position) if start and listing.end > start]


def is_past_retention(period_end: datetime) -> bool:
    return datetime.now(UTC) - period_end > RETENTION


def _named_bootstrap(fresh: list[Listing], package_id: str, cursor: datetime | None) -> Listing:
    for listing in fresh:
        if listing.package_id == package_id and listing.is_bootstrap:
            if cursor and listing.end < cursor:
                cause = f"The bootstrap is older than the cursor, {stamp(cursor)}."
                raise LoaderError(Code.BOOTSTRAP_REQUIRED, cause, package=package_id)
            return listing
    raise LoaderError(
        Code.BOOTSTRAP_REQUIRED,
        "The source lists no bootstrap with this ID.",
        advice="Run `loader pull` without --bootstrap to see which one is offered.",
        package=package_id,
    )


def _refuse_a_broken_chain(
    index: list[Listing], fresh: list[Listing], position: Position, cursor: datetime
) -> None:
    if offered := [listing for listing in fresh if listing.is_bootstrap and listing.end >= cursor]:
        raise LoaderError(
            Code.BOOTSTRAP_REQUIRED,
            f"No daily package follows the cursor, {stamp(cursor)}; a new bootstrap is offered.",
            advice="If it is this source's organization, load it over the existing data with "
            f"`loader pull --bootstrap {offered[-1].package_id}`.",
            package=offered[-1].package_id,
        )
    ahead = [listing for listing in fresh if listing.end > cursor]
    # Packages expire oldest first: while an older one is listed, the missing one has not expired.
    if ahead and all(listing.end > cursor for listing in index) and is_past_retention(cursor):
        cause = f"The package after the cursor, {stamp(cursor)}, is past Zaui's 30 days."
        raise LoaderError(Code.PACKAGE_EXPIRED, cause)
    if ahead:
        follows = stamp(ahead[0].previous_cursor or ahead[0].end)
        cause = f"The cursor is {stamp(cursor)}, but the next package listed follows {follows}."
        raise LoaderError(Code.CURSOR_GAP, cause, package=ahead[0].package_id)
    if fresh and not any(listing.package_id in position.committed for listing in index):
        cause = "The location lists none of this source's packages, and nothing after its cursor."
        raise LoaderError(Code.CURSOR_GAP, cause, advice=Code.IMPORT_PARTNER_MISMATCH.advice)
