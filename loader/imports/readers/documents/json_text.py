"""JSON and JSON Lines. No number passes through a float."""

import json
import re
from typing import Any

from loader.base.layout import in_force
from loader.imports.readers import decoding, formats
from loader.imports.readers.base import IncomingFile, Reading, mismatch, too_large
from loader.imports.readers.documents import flattening, schemas

TITLE = "JSON"
# A document is held in memory whole. Within these two limits, that takes less than a gigabyte.
MAX_MB = 100
MAX_VALUES = 3_000_000
_GAP = re.compile(r"\s*")
_WIDE = re.compile("[\U00010000-\U0010ffff]+")
_DECODER = json.JSONDecoder(
    parse_float=flattening.Number,
    parse_int=flattening.Number,
    parse_constant=str,
    object_pairs_hook=flattening.unique,
)


def recognises(source: IncomingFile) -> bool:
    suffix, found = source.path.suffix.lower(), formats.of(source.head)
    if "yaml" in source.kind.readers and suffix in (".yaml", ".yml"):
        return False
    return found is formats.JSON or (not found and suffix in (".json", ".jsonl", ".ndjson"))


def read(source: IncomingFile) -> Reading:
    if source.path.stat().st_size > MAX_MB * 1e6:
        raise too_large(f"A JSON file can have at most {MAX_MB} MB.")
    try:
        text = "".join(map(_narrow, decoding.chunks(source)))
        # A list or an object costs about as much memory as two values.
        if text.count(",") + 2 * (text.count("{") + text.count("[")) > MAX_VALUES:
            raise too_large(f"A JSON file can have at most {MAX_VALUES:,} values.")
        documents, spans = _documents(text)
        found = flattening.reading(
            source, "json", documents[0] if len(documents) == 1 else documents
        )
        if schema := in_force(source.kind.layouts, found.layout, source.given).schema:
            schemas.check_json(text, spans, schema)
        return found
    except json.JSONDecodeError as problem:
        cause = f"The file is not valid JSON at character {problem.colno} of the line."
        advice = "Look for a missing quote or bracket, a comma too many, or a comment."
        raise mismatch(cause, advice, problem.lineno) from None
    except RecursionError:
        raise too_large(flattening.TOO_DEEP) from None


def _narrow(chunk: str) -> str:
    """Escape any emoji, since one would make Python use four bytes for every character."""
    return chunk if chunk.isascii() else _WIDE.sub(lambda found: json.dumps(found[0])[1:-1], chunk)


def _documents(text: str) -> tuple[list[Any], list[slice]]:
    documents: list[Any] = []
    spans, at = [], 0
    while (gap := _GAP.match(text, at)) and (gap.end() < len(text) or not documents):
        document, at = _DECODER.raw_decode(text, gap.end())
        documents.append(document)
        if len(documents) > MAX_VALUES // 3:
            raise too_large(f"A file of JSON Lines can have at most {MAX_VALUES // 3:,} lines.")
        spans.append(slice(gap.end(), at))
    return documents, spans
