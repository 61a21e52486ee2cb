"""Finds the packages that an index lists and the files that a manifest lists, at any depth."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from loader.landing.datasets import DATASETS
from loader.pull.documents import values
from loader.pull.documents.statements import Document, Evidence, Finder, Statement
from loader.pull.documents.tree import Node
from loader.pull.documents.vocabulary import (
    ELSEWHERE,
    FILE,
    FILE_LISTS,
    PACKAGE,
    PACKAGE_LISTS,
    is_known,
    words_of,
)

# Where a package is and how to check it. No two packages share these.
ADDRESS = frozenset({"url", "sizeBytes", "sha256", "manifestUrl", "manifestSha256"})
_IDENTITY = frozenset({"packageId", "end", "previousCursor"})


@dataclass
class Mention:
    """One place where a document speaks of a file. Its facts can be spread over several."""

    node: Node
    # None for an item in a list of files whose name was not found.
    name: str | None
    statements: list[Statement]

    @property
    def facts(self) -> set[str]:
        return {statement.fact for statement in self.statements} - {"name"}

    @property
    def is_listed(self) -> bool:
        """Whether the package should hold this file. A passing remark about one does not count."""
        is_in_list = self.node.parent and words_of(self.node.parent.key or "-") <= FILE_LISTS
        is_file = values.extension(self.name or "") and self.facts
        return bool(is_in_list or is_file or "sha256" in self.facts)


@dataclass
class Account:
    """What one document says about one package."""

    document: Document
    node: Node
    statements: list[Statement]
    files: list[Mention] = field(default_factory=list)
    # The entries of other packages in the same document.
    others: frozenset[Node] = frozenset()
    # What a relative link in the document is relative to.
    base: str = ""

    @property
    def facts(self) -> set[str]:
        """The facts that it states in words that are all known."""
        return {s.fact for s in self.statements if s.value and s.evidence <= Evidence.VAGUE_NAME}

    @property
    def weight(self) -> int:
        return len(self.facts & (ADDRESS | _IDENTITY))

    @property
    def can_be_fetched(self) -> bool:
        return {"url", "sha256"} <= self.facts or "manifestUrl" in self.facts

    @property
    def stands_alone(self) -> bool:
        """Whether it is a whole entry, rather than the part of one that says where the ZIP is."""
        is_listed = self.node.key is None and _is_among_packages(self.node)
        return self.can_be_fetched and (is_listed or bool(self.facts & _IDENTITY))


def _is_among_packages(node: Node) -> bool:
    return bool(node.parent and words_of(node.parent.key or "") & PACKAGE_LISTS)


def file_identity(name: str) -> str:
    """The same for `bookingItems` and `data/booking_items.csv`."""
    base = PurePosixPath(name.lower().replace("\\", "/")).name.removesuffix(".csv")
    return name if "." in base and not values.csv_name(name) else re.sub(r"[_ -]", "", base)


_DATASETS = set(map(file_identity, DATASETS))
_HINT_OF_A_FILE = re.compile("|".join([r"\.csv", *(name[:4] for name in _DATASETS)]))


def manifest_account(root: Node, finder: Finder, base: str = "") -> Account:
    top = root
    while len(top.children) == 1 and top.children[0].kind == "object":
        top = top.children[0]  # An envelope says nothing itself.
    files = _files(root, finder)
    statements = finder.statements(top, PACKAGE, {mention.node for mention in files})
    # A manifest with no base is inside the ZIP, so it cannot know that ZIP's size or checksum.
    statements = [s for s in statements if base or s.fact not in ADDRESS]
    return Account(finder.document, root, statements, files, base=base)


def index_accounts(root: Node, finder: Finder, base: str = "") -> list[Account]:
    """One account for each entry, in the document's order."""
    files = {mention.node for mention in _files(root, finder)}
    tops = finder.named(root, "packages") or [root]
    entries = [entry for top in tops for entry in _entries(top, finder, files)]
    if any(entry.can_be_fetched for entry in entries):
        entries = [entry for entry in entries if entry.can_be_fetched or _is_meant(entry)]
    entries = entries or [entry for top in tops for entry in _linking_to_a_zip(top, finder)]
    if not entries and not _is_empty_index(root, finder):
        # Read as a single entry, it is refused with all that it lacks and all that it has.
        return [manifest_account(root, finder, base)]
    nodes = frozenset(entry.node for entry in entries)
    inherited: dict[Node, list[Statement]] = {}
    for entry in entries:
        entry.base, entry.others = base, nodes
        entry.files = _files(entry.node, finder)
        entry.node.is_item = not is_known(words_of(entry.node.key or ""))
        entry.statements += _id_in_key(entry.node)
        for distance, above in enumerate(entry.node.lineage()):
            if above in nodes and distance:
                break
            if distance and above not in inherited:
                inherited[above] = _shared(above, finder, nodes, files)
            stated = inherited.get(above, []) + _type_in_key(above)
            entry.statements += [
                replace(s, evidence=Evidence.INHERITED, distance=distance) for s in stated
            ]
    return entries


def _is_empty_index(root: Node, finder: Finder) -> bool:
    """Whether the document lists no packages, rather than being something else than an index."""
    places = finder.named(root, "packages") or [
        node for node in root.descendants() if words_of(node.key or "") & PACKAGE_LISTS
    ]
    lists = [node for node in (*places, root) if node.kind == "list" or node in places]
    return any(not node.is_leaf and not node.children for node in lists)


def _entries(node: Node, finder: Finder, files: set[Node]) -> list[Account]:
    """An object is an entry if it describes one package, and is no mere envelope of entries."""
    if node in files:
        return []
    if node.is_leaf:
        return list(_link_to_a_manifest(node, finder))
    found = {child: _entries(child, finder, files) for child in node.children}
    nested = [entry for entries in found.values() for entry in entries]
    if node.kind == "list":
        # An item that is not understood must be reported, or a night would go missing unseen.
        has_entries = any(entry.node in found and entry.can_be_fetched for entry in nested)
        odd = [item for item in node.children if has_entries and not found[item] and item.children]
        return nested + [_account(item, finder, files) for item in odd if item not in files]
    whole = [entry for entry in nested if entry.stands_alone]
    own = _account(node, finder, files | {entry.node for entry in whole})
    # An inner object is a part of this entry if its values are among this entry's own.
    used = {(s.node, s.fact) for s in own.statements if s.evidence <= Evidence.VAGUE_NAME}
    parts = [e for e in nested if any((s.node, s.fact) in used for s in e.statements)]
    for address in ({"url", "sha256"}, {"manifestUrl"}):
        if sum(address <= part.facts for part in parts) > 1:
            return nested
    rivals = [e for e in nested if e not in parts and not words_of(e.node.key or "") & ELSEWHERE]
    if {"url", "sha256"} <= own.facts:
        return [own, *whole]
    if whole or any(rival.can_be_fetched or rival.weight >= own.weight for rival in rivals):
        return nested
    return [own] if own.weight > 1 or own.can_be_fetched else nested


def _is_meant(entry: Account) -> bool:
    """Whether something that cannot be fetched is a faulty entry, and not a remark in the index."""
    if entry.node.key is None:
        return True
    is_pointer = words_of(entry.node.key) & ELSEWHERE
    return not is_pointer and any(s.is_certain and s.fact in _IDENTITY for s in entry.statements)


def _link_to_a_manifest(node: Node, finder: Finder) -> Iterator[Account]:
    """An index can be a plain list of links to manifests."""
    words = words_of(node.parent.key or "") if node.parent else frozenset()
    if node.key is None and is_known(words) and (link := values.json_link(str(node.value))):
        stated = Statement("manifestUrl", link, node, Evidence.VAGUE_NAME)
        yield Account(finder.document, node, [stated])


def _linking_to_a_zip(top: Node, finder: Finder) -> Iterator[Account]:
    """Where no word of any entry is known, this finds the entries that the refusal is about."""
    for node in top.descendants():
        if any(values.zip_link(str(child.value)) for child in node.children):
            yield _account(node, finder, set())


def _account(node: Node, finder: Finder, without: set[Node]) -> Account:
    return Account(finder.document, node, finder.statements(node, PACKAGE, without))


def _shared(
    node: Node, finder: Finder, entries: frozenset[Node], files: set[Node]
) -> list[Statement]:
    """What an object states for the entries inside it."""
    has_one = sum(inner in entries for inner in node.descendants()) == 1
    # What stands beside another entry is that entry's.
    branches = {child for child in node.children if not entries.isdisjoint(child.descendants())}
    return [
        statement
        for statement in finder.statements(node, PACKAGE, branches | files)
        if statement.is_certain and (has_one or statement.fact not in ADDRESS | _IDENTITY)
    ]


def _id_in_key(node: Node) -> list[Statement]:
    """An index can be a map from IDs to entries. The key counts only if no ID is stated."""
    key = values.label(node.key or "") if node.is_item and _is_among_packages(node) else None
    return [Statement("packageId", key, node, Evidence.INHERITED)] if key else []


def _type_in_key(node: Node) -> list[Statement]:
    """An index can be split by type, as in {"bootstrap": {...}, "dailyPackages": [...]}."""
    words = words_of(node.key or "") - PACKAGE.neutral
    is_type = words in ({"bootstrap"}, {"daily"})
    return [Statement("exportType", min(words), node, Evidence.INHERITED)] if is_type else []


def _files(top: Node, finder: Finder) -> list[Mention]:
    texts = (f"{node.key} {node.value}".lower() for node in top.descendants())
    if not any(map(_HINT_OF_A_FILE.search, texts)):
        return []  # Most indexes name no files, and this is far quicker than the search.
    places = finder.named(top, "files")
    found = list(_mentions(top, finder))
    for mention in found:
        mention.node.is_item = True
    return [m for m in found if not places or any(node in places for node in m.node.lineage())]


def _mentions(node: Node, finder: Finder) -> Iterator[Mention]:
    """A CSV is known by its name. What stands in the same list or map is a file too."""
    if node.is_leaf or words_of(node.key or "") & (ELSEWHERE - {"manifest", "latest"}):
        return
    found = {child: _mention(child, finder) for child in node.children}
    datasets = [mention for mention in found.values() if _is_dataset(mention)]
    for child, mention in found.items():
        if mention in datasets or (datasets and _is_other_file(mention)):
            yield mention
        else:
            yield from _mentions(child, finder)


def _mention(node: Node, finder: Finder) -> Mention:
    """Read a node as if it were about one file."""
    lists = {inner for inner in node.descendants() if inner.kind == "list"}
    statements = finder.statements(node, FILE) if node.kind != "list" else []
    if not statements and node.parent and node.parent.key:
        # In {"recordCounts": {"bookings.csv": 40}}, the key above the file names the fact.
        statements = finder.statements(node, FILE, above=words_of(node.parent.key))
    names = [
        s
        for s in statements
        if s.fact == "name" and isinstance(s.value, str) and s.evidence <= Evidence.VAGUE_NAME
        if lists.isdisjoint(s.node.lineage()) and (s.node is not node or node.key is None)
    ]
    # A setting decides. Otherwise a path says more than a bare name.
    names.sort(key=lambda s: (s.evidence != Evidence.SETTING, s.rank, -len(s.value)))
    name = names[0].value if names else None
    key = values.label(node.key or "")
    if key and not values.csv_name(name or "") and (not name or not is_known(words_of(key))):
        name = key
    if name and not values.extension(name) and "sha256" not in {s.fact for s in statements}:
        # A count of `bookings` elsewhere in the document need not be a count of that file's rows.
        statements = [
            s if s.evidence is Evidence.SETTING else replace(s, evidence=Evidence.VAGUE_NAME)
            for s in statements
        ]
    return Mention(node, name, statements)


def _is_dataset(mention: Mention) -> bool:
    name = mention.name or ""
    is_measured = bool(mention.facts - {"datasetVersion"}) or mention.node.is_leaf
    return bool(values.csv_name(name)) or (
        file_identity(name) in _DATASETS and bool(mention.facts) and is_measured
    )


def _is_other_file(mention: Mention) -> bool:
    node = mention.node
    if any(values.zip_link(f"{inner.value or inner.key}") for inner in node.descendants()):
        return False
    if node.key is None:
        return True
    is_zip = values.zip_link(node.key) or is_known(words_of(node.key))
    return not is_zip and (bool(values.extension(node.key)) or "sha256" in mention.facts)
