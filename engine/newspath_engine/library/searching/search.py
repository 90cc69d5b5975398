"""Searches the articles, and remembers searches in order to show what is new."""

import json
import re
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from newspath_engine.articles.article import Span
from newspath_engine.errors import NewspathError
from newspath_engine.library.record.shelf import ENTRY, ArticleEntry
from newspath_engine.library.searching.patterns import Pattern, Patterns, Step
from newspath_engine.library.web.edges import is_fact
from newspath_engine.library.web.routes import Route, Walk
from newspath_engine.store.sql import Page, paging, run, snapshot

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

_OPEN, _CLOSE = "\ufdd0", "\ufdd1"  # Unicode keeps these out of text.
_TERM = re.compile(r'["“„]([^"“”„]+)["”“]|([^\s"“”„]+)')
_MOST_TERMS = 64
_MOST_ROUTES = 3


@dataclass(frozen=True)
class Query:
    """An article must meet all that is given."""

    text: str = ""
    """Words in any order, and phrases in quotation marks."""
    entities: tuple[str, ...] = ()
    pattern: Pattern | None = None
    guesses: bool = True
    """Whether the pattern may follow edges that are not facts. Those hits come last."""
    since: str = ""
    until: str = ""
    """ISO dates, both included. An article without a date counts from the day it was added."""
    publisher: str = ""
    after: int = 0
    """Only articles added since a saved search's mark."""


@dataclass(frozen=True)
class Hit:
    article: ArticleEntry
    snippet: str = ""
    marks: tuple[Span, ...] = ()
    """The words that matched, in the snippet."""
    routes: tuple[Route, ...] = ()
    """From the entities in the article to the pattern's anchor; facts first."""

    @property
    def is_guess(self) -> bool:
        return bool(self.routes) and not self.routes[0].is_fact


@dataclass(frozen=True)
class SavedSearch:
    name: str
    query: Query
    news: Query
    """Finds only what was added since the last visit."""
    new: int


class Search:
    def __init__(self, library: "Library") -> None:
        self._library, self._store = library, library.store
        self.patterns = Patterns(library)

    def find(self, query: Query | str = "", offset: int = 0, limit: int | None = 50) -> Page[Hit]:
        """The best matches first for words, and otherwise the latest published."""
        query = Query(query) if isinstance(query, str) else query
        walks = self.patterns.reach(query.pattern, query.guesses) if query.pattern else {}
        for twin, same in self._library.graph.twins(walks).items() if walks else ():
            walks.setdefault(twin, next(walks[id_] for id_ in same if id_ in walks))
        chosen, values = self._conditions(query, walks)
        sure = [entity for entity, (_, hops) in walks.items() if all(map(is_fact, hops))]
        order = ["number NOT IN (SELECT number FROM appearances WHERE entity IN :sure)"] * bool(query.pattern)
        order += ["bm25(full_text, 4, 1)"] * bool(values["match"]) + ["day DESC", "number DESC"]
        with snapshot(self._store) as connection:
            statement = f"SELECT number, {ENTRY} {chosen} ORDER BY {', '.join(order)}" + paging(offset, limit)
            rows = run(connection, statement, sure=sure, **values).all()
            total = run(connection, f"SELECT count(*) {chosen}", **values).scalar_one()
            numbers = [row.number for row in rows]
            snippets = _snippets(connection, values["match"], numbers)
            statement = "SELECT number, entity FROM appearances WHERE number IN :numbers"
            named = run(connection, statement, numbers=numbers if walks else []).all()
        matched: dict[int, list[Route]] = {number: [] for number in numbers}
        routes: dict[str, Route] = {}
        for number, entity in sorted(
            (r for r in named if r.entity in walks), key=lambda r: r.entity not in sure
        ):
            if len(matched[number]) < _MOST_ROUTES:
                ids, hops = walks[entity]
                routes[entity] = routes.get(entity) or self._library.connections.route(
                    (ids[::-1], hops[::-1]), 1
                )
                matched[number].append(routes[entity])
        hits = (
            Hit(ArticleEntry(*row[1:]), *snippets.get(row.number, ("", ())), tuple(matched[row.number]))
            for row in rows
        )
        return Page(tuple(hits), total)

    def publishers(self) -> list[str]:
        """The commonest first."""
        query = """
            SELECT publisher FROM catalogue WHERE publisher != '' AND NOT deleted
            GROUP BY publisher ORDER BY count(*) DESC"""
        with self._store.reading() as connection:
            return list(run(connection, query).scalars())

    def save(self, name: str, query: Query) -> None:
        if not name.strip():
            raise NewspathError("A saved search needs a name.")
        self.find(query, limit=0)
        find = self._library.entities.find
        pattern = query.pattern and replace(query.pattern, anchor=find(query.pattern.anchor).id)
        query = replace(query, entities=tuple(find(e).id for e in query.entities), pattern=pattern, after=0)
        statement = """
            INSERT OR IGNORE INTO saved_searches
            SELECT :name, :query, ifnull(max(number), 0) FROM catalogue"""
        with self._store.writing() as connection:
            if not run(
                connection, statement, name=name, query=json.dumps(asdict(query), ensure_ascii=False)
            ).rowcount:
                raise NewspathError(
                    f"A search is already saved as '{name}'; forget it or choose another name."
                )

    def watch(self, entity: str) -> None:
        """Saves the search for an entity, under its label."""
        found = self._library.entities.find(entity)
        self.save(found.label, Query(entities=(found.id,)))

    def watching(self, entity: str) -> str:
        """The name under which this entity is watched, if it is."""
        wanted = Query(entities=(self._library.entities.find(entity).id,))
        with self._store.reading() as connection:
            rows = run(connection, "SELECT name, query FROM saved_searches").all()
        return next((row.name for row in rows if _query(row.query) == wanted), "")

    def saved(self) -> list[SavedSearch]:
        with self._store.reading() as connection:
            rows = run(connection, "SELECT * FROM saved_searches ORDER BY name").all()
        return [self._saved(row.name, _query(row.query), row.seen) for row in rows]

    def visit(self, name: str) -> SavedSearch:
        """Returns the search as it stood, and marks all that it finds as seen."""
        with self._store.writing() as connection:
            row = run(connection, "SELECT * FROM saved_searches WHERE name = :name", name=name).first()
            if row is None:
                raise NewspathError(f"No search is saved as '{name}'.")
            statement = """
                UPDATE saved_searches SET seen = (SELECT ifnull(max(number), 0) FROM catalogue)
                WHERE name = :name"""
            run(connection, statement, name=name)
        return self._saved(name, _query(row.query), row.seen)

    def forget(self, name: str) -> None:
        with self._store.writing() as connection:
            if not run(connection, "DELETE FROM saved_searches WHERE name = :name", name=name).rowcount:
                raise NewspathError(f"No search is saved as '{name}'.")

    def _saved(self, name: str, query: Query, seen: int) -> SavedSearch:
        news = replace(query, after=seen)
        try:
            return SavedSearch(name, query, news, self.find(news, limit=0).total)
        except NewspathError:
            # Its entity went with a deleted article or source, which must not hide the other searches.
            return SavedSearch(name, query, news, 0)

    def _conditions(self, query: Query, walks: dict[str, Walk]) -> tuple[str, dict[str, Any]]:
        ids = [self._library.entities.find(name).id for name in query.entities]
        groups = [[id_, *self._library.graph.twins([id_])] for id_ in ids]
        groups += [list(walks)] if query.pattern else []
        values: dict[str, Any] = {f"group{number}": group for number, group in enumerate(groups)}
        conditions = [
            f"number IN (SELECT number FROM appearances WHERE entity IN :{name})" for name in values
        ]
        values |= {"match": _match(query.text), "publisher": query.publisher.strip(), "after": query.after}
        values |= {"since": _day(query.since), "until": _day(query.until)}
        tests = {
            "match": "full_text MATCH :match",
            "since": "day >= :since",
            "until": "day <= :until",
            "publisher": "publisher = :publisher COLLATE NOCASE",
            "after": "number > :after",
        }
        conditions += ["NOT deleted", *(test for name, test in tests.items() if values[name])]
        tables = (
            "full_text CROSS JOIN catalogue c ON number = full_text.rowid"
            if values["match"]
            else "catalogue c"
        )
        return f"FROM {tables} WHERE {' AND '.join(conditions)}", values


def _match(text: str) -> str:
    """Every term in quotation marks, so that nothing typed is taken for FTS syntax."""
    terms = [phrase or word for phrase, word in _TERM.findall(text.replace("\0", " "))]
    if len(text.split()) > _MOST_TERMS:
        raise NewspathError(f"A search can have at most {_MOST_TERMS} words.")
    return " ".join(f'"{term}"' for term in terms) or '""' * bool(text.strip())


def _day(text: str) -> str:
    try:
        return text and date.fromisoformat(text.strip()).isoformat()
    except ValueError as error:
        raise NewspathError(f"'{text}' is not a date such as 2024-03-31.") from error


def _snippets(
    connection: Connection, match: str, numbers: list[int]
) -> dict[int, tuple[str, tuple[Span, ...]]]:
    query = f"""
        SELECT rowid, snippet(full_text, 1, '{_OPEN}', '{_CLOSE}', '…', 28) FROM full_text
        WHERE full_text MATCH :match AND +rowid IN :numbers"""
    snippets = {}
    for number, marked in run(connection, query, match=match, numbers=numbers) if match else ():
        pieces = re.split(f"[{_OPEN}{_CLOSE}]", " ".join(marked.split()))
        starts = [len("".join(pieces[:index])) for index in range(1, len(pieces) + 1)]
        snippets[number] = "".join(pieces), tuple(zip(starts[::2], starts[1::2], strict=False))
    return snippets


def _query(stored: str) -> Query:
    fields = json.loads(stored)
    if pattern := fields["pattern"]:
        fields["pattern"] = Pattern(pattern["anchor"], tuple(Step(**step) for step in pattern["steps"]))
    return Query(**fields | {"entities": tuple(fields["entities"])})
