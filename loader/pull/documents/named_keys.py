"""Finds facts under the keys and paths that `[manifest_keys]` in loader.toml gives."""

import re

from loader.base.errors import Code, LoaderError
from loader.base.settings import ManifestKeys
from loader.pull.documents.statements import Document, Evidence, Finder, Statement, read_value
from loader.pull.documents.tree import Node
from loader.pull.documents.vocabulary import FILE, PACKAGE, Vocabulary, Words, words_of

# Each fact can be named, and so can the containers that hold several.
_KEYS = sorted(
    {*PACKAGE.readers, *FILE.readers, "packages", "files", "exportPeriod", "metadata"}
    - {"manifestSize"}
)


class NamedFinder(Finder):
    """A value that a setting names is read as that fact. Any other is read by its words."""

    def __init__(self, document: Document, keys: ManifestKeys) -> None:
        super().__init__(document)
        self._patterns = _patterns(keys, document)

    def named(self, top: Node, key: str) -> list[Node]:
        nodes = top.descendants() if key in self._patterns else ()
        return [node for node in nodes if not node.is_leaf and self._is_named(node, key)]

    def _stated(
        self, leaf: Node, top: Node, steps: tuple[Words, ...], vocabulary: Vocabulary
    ) -> list[Statement]:
        # In a map from file names to values, a setting can name the map.
        places = [leaf, leaf.parent] if leaf is top and leaf.parent else [leaf]
        by_setting = [
            Statement(
                fact,
                read_value(leaf, vocabulary.readers[fact]),
                leaf,
                Evidence.SETTING,
                distance=len(list(leaf.lineage())),
            )
            for fact in self._patterns
            if fact in vocabulary.readers and any(self._is_named(node, fact) for node in places)
        ]
        return by_setting or super()._stated(leaf, top, steps, vocabulary)

    def _words(self, node: Node) -> Words:
        for key in ("exportPeriod", "metadata"):
            if self._is_named(node, key):
                return words_of(key)
        return super()._words(node)

    def _is_named(self, node: Node, key: str) -> bool:
        if key not in self._patterns:
            return False
        path = "\0".join(reversed([step.key or "" for step in node.lineage()]))
        return bool(self._patterns[key].search(path))


def _patterns(keys: ManifestKeys, document: str) -> dict[str, re.Pattern[str]]:
    """The settings for both documents, and over them those for this one."""
    tables = {name: table for name, table in keys.items() if isinstance(table, dict)}
    shared = {key: paths for key, paths in keys.items() if not isinstance(paths, dict)}
    given = [*shared, *(key for table in tables.values() for key in table)]
    unknown = [key for key in given if key not in _KEYS]
    if unknown := unknown or [name for name in tables if name not in ("index", "manifest")]:
        raise LoaderError(
            Code.USAGE_INVALID,
            f"[manifest_keys] has no key {unknown[0]}.",
            advice=f"Use one of: {', '.join(_KEYS)}. They can stand under [manifest_keys], "
            "[manifest_keys.index] or [manifest_keys.manifest].",
            file="loader.toml",
        )
    return {key: _pattern(paths) for key, paths in (shared | tables.get(document, {})).items()}


def _pattern(paths: str | list[str]) -> re.Pattern[str]:
    """Matches the end of a path whose keys are joined by NUL. A `*` stands for any one key."""
    alternatives = [
        re.escape(re.sub(r"\[[*0-9]*\]", ".*", path).removeprefix("$."))
        .replace(r"\*", "[^\0]*")
        .replace(r"\.", r"(?:\.|\0+)")
        for path in ([paths] if isinstance(paths, str) else paths)
    ]
    return re.compile(f"\0(?:{'|'.join(alternatives)})\\Z")
