"""Stores articles with what the models found in them, and brings them back uncorrected."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, insert

from newspath_engine.articles.article import Article, Span
from newspath_engine.graph.inverses import Triple
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.linking.mention import Mention
from newspath_engine.store import schema
from newspath_engine.store.sql import paging, run, timestamp

NOT_STORED = "That article is not in the library; add it first."
ENTRY = "c.article, c.title, c.source, c.added, c.published, c.publisher, c.address, c.story"
"""An ArticleEntry's columns, from `catalogue c`."""


@dataclass(frozen=True)
class ArticleEntry:
    id: str
    title: str
    source: str
    added: str
    published: str = ""
    publisher: str = ""
    address: str = ""
    story: int = 0
    """Near copies of one story share this number."""


def store_article(connection: Connection, analysis: Analysis) -> None:
    article, added = analysis.article, timestamp()
    shared = {"title": article.title, "source": article.source, "added": added}
    body = {"text": article.text, "sentences": article.sentences, "warnings": article.warnings}
    connection.execute(insert(schema.articles), {"id": analysis.id, **shared, **body})
    credit = {name: getattr(article, name) for name in ("published", "publisher", "address", "internal")}
    day = (article.published or added)[:10]
    connection.execute(insert(schema.catalogue), {"article": analysis.id, "day": day, **shared, **credit})
    run(
        connection,
        "INSERT INTO full_text (rowid, title, text) VALUES (last_insert_rowid(), :title, :text)",
        title=article.title,
        text=article.text,
    )
    store_findings(connection, analysis)


def store_findings(connection: Connection, analysis: Analysis) -> None:
    """Replaces an earlier analysis of the same text."""
    for table, items in ((schema.mentions, analysis.mentions), (schema.text_edges, analysis.edges)):
        connection.execute(delete(table).where(table.c.article == analysis.id))
        if items:
            connection.execute(insert(table), [{"article": analysis.id, **vars(item)} for item in items])


def list_articles(
    connection: Connection, offset: int = 0, limit: int | None = None, deleted: bool = False
) -> list[ArticleEntry]:
    """Newest first."""
    query = f"SELECT {ENTRY} FROM catalogue c WHERE deleted = :deleted ORDER BY number DESC"
    return [ArticleEntry(*row) for row in run(connection, query + paging(offset, limit), deleted=deleted)]


def entries(connection: Connection, ids: Collection[str]) -> dict[str, ArticleEntry]:
    found = run(connection, f"SELECT {ENTRY} FROM catalogue c WHERE article IN :ids", ids=ids)
    return {row.article: ArticleEntry(*row) for row in found}


def internal_among(connection: Connection, ids: Collection[str]) -> set[str]:
    query = "SELECT article FROM catalogue WHERE article IN :ids AND internal"
    return set(run(connection, query, ids=ids).scalars())


def is_deleted(connection: Connection, article_id: str) -> bool | None:
    """None for an article that the library has never held."""
    flag = run(connection, "SELECT deleted FROM catalogue WHERE article = :id", id=article_id).scalar()
    return None if flag is None else bool(flag)


def load_article(connection: Connection, article_id: str) -> Article:
    query = """
        SELECT a.*, published, publisher, address, internal
        FROM articles a JOIN catalogue ON article = id WHERE id = :id"""
    row = run(connection, query, id=article_id).one()
    warnings = tuple(json.loads(row.warnings))
    origin = row.published, row.publisher, row.address, bool(row.internal)
    return Article(row.text, row.title, spans_of(row.sentences), row.source, warnings, *origin)


def load_findings(connection: Connection, article_id: str) -> Analysis:
    mentions, edges = (
        run(connection, f"SELECT * FROM {table} WHERE article = :id ORDER BY rowid", id=article_id).all()
        for table in ("mentions", "text_edges")
    )
    return Analysis(
        load_article(connection, article_id),
        tuple(Mention(*row) for _, *row in mentions),
        tuple(
            TextEdge(h, r, t, words, status, score, spans_of(spans), link, readings_of(json.loads(readings)))
            for _, h, r, t, words, status, score, spans, link, readings in edges
        ),
    )


def spans_of(stored: str) -> tuple[Span, ...]:
    return tuple(map(tuple, json.loads(stored)))


def readings_of(listed: list[Any]) -> tuple[tuple[Triple, float], ...]:
    return tuple((tuple(triple), share) for triple, share in listed)
