"""Settles each fact of a package from what its documents state, or says why it cannot."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from loader.base.errors import Code, LoaderError
from loader.pull import chain, location, package_facts
from loader.pull.documents import values
from loader.pull.documents.outline import ADDRESS, Account, Mention, file_identity
from loader.pull.documents.statements import INVALID, Document, Statement
from loader.pull.documents.tree import Node
from loader.pull.documents.vocabulary import EXPECTED, FILE, PACKAGE, Vocabulary

Said = list[tuple[Account, Statement]]

_ORDER = ("packageId", "exportType", "end")
_DOWNLOAD = ("url", "sizeBytes", "sha256")
_SHOWN_KEYS = 40


@dataclass(frozen=True)
class Problem:
    fact: str
    cause: str
    # The documents and paths that a setting could name, to settle it.
    choices: tuple[tuple[Document, str], ...] = ()
    is_missing: bool = False


class Unreadable(LoaderError):
    """A refusal that lists every problem at once, and the keys that were there."""

    def __init__(self, problems: Iterable[Problem], keys: dict[Document, list[str]]) -> None:
        self.problems = list(dict.fromkeys(problems))
        causes = list(dict.fromkeys(problem.cause for problem in self.problems))
        for document, paths in keys.items():
            more = " and more" if paths[_SHOWN_KEYS:] else ""
            causes.append(f"The {document} has these keys: {', '.join(paths[:_SHOWN_KEYS])}{more}.")
        lines = dict.fromkeys(
            " or ".join(
                f'{problem.fact} = "{path}" under [manifest_keys.{document}]'
                for document, path in problem.choices[:3]
            )
            for problem in self.problems
            if problem.choices
        )
        advice = "`loader inspect` shows what was found where. If Zaui left a fact out, tell them."
        if lines:
            advice = f"If the key means that, add to loader.toml: {'; and '.join(lines)}. {advice}"
        super().__init__(Code.MANIFEST_INVALID, " ".join(causes), advice=advice)


@dataclass
class Description:
    """What is known of one package: its index entry, and the manifests that were read so far."""

    accounts: list[Account]
    _said: dict[str, Said] = field(default_factory=dict)

    def add(self, account: Account) -> None:
        self.accounts.append(account)
        self._said.clear()

    def said(self, fact: str) -> Said:
        """The statements that decide a fact. They all agree, or there is a problem."""
        if fact not in self._said:
            said = _deciding(fact, ((account, account.statements) for account in self.accounts))
            # Two documents can link to one file in different ways.
            is_link = fact in ("url", "manifestUrl")
            self._said[fact] = [pair for pair in said if not is_link or pair[0] is said[0][0]]
        return self._said[fact]

    def get(self, fact: str) -> Any:
        """The fact's value, or None if it is absent or in doubt."""
        said = self.said(fact)
        return None if _conflict(fact, said, PACKAGE) else _value(said)

    def is_certain(self, fact: str) -> bool:
        return self.get(fact) is not None and self.said(fact)[0][1].is_certain

    @property
    def order_facts(self) -> tuple[str, ...]:
        """The facts that give a package its place in the chain."""
        return _ORDER if self.get("exportType") == "bootstrap" else (*_ORDER, "previousCursor")

    @property
    def is_placed(self) -> bool:
        """Whether the package can be put in order and fetched, with no other document."""
        has_address = all(self.get(fact) is not None for fact in _DOWNLOAD)
        return has_address and all(map(self.is_certain, self.order_facts))

    @property
    def is_a_manifest(self) -> bool:
        """Whether the document that was taken for an index lists files, and links to no ZIP."""
        return bool(self.accounts[0].files) and not self.said("url")

    def checksums(self) -> set[str]:
        """The ZIP's checksum or, if its key is not understood, each value that could be it."""
        return {value for _, value in self._candidates("sha256", values.sha256)}

    def download(self) -> location.Download:
        """How to fetch the ZIP. A checksum proves it, so it can be kept before it is understood."""
        links, end = self._candidates("url", values.zip_link), self.get("end")
        if not links or not self.checksums():
            self._require(self._problems(_DOWNLOAD))
        account, link = links[0]
        return location.Download(
            location.resolve(account.base, link),
            self.get("packageId") or "a package",
            self.get("sizeBytes"),
            self.checksums(),
            is_past_retention=bool(end and chain.is_past_retention(end)),
        )

    def check_version(self) -> None:
        """Another major version may have another shape, so its version is the cause to name."""
        if self.is_certain("schemaVersion"):
            package_facts.check_version(self.get("schemaVersion"))

    def listing(self) -> package_facts.Listing:
        self._require(self._problems((*self.order_facts, *_DOWNLOAD), ("start", "runId")))
        return self._listing()

    def manifest(self) -> package_facts.Manifest:
        required = (*self.order_facts, *_DOWNLOAD, "schemaVersion")
        problems = self._problems(required, ("start", "runId", "previousCursor"))
        mentions = self._listed_files()
        if not mentions:
            cause = "No manifest was found that lists the package's files by name."
            problems.append(self._missing("name", FILE, self._unused(), cause, values.csv_name))
        files = [self._file(same, problems) for same in mentions]
        self._require(problems)
        package_facts.check_version(self.get("schemaVersion"))
        is_demo = any(
            node.key == "bridgeheadDemo" and node.value is True
            for account in self.accounts
            for node in account.node.descendants()
        )
        return package_facts.Manifest(self._listing(), files, is_demo)

    def leaves(self, only_decisive: bool = False) -> Iterator[tuple[Account, Node, set[str]]]:
        """Every value of the package's documents, with the facts that it states.

        With `only_decisive`, a statement that a better one overrules is left out.
        """
        for account in self.accounts:
            stated: dict[Node, set[str]] = {}
            for whose, statements in [
                ("", account.statements),
                *(("a file's ", mention.statements) for mention in account.files),
            ]:
                for s in statements:
                    ranks = (r.rank for r in statements if r.fact == s.fact and r.value is not None)
                    if not only_decisive or s.value is None or s.rank == min(ranks):
                        stated.setdefault(s.node, set()).add(whose + s.fact)
            nodes = [*account.node.descendants(account.others), *stated]
            for node in dict.fromkeys(n for n in nodes if n.parent and not n.children):
                yield account, node, stated.get(node, set())

    def _candidates(self, fact: str, read: Callable[[str], Any]) -> list[tuple[Account, Any]]:
        stated = [(account, s.value) for account, s in self.said(fact) if s.value is not INVALID]
        unused = () if stated else (pair for pair in self._unused() if pair[0].base)
        return stated or [(by, value) for by, node in unused if (value := read(str(node.value)))]

    def _listing(self) -> package_facts.Listing:
        try:
            return package_facts.Listing(
                package_id=self.get("packageId"),
                run_id=self.get("runId"),
                export_type=self.get("exportType"),
                schema_version=self.get("schemaVersion"),
                start=self.get("start"),
                end=self.get("end"),
                previous_cursor=self.get("previousCursor"),
                size_bytes=self.get("sizeBytes"),
                sha256=self.get("sha256"),
            )
        except ValueError as problem:
            raise LoaderError(Code.MANIFEST_INVALID, str(problem)) from None

    def _problems(self, required: Iterable[str], optional: Iterable[str] = ()) -> list[Problem]:
        problems = []
        for fact in dict.fromkeys((*required, *optional)):
            if problem := _conflict(fact, said := self.said(fact), PACKAGE):
                problems.append(problem)
            elif not said and fact in required:
                # The manifest inside a ZIP cannot know that ZIP's address.
                unused = [pair for pair in self._unused() if pair[0].base or fact not in ADDRESS]
                name = "exportPeriod.end" if fact == "end" else fact
                cause = f"The package's {name} was not found."
                problems.append(self._missing(fact, PACKAGE, unused, cause))
        return problems

    def _listed_files(self) -> list[list[tuple[Account, Mention]]]:
        """For each file that the package should hold, every mention of it."""
        by_file: dict[object, list[tuple[Account, Mention]]] = {}
        for account in self.accounts:
            for mention in account.files:
                key = file_identity(mention.name) if mention.name else mention.node
                if key != package_facts.MANIFEST_NAME:  # It cannot hold its own checksum.
                    by_file.setdefault(key, []).append((account, mention))
        listed = [same for same in by_file.values() if any(m.is_listed for _, m in same)]
        return listed or list(by_file.values())

    def _file(
        self, same: list[tuple[Account, Mention]], problems: list[Problem]
    ) -> package_facts.FileEntry:
        name = max((mention.name or "" for _, mention in same), key=len)
        if max(Counter(mention.node.parent for _, mention in same).values()) > 1:
            raise LoaderError(Code.MANIFEST_INVALID, "The file is listed twice.", file=name)
        inside = {node for _, mention in same for node in mention.node.descendants()}
        inside |= {
            node
            for account in self.accounts
            for node in account.node.descendants()
            if name and node.key and file_identity(node.key) == file_identity(name)
        }
        is_dataset = values.extension(name) in ("", ".csv")
        required = ["sizeBytes", "sha256", *(["recordCount", "datasetVersion"] * is_dataset)]
        facts: dict[str, Any] = {}
        for fact in required if name else ["name"]:
            said = _deciding(
                fact,
                (
                    (account, [s for by, m in same if by is account for s in m.statements])
                    for account in self.accounts
                ),
            )
            problem, facts[fact] = _conflict(fact, said, FILE, "a file's"), _value(said)
            if not said:
                unused = [pair for pair in self._unused() if pair[1] in inside]
                problem = self._missing(fact, FILE, unused, f"A file's {fact} was not found.")
            if fact == "datasetVersion" and not said and not _may_be_a_version(unused):
                # A file that states no version of its own has its package's.
                problem, facts[fact] = None, self.get(fact) or self.get("schemaVersion")
            problems += filter(None, [problem])
        return package_facts.FileEntry(
            name,
            facts.get("datasetVersion") or "",
            facts.get("recordCount") or 0,
            facts.get("sizeBytes") or 0,
            facts.get("sha256") or "",
        )

    def _unused(self) -> list[tuple[Account, Node]]:
        return [(account, node) for account, node, facts in self.leaves() if not facts]

    def _missing(
        self,
        fact: str,
        vocabulary: Vocabulary,
        unused: list[tuple[Account, Node]],
        cause: str,
        read: Any = None,
    ) -> Problem:
        """Offer the unused keys whose values look right. Only a person can say that one is."""
        read = read or {"url": values.zip_link}.get(fact) or vocabulary.readers[fact]
        fitting = (
            (account.document, node.path)
            for account, node in unused
            if isinstance(node.value, str) and node.value and read(node.value) is not None
            if vocabulary is FILE or not any(m.node in node.lineage() for m in account.files)
        )
        return Problem(fact, cause, tuple(dict.fromkeys(fitting)), is_missing=True)

    def _require(self, problems: list[Problem]) -> None:
        if problems:
            self.check_version()
            keys: dict[Document, dict[str, None]] = {}
            if any(problem.is_missing for problem in problems):
                for account, node, _ in self.leaves():
                    keys.setdefault(account.document, {})[node.path] = None
            raise Unreadable(problems, {document: list(paths) for document, paths in keys.items()})


def _deciding(fact: str, accounts: Iterable[tuple[Account, list[Statement]]]) -> Said:
    """Each document's best statements. If any is certain, all that are certain must agree."""
    best: Said = []
    for account, statements in accounts:
        stated = [s for s in statements if s.fact == fact and s.value is not None]
        rank = min((s.rank for s in stated), default=None)
        best += [(account, s) for s in stated if s.rank == rank]
    rank = min((s.rank for _, s in best), default=None)
    return [pair for pair in best if pair[1].is_certain or pair[1].rank == rank]


def _value(said: Said) -> Any:
    """Of 1.1 and 1.1.0, which agree, the longer says more."""
    return max((s.value for _, s in said), key=lambda value: len(str(value)), default=None)


def _conflict(
    fact: str, said: Said, vocabulary: Vocabulary, whose: str = "the package's"
) -> Problem | None:
    places = [f"{s.node.path} in the {account.document}" for account, s in said]
    for place, (_, statement) in zip(places, said, strict=True):
        if statement.value is INVALID:
            expected = EXPECTED.get(vocabulary.readers[fact], "text")
            return Problem(fact, f"The value of {place} is not {expected}.")
    fullest = _value(said)
    if all(
        s.value == fullest or (fact.endswith("Version") and fullest.startswith(f"{s.value}."))
        for _, s in said
    ):
        return None
    if len({id(account) for account, _ in said}) == len(said):
        return Problem(fact, f"The documents disagree on {whose} {fact}: {' and '.join(places)}.")
    cause = f"There are two readings of {whose} {fact}, which differ: {' and '.join(places)}."
    return Problem(fact, cause, tuple(dict.fromkeys((a.document, s.node.path) for a, s in said)))


def _may_be_a_version(unused: list[tuple[Account, Node]]) -> bool:
    """Whether an unknown key holds something like 2.0.0, which must not go unchecked."""
    return any("." in (values.version(str(node.value)) or "") for _, node in unused)
