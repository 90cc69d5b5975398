"""An article with all that the models found in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from newspath_engine.articles.article import Article, Span
from newspath_engine.errors import NewspathError
from newspath_engine.graph.names import name_key
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.linking.mention import Mention, article_id, unknown_id


def is_unknown(entity: str) -> bool:
    """Whether the id was made for an article, rather than taken from a graph."""
    return entity.startswith("local:")


@dataclass(frozen=True)
class Analysis:
    article: Article
    mentions: tuple[Mention, ...]
    edges: tuple[TextEdge, ...]

    @cached_property
    def id(self) -> str:
        return article_id(self.article)

    @cached_property
    def entities(self) -> dict[str, list[Mention]]:
        """Each entity's mentions, in reading order."""
        entities: dict[str, list[Mention]] = {}
        for mention in self.mentions:
            entities.setdefault(mention.entity, []).append(mention)
        return entities

    @cached_property
    def labels(self) -> dict[str, str]:
        return {entity: mentions[0].label for entity, mentions in self.entities.items()}

    def quote(self, evidence: Sequence[Span]) -> str:
        return " … ".join(self.article.text[start:end] for start, end in evidence)

    def fullest_name(self, entity: str) -> str:
        return max((self.article.text[m.start : m.end] for m in self.entities[entity]), key=len)

    def unknown_id(self, name: str) -> str:
        """The id that an unknown entity of this name has in this article."""
        return unknown_id(self.id, name)

    def with_edges(self, kept: Sequence[TextEdge]) -> "Analysis":
        """These edges replace whatever else joins their pairs."""
        pairs = {frozenset((edge.head, edge.tail)) for edge in kept}
        return replace(self, edges=(*(e for e in self.edges if {e.head, e.tail} not in pairs), *kept))

    def entity_named(self, name: str) -> str:
        """The id of the entity that has this id, or goes by this name or by a name with these words in it."""
        if name in self.entities:
            return name
        key = name_key(name)
        written = [(self.article.text[mention.start : mention.end], mention) for mention in self.mentions]
        tiers = (
            (m for surface, m in written if surface == name.strip()),
            (m for surface, m in written if key in (name_key(surface), name_key(m.label))),
            (m for surface, m in written if f" {key} " in f" {name_key(surface)} "),
            # "President Jane Roe" as in the text, of which only "Jane Roe" is highlighted.
            (
                m
                for surface, m in written
                if self._written_as(name.strip(), m) and 2 * len(surface) >= len(name) - 4
            ),
        )
        for tier in tiers if key else ():
            found = {mention.entity: mention.label for mention in tier}
            if len(found) == 1:
                return next(iter(found))
            if found:
                choices = " or ".join(f"{label} ({entity})" for entity, label in list(found.items())[:4])
                raise NewspathError(f"'{name}' could be {choices}; give the full name or the id.")
        raise NewspathError(f"No name '{name}' was found in this article.")

    def _written_as(self, phrase: str, mention: Mention) -> bool:
        return (
            self.article.text.find(phrase, max(mention.end - len(phrase), 0), mention.start + len(phrase))
            >= 0
        )
