"""Takes the text from a PDF, and refuses one that is scanned, locked or incomplete."""

import logging
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from typing import Any

import pdfplumber
import pypdfium2 as pdfium
import pypdfium2.raw as constants
from pdfplumber.utils.text import LIGATURES

from loader.base.errors import LoaderError
from loader.imports.readers import formats
from loader.imports.readers.base import mismatch, too_large
from loader.imports.readers.pdf.lines import LINES_A_PAGE, PAGE_NUMBER, Document, Line, Phrase, Word

MAX_PAGES = 200
MAX_LETTERS = 50_000
# A picture of less than this share of a page is taken for a logo.
_SMALL = 0.08
Letter = dict[str, Any]


@lru_cache(1)
def read(data: bytes) -> Document:
    """The result is kept, since a file is opened again for each answer that is tried."""
    # The library's warnings can quote the file.
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise too_large(f"The PDF has more than {MAX_PAGES} pages.")
            pictured = [_pictured(page, number) for number, page in enumerate(document, 1)]
        with pdfplumber.open(BytesIO(data)) as opened:
            pages = [_lines(page) for page in opened.pages]
        for number, (lines, share) in enumerate(zip(pages, pictured, strict=True), 1):
            # A letterhead can fill a page too, but then the page has figures or paragraphs as text.
            has_figures = any(line.has_values and line.phrases[1:] for line in lines)
            is_bare = not has_figures and sum(len(line.text) for line in lines) < 300
            if (share >= _SMALL and not lines) or (share > 0.25 and is_bare):
                raise _scanned(number)
    except (LoaderError, MemoryError):
        raise
    except Exception as problem:
        if getattr(problem, "err_code", None) == constants.FPDF_ERR_PASSWORD:
            advice = "Open it with the password, and save or print a copy that has none."
            raise mismatch("The PDF is locked with a password.", advice) from None
        raise mismatch("The PDF is damaged or cut short.", "Download it again.") from None
    _refuse_missing_pages(pages)
    return Document(pages, [at for at, share in enumerate(pictured, 1) if share > _SMALL])


def _scanned(page: int) -> LoaderError:
    cause = f"Page {page} of the PDF is a scan or a picture, and only text is read."
    return mismatch(cause, formats.INSTEAD_OF_PDF)


def _pictured(page: Any, number: int) -> float:
    """The share of the page that pictures cover. Text drawn as shapes counts as a small one."""
    area, letters = 0.0, page.get_textpage().count_chars()
    if letters > MAX_LETTERS:
        raise too_large(f"Page {number} of the PDF has more than {MAX_LETTERS:,} letters.")
    unseen = shown = shapes = 0
    for drawn in page.get_objects():
        if drawn.type == constants.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = drawn.get_bounds()
            area += (right - left) * (top - bottom)
        elif drawn.type == constants.FPDF_PAGEOBJ_TEXT:
            mode = constants.FPDFTextObj_GetTextRenderMode(drawn)
            unseen += mode == constants.FPDF_TEXTRENDERMODE_INVISIBLE
            shown += mode != constants.FPDF_TEXTRENDERMODE_INVISIBLE
        else:
            shapes += 1
    # Character recognition lays its guesses, unseen, over a scan.
    if unseen > shown:
        raise _scanned(number)
    return float(area / (page.get_width() * page.get_height())) or _SMALL * (shapes > 20)


def _refuse_missing_pages(pages: list[list[Line]]) -> None:
    for lines in pages:
        for found in filter(None, (PAGE_NUMBER.search(line.text) for line in lines)):
            if int(found[2] or 0) > len(pages):
                cause = f"The PDF says that it has {int(found[2])} pages, but it has {len(pages)}."
                raise mismatch(cause, "Download the whole document.")


def _lines(page: Any) -> list[Line]:
    # A watermark is slanted, or far larger than any text.
    letters = [c for c in page.chars if c["upright"] and c["size"] < 40 and not _is_slanted(c)]
    if len(page.chars) - len(letters) > max(200, len(letters)):
        advice = "Turn it upright in a PDF viewer, and save it."
        raise mismatch(f"The text on page {page.page_number} of the PDF is sideways.", advice)
    across = [e["top"] for e in page.horizontal_edges if e["width"] > 20]
    upright = [(e["x0"], e["top"], e["bottom"]) for e in page.vertical_edges]
    page.close()
    # Some programs make text bold by printing it twice.
    runs = {
        (phrase.text, round(phrase.left / 2), round(first["top"] / 2)): (phrase, first, order)
        for order, (phrase, first) in enumerate(_phrases(letters))
    }
    lines: list[Line] = []
    for phrase, first, order in sorted(runs.values(), key=lambda run: run[1]["bottom"]):
        if "(cid:" in phrase.text:
            cause = f"Page {page.page_number} of the PDF has a font whose letters cannot be read."
            raise mismatch(cause, formats.INSTEAD_OF_PDF)
        if not lines or first["bottom"] - lines[-1].bottom > 0.35 * first["height"]:
            number = page.page_number * LINES_A_PAGE + len(lines) + 1
            lines.append(Line(number, [], first["top"], first["bottom"], is_bold=True))
        lines[-1].phrases.append(phrase)
        lines[-1].printed.append(order)
        lines[-1].is_bold &= "bold" in str(first["fontname"]).lower()
    if len(lines) >= LINES_A_PAGE:
        raise too_large(f"Page {page.page_number} of the PDF has {LINES_A_PAGE:,} lines or more.")
    for line in lines:
        line.phrases.sort(key=lambda phrase: phrase.left)
        line.rules = [x for x, top, bottom in upright if top < line.top + line.size / 2 < bottom]
    for above, line in pairwise(lines):
        if not any(above.top + above.size / 2 < y < line.top + line.size / 2 for y in across):
            line.gap = line.top - above.bottom
    return lines


def _is_slanted(letter: Letter) -> bool:
    return bool(abs(letter["matrix"][1]) > 0.1 * abs(letter["matrix"][0]))


def _phrases(letters: list[Letter]) -> Iterator[tuple[Phrase, Letter]]:
    """Each with its first letter. The order of printing keeps overlapping texts apart.

    Cells can be closer than words, so on a page that prints spaces only they join words.
    """
    has_spaces = any(letter["text"].isspace() for letter in letters)
    words: list[Word] = []
    first: Letter = {}
    spaces, end = 0, 0.0
    for letter in letters:
        text: str = LIGATURES.get(letter["text"]) or letter["text"]
        left, right, size = letter["x0"], letter["x1"], letter["height"]
        gap, end = (left - end) / (size or 1), right
        is_level = bool(words) and abs(letter["bottom"] - first["bottom"]) < 0.35 * size
        if text.isspace():
            spaces += 1 if is_level and -0.5 < gap < 0.5 else 2
            continue
        reach = 0.11 if has_spaces and not spaces else 0.45
        if not is_level or spaces > 1 or not -0.4 < gap < reach:
            if words:
                yield Phrase(words), first
            words, first = [], letter
        if words and not spaces and gap < 0.15:
            words[-1] = Word(words[-1].text + text, words[-1].left, right)
        else:
            words.append(Word(text, left, right))
        spaces = 0
    if words:
        yield Phrase(words), first
