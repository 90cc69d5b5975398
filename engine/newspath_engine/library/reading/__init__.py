"""One article beside the graph and the verdicts: what its clicks, cards and suggestions draw on."""
