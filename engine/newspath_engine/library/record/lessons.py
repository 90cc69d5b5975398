"""What the analyst's corrections teach about the names in a new article."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import Connection

from newspath_engine.inference.analysis import Analysis, is_unknown
from newspath_engine.library.record.events import DONE, move_of
from newspath_engine.library.record.replay import Move, Target, overlaps
from newspath_engine.library.sql import run

_TAUGHT = 0.75
"""The confidence of a link that follows a correction made in another article: likely, but still a guess."""


def lessons_for(connection: Connection, found: Analysis) -> list[tuple[int, Move]]:
    """Each with the action that taught it, so that undoing that action takes this back too."""
    query = f"""
        SELECT action, detail FROM corrections JOIN catalogue USING (article)
        WHERE kind = 'lesson' AND NOT deleted AND {DONE} ORDER BY id"""
    latest: dict[str, tuple[int, Move]] = {}
    for action, stored in run(connection, query):
        detail = json.loads(stored)
        latest |= dict.fromkeys(detail["names"], (action, move_of(detail)))
    lessons = {
        move.was or name: (action, move)
        for name, (action, lesson) in latest.items()
        if name in found.article.text
        for move in _applied(found, name, lesson)
    }
    return sorted(lessons.values(), key=lambda lesson: lesson[0])


def _applied(found: Analysis, name: str, lesson: Move) -> Iterator[Move]:
    to = lesson.to and replace(lesson.to, confidence=_TAUGHT)
    if to and is_unknown(to.entity):
        # The same name elsewhere may be somebody else, so it gets an id of its own and a proposed merge.
        to = Target(found.unknown_id(name), name, to.type, _TAUGHT)
    is_person = to is not None and to.type == "PER"
    if not lesson.was:
        written = (
            match.span() for match in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", found.article.text)
        )
        # A found name gives way only to a longer one around it.
        spans = tuple(
            span
            for span in written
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
