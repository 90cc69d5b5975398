"""ComplEx, and the projection that places an entity in its space from text alone."""

import torch
from torch import Tensor, nn

from newspath_engine.models.encoder import EMBEDDING_WIDTH

CONTEXT_WIDTH = 2 * EMBEDDING_WIDTH  # the sentence, and the words that describe the name
INPUT_LENGTH = 4.0


def product(entities: Tensor, relations: Tensor) -> Tensor:
    """Of complex vectors, kept with their real half first. Its dot with a target is the ComplEx score."""
    (a, b), (c, d) = entities.chunk(2, -1), relations.chunk(2, -1)
    return torch.cat((a * c - b * d, a * d + b * c), -1)


class Complex(nn.Module):
    """`width` counts real numbers. A relation asked backwards has a vector of its own."""

    def __init__(self, entities: int, relations: int, width: int, scale: float = 1e-3) -> None:
        super().__init__()
        self.entities = nn.Parameter(scale * torch.randn(entities, width))
        self.relations = nn.Parameter(scale * torch.randn(relations, width))

    def forward(self, queries: Tensor, relations: Tensor | int, targets: Tensor | None = None) -> Tensor:
        """Each query vector's score for these targets, or for every entity."""
        candidates = self.entities if targets is None else self.entities[targets]
        return product(queries, self.relations[relations]) @ candidates.T


class TextLinker(nn.Module):
    """The paper's s(q, r, t) = ψ(Wφ(c) + b, r, t). JOINT and OWE differ only in how it is trained."""

    def __init__(self, graph: Complex) -> None:
        super().__init__()
        self.graph = graph
        self.projection = nn.Linear(CONTEXT_WIDTH, graph.entities.shape[1])

    def forward(self, contexts: Tensor, owners: Tensor) -> Tensor:
        """One vector for each owner, numbered from 0: the projected mean of its contexts.

        Each half of the mean is scaled to one length, so that bare mentions do not dilute a description.
        """
        sums = contexts.new_zeros(int(owners.max()) + 1, CONTEXT_WIDTH).index_add(0, owners, contexts)
        halves = nn.functional.normalize(sums.unflatten(1, (2, -1)), dim=2)
        return self.projection(INPUT_LENGTH * halves.flatten(1))
