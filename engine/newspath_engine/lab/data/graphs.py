"""Graphs for experiments: a pack plus a split's own facts, with a share of the edges dropped."""

import shutil
import zlib
from collections.abc import Collection, Sequence
from pathlib import Path

from newspath_engine.graph.graph import Graph
from newspath_engine.graph.hop import Hop
from newspath_engine.graph.writing.removal import degree_of
from newspath_engine.lab.data.documents import Document
from newspath_engine.library.library import Library
from newspath_engine.store.database import Store


def is_dropped(one: str, other: str, percent: int, salt: str = "") -> bool:
    return zlib.crc32(("|".join(sorted((one, other))) + salt).encode()) % 100 < percent


def library_with_pack(data: Path, work: Path) -> Path:
    path = work / "graph.sqlite"
    with Library(path) as library:
        library.import_graph(data / "graph")
    return path


def library_with_facts(
    data: Path, work: Path, name: str, documents: Sequence[Document], drop: int = 0
) -> Path:
    """Built once in `work`, and reused."""
    path = work / f"{name}-{drop}.sqlite"
    if path.exists():
        return path
    draft = path.with_suffix(".draft")
    shutil.copy(
        library_with_facts(data, work, name, documents) if drop else library_with_pack(data, work), draft
    )
    if drop:
        _drop_edges(draft, drop)
    else:
        with Library(draft) as library:
            library.import_graph(_write_pack(work / name, documents, library.graph))
    return draft.rename(path)


def _write_pack(folder: Path, documents: Sequence[Document], graph: Graph) -> Path:
    labels = {mention.entity: mention.label for document in documents for mention in document.mentions}
    known = graph.entities(labels)
    entities = [
        f"{entity}\t{' '.join(label.split())}" for entity, label in labels.items() if entity not in known
    ]
    facts = [f"{hop.head}\t{hop.relation}\t{hop.tail}" for document in documents for hop in document.hops]
    folder.mkdir(exist_ok=True)
    (folder / "entities.tsv").write_text("\n".join(["id\tlabel", *entities]), "utf-8")
    (folder / "facts.tsv").write_text("\n".join(["head\trelation\ttail", *facts]), "utf-8")
    return folder


def _drop_edges(path: Path, percent: int) -> None:
    store = Store(path)
    with store.writing() as connection:
        connection.connection.create_function("is_dropped", 3, is_dropped)
        for table in ("facts", "inbound"):
            connection.exec_driver_sql(f"DELETE FROM {table} WHERE is_dropped(head, tail, ?)", (percent,))
        connection.exec_driver_sql(f"UPDATE entities SET degree = {degree_of('entities.id')}")
    store.close()


class ThinnedGraph(Graph):
    """Drops edges as they are read, so that training can see each story with many different gaps."""

    def __init__(self, store: Store, percent: int = 0, salt: str = "") -> None:
        super().__init__(store)
        self._percent, self._salt = percent, salt

    def facts_among(self, ids: Collection[str]) -> list[Hop]:
        return self._thinned(super().facts_among(ids))

    def facts_around(self, ids: Collection[str]) -> list[Hop]:
        return self._thinned(super().facts_around(ids))

    def judged(self, hops: list[Hop]) -> list[Hop | None]:
        return list(hops)

    def _thinned(self, facts: list[Hop]) -> list[Hop]:
        return [fact for fact in facts if not is_dropped(fact.head, fact.tail, self._percent, self._salt)]
