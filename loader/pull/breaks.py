"""A break in the chain: why no package follows the cursor, and the bootstrap that mends it."""

from datetime import datetime

from loader.base.errors import Code, LoaderError
from loader.pull.chain import Position, is_past_retention, stamp
from loader.pull.package_facts import Listing


def named_bootstrap(fresh: list[Listing], package_id: str, cursor: datetime | None) -> Listing:
    """The bootstrap that `--bootstrap` names, among the packages that are not committed."""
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


def refuse_a_break(
    index: list[Listing], fresh: list[Listing], position: Position, cursor: datetime
) -> None:
    """No package in `fresh` follows the cursor. Fail, unless they are merely old ones."""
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
