"""Finding articles by words, entities and paths."""
