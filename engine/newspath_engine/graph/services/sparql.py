"""Any SPARQL 1.1 endpoint. Names and IRIs reach a query only as terms that the RDF library has escaped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from pyoxigraph import Literal, NamedNode

from newspath_engine.graph import vocabulary as terms
from newspath_engine.graph.graph import HUB_DEGREE
from newspath_engine.graph.ids import id_of, iri_of, is_wikidata, words_of
from newspath_engine.graph.records import Record, Statement
from newspath_engine.graph.services.client import Client, Trouble
from newspath_engine.graph.services.service import MOST_REQUESTS, Finder, Hit, batches
from newspath_engine.graph.vocabulary import DBO, OWL, RDF

Row = dict[str, dict[str, Any]]
PAGE = 10_000
_MOST_PAGES = 10
_MOST_HITS = 5
_MOST_CLASSES = 12
_IN_ENGLISH = '(lang(?o) IN ("", "mul") || langMatches(lang(?o), "en"))'
_NOT_BULK = f'!STRSTARTS(STR(?p), "{DBO}wikiPage")'
_NO_CLASS = (RDF, OWL, "http://dbpedia.org/class/yago/")


class Sparql:
    def __init__(self, client: Client, address: str) -> None:
        self.client, self._address = client, address
        self.finders: dict[str, Finder] = {"label": self._by_label}

    def fetch(self, ids: Sequence[str]) -> Iterator[tuple[str, Record]]:
        texts = _iris((*terms.LABELS, *terms.ALIASES, *terms.DESCRIPTIONS), ", ")
        for batch in batches([id_ for id_ in ids if _iris([id_])], 20):
            wanted = f"isIRI(?o) && {_NOT_BULK} || ?p IN ({texts}) && {_IN_ENGLISH}"
            outward, whole = self._select(
                "?s ?p ?o", f"VALUES ?s {{ {_iris(batch)} }} ?s ?p ?o FILTER({wanted})"
            )
            # Enough to show that an entity is a hub, whose facts no path follows.
            inward, also_whole = self._select(
                "?s ?p ?o",
                " UNION ".join(
                    f"{{ SELECT ?s ?p ({iri} AS ?o) {{ ?s ?p {iri} FILTER(isIRI(?s) && {_NOT_BULK}) }}"
                    f" LIMIT {HUB_DEGREE + 1} }}"
                    for iri in (_iris([id_]) for id_ in batch)
                ),
            )
            records = _records(batch, outward + inward)
            for record in records.values():
                record.cut = not (whole and also_whole)
            yield from records.items()
            self._demand(whole and also_whole)

    def label(self, ids: Sequence[str]) -> Iterator[tuple[str, Record]]:
        texts = _iris((*terms.LABELS, *terms.DESCRIPTIONS))
        for batch in batches(ids, 200):
            if self.client.requests >= MOST_REQUESTS:
                return
            pattern = f"VALUES ?s {{ {_iris(batch)} }} VALUES ?p {{ {texts} }} ?s ?p ?o FILTER{_IN_ENGLISH}"
            rows, whole = self._select("?s ?p ?o", pattern)
            self._demand(whole)
            yield from _records(batch, rows).items()

    def _by_label(self, names: Sequence[str]) -> Iterator[tuple[str, list[Hit]]]:
        # Some servers expand \u escapes before they parse, which would undo the quoting.
        for batch in batches([name for name in names if "\\" not in name], 50):
            spellings = " ".join(
                str(Literal(name, language=language))
                for name in batch
                for language in (None, "en", "en-gb", "en-us", "mul")
            )
            rows, whole = self._select(
                "?name ?s ?target",
                f"VALUES ?name {{ {spellings} }} VALUES ?p {{ {_iris((*terms.LABELS, *terms.ALIASES))} }}"
                f" ?s ?p ?name FILTER(isIRI(?s)) OPTIONAL {{ ?s <{DBO}wikiPageRedirects> ?target }}"
                f" FILTER NOT EXISTS {{ ?s <{DBO}wikiPageDisambiguates> ?any }}",
            )
            self._demand(whole)
            hits: dict[str, dict[Hit, None]] = defaultdict(dict)
            for row in rows:
                if "/Category:" not in (iri := row.get("target", row["s"])["value"]):
                    hits[row["name"]["value"]][id_of(iri), "alias"] = None
            yield from ((name, list(hits[name])[:_MOST_HITS]) for name in batch)

    def _select(self, variables: str, pattern: str) -> tuple[list[Row], bool]:
        """The rows, and whether they are all that there are."""
        rows: list[Row] = []
        for _ in range(_MOST_PAGES):
            # Virtuoso sorts past its row limit only in a subquery.
            ordered = f"SELECT DISTINCT {variables} {{ {pattern} }} ORDER BY {variables}"
            reply, response = self.client.ask(
                "POST",
                self._address,
                data={"query": f"SELECT {variables} {{ {{ {ordered} }} }} LIMIT {PAGE} OFFSET {len(rows)}"},
                headers={"Accept": "application/sparql-results+json"},
            )
            page = reply["results"]["bindings"]
            rows += page
            if response.status_code == 206 or "X-SQL-State" in response.headers:
                return rows, False
            if len(page) < PAGE and not (page and "X-SPARQL-MaxRows" in response.headers):
                return rows, True
        return rows, False

    def _demand(self, whole: bool) -> None:
        if not whole:
            raise Trouble(f"{self.client.name} sent only part of its answer, so the search is incomplete.")


def _iris(ids: Iterable[str], between: str = " ") -> str:
    written = []
    for id_ in ids:
        with suppress(ValueError):
            written.append(str(NamedNode(iri_of(id_) if is_wikidata(id_) else id_)))
    return between.join(written)


def _records(ids: Sequence[str], rows: list[Row]) -> dict[str, Record]:
    records = {id_: Record(id_) for id_ in ids}
    best_first = {predicate: place for place, predicate in enumerate((*terms.LABELS, *terms.DESCRIPTIONS))}
    rows.sort(
        key=lambda row: (best_first.get(row["p"]["value"], 99), -terms.fit_of(row["o"].get("xml:lang")))
    )
    for row in rows:
        subject, predicate, value = (id_of(row[name]["value"]) for name in "spo")
        record = records.get(subject)
        if row["o"]["type"] == "uri" and predicate not in (*terms.TYPES, *terms.SUBCLASS, *terms.SAME):
            if terms.is_relation(predicate) and terms.is_thing(value):
                for end in records.keys() & {subject, value}:
                    records[end].statements.append(Statement(subject, predicate, value))
        elif record is None:
            continue
        elif predicate in terms.TYPES and not value.startswith(_NO_CLASS):
            record.classes.append(value)
        elif predicate in terms.SAME:
            record.same.append(value)
        elif predicate in terms.DESCRIPTIONS:
            record.description = record.description or terms.brief(value)
        elif predicate in terms.LABELS and not record.label:
            record.label = " ".join(value.split())
        elif predicate in (*terms.LABELS, *terms.ALIASES):
            record.aliases.append(value)
    for record in records.values():
        record.label = record.label or words_of(record.id)
        record.classes = list(dict.fromkeys(record.classes))[:_MOST_CLASSES]
        record.statements = list(dict.fromkeys(record.statements))
        # DBpedia lists a hundred editions of each thing, and now and then two Wikidata items.
        items = set(filter(is_wikidata, record.same))
        others = sorted(set(record.same) - items)
        record.same = [*(items if len(items) == 1 else ()), *(others if len(others) <= 5 else ())]
    return records
