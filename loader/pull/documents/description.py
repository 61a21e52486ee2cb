"""Settles each fact of a package from what its documents state."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from loader.base.errors import Code, LoaderError
from loader.pull.documents import values
from loader.pull.documents.outline import Account, Mention, file_identity
from loader.pull.documents.statements import INVALID, Statement
from loader.pull.package_facts import MANIFEST_NAME, FileEntry, Listing, Manifest, check_version

# The statements that decide a fact, each with the document that makes it.
Said = list[tuple[Account, Statement]]
# Every mention of one file.
Mentions = list[tuple[Account, Mention]]

DOWNLOAD = ("url", "sizeBytes", "sha256")


class Gap(NamedTuple):
    """A fact that is missing, invalid or stated in two ways. `file` is None for the package's."""

    fact: str
    said: Said
    file: Mentions | None = None


class Unreadable(LoaderError):
    """The documents leave gaps. `refusal.py` puts them into words."""

    gaps: list[Gap]


@dataclass
class Description:
    """What is known of one package: its index entry, and the manifests that were read so far."""

    accounts: list[Account]
    _said: dict[str, Said] = field(default_factory=dict)

    def add(self, account: Account) -> None:
        self.accounts.append(account)
        self._said.clear()

    def said(self, fact: str) -> Said:
        if fact not in self._said:
            said = _deciding(fact, ((account, account.statements) for account in self.accounts))
            # Two documents can link to one file in different ways.
            is_link = fact in ("url", "manifestUrl")
            self._said[fact] = [pair for pair in said if not is_link or pair[0] is said[0][0]]
        return self._said[fact]

    def get(self, fact: str) -> Any:
        """The fact's value, or None if it is absent or in doubt."""
        return _agreed(self.said(fact))

    def is_certain(self, fact: str) -> bool:
        return self.get(fact) is not None and self.said(fact)[0][1].is_certain

    @property
    def is_placed(self) -> bool:
        """Whether the package can be put in order and fetched, with no other document."""
        return not self.gaps(DOWNLOAD) and all(map(self.is_certain, self._order_facts))

    def check_version(self) -> None:
        """Another major version may have another shape, so its version is the cause to name."""
        if self.is_certain("schemaVersion"):
            check_version(self.get("schemaVersion"))

    def listing(self) -> Listing:
        self.require(self.gaps((*self._order_facts, *DOWNLOAD), ("start", "runId")))
        names = ("packageId", "runId", "exportType", "schemaVersion", "start", "end")
        try:
            return Listing(*map(self.get, (*names, "previousCursor", "sizeBytes", "sha256")))
        except ValueError as problem:
            raise LoaderError(Code.MANIFEST_INVALID, str(problem)) from None

    def manifest(self) -> Manifest:
        required = (*self._order_facts, *DOWNLOAD, "schemaVersion")
        gaps = self.gaps(required, ("start", "runId", "previousCursor"))
        files = [self._file(mentions, gaps) for mentions in self._listed_files()]
        self.require(gaps if files else [*gaps, Gap("name", [], [])])
        check_version(self.get("schemaVersion"))
        nodes = (node for account in self.accounts for node in account.node.descendants())
        is_demo = any(node.key == "bridgeheadDemo" and node.value is True for node in nodes)
        return Manifest(self.listing(), files, is_demo)

    def gaps(self, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> list[Gap]:
        return [
            Gap(fact, self.said(fact))
            for fact in dict.fromkeys(required + optional)
            if self.get(fact) is None and (fact in required or self.said(fact))
        ]

    def require(self, gaps: list[Gap]) -> None:
        if gaps:
            from loader.pull.documents import refusal

            self.check_version()
            raise refusal.explain(self, gaps)

    @property
    def _order_facts(self) -> tuple[str, ...]:
        """The facts that give a package its place in the chain."""
        facts = ("packageId", "exportType", "end")
        return facts if self.get("exportType") == "bootstrap" else (*facts, "previousCursor")

    def _listed_files(self) -> list[Mentions]:
        by_file: dict[object, Mentions] = {}
        for account in self.accounts:
            for mention in account.files:
                key = file_identity(mention.name) if mention.name else mention.node
                by_file.setdefault(key, []).append((account, mention))
        by_file.pop(MANIFEST_NAME, None)  # It cannot hold its own checksum.
        listed = [same for same in by_file.values() if any(m.is_listed for _, m in same)]
        return listed or list(by_file.values())

    def _file(self, mentions: Mentions, gaps: list[Gap]) -> FileEntry:
        name = max((mention.name or "" for _, mention in mentions), key=len)
        if max(Counter(mention.node.parent for _, mention in mentions).values()) > 1:
            raise LoaderError(Code.MANIFEST_INVALID, "The file is listed twice.", file=name)
        stated = [
            (account, [s for by, mention in mentions if by is account for s in mention.statements])
            for account in self.accounts
        ]
        facts: dict[str, Any] = {"datasetVersion": "", "recordCount": 0, "sizeBytes": 0}
        is_csv = values.extension(name) in ("", ".csv")
        for fact in [*(facts if is_csv else ["sizeBytes"]), "sha256"] if name else []:
            facts[fact] = _agreed(said := _deciding(fact, stated))
            if fact == "datasetVersion" and not said and not _may_hide_a_version(mentions):
                facts[fact] = self.get(fact) or self.get("schemaVersion") or ""
            if facts[fact] is None:
                gaps.append(Gap(fact, said, mentions))
        gaps += [] if name else [Gap("name", [], mentions)]
        return FileEntry(
            name=name,
            dataset_version=facts["datasetVersion"],
            record_count=facts["recordCount"],
            size_bytes=facts["sizeBytes"],
            sha256=facts.get("sha256", ""),
        )


def _deciding(fact: str, accounts: Iterable[tuple[Account, list[Statement]]]) -> Said:
    """Each document's best statements. If any is certain, all that are certain must agree."""
    best: Said = []
    for account, statements in accounts:
        stated = [s for s in statements if s.fact == fact and s.value is not None]
        rank = min((s.rank for s in stated), default=None)
        best += [(account, s) for s in stated if s.rank == rank]
    rank = min((s.rank for _, s in best), default=None)
    return [pair for pair in best if pair[1].is_certain or pair[1].rank == rank]


def _agreed(said: Said) -> Any:
    """The one value of these statements, or None. Versions 1.1 and 1.1.0 agree, as the longer."""
    found = [statement.value for _, statement in said]
    if not found or INVALID in found:
        return None
    if said[0][1].fact.endswith("Version"):
        longest = max(found, key=len)
        return longest if all(f"{longest}.".startswith(f"{each}.") for each in found) else None
    return found[0] if len(set(found)) == 1 else None


def _may_hide_a_version(mentions: Mentions) -> bool:
    """Whether an unknown key holds something like 2.0.0, which must not go unchecked."""
    known = {statement.node for _, mention in mentions for statement in mention.statements}
    others = (node for _, mention in mentions for node in mention.node.descendants(known))
    return any("." in (values.version(str(node.value)) or "") for node in others)
