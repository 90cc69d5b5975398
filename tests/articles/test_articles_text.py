import textwrap
import time
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newspath_engine.articles import article_as_is, article_from_text, split_sentences
from newspath_engine.errors import NewspathError

HEADLINE = "Delmar buys a shipyard in Oslo"
SENTENCES = [
    "The shipping group Delmar has bought the oldest yard in Norway from Ana Roe and Bo Lindqvist.",
    "Dr. Roe founded the firm with help from the U.S. Navy and the European Investment Bank in 1998.",
    "She will stay on as chair until the sale closes.",
]
BODY = " ".join(SENTENCES)


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["🚢 Oslo is cold.", "Mr. Roe left on Jan. 5."],
        ['"We won.', 'It was close."', "“Nobody expected it,” she said."],
        ['"Why?" he asked.', "Nobody knew."],
        ["Polls close at 5 p.m. Monday.", "J. K. Rowling voted."],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [32, 40, 55, 72, 80, 1000])
def test_headline_and_date_stand_alone_above_wrapped_prose(newline, width):
    text = newline.join([HEADLINE, "Thursday, May 7, 2015", *textwrap.wrap(BODY, width)])
    assert [" ".join(s.split()) for s in sentences(text)] == [HEADLINE, "Thursday, May 7, 2015", *SENTENCES]
    assert article_from_text(text).text == f"{HEADLINE}\n\nThursday, May 7, 2015\n\n{BODY}"


def test_headline_that_fills_its_line_stands_alone():
    assert article_from_text(f"{HEADLINE}\n{textwrap.fill(BODY, 32)}").title == HEADLINE


def test_one_paragraph_a_line():
    assert article_from_text("\n".join(SENTENCES)).text == "\n\n".join(SENTENCES)


@pytest.mark.parametrize("unit", ["“a. B ", "(a. ", "a", " ", "a-\n", "a-", "\u200d"])
def test_time_is_linear(unit):
    start = time.process_time()
    article_from_text("A " + unit * (100_000 // len(unit)))
    assert time.process_time() - start < 3


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        ("\ufeffSheﬃeld won.", "Sheffield won."),
        ("Malmo\u0308\xa0FF  won.", "Malmö FF won."),
        ("Rot\xadter\u200bdam won.", "Rotterdam won."),
        ("She left Rotter-\ndam for Rolls-\nRoyce.", "She left Rotterdam for Rolls-Royce."),
        ("\x1b[32mOslo\x1b[0m", "Oslo"),
        ("A London-\nbased firm.", "A London-based firm."),
        ("One.\r\n\r\n \r\n\r\nTwo.\n", "One.\n\nTwo."),
        ("A 👩\u200d🚀 flew.", "A 👩\u200d🚀 flew."),
    ],
)
def test_tidying(pasted, expected):
    assert article_from_text(pasted).text == expected


def test_lost_glyph_is_marked_and_reported():
    article = article_from_text("Cardi\x00 council met.")
    assert article.text == "Cardi\ufffd council met."
    assert article.warnings


@pytest.mark.parametrize("headline", [HEADLINE, "Who owns Delmar?", "Talks open in the U.S."])
def test_headline_is_the_title_and_stays(headline):
    article = article_from_text(f"{headline}\n\n{BODY}")
    assert (article.title, article.text) == (headline, f"{headline}\n\n{BODY}")


@pytest.mark.parametrize("text", [BODY, f"It sold.\n\n{BODY}", f"May 7, 2015\n\n{BODY}"])
def test_without_a_headline_the_title_is_the_first_words(text):
    article = article_from_text(text)
    assert article.title.endswith("…")
    assert not article.text.startswith(article.title + "\n")


def test_as_is_changes_nothing():
    text = "\ufeff Sheﬃeld\xa0won.\r\nIt rained. "
    article = article_as_is(text, "Given")
    assert (article.text, article.title) == (text, "Given")


@pytest.mark.parametrize("make", [article_as_is, article_from_text])
@pytest.mark.parametrize(
    ("text", "cause"),
    [(" \n", "empty"), ("\x00\x01a" * 9, "binary"), ("a" * 200_001, "200,000")],
    ids=["empty", "binary", "long"],
)
def test_refusals(make, text, cause):
    with pytest.raises(NewspathError, match=cause):
        make(text)


def test_as_is_refuses_a_lone_surrogate():
    with pytest.raises(NewspathError, match="offset 5"):
        article_as_is("Oslo \ud83d")


PIECES = ["Oslo", "the", "Mr.", ". ", " ", "\n", "\r\n", '"', "”", "(", "?", "-", "🚢", "\u0308", "\xad", "ﬃ"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(TEXTS)
def test_sentences_cover_any_text(text):
    found = sentences(text)
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())
    try:
        tidied = article_from_text(text).text
    except NewspathError:
        return
    assert unicodedata.is_normalized("NFC", tidied)
    assert all(part and part == " ".join(part.split()) for part in tidied.split("\n\n"))
