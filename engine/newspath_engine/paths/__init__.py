"""Stage 2: ranked paths among the context entities."""
