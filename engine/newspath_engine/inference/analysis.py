"""An article with all that the models found in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from newspath_engine.articles.article import Article
from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.names import name_key
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.linking.mention import Mention, article_id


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

    def mentions_on(self, hops: Sequence[Hop]) -> list[Mention]:
        ends = {end for hop in hops for end in (hop.head, hop.tail)}
        return [mention for mention in self.mentions if mention.entity in ends]

    def with_edges_of(self, earlier: "Analysis", hops: Sequence[Hop]) -> "Analysis":
        """The pairs that these hops join keep the edges of the earlier analysis."""
        pairs = {frozenset((hop.head, hop.tail)) for hop in hops}
        fresh = [edge for edge in self.edges if {edge.head, edge.tail} not in pairs]
        kept = [edge for edge in earlier.edges if {edge.head, edge.tail} in pairs]
        return replace(self, edges=(*fresh, *kept))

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
