"""Cuts the sentences that carry a pair out of an article, with the pair's mentions marked."""

from collections.abc import Sequence

import numpy as np

from newspath_engine.articles.article import Span
from newspath_engine.inference.second_look_network import HEAD, TAIL, Excerpt
from newspath_engine.inference.window import type_code
from newspath_engine.linking.mention import Mention
from newspath_engine.models.tokens import Tokens

_LONGEST = 110  # tokens


class Excerpts:
    def __init__(self, tokens: Tokens, mentions: Sequence[Mention]) -> None:
        self._tokens = tokens
        self._numbers = {entity: number for number, entity in enumerate({m.entity for m in mentions})}
        self._columns = np.array([tokens.ids, [0] * len(tokens), [-1] * len(tokens)], np.int64)
        for mention in mentions:
            at = tokens.covering(mention.start, mention.end)
            self._columns[1:, at.start : at.stop] = [[type_code(mention)], [self._numbers[mention.entity]]]

    def cut(self, head: str, tail: str, sentences: Sequence[Span]) -> Excerpt | None:
        """None when the sentences do not name both, as with mentions that overlap."""
        ids, types, entities = self._columns[
            :, [t for span in sentences for t in self._tokens.covering(*span)]
        ]
        roles = HEAD * (entities == self._numbers[head]) + TAIL * (entities == self._numbers[tail])
        heads, tails = np.flatnonzero(roles == HEAD), np.flatnonzero(roles == TAIL)
        if not (len(heads) and len(tails)):
            return None
        # A long excerpt keeps what lies nearest the two mentions that are closest together.
        nearest = np.unravel_index(abs(heads[:, None] - tails).argmin(), (len(heads), len(tails)))
        distance = abs(np.arange(len(ids))[:, None] - [heads[nearest[0]], tails[nearest[1]]]).min(1)
        kept = np.sort(distance.argsort(kind="stable")[:_LONGEST])
        opening, closing = ([[mark], [0], [0]] for mark in self._tokens.marked_ids(range(0)))
        return np.hstack([opening, np.array([ids, types, roles])[:, kept], closing])
