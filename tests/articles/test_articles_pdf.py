import gzip
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtGui import QPdfWriter, QTextDocument

from article_files import HEADLINE, PARAGRAPHS, TEXT, column, lines_of, pdf, put, saved
from newspath_engine.articles import limits, read_article
from newspath_engine.errors import NewspathError

TOP = put(HEADLINE, 72, 100, 20)
STORY = [TOP, *column(lines_of(PARAGRAPHS, 70))]
PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"


@pytest.fixture
def read(tmp_path):
    return lambda *pages, **options: read_article(saved(tmp_path, pdf(*pages, **options)))


@pytest.mark.parametrize("indent", ["", "   "])
@pytest.mark.parametrize("width", [30, 45, 60, 78])
def test_paragraphs_are_rebuilt_and_the_day_the_file_was_made_is_no_date(read, width, indent):
    article = read([TOP, *column(lines_of(PARAGRAPHS, width, indent))], title="Microsoft Word - draft3")
    assert (article.title, article.text, article.warnings) == (HEADLINE, TEXT, ())
    assert (article.published, article.publisher, article.address) == ("", "", "")


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("stagger", [0, 5])
@pytest.mark.parametrize("count", [2, 3])
def test_columns_are_read_down_in_whatever_order_they_are_drawn(read, count, stagger, shuffled):
    width = 78 // count - 2
    lines = lines_of(PARAGRAPHS, width, "  ")
    height = -(-len(lines) // count)
    drawn = [TOP]
    for n in range(count):
        drawn += column(lines[n * height :][:height], 72 + n * 6 * (width + 2), 130 + stagger * (n % 2))
    if shuffled:
        random.Random(1).shuffle(drawn)
    assert read(drawn).text == TEXT


def test_stretched_spaces_are_no_gutters(read):
    lines = [
        "The yard was sold to the",
        "European Investment",
        "Bank, which Jyväskylä",
        "had asked for a loan, in",
        "April.",
    ]
    drawn = []
    for row, line in enumerate(lines):
        words, x = line.split(), 72
        space = (144 - 6 * len("".join(words))) / max(1, len(words) - 1)
        for word in words:
            drawn.append(put(word, x, 130 + 12 * row))
            x += 6 * len(word) + space
    assert read(drawn).text == " ".join(lines)


def test_centred_headline_of_three_lines(read):
    lines = ["Delmar Buys A Shipyard:", "Union Backs The Sale", "After Rival Quits"]
    drawn = [put(line, 300 - 6 * len(line), 50 + 24 * row, 20) for row, line in enumerate(lines)]
    assert read(drawn + STORY[1:]).title == " ".join(lines)


def test_a_column_that_starts_below_a_picture_is_still_first(read):
    lines = lines_of(PARAGRAPHS, 36, "  ")
    assert read([TOP, *column(lines[:6], y=178), *column(lines[6:], x=310)]).text == TEXT


def test_a_sidebar_stays_out_of_the_lines_beside_it(read):
    sidebar = column(["Most read", "", "Storm", "", "Budget"], x=510, y=136, size=9)
    assert read(STORY + sidebar).text.startswith(TEXT)


def test_tables_and_lists_are_read_across(read):
    table = column(["Delmar", "Norvik", "Baltic"], y=300) + column(["400", "250", "90"], 200, 300)
    items = column(["1.", "2.", "3."], y=380) + column([f"{n} will bid again." for n in "ABC"], 100, 380)
    assert read(STORY + table + items).text.split("\n\n")[4:] == [
        *("Delmar | 400", "Norvik | 250", "Baltic | 90"),
        *("1. A will bid again.", "2. B will bid again.", "3. C will bid again."),
    ]


def test_running_heads_go_and_a_sentence_runs_on_past_a_footnote(read):
    lines, note = lines_of(PARAGRAPHS, 70), "Figures are from the union."
    pages = [[TOP, *column(lines[:5]), put(note, 72, 700, 7)], column(lines[5:9]), column(lines[9:])]
    for number, page in enumerate(pages, 1):
        page += [put("Courier Briefing", 72, 50), put(f"- {number} -", 300, 750)]
        page += [put("DRAFT", 200, 500, 60, "0.7 0.7 -0.7 0.7"), put("Licensed copy", 30, 400, 8, "0 1 -1 0")]
    assert read(*pages).text.split("\n\n") == [HEADLINE, *PARAGRAPHS[:2], note, PARAGRAPHS[2]]


@pytest.mark.parametrize("address", ["https://courier.example/yard", "https://courier.example/ya…"])
def test_printed_web_page(read, address):
    marks = [put("3/4/24, 9:15 AM", 26, 22, 8), put(f"{HEADLINE} | The Courier", 250, 22, 8)]
    marks += [put(address, 26, 776, 8), put("1/1", 570, 776, 8)]
    menus = [
        put("The Courier", 72, 55, 28),
        put("World Business Sport", 72, 70),
        put("March 4, 2024", 72, 82),
    ]
    credits = [put("By Eva Lund", 72, 114, 8), put("May 7, 2015", 72, 124, 8)]
    body = column(lines_of([PARAGRAPHS[0], "ADVERTISEMENT", *PARAGRAPHS[1:], "Share Tweet"], 70), y=150)
    article = read([*marks, *menus, TOP, *credits, *body], title=f"{HEADLINE} | The Courier")
    assert article.text.split("\n\n") == [HEADLINE, "By Eva Lund", "May 7, 2015", *PARAGRAPHS]
    assert (article.title, article.published, article.publisher) == (HEADLINE, "2015-05-07", "The Courier")
    assert article.address == ("" if "…" in address else address)


def test_line_numbers_go(read):
    lines = lines_of(PARAGRAPHS, 60)
    assert read([TOP, *column(lines), *column([str(n + 1) for n in range(len(lines))], x=40)]).text == TEXT


def test_page_on_its_side(read):
    assert read(["0 0.7 -0.7 0 600 0 cm\n", *STORY]).text == TEXT


def test_drop_cap_and_footnote_mark(read):
    beside = column(["he yard was sold by Ana Roe", "to Delmar, and covers 9 km"], x=92)
    raised = [put("1", 254, 126, 6), put("2", 248, 138, 6)]
    drawn = [put("T", 72, 142, 30), beside[0], raised[0], beside[1], raised[1], put("of the shore.", 72, 154)]
    assert read(drawn).text == "The yard was sold by Ana Roe to Delmar, and covers 9 km² of the shore."


def test_hyphens_ligatures_and_lost_glyphs(read):
    lines = ["She left She@eld for Rotter-", "dam and a desk job at Rolls-", "Royce, then went to Cardi#."]
    article = read(column(lines), letters={ord("@"): "ﬃ", ord("#"): "\x00"})
    assert (
        article.text
        == "She left Sheffield for Rotterdam and a desk job at Rolls-Royce, then went to Cardi\ufffd."
    )
    assert "could not be read" in article.warnings[0]


def test_warnings(read):
    assert "1 of the 2 pages" in read(STORY, [PICTURE]).warnings[0]
    teaser = read([TOP, *column(lines_of([PARAGRAPHS[0], "Subscribe to continue reading"], 70))])
    assert teaser.text == f"{HEADLINE}\n\n{PARAGRAPHS[0]}"
    assert "paywall" in teaser.warnings[0]


def test_a_scan_with_recognised_text_is_read(read):
    assert read([PICTURE, "3 Tr\n", *STORY]).text == TEXT


@pytest.mark.parametrize(
    ("pages", "options", "cause"),
    [
        ([[PICTURE]], {}, "scanned"),
        ([[PICTURE, put("Scanned with a phone", 72, 760)]], {}, "scanned"),
        (
            [STORY],
            {"trailer": f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"},
            "encrypted",
        ),
        ([column(["#### ## ####"])], {"letters": {ord("#"): "\x00"}}, "fonts"),
        ([column(["We and our partners use cookies to show you adverts."])], {}, "consent"),
        ([[]] * (limits.MAX_PDF_PAGES + 1), {}, "501 pages"),
        ([[" " * 2_000_000]], {}, "once unpacked"),
    ],
    ids=["scan", "stamped-scan", "encrypted", "fonts", "consent", "pages", "packed"],
)
def test_refusals(read, monkeypatch, pages, options, cause):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    with pytest.raises(NewspathError, match=cause):
        read(*pages, **options)


def test_gzipped_and_from_several_threads(tmp_path):
    path = saved(tmp_path, gzip.compress(pdf(STORY)), "story.pdf.gz")
    with ThreadPoolExecutor(4) as pool:
        assert {article.text for article in pool.map(read_article, [path] * 12)} == {TEXT}


@pytest.mark.parametrize("align", ["left", "justify"])
def test_pages_typeset_by_qt(qapp, tmp_path, align):
    paragraphs = [f"{text} That was round {number}." for number in range(12) for text in PARAGRAPHS]
    document = QTextDocument()
    document.setHtml(f"<h1>{HEADLINE}</h1>" + "".join(f"<p align={align}>{text}</p>" for text in paragraphs))
    document.print_(QPdfWriter(str(tmp_path / "story.pdf")))
    assert read_article(tmp_path / "story.pdf").text.split("\n\n") == [HEADLINE, *paragraphs]
