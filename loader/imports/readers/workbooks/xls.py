"""Finds the cells to mark in an .xls file, from the records that [MS-XLS] describes."""

from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from struct import unpack_from

import olefile

from loader.imports.readers.workbooks import marks

_BOF, _SHEET, _FORMAT, _STYLE, _PASSWORD = 0x809, 0x85, 0x41E, 0xE0, 0x2F
_NUMBER, _SHORT_NUMBER, _NUMBERS, _FORMULA = 0x203, 0x27E, 0xBD, 0x06
_TEXTS_AND_ERRORS = (0xFD, 0x204, 0xD6, 0x205)
# By sheet, row and column, each from 0.
Marks = dict[tuple[int, int], dict[int, str]]


def cell_marks(data: bytes) -> Marks:
    codes, styles, starts = dict(marks.BUILT_IN), list[str](), list[int]()
    found: Marks = defaultdict(dict)
    extents: dict[int, tuple[int, int]] = defaultdict(lambda: (0, 0))
    formulas, sheet, is_unicode = {}, -1, True
    for at, type_, body in _records(data):
        if type_ == _PASSWORD:
            raise PermissionError
        if type_ == _BOF:
            is_unicode = is_unicode if at else unpack_from("<H", body) == (0x600,)
            sheet = starts.index(at) if at in starts else sheet
        elif type_ == _SHEET:
            starts += unpack_from("<I", body)
        elif type_ == _FORMAT:
            text = body[5:] if is_unicode else body[3:]
            is_wide = is_unicode and body[4] & 1
            codes[unpack_from("<H", body)[0]] = text.decode("utf-16-le" if is_wide else "latin-1")
        elif type_ == _STYLE:
            styles.append(marks.of_format(codes.get(unpack_from("<H", body, 2)[0], "")))
        elif type_ in (_NUMBER, _SHORT_NUMBER, _NUMBERS, _FORMULA, *_TEXTS_AND_ERRORS):
            row, first = unpack_from("<HH", body)
            places = range(4, len(body) - 2, 6) if type_ == _NUMBERS else [4]
            for column, place in enumerate(places, first):
                (style,) = unpack_from("<H", body, place)
                if style < len(styles) and styles[style]:
                    found[sheet, row][column] = styles[style]
            height, width = extents[sheet]
            extents[sheet] = max(height, row + 1), max(width, first + len(places))
            if type_ == _FORMULA:
                formulas[sheet, row, first] = _lacks_result(body)
    marks.check_area(sum(height * width for height, width in extents.values()))
    # One formula may well give empty text, but all of them do only if none was calculated.
    for sheet, row, column in formulas if all(formulas.values()) else ():
        found[sheet, row][column] = marks.UNCALCULATED
    return found


def _lacks_result(formula: bytes) -> bool:
    """Libraries store empty text, or zero with a request to calculate on opening."""
    result, flags = formula[6:14], formula[14]
    return (result[0], result[6:]) == (3, b"\xff\xff") or (not any(result) and bool(flags & 2))


def _records(data: bytes) -> Iterator[tuple[int, int, bytes]]:
    """The offset, type and content of each."""
    with olefile.OleFileIO(BytesIO(data)) as file:
        if file.exists("EncryptedPackage"):
            raise PermissionError
        stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    at = 0
    while at + 4 <= len(stream):
        type_, size = unpack_from("<HH", stream, at)
        yield at, type_, stream[at + 4 : at + 4 + size]
        at += 4 + size
