"""Writes sources as a pack that imports back whole (docs/formats.md)."""

import gzip
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from newspath_engine.graph.catalogue import Source
from newspath_engine.graph.graph import READY, Graph, credited
from newspath_engine.graph.hop import Hop, Report
from newspath_engine.graph.pack import COLUMNS
from newspath_engine.graph.progress import Progress

Kept = Callable[[Hop], bool]
_BATCH = 5000


@dataclass(frozen=True)
class ExportReport:
    path: Path
    edges: int
    withheld: int
    """Edges whose private evidence was left out."""
    entities: int = 0
    facts: int = 0

    def __str__(self) -> str:
        graph = f"{self.entities:,} entities, {self.facts:,} facts and " if self.path.is_dir() else ""
        line = f"Wrote {graph}{self.edges:,} confirmed edges to {self.path}."
        return f"{line} Left out the private sentences of {self.withheld:,}." if self.withheld else line


def write_pack(
    connection: Connection,
    graph: Graph,
    sources: Sequence[Source],
    folder: Path,
    kept: Kept,
    progress: Progress,
) -> tuple[int, int]:
    """Returns how many entities and facts it holds."""
    chosen = _chosen(sources)
    names = {source.id: source.name for source in sources}
    total, done = sum(source.entities + source.facts for source in sources) + 1, 0

    def rows(query: str) -> Iterator[Any]:
        return iter(connection.exec_driver_sql(query))

    def write(table: str, lines: Iterable[Sequence[Any]]) -> int:
        nonlocal done
        count, remaining = 0, iter(lines)
        with gzip.open(folder / f"{table}.tsv.gz", "wt", 4, encoding="utf-8", newline="") as file:
            file.write("\t".join(sum(COLUMNS[table], ())) + "\n")
            while batch := list(islice(remaining, _BATCH)):
                file.writelines("\t".join(" ".join(str(v).split()) for v in row) + "\n" for row in batch)
                count += len(batch)
                done += len(batch) if table in ("entities", "facts") else 0
                progress(min(done / total, 0.99))
        return count

    def entities() -> Iterator[Sequence[Any]]:
        listed = rows(
            f"SELECT id, group_concat(nullif(classes, ''), '|') FROM entities WHERE {chosen} GROUP BY id"
        )
        while classes := dict(map(tuple, islice(listed, _BATCH))):
            for e in graph.entities(classes).values():
                yield (
                    e.id,
                    e.label,
                    e.description,
                    "",
                    classes[e.id] or "",
                    e.wikipedia_title,
                    e.popularity,
                    e.type,
                )

    def facts() -> Iterator[Sequence[Any]]:
        query = f"SELECT head, relation, tail, source, credit, period, rank FROM facts WHERE {chosen}"
        for head, relation, tail, source, credit, period, rank in rows(query):
            if kept(Hop(head, relation, tail, "", "graph")):
                yield head, relation, tail, credited(names[source], credit), period, rank

    for table, rest in (("classes", "parents"), ("relations", "inverse_label, description")):
        # Beside max(), SQLite takes the other columns from the same row: here, the latest source's.
        latest = f"SELECT *, max(source) FROM {table} WHERE label != '' AND {READY} GROUP BY id"
        used = f"SELECT id FROM {table} WHERE {chosen}"
        write(table, rows(f"SELECT id, label, {rest} FROM ({latest}) WHERE id IN ({used})"))
    write("names", rows(f"SELECT key, entity, count, total, role FROM names WHERE {chosen}"))
    write("same", rows(f"SELECT DISTINCT id, other FROM twins WHERE {chosen} AND id < other"))
    return write("entities", entities()), write("facts", facts())


def reported_edges(connection: Connection, graph: Graph, sources: Sequence[Source]) -> list[Hop]:
    rows = connection.exec_driver_sql(f"SELECT * FROM reports WHERE {_chosen(sources)}").all()
    labels = graph.relation_labels({row.relation for row in rows})
    return [
        Hop(
            *(row.head, row.relation, row.tail, row.words or labels[row.relation], "graph", row.status),
            period=row.period,
            report=replace(Report(*row[-len(Report.__dataclass_fields__) :]), private=bool(row.private)),
        )
        for row in rows
    ]


def _chosen(sources: Sequence[Source]) -> str:
    return f"source IN ({', '.join(str(source.id) for source in sources)})"
