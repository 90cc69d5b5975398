"""One look-up under way. `LookUp` has decided which services it may ask."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from threading import Lock
from typing import TYPE_CHECKING

from newspath_engine.errors import NewspathError
from newspath_engine.graph.catalogue import Source
from newspath_engine.graph.progress import Progress
from newspath_engine.graph.services.access import authorization, set_setting, setting
from newspath_engine.graph.services.client import Client, Pace, Trouble
from newspath_engine.graph.services.service import MOST_REQUESTS, Service
from newspath_engine.graph.services.slice import Slice
from newspath_engine.graph.services.sparql import Sparql
from newspath_engine.graph.services.wikidata import Wikidata
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.sourcing.look_up import Arrived, LookUpReport
from newspath_engine.store.sql import timestamp

if TYPE_CHECKING:
    from newspath_engine.library.library import Library

Job = Callable[[Source, Service, Slice], str]
"""Returns what is missing, if anything."""


class Errand:
    def __init__(
        self,
        library: "Library",
        turn: Lock,
        paces: dict[int, Pace],
        analysis: Analysis,
        progress: Progress,
        arrived: Arrived | None,
    ) -> None:
        self._library, self._turn, self._paces = library, turn, paces
        self._analysis, self._progress, self._arrived = analysis, progress, arrived or (lambda _: None)
        self._stored = library.holdings.stored(analysis.id) is not None
        self._share = 0.0

    def look_up(self, sources: Sequence[Source], relink: bool = True) -> LookUpReport:
        def job(source: Source, service: Service, slice_: Slice) -> str:
            self._note(source, "", "")
            try:
                for finder in service.finders if relink else ():
                    self._find(slice_, finder)
                slice_.complete(self._analysis.entities)
            except Trouble as trouble:
                self._note(source, "", str(trouble))
                raise
            finally:
                self._arrived(self._analysis)
            left = slice_.unsearched
            missing = f"{left} of the names were not searched on {source.name}; look up again to go on."
            self._note(source, timestamp(), missing if left else "")
            return missing if left else ""

        return self._do(sources, job)

    def refresh(self, sources: Sequence[Source], entity: str) -> LookUpReport:
        known = []

        def job(source: Source, service: Service, slice_: Slice) -> str:
            known.append(slice_.complete([entity], afresh=True))
            if len(known) == len(sources) and not any(known):
                return f"{self._analysis.labels[entity]} is not linked to anything that can be refreshed."
            return ""

        return self._do(sources, job)

    def _find(self, slice_: Slice, finder: str) -> None:
        if slice_.find(finder, self._library.look_up.names(self._analysis)):
            self._progress(self._share)
            library, old = self._library, self._analysis
            self._analysis = library.reanalyse(old.id) if self._stored else library.analyse(old.article)
            self._arrived(self._analysis)

    def _do(self, sources: Sequence[Source], job: Job) -> LookUpReport:
        requests, added, reasons = 0, 0, []
        # One at a time, as the services ask; a second one then finds the first one's answers in the cache.
        while not self._turn.acquire(timeout=0.1):
            self._progress(0.0)
        try:
            for number, source in enumerate(sources):
                try:
                    with self._service(source, number, len(sources)) as service:
                        slice_ = Slice(self._library.store, source, service)
                        try:
                            reasons.append(job(source, service, slice_))
                        finally:
                            requests, added = requests + service.client.requests, added + slice_.added
                except Trouble as trouble:
                    reasons.append(str(trouble))
        finally:
            self._turn.release()
        self._progress(1.0)
        return LookUpReport(self._analysis, requests, added, next(filter(None, reasons), ""))

    @contextmanager
    def _service(self, source: Source, number: int, count: int) -> Iterator[Service]:
        def pulse() -> None:
            self._share = (number + min(client.requests / MOST_REQUESTS, 0.95)) / count
            self._progress(self._share)
            if (source.id, source.added) not in {(s.id, s.added) for s in self._library.look_up.services()}:
                raise Trouble(f"{source.name} was turned off.")

        store, settings = self._library.store, self._library.look_up.settings
        is_wikidata, pause = source.kind == "wikidata", f"pause {source.address or source.kind}"
        pace = self._paces.setdefault(source.id, Pace())
        pace.per_minute = settings.rate if is_wikidata else 0
        with store.reading() as connection:
            pace.paused_until = paused = setting(connection, pause) or 0.0
        try:
            client = Client(
                source.name, pace, settings.contact if is_wikidata else "", pulse, authorization(source)
            )
        except NewspathError as error:
            raise Trouble(str(error)) from error
        try:
            with closing(client):
                yield (
                    Wikidata(client, settings.wikidata_api, settings.wikipedia_api)
                    if is_wikidata
                    else Sparql(client, source.address)
                )
        finally:
            # The next command must wait too: Wikimedia bans those who do not.
            if pace.paused_until > paused:
                with store.writing() as connection:
                    set_setting(connection, pause, pace.paused_until)

    def _note(self, source: Source, finished: str, reason: str) -> None:
        if self._stored:
            with self._library.store.writing() as connection:
                connection.exec_driver_sql(
                    "INSERT OR REPLACE INTO look_ups SELECT articles.id, sources.id, ?, ?"
                    " FROM articles, sources WHERE articles.id = ? AND sources.id = ? AND ready",
                    (finished, reason, self._analysis.id, source.id),
                )
