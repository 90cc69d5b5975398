"""Giving verdicts, one at a time or from the queue, and taking them back."""
