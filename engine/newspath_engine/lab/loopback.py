"""A small web server on this machine, and a pack served through it in the shapes of Wikimedia's APIs."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from newspath_engine.graph.names import name_key
from newspath_engine.graph.pack import Pack
from newspath_engine.graph.progress import unwatched

Json = dict[str, Any]


class Request(BaseHTTPRequestHandler):
    params: dict[str, str]

    def reply(self, body: Json | bytes, status: int = 200, headers: dict[str, Any] | None = None) -> None:
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(data)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def serving(answer: Callable[[Request], None]) -> Iterator[str]:
    """Gives the server's address."""

    class Handler(Request):
        def do_GET(self) -> None:
            form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            self.params = dict(parse_qsl(form or urlsplit(self.path).query))
            answer(self)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/w/api.php"
        finally:
            server.shutdown()


class PackAsWikimedia:
    """Link text that mostly means one entity stands in for a redirect, and popularity for sitelinks."""

    def __init__(self, folder: Path) -> None:
        pack = Pack(folder, unwatched)
        self._entities = {row[0]: row for row in pack.rows("entities")}
        self._labels = {row[0]: row[1] for table in ("classes", "relations") for row in pack.rows(table)}
        self._titles = {row[5]: row[0] for row in self._entities.values() if row[5]}
        self._redirects = {
            surface: self._entities[entity][5]
            for surface, entity, count, total, _ in pack.rows("names")
            if 2 * int(count) > int(total) and surface not in self._titles and self._entities[entity][5]
        }
        self._named: dict[str, list[str]] = defaultdict(list)
        for id_, label, _, aliases, *_ in self._entities.values():
            for key in {name_key(name) for name in (label, *aliases.split("|")) if name}:
                self._named[key].append(id_)
        self._facts: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for head, relation, tail, *_ in pack.rows("facts"):
            self._facts[head].append((relation, tail))
        self._demonyms: dict[str, list[str]] = defaultdict(list)
        for demonym, entity in pack.rows("demonyms"):
            self._demonyms[entity].append(demonym)

    def answer(self, request: Request) -> None:
        params = request.params
        if params["action"] == "query":
            request.reply({"query": self._pages(params["titles"].split("|"))})
        elif params["action"] == "wbsearchentities":
            request.reply({"search": self._search(params["search"])[: int(params["limit"])]})
        else:
            entities = {id_: self._entity(id_) for id_ in params["ids"].split("|")}
            parts = {"id", "missing", *params["props"].split("|")}
            request.reply({"entities": {i: {p: e[p] for p in parts & e.keys()} for i, e in entities.items()}})

    def _pages(self, titles: list[str]) -> Json:
        redirects = [
            {"from": title, "to": self._redirects[title]} for title in titles if title in self._redirects
        ]
        pages = [
            {"title": title, "pageprops": {"wikibase_item": self._titles[title]}}
            if title in self._titles
            else {"title": title, "missing": ""}
            for title in {self._redirects.get(title, title) for title in titles}
        ]
        return {"redirects": redirects, "pages": {str(number): page for number, page in enumerate(pages)}}

    def _search(self, name: str) -> list[Json]:
        ids = self._named.get(name_key(name), [])
        ranked = sorted(ids, key=lambda id_: (-int(self._entities[id_][6] or 0), -len(self._facts[id_])))
        return [{"id": id_, "description": self._entities[id_][2], "match": {"text": name}} for id_ in ranked]

    def _entity(self, id_: str) -> Json:
        if id_ not in self._entities:
            label = self._labels.get(id_)
            return {"id": id_, "labels": {"en": {"value": label}}} if label else {"id": id_, "missing": ""}
        _, label, description, aliases, types, title, popularity, _ = self._entities[id_]
        claims = defaultdict(list)
        facts = [*self._facts[id_], *(("P31", class_id) for class_id in types.split("|") if class_id)]
        values = [(relation, {"entity-type": "item", "id": tail}) for relation, tail in facts]
        values += [("P1549", {"text": text, "language": "en"}) for text in self._demonyms[id_]]
        for relation, value in values:
            claims[relation].append({"rank": "normal", "mainsnak": {"datavalue": {"value": value}}})
        editions = min(round(10 * int(popularity or 0) ** 0.5), 350)
        sitelinks = {f"wiki{number}": {"title": label} for number in range(bool(title), editions)}
        return {
            "id": id_,
            "labels": {"en": {"value": label}},
            "descriptions": {"en": {"value": description}} if description else {},
            "aliases": {"en": [{"value": alias} for alias in aliases.split("|") if alias]},
            "claims": claims,
            "sitelinks": sitelinks | ({"enwiki": {"title": title}} if title else {}),
        }
