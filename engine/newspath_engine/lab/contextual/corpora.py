"""The two data sets, each prepared when first needed: Wikipedia openings, and synthetic documents."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from newspath_engine.errors import NewspathError
from newspath_engine.lab.contextual.cases import Case, CaseMaker
from newspath_engine.lab.contextual.sizes import Size
from newspath_engine.lab.contextual.steps import Steps
from newspath_engine.lab.data.documents import Document, read_paths
from newspath_engine.lab.data.graphs import library_with_facts, library_with_pack
from newspath_engine.lab.data.synthetic import synthetic_documents
from newspath_engine.library.models import Models
from newspath_engine.store.database import Store

WIKIPEDIA = "wikipedia"
DROPS = (0, 10, 30, 50)


@dataclass(frozen=True)
class Split:
    name: str
    documents: Sequence[Document]
    maker: Callable[[], CaseMaker]
    steps: Steps
    tells_facts: bool
    """Whether the stand-in for K-BERT is measured on it."""

    def whole(self) -> list[Case]:
        return self._cases("whole", lambda maker, document, _: maker.for_matching(document, self.tells_facts))

    def dropped(self, percent: int) -> list[Case]:
        if not percent:
            return self.whole()
        return self._cases(f"dropped-{percent}", lambda maker, document, _: maker.of(document, percent))

    def thinned(self) -> list[Case]:
        """For training: each document with gaps of its own."""
        return self._cases(
            "thinned",
            lambda maker, document, rng: maker.of(document, rng.choice(DROPS[1:]), str(rng.random())),
        )

    def without_text(self) -> list[Case]:
        return self._cases("no-text", lambda maker, document, _: maker.without_text(document))

    def read(self, percent: int, models: Models) -> list[Case]:
        """With the edges that the product's reader finds in the text."""
        edges = self.steps.once(
            f"{self.name}-edges",
            lambda _: {d.id: models.reader.read(d.article, d.mentions) for d in self.documents},
        )
        return [case for d in self.documents for case in self.maker().of(d, percent, edges=edges[d.id])]

    def _cases(
        self, view: str, make: Callable[[CaseMaker, Document, random.Random], Iterator[Case]]
    ) -> list[Case]:
        return self.steps.once(
            f"{self.name}-{view}",
            lambda rng: [case for document in self.documents for case in make(self.maker(), document, rng)],
        )


@dataclass(frozen=True)
class Fold:
    name: str
    train: Split
    train_documents: Sequence[Document]
    test: Split
    test_documents: Sequence[Document]


def folds_of(name: str, train: Split, test: Split, count: int) -> list[Fold]:
    """One fold is the data's own split. More cross-validate by document, within the training split."""
    if count == 1:
        return [Fold(name, train, train.documents, test, test.documents)]
    if not 1 < count <= len(train.documents):
        raise NewspathError(f"The number of folds must be from 1 to {len(train.documents)}.")
    return [
        Fold(
            f"{name}-fold-{fold + 1}-of-{count}",
            train,
            [document for number, document in enumerate(train.documents) if number % count != fold],
            train,
            train.documents[fold::count],
        )
        for fold in range(count)
    ]


class Corpora:
    def __init__(self, data: Path, work: Path, size: Size, steps: Steps, models: Models) -> None:
        self._data, self._work, self._size, self._steps, self._models = data, work, size, steps, models
        self._stores: list[Store] = []
        self.pack = self._maker(lambda: library_with_pack(data, work))

    def close(self) -> None:
        for store in self._stores:
            store.close()

    def splits(self, name: str) -> tuple[Split, Split]:
        """For training and for testing."""
        size = self._size
        if name == WIKIPEDIA:
            train = self._wikipedia("train", size.train_documents)
            return train, self._wikipedia("test", size.test_documents)
        counts = size.synthetic_documents, size.synthetic_pairs
        documents = self._steps.once(
            "synthetic-documents", lambda rng: list(synthetic_documents(self.pack().store, *counts, rng))
        )
        held_out = round(size.synthetic_test_share * len(documents))
        return (
            Split("synthetic-train", documents[held_out:], self.pack, self._steps, False),
            Split("synthetic-test", documents[:held_out], self.pack, self._steps, False),
        )

    def walks(self) -> list[Case]:
        return self._steps.once("walks", lambda rng: list(self.pack().walks(self._size.walks, rng)))

    def _wikipedia(self, split: str, most: int | None) -> Split:
        documents = read_paths(self._data, split)
        maker = self._maker(lambda: library_with_facts(self._data, self._work, split, documents))
        asked = [document for document in documents if document.queries][:most]
        return Split(f"wikipedia-{split}", asked, maker, self._steps, True)

    def _maker(self, library: Callable[[], Path]) -> Callable[[], CaseMaker]:
        @cache
        def opened() -> CaseMaker:
            self._stores.append(Store(library()))
            return CaseMaker(self._stores[-1], self._models.encoder)

        return opened
