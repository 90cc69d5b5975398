"""Facts predicted for the entities that no graph knows (docs/rules.md)."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from newspath_engine.articles.article import Span, sentence_at
from newspath_engine.context.story import Story
from newspath_engine.errors import NewspathError
from newspath_engine.graph.graph import READY
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.progress import Progress, unwatched
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.prediction.relations import RELATIONS
from newspath_engine.library.reading.knowledge import JudgedGraph
from newspath_engine.paths.completion import BRIDGES, DOUBTFUL_FROM, completed
from newspath_engine.paths.connection import Connection
from newspath_engine.store.sql import run

if TYPE_CHECKING:
    from newspath_engine.inference.prediction.predictor import Predictor
    from newspath_engine.library.library import Library

SUGGESTED_FROM = 0.5
_LISTED_FROM = 0.3  # A ranking is read from the top, so it may go on further than a card.
_JUDGED = "SELECT 1 FROM tallies WHERE (head = ?1 OR tail = ?1) AND confirmed LIMIT 1"


@dataclass(frozen=True)
class Suggestion:
    hop: Hop
    """Its origin is `predicted`, or `confirmed` once the analyst has accepted it."""
    head_label: str
    tail_label: str
    article: str
    article_title: str
    sentence: Span
    """The sentence that speaks for it most. It is no evidence: it need not state the fact."""
    quote: str


class Suggestions:
    def __init__(self, library: "Library") -> None:
        self._library = library

    def of(self, analysis: Analysis, name: str) -> list[Suggestion]:
        """The confirmed ones, then the rest, best first. None for an entity that the graph knows."""
        entity = analysis.entity_named(name)
        if self._library.graph.entities([entity]):
            return []
        return self._suggested(analysis, entity, RELATIONS, None, SUGGESTED_FROM)

    def judge(self, suggestion: Suggestion, verdict: str | None) -> None:
        """As `Library.judge`, in the suggestion's article, which must be in the library."""
        hop = suggestion.hop
        self._library.judge(
            self._library.open(suggestion.article), hop, verdict, {hop.tail: suggestion.tail_label}
        )

    def relations_to(self, entity: str) -> dict[str, str]:
        """The ids and labels of the relations that `who_else` can rank for this graph entity."""
        targets = self._predictor.targets
        relations = targets.listed[targets.numbers[entity]].relations if entity in targets.numbers else ()
        return {relation: RELATIONS[relation].label for relation in relations}

    def who_else(
        self, entity: str, relation: str | None = None, top: int = 20, progress: Progress = unwatched
    ) -> list[Suggestion]:
        """The library's unknown entities that most likely have this relation, or any, to a graph entity.

        `entity` is its id or name.
        """
        target = self._predictor.targets.find(entity)
        relations = [id_ for id_ in target.relations if relation in (None, id_)] if target else []
        if not (target and relations):
            how = f" by {relation}" if relation else ""
            raise NewspathError(f"Newspath does not predict who is connected to {entity}{how}.")
        if top < 1:
            raise NewspathError("Ask for at least one entity.")
        unknown = self._unknown(relations)
        found: list[Suggestion] = []
        for done, (article, entities) in enumerate(unknown.items()):
            progress(done / len(unknown))
            try:
                analysis = self._library.open(article)
            except NewspathError:  # It was deleted meanwhile.
                continue
            for head in sorted(entities & analysis.entities.keys()):
                found += self._suggested(analysis, head, relations, [target.id], _LISTED_FROM)
        best: dict[str, Suggestion] = {}
        for suggestion in sorted(found, key=_order):
            best.setdefault(suggestion.hop.head, suggestion)
        return list(best.values())[:top]

    def completed(self, story: Story, start: str, goal: str, found: Connection, top: int) -> Connection:
        """`found` with the paths that a predicted edge opens, if it has none of its own."""
        if found.paths:
            return found
        analysis, ends = story.analysis, {start, goal}
        # Once the analyst has struck out a pair's edge, a guess must not join the two again.
        struck = [
            {judged.hop.head, judged.hop.tail}
            for judged in self._library.verdicts(analysis)
            if judged.verdict.kind in ("rejected", "false")
        ]
        usable = {e for e in story.named if e in ends or BRIDGES & self.relations_to(e).keys()}
        hops = [
            suggestion.hop
            for end in sorted(ends - self._library.graph.entities(ends).keys())
            for suggestion in self._suggested(analysis, end, RELATIONS, usable - {end}, DOUBTFUL_FROM)
            if suggestion.hop.origin == "predicted" and {end, suggestion.hop.tail} not in struck
        ]
        models = self._library.models
        return models.run(lambda: completed(models.finder, story, start, goal, hops, found, top))

    def _suggested(
        self,
        analysis: Analysis,
        entity: str,
        relations: Collection[str],
        among: Collection[str] | None,
        lowest: float,
    ) -> list[Suggestion]:
        article, mentions, predictor = analysis.article, analysis.entities[entity], self._predictor
        models = self._library.models
        predictions = models.run(lambda: models.predictor.predict(article, mentions, relations, among))
        denied = [{edge.head, edge.tail} for edge in analysis.edges if edge.status == "denied"]
        sentences, hops = {}, {}
        for p in predictions:
            label, confidence = RELATIONS[p.relation].label, predictor.confidence(p)
            hop = Hop(entity, p.relation, p.target.id, label, "predicted", confidence=confidence)
            sentences[hop.key] = p.sentence
            if confidence >= lowest and {entity, hop.tail} not in denied:
                hops[hop.key] = hop
        # Most entities of a ranking end here.
        if not hops and not self._library.store.rows(_JUDGED, entity):
            return []

        knowledge = JudgedGraph(self._library.store, analysis.id)
        standing = {
            hop.key: hop
            for hop in knowledge.judged(list(hops.values()))
            if hop and not (hop.verdict and hop.verdict.kind == "rejected")
        }
        for fact in knowledge.facts_around([entity]):
            asked = (
                fact.head == entity and fact.relation in relations and (among is None or fact.tail in among)
            )
            if asked and fact.relation in self.relations_to(fact.tail):
                standing.pop(fact.key, None)
                standing |= {fact.key: fact} if fact.status == "asserted" else {}

        targets, suggestions = predictor.targets, []
        for key, hop in standing.items():
            start, end = (
                sentences.get(key) or article.sentences[sentence_at(article.sentences, mentions[0].start)]
            )
            labels = mentions[0].label, targets.listed[targets.numbers[hop.tail]].label
            suggestions.append(
                Suggestion(hop, *labels, analysis.id, article.title, (start, end), article.text[start:end])
            )
        return sorted(suggestions, key=_order)

    def _unknown(self, relations: list[str]) -> dict[str, set[str]]:
        """By article, the entities that are in no graph and of a type to have one of these relations."""
        query = f"""
            SELECT c.article, a.entity FROM appearances a JOIN catalogue c USING (number)
            WHERE a.type IN :types AND a.entity NOT IN (SELECT id FROM entities WHERE {READY})
            ORDER BY number DESC"""
        types = {type_ for relation in relations for type_ in RELATIONS[relation].heads}
        unknown: dict[str, set[str]] = {}
        with self._library.store.reading() as connection:
            for article, entity in run(connection, query, types=types):
                unknown.setdefault(article, set()).add(entity)
        return unknown

    @property
    def _predictor(self) -> "Predictor":
        models = self._library.models
        return models.run(lambda: models.predictor)


def _order(suggestion: Suggestion) -> tuple[bool, float]:
    return suggestion.hop.origin != "confirmed", -suggestion.hop.confidence
