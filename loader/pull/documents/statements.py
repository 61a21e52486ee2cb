"""Finds what the values under one node of a document state, by the words of their keys."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal

from loader.pull.documents import values
from loader.pull.documents.tree import Node
from loader.pull.documents.vocabulary import ELSEWHERE, LABELS, Name, Vocabulary, Words, words_of

Document = Literal["index", "manifest"]

# The value of a statement whose key is right and whose value is not.
INVALID = object()


class Evidence(IntEnum):
    """Why a value is taken to state a fact. The strongest comes first."""

    SETTING = 0
    CLEAR_NAME = 1
    VAGUE_NAME = 2
    # A clear name inside an object whose own key is unknown.
    UNKNOWN_PARENT = 3
    # A clear name outside the entry, such as one version at the top of the index.
    INHERITED = 4


@dataclass(frozen=True)
class Statement:
    fact: str
    # None if the document leaves it empty.
    value: Any
    node: Node
    evidence: Evidence
    # Between two statements with the same evidence, the lower number wins.
    distance: int = 0

    @property
    def rank(self) -> tuple[int, int]:
        return self.evidence, self.distance

    @property
    def is_certain(self) -> bool:
        return self.evidence <= Evidence.CLEAR_NAME


class Finder:
    """Reads one kind of document by its words. `named_keys.NamedFinder` adds the settings."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def named(self, top: Node, key: str) -> list[Node]:
        """The containers that the setting for `packages` or `files` points at."""
        return []

    def statements(
        self,
        top: Node,
        vocabulary: Vocabulary,
        without: Container[Node] = (),
        above: Words = frozenset(),
    ) -> list[Statement]:
        """What the values under `top` state. `above` are words that count for all of them."""
        return [
            statement
            for leaf, steps in self._leaves(top, without, (above,))
            for statement in self._stated(leaf, top, steps, vocabulary)
        ]

    def _stated(
        self, leaf: Node, top: Node, steps: tuple[Words, ...], vocabulary: Vocabulary
    ) -> list[Statement]:
        return _by_words(leaf, steps, vocabulary)

    def _leaves(
        self, node: Node, without: Container[Node], steps: tuple[Words, ...]
    ) -> Iterator[tuple[Node, tuple[Words, ...]]]:
        """Each value, with the words of each key on the way to it."""
        if node.is_leaf:
            yield node, steps
        for child in node.children:
            if child not in without:
                yield from self._leaves(child, without, (*steps, self._words(child)))

    def _words(self, node: Node) -> Words:
        if node.key is not None:
            return words_of(node.key)
        labels = (child for child in node.children if words_of(child.key or "-") & LABELS)
        label = next((child for child in labels if len(words_of(child.key or "")) == 1), None)
        return words_of(str(label.value)) if label else frozenset()


def _by_words(leaf: Node, steps: tuple[Words, ...], vocabulary: Vocabulary) -> list[Statement]:
    words = frozenset().union(*steps)
    if names := vocabulary.names_for(words):
        for name in names:
            if (value := read_value(leaf, name.read)) is not INVALID and (value or name.words):
                # Metadata is free-form, so it only fills gaps.
                is_clear = name.is_clear and "metadata" not in words
                evidence = Evidence.CLEAR_NAME if is_clear else Evidence.VAGUE_NAME
                return [Statement(name.fact, value, leaf, evidence, _doubt(name, value))]
        if names[0].is_clear and names[0].fact != "name" and "metadata" not in words:
            return [Statement(names[0].fact, INVALID, leaf, Evidence.CLEAR_NAME, distance=2)]
        return []
    for skipped in range(1, len(steps)):
        if steps[skipped - 1] & ELSEWHERE:
            break
        for name in vocabulary.names_for(frozenset().union(*steps[skipped:])):
            value = read_value(leaf, name.read)
            if name.is_clear and value not in (INVALID, None) and not _doubt(name, value):
                return [Statement(name.fact, value, leaf, Evidence.UNKNOWN_PARENT, skipped)]
    return []


def read_value(leaf: Node, read: Any) -> Any:
    """None if the value is empty, and INVALID if the reader does not accept it."""
    if isinstance(leaf.value, bool):
        return INVALID
    if values.is_empty(text := (leaf.value or "").strip()):
        return None
    return INVALID if (value := read(text)) is None else value


def _doubt(name: Name, value: Any) -> int:
    """An entry can link to several things, so a link that ends in .zip is the likeliest."""
    return int(name.fact == "url" and not values.zip_link(value or ""))
