"""Puts a draft into the library's own order, and works out its entities' types and names."""

import json
from collections.abc import Callable, Collection

from newspath_engine.graph.entity_types import (
    ANCESTOR_LEVELS,
    commonest_type,
    type_of_phrase,
    types_of_classes,
)
from newspath_engine.graph.graph import READY
from newspath_engine.graph.names import name_key
from newspath_engine.graph.periods import joined
from newspath_engine.graph.progress import Progress, part
from newspath_engine.graph.writing.draft import Draft

Unnamed = Callable[[str], str | None]
"""The label for an id that neither the draft nor the library names; None drops it with its facts."""

_KNOWN_BY_SURNAME = 8  # the popularity from which news may say just "Merkel"
_FACTS = (
    "CREATE TEMP TABLE sorted_facts AS SELECT head, tail, relation, credit, rank, min(rowid) AS first,"
    " coalesce(group_concat(nullif(period, ''), ', '), '') AS period"
    " FROM new_facts WHERE head != tail GROUP BY head, tail, relation",
    "UPDATE sorted_facts SET period = joined(period) WHERE period LIKE '%, %'",
    "DROP TABLE new_facts",
    "CREATE TEMP TABLE sorted_inbound AS SELECT tail, head FROM sorted_facts GROUP BY tail, head",
    "INSERT INTO new_relations SELECT DISTINCT relation, '', '', '' FROM sorted_facts"
    " UNION SELECT relation, '', '', '' FROM new_reports",
    "CREATE TEMP TABLE ends (id PRIMARY KEY) WITHOUT ROWID",
    "INSERT OR IGNORE INTO ends SELECT head FROM sorted_facts",
    "INSERT OR IGNORE INTO ends SELECT tail FROM sorted_inbound",
    "INSERT OR IGNORE INTO ends SELECT head FROM new_reports UNION SELECT tail FROM new_reports",
    "INSERT INTO new_entities SELECT id, '', '', NULL, '', 0, '' FROM ends",
    "CREATE TEMP TABLE whole AS SELECT id, substr(max(label), 2) AS label,"
    " substr(max(description), 2) AS description, coalesce(group_concat(classes, '|'), '') AS classes,"
    " max(title) AS title, max(popularity) AS popularity, max(type) AS type FROM new_entities GROUP BY id",
    "CREATE TEMP TABLE sorted_classes AS SELECT id, max(label) AS label,"
    " coalesce(group_concat(nullif(parents, ''), '|'), '') AS parents FROM new_classes GROUP BY id",
    "CREATE INDEX temp.classes_by_id ON sorted_classes (id)",
    "CREATE TEMP TABLE sorted_relations AS SELECT id, max(label) AS label,"
    " max(inverse_label) AS inverse_label, max(description) AS description FROM new_relations GROUP BY id",
    "CREATE TEMP TABLE sorted_twins AS SELECT id, other FROM new_twins WHERE id != other"
    " UNION SELECT other, id FROM new_twins WHERE id != other",
    "CREATE TEMP TABLE sorted_entities (id, label, description, classes, type, title, popularity)",
    "CREATE TEMP TABLE dropped (id PRIMARY KEY) WITHOUT ROWID",
    'INSERT OR IGNORE INTO dropped SELECT id FROM new_aside WHERE "always" OR id NOT IN ends',
)
_KEPT = "head NOT IN dropped AND tail NOT IN dropped"
_NAMES = (
    *(
        f"DELETE FROM {table} WHERE EXISTS (SELECT 1 FROM dropped) AND NOT ({_KEPT})"
        for table in ("sorted_facts", "sorted_inbound")
    ),
    f"CREATE TEMP TABLE sorted_reports AS SELECT DISTINCT * FROM new_reports WHERE head != tail AND {_KEPT}",
    "CREATE TEMP TABLE sorted_names AS SELECT key, entity, role, max(count) AS count, max(total) AS total"
    " FROM new_names WHERE key != '' AND entity NOT IN dropped GROUP BY key, entity, role",
    # A label that is also given as an alias is one name.
    "DELETE FROM sorted_names WHERE role = 'alias' AND EXISTS (SELECT 1 FROM sorted_names other"
    " WHERE other.rowid BETWEEN sorted_names.rowid + 1 AND sorted_names.rowid + 2"
    " AND (other.key, other.entity, other.role) = (sorted_names.key, sorted_names.entity, 'label'))",
)


def sort(draft: Draft, unnamed: Unnamed, progress: Progress) -> None:
    draft.flush()
    draft.sql.create_function("joined", 1, lambda periods: joined(periods.split(", ")))
    for number, statement in enumerate(_FACTS):
        draft.run(statement, progress, 0.4 * number / len(_FACTS))
    _describe_entities(draft, unnamed, part(progress, 0.4, 0.9))
    draft.flush()
    for statement in _NAMES:
        draft.run(statement, progress, 0.9)


def _describe_entities(draft: Draft, unnamed: Unnamed, progress: Progress) -> None:
    (total,) = draft.sql.execute("SELECT coalesce(max(rowid), 0) FROM whole").fetchone()
    class_types: dict[str, str] = {}
    for start in range(0, total, 10_000):
        progress(start / total)
        batch = draft.sql.execute(
            "SELECT *, label != '' OR EXISTS"
            f" (SELECT 1 FROM entities WHERE id = whole.id AND entities.label != '' AND {READY}), id IN ends"
            " FROM whole WHERE rowid > ?1 AND rowid <= ?1 + 10000 AND id NOT IN dropped",
            (start,),
        ).fetchall()
        used = {class_id.strip() for row in batch for class_id in row[3].split("|")}
        class_types |= _types_of(draft, used - class_types.keys())
        entities, dropped = [], []
        for entity, label, description, classes, title, popularity, kind, named, cited in batch:
            if not named and (label := unnamed(entity) if cited else None) is None:
                dropped.append((entity,))
                continue
            kind = kind or commonest_type(class_types[class_id.strip()] for class_id in classes.split("|"))
            kind = kind or type_of_phrase(description) or type_of_phrase(title.partition("(")[2].rstrip(")"))
            entities.append((entity, label, description, classes, kind, title, popularity))
            for name in {label, title.partition(" (")[0]} - {""}:
                draft.alias(entity, name, "label")
            if kind == "PER" and popularity >= _KNOWN_BY_SURNAME and name_key(label):
                draft.alias(entity, label.split()[-1], "surname")
        draft.sql.execute("BEGIN")
        draft.sql.executemany("INSERT INTO sorted_entities VALUES (?, ?, ?, ?, ?, ?, ?)", entities)
        draft.sql.executemany("INSERT INTO dropped VALUES (?)", dropped)
        draft.sql.execute("COMMIT")


def _types_of(draft: Draft, classes: Collection[str]) -> dict[str, str]:
    labels: dict[str, str] = {}
    parents: dict[str, list[str]] = {}
    wanted = set(classes)
    for _ in range(ANCESTOR_LEVELS + 1):
        asked = "id IN (SELECT value FROM json_each(?1))"
        for id_, label, above in draft.sql.execute(
            f"SELECT id, label, parents FROM classes WHERE {asked} AND {READY}"
            f" UNION ALL SELECT * FROM sorted_classes WHERE {asked}",
            (json.dumps(list(wanted)),),
        ):
            labels[id_] = label or labels.get(id_, "")
            parents[id_] = above.split("|") if above else parents.get(id_, [])
        wanted = {parent for id_ in wanted for parent in parents.get(id_, ())} - labels.keys()
    types = types_of_classes(labels, parents)
    return {class_id: types.get(class_id, "") for class_id in classes}
