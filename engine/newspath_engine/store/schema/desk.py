"""The tables of articles, and of what the analyst made of them."""

from sqlalchemy import JSON, Column, Float, ForeignKey, Integer, Table, Text

from newspath_engine.store.schema.base import metadata

articles = Table(
    "articles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("added", Text, nullable=False),
    Column("warnings", JSON, nullable=False),
    Column("sentences", JSON, nullable=False),
    Column("text", Text, nullable=False),
)
mentions = Table(
    "mentions",
    metadata,
    Column("article", Text, ForeignKey("articles.id"), nullable=False, index=True),
    Column("start", Integer, nullable=False),
    Column("end", Integer, nullable=False),
    Column("entity", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("confidence", Float, nullable=False),
)
text_edges = Table(
    "text_edges",
    metadata,
    Column("article", Text, ForeignKey("articles.id"), nullable=False, index=True),
    Column("head", Text, nullable=False),
    Column("relation", Text, nullable=False),
    Column("tail", Text, nullable=False),
    Column("words", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("confidence", Float, nullable=False),
    Column("evidence", JSON, nullable=False),
    Column("link", Float, nullable=False),
    Column("readings", JSON, nullable=False),
)
# A log: the newest row for an edge in an article stands, and undo removes the newest row.
verdicts = Table(
    "verdicts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("article", Text, ForeignKey("articles.id"), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("given", Text, nullable=False),
    Column("head", Text, nullable=False, index=True),
    Column("relation", Text, nullable=False),
    Column("tail", Text, nullable=False, index=True),
    Column("label", Text, nullable=False),
    Column("head_label", Text, nullable=False),
    Column("tail_label", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("confidence", Float, nullable=False),
    Column("evidence", JSON, nullable=False),
    Column("quote", Text, nullable=False),
)
