"""Who is who across the library. An unknown entity joins another only when the analyst says so."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from newspath_engine.errors import NewspathError
from newspath_engine.graph.graph import READY
from newspath_engine.library.record.actions import acting, counted
from newspath_engine.library.record.events import record_dismissal
from newspath_engine.library.web.entities import FULL_NAME, UNKNOWN, EntityEntry, dismissed
from newspath_engine.store.sql import Page, page_of, run, snapshot

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

_VAGUE_TYPES = ("", "MISC")


@dataclass(frozen=True)
class Proposal:
    """That some unknown entities are `into`. `Entities.sentences` gives what to judge it by."""

    entities: tuple[EntityEntry, ...]
    into: EntityEntry
    rivals: tuple[EntityEntry, ...] = ()
    """Other entities of the graph with that name. Such a proposal needs a look before it is accepted."""


class Merges:
    def __init__(self, library: "Library") -> None:
        self._library = library

    def merge(self, entities: Sequence[str], into: str = "") -> EntityEntry:
        """Makes them one in every article, verdicts included. An entity of the graph always remains."""
        found = {
            entry.id: entry for entry in map(self._library.entities.find, filter(None, [into, *entities]))
        }
        if len(found) < 2:
            raise NewspathError("Choose at least two different entities to merge.")
        kept, *others = sorted(found.values(), key=self._is_unknown)
        self.accept([Proposal(tuple(others), kept)])
        return self._library.entities.find(kept.id)

    def accept(self, proposals: Sequence[Proposal]) -> None:
        """As one undo step."""
        number = sum(len(proposal.entities) for proposal in proposals)
        with acting(self._library.store, f"Merge {counted(number, 'name')}") as (connection, action):
            merged: dict[str, EntityEntry] = {}
            for proposal in proposals:
                for entity in proposal.entities:
                    old, new = (self._current(end, merged) for end in (entity, proposal.into))
                    old, new = sorted((old, new), key=self._is_unknown, reverse=True)
                    if old.id == new.id:
                        continue
                    if not self._is_unknown(old):
                        raise NewspathError(
                            f"{old.label} ({old.id}) and {new.label} ({new.id}) are separate in the graph; "
                            "relink the mentions instead."
                        )
                    run(
                        connection,
                        "INSERT INTO merges VALUES (NULL, :action, :old, :new, :label, :type)",
                        **{"action": action, "old": old.id, "new": new.id},
                        **{"label": new.label, "type": new.type or old.type},
                    )
                    merged[old.id] = new

    def dismiss(self, proposals: Sequence[Proposal]) -> None:
        """Says that they are different, so that they are not proposed again."""
        description = f"Dismiss {counted(len(proposals), 'proposal')}"
        with acting(self._library.store, description) as (connection, action):
            for proposal in proposals:
                for entity in proposal.entities:
                    for other in (proposal.into, *proposal.rivals):
                        record_dismissal(connection, action, entity.id, other.id)

    def proposed(self, offset: int = 0, limit: int | None = 50) -> Page[Proposal]:
        """Unknown entities that have one full name and type in several articles, commonest first."""
        query = f"""
            SELECT * FROM roster WHERE {UNKNOWN} AND {FULL_NAME}
            AND name IN (SELECT name FROM roster GROUP BY name HAVING count(*) > 1) ORDER BY articles DESC"""
        with snapshot(self._library.store) as connection:
            apart = dismissed(connection)
            groups = defaultdict(list)
            for row in run(connection, query):
                groups[row.name, row.type].append(EntityEntry(row.entity, row.label, row.type, row.articles))
        proposals = [
            Proposal(others, first)
            for first, *rest in groups.values()
            if (others := tuple(e for e in rest if not {(e.id, first.id), (first.id, e.id)} & apart))
        ]
        proposals.sort(key=lambda proposal: -sum(e.articles for e in (proposal.into, *proposal.entities)))
        return page_of(proposals, offset, limit)

    def proposed_links(self, offset: int = 0, limit: int | None = 50) -> Page[Proposal]:
        """Unknown entities whose name the graph has, as it may after a new source. The plainest first."""
        query = f"""
            SELECT * FROM roster WHERE {FULL_NAME}
            AND NOT EXISTS (SELECT 1 FROM entities WHERE id = roster.entity AND {READY})
            AND EXISTS (SELECT 1 FROM names WHERE key = name AND {READY})"""
        with snapshot(self._library.store) as connection:
            apart, unknown = dismissed(connection), run(connection, query).all()
        twinned = self._library.graph.entities([row.entity for row in unknown])
        unknown = [row for row in unknown if row.entity not in twinned]
        matches = self._library.graph.named({row.name for row in unknown})
        groups = defaultdict(list)
        for row in unknown:
            ranked = sorted(
                matches.get(row.name, ()), key=lambda m: (m.role != "label", -m.entity.popularity)
            )
            fitting = {
                EntityEntry(m.entity.id, m.entity.label, m.entity.type, 0, m.entity.description): None
                for m in ranked
                # A club called University is not the concept "university".
                if m.role in ("label", "alias")
                and (row.label.islower() or not m.entity.label.islower())
                and (m.entity.type in (*_VAGUE_TYPES, row.type) or "PER" not in (m.entity.type, row.type))
                and (row.entity, m.entity.id) not in apart
            }
            if fitting:
                groups[tuple(fitting)].append(EntityEntry(row.entity, row.label, row.type, row.articles))
        proposals = [Proposal(tuple(same), best, tuple(rest)) for (best, *rest), same in groups.items()]
        proposals.sort(key=lambda proposal: (bool(proposal.rivals), -len(proposal.entities)))
        return page_of(proposals, offset, limit)

    def _is_unknown(self, entity: EntityEntry) -> bool:
        """So is one whose source has been removed."""
        return not self._library.graph.entities([entity.id])

    def _current(self, entity: EntityEntry, merged: dict[str, EntityEntry]) -> EntityEntry:
        entity = self._library.entities.find(entity.id)
        while entity.id in merged:
            entity = merged[entity.id]
        return entity
