"""Sorts an RDF file's triples into facts, names, classes and relations."""

import secrets
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from pyoxigraph import BlankNode, Literal, NamedNode

from newspath_engine.graph import vocabulary as terms
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.graph.files.edges import EXPORT, TERMS, hop_of
from newspath_engine.graph.files.triples import base_of, triples
from newspath_engine.graph.graph import READY
from newspath_engine.graph.ids import id_of, is_wikidata, words_of
from newspath_engine.graph.progress import Progress
from newspath_engine.graph.vocabulary import DCT, OWL, RDF, RDFS, schema_org
from newspath_engine.graph.writing.draft import Draft

_CLASS = {f"{RDFS}Class", f"{OWL}Class"}
_DATASET = {f"{OWL}Ontology", "http://rdfs.org/ns/void#Dataset", "http://www.w3.org/ns/dcat#Dataset"}
_LICENCE = {f"{DCT}license", "http://creativecommons.org/ns#license", *schema_org("license")}
_ABOUT = schema_org("about")
_is_relation = lru_cache(4096)(terms.is_relation)


def read_rdf(path: Path, progress: Progress, draft: Draft) -> None:
    reading = _Reading(draft, base_of(path))
    for quad in triples(path, progress, draft.skip):
        reading.take(quad.subject, id_of(quad.predicate.value), quad.object)
    reading.finish(progress)


class _Reading:
    def __init__(self, draft: Draft, base: str) -> None:
        self._draft = draft
        self._blank = f"_:{secrets.token_hex(4)}:"
        self._classes: set[str] = set()
        self._properties: set[str] = set()
        self._datasets = {base}
        self._licences: dict[str, str] = {}
        self._inverses: list[tuple[str, str]] = []
        self._ours: dict[str, dict[str, str]] = defaultdict(dict)

    def take(self, subject_term: object, predicate: str, term: object) -> None:
        subject, draft = self._id(subject_term), self._draft
        value = term.value if isinstance(term, Literal) else self._id(term)
        if not subject or not value:
            return
        if subject[0] == "P" and "wikidata.org/" in str(subject_term):
            self._properties.add(subject)
        if predicate.startswith(TERMS):
            self._ours[subject][predicate.removeprefix(TERMS)] = value
        elif predicate in _LICENCE:
            if len(self._licences) < 1000:
                self._licences[subject] = value
        elif isinstance(term, Literal):
            self._text(subject, predicate, value, term.language)
        elif predicate in terms.TYPES:
            self._typed(subject, value)
        elif predicate in terms.SUBCLASS:
            draft.add("classes", (subject, "", value))
            self._classes.update((value,) if predicate == "P279" else (subject, value))
        elif predicate in terms.SAME:
            draft.add("twins", (subject, value))
        elif predicate == terms.INVERSE:
            self._inverses.append((subject, value))
        elif predicate in _ABOUT and ".wikipedia.org/" in subject:
            draft.add("aside", (subject, True))
        elif _is_relation(predicate) and terms.is_thing(value):
            self._properties.add(predicate)
            draft.fact(subject, predicate, value)

    def finish(self, progress: Progress) -> None:
        draft = self._draft
        self._add_edges()
        draft.licence = next((text for of, text in self._licences.items() if of in self._datasets), "")
        self._properties.update(*self._inverses)
        draft.extend("aside", ((id_, True) for id_ in self._properties | self._datasets))
        draft.extend("aside", ((id_, False) for id_ in self._classes))
        draft.extend("classes", ((id_, "", "") for id_ in self._classes))
        draft.extend("relations", ((id_, "", "", "") for id_ in self._properties))
        draft.flush()
        draft.sql.create_function("words_of", 1, words_of)
        for statement in (
            "INSERT INTO new_relations SELECT id, substr(max(label), 2), '', substr(max(description), 2)"
            " FROM new_entities WHERE id IN (SELECT id FROM new_relations) GROUP BY id",
            "INSERT INTO new_classes SELECT id, substr(max(label), 2), '' FROM new_entities"
            " WHERE id IN (SELECT id FROM new_classes) GROUP BY id",
            "INSERT INTO new_classes SELECT id, words_of(id), '' FROM new_classes"
            " GROUP BY id HAVING max(label) = ''",
            # An export states its plain edges twice, once for other programs.
            "DELETE FROM new_facts WHERE EXISTS (SELECT 1 FROM new_reports)"
            " AND (head, relation, tail) IN (SELECT head, relation, tail FROM new_reports)",
        ):
            draft.run(statement, progress, 1.0)
        same = draft.sql.execute(
            "DELETE FROM new_twins WHERE id IN (SELECT id FROM new_relations)"
            " OR other IN (SELECT id FROM new_relations) RETURNING id, other"
        ).fetchall()
        inverse = [(one, other, True) for one, other in self._inverses]
        self._unite([(one, other, False) for one, other in same] + inverse, progress)

    def _id(self, term: object) -> str:
        if isinstance(term, NamedNode):
            return id_of(term.value)
        return self._blank + term.value if isinstance(term, BlankNode) else ""

    def _text(self, subject: str, predicate: str, text: str, language: str | None) -> None:
        fit, is_label = terms.fit_of(language), predicate in terms.LABELS
        if is_label:
            self._draft.entity(subject, " ".join(text.split()), fit=fit - (predicate not in terms.LABELS[:2]))
        if (is_label or predicate in terms.ALIASES) and terms.is_english(language):
            self._draft.alias(subject, text)
        elif predicate in terms.DESCRIPTIONS:
            self._draft.entity(subject, description=terms.brief(text), fit=fit)

    def _typed(self, subject: str, class_id: str) -> None:
        if class_id in _CLASS:
            self._classes.add(subject)
        elif class_id in _DATASET:
            self._datasets.add(subject)
        elif class_id.startswith((RDF, OWL)) and class_id.endswith("Property"):
            self._properties.add(subject)
        elif not class_id.startswith((RDF, OWL, TERMS, "http://wikiba.se/")):
            self._classes.add(class_id)
            self._draft.entity(subject, classes=class_id)

    def _add_edges(self) -> None:
        if by := self._ours.pop(EXPORT, {}).get("by"):
            self._draft.name, self._draft.kind = by, "colleague"
        self._datasets.add(EXPORT)
        for subject, fields in self._ours.items():
            if fields.get("kind") in ENTITY_TYPES:
                self._draft.entity(subject, kind=fields["kind"])
            elif hop := hop_of(fields):
                self._properties.add(hop.relation)
                self._draft.report(hop)

    def _unite(self, pairs: list[tuple[str, str, bool]], progress: Progress) -> None:
        """Writes each set of equivalent and inverse relations as one: Wikidata's, or one that we know."""
        sql = self._draft.sql
        known = {id_ for (id_,) in sql.execute(f"SELECT id FROM relations WHERE {READY}")} if pairs else set()
        labels = dict(sql.execute("SELECT id, max(label) FROM new_relations GROUP BY id"))
        used = dict(sql.execute("SELECT relation, count(*) FROM new_facts GROUP BY 1")) if pairs else {}
        leader: dict[str, tuple[str, bool]] = {}

        def lead(relation: str, flipped: bool) -> tuple[str, bool]:
            while relation in leader:
                relation, flip = leader[relation]
                flipped ^= flip
            return relation, flipped

        for one, other, inverse in pairs:
            (one, flip), (other, flipped) = lead(one, inverse), lead(other, False)
            if one != other and not (is_wikidata(one) and is_wikidata(other)):
                lost, kept = sorted(
                    (one, other),
                    key=lambda r: (is_wikidata(r), r in known, bool(labels.get(r)), used.get(r, 0), r),
                )
                leader[lost] = kept, flip ^ flipped
        sql.execute("CREATE TEMP TABLE united (lost PRIMARY KEY, kept, flipped)")
        for lost in leader:
            kept, flipped = lead(lost, False)
            sql.execute("INSERT INTO united VALUES (?, ?, ?)", (lost, kept, flipped))
            words = labels.get(lost) or words_of(lost).lower()
            if flipped or not (kept in known or labels.get(kept)):
                self._draft.add("relations", (kept, "", words, "") if flipped else (kept, words, "", ""))
        if leader:
            self._draft.run(
                "UPDATE new_facts SET relation = kept, head = iif(flipped, tail, head),"
                " tail = iif(flipped, head, tail) FROM united WHERE relation = lost",
                progress,
                1.0,
            )
