"""Refusals that are the user's to act on, as opposed to bugs."""


class NewspathError(Exception):
    """Its message is one plain sentence, shown as it is in the window and on the command line."""
