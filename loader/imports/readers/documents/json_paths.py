"""Dotted paths into JSON or YAML. docs/own-inputs.md has the steps."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile
from typing import Any

from loader.base.errors import Code, LoaderError
from loader.base.layout import choices
from loader.imports.readers.documents import layouts
from loader.imports.readers.headers import JOINT

# A value, the node of the object that holds it, its key there, and its place if it is in a list.
Node = tuple[Any, Any, str | int, int | None]
# The paths that need this module. Any other path is also the name of a flattened column.
BEYOND_KEYS = re.compile(r" [|&] |(^|\.)([$^@*]|~~?)(\.|\[|$)|\[(-?\d+|[^\]]*=[^\]]*)\]")
_STEP = re.compile(r"([^.\[\]]+)(?:\[(?:(-?\d{1,9})|([^\[\]=]+)=([^\[\]]*))\])?(?:\.|$)")
_SIGNS = ("$", "^", "@", "~", "~~", "*")


class JsonPaths:
    def __init__(self, document: Any) -> None:
        # Each item of a top-level list, and each line of JSON Lines, is a document of its own.
        self.roots = _spread([(document, None, "", None)])

    def has(self, path: str) -> bool:
        return any(_first(path, root) for root in self.roots)

    def rows(self, path: str | None) -> Iterator[tuple[int, Node]]:
        return enumerate((row for root in self.roots for row in _spread(_first(path, root))), 1)

    def text(self, path: str) -> Callable[[Node], str]:
        joined = [_either([_text(each) for each in group]) for group in choices(path)]
        if len(joined) == 1:
            return joined[0]
        return lambda row: JOINT.join({text: None for each in joined if (text := each(row))})

    def refuse_unread(self, paths: list[str | None]) -> None:
        for line, root in enumerate(self.roots, 1):
            if not any(_first(path, root) for path in paths):
                raise layouts.nothing_at_rows(line if self.roots[1:] else None)


def _either(texts: list[Callable[[Node], str]]) -> Callable[[Node], str]:
    first, *others = texts
    if not others:
        return first
    rest = _either(others)
    return lambda row: first(row) or rest(row)


@cache
def _text(path: str) -> Callable[[Node], str]:
    steps = _steps(path)
    keys = [step[0] for step in takewhile(lambda s: s[0] not in _SIGNS and not any(s[1:]), steps)]
    is_all_keys = len(keys) == len(steps)

    def text(row: Node) -> str:
        # Most paths are one or two keys, which can be followed without building nodes.
        value = row[0]
        for key in keys:
            if type(value) is not dict:
                if type(value) is list:
                    break
                return ""
            value = value.get(key)
        if value is None or value == {}:
            return ""
        if is_all_keys and type(value) is not list:
            return _scalar(value)
        return JOINT.join(filter(None, (_scalar(n[0]) for n in _spread(_select(path, row, row)))))

    return text


def _scalar(value: Any) -> str:
    if isinstance(value, str):
        return str(value)
    return str(value).lower() if isinstance(value, int) else ""


def _first(path: str | None, node: Node) -> list[Node]:
    """For each group of alternatives, take the first that is present, even as an empty list."""
    found: list[Node] = []
    for group in _choices(path or "@"):
        found += next(filter(None, (_select(each, node, node) for each in group)), [])
    return found


_choices = cache(choices)


def _select(path: str, start: Node, row: Node) -> list[Node]:
    nodes = [start]
    for key, index, tested, wanted in _steps(path):
        found = []
        for node in _spread(nodes):
            reached = _step(key, node)
            if index:
                items, at = _spread(reached), int(index)
                reached = [items[at]] if -len(items) <= at < len(items) else []
            elif tested:
                word = _text(wanted)(row) if wanted.startswith("@.") else wanted
                reached = [each for each in _spread(reached) if _text(tested)(each) == word]
            found += reached
        nodes = found
    return nodes


def _step(key: str, node: Node) -> list[Node]:
    value, parent, label, place = node
    if key == "@":
        return [node]
    if key == "^":
        return [parent] if parent else []
    if key in ("~", "~~"):
        return [(place if place and key == "~" else label, parent, label, place)]
    if key == "$":
        while node[1]:
            node = node[1]
        return [node]
    if not isinstance(value, dict):
        return []
    keys = value if key == "*" else (key,)
    return [(value[each], node, each, None) for each in keys if value.get(each) is not None]


def _spread(nodes: list[Node]) -> list[Node]:
    """A list stands for each of its items."""
    found: list[Node] = []
    for node in nodes:
        if type(node[0]) is list:
            found += [(item, node[1], node[2], place) for place, item in enumerate(node[0], 1)]
        else:
            found.append(node)
    return found


@cache
def _steps(path: str) -> list[tuple[str, str, str, str]]:
    if not path or _STEP.sub("", path):
        advice = "See the paths in docs/own-inputs.md."
        raise LoaderError(Code.USAGE_INVALID, f"`{path}` is not a path.", advice=advice)
    return _STEP.findall(path)
