"""Marks cells in a copy of an .ods file's XML."""

import re

from loader.imports.readers.workbooks import marks

_NUMBER = re.compile(
    rb"<table:table-cell(?=[^<>]*\s(?:office:value|table:formula)=)([^<>]*?)"
    rb"(?:/>|>((?:[^<]++|<(?!/?table:table-cell))*+)</table:table-cell>)"
)
_COMMENT = re.compile(rb"<office:annotation[\s>].*?(</office:annotation>|\Z)", re.S)
_CODE = re.compile(rb"<text:p>(0\d+)</text:p>")
_REPEATS = rb"""number-%b-repeated=["'](\d+)"""
_CELL = re.compile(rb"<table:(?:covered-)?table-cell")


def marked(data: bytes) -> bytes:
    packed = marks.unpacked(data)
    shared = packed.read("styles.xml") if "styles.xml" in packed.namelist() else b""
    return marks.rewritten(
        packed, lambda name, xml: _marked_content(xml, shared) if name == "content.xml" else xml
    )


def _marked_content(xml: bytes, shared: bytes) -> bytes:
    marks.check_area(sum(map(_area, re.split(rb"<table:table[\s>]", xml))))
    percents = _percent_styles(shared + xml.partition(b"<office:body")[0])

    def mark(cell: re.Match[bytes]) -> bytes:
        tag, shown = cell[1], cell[2] or b""
        value = marks.attribute(b"office:value", tag).decode()
        if not value and not re.search(rb"-value=|<text:p", cell[0]):
            text = marks.marked(marks.UNCALCULATED, "")
        elif not value or b'"error"' in tag:
            return cell[0]
        elif b"percentage" in tag or marks.attribute(b"table:style-name", tag) in percents:
            text = marks.marked(marks.PERCENT, value)
        elif (code := _CODE.fullmatch(shown)) and int(code[1]) == float(value):
            text = marks.marked("0" * len(code[1]), value)
        else:
            return cell[0]
        return (
            b'<table:table-cell table:number-columns-repeated="%b" office:string-value="%b"/>'
            % (marks.attribute(b"table:number-columns-repeated", tag) or b"1", text.encode())
        )

    # The library would run a comment into its cell's text, and drop a tab or a line break.
    xml = re.sub(rb"<text:(tab|line-break)/>", b" ", _COMMENT.sub(b"", xml))
    return _NUMBER.sub(mark, xml)


def _percent_styles(xml: bytes) -> set[bytes]:
    """The names of the percent formats, and of the cell styles that use one."""
    tags = re.findall(rb"<number:percentage-style[^<>]*", xml)
    names = {marks.attribute(b"style:name", tag) for tag in tags}
    for tag in re.findall(rb"<style:style[^<>]*", xml):
        own = marks.attribute(b"style:data-style-name", tag)
        if (own or marks.attribute(b"style:parent-style-name", tag)) in names:
            names.add(marks.attribute(b"style:name", tag))
    return names - {b""}


def _area(table: bytes) -> int:
    """Up to the last filled row and column. Empty ones after them are repeated a million times."""
    line = height = width = 0
    for row in table.split(b"<table:table-row")[1:]:
        line += sum(map(int, re.findall(_REPEATS % b"rows", row))) or 1
        if (end := max(row.rfind(b"office:value"), row.rfind(b"table:formula"))) >= 0:
            filled = row[: row.find(b">", end)]
            repeats = re.findall(_REPEATS % b"columns", filled)
            count = len(_CELL.findall(filled)) + sum(map(int, repeats)) - len(repeats)
            height, width = line, max(width, count)
    return height * width
