"""The tables of articles, and of what the analyst made of them.

`mentions` and `text_edges` hold what the models found, uncorrected. What the analyst did is in logs whose
rows each belong to an action. The index tables are derived from the two, one article at a time.
"""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    text,
)

from newspath_engine.store.schema.base import metadata


def _texts(*names: str, key: bool = False) -> list[Column[str]]:
    return [Column(name, Text, nullable=False, primary_key=key) for name in names]


def _counts(*names: str) -> list[Column[int]]:
    return [Column(name, Integer, nullable=False) for name in names]


def _action() -> Column[int]:
    return Column("action", Integer, ForeignKey("actions.id", ondelete="CASCADE"), nullable=False, index=True)


def _article() -> Column[str]:
    return Column("article", Text, ForeignKey("articles.id"), nullable=False, index=True)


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
    _article(),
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
    _article(),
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
# Apart from the text, so that a list reads few pages.
catalogue = Table(
    "catalogue",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("article", Text, ForeignKey("articles.id"), nullable=False, unique=True),
    *_texts("title", "source", "added", "published", "publisher", "address"),
    Column("day", Text, nullable=False, index=True),  # published, or else added
    Column("story", Integer, index=True),  # shared by near copies; null until the article is indexed
    Column("deleted", Boolean, nullable=False, server_default="0"),
    Column("internal", Boolean, nullable=False, server_default="1"),
    sqlite_autoincrement=True,
)

# The logs.
actions = Table(
    "actions",
    metadata,
    Column("id", Integer, primary_key=True),
    *_texts("done", "description"),
    Column("undone", Boolean, nullable=False, server_default="0", index=True),
    sqlite_autoincrement=True,
)
verdicts = Table(
    "verdicts",
    metadata,
    Column("id", Integer, primary_key=True),
    _article(),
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
    Column("origin", Text, nullable=False, server_default="text"),
    Column("note", Text, nullable=False, server_default=""),
    _action(),
)
corrections = Table(
    "corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    _action(),
    _article(),
    Column("kind", Text, nullable=False, index=True),
    Column("detail", JSON, nullable=False),
)
merges = Table(
    "merges",
    metadata,
    Column("id", Integer, primary_key=True),
    _action(),
    Column("old", Text, nullable=False, index=True),
    *_texts("new", "label", "type"),
)
dismissals = Table("dismissals", metadata, _action(), *_texts("one", "other"))
deletions = Table("deletions", metadata, _action(), _article(), Column("deleted", Boolean, nullable=False))

# The index. It leaves out deleted articles.
appearances = Table(
    "appearances",
    metadata,
    *_texts("entity", key=True),
    Column("number", Integer, primary_key=True, index=True),
    *_texts("label", "type"),
    *_counts("mentions"),
    sqlite_with_rowid=False,
)
roster = Table(
    "roster",
    metadata,
    *_texts("entity", key=True),
    *_texts("label", "type"),
    Column("name", Text, nullable=False, index=True),
    *_counts("articles"),
    sqlite_with_rowid=False,
)
# What one article says of one edge, in the edge's canonical direction, with the verdict that stands on it.
claims = Table(
    "claims",
    metadata,
    *_texts("head", "tail", "relation", "words", key=True),
    Column("denied", Boolean, primary_key=True),
    Column("number", Integer, primary_key=True, index=True),
    *_texts("head_label", "tail_label", "label", "origin", "status", "evidence", "kind"),
    Column("confidence", Float, nullable=False),
    Column("weight", Float, nullable=False),
    Column("verdict", Integer),
    Column("flipped", Boolean, nullable=False),  # the verdict was given on the inverse
    Index("verdicts_by_head", "head", sqlite_where=text("verdict IS NOT NULL")),
    Index("verdicts_by_tail", "tail", sqlite_where=text("verdict IS NOT NULL")),
    sqlite_with_rowid=False,
)
# The claims on one edge, summed over the library.
tallies = Table(
    "tallies",
    metadata,
    *_texts("head", "tail", "relation", "words", key=True),
    Column("denied", Boolean, primary_key=True),
    *_texts("head_label", "tail_label", "label", "origin", "status", "state"),
    Column("confidence", Float, nullable=False),
    Column("priority", Float, nullable=False),
    *_counts("stories", "confirmed", "rejected"),
    Index("tallies_by_tail", "tail"),
    Index("tallies_by_priority", "state", "priority"),
    sqlite_with_rowid=False,
)
sketches = Table(
    "sketches",
    metadata,
    Column("hash", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    sqlite_with_rowid=False,
)
# An FTS5 table, and those that SQLite keeps for it.
Table("full_text", metadata, Column("title"), Column("text"))
Table("full_text_config", metadata, Column("k", primary_key=True), Column("v"))
Table("full_text_idx", metadata, *(Column(n, primary_key=True) for n in ("segid", "term")), Column("pgno"))
for _name, _blob in (("full_text_data", "block"), ("full_text_docsize", "sz")):
    Table(_name, metadata, Column("id", Integer, primary_key=True, nullable=True), Column(_blob, LargeBinary))

inbox = Table(
    "inbox",
    metadata,
    Column("id", Integer, primary_key=True),
    *_texts("source", "title", "message"),
    Column("state", Text, nullable=False, index=True),
    Column("entry", JSON),
    *_counts("urgency", "attempts"),
    Column("article", Text),
    sqlite_autoincrement=True,
)
feeds = Table("feeds", metadata, *_texts("address", key=True), *_texts("title", "refreshed", "trouble"))
# Digests, so that an erased article neither returns nor leaves its address behind.
feed_entries = Table("feed_entries", metadata, *_texts("digest", key=True), sqlite_with_rowid=False)
saved_searches = Table(
    "saved_searches",
    metadata,
    *_texts("name", key=True),
    Column("query", JSON, nullable=False),
    *_counts("seen"),
)
