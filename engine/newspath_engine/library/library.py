"""The one object that the window, the command line and scripts all use."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from platformdirs import user_data_path

from newspath_engine.articles.article import Article
from newspath_engine.context.story import Story
from newspath_engine.errors import NewspathError
from newspath_engine.graph.graph import Graph
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.importing import ImportReport
from newspath_engine.graph.pack import Progress
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.cards import EntityCard, entity_cards
from newspath_engine.library.knowledge import JudgedGraph
from newspath_engine.library.look_up import LookUp
from newspath_engine.library.shelf import ArticleEntry, list_articles, load_analysis, store_analysis
from newspath_engine.library.sources import Sources
from newspath_engine.library.suggestions import Suggestions
from newspath_engine.library.verdicts import JudgedEdge, record_verdict, undo_verdict, verdicts_in
from newspath_engine.linking.mention import GivenMention, article_id
from newspath_engine.paths.connection import Connection
from newspath_engine.store.database import Store

if TYPE_CHECKING:
    from newspath_engine.library.models import Models

_NOT_STORED = "That article is not in the library; add it first."


def default_library_path() -> Path:
    return Path(os.environ.get("NEWSPATH_LIBRARY") or user_data_path("newspath", False) / "library.sqlite")


class Library:
    """Methods raise `NewspathError` for anything the user can put right, and then change nothing."""

    def __init__(self, path: str | Path | None = None, models: "Models | None" = None) -> None:
        self.path = Path(path or default_library_path()).expanduser()
        self.store = Store(self.path)
        self.graph = Graph(self.store)
        if models:
            self.models = models
        self.sources, self.look_up, self.suggestions = Sources(self), LookUp(self), Suggestions(self)
        self.sources.begin()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    @cached_property
    def models(self) -> "Models":
        # Importing torch takes seconds, which listing or reopening articles should not wait for.
        from newspath_engine.library.models import Models

        return Models()

    def import_graph(self, folder: str | Path, progress: Progress = lambda _: None) -> ImportReport:
        return self.sources.add(folder, progress)

    def analyse(self, article: Article, mentions: Sequence[GivenMention] | None = None) -> Analysis:
        """Stores nothing. An article that is in the library comes back as it was stored."""
        stored = self.stored(article_id(article)) if mentions is None else None
        return stored or self.models.analyse(article, self.graph, mentions)

    def add(self, article: Article) -> Analysis:
        if stored := self.stored(article_id(article)):
            return stored
        analysis = self.models.analyse(article, self.graph)
        with self.store.writing() as connection:
            store_analysis(connection, analysis)
        return analysis

    def reanalyse(self, article_id: str) -> Analysis:
        """Links and reads a stored article afresh. What has a verdict stays as it was judged."""
        while True:
            stored = self.open(article_id)
            verdicts = self.verdicts(stored)
            judged = [judged.hop for judged in verdicts]
            fresh = self.models.analyse(stored.article, self.graph, pinned=stored.mentions_on(judged))
            fresh = fresh.with_edges_of(stored, judged)
            with self.store.writing() as connection:
                # A verdict given meanwhile would point at the old entities.
                if verdicts_in(connection, article_id) == verdicts:
                    store_analysis(connection, fresh)
                    return fresh

    def articles(self) -> list[ArticleEntry]:
        with self.store.reading() as connection:
            return list_articles(connection)

    def open(self, article_id: str) -> Analysis:
        stored = self.stored(article_id)
        if stored is None:
            raise NewspathError(_NOT_STORED)
        return stored

    def cards(self, analysis: Analysis) -> dict[str, EntityCard]:
        return entity_cards(analysis, JudgedGraph(self.store, analysis.id))

    def connect(self, analysis: Analysis, first: str, second: str, top: int = 3) -> Connection:
        """`first` and `second` are names as in the text, or ids."""
        start, goal = analysis.entity_named(first), analysis.entity_named(second)
        if start == goal:
            label = analysis.entities[start][0].label
            raise NewspathError(f"Both names mean {label}; choose two different entities.")
        if top < 1:
            raise NewspathError("Ask for at least one path.")
        story = Story(analysis, JudgedGraph(self.store, analysis.id))
        found = self.models.finder.connect(story, start, goal, top)
        return self.suggestions.completed(story, start, goal, found, top)

    def judge(self, analysis: Analysis, hop: Hop, verdict: str | None) -> None:
        """`verdict` is confirmed, rejected, unsure or false; None withdraws the one given in this article."""
        known = JudgedGraph(self.store, analysis.id).entities((hop.head, hop.tail))
        labels = {entity.id: entity.label for entity in known.values()}
        labels |= {mention.entity: mention.label for mention in analysis.mentions}
        with self.store.writing() as connection:
            stored = load_analysis(connection, analysis.id)
            if stored is None:
                raise NewspathError(_NOT_STORED)
            if {hop.head, hop.tail} & (analysis.entities.keys() - stored.entities.keys()):
                raise NewspathError("The article has been analysed again; choose the hop once more.")
            record_verdict(connection, analysis, hop, verdict, labels)

    def undo(self, analysis: Analysis) -> JudgedEdge | None:
        """Takes back the latest verdict in this article, even after a restart, and returns it."""
        with self.store.writing() as connection:
            return undo_verdict(connection, analysis.id)

    def verdicts(self, analysis: Analysis) -> list[JudgedEdge]:
        with self.store.reading() as connection:
            return verdicts_in(connection, analysis.id)

    def _stored(self, article_id: str) -> Analysis | None:
        with self.store.reading() as connection:
            # One snapshot, in case the same article is being analysed again.
            connection.exec_driver_sql("BEGIN")
            return load_analysis(connection, article_id)
