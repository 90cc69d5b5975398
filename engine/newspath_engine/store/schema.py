"""The library's tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import JSON, Column, Float, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData()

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
