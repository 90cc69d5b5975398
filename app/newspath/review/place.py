"""The place for review."""

from functools import partial

from newspath.desk.desk import Desk
from newspath.review.edges import EdgeQueue
from newspath.review.history import History
from newspath.review.proposals import ProposalQueue
from newspath.review.queue import Queue
from newspath.widgets.tabs import Tabs, bring_forward
from newspath_engine import EntityEntry


class ReviewPlace(Tabs):
    def __init__(self, desk: Desk) -> None:
        edges, unsure, history = EdgeQueue(desk, "open"), EdgeQueue(desk, "unsure"), History(desk)
        namesakes, links = ProposalQueue(desk, links=False), ProposalQueue(desk, links=True)
        super().__init__(
            "Review",
            {
                "Edges": edges,
                "Unsure": unsure,
                "Namesakes": namesakes,
                "Graph links": links,
                "History": history,
            },
        )
        self.edges, self.unsure, self.history = edges, unsure, history
        self.namesakes, self.links, self._desk = namesakes, links, desk
        for queue in (edges, unsure, namesakes, links):
            queue.list.loaded.connect(partial(self._count, queue))
        self.bar.currentChanged.connect(self._forget_counts)

    def show_edges_of(self, entity: str) -> None:
        def show(found: EntityEntry) -> None:
            self.edges.about.hold(found)
            self.edges.narrow()

        bring_forward(self.edges)
        self._desk.reads.run(lambda library: library.entities.find(entity), show)

    def _count(self, queue: Queue) -> None:
        if queue is self.current:
            self.show_count(queue, queue.list.total)

    def _forget_counts(self) -> None:
        """A hidden queue is not kept up to date, so its count would mislead."""
        for queue in (self.edges, self.unsure, self.namesakes, self.links):
            self.show_count(queue, 0)
            self._count(queue)
