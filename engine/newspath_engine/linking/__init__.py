"""Mentions and their entities."""
