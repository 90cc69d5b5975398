"""How much it means that the graph lacks an edge which the reader proposes.

A graph that holds nearly all of a story's edges would have held this one too, so the reader is probably
wrong. A graph that holds few of them says nothing.
"""

from collections.abc import Sequence

import numpy as np

# The share of a story's true edges that the graph may lack, and how likely each is before looking.
_GAPS = np.array([0.005, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0])[:, None]
_PRIOR = np.log([0.3, *[0.04] * 9, 0.34])
_IN_GRAPH_BY_CHANCE = 0.02


def beliefs_given_absence(read: Sequence[float], in_graph: Sequence[bool]) -> list[float]:
    """Each edge's chance of being true if the graph lacks it."""
    true = np.array(read).clip(0.01, 0.97)
    held = true * (1 - _GAPS) + (1 - true) * _IN_GRAPH_BY_CHANCE
    evidence = _PRIOR + np.log(np.where(np.array(in_graph, bool), held, 1 - held)).sum(1)
    posterior = np.exp(evidence - evidence.max())
    posterior /= posterior.sum()
    return (posterior @ (true * _GAPS / (true * _GAPS + 1 - true))).tolist()
