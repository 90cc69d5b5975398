"""KEMatch: logistic regression on the vectors of the query and of one candidate."""

import torch
from torch import Tensor, nn

from newspath_engine.context.extractor import best_rows
from newspath_engine.context.survey import (
    AVERAGE_ENTITY,
    CONTEXTUAL_QUERY,
    MENTION_PARAGRAPH,
    TITLE_AND_PARAGRAPH,
    Surveyed,
)
from newspath_engine.models.device import device_of
from newspath_engine.models.encoder import EMBEDDING_WIDTH

_COMBINATIONS = ("concatenation", "Hadamard", "subtraction", "all")
VARIANTS = (
    *((AVERAGE_ENTITY, combination) for combination in _COMBINATIONS),
    *((MENTION_PARAGRAPH, combination) for combination in _COMBINATIONS),
    (TITLE_AND_PARAGRAPH, "concatenation"),  # twice as wide as an entity's vector, so nothing else fits
    *((CONTEXTUAL_QUERY, combination) for combination in _COMBINATIONS),
)


class KeMatch(nn.Module):
    def __init__(self, representation: str, combination: str) -> None:
        super().__init__()
        self.representation, self.combination = representation, combination
        query = torch.zeros(1, EMBEDDING_WIDTH * (2 if representation == TITLE_AND_PARAGRAPH else 1))
        self.weigh = nn.Linear(self._combined(query, torch.zeros(1, EMBEDDING_WIDTH)).shape[1], 1)
        nn.init.zeros_(self.weigh.weight)

    def forward(self, queries: Tensor, entities: Tensor) -> Tensor:
        """Row by row, the logit that the entity matches the query."""
        scale = EMBEDDING_WIDTH**0.5  # gives a unit vector's numbers unit variance
        return self.weigh(self._combined(scale * queries, scale * entities))[:, 0]

    @torch.inference_mode()
    def choose(self, described: Surveyed) -> list[int]:
        entities = torch.from_numpy(described.texts).to(device_of(self))
        query = entities.new_tensor(described.queries[self.representation])
        return best_rows(self(query.expand(len(entities), -1), entities))

    def _combined(self, queries: Tensor, entities: Tensor) -> Tensor:
        parts = []
        if self.combination in ("concatenation", "all"):
            parts += [queries, entities]
        if self.combination in ("Hadamard", "all"):
            parts.append(queries * entities)
        if self.combination in ("subtraction", "all"):
            parts.append(queries - entities)
        return torch.cat(parts, 1)
