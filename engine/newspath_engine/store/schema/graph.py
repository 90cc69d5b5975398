"""The graph's tables. Every row names the source that brought it, and counts only while that is ready."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, Table, Text

from newspath_engine.store.schema.base import metadata

sources = Table(
    "sources",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False, server_default="pack"),
    Column("address", Text, nullable=False, server_default=""),
    Column("licence", Text, nullable=False, server_default=""),
    Column("added", Text, nullable=False, server_default=""),
    Column("entities", Integer, nullable=False, server_default="0"),
    Column("facts", Integer, nullable=False, server_default="0"),
    # False while its rows are being written or cleared away.
    Column("ready", Boolean, nullable=False, server_default="1"),
    # For a service: whether names may be sent to it, and who signs in.
    Column("asked", Boolean, nullable=False, server_default="0"),
    Column("user", Text, nullable=False, server_default=""),
)
entities = Table(
    "entities",
    metadata,
    Column("id", Text, primary_key=True),
    Column("source", Integer, primary_key=True),
    Column("label", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("classes", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("wikipedia_title", Text, nullable=False),
    Column("popularity", Integer, nullable=False),
    # Over all sources, when this row was written.
    Column("degree", Integer, nullable=False),
    sqlite_with_rowid=False,
)
names = Table(
    "names",
    metadata,
    Column("key", Text, primary_key=True),
    Column("entity", Text, primary_key=True),
    Column("role", Text, primary_key=True),
    Column("source", Integer, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    sqlite_with_rowid=False,
)
classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("source", Integer, primary_key=True),
    Column("label", Text, nullable=False),
    Column("parents", Text, nullable=False),
    sqlite_with_rowid=False,
)
relations = Table(
    "relations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("source", Integer, primary_key=True),
    Column("label", Text, nullable=False),
    Column("inverse_label", Text, nullable=False),
    Column("description", Text, nullable=False),
    sqlite_with_rowid=False,
)
facts = Table(
    "facts",
    metadata,
    Column("head", Text, primary_key=True),
    Column("tail", Text, primary_key=True),
    Column("relation", Text, primary_key=True),
    Column("source", Integer, primary_key=True),
    Column("credit", Text, nullable=False),
    Column("period", Text, nullable=False, server_default=""),
    Column("rank", Text, nullable=False, server_default=""),
    sqlite_with_rowid=False,
)
# The index of facts by tail. As a table it can be filled in its own order, which keeps an import linear.
inbound = Table(
    "inbound",
    metadata,
    Column("tail", Text, primary_key=True),
    Column("head", Text, primary_key=True),
    Column("source", Integer, primary_key=True),
    sqlite_with_rowid=False,
)
# Two ids of one thing, stored both ways round.
twins = Table(
    "twins",
    metadata,
    Column("id", Text, primary_key=True),
    Column("other", Text, primary_key=True),
    Column("source", Integer, primary_key=True),
    sqlite_with_rowid=False,
)
# Edges that someone vouches for. They are apart from the facts because they may be claims or denials.
reports = Table(
    "reports",
    metadata,
    Column("source", Integer, nullable=False),
    Column("head", Text, nullable=False, index=True),
    Column("relation", Text, nullable=False),
    Column("tail", Text, nullable=False, index=True),
    Column("words", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("period", Text, nullable=False),
    Column("by", Text, nullable=False),
    Column("given", Text, nullable=False),
    Column("confidence", Float, nullable=False),
    Column("quote", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("published", Text, nullable=False),
    Column("private", Boolean, nullable=False),
)
# What a service answered about an id or a hashed name. A failure leaves no row.
answers = Table(
    "answers",
    metadata,
    Column("question", Text, primary_key=True),
    Column("source", Integer, primary_key=True),
    Column("fetched", Text, nullable=False),
    Column("answer", JSON, nullable=False),
)
# A row means that the article's names have been released to that service.
look_ups = Table(
    "look_ups",
    metadata,
    Column("article", Text, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("source", Integer, ForeignKey("sources.id", ondelete="CASCADE"), primary_key=True),
    Column("finished", Text, nullable=False),
    Column("reason", Text, nullable=False),
)
graph_settings = Table(
    "graph_settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)
