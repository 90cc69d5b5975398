"""Tries a frozen program as a user would, with no network, no PATH and an empty home folder."""
