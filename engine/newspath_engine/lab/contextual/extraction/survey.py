"""What the paper's other extractors read: the query as a vector, and distances in words."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from newspath_engine.context.features import Described
from newspath_engine.context.story import Candidates, Knowledge
from newspath_engine.graph.graph import Entity
from newspath_engine.graph.traits import INCIDENTAL
from newspath_engine.models.encoder import TextEncoder, Vectors

AVERAGE_ENTITY = "average entity"
MENTION_PARAGRAPH = "mention paragraph"
TITLE_AND_PARAGRAPH = "title and mention paragraph"
CONTEXTUAL_QUERY = "contextual query entity"
_FACTS_AN_ENTITY = 3


@dataclass(frozen=True)
class Surveyed(Described):
    queries: dict[str, Vectors]
    """The four representations of the query."""
    words_away: NDArray[np.float32]  # [entities]: from the nearer end of the pair; infinite when unnamed


def survey(
    candidates: Candidates,
    described: Described,
    encoder: TextEncoder,
    wording: Callable[[Entity], str] = attrgetter("text"),
) -> Surveyed:
    """A sentence stands for the paper's paragraph. Sentences are encoded once, not once for each pair."""
    story = candidates.story
    article = story.analysis.article
    sentences = [article.text[slice(*span)] for span in article.sentences]
    mentioning = [sentences[number] for end in candidates.pair for number in story.sentences_of[end]]
    texts = [wording(entity) for entity in candidates.entities]

    def by_words(passages: list[str]) -> Vectors:
        weights = np.array([max(len(passage.split()), 1) for passage in passages], np.float32)
        return weights @ encoder.embed(passages) / weights.sum()

    queries = {
        CONTEXTUAL_QUERY: by_words([*texts[:2], *sentences]),
        AVERAGE_ENTITY: encoder.embed([wording(entity) for entity in story.named.values()]).mean(0),
        MENTION_PARAGRAPH: by_words(mentioning),
        TITLE_AND_PARAGRAPH: np.hstack([by_words(sentences[:1]), by_words(mentioning)]),
    }
    vectors, away = encoder.embed(texts), _words_away(candidates)
    return Surveyed(described.features, vectors, described.passage, described.closeness, queries, away)


def with_facts(entity: Entity, graph: Knowledge) -> str:
    """Stands in for K-BERT, which also writes an entity's facts beside its name for the encoder to read."""
    facts = sorted(
        graph.facts_around([entity.id]), key=lambda f: (f.relation in INCIDENTAL, f.head != entity.id, f.key)
    )[:_FACTS_AN_ENTITY]
    others = [fact.tail if fact.head == entity.id else fact.head for fact in facts]
    known = graph.entities(others)
    told = (
        f"{fact.label}{'' if fact.head == entity.id else ' of'} {known[other].label}"
        for fact, other in zip(facts, others, strict=True)
        if other in known
    )
    return "; ".join([entity.text, *told])


def _words_away(candidates: Candidates) -> NDArray[np.float32]:
    analysis = candidates.story.analysis
    starts = [word.start() for word in re.finditer(r"\S+", analysis.article.text)]
    spans = {
        entity: [(bisect_right(starts, m.start), bisect_right(starts, m.end - 1)) for m in mentions]
        for entity, mentions in analysis.entities.items()
    }
    ends = [span for end in candidates.pair for span in spans[end]]
    gaps = (
        (max(own[0] - end[1], end[0] - own[1], 0) for own in spans.get(entity.id, ()) for end in ends)
        for entity in candidates.entities
    )
    return np.array([min(words, default=np.inf) for words in gaps], np.float32)
