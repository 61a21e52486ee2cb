"""Turns a JSON document into XML elements, so that one layout reads a message in either format."""

import re
from itertools import count
from typing import Any

from lxml import etree

from loader.base.layout import Layout
from loader.imports.readers.base import too_large
from loader.imports.readers.documents.xml_paths import XmlPaths

# The name of the root, and of each item if the root is a list.
ROOT = "document"
# Each value becomes several nodes.
MAX_VALUES = 500_000
# Where converters put the text of an element that has attributes too.
_TEXT = {"#text", "$t", "_", "_text", "value", "Value"}
_ATTRIBUTES = {"$", "_attributes", "@attributes"}
_KEY = re.compile(r"(@_?|-)?(?:[\w.-]+:)?([A-Za-z_][\w.-]*)", re.ASCII)
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Rendering:
    def __init__(self, document: Any, max_depth: int) -> None:
        self.root, self.max_depth, self._count = etree.Element(ROOT), max_depth, count()
        self._fill(self.root, document if isinstance(document, dict) else {ROOT: document}, 0)

    def paths(self, layout: Layout) -> XmlPaths:
        return XmlPaths(self.root, {""}, layout)

    def _fill(self, element: etree._Element, values: dict[str, Any], depth: int) -> None:
        """A plain value is both an attribute and a child, since JSON does not say which it was."""
        if depth > self.max_depth:
            raise too_large(f"The document is nested more than {self.max_depth} deep.")
        for key, value in values.items():
            is_plain = isinstance(value, str | bool)
            if key in _TEXT and is_plain:
                element.text = _text(value)
            elif key in _ATTRIBUTES and isinstance(value, dict):
                self._fill(element, {f"@{name}": own for name, own in value.items()}, depth + 1)
            elif named := _KEY.fullmatch(key):
                if is_plain and named[2] != "xmlns":
                    element.set(named[2], _text(value))
                for item in [] if named[1] else value if isinstance(value, list) else [value]:
                    if next(self._count) > MAX_VALUES:
                        raise too_large(f"This input reads at most {MAX_VALUES:,} values of JSON.")
                    if isinstance(item, dict):
                        self._fill(etree.SubElement(element, named[2]), item, depth + 1)
                    elif isinstance(item, str | bool):
                        etree.SubElement(element, named[2]).text = _text(item)


def _text(value: str | bool) -> str:
    return _NOT_IN_XML.sub(" ", value) if isinstance(value, str) else str(value).lower()
