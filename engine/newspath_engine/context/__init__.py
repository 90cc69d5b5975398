"""Stage 1: the ten or so entities that matter for a pair."""
