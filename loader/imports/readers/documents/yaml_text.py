"""YAML, with every scalar as text: `no` is not false, and `007` is not 7."""

import re
from dataclasses import dataclass
from typing import Any

from loader.imports.readers import decoding, formats
from loader.imports.readers.base import IncomingFile, Reading, mismatch, too_large
from loader.imports.readers.documents import flattening

TITLE = "YAML"
MAX_MB = 2
# Counted with every alias written out.
MAX_VALUES = 500_000
MAX_EXPANDED_MB = 10
_START = re.compile(rb"(\s*#.*\n)*\s*(---|%YAML|- |[^\n,;\t|]+:(\s|$))")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


@dataclass
class _Size:
    values: int = 0
    characters: int = 0

    def add(self, text: str = "") -> None:
        self.values, self.characters = self.values + 1, self.characters + len(text)
        if self.values > MAX_VALUES or self.characters > MAX_EXPANDED_MB * 1e6:
            limits = f"{MAX_VALUES:,} values or {MAX_EXPANDED_MB} MB"
            raise too_large(f"With its aliases written out, it has more than {limits}.")


def recognises(source: IncomingFile) -> bool:
    suffix = source.path.suffix.lower()
    if formats.of(source.head) not in (None, formats.JSON) or suffix in (".csv", ".tsv"):
        return False
    return suffix in (".yaml", ".yml") or bool(_START.match(source.head[:2000]))


def read(source: IncomingFile) -> Reading:
    import yaml

    if source.path.stat().st_size > MAX_MB * 1e6:
        raise too_large(f"A YAML file can have at most {MAX_MB} MB.")
    try:
        nodes, seen = yaml.compose_all(decoding.whole(source), yaml.SafeLoader), _Size()
        documents = [found for node in nodes if (found := _value(node, seen)) is not None]
    except yaml.YAMLError as problem:
        mark = getattr(problem, "problem_mark", None)
        advice = 'Indent with spaces, and put quotes around a value such as "*".'
        raise mismatch("The file is not valid YAML.", advice, mark and mark.line + 1) from None
    except RecursionError:
        raise too_large(flattening.TOO_DEEP) from None
    if not documents:
        raise mismatch("The file is empty.", "Export it again.")
    return flattening.reading(source, "yaml", documents[0] if len(documents) == 1 else documents)


def _value(node: Any, seen: _Size, depth: int = 1) -> Any:
    if depth > flattening.MAX_DEPTH:
        raise too_large(flattening.TOO_DEEP)
    seen.add(node.value if node.id == "scalar" else "")
    if node.id == "scalar":
        if node.tag.endswith(":null"):
            return None
        is_number = not node.style and _NUMBER.fullmatch(node.value)
        return flattening.Number(node.value) if is_number else node.value
    if node.id == "sequence":
        return [_value(item, seen, depth + 1) for item in node.value]
    if any(key.id != "scalar" for key, _ in node.value):
        raise mismatch("A key is not text.", "Put quotes around it.", node.start_mark.line + 1)
    seen.characters += sum(len(key.value) for key, _ in node.value)
    own = flattening.unique(
        [(key.value, _value(item, seen, depth + 1)) for key, item in node.value]
    )
    merged = own.pop("<<", [])
    for base in merged if isinstance(merged, list) else [merged]:
        own = base | own if isinstance(base, dict) else own
    return own
