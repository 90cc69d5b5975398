import subprocess
import sys
import textwrap

import pytest

from article_files import HEADLINE, PARAGRAPHS, TEXT, docx, page, paragraph, run, saved
from newspath_engine.articles import article_from_text, limits, read_article
from newspath_engine.errors import NewspathError

STYLES = (
    '<w:style w:styleId="Rubrik"><w:name w:val="Title"/></w:style>'
    '<w:style w:styleId="Aside"><w:name w:val="Aside"/><w:rPr><w:vanish/></w:rPr></w:style>'
)
BOX = f"<w:txbxContent>{paragraph('In a box.')}</w:txbxContent>"
DELETED_END = "<w:rPr><w:del/></w:rPr>"


def row(*cells, properties=""):
    return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr>"


@pytest.fixture
def read(tmp_path):
    return lambda content, name="story": read_article(saved(tmp_path, content, name))


def test_word_title_and_date(read):
    title = paragraph(HEADLINE, properties='<w:pStyle w:val="Rubrik"/>')
    body = "".join(map(paragraph, ["7 May 2015", *PARAGRAPHS]))
    article = read(docx(paragraph("Business") + title + body, styles=STYLES, header1=paragraph("Draft")))
    assert article.text.split("\n\n") == [HEADLINE, "Business", "7 May 2015", *PARAGRAPHS]
    assert (article.title, article.published) == (HEADLINE, "2015-05-07")


WORD_CASES = {
    "changes": (
        paragraph(
            "Roe ",
            "<w:del><w:r><w:delText>sold</w:delText><w:br/></w:r></w:del>",
            f"<w:ins>{run('won')}</w:ins>",
        ),
        ["Roe won"],
    ),
    "moved": (
        paragraph(f"<w:moveFrom>{run('Roe')}</w:moveFrom>Bo <w:moveTo>{run('Roe')}</w:moveTo>"),
        ["Roe"],
    ),
    "joined": (paragraph("Ana ", properties=DELETED_END) + paragraph("Roe"), ["Ana Roe"]),
    "link": (paragraph("See ", f"<w:hyperlink>{run('Del')}{run('mar')}</w:hyperlink>"), ["See Delmar"]),
    "field": (paragraph("<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>", "Delmar"), ["Delmar"]),
    "hidden": (
        paragraph(
            run("a", "<w:vanish/>"),
            run("b", '<w:rStyle w:val="Aside"/>'),
            run("Roe", '<w:vanish w:val="0"/>'),
        ),
        ["Roe"],
    ),
    "marks": (
        paragraph("Rolls", "<w:r><w:noBreakHyphen/></w:r>", "Royce", "<w:r><w:tab/></w:r>", "won"),
        ["Rolls-Royce won"],
    ),
    "control": (f"<w:sdt><w:sdtContent>{paragraph('Delmar')}</w:sdtContent></w:sdt>", ["Delmar"]),
    "table": (
        f"<w:tbl>{row(paragraph('Roe'), paragraph('Oslo'))}"
        f"{row(paragraph('Bo'), properties='<w:del/>')}</w:tbl>",
        ["Roe | Oslo"],
    ),
    "layout": (f"<w:tbl>{row(paragraph('One.') + paragraph('Two.'))}</w:tbl>", ["One.", "Two."]),
    "box": (
        paragraph("Ana ", f"<w:r><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></w:r>", "Roe"),
        ["Ana Roe", "In a box."],
    ),
    "note": (paragraph("Roe", '<w:r><w:footnoteReference w:id="2"/></w:r>'), ["Roe", "Note 2."]),
}


@pytest.mark.parametrize(("body", "expected"), WORD_CASES.values(), ids=WORD_CASES)
def test_word_gives_what_a_reader_sees(read, body, expected):
    notes = "".join(f'<w:footnote w:id="{n}">{paragraph(f"Note {n}.")}</w:footnote>' for n in (1, 2))
    assert read(docx(body, styles=STYLES, footnotes=notes)).text.split("\n\n") == expected


def test_word_reads_no_other_file(read, tmp_path):
    prolog = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{saved(tmp_path, "Secret", "secret.txt").as_uri()}">]>'
    assert read(docx(paragraph("Roe&x;"), prolog)).text == "Roe"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (docx(paragraph("a" * 200_000)), "once unpacked"),
        (docx("<w:p/>" * 2000), "elements"),
        (docx(paragraph("Roe"))[:-30], "damaged"),
        (docx(paragraph("<w:r><w:drawing/></w:r>")), "pictures"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_word_refusals(read, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    monkeypatch.setattr(limits, "MAX_WORD_ELEMENTS", 1000)
    with pytest.raises(NewspathError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("**Ana** _Roe_ ~~sold~~ left [Delmar](https://x.example/a_b).", ["Ana Roe left Delmar."]),
        ("[Roe][1] won.[^n] ![A yard](a.png)\n\n[1]: https://x.example", ["Roe won."]),
        (
            "> Roe &amp; Bo\n> Lund won\\*\n\n---\n\n- Oslo\n- `Bergen`",
            ["Roe & Bo Lund won*", "Oslo", "Bergen"],
        ),
        ("| Name | Town |\n| --- | --- |\n| Roe | Oslo |", ["Name | Town", "Roe | Oslo"]),
        ("<!-- draft -->\n<p>Roe <script>x()</script>won.</p>", ["Roe won."]),
        ("    *Roe* left [[Delmar AB|Delmar]] for Rolls-\nRoyce.", ["Roe left Delmar for Rolls-Royce."]),
        ("By Eva Lund\nMay 7, 2015\nRoe won.", ["By Eva Lund", "May 7, 2015", "Roe won."]),
    ],
)
def test_markdown_loses_its_markup(read, markdown, expected):
    assert read(markdown, "story.MD").text.split("\n\n") == expected


def test_markdown_front_matter(read):
    front = (
        f'title: "{HEADLINE}"\ndate: 2015-05-07\ncreated: 2024-01-02\nsource: https://www.courier.example/a'
    )
    article = read(f"---\n{front}\n---\n# {TEXT}".replace("\n", "\r\n"), "story.md")
    assert (article.title, article.text, article.published) == (HEADLINE, TEXT, "2015-05-07")
    assert (article.publisher, article.address) == ("courier.example", "https://www.courier.example/a")


@pytest.mark.parametrize("name", ["story.txt", "story.md"])
def test_wrapping_at_any_width_changes_nothing(read, name):
    more = [
        "European Investment Bank President Nadia Berg and Trade Minister Olof Ek met on April 24. "
        "He called it a six-party, day-to-day effort - The Courier said so - by a London-based firm.",
        "A Russian-chaired panel heard Dr. Roe say: “We won. It was close.” Nobody from Norvik Lines came.",
    ]
    paragraphs = [f"{HEADLINE} From Its Founder After Norvik Lines Withdraws", *PARAGRAPHS, *more]
    if name.endswith(".md"):  # where a dash that opens a line makes a list
        paragraphs = [text.replace(" - ", " – ") for text in paragraphs]
    for width in range(36, 90):
        wrapped = "\n\n".join(textwrap.fill(text, width) for text in paragraphs)
        assert read(wrapped, name).text.split("\n\n") == paragraphs, width


@pytest.mark.parametrize(
    ("lines", "published"),
    [
        (["Thursday, May 7, 2015"], "2015-05-07"),
        (["By Eva Lund | 7th Sept. 2015, 14:05 GMT"], "2015-09-07"),
        (["March 4, 2024", "Published: 2015-05-07"], "2015-05-07"),
        (["Published May 7, 2015 · Updated May 9, 2015"], "2015-05-07"),
        (["Updated May 9, 2015"], ""),
        (["March 4, 2024", "May 7, 2015"], ""),
        (["01/02/2024"], ""),
        (["February 30, 2015"], ""),
        (["© 2015 The Courier"], ""),
        (["It opened on May 7, 2015."], ""),
        ([*PARAGRAPHS, "May 7, 2015"], ""),
    ],
)
def test_a_date_in_the_text_is_never_guessed(lines, published):
    assert article_from_text("\n\n".join([HEADLINE, *lines, *PARAGRAPHS])).published == published


def record(json):
    return f'<script type="application/ld+json">{json}</script>'


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (
            '<meta property="article:published_time" content="2015-05-07T23:30:00-08:00">',
            ("2015-05-07", "", ""),
        ),
        (
            record(
                '{"@graph": [{"@type": "NewsArticle", "datePublished": "2015-05-07", '
                '"publisher": {"name": "A &amp; B"}}]}'
            ),
            ("2015-05-07", "A & B", ""),
        ),
        (record('{"@type": "VideoObject", "datePublished": "2015-05-07"}') + record("{"), ("", "", "")),
        (
            '<meta property="article:modified_time" content="2015-05-07">'
            '<meta name="copyright" content="2015">',
            ("", "", ""),
        ),
        (
            '<meta name="pubdate" content="0001-01-01"><meta property="og:site_name" content="Courier">',
            ("", "Courier", ""),
        ),
        (
            '<link rel="canonical" href="https://courier.example/2015/05/07/a">',
            ("", "courier.example", "https://courier.example/2015/05/07/a"),
        ),
        (
            '<link rel="canonical" href="https://courier.example/"><meta property="og:url" content="file:///a">',
            ("", "", ""),
        ),
    ],
)
def test_what_a_page_says_of_itself(read, head, expected):
    article = read(page(head))
    assert (article.published, article.publisher, article.address) == expected


@pytest.mark.parametrize("heading", ["The Courier", "Sign up for our morning letter"])
def test_the_title_is_the_headline_when_the_only_heading_is_not(read, heading):
    title = f"{HEADLINE} — and the union is glad"
    html = page('<meta property="og:site_name" content="The Courier">')
    html = html.replace(f"<h1>{HEADLINE}", f"<h1>{heading}").replace(HEADLINE, f"{title} - The Courier")
    assert read(html).title == title


def test_page_saved_with_a_large_picture_in_it(read):
    picture = f'<img src="data:image/png;base64,{"A" * 11_000_000}">'
    assert read(page().replace("</p>", f"</p>{picture}", 1)).text == TEXT


@pytest.mark.parametrize("dateline", ["LIMA (Reuters) -", "NEW YORK, May 7 (AP) —", "SÃO PAULO —"])
def test_a_dateline_opens_a_paragraph_under_a_full_line(dateline):
    summary, story = "Union leaders back the sale of the yard.", f"{dateline} {PARAGRAPHS[0]}"
    assert article_from_text(f"{summary}\n{textwrap.fill(story, 42)}").text == f"{summary}\n\n{story}"


def test_page_in_a_grid_with_a_promotion_and_a_table(read):
    promotion = '<p>Related: <a href="/other">Storm closes the port of Bergen</a></p>'
    table = "<table><tr><th>Firm</th><th>Jobs</th></tr><tr><td>Delmar</td><td>400</td></tr></table>"
    parts = [f"Round {number}. {text}" for number in range(2) for text in PARAGRAPHS]
    first, second = ("".join(f"<p>{part}</p>" for part in half) for half in (parts[:3], parts[3:]))
    block = '<div class="row"><div class="article__body">{}</div></div>'.format
    article = read(page(body=f"<div>{block(first + promotion)}{block(second + table)}</div>"))
    assert article.text.split("\n\n") == [HEADLINE, *parts, "Firm | Jobs", "Delmar | 400"]


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        (
            "Rederiet har köpt det äldsta varvet i landet av sin grundare, som drev det i trettio år "
            "och nu vill lämna över till en ägare med mer pengar.",
            True,
        ),
        ("Компания купила старейшую верфь страны.", True),
        (TEXT, False),
        ("Oslo 2 Bergen 1. Goals: Roe, Lund, Ek. " * 20, False),
    ],
    ids=["swedish", "russian", "english", "results"],
)
def test_other_languages_open_with_a_warning(text, warned):
    assert any("English" in warning for warning in article_from_text(text).warnings) == warned


def test_plain_text_imports_no_other_reader(tmp_path):
    script = "import sys, newspath_engine as n; n.read_article(sys.argv[1]); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script, saved(tmp_path, TEXT)], text=True)
    slow = {"trafilatura", "lxml", "pypdfium2", "feedparser", "markdown_it", "httpx"}
    assert not slow & set(output.split())
