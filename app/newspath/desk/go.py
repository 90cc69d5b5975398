"""The ways from one place to another, which the workspace connects."""

from PySide6.QtCore import QObject, Signal


class Go(QObject):
    """Requests to show something in the place where it belongs."""

    article = Signal(str, object)  # its id, and the spans to light up
    entity = Signal(str)
    who_else = Signal(str)
    connections = Signal(object)  # entity ids
    search = Signal(str)  # for an entity
    review = Signal(str)  # an entity's edges
    links = Signal()
    inbox = Signal()
    sources = Signal()
