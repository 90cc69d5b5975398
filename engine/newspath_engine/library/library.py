"""The one object that the window, the command line and scripts all use."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Self

from platformdirs import user_data_path

from newspath_engine.articles.article import Article
from newspath_engine.errors import NewspathError
from newspath_engine.graph.graph import Graph
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.importing import ImportReport
from newspath_engine.graph.progress import Progress, unwatched
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.collecting.feeds import Feeds
from newspath_engine.library.collecting.holdings import Holdings
from newspath_engine.library.collecting.inbox import Inbox
from newspath_engine.library.correcting.corrections import Corrections
from newspath_engine.library.correcting.merges import Merges
from newspath_engine.library.exporting.exports import Exports
from newspath_engine.library.judging.history import History
from newspath_engine.library.judging.review import Review
from newspath_engine.library.reading.cards import EntityCard, entity_cards
from newspath_engine.library.reading.knowledge import JudgedGraph
from newspath_engine.library.reading.stories import Stories
from newspath_engine.library.reading.suggestions import Suggestions
from newspath_engine.library.record.events import load_analysis
from newspath_engine.library.record.shelf import ArticleEntry, list_articles
from newspath_engine.library.record.verdicts import JudgedEdge, verdicts_in
from newspath_engine.library.searching.search import Search
from newspath_engine.library.sourcing.look_up import LookUp
from newspath_engine.library.sourcing.sources import Sources
from newspath_engine.library.web.connections import Connections
from newspath_engine.library.web.entities import Entities
from newspath_engine.library.web.maps import Maps
from newspath_engine.linking.mention import GivenMention, Mention, article_id
from newspath_engine.paths.connection import Connection
from newspath_engine.store.backups import Backup, Backups
from newspath_engine.store.daily import DailyBackup
from newspath_engine.store.database import Store
from newspath_engine.store.prepared import start_from
from newspath_engine.store.sql import snapshot
from newspath_resources import PREPARED_LIBRARY

if TYPE_CHECKING:
    from newspath_engine.library.models import Models


def default_library_path() -> Path:
    return Path(os.environ.get("NEWSPATH_LIBRARY") or user_data_path("newspath", False) / "library.sqlite")


class Library:
    """Methods raise `NewspathError` for anything the user can put right, and then change nothing."""

    def __init__(self, path: str | Path | None = None, models: "Models | None" = None) -> None:
        self.path = Path(path or default_library_path()).expanduser()
        if models:
            self.models = models
        self._one_click = Lock()
        self.backups = Backups(self.path)
        start_from(PREPARED_LIBRARY, self.path)
        self._open()

    def _open(self) -> None:
        self.store = Store(self.path)
        try:
            self._assemble()
        except BaseException:
            self.store.close()  # Left open, a damaged library could not be restored.
            raise
        self.daily_backup = DailyBackup(self.backups)

    def _assemble(self) -> None:
        self.graph = Graph(self.store)
        self.stories = Stories(self.store)
        self.holdings, self.history = Holdings(self), History(self)
        self.inbox, self.feeds = Inbox(self), Feeds(self)
        self.corrections, self.merges, self.review = Corrections(self), Merges(self), Review(self)
        self.entities, self.connections, self.maps = Entities(self), Connections(self), Maps(self)
        self.search, self.exports = Search(self), Exports(self)
        self.sources, self.look_up, self.suggestions = Sources(self), LookUp(self), Suggestions(self)
        self.sources.begin()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.daily_backup.close()
        self.stories.close()
        self.store.close()

    def restore(self, backup: Backup | str | Path) -> Backup | None:
        """Returns a new backup of what it replaced. No other thread may be at work."""
        self.close()
        try:
            return self.backups.restore(backup)
        finally:
            self._open()

    @cached_property
    def models(self) -> "Models":
        # Importing torch takes seconds, which listing or reopening articles should not wait for.
        from newspath_engine.library.models import Models

        return Models()

    def import_graph(self, folder: str | Path, progress: Progress = unwatched) -> ImportReport:
        return self.sources.add(folder, progress)

    def run_models(
        self, article: Article, given: Sequence[GivenMention] | None = None, pinned: Sequence[Mention] = ()
    ) -> Analysis:
        """What the models alone make of an article."""
        return self.models.analyse(article, self.graph, given, pinned)

    def analyse(self, article: Article, mentions: Sequence[GivenMention] | None = None) -> Analysis:
        """Stores nothing. An article that is in the library comes back as it was stored."""
        if mentions is not None:
            return self.run_models(article, mentions)
        return self.holdings.stored(article_id(article)) or self.holdings.informed(self.run_models(article))

    def analyse_all(self, articles: Sequence[Article]) -> list[Analysis]:
        """As `analyse` for each. A GPU is faster when it has `models.articles_a_batch` at once."""
        stored = [self.holdings.stored(article_id(article)) for article in articles]
        new = [article for article, held in zip(articles, stored, strict=True) if not held]
        found = iter(self.models.analyse_all(new, self.graph) if new else ())
        return [held or self.holdings.informed(next(found)) for held in stored]

    def add(self, article: Article) -> Analysis:
        return self.holdings.add(article)

    def reanalyse(self, article_id: str) -> Analysis:
        """Links and reads a stored article afresh. What has a verdict or a correction stays as it is."""
        return self.holdings.reanalyse(article_id)

    def articles(self, offset: int = 0, limit: int | None = None) -> list[ArticleEntry]:
        """The latest added first."""
        with self.store.reading() as connection:
            return list_articles(connection, offset, limit)

    def open(self, article_id: str) -> Analysis:
        with snapshot(self.store) as connection:
            return load_analysis(connection, article_id)

    def cards(self, analysis: Analysis) -> dict[str, EntityCard]:
        return entity_cards(analysis, JudgedGraph(self.store, analysis.id))

    def connect(self, analysis: Analysis, first: str, second: str, top: int = 3) -> Connection:
        """`first` and `second` are names as in the text, or ids."""
        start, goal = analysis.entity_named(first), analysis.entity_named(second)
        if start == goal:
            raise NewspathError(f"Both names mean {analysis.labels[start]}; choose two different entities.")
        if top < 1:
            raise NewspathError("Ask for at least one path.")
        with self._one_click:
            story = self.stories.of(analysis)
            found = self.models.run(lambda: self.models.finder.connect(story, start, goal, top))
            return self.suggestions.completed(story, start, goal, found, top)

    def judge(
        self,
        analysis: Analysis,
        hop: Hop,
        verdict: str | None,
        labels: Mapping[str, str] | None = None,
        note: str | None = None,
    ) -> None:
        """`verdict` is confirmed, rejected, unsure or false; None withdraws the one given in this article.

        `labels` name the ends that neither the article nor the graph has.
        """
        self.history.judge(analysis, hop, verdict, labels or {}, note)

    def undo(self, analysis: Analysis) -> JudgedEdge | None:
        """Takes back the latest verdict in this article, even after a restart, and returns it."""
        return self.history.undo_verdict(analysis.id)

    def verdicts(self, analysis: Analysis) -> list[JudgedEdge]:
        with self.store.reading() as connection:
            return verdicts_in(connection, analysis.id)
