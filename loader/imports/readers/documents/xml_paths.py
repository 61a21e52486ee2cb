"""XPath 1.0, with prefixes that may each stand for several namespaces, or for none."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from lxml import etree

from loader.base.errors import Code, LoaderError
from loader.base.layout import Layout
from loader.imports.readers.documents import layouts
from loader.imports.readers.headers import JOINT

_NAME = re.compile(r"""'[^']*'|"[^"]*"|([A-Za-z_][\w.-]*):(?!:)([\w.-]+|\*)""")


@dataclass
class XmlPaths:
    root: etree._Element
    # The namespaces that the document uses.
    namespaces: set[str]
    layout: Layout

    def has(self, path: str) -> bool:
        return bool(self._compiled(path)(self.root))

    def rows(self, path: str | None) -> Iterator[tuple[int, etree._Element]]:
        found = self._compiled(path or ".")(self.root)
        if not isinstance(found, list) or not all(map(etree.iselement, found)):
            raise _fault(path, "does not lead to elements")
        return ((element.sourceline or at, element) for at, element in enumerate(found, 1))

    def text(self, path: str) -> Callable[[etree._Element], str]:
        evaluate = self._compiled(path)

        def text(row: etree._Element) -> str:
            found = evaluate(row)
            if isinstance(found, list):
                return JOINT.join(filter(None, map(_text, found)))
            if isinstance(found, float):
                if not found.is_integer() or abs(found) > 1e15:
                    raise _fault(path, "does arithmetic, which is only exact in `sql`")
                return str(int(found))
            return str(found).lower() if isinstance(found, bool) else str(found)

        return text

    def refuse_unread(self, paths: list[str | None]) -> None:
        if not any(self.has(path or ".") for path in paths):
            raise layouts.nothing_at_rows()

    def _compiled(self, path: str) -> Callable[[etree._Element], Any]:
        bound: dict[str, str] = {}
        variables: dict[str, Any] = {}

        def widened(name: re.Match[str]) -> str:
            if name[1] not in self.layout.namespaces:
                return name[0]
            found = self._meant_by(name[1])
            if len(found) == 1 and found[0]:
                bound[name[1]] = found[0]
                return name[0]
            # Variables keep the document's text from becoming part of an expression.
            each = {f"{name[1]}.{at}": uri for at, uri in enumerate(found)}
            variables.update(each)
            tests = " or ".join(f"namespace-uri() = ${variable}" for variable in each)
            local = "" if name[2] == "*" else f"[local-name() = '{name[2]}']"
            return f"*{local}[{tests or 'false()'}]"

        try:
            expression = _NAME.sub(widened, path)
            xpath = etree.XPath(expression, namespaces=bound, regexp=False, smart_strings=False)
        except (etree.XPathError, ValueError):
            raise _fault(path, "is not XPath 1.0") from None

        def evaluate(row: etree._Element) -> Any:
            try:
                return xpath(row, row=row, **variables)
            except etree.XPathError:
                raise _fault(path, "has a prefix or a function that is not declared") from None

        return evaluate

    def _meant_by(self, prefix: str) -> list[str]:
        declared = self.layout.namespaces[prefix]
        patterns = [declared] if isinstance(declared, str) else declared
        return sorted(uri for uri in self.namespaces if any(fnmatchcase(uri, p) for p in patterns))


def _text(node: Any) -> str:
    if not etree.iselement(node):
        return str(node).strip()
    return JOINT.join(filter(None, (piece.strip() for piece in node.itertext())))


def _fault(path: str | None, fault: str) -> LoaderError:
    advice = "Correct the layout: see docs/own-inputs.md."
    return LoaderError(Code.USAGE_INVALID, f"The path `{path}` {fault}.", advice=advice)
