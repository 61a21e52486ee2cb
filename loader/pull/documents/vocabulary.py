"""The words by which a fact is known in an index or a manifest. All of them are in this module.

Zaui's guide says which facts there are, but spells only a few keys. So the keys that lead to a
value are split into words, whatever their letter style or nesting: `exportPeriod.end`,
`period_end` and `Window.To` all come to "period" and "end". A value states a fact when its words
are one of the fact's names, and any others are neutral. One unknown word means no match.
"""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from loader.pull.documents import values

Words = frozenset[str]

# Each word, with the others that mean the same.
_SYNONYMS = {
    "archive": "zip bundle artifact artefact",
    "checksum": "hash hashes digest sha256 sha256sum sha",
    "count": "number num total",
    "daily": "dailies nightly nightlies incremental delta",
    "bootstrap": "initial full baseline",
    "dataset": "table entity entities",
    "end": "to until through",
    "id": "identifier uuid",
    "metadata": "meta",
    "period": "window range interval coverage",
    "previous": "prev prior",
    "record": "row",
    "size": "byte length",
    "start": "from begin since",
    "type": "kind mode",
    "url": "uri href link location",
}
# Words that say nothing about which fact a value is.
_NEUTRAL = (
    "256 at attribute base64 by content data date detail file hex in info integrity metadata name "
    "of per properties relative stat statistic summary time timestamp utc validation value "
    "verification expected"
)
# What stands under one of these words is about something else than the package at hand.
ELSEWHERE = frozenset({"previous", "next", "last", "latest", "parent", "base", "manifest"})
# Keys under which a list of packages, or of files, is expected.
PACKAGE_LISTS = frozenset(
    {"package", "export", "item", "entries", "result", "data", "run", "bootstrap", "daily"}
)
FILE_LISTS = frozenset({"file", "dataset", "content", "member", "included", "data", "csv"})
# In a list of links or checksums, the value of such a key tells the items apart.
LABELS = frozenset({"rel", "role", "type", "algorithm", "alg"})


@dataclass(frozen=True, eq=False)
class Name:
    fact: str
    words: Words
    read: Callable[[str], Any]
    # A clear name leaves no doubt. A vague one, such as `id`, counts only where none is clear.
    is_clear: bool


@dataclass(frozen=True, eq=False)
class Vocabulary:
    neutral: Words
    names: tuple[Name, ...]

    @functools.lru_cache(maxsize=4096)  # noqa: B019 (the two vocabularies live to the end)
    def names_for(self, words: Words) -> list[Name]:
        """The names that these words can be, the longest first."""
        fitting = [name for name in self.names if name.words <= words <= name.words | self.neutral]
        return sorted(fitting, key=lambda name: -len(name.words))

    @functools.cached_property
    def readers(self) -> dict[str, Callable[[str], Any]]:
        """For each fact, the reader that takes the most spellings. It is listed last."""
        return {name.fact: name.read for name in self.names}


def _names(fact: str, read: Callable[[str], Any], clear: str = "", vague: str = "") -> list[Name]:
    """Names are separated by commas. A dash stands for neutral words alone."""
    return [
        Name(fact, frozenset(name.split()) - {"-"}, read, is_clear)
        for names, is_clear in ((clear, True), (vague, False))
        for name in filter(None, names.split(","))
    ]


PACKAGE = Vocabulary(
    frozenset(
        f"{_NEUTRAL} application archive asset bridge cdn compressed delivery download exclusive "
        "export header inclusive manifest object package payload presigned public reporting "
        "signed storage zaui".split()
    ),
    (
        *_names("packageId", values.label, "package id", "id"),
        *_names("runId", values.label, "run id"),
        *_names("exportType", values.export_type, "export type, package type", "type, run type"),
        *_names("schemaVersion", values.version, "schema version", "version, schema"),
        *_names("datasetVersion", values.version, "dataset version"),
        *_names("start", values.instant, "period start", "start"),
        *_names("end", values.instant, "period end", "end"),
        *_names("previousCursor", values.instant, "previous cursor, period previous cursor"),
        *_names("url", values.zip_link, vague="-, key"),
        *_names("url", values.package_link, "url, archive url, package url", "path, download"),
        *_names("sizeBytes", values.count, "size, archive size, package size", "size count"),
        *_names("sha256", values.sha256, "checksum, archive checksum, package checksum", "-"),
        *_names("manifestUrl", values.json_link, vague="url, path"),
        *_names("manifestUrl", str, "manifest url", "manifest path, manifest"),
        *_names("manifestSha256", values.sha256, vague="manifest checksum"),
        # This is named so that it is not taken for the package's own.
        *_names("manifestSize", str, vague="manifest size"),
    ),
)
FILE = Vocabulary(
    frozenset(f"{_NEUTRAL} csv dataset exported member uncompressed".split()),
    (
        *_names("name", values.csv_name, "name, path, -", "key, id"),
        *_names("recordCount", values.count, "record, record count", "count"),
        *_names("sizeBytes", values.count, "size, size count"),
        *_names("sha256", values.sha256, "checksum"),
        *_names("datasetVersion", values.version, "dataset version", "version, schema version"),
        *_names("name", values.label, vague="name, path, file, dataset"),
    ),
)

_MEANINGS = {
    word: word
    for words in (
        *(vocabulary.neutral for vocabulary in (PACKAGE, FILE)),
        *(name.words for name in (*PACKAGE.names, *FILE.names)),
        *(ELSEWHERE, PACKAGE_LISTS, FILE_LISTS, LABELS),
    )
    for word in words
} | {synonym: word for word, synonyms in _SYNONYMS.items() for synonym in synonyms.split()}
_KNOWN = "|".join(sorted(_MEANINGS, key=len, reverse=True))
_WORD = re.compile(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*|[0-9]+|[^\x00-\x7f]+")
# Up to four known words with nothing between them, as in `filename` or `PACKAGEID`.
_RUN_TOGETHER = re.compile(f"({_KNOWN})s?" + f"(?:({_KNOWN})s?)??" * 3)


@functools.lru_cache(maxsize=4096)
def words_of(key: str) -> Words:
    """The meanings of a key's words. An unknown word stays as it is."""
    found: set[str] = set()
    for word in map(str.lower, _WORD.findall(key[:200])):
        parts = _RUN_TOGETHER.fullmatch(word)
        found |= {_MEANINGS[part] for part in parts.groups() if part} if parts else {word}
    return frozenset(found)


def is_known(words: Words) -> bool:
    return all(word in _MEANINGS for word in words)
