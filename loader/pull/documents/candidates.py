"""Lists the values in a package's documents, and those that could be a fact that is missing."""

from collections.abc import Callable, Iterator
from typing import Any

from loader.pull.documents import values
from loader.pull.documents.description import Description, Said
from loader.pull.documents.outline import Account
from loader.pull.documents.statements import INVALID, Evidence, Statement
from loader.pull.documents.tree import Node


def possible_links(description: Description) -> Said:
    """The link to the ZIP or, if its key is not understood, each value that ends in .zip."""
    return _possible(description, "url", values.zip_link)


def possible_checksums(description: Description) -> set[str]:
    """The ZIP's checksum or, if its key is not understood, each value that could be it."""
    return {statement.value for _, statement in _possible(description, "sha256", values.sha256)}


def _possible(description: Description, fact: str, read: Callable[[str], Any]) -> Said:
    return [pair for pair in description.said(fact) if pair[1].value is not INVALID] or [
        (account, Statement(fact, read(str(node.value)), node, Evidence.UNKNOWN_PARENT))
        for account, node in unused(description, read)
        if account.base
    ]


def unused(description: Description, read: Callable[[str], Any]) -> list[tuple[Account, Node]]:
    """The values that state no fact, but that this reader would accept."""
    return [
        (account, node)
        for account, node, facts in leaves(description)
        if not facts and isinstance(node.value, str) and node.value and read(node.value) is not None
    ]


def leaves(
    description: Description, only_decisive: bool = False
) -> Iterator[tuple[Account, Node, set[str]]]:
    """Every value of a package's documents, with the facts that it states.

    With `only_decisive`, a statement that a better one overrules is left out.
    """
    for account in description.accounts:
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
        for node in dict.fromkeys(each for each in nodes if each.parent and not each.children):
            yield account, node, stated.get(node, set())
