"""The list of keys."""

from PySide6.QtWidgets import QWidget

from newspath.widgets.basics import plain_label
from newspath.widgets.forms import Form

_KEYS = {
    "In the text": {
        "← →": "move between names",
        "Enter": "choose the name",
        "Shift+Enter": "add it to a map",
        "F2": "correct the name, or the words found or selected",
        "Tab": "go on to the side panel, where C, R and U judge a hop",
    },
    "In Review": {
        "J K": "next, previous",
        "C R U F": "confirm, reject, unsure, false everywhere",
        "A": "amend the relation or direction",
        "N": "write a note to go with the verdict",
        "Enter": "read the sentence in its article",
    },
    "On a map": {"+ − 0": "zoom in, zoom out, fit", "← ↑ → ↓": "pan"},
}


def show_keys(window: QWidget) -> None:
    form = Form(window, "Keys", "Close", "The menus show the other shortcuts.")
    for place, keys in _KEYS.items():
        form.add("", plain_label(place, "heading"))
        for key, meaning in keys.items():
            form.add(key, plain_label(meaning, wrap=False))
    form.cancel.hide()
    form.ask(form.accept)
