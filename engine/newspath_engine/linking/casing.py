"""Undoes the capitals of headlines and datelines, which hide names from a cased tagger."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from newspath_engine.articles.article import Article, Span
from newspath_engine.articles.datelines import datelines

_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_HEADLINE = 160
_LOOKALIKES = str.maketrans("’‘ʼ“”", "'''\"\"")


def plainly_cased(article: Article, pieces: Callable[[str], int]) -> str:
    """The same text, character for character, as it would be written in a sentence.

    `pieces` counts a word's subwords; a cased vocabulary holds a word whole in its usual case.
    """
    text = article.text.translate(_LOOKALIKES)
    loud = {span for span in article.sentences if _is_loud(text[span[0] : span[1]])}
    usual = _usual_spellings(text, [span for span in article.sentences if span not in loud])
    characters = list(text)

    def respell(word: re.Match[str], spelling: str) -> None:
        if len(spelling) == len(word[0]):
            characters[word.start() : word.end()] = spelling

    for start, end in loud:
        shouted = text[start:end].isupper()
        for number, word in enumerate(_WORD.finditer(text, start, end)):
            forms = (
                [word[0].lower(), word[0].capitalize(), word[0]] if shouted else [word[0].lower(), word[0]]
            )
            spelling = usual.get(word[0].lower()) or min(forms, key=pieces)
            if shouted or word[0].istitle():
                respell(word, spelling if number else spelling[0].upper() + spelling[1:])
    for dateline in datelines(text):
        for word in _WORD.finditer(text, *dateline.span("place")):
            respell(
                word,
                word[0].capitalize() if len(word[0]) > 4 else min(word[0], word[0].capitalize(), key=pieces),
            )
    return "".join(characters)


def _is_loud(sentence: str) -> bool:
    words = _WORD.findall(sentence)
    if len(words) < 3:
        return False
    if sentence.isupper():
        return True
    is_headline = len(sentence) < _LONGEST_HEADLINE and sentence[-1] != "."
    return is_headline and all(word[0].isupper() for word in words if len(word) > 3)


def _usual_spellings(text: str, sentences: list[Span]) -> dict[str, str]:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for start, end in sentences:
        for number, word in enumerate(_WORD.findall(text, start, end)):
            # A sentence's first word is capitalised whatever it is, so any other use outvotes it.
            seen[word.lower()][word] += 10 if number else 1
    return {key: spellings.most_common(1)[0][0] for key, spellings in seen.items()}
