"""Marks cells in a copy of an .xlsx file's XML. A pattern finds them, since parsing is slow."""

import re
import zipfile
from functools import reduce

from lxml import etree

from loader.imports.readers import formats
from loader.imports.readers.base import mismatch
from loader.imports.readers.workbooks import marks

_SHEET = re.compile(rb"<(\w+:|)sheetData[\s>]")
_VALUE = re.compile(rb"<(?:\w+:)?v(?:\s[^>]*)?(?:/>|>([^<]*))")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")
_FILLED = rb""" r=["']%b["'][^<>]*+(?<!/)>(?!</)"""
# A sheet with neither a column past Z nor a millionth row is within the limit on cells.
_FAR = re.compile(_FILLED % rb"(?:[A-Z]{2,}\d+|[A-Z]\d{7,})")
_PLACE = re.compile(_FILLED % rb"([A-Z]+)(\d+)")


def marked(data: bytes) -> bytes:
    packed = marks.unpacked(data)
    # The library would read this format too, but none of its cells would be marked.
    if any(name.lower().endswith("workbook.bin") for name in packed.namelist()):
        raise mismatch("The file is a binary workbook (.xlsb), which is not read.", formats.RESAVE)
    styles = _styles(packed)
    # Some libraries store 0 for every formula, and ask Excel to calculate them on opening.
    is_stale = bool(re.search(rb"fullCalcOnLoad=.(1|true)", _part(packed, "workbook.xml")))
    return marks.rewritten(packed, lambda _, xml: _marked_sheet(xml, styles, is_stale))


def _part(packed: zipfile.ZipFile, name: str) -> bytes:
    fitting = (each for each in packed.namelist() if re.split(r"[/\\]", each.lower())[-1] == name)
    return next(map(packed.read, fitting), b"<none/>")


def _styles(packed: zipfile.ZipFile) -> dict[bytes, str]:
    """The mark of each cell style that has one, by the style's number."""
    root = etree.fromstring(_part(packed, "styles.xml"), etree.XMLParser(resolve_entities=False))
    codes = marks.BUILT_IN | {
        int(each.get("numFmtId", 0)): each.get("formatCode", "")
        for each in root.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        b"%d" % at: mark
        for at, style in enumerate(root.iterfind("{*}cellXfs/{*}xf"))
        if (mark := marks.of_format(codes.get(int(style.get("numFmtId", 0)), "")))
    }


def _marked_sheet(xml: bytes, styles: dict[bytes, str], is_stale: bool) -> bytes:
    if not (start := _SHEET.search(xml)):
        return xml
    prefix = start[1]
    if _FAR.search(xml):
        marks.check_area(_area(xml))

    def mark(cell: re.Match[bytes]) -> bytes:
        tag, content = cell.groups()
        type_, stored = marks.attribute(b"t", tag), _VALUE.search(content)
        value, is_number = stored and (stored[1] or b"").strip(), type_ in (b"", b"n")
        is_missing = value is None and type_ != b"inlineStr"
        is_void = is_number and (not value or (is_stale and value == b"0"))
        if _FORMULA.search(content) and (is_missing or is_void):
            text = marks.marked(marks.UNCALCULATED, "")
        elif is_number and value and (style := styles.get(marks.attribute(b"s", tag) or b"0")):
            text = marks.marked(style, value.decode())
        else:
            return cell[0]
        place = b' r="%b"' % found if (found := marks.attribute(b"r", tag)) else b""
        return b'<c%b t="str"><v>%b</v></c>' % (place, text.encode())

    wanted = [rb"[^<>]*+>\s*<%bf[\s/>]" % prefix] if re.search(rb"<%bf[\s/>]" % prefix, xml) else []
    if styles:
        # A cell that names no style has the first.
        wanted += [b"" if b"0" in styles else rb"""[^<>]*?\ss=["'](?:%b)["']""" % b"|".join(styles)]
    if not wanted:
        return xml
    tag = rb"<%bc(?=[\s>])(?=%b)([^<>]*+)(?<!/)>" % (prefix, b"|".join(wanted))
    return re.sub(tag + rb"((?:[^<]++|<(?!/?%bc[\s>]))*+)</%bc>" % (prefix, prefix), mark, xml)


def _area(xml: bytes) -> int:
    columns, height = set(), 0
    for found in _PLACE.finditer(xml):
        columns.add(found[1])
        height = max(height, int(found[2]))
    last = max(columns, key=lambda letters: (len(letters), letters))
    return height * reduce(lambda width, letter: width * 26 + letter - 64, last, 0)
