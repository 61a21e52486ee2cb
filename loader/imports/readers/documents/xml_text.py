"""XML, in the encoding that it declares. No DTD, entity or address in it is ever followed."""

from __future__ import annotations

import copy
import re
from typing import TYPE_CHECKING

from loader.base.errors import printable
from loader.imports.readers import decoding
from loader.imports.readers.base import IncomingFile, Reading, mismatch, too_large
from loader.imports.readers.documents import layouts, schemas

if TYPE_CHECKING:
    from lxml import etree

TITLE = "XML"
# A document is held in memory whole. Within these two limits, that takes less than a gigabyte.
MAX_MB = 100
MAX_NODES = 2_500_000
MAX_DEPTH = 100
MAX_NAMESPACES = 200
_START = re.compile(
    rb"(\xff\xfe|\xfe\xff)?\s*<([?!]|[\w:.-]+(\s+[\w:.-]+\s*=|\s*/>|>\s*<))", re.ASCII
)
_SOAP = ("http://schemas.xmlsoap.org/soap/envelope/", "http://www.w3.org/2003/05/soap-envelope")
_AGAIN = "Download it again, and import it as it came."


def recognises(source: IncomingFile) -> bool:
    return bool(_START.match(source.head[:2000].replace(b"\0", b"")))


def read(source: IncomingFile) -> Reading:
    from lxml import etree

    from loader.imports.readers.documents.xml_paths import XmlPaths

    root, namespaces = _parse(source)
    root = _unwrapped(root)
    # An absolute path starts inside the SOAP envelope.
    top = root if root.getparent() is None else copy.deepcopy(root)
    name, layout = layouts.recognise(source, "xml", lambda own: XmlPaths(top, namespaces, own))
    if not name and not (layout.rows or layout.columns or layout.fields):
        detail = f"Its root element is {printable(etree.QName(root).localname[:60])}."
        raise layouts.unrecognised(source, "xml", detail)
    if layout.schema:
        schemas.check_xml(root, layout.schema)
    return layouts.reading(source, name, layout, XmlPaths(top, namespaces, layout))


def _parse(source: IncomingFile) -> tuple[etree._Element, set[str]]:
    from lxml import etree

    if source.path.stat().st_size > MAX_MB * 1e6:
        raise too_large(f"An XML file can have at most {MAX_MB} MB.")
    encoding = source.given.encoding and "utf-8"
    data = decoding.whole(source).encode() if encoding else source.path.read_bytes()
    if data.count(b"<") + data.count(b'="') + data.count(b"='") > MAX_NODES:
        raise too_large(f"An XML file can have at most {MAX_NODES:,} tags and attributes.")
    parser = etree.XMLPullParser(
        ["start-ns"],
        encoding=encoding,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for start in range(0, len(data), 1 << 20):
            parser.feed(data[start : start + (1 << 20)])
        root = parser.close()
    except etree.XMLSyntaxError as problem:
        # The parser's own message may quote the text.
        first = next(iter(parser.feed_error_log.filter_from_errors()), None)
        fault = first.type_name.removeprefix("ERR_").replace("_", " ").lower() if first else "empty"
        if fault == "resource limit":
            raise too_large("The XML is too deep or has a huge value.", problem.lineno) from None
        raise mismatch(f"The file is not valid XML: {fault}.", _AGAIN, problem.lineno) from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise mismatch("The XML has a DOCTYPE, which is not supported.", "Remove it.")
    if root.xpath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")"):
        raise too_large(f"The document is nested more than {MAX_DEPTH} deep.")
    namespaces = {"", *(str(declared[1]) for _, declared in parser.read_events())}
    if len(namespaces) > MAX_NAMESPACES:
        raise too_large(f"The document has more than {MAX_NAMESPACES} namespaces.")
    return root, namespaces


def _unwrapped(root: etree._Element) -> etree._Element:
    for soap in _SOAP:
        if root.tag == f"{{{soap}}}Envelope" and (body := root.find(f"{{{soap}}}Body")) is not None:
            if (fault := body.find(f"{{{soap}}}Fault")) is not None:
                cause = "The document is a SOAP fault: the request that it answers failed."
                raise mismatch(cause, "Make the request again.", fault.sourceline)
            return body[0] if len(body) == 1 else body
    return root
