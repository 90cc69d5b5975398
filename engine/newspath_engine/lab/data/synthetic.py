"""Documents with gold paths, written from any graph: each one states the facts of a few random walks."""

import gzip
import json
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from sqlalchemy import select

from newspath_engine.articles.article import Article
from newspath_engine.context.search import MOST_HOPS
from newspath_engine.errors import NewspathError
from newspath_engine.graph.graph import HUB_DEGREE, Entity, Graph
from newspath_engine.graph.hop import Hop
from newspath_engine.lab.data.documents import Document, LabelledHop, Query
from newspath_engine.lab.data.walks import Walk, random_walk
from newspath_engine.linking.mention import Mention
from newspath_engine.store import schema
from newspath_engine.store.database import Store

MOST_PAIRS_A_DOCUMENT = 10
_HIDDEN_CHANCE = 0.3  # that a walk's first bridge is only described
_ASIDE_CHANCE = 0.5
_TRIES_A_WALK = 10
_TRIES_A_DOCUMENT = 200
_PREPOSITIONS = {"at", "by", "for", "from", "in", "of", "on", "to", "with", "after"}


def synthetic_documents(store: Store, documents: int, pairs: int, rng: random.Random) -> Iterator[Document]:
    """The pairs are shared out evenly. A document's facts form a tree, so each pair has one stated route."""
    if not 0 < documents <= pairs <= MOST_PAIRS_A_DOCUMENT * documents:
        raise NewspathError(
            f"Ask for at least one document, with 1 to {MOST_PAIRS_A_DOCUMENT} pairs in each."
        )
    graph, starts = Graph(store), walk_starts(store)
    for number in range(documents):
        wanted = pairs * (number + 1) // documents - pairs * number // documents
        tries = (_walks(graph, rng.choice(starts), wanted, rng) for _ in range(_TRIES_A_DOCUMENT))
        found = next(filter(None, tries), None)
        if not found:
            raise NewspathError(f"The graph has too few chains of facts for {wanted} pairs in a document.")
        yield _document(f"synthetic-{number + 1}", graph, *found, rng)


def walk_starts(store: Store) -> Sequence[str]:
    entities = schema.entities.c
    with store.reading() as connection:
        query = select(entities.id).where(entities.degree.between(2, HUB_DEGREE)).order_by(entities.id)
        if starts := connection.scalars(query.distinct()).all():
            return starts
    raise NewspathError("The graph has no chains of facts to walk; import a graph first.")


def _walks(graph: Graph, seed: str, wanted: int, rng: random.Random) -> tuple[list[Walk], set[str]] | None:
    """Walks that branch off one another, and those of their entities that will go unnamed."""
    walks, hidden, told = list[Walk](), set[str](), [seed]
    for _ in range(_TRIES_A_WALK * wanted):
        start = rng.choice([entity for entity in told if entity not in hidden])
        walk = random_walk(graph, start, rng.randint(2, MOST_HOPS), rng, told, persistent=True)
        if len(walk.facts) < 2:
            if not walks:
                return None
            continue
        walks.append(walk)
        told += walk.route[1:]
        if rng.random() < _HIDDEN_CHANCE:
            hidden |= {bridge.id for bridge in graph.entities(walk.route[1:2]).values() if bridge.description}
        if len(walks) == wanted:
            return walks, hidden
    return None


def _document(name: str, graph: Graph, walks: list[Walk], hidden: set[str], rng: random.Random) -> Document:
    facts = list({fact.key: fact for walk in walks for hop in walk.facts for fact in hop}.values())
    told = {entity for walk in walks for entity in walk.route}
    for aside in (aside for walk in walks for aside in walk.asides):
        ends = {aside.head, aside.tail}
        if ends - told and not ends & hidden and rng.random() < _ASIDE_CHANCE:
            facts.append(aside)
            told |= ends
    entities = {entity: Entity(entity, entity) for entity in told} | graph.entities(told)
    rng.shuffle(facts)
    text, mentions, sentences = "", [], []
    for fact in facts:
        opening = len(text)
        for part in _sentence(fact, entities):
            if isinstance(part, str):
                text += part
            elif part.id in hidden:
                text += f"a certain {part.description}"
            else:
                end = len(text) + len(part.label)
                mentions.append(Mention(len(text), end, part.id, part.label, part.type or "MISC"))
                text += part.label
        sentences.append((opening, len(text)))
        text += " "
    hops = (LabelledHop(f.head, f.relation, f.tail, evidence=(n,)) for n, f in enumerate(facts))
    queries = (Query((walk.route[0], walk.route[-1]), (tuple(walk.route),)) for walk in walks)
    return Document(
        name, Article(text.rstrip(), "", tuple(sentences)), tuple(mentions), tuple(hops), tuple(queries)
    )


def _sentence(fact: Hop, entities: Mapping[str, Entity]) -> tuple[str | Entity, ...]:
    head, tail = entities[fact.head], entities[fact.tail]
    if fact.label.rpartition(" ")[2] in _PREPOSITIONS:
        return head, f" is {fact.label} ", tail, "."
    return f"The {fact.label} of ", head, " is ", tail, "."


def write_splits(folder: Path, documents: Iterable[Document]) -> dict[str, int]:
    """In the format that `read_paths` reads: a tenth each for dev and test. Returns the splits' sizes."""
    paths = {split: folder / "paths" / f"{split}.jsonl.gz" for split in ("train", "dev", "test")}
    if taken := next((path for path in paths.values() if path.exists()), None):
        raise NewspathError(f"{taken} exists already; choose another folder.")
    lines: dict[str, list[str]] = {split: [] for split in paths}
    for number, document in enumerate(documents):
        lines[{1: "dev", 2: "test"}.get(number % 10, "train")].append(json.dumps(_record(document)) + "\n")
    try:
        (folder / "paths").mkdir(parents=True, exist_ok=True)
        for split, path in paths.items():
            path.write_bytes(gzip.compress("".join(lines[split]).encode(), mtime=0))
    except OSError as error:
        raise NewspathError(f"The documents cannot be written to {folder}.") from error
    return {split: len(listed) for split, listed in lines.items()}


def _record(document: Document) -> dict[str, object]:
    named = {mention.entity: mention for mention in document.mentions}
    return {
        "id": document.id,
        "title": document.article.title,
        "text": document.article.text,
        "sentences": document.article.sentences,
        "entities": [{"id": m.entity, "label": m.label, "type": m.type} for m in named.values()],
        "mentions": [{"start": m.start, "end": m.end, "entity": m.entity} for m in document.mentions],
        "facts": [(hop.head, hop.relation, hop.tail) for hop in document.hops],
        "evidence": [hop.evidence for hop in document.hops],
        "queries": [{"pair": query.pair, "routes": query.routes} for query in document.queries],
    }
