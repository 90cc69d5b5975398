"""Settles which stretches of text are names, from the tagger's guesses and the graph's own names."""

import re
from collections.abc import Iterator

from newspath_engine.articles.article import Span
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.graph.graph import Graph, NameMatch
from newspath_engine.graph.names import name_key
from newspath_engine.linking.clusters import TITLES
from newspath_engine.linking.tagger import Tagging

_WORD = re.compile(r"\w+")
_WORD_SO_FAR = re.compile(r"(?:\b[A-Za-z]')?\w*\Z")
_REST_OF_WORD = re.compile(r"\w*(?:'(?!s\b|d\b|ll\b|ve\b|re\b)\w+)?")
_TRIMMED = re.compile(r"\w.*\w(?:(?<=\.[A-Z])\.|[+!])?|\w", re.S)
_INITIALS_END = re.compile(r"(?:\b[A-Za-z]\.)+[A-Za-z]\Z")
_DANGLING = re.compile(r"(?: (?:of|the|and|for|to|in))+\Z")
_NEXT_CAPITALISED = re.compile(r"(?: [A-Z]\w*)+")
_SCORE = re.compile(r" \d\d? ?[-\u2013] ?\d\d?\b")
_POSSESSIVE = re.compile(r"'s\b")
_NOTHING_OWNED = re.compile(r" (?:said|says|has|had|is|was|will|would|announced|reported)\b")
_QUOTED = re.compile(r'["“](?:the )?([A-Z]\w*(?: [A-Z]\w*){1,3})[.,]?["”]')
_GAP = re.compile(r" (?:and (?:the )?)?")
# "Department of Health and Human Services" is one name, though the graph may know both halves.
_OPEN_ENDED = {"of", "for", "on"}
_JOINERS = {" ", "-", " & ", "'", ". ", ".", "\xa0"}
_LONGEST_NAME = 8  # words


def find_names(tagging: Tagging, graph: Graph) -> list[Span]:
    text = tagging.text
    phrases = list(_capitalised_phrases(text))
    tagged = [span for span in (_tidied(text, span) for span in tagging.names) if span]
    possessives = [(start, end + 2) for start, end in tagged if _POSSESSIVE.match(text, end)]
    known = graph.named({name_key(text[start:end]) for start, end in [*phrases, *tagged, *possessives]})
    tagged = [
        part for span in tagged for part in _parts(tagging, _settle_possessive(text, span, known), known)
    ]
    starts, ends = {start for start, _ in tagged}, {end for _, end in tagged}
    inside = {offset for start, end in tagged for offset in range(start + 1, end)}

    from_graph = []
    for start, end in phrases:
        cuts_a_name = start in inside or end in inside
        matches = known.get(name_key(text[start:end]), [])
        if not cuts_a_name and _is_graph_name(tagging, (start, end), matches, start in starts, end in ends):
            from_graph.append((start, end))
    # Capitalised words alone in quotation marks are one title or nickname, though the tagger may see two.
    quoted = [q.span(1) for q in _QUOTED.finditer(text) if q.start(1) in starts and q.end(1) in ends]
    found = _longest_first([*tagged, *from_graph, *quoted])
    return _longest_first([*found, *_repeats(tagging, found, phrases)])


def _capitalised_phrases(text: str) -> Iterator[Span]:
    words = list(_WORD.finditer(text))
    for number, first in enumerate(words):
        if not first[0][0].isupper():
            continue
        end = first.start()
        for word in words[number : number + _LONGEST_NAME]:
            if word is not first and text[end : word.start()] not in _JOINERS:
                break
            if word is not first and _SCORE.match(text, end):
                break
            end = word.end()
            if not word[0].islower():
                yield first.start(), end


def _tidied(text: str, span: Span) -> Span | None:
    """Whole words ("O'Brien", not "Brien"), with no stray punctuation at either end."""
    core = _TRIMMED.search(text, *span)
    if not core:
        return None
    before = _WORD_SO_FAR.search(text, max(core.start() - 20, 0), core.start())
    after = _REST_OF_WORD.match(text, core.end()) if core[0][-1].isalnum() else None
    start, end = before.start() if before else core.start(), after.end() if after else core.end()
    # "Beat France 2-1" names no television channel, but "Boeing 737-800" is a name.
    if (score := _SCORE.search(text, start, end + 6)) and score.start() < end:
        end = score.start()
    if dangling := _DANGLING.search(text, start, end):
        rest = _NEXT_CAPITALISED.match(text, end)
        end = rest.end() if rest else dangling.start()
    if _INITIALS_END.search(text, start, end) and text[end : end + 1] == ".":
        end += 1
    if text.count("(", start, end) > text.count(")", start, end) and text[end : end + 1] == ")":
        end += 1
    return (start, end) if end - start > 1 or text[start].isupper() else None


def _settle_possessive(text: str, span: Span, known: dict[str, list[NameMatch]]) -> Span:
    """ "Merkel's office" names Merkel. "Sainsbury's" is whole if the graph or the sentence says so."""
    start, end = span
    stem = end - 2 if text.endswith("'s", start + 1, end) else end
    if not _POSSESSIVE.match(text, stem):
        return span
    matches = known.get(name_key(text[start : stem + 2]), [])
    spelt_so = any(m.entity.label.replace("’", "'").endswith("'s") and m.role == "label" for m in matches)
    if not (spelt_so or _NOTHING_OWNED.match(text, stem + 2)):
        return start, stem
    stands_alone = re.search(rf"{re.escape(text[start:stem])}\b(?!'s)", text)
    return start, stem if stands_alone else stem + 2


def _parts(tagging: Tagging, span: Span, known: dict[str, list[NameMatch]]) -> list[Span]:
    """The tagger may run two names together, or take in a title; a name that the graph knows stays whole."""
    text, (start, end) = tagging.text, span

    def is_known(part: Span) -> bool:
        matches = known.get(name_key(text[part[0] : part[1]]), [])
        return any(m.role != "link" and m.entity.type not in ("", "MISC") for m in matches)

    def is_person(part: Span) -> bool:
        return bool(tagging.types_of(part)[ENTITY_TYPES.index("PER")] > 0.6)

    if name_key(text[start:end]) in known:
        return [span]
    for gap in _GAP.finditer(text, start, end):
        left, right = (start, gap.start()), (gap.end(), end)
        first, second = text[slice(*left)], text[slice(*right)]
        if "and" in gap[0]:
            if " " in first and is_known(left) and is_known(right) and _OPEN_ENDED.isdisjoint(first.split()):
                return [left, right]
        elif " " in second and second[0].isupper() and is_person(right):
            if TITLES.issuperset(name_key(first).split()):
                return _parts(tagging, right, known)
            if is_known(left) and tagging.types_of(left)[ENTITY_TYPES.index("PER")] < 0.3:
                return [left, right]
    return [span]


def _is_graph_name(tagging: Tagging, span: Span, matches: list[NameMatch], opens: bool, closes: bool) -> bool:
    phrase = tagging.text[span[0] : span[1]]
    if any(match.role == "demonym" for match in matches) and not phrase.startswith("The "):
        return tagging.name_likeness(span) > 0.15
    # Aliases hold nicknames and common words; offices and the like have no type.
    labelled = [m for m in matches if m.role == "label" and m.entity.type not in ("", "MISC")]
    if phrase.startswith("The "):
        labelled = [m for m in labelled if m.entity.label.startswith("The ") and m.entity.type == "WORK"]
        return (
            bool(labelled)
            and not _opens_sentence(tagging.text, span[0])
            and tagging.name_likeness(span) > 0.05
        )
    needed = 0.05 if " " in phrase and (opens or closes) else 0.15 if " " in phrase else 0.3
    return bool(labelled) and tagging.name_likeness(span) > needed


def _opens_sentence(text: str, start: int) -> bool:
    return text[max(start - 4, 0) : start].rstrip(" \"'")[-1:] in ("", ".", "?", "!", "\n", ":")


def _repeats(tagging: Tagging, found: list[Span], phrases: list[Span]) -> Iterator[Span]:
    """A name found once is a name wherever it recurs, unless it is clearly a plain word there."""
    spellings = {tagging.text[start:end] for start, end in found}
    for start, end in phrases:
        phrase = tagging.text[start:end]
        if phrase in spellings and (" " in phrase or tagging.name_likeness((start, end)) > 0.05):
            yield start, end


def _longest_first(spans: list[Span]) -> list[Span]:
    taken: set[int] = set()
    kept = []
    for start, end in sorted(set(spans), key=lambda span: (span[0] - span[1], span[0])):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            kept.append((start, end))
    return sorted(kept)
