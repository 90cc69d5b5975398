"""Refusals that are the user's to act on, as opposed to bugs."""

from pathlib import Path


class NewspathError(Exception):
    """Its message is one plain sentence, shown as it is in the window and on the command line."""


class DamagedModel(NewspathError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"The model file {path} is missing or damaged; install Newspath again.")
