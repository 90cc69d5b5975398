"""Wikidata's Action API, with English Wikipedia's titles as the quick way from fifty names to their items."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from newspath_engine.graph.ids import is_wikidata
from newspath_engine.graph.names import name_key
from newspath_engine.graph.records import Record, wikidata_record
from newspath_engine.graph.services.client import Client, Trouble
from newspath_engine.graph.services.service import MOST_REQUESTS, Finder, Hit, batches

_BATCH = 50
_MOST_HITS = 5
_SEARCHES_UNTIL = 24  # requests; the rest of the budget is for facts and labels
_MOST_CONTINUATIONS = 10
_NO_TITLE = re.compile(r"[|#<>\[\]{}]")
_WIKIMEDIA_PAGE = re.compile(r"Wikimedia |(?:family|(?:\w+ )?given) name$")


class Wikidata:
    def __init__(self, client: Client, wikidata_api: str, wikipedia_api: str) -> None:
        self.client, self._wikidata, self._wikipedia = client, wikidata_api, wikipedia_api
        self.finders: dict[str, Finder] = {"title": self._by_title, "search": self._by_search}

    def fetch(self, ids: Sequence[str]) -> Iterator[tuple[str, Record]]:
        return self._entities(ids, "labels|descriptions|aliases|claims|sitelinks", budget=None)

    def label(self, ids: Sequence[str]) -> Iterator[tuple[str, Record]]:
        return self._entities(ids, "labels|descriptions", MOST_REQUESTS)

    def _entities(self, ids: Sequence[str], props: str, budget: int | None) -> Iterator[tuple[str, Record]]:
        # One malformed id would fail the whole call.
        waiting = dict.fromkeys(filter(is_wikidata, ids))
        while waiting and (budget is None or self.client.requests < budget):
            batch = list(waiting)[:_BATCH]
            reply = self._get(
                self._wikidata, action="wbgetentities", ids="|".join(batch), props=props, languages="en|mul"
            )
            # A reply that would be too large leaves entities out, and we ask for those again.
            answered = [id_ for id_ in batch if id_ in reply["entities"]]
            if not answered:
                raise Trouble(f"{self.client.name} left out what we asked for, so the search is incomplete.")
            for id_ in answered:
                del waiting[id_]
                entity = reply["entities"][id_]
                record = Record(id_) if "missing" in entity else wikidata_record(entity)
                record.same = [id_] if record.id != id_ else []
                yield id_, record

    def _by_title(self, names: Sequence[str]) -> Iterator[tuple[str, list[Hit]]]:
        for batch in batches([name for name in names if not _NO_TITLE.search(name)], _BATCH):
            moves: dict[str, str | None] = {}
            items: dict[str | None, str] = {}
            for query in self._pages(batch):
                for move in (*query.get("normalized", ()), *query.get("redirects", ())):
                    # A section of a broader article has no item of its own.
                    moves[move["from"]] = None if "tofragment" in move else move["to"]
                pages = query.get("pages", {})
                for page in pages.values() if isinstance(pages, dict) else pages:
                    props = page.get("pageprops", {})
                    if "wikibase_item" in props and "disambiguation" not in props:
                        items[page["title"]] = props["wikibase_item"]
            for name in batch:
                title: str | None = name
                for _ in moves:
                    title = moves.get(title, title) if title else None
                yield name, [(items[title], "link")] if title in items else []

    def _pages(self, titles: Sequence[str]) -> Iterator[dict[str, Any]]:
        asked = {"prop": "pageprops", "ppprop": "wikibase_item|disambiguation", "redirects": "1"}
        further: dict[str, str] = {}
        for _ in range(_MOST_CONTINUATIONS):
            reply = self._get(self._wikipedia, action="query", titles="|".join(titles), **asked, **further)
            yield reply["query"]
            if not (further := reply.get("continue", {})):
                return
        raise Trouble("Wikipedia's reply did not end, so the search is incomplete.")

    def _by_search(self, names: Sequence[str]) -> Iterator[tuple[str, list[Hit]]]:
        for name in names:
            if self.client.requests >= _SEARCHES_UNTIL:
                return
            asked = {"search": name, "language": "en", "uselang": "en", "limit": "20"}
            hits = [
                (hit["id"], "alias")
                for hit in self._get(self._wikidata, action="wbsearchentities", **asked)["search"]
                # The search is by prefix, and a longer name is another thing's.
                if name_key(hit.get("match", {}).get("text", "")) == name_key(name)
                and not _WIKIMEDIA_PAGE.match(hit.get("description", ""))
            ]
            yield name, hits[:_MOST_HITS]

    def _get(self, address: str, **params: str) -> dict[str, Any]:
        # No `maxlag`: a reader is waiting, and the query service's lag would count against every call.
        return self.client.ask("GET", address, params={"format": "json", **params})[0]
