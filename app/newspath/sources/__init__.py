"""Where the graph comes from."""
