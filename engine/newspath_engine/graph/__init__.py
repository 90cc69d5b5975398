"""Entities, relations and facts, and the packs that bring them."""
