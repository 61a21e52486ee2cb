"""The lake's commit log. A build reads only the loads that a commit names. Commits never change.

Each loader names its files by its own load numbers. A commit maps its new loads to the lake's
next numbers, so a slow loader's loads still come after every load that a build has applied.
"""

import re
import uuid
from collections.abc import Callable

import msgspec

from loader.base.errors import Code, LoaderError
from loader.outputs.lake.storage import LakeStorage

FORMAT = 1
_NAME = re.compile(r"commits/(\d{9})\.json")


class LoaderState(msgspec.Struct, frozen=True):
    """What the lake holds of one warehouse."""

    number: int
    organizations: list[str] = []
    load_id: int = 0
    batch_id: int = 0
    # The number of its exports, and a digest of its mutable `ops` tables at the last one.
    edition: int = 0
    state: str = ""
    # For each series in history.py, the number of rows and their digest.
    lineage: dict[str, tuple[int, str]] = {}
    # When erasure or retention last removed personal data.
    blanked: str = ""
    # The tables that it has files for.
    tables: list[str] = []
    # The proper spelling of each time zone sent in another letter case, which Spark would refuse.
    zones: dict[str, str] = {}
    # For each close, a digest of the journal lines that it froze.
    closes: dict[int, str] = {}


class AddedLoads(msgspec.Struct, frozen=True):
    """A loader's loads from `first` to `last`. Adding `shift` gives their numbers in the lake."""

    loader: int
    first: int
    last: int
    shift: int


class Commit(msgspec.Struct, frozen=True):
    lake_id: str = msgspec.field(default_factory=lambda: uuid.uuid4().hex)
    format: int = FORMAT
    number: int = 0
    load_id: int = 0
    added: AddedLoads | None = None
    loaders: dict[str, LoaderState] = {}
    # The columns of each `ops` table, with their types in Spark.
    columns: dict[str, dict[str, str]] = {}


def latest(store: LakeStorage) -> Commit:
    names = sorted(filter(_NAME.fullmatch, store.names("commits")))
    if not names:
        return Commit()
    try:
        commit = msgspec.json.decode(store.read(names[-1]), type=Commit)
    except msgspec.DecodeError:
        raise LoaderError(
            Code.LAKE_CONFLICT, "The lake's last commit is damaged.", file=names[-1]
        ) from None
    if commit.format > FORMAT:
        cause = f"The lake has format {commit.format}; this Bridgehead writes {FORMAT}."
        raise LoaderError(Code.WAREHOUSE_FORMAT_NEWER, cause)
    return commit


def append(
    store: LakeStorage,
    identity: str,
    change: Callable[[Commit], LoaderState],
    columns: dict[str, dict[str, str]],
) -> Commit:
    """Commit the state that `change` returns. If another loader commits first, call it again."""
    while True:
        head = latest(store)
        new = change(head)
        before = head.loaders[identity].load_id if identity in head.loaders else 0
        added = AddedLoads(new.number, before + 1, new.load_id, head.load_id - before)
        commit = msgspec.structs.replace(
            head,
            number=head.number + 1,
            load_id=head.load_id + new.load_id - before,
            added=added if new.load_id > before else None,
            loaders=head.loaders | {identity: new},
            columns=head.columns | {t: head.columns.get(t, {}) | c for t, c in columns.items()},
        )
        if store.claim(f"commits/{commit.number:09}.json", msgspec.json.encode(commit)):
            return commit
