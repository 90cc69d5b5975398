"""Brings the part of a service that one story needs into the library."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from newspath_engine.graph.catalogue import Source
from newspath_engine.graph.graph import Graph
from newspath_engine.graph.ids import is_wikidata
from newspath_engine.graph.records import Statement
from newspath_engine.graph.services.cache import answers_to, name_question, records_of
from newspath_engine.graph.services.client import Trouble
from newspath_engine.graph.services.delivery import Delivery
from newspath_engine.graph.services.service import Hit, Service
from newspath_engine.graph.traits import INCIDENTAL
from newspath_engine.store.database import Store
from newspath_engine.store.sql import run


class Slice:
    """It sends only the names and ids that it is given, and ids that the service itself has named."""

    def __init__(self, store: Store, source: Source, service: Service) -> None:
        self._store, self._source, self._service, self._graph = store, source, service, Graph(store)
        self._hits: dict[str, list[Hit]] = {}
        self.unsearched = 0
        """Names without a candidate that the request budget did not reach."""
        self.added = 0

    def find(self, finder: str, names: Sequence[str]) -> bool:
        """Fetches the names' candidates; false if there are none."""
        # A full name that has found its article needs no search of its own.
        names = [name for name in names if not (self._hits.get(name) and " " in name)]
        names.sort(key=lambda name: bool(self._hits.get(name)))
        questions = {name: name_question(finder, name) for name in names}
        known = answers_to(self._store, self._source.id, questions.values())
        hits = {name: known[question] for name, question in questions.items() if question in known}
        with self._delivering() as delivery:
            for name, found in self._service.finders[finder]([n for n in names if n not in hits]):
                hits[name] = delivery.answers[questions[name]] = found
            self._hits |= {name: found for name, found in hits.items() if found}
            self.unsearched = sum(name not in hits and name not in self._hits for name in names)
            delivery.names = [(name, id_, role) for name, found in hits.items() for id_, role in found]
            self._fetch(delivery, [id_ for _, id_, _ in delivery.names])
            self._label(delivery, ())
        return bool(delivery.names)

    def complete(self, entities: Collection[str], afresh: bool = False) -> bool:
        """Fetches these entities' facts and their neighbours' labels; false if none is the service's."""
        ids = self._own_ids(entities)
        with self._delivering() as delivery:
            self._fetch(delivery, ids, afresh)
            statements = delivery.statements()
            records = {record.id: record for record in delivery.records.values()}.values()
            shared = Counter(end for record in records for end in set(_ends(record.statements)))
            crowd = Counter((s.head, s.relation) for s in statements)
            # What could bridge two of the story's entities comes first, and a country's 200 embassies last.
            statements.sort(
                key=lambda s: (
                    s.relation in INCIDENTAL or min(shared[s.head], shared[s.tail]) < 2,
                    crowd[s.head, s.relation],
                )
            )
            self._label(delivery, statements)
        return bool(ids)

    @contextmanager
    def _delivering(self) -> Iterator[Delivery]:
        """What arrived before a failure is kept."""
        delivery = Delivery(self._store, self._source)
        try:
            yield delivery
        except (KeyError, TypeError, AttributeError) as error:
            raise Trouble(f"The reply from {self._source.name} was not what we expected.") from error
        finally:
            self.added += delivery.store()

    def _own_ids(self, entities: Collection[str]) -> list[str]:
        ids = {*entities, *self._graph.twins(entities)}
        if self._source.kind == "wikidata":
            return sorted(id_ for id_ in ids if is_wikidata(id_) and id_[0] == "Q")
        # An id from a private register is none of this endpoint's business.
        given = "SELECT id FROM entities WHERE id IN :ids AND source = :source"
        with self._store.reading() as connection:
            return list(run(connection, given, ids=ids, source=self._source.id).scalars())

    def _fetch(self, delivery: Delivery, ids: Sequence[str], afresh: bool = False) -> None:
        cached = {} if afresh else records_of(self._store, self._source.id, ids)
        delivery.records |= cached
        for id_, record in self._service.fetch([id_ for id_ in dict.fromkeys(ids) if id_ not in cached]):
            delivery.fetched(id_, record)

    def _label(self, delivery: Delivery, statements: Sequence[Statement]) -> None:
        """Classes, the relations of these and of all complete statements, and then these statements' ends."""
        classes = [class_id for record in delivery.records.values() for class_id in record.classes]
        relations = [s.relation for s in (*delivery.with_known_ends(), *statements)]
        wanted = dict.fromkeys([*relations, *classes, *_ends(statements)])
        for table, ids in (("relations", relations), ("classes", classes), ("entities", _ends(statements))):
            for id_ in delivery.lacking(table, ids):
                delivery.wanted[id_].add(table)
        nameless = answers_to(self._store, self._source.id, [f"label {id_}" for id_ in delivery.wanted])
        asked = [id_ for id_ in wanted if id_ in delivery.wanted and f"label {id_}" not in nameless]
        for id_, record in self._service.label(asked):
            delivery.labelled(id_, record)


def _ends(statements: Iterable[Statement]) -> list[str]:
    return [end for statement in statements for end in (statement.head, statement.tail)]
