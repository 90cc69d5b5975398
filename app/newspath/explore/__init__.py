"""Questions to the whole library: an entity, a connection, a claim."""
