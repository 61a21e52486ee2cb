"""Writes the same sheets as .xlsx, .xls or .ods. A sheet whose name starts with `_` is hidden."""

import io
from datetime import date
from typing import NamedTuple
from xml.sax.saxutils import escape

import openpyxl
import xlwt

from support.imports import zipped

ERROR, UNCALCULATED = "#N/A", "=1+1"


class Shown(NamedTuple):
    value: float
    number_format: str


def _cells(rows):
    """`rows` is a list of lists, or a dictionary by row and column."""
    if isinstance(rows, list):
        rows = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    for (row, column), cell in rows.items():
        if cell is not None:
            plain = "yyyy-mm-dd" if isinstance(cell, date) else "General"
            yield row, column, *(cell if isinstance(cell, Shown) else (cell, plain))


def xlsx(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name[0] == "_" else "visible"
        for row, column, value, style in _cells(rows):
            sheet.cell(row + 1, column + 1, value).number_format = style
    book.save(data)
    return data.getvalue()


def xls(**sheets):
    book, data = xlwt.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name[0] == "_")
        for row, column, value, style in _cells(rows):
            if value == ERROR:
                sheet.row(row).set_cell_error(column, 0x2A)
            else:
                value = xlwt.Formula(value[1:]) if value == UNCALCULATED else value
                sheet.write(row, column, value, xlwt.easyxf(num_format_str=style))
    book.save(data)
    return data.getvalue()


def ods(**sheets):
    def cell(value, style):
        if value == UNCALCULATED:
            return '<table:table-cell table:formula="of:=1+1"/>'
        typed, text = 'office:value-type="string"', escape(str(value))
        if value == ERROR:
            typed += ' office:string-value="" calcext:value-type="error"'
        elif isinstance(value, date):
            typed = f'office:value-type="date" office:date-value="{value.isoformat()}"'
        elif not isinstance(value, str):
            type_ = "percentage" if style.endswith("%") else "float"
            typed = f'office:value-type="{type_}" office:value="{value!r}"'
            text = text.zfill(0 if style.strip("0") else len(style))
        comment = "<office:annotation><text:p>Check this</text:p></office:annotation>"
        return f"<table:table-cell {typed}>{comment}<text:p>{text}</text:p></table:table-cell>"

    def spaced(filled, tag, unit):
        xml, end = "", 0
        for at, content in sorted(filled.items()):
            xml += f'<table:{tag} table:number-{unit}-repeated="{at - end}"/>' * (at > end)
            xml, end = xml + content, at + 1
        return xml

    body = ""
    for name, rows in sheets.items():
        grid = {}
        for row, column, *content in _cells(rows):
            grid.setdefault(row, {})[column] = cell(*content)
        lines = {
            at: f"<table:table-row>{spaced(cells, 'table-cell', 'columns')}</table:table-row>"
            for at, cells in grid.items()
        }
        body += f'<table:table table:name="{name}" table:style-name="{name[0]}">'
        body += f"{spaced(lines, 'table-row', 'rows')}</table:table>"
    hidden = (
        '<style:style style:name="_" style:family="table">'
        '<style:table-properties table:display="false"/></style:style>'
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{hidden}<office:body><office:spreadsheet>"
            f"{body}</office:spreadsheet></office:body></office:document-content>",
        }
    )
