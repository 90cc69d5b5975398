"""Articles coming into the library and leaving it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from newspath_engine.articles.article import Article
from newspath_engine.errors import NewspathError
from newspath_engine.inference.analysis import Analysis, is_unknown
from newspath_engine.library.record.actions import acting, counted
from newspath_engine.library.record.copies import assign_story
from newspath_engine.library.record.erasing import erase
from newspath_engine.library.record.events import (
    entities_in,
    events_of,
    load_analysis,
    merges_from,
    record_correction,
    record_deletion,
    relied_on,
)
from newspath_engine.library.record.index import refresh
from newspath_engine.library.record.lessons import lessons_for
from newspath_engine.library.record.replay import replay
from newspath_engine.library.record.shelf import (
    ENTRY,
    NOT_STORED,
    ArticleEntry,
    entries,
    is_deleted,
    list_articles,
    load_findings,
    store_article,
    store_findings,
)
from newspath_engine.linking.mention import article_id
from newspath_engine.store.database import Store
from newspath_engine.store.sql import run, snapshot

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

Ids = str | Sequence[str]


class Holdings:
    def __init__(self, library: "Library") -> None:
        self._library, self._store = library, library.store
        _index_older_articles(self._store)

    def count(self) -> int:
        with self._store.reading() as connection:
            return int(run(connection, "SELECT count(*) FROM catalogue WHERE NOT deleted").scalar_one())

    def find(self, words: str) -> ArticleEntry:
        """The one article, deleted or not, whose id starts with this or whose title holds it."""
        with self._store.reading() as connection:
            query = f"SELECT {ENTRY} FROM catalogue c"
            held = [ArticleEntry(*row) for row in run(connection, query)] if words.strip() else []
        found = (
            [entry for entry in held if len(words) >= 6 and entry.id.startswith(words)]
            or [entry for entry in held if words.casefold() == entry.title.casefold()]
            or [entry for entry in held if words.casefold() in entry.title.casefold()]
        )
        if len(found) != 1:
            cause = f"{len(found)} articles match" if found else "No article matches"
            raise NewspathError(f"{cause} '{words}'; give an id from the list.")
        return found[0]

    def copies(self, article_id: str) -> list[ArticleEntry]:
        """The other articles that tell the same story in nearly the same words."""
        query = f"""
            SELECT {ENTRY} FROM catalogue c JOIN catalogue own USING (story)
            WHERE own.article = :id AND c.article != :id AND NOT c.deleted ORDER BY c.number"""
        with self._store.reading() as connection:
            return [ArticleEntry(*row) for row in run(connection, query, id=article_id)]

    def deleted(self) -> list[ArticleEntry]:
        with self._store.reading() as connection:
            return list_articles(connection, deleted=True)

    def delete(self, ids: Ids) -> None:
        """Takes articles out of every list and search, with their verdicts, as one undo step."""
        self._mark(ids, "Delete", True)

    def restore(self, ids: Ids) -> None:
        self._mark(ids, "Restore", False)

    def erase(self, ids: Ids) -> None:
        """For good, from the library and its backups. It rewrites each file, which can take seconds."""
        ids = _listed(ids)
        with self._store.reading() as connection:
            if entries(connection, ids).keys() != set(ids):
                raise NewspathError(NOT_STORED)
        erase(self._store, ids)

    def stored(self, article_id: str) -> Analysis | None:
        with snapshot(self._store) as connection:
            return (
                load_analysis(connection, article_id) if is_deleted(connection, article_id) is False else None
            )

    def has_work(self, article_id: str) -> bool:
        """Whether it has a verdict or a correction that stands."""
        with snapshot(self._store) as connection:
            return bool(events_of(connection, load_findings(connection, article_id)))

    def informed(self, found: Analysis) -> Analysis:
        """An analysis that is not stored, as earlier corrections would have it."""
        with snapshot(self._store) as connection:
            moves = [move for _, move in lessons_for(connection, found)]
            moves += [move for _, move in merges_from(connection, found.entities.keys() | entities_in(moves))]
        return replay(found, moves)[0]

    def add(self, article: Article) -> Analysis:
        with self._store.reading() as connection:
            deleted = is_deleted(connection, article_id(article))
        if deleted:
            self.restore(article_id(article))
        return self.stored(article_id(article)) or self.keep(self._library.run_models(article))

    def keep(self, found: Analysis) -> Analysis:
        """Stores an analysis that was made elsewhere, unless the library has its text already."""
        with self._store.writing() as connection:
            if is_deleted(connection, found.id) is None:
                store_article(connection, found)
                assign_story(connection, found.id)
                for action, move in lessons_for(connection, found):
                    record_correction(connection, action, found.id, move)
                refresh(connection, [found.id])
            return load_analysis(connection, found.id)

    def reanalyse(self, article_id: str) -> Analysis:
        while True:
            with snapshot(self._store) as connection:
                corrected, found = (
                    load_analysis(connection, article_id),
                    load_findings(connection, article_id),
                )
                # Undone events count too, since they can be redone.
                events = events_of(connection, found, only="1")
                relied = relied_on(connection, filter(is_unknown, found.entities))
            touched = entities_in(events) | relied
            pinned = [mention for mention in found.mentions if mention.entity in touched]
            fresh = self._library.run_models(found.article, pinned=pinned)
            judged = {frozenset((j.hop.head, j.hop.tail)) for j in replay(found, events)[1]}
            became = {mention.start: mention.entity for mention in corrected.mentions}
            now = {m.entity: became.get(m.start, m.entity) for m in pinned}
            kept = [e for e in found.edges if {now.get(e.head), now.get(e.tail)} in judged]
            with self._store.writing() as connection:
                load_analysis(connection, article_id)
                # Anything done meanwhile would point at the old entities.
                if events_of(connection, found, only="1") == events:
                    store_findings(connection, fresh.with_edges(kept))
                    refresh(connection, [article_id])
                    return load_analysis(connection, article_id)

    def _mark(self, ids: Ids, verb: str, deleted: bool) -> None:
        ids = _listed(ids)
        with acting(self._store, f"{verb} {counted(len(ids), 'article')}") as (connection, action):
            if entries(connection, ids).keys() != set(ids):
                raise NewspathError(NOT_STORED)
            record_deletion(connection, action, ids, deleted)


def _listed(ids: Ids) -> list[str]:
    return [ids] if isinstance(ids, str) else list(dict.fromkeys(ids))


def _index_older_articles(store: Store) -> None:
    """Those that came with a library of an earlier format."""
    query = "SELECT article FROM catalogue WHERE story IS NULL ORDER BY number"
    with store.reading() as connection:
        if run(connection, query + " LIMIT 1").first() is None:
            return
    with store.writing() as connection:
        ids = run(connection, query).scalars().all()
        for id_ in ids:
            assign_story(connection, id_)
        refresh(connection, ids)
