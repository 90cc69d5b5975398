"""One small story, and makers of the files that it arrives in."""

import textwrap
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HEADLINE = "Delmar buys a shipyard in Malmö"
PARAGRAPHS = [
    "The shipping group Delmar has bought the oldest yard in Sweden from Ana Roe, who founded it with a loan "
    "from the European Investment Bank and ran it for thirty years. The price was not disclosed.",
    "Bo Lindqvist, who leads the Harbour Workers Union, said that the sale would save four hundred jobs in "
    "the city. He has asked the Ministry of Trade to approve it before the winter.",
    "Delmar will move its head office to Jyväskylä next year. Its rival Norvik Lines had bid for the yard "
    "too, but withdrew in April after talks with the Baltic Credit Fund broke down.",
]
TEXT = "\n\n".join([HEADLINE, *PARAGRAPHS])
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def put(text, x, y, size=10, matrix="1 0 0 1"):
    """Draws text in Courier, whose letters are 0.6 of its size wide. y runs from the top."""
    return f"BT /F {size} Tf {matrix} {x} {792 - y} Tm <{text.encode('cp1252').hex()}> Tj ET\n"


def lines_of(paragraphs, width, indent=""):
    """Paragraphs are indented, or else set apart by an empty line."""
    wrapped = [textwrap.wrap(paragraph, width, initial_indent=indent) for paragraph in paragraphs]
    return [line for lines in wrapped for line in (lines if indent else [*lines, ""])]


def column(lines, x=72, y=130, size=10):
    return [
        put(line.strip(), x + 0.6 * size * (len(line) - len(line.lstrip())), y + 1.2 * size * row, size)
        for row, line in enumerate(lines)
        if line
    ]


def pdf(*pages, title="", letters=None, trailer=""):
    """Each page is a list of drawing commands. `letters` says what some codes stand for."""

    def stream(text):
        packed = zlib.compress(text.encode())
        return b"<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream" % (len(packed), packed)

    pairs = "".join(
        f"<{code:02x}> <{to.encode('utf-16-be').hex()}>\n" for code, to in (letters or {}).items()
    )
    kids = " ".join(f"{6 + 2 * number} 0 R" for number in range(len(pages)))
    mapped = "/ToUnicode 5 0 R" if letters else ""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        f"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding{mapped}>>",
        f"<</Title <{title.encode('utf-16').hex()}>/CreationDate(D:20240102030405Z)>>",
        stream(f"begincmap {len(letters or {})} beginbfchar\n{pairs}endbfchar endcmap"),
    ]
    for number, page in enumerate(pages):
        box = "/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
        objects += [f"<</Type/Page/Parent 2 0 R{box}/Contents {7 + 2 * number} 0 R>>", stream("".join(page))]
    data, places = b"%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        places += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body if isinstance(body, bytes) else body.encode())
    count = len(objects) + 1
    end = f"trailer<</Size {count}/Root 1 0 R/Info 4 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF"
    return data + f"xref\n0 {count}\n0000000000 65535 f \n{places}{end}".encode()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts, properties=""):
    inside = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f"<w:p><w:pPr>{properties}</w:pPr>{inside}</w:p>"


def docx(body, prolog="", **parts):
    names = f'xmlns:w="{WORD}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(
                ZipInfo(f"word/{name}.xml"), f"{prolog}<w:{name} {names}>{xml}</w:{name}>", ZIP_DEFLATED
            )
    return file.getvalue()


def page(head="", body=""):
    story = "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
    article = body or f"<article><h1>{HEADLINE}</h1>{story}</article>"
    return f"<!doctype html><html><head><title>{HEADLINE}</title>{head}</head><body>{article}</body></html>"


def rss(*items, channel="<title>The Courier</title>"):
    listed = "".join(f"<item>{item}</item>" for item in items)
    names = (
        'xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/"'
    )
    return f'<rss version="2.0" {names}><channel>{channel}{listed}</channel></rss>'


def saved(folder, content, name="story"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
