"""PDFs: glyphs into lines, lines into reading order, and those into paragraphs."""

from .read import read_pdf

__all__ = ["read_pdf"]
