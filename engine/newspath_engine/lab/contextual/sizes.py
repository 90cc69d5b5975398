"""How much data and how large a network the experiments use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Size:
    name: str
    train_documents: int | None
    """Of `paths/train`; None for all."""
    test_documents: int | None
    synthetic_documents: int
    synthetic_pairs: int
    synthetic_test_share: float
    walks: int
    extractor_epochs: int
    width: int
    layers: int
    pretraining_epochs: int
    epochs: int
    learning_rate: float


SMALL = Size(
    "small",
    train_documents=300,
    test_documents=150,
    synthetic_documents=350,
    synthetic_pairs=875,
    synthetic_test_share=2 / 7,
    walks=1200,
    extractor_epochs=5,
    width=64,
    layers=3,
    pretraining_epochs=3,
    epochs=6,
    learning_rate=4e-3,
)
FULL = Size(
    "full",
    train_documents=None,
    test_documents=None,
    synthetic_documents=2000,
    synthetic_pairs=5000,
    synthetic_test_share=0.2,
    walks=100_000,
    extractor_epochs=10,
    width=256,
    layers=4,
    pretraining_epochs=4,
    epochs=100,
    learning_rate=3e-4,
)
SIZES = {size.name: size for size in (SMALL, FULL)}
