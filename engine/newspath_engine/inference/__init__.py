"""Edges that an article's text states."""
