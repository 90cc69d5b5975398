"""One window of an article, as the reader's network takes it."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from newspath_engine.linking.crowding import Crowded
from newspath_engine.linking.mention import Mention
from newspath_engine.models.tokens import Tokens

# Encyclopedia training data does not tell works and events from other things, so neither does the reader.
_TYPE_CODES = {"PER": 1, "ORG": 2, "LOC": 3}
OTHER_TYPE = 4
UNKNOWN_TYPE = 5
_MOST_MENTIONS = 260  # Memory grows with their square. Names with anything between them stay below this.


@dataclass(frozen=True)
class Window:
    """Token positions count the opening mark, so position 1 is `tokens[0]`."""

    tokens: range
    entities: list[str]
    ids: Tensor  # [tokens]
    token_type: Tensor  # [tokens], 0 outside mentions
    token_sentence: Tensor  # [tokens]
    first: Tensor  # [mentions], in reading order
    last: Tensor  # [mentions]
    entity: Tensor  # [mentions], an index into `entities`

    def position(self, token: int) -> int:
        return token - self.tokens.start + 1


def cut_window(
    tokens: Tokens, span: range, mentions: Sequence[Mention], device: torch.device
) -> Window | None:
    """None when the window names fewer than two entities."""
    placed = [(tokens.covering(mention.start, mention.end), mention) for mention in mentions]
    inside = [(at, m) for at, m in placed if at and at.start in span and at.stop - 1 in span]
    inside.sort(key=lambda item: item[0].start)
    if len(inside) > _MOST_MENTIONS:
        raise Crowded(
            f"This text has more than {_MOST_MENTIONS} names in one passage; split or shorten the list."
        )
    entities = list(dict.fromkeys(mention.entity for _, mention in inside))
    if len(entities) < 2:
        return None
    shift = 1 - span.start
    types = [0] * (len(span) + 2)
    for at, mention in inside:
        types[at.start + shift : at.stop + shift] = [_TYPE_CODES.get(mention.type, OTHER_TYPE)] * len(at)
    sentences = tokens.sentence[span.start : span.stop]
    columns = (
        tokens.marked_ids(span),
        types,
        [sentences[0] - 1, *sentences, sentences[-1] + 1],
        [at.start + shift for at, _ in inside],
        [at.stop - 1 + shift for at, _ in inside],
        [entities.index(mention.entity) for _, mention in inside],
    )
    return Window(span, entities, *(torch.tensor(column, device=device) for column in columns))
