"""The list of stored articles."""
