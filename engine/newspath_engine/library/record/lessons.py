"""What the analyst's corrections teach about the names in a new article."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import Connection

from newspath_engine.articles.article import occurrences
from newspath_engine.inference.analysis import Analysis, is_unknown
from newspath_engine.library.record.events import DONE, move_of
from newspath_engine.library.record.replay import Move, Target, overlaps
from newspath_engine.store.sql import run

_TAUGHT = 0.75
"""The confidence of a link that follows a correction made in another article: likely, but still a guess."""


def lessons_for(connection: Connection, found: Analysis) -> list[tuple[int, Move]]:
    """Each with the action that taught it, so that undoing that action takes this back too."""
    lessons = {
        move.was or name: (action, move)
        for name, action, lesson in _agreed(connection, found.article.text)
        for move in _applied(found, name, lesson)
    }
    return sorted(lessons.values(), key=lambda lesson: lesson[0])


def _agreed(connection: Connection, text: str) -> Iterator[tuple[str, int, Move]]:
    """A name that the analyst has read differently in two articles is ambiguous, and teaches nothing."""
    query = f"""
        SELECT action, article, detail FROM corrections JOIN catalogue USING (article)
        WHERE kind = 'lesson' AND NOT deleted AND {DONE} ORDER BY id"""
    taught: dict[str, dict[str, tuple[int, Move]]] = defaultdict(dict)
    for action, article, stored in run(connection, query):
        detail = json.loads(stored)
        for name in (name for name in detail["names"] if name in text):
            # Second thoughts in one article still answer the linker's first choice.
            _, first = taught[name].get(article, (action, move_of(detail)))
            taught[name][article] = action, replace(move_of(detail), was=first.was)
    for name, by_article in taught.items():
        moves = [lesson for lesson in by_article.values() if _meaning(lesson[1]) != lesson[1].was]
        if len({_meaning(move) for _, move in moves}) == 1:
            yield from ((name, action, move) for action, move in moves)


def _meaning(move: Move) -> str | None:
    if move.to is None:
        return None
    return "unknown" if is_unknown(move.to.entity) else move.to.entity


def _applied(found: Analysis, name: str, lesson: Move) -> Iterator[Move]:
    to = lesson.to and replace(lesson.to, confidence=_TAUGHT)
    if to and is_unknown(to.entity):
        # The same name elsewhere may be somebody else, so it gets an id of its own and a proposed merge.
        to = Target(found.unknown_id(name), name, to.type, _TAUGHT)
    is_person = to is not None and to.type == "PER"
    if not lesson.was:
        # A found name gives way only to a longer one around it.
        spans = tuple(
            span
            for span in occurrences(name, found.article.text)
            if all(
                span[0] <= m.start and m.end <= span[1] and m.end - m.start < len(name)
                for m in found.mentions
                if overlaps(m, [span])
            )
        )
        if spans and to:
            yield Move("", replace(to, entity=found.unknown_id(name), label=name) if is_person else to, spans)
        return
    for entity in found.entities:
        if found.fullest_name(entity) != name:
            continue
        if is_unknown(entity):
            # An unknown person is never taken for a namesake.
            if is_unknown(lesson.was) and not is_person and not (to and is_unknown(to.entity)):
                yield Move(entity, to)
        elif entity == lesson.was and not (is_person and " " not in name):
            yield Move(entity, to)
