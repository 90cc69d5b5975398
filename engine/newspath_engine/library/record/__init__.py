"""What the analyst did, as logs that can be undone, and the index derived from them."""
