"""Judging edges and namesakes across the library, and the history of verdicts."""
