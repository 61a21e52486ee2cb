"""An index or a manifest as a tree, with no opinion on its shape."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from loader.base.errors import Code, LoaderError

MAX_BYTES = 16_000_000
MAX_VALUES = 200_000
MAX_DEPTH = 30

Kind = Literal["object", "list", "text", "number", "boolean", "null"]
Scalar = str | bool | None

_INTERVAL = re.compile(r"(\d{4}-\d\d-\d\dT[^/]+|\.\.|)/(\d{4}-\d\d-\d\dT[^/]+)")
# A key can itself be a value, such as an ID or a token. Only one that reads as a name is shown.
_NAME = re.compile(r"(?!(.*\d){5})[A-Za-z_$@][\w .-]{0,39}", re.ASCII)


@dataclass(eq=False, slots=True)
class Node:
    parent: Node | None
    # None for the root, and for an item of a list.
    key: str | None
    kind: Kind
    # A number is kept as its text, so that version 1.10 is not read as 1.1.
    value: Scalar = None
    children: list[Node] = field(default_factory=list)
    # Whether the key says which package or file this is, as a position in a list would.
    is_item: bool = False

    @property
    def is_leaf(self) -> bool:
        return self.kind not in ("object", "list")

    def lineage(self) -> Iterator[Node]:
        """This node, then each one above it."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def descendants(self, without: Container[Node] = ()) -> Iterator[Node]:
        """This node and all below it, in the document's order."""
        yield self
        for child in self.children:
            if child not in without:
                yield from child.descendants(without)

    @property
    def path(self) -> str:
        """Where the node stands, such as `files.*.name`. It is safe to show."""
        steps = [
            node.key if node.key and not node.is_item and _NAME.fullmatch(node.key) else "*"
            for node in self.lineage()
            if node.parent
        ]
        return ".".join(reversed(steps))


class _Number(str):
    """A JSON number, as it was written."""


def parse(data: bytes, document: str) -> Node:
    def refusal(cause: str) -> LoaderError:
        return LoaderError(Code.MANIFEST_INVALID, f"The {document} {cause}.")

    def build(value: Any, parent: Node | None, key: str | None, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise RecursionError
        if next(count) > MAX_VALUES:
            raise refusal(f"has more than {MAX_VALUES:,} values")
        if isinstance(value, str) and (interval := _INTERVAL.fullmatch(value)):
            value = ("start", interval[1].strip(".")), ("end", interval[2])
        if isinstance(value, tuple) and [name for name, _ in value[:2]] == ["major", "minor"]:
            value = ".".join(str(number) for _, number in value[:3])
        if not isinstance(value, tuple | list):
            kinds: dict[type, Kind] = {str: "text", _Number: "number", bool: "boolean"}
            return Node(parent, key, kinds.get(type(value), "null"), value)
        node = Node(parent, key, "list" if isinstance(value, list) else "object")
        pairs = zip(itertools.repeat(None), value) if isinstance(value, list) else value
        node.children = [build(child, node, name, depth + 1) for name, child in pairs]
        return node

    if len(data) > MAX_BYTES:
        raise refusal("is larger than 16 MB")
    count = itertools.count(1)
    try:
        numbers: dict[str, Any] = dict.fromkeys(
            ("parse_int", "parse_float", "parse_constant"), _Number
        )
        return build(json.loads(data, object_pairs_hook=tuple, **numbers), None, None, 0)
    except RecursionError:
        raise refusal(f"is nested more than {MAX_DEPTH} levels deep") from None
    except json.JSONDecodeError as problem:
        raise refusal(f"is not JSON (line {problem.lineno}, column {problem.colno})") from None
    except ValueError:
        raise refusal("is not JSON in a Unicode encoding") from None
