"""The analyst putting the machine right: mentions, edges, and who is who."""
