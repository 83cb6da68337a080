"""The text of a PDF, page by page. Scanned pages and pasted screenshots go through OCR."""

import re
from collections.abc import Iterator
from statistics import mode
from typing import Any

from retrieval.attachments.notes import DAMAGED, ENCRYPTED, NO_TEXT, UnreadableError, past_limit
from retrieval.limits import Limits

SCANNED_PAGES = 10
"""OCR takes seconds for each page."""
_RENDERED_PIXELS = 6_000_000
_FEW_WORDS = 400
_MANY_SCANS = (
    f"only its first {SCANNED_PAGES} scanned pages were read. Send the log as text, or the page with the error"
)


def is_pdf(head: bytes) -> bool:
    return head[:1024].lstrip().startswith(b"%PDF-")


def pdf_pages(data: bytes, limits: Limits) -> Iterator[bytes]:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        raise UnreadableError(ENCRYPTED if "password" in str(error).lower() else DAMAGED) from None
    scans, has_text = 0, False
    for number in range(min(len(document), limits.pdf_pages)):
        page = document[number]
        text = _written_text(page)
        is_picture = _is_picture(page, text)
        scans += is_picture
        for part in _scanned_text(page, limits) if is_picture and scans <= SCANNED_PAGES else [text]:
            has_text = has_text or bool(part.strip())
            yield part.encode(errors="replace")
        page.close()
    if len(document) > limits.pdf_pages:
        raise UnreadableError(past_limit("pdf_pages", limits))
    if scans > SCANNED_PAGES:
        raise UnreadableError(_MANY_SCANS)
    if not has_text:
        raise UnreadableError(NO_TEXT)


def _written_text(page: Any) -> str:
    """PDFs hold positions and few spaces, so indents and wraps are rebuilt as for a screenshot."""
    from retrieval.attachments.layout import Row, lay_out

    characters = page.get_textpage()
    rows, widths, start = [], [], 0
    # A hyphen at the end of a line arrives as U+FFFE, in place of the line end.
    for line in re.split("(?<=[\n\ufffe])", characters.get_text_range()):
        if stripped := line.strip():
            first = min(start + line.index(stripped), characters.count_chars() - 1)
            last = min(first + len(stripped), characters.count_chars()) - 1
            left, bottom, first_right, _ = characters.get_charbox(first, loose=True)
            last_left, _, right, _ = characters.get_charbox(last, loose=True)
            rows.append(Row(stripped.replace("\ufffe", "-"), left, right, -bottom))
            widths += [round(first_right - left), round(right - last_left)]
        start += len(line)
    margin = min((row.left for row in rows), default=0)
    monospaced = bool(widths) and widths.count(mode(widths)) >= 0.75 * len(widths)
    return lay_out(rows, room=page.get_width() - margin, monospaced=monospaced)


def _is_picture(page: Any, text: str) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    if len(text) > _FEW_WORDS:
        return False
    boxes = [image.get_bounds() for image in page.get_objects(filter=[FPDF_PAGEOBJ_IMAGE])]
    return any(right - left > page.get_width() / 3 for left, _, right, _ in boxes)


def _scanned_text(page: Any, limits: Limits) -> Iterator[str]:
    from retrieval.attachments.ocr import read_picture

    width, height = page.get_size()
    scale = (min(_RENDERED_PIXELS, limits.image_pixels) / (width * height)) ** 0.5
    return read_picture(page.render(scale=scale).to_pil())
