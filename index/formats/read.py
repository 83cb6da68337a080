"""Choose the reader for a guide. Each is imported when first needed, since some are slow to load."""

import re

from index.decoding import decode_text, looks_binary
from index.formats.tree import Document, UnreadableGuideError

_ESCAPES = re.compile(r"\x1b\[[0-?]{0,20}[@-~]|[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")


def read_document(content: bytes, suffix: str, base: str = "") -> Document:
    """`base` is the guide's web address, if it has one. A suffix that names no format means plain text."""
    if b"%PDF-" in content[:1024] and (suffix == ".pdf" or content.startswith(b"%PDF-")):
        from index.formats.pdf import read_pdf

        return read_pdf(content)
    if suffix == ".pdf":
        raise UnreadableGuideError("it is not a PDF; save it again, or give it the right suffix")
    if looks_binary(content):
        raise UnreadableGuideError("it is not text; save it as Markdown, HTML, PDF, CSV or plain text")
    text = _ESCAPES.sub("", re.sub(r"\r+\n?|\f", "\n", decode_text(content).replace("\xa0", " ")))
    if suffix in (".md", ".markdown", ".mdx"):
        from index.formats.markdown import read_markdown

        return read_markdown(text, base, mdx=suffix == ".mdx")
    if suffix in (".html", ".htm", ".xhtml") or re.match(r"(?i)\s*<(?:!doctype html|html)", text[:1000]):
        from index.formats.html import read_html

        return read_html(text, base)
    if suffix in (".csv", ".tsv"):
        from index.formats.sheet import read_sheet

        return read_sheet(text)
    if suffix in (".rst", ".rest") and text.count("\n") > 2:
        from index.formats.rst import read_rst

        return read_rst(text, base)
    from index.formats.text import read_text

    return read_text(text, base)
