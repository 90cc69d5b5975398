"""Takes out of a service's slice and cache what only some articles brought there."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from sqlalchemy import Connection

from newspath_engine.graph.names import name_key
from newspath_engine.graph.services.cache import LONGEST_NAME, name_digest, name_to_send
from newspath_engine.graph.writing.removal import degree_of, remove_facts
from newspath_engine.store.sql import run

_GIVEN = "(SELECT value FROM json_each(?2))"
_TOKEN = re.compile(r"\w+|\S")
_NAME_QUESTIONS = "SELECT question, answer FROM answers WHERE source = ? AND json_type(answer) = 'array'"


def forget(
    connection: Connection,
    source: int,
    texts: Iterable[str],
    is_elsewhere: Callable[[str], bool],
    entities: set[str],
    needed: set[str],
) -> None:
    """Spares the `needed` entities with their facts and neighbours, and the names that are elsewhere."""

    def sql(statement: str, values: Collection[Any]) -> Any:
        return connection.exec_driver_sql(statement, (source, json.dumps(list(values))))

    def records(ids: Collection[str]) -> dict[str, Any]:
        query = f"SELECT question, answer FROM answers WHERE source = ?1 AND question IN {_GIVEN}"
        return {question: json.loads(answer) for question, answer in sql(query, ids)}

    def with_twins(ids: set[str]) -> set[str]:
        return ids | set(run(connection, "SELECT other FROM twins WHERE id IN :ids", ids=ids).scalars())

    answers = {q: json.loads(hits) for q, hits in connection.exec_driver_sql(_NAME_QUESTIONS, (source,))}
    digests = {question.split()[-1] for question in answers}
    # The questions are hashed, and the linker may have marked other spans when they were asked.
    asked = {name for text in texts for name in _stretches(text) if name_digest(name) in digests}
    names = {name_digest(name): name for name in asked if not is_elsewhere(name)}
    questions = {question for question in answers if question.split()[-1] in names}
    entities = entities | {id_ for question in questions for id_, _ in answers[question]}
    needed = with_twins(needed | {id_ for q in answers.keys() - questions for id_, _ in answers[q]})
    gone = with_twins(entities) - needed

    facts = {tuple(row[:3]) for record in records(gone).values() for row in record["statements"]}
    ends = {end for head, _, tail in facts for end in (head, tail)}
    staying = records(ends - gone)
    facts -= {tuple(row[:3]) for record in staying.values() for row in record["statements"]}
    remove_facts(connection, source, facts)

    # Another source may cite an entity by its id, and rely on this one for the label.
    unused = f"""
        SELECT value FROM json_each(?2) WHERE {degree_of("value", "source = ?1")} = 0
        AND NOT EXISTS (SELECT 1 FROM entities e WHERE e.id = value AND source != ?1 AND label = '')"""
    dropped = sql(unused, with_twins(gone | ends) - needed - staying.keys()).scalars().all()
    for table, column in (("entities", "id"), ("names", "entity"), ("twins", "id"), ("twins", "other")):
        sql(f"DELETE FROM {table} WHERE source = ?1 AND {column} IN {_GIVEN}", dropped)
    sql(
        f"DELETE FROM names WHERE source = ?1 AND role = 'link' AND key IN {_GIVEN}",
        [*map(name_key, names.values())],
    )
    labels = {f"label {id_}" for id_ in dropped}
    sql(f"DELETE FROM answers WHERE source = ?1 AND question IN {_GIVEN}", questions | gone | labels)
    sql(f"UPDATE entities SET degree = {degree_of('entities.id')} WHERE ?1 AND id IN {_GIVEN}", ends)
    counts = (
        f"{table} = (SELECT count(*) FROM {table} WHERE source = ?1)" for table in ("entities", "facts")
    )
    connection.exec_driver_sql(f"UPDATE sources SET {', '.join(counts)} WHERE id = ?1", (source,))


def _stretches(text: str) -> Iterator[str]:
    text = name_to_send(text)
    spans = [token.span() for token in _TOKEN.finditer(text)]
    for number, (start, _) in enumerate(spans):
        for _, end in spans[number : number + LONGEST_NAME]:
            if end - start > LONGEST_NAME:
                break
            yield text[start:end]
