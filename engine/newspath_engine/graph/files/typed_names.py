"""Finds the ids for what a table calls its entities and relations."""

from functools import lru_cache

from newspath_engine.graph.graph import READY
from newspath_engine.graph.ids import id_of, is_wikidata
from newspath_engine.graph.names import name_key
from newspath_engine.graph.writing.draft import Draft

_WELL_KNOWN = 20
_DOMINANT = 5
_HOLDERS = (
    "SELECT entity, max(role = 'label'), max(degree) + max(popularity),"
    " max(names.source IN (SELECT id FROM sources WHERE kind = 'starter'))"
    " FROM names JOIN entities ON entities.id = entity AND entities.source = names.source"
    f" WHERE key = ? AND role IN ('label', 'alias') AND names.{READY} GROUP BY entity ORDER BY 3 DESC"
)


class TypedNames:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.rows = 0
        self._matched: dict[str, None] = {}
        self._entity = lru_cache(100_000)(self._find_entity)
        self._relations: dict[str, tuple[str, bool]] = {}
        known = draft.sql.execute(f"SELECT id, label, inverse_label FROM relations WHERE {READY}").fetchall()
        known.sort(key=lambda row: (is_wikidata(row[0]), -len(row[0])))
        self._relations |= {name_key(inverse): (id_, True) for id_, _, inverse in known if inverse}
        self._relations |= {name_key(label): (id_, False) for id_, label, _ in known if label}

    def fact(self, head: str, relation: str, tail: str) -> tuple[str, str, str, bool]:
        """Its three ids, and whether it leans on a name that was taken for an entity of the library."""
        self.rows += 1
        (head, guessed), (tail, also_guessed) = self._entity(head), self._entity(tail)
        relation, flipped = self._relation(relation)
        return (tail if flipped else head), relation, (head if flipped else tail), guessed or also_guessed

    def finish(self) -> None:
        if self._matched:
            some = ", ".join(f"“{name}”" for name in list(self._matched)[:5])
            more = f" and {len(self._matched) - 5:,} more" if len(self._matched) > 5 else ""
            self._draft.notes.append(f"Matched by name to entities that the library knew: {some}{more}.")

    def _relation(self, typed: str) -> tuple[str, bool]:
        if is_wikidata(id_of(typed)) or "://" in typed:
            return id_of(typed), False
        words = typed.replace("_", " ")
        key = name_key(words)
        if key not in self._relations:
            self._relations[key] = f"relation:{key.replace(' ', '-')}", False
            self._draft.add("relations", (self._relations[key][0], words, "", ""))
        return self._relations[key]

    def _find_entity(self, typed: str) -> tuple[str, bool]:
        if (is_wikidata(typed) and typed[0] == "Q") or ("://" in typed and " " not in typed):
            return id_of(typed), False
        key = name_key(typed)
        own = f"name:{key.replace(' ', '-')}"
        holders = self._draft.sql.execute(_HOLDERS, (key,)).fetchall()
        if holders and all(holder[0] != own for holder in holders):
            (entity, labelled, fame, in_starter), *rivals = holders
            # An obscure namesake is likelier to be someone else.
            is_known = in_starter or fame >= _WELL_KNOWN or (labelled and " " in key)
            if is_known and all(fame >= _DOMINANT * (rival[2] + 1) for rival in rivals):
                self._matched[typed] = None
                return entity, True
        # Of two spellings, the one that is neither all capitals nor all small is shown.
        self._draft.entity(own, typed, fit=5 if typed.isupper() or typed.islower() else 9)
        return own, False
