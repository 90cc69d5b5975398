"""The graph's tables."""

from sqlalchemy import Column, Index, Integer, Table, Text

from newspath_engine.store.schema.base import metadata

sources = Table(
    "sources",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
)
entities = Table(
    "entities",
    metadata,
    Column("id", Text, primary_key=True),
    Column("label", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("classes", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("wikipedia_title", Text, nullable=False),
    Column("popularity", Integer, nullable=False),
    Column("degree", Integer, nullable=False),
    sqlite_with_rowid=False,
)
names = Table(
    "names",
    metadata,
    Column("key", Text, primary_key=True),
    Column("entity", Text, primary_key=True),
    Column("role", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    sqlite_with_rowid=False,
)
classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("label", Text, nullable=False),
    Column("parents", Text, nullable=False),
)
relations = Table(
    "relations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("label", Text, nullable=False),
    Column("inverse_label", Text, nullable=False),
    Column("description", Text, nullable=False),
)
facts = Table(
    "facts",
    metadata,
    Column("head", Text, primary_key=True),
    Column("tail", Text, primary_key=True),
    Column("relation", Text, primary_key=True),
    Column("source", Integer, primary_key=True),
    Column("credit", Text, nullable=False),
    Index("facts_by_tail", "tail"),
    sqlite_with_rowid=False,
)
