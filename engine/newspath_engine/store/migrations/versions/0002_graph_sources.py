"""Every row of the graph names its source; facts get dates; services get a cache."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from newspath_resources import STARTER_GRAPH

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _extend_sources_and_facts()
    _find_owners()
    _add_source("entities", "id", "owners ON owners.entity = old.id")
    _add_source("names", "key entity role", "owners ON owners.entity = old.entity")
    _add_source("classes", "id", "class_owners ON class_owners.id = old.id")
    _add_source("relations", "id", "relation_owners ON relation_owners.id = old.id")
    for table in ("owners", "class_owners", "relation_owners"):
        op.execute(f"DROP TABLE temp.{table}")
    op.execute(
        "UPDATE sources SET entities = (SELECT count(*) FROM entities WHERE source = sources.id),"
        " facts = (SELECT count(*) FROM facts WHERE source = sources.id)"
    )
    _add_tables()


def _column(name: str, kind: Any = sa.Text, *rest: Any, **options: Any) -> sa.Column:
    return sa.Column(name, kind, *rest, nullable=False, **options)


def _keys(names: str) -> list[sa.Column]:
    return [
        *(_column(n, primary_key=True) for n in names.split()),
        _column("source", sa.Integer, primary_key=True),
    ]


def _extend_sources_and_facts() -> None:
    for table, name, kind, default in (
        ("sources", "kind", sa.Text, "pack"),
        ("sources", "address", sa.Text, ""),
        ("sources", "licence", sa.Text, ""),
        ("sources", "added", sa.Text, ""),
        ("sources", "entities", sa.Integer, "0"),
        ("sources", "facts", sa.Integer, "0"),
        ("sources", "ready", sa.Boolean, "1"),
        ("sources", "asked", sa.Boolean, "0"),
        ("sources", "user", sa.Text, ""),
        ("facts", "period", sa.Text, ""),
        ("facts", "rank", sa.Text, ""),
    ):
        op.add_column(table, _column(name, kind, server_default=default))
    op.execute(
        "UPDATE sources SET kind = 'starter', licence = 'Apache-2.0' WHERE id = 1 AND name = 'starter-graph'"
    )
    op.create_table("inbound", *_keys("tail head"), sqlite_with_rowid=False)
    op.execute("INSERT OR IGNORE INTO inbound SELECT tail, head, source FROM facts INDEXED BY facts_by_tail")
    op.drop_index("facts_by_tail")


def _find_owners() -> None:
    """Only facts named their source. An entity goes to the sources whose facts cite it, and what no pack
    cites goes to every pack, so that it stays until the last of them is removed."""
    for owners, key, table in (
        ("owners", "entity", "entities"),
        ("class_owners", "id", "classes"),
        ("relation_owners", "id", "relations"),
    ):
        op.execute(
            f"CREATE TEMP TABLE {owners} ({key} TEXT, source INT, PRIMARY KEY ({key}, source)) WITHOUT ROWID"
        )
        lines = (STARTER_GRAPH / f"{table}.tsv").read_text("utf-8").splitlines()[1:]
        op.get_bind().exec_driver_sql(
            f"INSERT OR IGNORE INTO {owners} SELECT value, sources.id FROM json_each(?), sources"
            " WHERE kind = 'starter'",
            (json.dumps([line.split("\t")[0] for line in lines]),),
        )
        if table == "entities":
            op.execute("INSERT OR IGNORE INTO owners SELECT DISTINCT head, source FROM facts")
            op.execute("INSERT OR IGNORE INTO owners SELECT DISTINCT tail, source FROM inbound")
        op.execute(
            f"INSERT INTO {owners} SELECT old.id, sources.id FROM {table} old, sources"
            " WHERE (kind != 'starter' OR (SELECT count(*) FROM sources) = 1)"
            f" AND NOT EXISTS (SELECT 1 FROM {owners} known WHERE known.{key} = old.id)"
        )


def _add_source(table: str, key: str, owners: str) -> None:
    old = sa.inspect(op.get_bind()).get_columns(table)
    rest = [_column(c["name"], c["type"]) for c in old if c["name"] not in key.split()]
    op.rename_table(table, "old")
    new = op.create_table(table, *_keys(key), *rest, sqlite_with_rowid=False)
    values = ", ".join("source" if c.name == "source" else f'old."{c.name}"' for c in new.columns)
    op.execute(f"INSERT INTO {table} SELECT {values} FROM old CROSS JOIN {owners}")
    op.drop_table("old")


def _add_tables() -> None:
    op.create_table("twins", *_keys("id other"), sqlite_with_rowid=False)
    op.create_table(
        "reports",
        _column("source", sa.Integer),
        *map(_column, ("head", "relation", "tail", "words", "status", "period", "by", "given")),
        _column("confidence", sa.Float),
        *map(_column, ("quote", "title", "address", "published")),
        _column("private", sa.Boolean),
    )
    for end in ("head", "tail"):
        op.create_index(f"ix_reports_{end}", "reports", [end])
    op.create_table("answers", *_keys("question"), _column("fetched"), _column("answer", sa.JSON))
    op.create_table(
        "look_ups",
        _column("article", sa.Text, sa.ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
        _column("source", sa.Integer, sa.ForeignKey("sources.id", ondelete="CASCADE"), primary_key=True),
        _column("finished"),
        _column("reason"),
    )
    op.create_table("graph_settings", _column("name", primary_key=True), _column("value", sa.JSON))
