"""The article, its highlights and the arcs drawn over it."""
