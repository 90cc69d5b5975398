"""Trains and measures ComplEx on a graph whose entities are all known."""

import logging
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from newspath_engine.inference.prediction.network import Complex, product
from newspath_engine.lab.checkpoints import epochs_left
from newspath_engine.lab.inductive.ranks import filtered_ranks
from newspath_engine.lab.train.loop import in_steps

log = logging.getLogger(__name__)
Triple = tuple[int, int, int]
"""Head, relation, tail."""
Answers = dict[tuple[int, int], list[int]]
"""The targets of each entity and directed relation."""
_QUERIES_A_STEP = 128
_OUTSIDERS = 256


@dataclass(frozen=True)
class ComplexSetting:
    width: int
    epochs: int
    n3: float = 0.01
    rate: float = 0.1


def directed(relation: int, backwards: bool) -> int:
    return 2 * relation + backwards


def answers_of(triples: Iterable[Triple]) -> Answers:
    answers = defaultdict(list)
    for head, relation, tail in triples:
        answers[head, directed(relation, False)].append(tail)
        answers[tail, directed(relation, True)].append(head)
    return dict(answers)


def train_complex(
    triples: Sequence[Triple],
    entities: int,
    relations: int,
    setting: ComplexSetting,
    checkpoint: Path,
    device: torch.device,
) -> Complex:
    """Softmax over targets, with N3 and Adagrad (Lacroix et al., 2018), at a thirtieth of the usual cost.

    A query is scored once for all its answers, against the entities that its relation has ever led to and
    a sample of the rest.
    """
    torch.manual_seed(0)
    model = Complex(entities, 2 * relations, setting.width).to(device).requires_grad_(False)
    squares = Complex(entities, 2 * relations, setting.width, scale=0).to(device).requires_grad_(False)
    asked: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for (entity, relation), targets in answers_of(triples).items():
        asked[relation][entity] = targets
    in_range = torch.zeros(2 * relations, entities, dtype=torch.bool)
    for relation, queries in asked.items():
        in_range[relation, [target for targets in queries.values() for target in targets]] = True

    for epoch in epochs_left(checkpoint, setting.epochs, nn.ModuleList([model, squares])):
        rng = random.Random(epoch)
        torch.manual_seed(epoch)
        steps = [(r, step) for r in sorted(asked) for step in in_steps(list(asked[r]), _QUERIES_A_STEP, rng)]
        total = 0.0
        for relation, step in rng.sample(steps, len(steps)):
            answers = {entity: asked[relation][entity] for entity in step}
            total += _learn(model, squares, relation, answers, in_range[relation], setting)
        log.info("ComplEx, epoch %d of %d: loss %.3f", epoch + 1, setting.epochs, total / 2 / len(triples))
    return model


def _learn(
    model: Complex,
    squares: Complex,
    relation: int,
    answers: dict[int, list[int]],
    in_range: Tensor,
    setting: ComplexSetting,
) -> float:
    device = model.entities.device
    inside, outside = in_range.nonzero()[:, 0], (~in_range).nonzero()[:, 0]
    sampled = outside[torch.randperm(len(outside))[:_OUTSIDERS]]
    stands_for = torch.tensor([len(outside) / max(len(sampled), 1)]).expand(len(sampled))
    offsets = torch.cat((torch.zeros(len(inside)), stands_for.log())).to(device)
    counts = torch.tensor([len(targets) for targets in answers.values()], device=device)
    rows = torch.repeat_interleave(counts)
    columns = torch.searchsorted(inside, torch.tensor([t for ts in answers.values() for t in ts])).to(device)

    # Only the rows in play are copied and updated: a dense gradient would cost more than the scores do.
    ids = [torch.tensor(list(answers)), torch.cat((inside, sampled)), torch.tensor([relation])]
    ids = [rows_in_play.to(device) for rows_in_play in ids]
    tables = [(model.entities, squares.entities)] * 2 + [(model.relations, squares.relations)]
    queries, candidates, link = parts = [
        table.index_select(0, i).requires_grad_() for (table, _), i in zip(tables, ids, strict=True)
    ]
    scores = torch.addmm(offsets, product(queries, link), candidates.T)
    loss = -scores.log_softmax(1)[rows, columns].sum()
    loss.backward()
    uses = [counts, torch.bincount(columns, minlength=len(candidates)), counts.sum()[None]]
    with torch.no_grad():
        for (table, seen), i, part, used in zip(tables, ids, parts, uses, strict=True):
            gradient = _with_n3(part, used * setting.n3)
            summed = seen.index_select(0, i).addcmul_(gradient, gradient)
            seen.index_copy_(0, i, summed)
            table.index_add_(0, i, gradient.div_(summed.sqrt_().add_(1e-10)), alpha=-setting.rate)
    return loss.item()


def _with_n3(part: Tensor, weights: Tensor) -> Tensor:
    """Its gradient plus that of the weighted cubes of its moduli."""
    assert part.grad is not None
    used = weights.nonzero()[:, 0]
    real, imaginary = part[used].chunk(2, 1)
    moduli = (real * real + imaginary * imaginary).sqrt().repeat(1, 2)
    return part.grad.index_add_(0, used, 3 * weights[used, None] * moduli * part[used])


@torch.no_grad()
def closed_world_ranks(model: Complex, asked: Sequence[Triple], true: Iterable[Triple]) -> Tensor:
    """Heads and tails, each among all entities less the query's other true answers."""
    known, wanted = answers_of(true), list(answers_of(asked).items())
    ranks = []
    for start in range(0, len(wanted), 512):
        batch = wanted[start : start + 512]
        entities, relations = torch.tensor([query for query, _ in batch]).T
        scores = model(model.entities[entities], relations).cpu()
        ranks += [
            filtered_ranks(row, targets, known[query])
            for row, (query, targets) in zip(scores, batch, strict=True)
        ]
    return torch.cat(ranks)
