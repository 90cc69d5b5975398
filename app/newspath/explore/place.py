"""The place for questions to the whole library."""

from newspath.desk.desk import Desk
from newspath.explore.claim import ClaimPanel
from newspath.explore.connections import ConnectionsPanel
from newspath.explore.entity import EntityPanel
from newspath.shell.exporting import Exporting
from newspath.widgets.tabs import Tabs


class ExplorePlace(Tabs):
    def __init__(self, desk: Desk, exporting: Exporting) -> None:
        entity, connections, claim = EntityPanel(desk), ConnectionsPanel(desk, exporting), ClaimPanel(desk)
        super().__init__("Explore", {"Entity": entity, "Connections": connections, "Check a claim": claim})
        self.entity, self.connections, self.claim = entity, connections, claim
