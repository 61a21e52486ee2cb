"""Writes statements as PDFs, with ReportLab's own table layout."""

import io

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

_TEXT = ParagraphStyle("text", fontSize=9, leading=11)


def table(rows, widths, *style, wrapped=(), figures=1, repeats=True):
    """The last `figures` columns are set to the right, and those in `wrapped` wrap."""
    body = [
        [Paragraph(cell, _TEXT) if at in wrapped else cell for at, cell in enumerate(row)]
        for row in rows[1:]
    ]
    always = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 9, 11),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 9, 11),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("ALIGN", (-figures, 1), (-1, -1), "RIGHT"),
    ]
    return Table([rows[0], *body], widths, style=[*always, *style], repeatRows=int(repeats))


def everywhere(command, *values):
    return (command, (0, 0), (-1, -1), *values)


def pdf(*parts, footer="Page {page}", **options):
    """A part that is text is a paragraph."""

    def frame(canvas, document):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(72, 40, "Fjord Lodge Ltd, company 0412 7781. Printed 01/09/2026")
        canvas.drawRightString(520, 40, footer.format(page=document.page))

    story = []
    for part in parts:
        story += [Paragraph(part, _TEXT) if isinstance(part, str) else part, Spacer(1, 14)]
    document = SimpleDocTemplate(data := io.BytesIO(), invariant=True, **options)
    document.build(story, onFirstPage=frame, onLaterPages=frame)
    return data.getvalue()
