"""Readers of the files that a graph comes in."""
