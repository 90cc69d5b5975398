"""LTRMHSA as the paper has it: from text alone, with none of our features and no edges."""

import numpy as np
import torch

from newspath_engine.context.extractor import Ltrmhsa, best_rows
from newspath_engine.context.features import Described
from newspath_engine.lab.contextual.extraction.survey import Surveyed


def text_only(surveyed: Surveyed) -> Described:
    """One feature stays: whether the document names the entity, which the paper's encoder can see."""
    features = np.zeros_like(surveyed.features)
    features[:, 0] = np.isfinite(surveyed.words_away)
    return Described(features, surveyed.texts, surveyed.passage, np.zeros_like(surveyed.closeness))


class TextRanker:
    def __init__(self, network: Ltrmhsa) -> None:
        """The network must have learnt from `text_only`."""
        self._network = network.eval()

    @torch.inference_mode()
    def choose(self, described: Surveyed) -> list[int]:
        logits = self._network([text_only(described)])[0]
        # The count of wins decides. Ties must not fall to the rows' order, which follows the cheapest route.
        return best_rows((logits > 0).sum(1) + logits.sigmoid().mean(1))
