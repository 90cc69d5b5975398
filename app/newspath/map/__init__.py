"""The small map that joins several entities."""
