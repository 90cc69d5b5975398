"""JOINT and OWE, from single or multiple contexts: one network and one loop, with two losses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from newspath_engine.inference.prediction.contexts import Context
from newspath_engine.inference.prediction.network import Complex, TextLinker
from newspath_engine.lab.inductive.tasks import Scores, Texts, World
from newspath_engine.lab.train.loop import Trainer, in_steps, seeded
from newspath_engine.models.device import device_of
from newspath_engine.models.encoder import pooled
from newspath_engine.models.pretrained import TEXT_ENCODER, load_bert

Frozen = Callable[[Sequence[Context]], Tensor]
_MENTIONS_A_STEP = 32
_READ_AT_ONCE = 64
_LONGEST = 96


@dataclass(frozen=True)
class TextSetting:
    epochs: int
    rate: float
    dropout: float
    together: int
    """The contexts of a mention in one training step of a multi-context model."""
    encoder_rate: float = 0.0
    """At zero the encoder is frozen, and each context is encoded only once."""


class NeuralLinker(nn.Module):
    def __init__(self, graph: Complex, multi: bool, frozen: Frozen, setting: TextSetting) -> None:
        super().__init__()
        self.linker = TextLinker(graph)
        self.multi, self.setting, self._frozen = multi, setting, frozen
        if setting.encoder_rate:
            bert, self._tokenizer = load_bert(TEXT_ENCODER)
            self.bert = bert.requires_grad_(True)
            self._tokenizer.enable_truncation(_LONGEST)

    def forward(self, mentions: Texts) -> Tensor:
        contexts = [context for listed in mentions for context in listed]
        owners = torch.tensor([number for number, listed in enumerate(mentions) for _ in listed])
        vectors = self._tuned(contexts) if self.setting.encoder_rate else self._frozen(contexts)
        dropped = nn.functional.dropout(vectors, self.setting.dropout, self.training)
        return self.linker(dropped.to(device_of(self)), owners.to(device_of(self)))

    def _tuned(self, contexts: list[Context]) -> Tensor:
        """What `encode` computes, with gradients."""
        views = []
        for texts in ([c.sentence for c in contexts], [c.description for c in contexts]):
            vectors = pooled(self.bert, [encoding.ids for encoding in self._tokenizer.encode_batch(texts)])
            views.append(vectors * vectors.new_tensor([[bool(text)] for text in texts]))
        return torch.cat(views, 1)

    def read(self, mentions: Texts) -> Scores:
        """A single-context model links by the mean of its contexts' scores, and ranks by the best one."""
        units = mentions if self.multi else [[context] for listed in mentions for context in listed]
        queries = torch.cat([self(units[n : n + _READ_AT_ONCE]) for n in range(0, len(units), _READ_AT_ONCE)])
        counts = [1 if self.multi else len(listed) for listed in mentions]

        def scores(relation: int) -> tuple[Tensor, Tensor]:
            linking, ranking = torch.empty(2, len(mentions), len(self.linker.graph.entities))
            first = 0
            for start in range(0, len(counts), _READ_AT_ONCE):
                sizes = counts[start : start + _READ_AT_ONCE]
                chances = self.linker.graph(queries[first : first + sum(sizes)], relation).log_softmax(1)
                first += sum(sizes)
                for row, own in enumerate(chances.cpu().split(sizes), start):
                    linking[row], ranking[row] = own.mean(0), own.amax(0)
            return linking, ranking

        return scores


Loss = Callable[[Tensor, list[int]], Tensor]
"""Of the vectors read from text, and the closed-world entities that they stand for."""


def joint_loss(world: World, graph: Complex) -> Loss:
    """Cross-entropy over every entity, for each fact of the mention. It trains the graph's vectors too."""

    def loss(queries: Tensor, entities: list[int]) -> Tensor:
        asked = [
            (row, relation, targets)
            for row, entity in enumerate(entities)
            for relation in range(2 * world.relations)
            if (targets := world.answers.get((entity, relation)))
        ]
        rows, relations = (torch.tensor([query[n] for query in asked]) for n in (0, 1))
        chances = graph(queries[rows], relations).log_softmax(1)
        facts = [(number, target, 1 / len(ts)) for number, (*_, ts) in enumerate(asked) for target in ts]
        numbers, columns, shares = (list(values) for values in zip(*facts, strict=True))
        return -(chances[numbers, columns] * chances.new_tensor(shares)).sum() / len(asked)

    return loss


def owe_loss(_: World, graph: Complex) -> Loss:
    """Mean squared error against the entity's vector in a trained ComplEx, which stays fixed."""
    return lambda queries, entities: nn.functional.mse_loss(queries, graph.entities[entities].detach())


def train_linker(model: NeuralLinker, world: World, loss: Loss) -> None:
    rng, setting = seeded(0), model.setting
    trainer = Trainer.with_encoder(model, setting.encoder_rate, setting.rate, setting.epochs)
    together = setting.together if model.multi else 1

    def loss_of(mentions: Sequence[int]) -> Tensor:
        texts = [world.known_texts[mention] for mention in mentions]
        drawn = [rng.sample(contexts, min(together, len(contexts))) for contexts in texts]
        return loss(model(drawn), [world.known_entities[mention] for mention in mentions])

    for _ in range(setting.epochs):
        steps = in_steps(range(len(world.known_texts)), _MENTIONS_A_STEP, rng)
        trainer.run_epoch([[step] for step in steps], loss_of)
