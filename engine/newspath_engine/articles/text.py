"""Freezes text into an Article, or says why it is not one."""

import re

from ..errors import NewspathError
from .addresses import site_of
from .article import Article
from .credits import is_credit_line, published_in
from .language import is_foreign
from .limits import MAX_CHARACTERS
from .sentences import split_sentences
from .story import Story
from .tidy import LOST, tidy

_CONTROL = re.compile(r"(?!\x1b\[)[\x00-\x08\x0e-\x1f]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_WORD_CHARACTER = re.compile(r"[^\W_]")
# A final stop marks a sentence, unless it is an abbreviation's, as in "Talks open in the U.S."
_SENTENCE_END = re.compile(r"(?:[,;:]|(?<!\.[A-Z])(?<!Inc|Ltd)(?<!Corp)(?<!Jr|Co)\.[\"”’']?)$")
_MAX_HEADLINE = 200
_TITLE_WORDS = 8
_MAX_TITLE = 80


def article_as_is(text: str, title: str = "") -> Article:
    """The text unchanged, for callers who hold offsets into it."""
    _check_length(text, "The text")
    _check_not_binary(text, "The text")
    if not text.strip():
        raise NewspathError("The text is empty.")
    if surrogate := _SURROGATE.search(text):
        raise NewspathError(f"The text has half of a surrogate pair at offset {surrogate.start()}.")
    return Article(text, title or _first_words(text), split_sentences(text))


def article_from_text(text: str) -> Article:
    """Pasted text, tidied. A headline becomes the title and stays as the first paragraph."""
    return freeze(Story(text), "The text")


def freeze(story: Story, name: str, source: str = "") -> Article:
    """`name` opens the sentence of a refusal. A known headline is put first, once."""
    check_raw_length(len(story.body) + len(story.headline), name)
    _check_not_binary(story.body, name)
    text = tidy(story.body)
    if not _WORD_CHARACTER.search(text):
        raise NewspathError(f"{name} has no words in it." if text else f"{name} is empty.")
    if title := one_line(story.headline):
        repeated = letters_of(title)
        text = "\n\n".join([title, *(part for part in text.split("\n\n") if letters_of(part) != repeated)])
    else:
        title = _headline(text) or _first_words(text)
    _check_length(text, name)
    warnings = story.warnings
    if LOST in text:
        warnings += (f"Some characters could not be read and are shown as {LOST}.",)
    if is_foreign(text):
        warnings += ("This text does not seem to be in English, so names and links may be missed or wrong.",)
    published = story.published or published_in(text.split("\n\n"))
    publisher = one_line(story.publisher[:_MAX_HEADLINE]) or site_of(story.address)
    origin = published, publisher, story.address, story.internal
    return Article(text, title, split_sentences(text), source, warnings, *origin)


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def check_raw_length(length: int, name: str) -> None:
    """Tidying shrinks padded text, so the real limit applies afterwards; this one keeps refusals quick."""
    if length > 2 * MAX_CHARACTERS:
        raise NewspathError(f"{name} is longer than the limit of {MAX_CHARACTERS:,} characters.")


def _check_length(text: str, name: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise NewspathError(f"{name} has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}.")


def _check_not_binary(text: str, name: str) -> None:
    # Text copied from a PDF has a few control characters where its ligatures were.
    if len(_CONTROL.findall(text)) > max(1, len(text) // 50):
        raise NewspathError(f"{name} is binary data, not an article.")


def letters_of(text: str) -> str:
    return "".join(_WORD_CHARACTER.findall(text.casefold()))


def _headline(text: str) -> str:
    first, _, body = text.partition("\n\n")
    if not body or len(first) > _MAX_HEADLINE or _SENTENCE_END.search(first) or is_credit_line(first):
        return ""
    return first if _WORD_CHARACTER.search(first) else ""


def _first_words(text: str) -> str:
    words = text.split(maxsplit=_TITLE_WORDS)
    title = " ".join(words[:_TITLE_WORDS])
    if len(words) <= _TITLE_WORDS and len(title) <= _MAX_TITLE:
        return title
    return title[:_MAX_TITLE].rstrip(" .,;:") + "…"
