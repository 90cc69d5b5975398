"""The desk: one undo log, corrections, the library-wide index, the queue and saved searches."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _create_tables()
    # The rest of the index is built when the library opens, for each article that has no story yet.
    op.execute(
        "INSERT INTO catalogue (article, title, source, added, published, publisher, address, day) "
        "SELECT id, title, source, added, '', '', '', substr(added, 1, 10) FROM articles ORDER BY rowid"
    )
    op.execute(
        "CREATE VIEW article_texts AS "
        "SELECT number, catalogue.title, text FROM catalogue JOIN articles ON id = article"
    )
    op.execute(
        "CREATE VIRTUAL TABLE full_text USING fts5(title, text, content = article_texts, "
        "content_rowid = number, tokenize = 'porter unicode61 remove_diacritics 2')"
    )
    op.execute("INSERT INTO full_text (full_text) VALUES ('rebuild')")

    op.execute("INSERT INTO actions (id, done, description) SELECT id, given, 'Judge an edge' FROM verdicts")
    op.add_column("verdicts", sa.Column("origin", sa.Text(), nullable=False, server_default="text"))
    op.add_column("verdicts", sa.Column("note", sa.Text(), nullable=False, server_default=""))
    op.add_column("verdicts", sa.Column("action", sa.Integer()))
    # Only a graph's facts were ever certain.
    op.execute("UPDATE verdicts SET action = id, origin = iif(confidence = 1, 'graph', 'text')")
    with op.batch_alter_table("verdicts") as verdicts:
        verdicts.alter_column("action", nullable=False)
        verdicts.create_foreign_key("verdict_action", "actions", ["action"], ["id"], ondelete="CASCADE")
        verdicts.create_index("ix_verdicts_action", ["action"])


def _create_tables() -> None:
    op.create_table(
        "catalogue",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("article", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("added", sa.Text(), nullable=False),
        sa.Column("published", sa.Text(), nullable=False),
        sa.Column("publisher", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("story", sa.Integer(), nullable=True),
        sa.Column("deleted", sa.Boolean(), server_default="0", nullable=False),
        sa.ForeignKeyConstraint(
            ["article"],
            ["articles.id"],
        ),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("article"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_catalogue_day"), "catalogue", ["day"], unique=False)
    op.create_index(op.f("ix_catalogue_story"), "catalogue", ["story"], unique=False)
    op.create_table(
        "actions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("done", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("undone", sa.Boolean(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_actions_undone"), "actions", ["undone"], unique=False)
    op.create_table(
        "corrections",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("article", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("detail", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["action"], ["actions.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["article"],
            ["articles.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_corrections_action"), "corrections", ["action"], unique=False)
    op.create_index(op.f("ix_corrections_article"), "corrections", ["article"], unique=False)
    op.create_index(op.f("ix_corrections_kind"), "corrections", ["kind"], unique=False)
    op.create_table(
        "merges",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("old", sa.Text(), nullable=False),
        sa.Column("new", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["action"], ["actions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_merges_action"), "merges", ["action"], unique=False)
    op.create_index(op.f("ix_merges_old"), "merges", ["old"], unique=False)
    op.create_table(
        "dismissals",
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("one", sa.Text(), nullable=False),
        sa.Column("other", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["action"], ["actions.id"], ondelete="CASCADE"),
    )
    op.create_index(op.f("ix_dismissals_action"), "dismissals", ["action"], unique=False)
    op.create_table(
        "deletions",
        sa.Column("action", sa.Integer(), nullable=False),
        sa.Column("article", sa.Text(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["action"], ["actions.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["article"],
            ["articles.id"],
        ),
    )
    op.create_index(op.f("ix_deletions_action"), "deletions", ["action"], unique=False)
    op.create_index(op.f("ix_deletions_article"), "deletions", ["article"], unique=False)
    op.create_table(
        "appearances",
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("mentions", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("entity", "number"),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_appearances_number"), "appearances", ["number"], unique=False)
    op.create_table(
        "roster",
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("articles", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("entity"),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_roster_name"), "roster", ["name"], unique=False)
    op.create_table(
        "claims",
        sa.Column("head", sa.Text(), nullable=False),
        sa.Column("tail", sa.Text(), nullable=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("denied", sa.Boolean(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("head_label", sa.Text(), nullable=False),
        sa.Column("tail_label", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("evidence", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Float(), nullable=False),
        sa.Column("weight", sa.Float(), nullable=False),
        sa.Column("verdict", sa.Integer(), nullable=True),
        sa.Column("flipped", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("head", "tail", "relation", "words", "denied", "number"),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_claims_number"), "claims", ["number"], unique=False)
    op.create_index(
        "verdicts_by_head", "claims", ["head"], unique=False, sqlite_where=sa.text("verdict IS NOT NULL")
    )
    op.create_index(
        "verdicts_by_tail", "claims", ["tail"], unique=False, sqlite_where=sa.text("verdict IS NOT NULL")
    )
    op.create_table(
        "tallies",
        sa.Column("head", sa.Text(), nullable=False),
        sa.Column("tail", sa.Text(), nullable=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("denied", sa.Boolean(), nullable=False),
        sa.Column("head_label", sa.Text(), nullable=False),
        sa.Column("tail_label", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Float(), nullable=False),
        sa.Column("priority", sa.Float(), nullable=False),
        sa.Column("stories", sa.Integer(), nullable=False),
        sa.Column("confirmed", sa.Integer(), nullable=False),
        sa.Column("rejected", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("head", "tail", "relation", "words", "denied"),
        sqlite_with_rowid=False,
    )
    op.create_index("tallies_by_priority", "tallies", ["state", "priority"], unique=False)
    op.create_index("tallies_by_tail", "tallies", ["tail"], unique=False)
    op.create_table(
        "sketches",
        sa.Column("hash", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("hash", "number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "inbox",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("entry", sa.JSON(), nullable=True),
        sa.Column("urgency", sa.Integer(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("article", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_inbox_state"), "inbox", ["state"], unique=False)
    op.create_table(
        "feeds",
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("refreshed", sa.Text(), nullable=False),
        sa.Column("trouble", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("address"),
    )
    op.create_table(
        "feed_entries",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "saved_searches",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("query", sa.JSON(), nullable=False),
        sa.Column("seen", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
