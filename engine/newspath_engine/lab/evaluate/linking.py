"""Linking F1 on names whose entity the graph holds. A link on any other labelled name is an error."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from tqdm import tqdm

from newspath_engine.articles import article_as_is
from newspath_engine.graph.graph import Graph
from newspath_engine.graph.names import name_key
from newspath_engine.lab.data.graphs import library_with_pack
from newspath_engine.lab.data.linked_names import (
    Labelled,
    Name,
    Titles,
    gum_names,
    news_hops_names,
    wiki_fair_names,
)
from newspath_engine.lab.evaluate.report import Table, calibration_error
from newspath_engine.library.models import Models
from newspath_engine.linking.linker import link_article
from newspath_engine.linking.mention import Mention
from newspath_engine.store.database import Store


@dataclass
class Tally:
    wanted: int = 0
    claims: list[tuple[float, bool]] = field(default_factory=list)
    """Each linked name's confidence, and whether the link is right."""

    def add(self, names: list[Name], links: list[Mention]) -> None:
        for name in names:
            found = {m.entity: m.confidence for m in links if m.start < name.span[1] and name.span[0] < m.end}
            right = name.entity is not None and not found.keys().isdisjoint((name.entity, *name.alternatives))
            if name.optional or (name.entity is None and found and found.keys() <= set(name.alternatives)):
                continue
            self.wanted += name.entity is not None
            if found:
                self.claims.append((max(found.values()), right))

    def __str__(self) -> str:
        right, linked = sum(right for _, right in self.claims), len(self.claims)
        precision, recall = 100 * right / max(linked, 1), 100 * right / max(self.wanted, 1)
        return f"{200 * right / max(linked + self.wanted, 1):.1f} (P {precision:.1f}, R {recall:.1f})"


def evaluate_linking(
    data: Path, work: Path, models: Models, split: str, training: Path = Path("training")
) -> Table:
    """Dev is GUM's interviews and biographies, and `news-hops/dev`; test is GUM's news, and Wiki-Fair."""
    store = Store(library_with_pack(data, work))
    graph = Graph(store)

    @cache
    def mentions_in(text: str) -> list[Mention]:
        article = article_as_is(text)
        return link_article(article, models.tagger.tag(article), graph, models.encoder, models.ranker)

    table: Table = {"linker": {}, "most popular entity of each name": {}, "linker's calibration error": {}}
    for corpus, texts in corpora(data, training, store, split).items():
        ours, baseline = Tally(), Tally()
        for text, names in tqdm(list(texts), corpus, leave=False, disable=None):
            mentions = mentions_in(text)
            known = graph.entities({mention.entity for mention in mentions})
            ours.add(names, [mention for mention in mentions if mention.entity in known])
            baseline.add(names, _most_popular(text, mentions, graph))
        for row, cell in zip(table.values(), (ours, baseline, calibration_error(ours.claims)), strict=True):
            row[corpus] = str(cell)
    store.close()
    return table


def corpora(data: Path, training: Path, store: Store, split: str) -> dict[str, Iterable[Labelled]]:
    titles = Titles(store)
    genres = {"news"} if split == "test" else {"interview", "bio"}
    name = f"gum {' and '.join(sorted(genres))}"
    gum: dict[str, Iterable[Labelled]] = {
        f"{name}, strict": gum_names(data, titles, genres, strict=True),
        name: gum_names(data, titles, genres, strict=False),
    }
    if split == "test":
        return gum | {"wiki-fair": wiki_fair_names(data, Graph(store))}
    return gum | {"news-hops": news_hops_names(data, training)}


def _most_popular(text: str, mentions: list[Mention], graph: Graph) -> list[Mention]:
    keys = {mention: name_key(text[mention.start : mention.end]) for mention in mentions}
    best = {
        key: max(matches, key=lambda m: (m.role == "demonym", m.entity.popularity, m.entity.degree)).entity
        for key, matches in graph.named(set(keys.values())).items()
    }
    return [replace(mention, entity=best[key].id) for mention, key in keys.items() if key in best]
