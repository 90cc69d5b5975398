"""The ranker's network: each name's candidates compete with "not in the graph", over a few rounds."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from newspath_engine.linking.coherence import TIES

FEATURES = 110
_WIDTH = 32
_ROUNDS = 3
# Several small networks, averaged, are steadier and better calibrated than one on so few examples.
_MEMBERS = 5


@dataclass(frozen=True)
class Contest:
    """The candidates of one article or of several."""

    features: Tensor  # [candidates, FEATURES]
    owners: Tensor  # [candidates]: the name that each stands for
    ties: Tensor  # [ties, 3]: candidate, other candidate, kind
    names: int

    @classmethod
    def joined(cls, contests: Sequence["Contest"]) -> "Contest":
        owners, ties, names, candidates = [], [], 0, 0
        for contest in contests:
            owners.append(contest.owners + names)
            ties.append(contest.ties + torch.tensor([candidates, candidates, 0]))
            names, candidates = names + contest.names, candidates + len(contest.owners)
        return cls(torch.cat([c.features for c in contests]), torch.cat(owners), torch.cat(ties), names)


class Ranker(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Each member has its hidden units and one more that goes straight to the score.
        self.own = nn.Linear(FEATURES, _MEMBERS * (_WIDTH + 1))
        self.support = nn.Linear(2 * len(TIES), _MEMBERS * (_WIDTH + 1), bias=False)
        self.out = nn.Parameter(0.1 * torch.randn(_MEMBERS, _WIDTH))
        self.dropout = nn.Dropout(0.15)

    def forward(self, contest: Contest) -> tuple[Tensor, Tensor]:
        """Each member's probabilities: [candidates, members], and [names, members] for none of them."""
        own = self.own(contest.features)
        kept = self.dropout(own.new_ones(len(own), _MEMBERS, _WIDTH))
        one, other, kind = contest.ties.T
        beliefs = 1 / (1 + torch.bincount(contest.owners)[contest.owners])
        for number in range(_ROUNDS):
            support = own.new_zeros(len(own), len(TIES)).index_put_((one, kind), beliefs[other], True)
            with torch.set_grad_enabled(self.training and number == _ROUNDS - 1):
                hidden = own + self.support(torch.cat([support.log1p(), support.clamp(max=1)], 1))
                hidden = hidden.view(len(own), _MEMBERS, _WIDTH + 1)
                scores = hidden[..., 0] + (hidden[..., 1:].relu() * kept * self.out).sum(2)
                odds = scores.clamp(-30, 30).exp()
                totals = odds.new_ones(contest.names, _MEMBERS).index_add(0, contest.owners, odds)
                shares = odds / totals[contest.owners]
            beliefs = shares.detach().mean(1)
        return shares, 1 / totals
