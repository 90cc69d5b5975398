"""Finding articles by their words, their entities and the paths to those."""
