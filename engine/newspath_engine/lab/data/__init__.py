"""Readers of the labelled data sets."""
