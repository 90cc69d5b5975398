"""The library's graph, read by name and by neighbourhood and never as a whole."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from newspath_engine.graph.hop import Hop, Report
from newspath_engine.graph.ids import is_wikidata, words_of
from newspath_engine.store.database import Store

HUB_DEGREE = 400
READY = "source IN (SELECT id FROM sources WHERE ready)"
_ASKED = "(SELECT value FROM json_each(?1))"
_WITH_SOURCE = "CROSS JOIN sources ON sources.id = source WHERE ready"
_MOST_TWINS = 50_000


@dataclass(frozen=True)
class Entity:
    id: str
    label: str
    description: str = ""
    type: str = ""
    """One of ENTITY_TYPES, or empty when the graph does not tell."""
    wikipedia_title: str = ""
    popularity: int = 0
    degree: int = 0

    @property
    def text(self) -> str:
        return f"{self.label}, {self.description}" if self.description else self.label


@dataclass(frozen=True)
class NameMatch:
    entity: Entity
    role: str
    """label, alias, surname, demonym, or link (link text in Wikipedia)."""
    count: int
    total: int


class Graph:
    """Ids that a source calls the same thing act as one, under whichever of them was asked for."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def entities(self, ids: Collection[str]) -> dict[str, Entity]:
        return self._entities(ids, self.twins(ids))

    def named(self, keys: Collection[str]) -> dict[str, list[NameMatch]]:
        """The entities that go by each of these name keys; a key with none is left out."""
        rows = self._rows(
            "SELECT key, entity, role, max(count), max(total) FROM names"
            f" WHERE key IN {_ASKED} AND {READY} GROUP BY key, entity, role",
            keys,
        )
        twins = self.twins({row[1] for row in rows})
        rows = [(key, twins.get(entity, [entity])[0], *rest) for key, entity, *rest in rows]
        entities = self._entities({row[1] for row in rows}, twins)
        matches = defaultdict(list)
        for key, entity, role, count, total in dict.fromkeys(rows):
            if entity in entities:
                matches[key].append(NameMatch(entities[entity], role, count, total))
        return dict(matches)

    def facts_among(self, ids: Collection[str]) -> list[Hop]:
        # The plus hides the tail from the planner, which would otherwise probe every pair.
        among = f"head IN {_ASKED} AND +tail IN {_ASKED}"
        return self._facts(f"SELECT * FROM facts WHERE {among}", among, ids, ids)

    def facts_around(self, ids: Collection[str]) -> list[Hop]:
        """Every fact of those entities that are not hubs."""
        modest = [entity.id for entity in self.entities(ids).values() if entity.degree <= HUB_DEGREE]
        facts = (
            f"SELECT * FROM facts WHERE head IN {_ASKED} UNION ALL"
            " SELECT facts.* FROM inbound CROSS JOIN facts USING (head, tail, source)"
            f" WHERE inbound.tail IN {_ASKED} AND +inbound.head NOT IN {_ASKED}"
        )
        return self._facts(facts, f"head IN {_ASKED} OR tail IN {_ASKED}", modest, ids)

    def denials_among(self, ids: Collection[str]) -> list[Hop]:
        denied = f"status = 'denied' AND head IN {_ASKED} AND +tail IN {_ASKED}"
        return self.under_one_id(self._reported(denied, {*ids, *self.twins(ids)}), ids)

    def relation_labels(self, ids: Collection[str]) -> dict[str, str]:
        query = f"SELECT id, label FROM relations WHERE id IN {_ASKED} AND label != '' AND {READY}"
        return {r: words_of(r).lower() or r for r in ids} | dict(
            self._rows(f"{query} ORDER BY id, source", ids)
        )

    def twins(self, ids: Collection[str]) -> dict[str, list[str]]:
        """For those that have several ids, all of them. The one that the library knew first leads."""
        rows = self._rows(
            f"WITH RECURSIVE same(asked, id) AS (SELECT id, id FROM twins WHERE id IN {_ASKED} AND {READY}"
            f" UNION SELECT asked, other FROM same JOIN twins USING (id) WHERE {READY} LIMIT {_MOST_TWINS})"
            f" SELECT asked, id, (SELECT min(source) FROM entities WHERE id = same.id AND {READY}) FROM same",
            ids,
        )
        rows.sort(key=lambda row: (row[2] is None, row[2], not is_wikidata(row[1]), len(row[1]), row[1]))
        groups = defaultdict(list)
        for asked, twin, _ in rows:
            groups[asked].append(twin)
        return {twin: group for group in groups.values() for twin in group}

    def under_one_id(self, hops: list[Hop], asked: Collection[str]) -> list[Hop]:
        """An end with several ids gets those that were asked for, or else the leading one."""
        twins = self.twins({end for hop in hops for end in (hop.head, hop.tail)})
        if not twins:
            return hops
        ends = {id_: [twin for twin in group if twin in asked] or group[:1] for id_, group in twins.items()}
        return [
            replace(hop, head=head, tail=tail)
            for hop in hops
            if hop.tail not in twins.get(hop.head, ())
            for head in ends.get(hop.head, [hop.head])
            for tail in ends.get(hop.tail, [hop.tail])
        ]

    def under_every_id(self, hops: list[Hop]) -> list[Hop]:
        return self.under_one_id(hops, self.twins({end for hop in hops for end in (hop.head, hop.tail)}))

    def is_empty(self) -> bool:
        return not self._store.rows("SELECT 1 FROM sources WHERE ready")

    def _rows(self, query: str, asked: Collection[str]) -> list[Any]:
        return self._store.rows(query, json.dumps(list(asked))) if asked else []

    def _entities(self, ids: Collection[str], twins: Mapping[str, list[str]]) -> dict[str, Entity]:
        found: dict[str, Entity] = {}
        for row in self._rows(
            f"SELECT {', '.join(Entity.__dataclass_fields__)} FROM entities"
            f" WHERE id IN {_ASKED} AND {READY} ORDER BY id, source",
            {*ids, *twins},
        ):
            found[row[0]] = _overlaid(found[row[0]], Entity(*row)) if row[0] in found else Entity(*row)
        entities = {}
        for id_ in sorted(ids):
            if parts := [found[twin] for twin in twins.get(id_, (id_,)) if twin in found]:
                entity = parts[0]
                for part in parts[1:]:
                    entity = replace(_overlaid(part, entity), degree=entity.degree + part.degree)
                if entity.id != id_ or not entity.label:
                    entity = replace(entity, id=id_, label=entity.label or id_)
                entities[id_] = entity
        return entities

    def _facts(self, facts: str, reports: str, ids: Collection[str], asked: Collection[str]) -> list[Hop]:
        ids = {*ids, *self.twins(ids)}
        plain = self._rows(
            f"SELECT head, relation, tail, name, credit, period, rank FROM ({facts}) {_WITH_SOURCE}", ids
        )
        labels = self.relation_labels({row[1] for row in plain})
        hops = [
            Hop(head, r, tail, labels[r], "graph", source=credited(name, credit), period=period, rank=rank)
            for head, r, tail, name, credit, period, rank in plain
        ]
        return _dated(self.under_one_id(hops + self._reported(reports, ids), asked))

    def _reported(self, condition: str, ids: Collection[str]) -> list[Hop]:
        vouched = ", ".join(f'reports."{name}"' for name in Report.__dataclass_fields__)
        rows = self._rows(
            f"SELECT head, relation, tail, name, words, status, period, {vouched}"
            f" FROM reports {_WITH_SOURCE} AND ({condition})",
            ids,
        )
        labels, hops = self.relation_labels({row[1] for row in rows}) if rows else {}, []
        for head, r, tail, name, words, status, period, *rest in rows:
            report = replace(Report(*rest), private=bool(rest[-1]))
            hop = Hop(head, r, tail, words or labels[r], "graph", status, report.confidence, period=period)
            source = credited(name, report.by or report.title)
            hops.append(replace(hop, source=source, report=report if report.by else None))
        return hops


def _overlaid(earlier: Entity, later: Entity) -> Entity:
    return Entity(
        later.id,
        later.label if later.label not in ("", later.id) else earlier.label or later.label,
        later.description or earlier.description,
        later.type or earlier.type,
        later.wikipedia_title or earlier.wikipedia_title,
        max(earlier.popularity, later.popularity),
        max(earlier.degree, later.degree),
    )


def _dated(hops: list[Hop]) -> list[Hop]:
    """An undated copy of a dated fact would make a former office look current."""
    dated = {(hop.key, hop.status) for hop in hops if hop.period}
    return [h for h in hops if h.period or h.report or (h.key, h.status) not in dated] if dated else hops


def credited(source: str, credit: str) -> str:
    return source if credit in source else f"{source} ({credit})"
