"""How rows get into the graph and out of it, without holding up a verdict."""
