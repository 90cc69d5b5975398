"""Facts predicted for entities that no graph knows, from the sentences that mention them."""
