"""Handing findings on: sentences, reports, pictures and tables."""
