"""Stores analysed articles and brings them back."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, delete, literal_column, select
from sqlalchemy.dialects.sqlite import insert

from newspath_engine.articles.article import Article
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.linking.mention import Mention
from newspath_engine.store import schema

_ORDER_STORED = literal_column("rowid")  # type: ignore[var-annotated]


@dataclass(frozen=True)
class ArticleEntry:
    id: str
    title: str
    source: str
    added: str


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def store_analysis(connection: Connection, analysis: Analysis) -> None:
    """Replaces an earlier analysis of the same text; its verdicts stay."""
    article = insert(schema.articles).values(id=analysis.id, added=now(), **asdict(analysis.article))
    connection.execute(article.on_conflict_do_nothing())
    for table, items in ((schema.mentions, analysis.mentions), (schema.text_edges, analysis.edges)):
        connection.execute(delete(table).where(table.c.article == analysis.id))
        if items:
            connection.execute(insert(table), [{"article": analysis.id, **asdict(item)} for item in items])


def list_articles(connection: Connection) -> list[ArticleEntry]:
    """Newest first."""
    articles = schema.articles.c
    query = select(articles.id, articles.title, articles.source, articles.added).order_by(
        _ORDER_STORED.desc()
    )
    return [ArticleEntry(*row) for row in connection.execute(query)]


def load_analysis(connection: Connection, article_id: str) -> Analysis | None:
    row = connection.execute(select(schema.articles).where(schema.articles.c.id == article_id)).first()
    if row is None:
        return None
    mentions, edges = (
        connection.execute(
            select(*list(table.c)[1:]).where(table.c.article == article_id).order_by(_ORDER_STORED)
        ).all()
        for table in (schema.mentions, schema.text_edges)
    )
    return Analysis(
        Article(row.text, row.title, tuple(map(tuple, row.sentences)), row.source, tuple(row.warnings)),
        tuple(Mention(*mention) for mention in mentions),
        tuple(_text_edge(edge._asdict()) for edge in edges),
    )


def _text_edge(row: dict[str, Any]) -> TextEdge:
    """JSON gives lists where the edge had tuples."""
    row["evidence"] = tuple(map(tuple, row["evidence"]))
    row["readings"] = tuple((tuple(triple), share) for triple, share in row["readings"])
    return TextEdge(**row)
