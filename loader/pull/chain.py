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
        from loader.pull import breaks

        named = breaks.named_bootstrap(fresh, bootstrap, cursor)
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
    if fresh:
        from loader.pull import breaks

        breaks.refuse_a_break(index, fresh, position, cursor)
    return None


def passed_over(index: list[Listing], position: Position) -> list[Listing]:
    """Packages that were never loaded although the cursor has gone past them."""
    start = position.bootstrap_end
    return [listing for listing in uncommitted(index, position) if start and listing.end > start]


def is_past_retention(period_end: datetime) -> bool:
    return datetime.now(UTC) - period_end > RETENTION
