"""A small story in every format that takes a library of its own to read."""

import bz2
from pathlib import Path
from zipfile import ZipFile

STORY = (
    "Ana Roe founded Delmar, which has sued Kestrel Marine.\n\n"
    "Kenyan striker Otieno Wafula scored twice on Saturday."
)
# Each format has a firm of its own, by which the search must find it.
FIRMS = {
    "page": "Norvik",
    "pdf": "Halden",
    "docx": "Brevik",
    "md": "Tromsa",
    "feed": "Oskarn",
    "cp1252": "Jyväskylä",
}
GRAPHS = ("linked.ttl.bz2", "sheet.xlsx")


def report(kind: str) -> str:
    return (
        f"The shipping group {FIRMS[kind]} has bought the oldest yard in Sweden from Ana Roe, who ran it for "
        "thirty years. The price was not disclosed, but the sale is said to save four hundred jobs in the "
        "city. The Ministry of Trade has been asked to approve it before the winter, when work is scarce."
    )


def page() -> bytes:
    head = '<title>A yard is sold</title><meta property="article:published_time" content="2024-05-06">'
    body = f"<article><h1>A yard is sold</h1><p>{report('page')}</p></article>"
    return f"<!doctype html><html><head>{head}</head><body>{body}</body></html>".encode()


def write_articles(folder: Path) -> None:
    import typst

    folder.mkdir()
    (folder / "printed.pdf").write_bytes(typst.compile(report("pdf").encode()))
    (folder / "notes.md").write_text(f"# A yard is sold\n\n{report('md')}\n", "utf-8")
    (folder / "old.txt").write_text(report("cp1252"), "cp1252")
    with ZipFile(folder / "letter.docx", "w") as document:
        document.writestr(
            "word/document.xml",
            '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
            f"<w:body><w:p><w:r><w:t>{report('docx')}</w:t></w:r></w:p></w:body></w:document>",
        )


def write_feed(file: Path) -> None:
    entry = f"<title>A yard is sold</title><description>{report('feed')}</description>"
    file.write_text(f'<rss version="2.0"><channel><title>News</title><item>{entry}</item></channel></rss>')


def write_graphs(folder: Path) -> None:
    from openpyxl import Workbook  # type: ignore[import-untyped, unused-ignore]

    triple = b"<http://example.org/Norvik> <http://example.org/owns> <http://example.org/Halden> .\n"
    (folder / GRAPHS[0]).write_bytes(bz2.compress(triple))
    book = Workbook()
    for row in (("head", "relation", "tail"), ("Brevik", "owns", "Tromsa")):
        book.worksheets[0].append(row)
    book.save(folder / GRAPHS[1])
