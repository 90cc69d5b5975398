"""An invented corner of Wikidata and Wikipedia, in the shapes of the real replies."""

from contextlib import contextmanager

from newspath_engine.lab.loopback import serving


def item(id_):
    return {"snaktype": "value", "datavalue": {"value": {"entity-type": "item", "id": id_}}}


def year(time):
    return [
        {"snaktype": "value", "datavalue": {"value": {"time": f"{time}-00-00T00:00:00Z", "precision": 9}}}
    ]


def claim(snak, rank="normal", **qualifiers):
    return {"mainsnak": item(snak) if isinstance(snak, str) else snak, "rank": rank, "qualifiers": qualifiers}


def entity(id_, label, description="", language="en", sitelinks=0, **claims):
    sites = ["enwiki", *(f"x{number}wiki" for number in range(sitelinks))][:sitelinks]
    return {
        "type": "property" if id_[0] == "P" else "item",
        "id": id_,
        "labels": {language: {"language": language, "value": label}},
        "descriptions": {"en": {"language": "en", "value": description}} if description else [],
        "aliases": {},
        "claims": claims,
        "sitelinks": {site: {"site": site, "title": label, "badges": []} for site in sites},
    }


TILDA, QUILLMERE, BRANTWICK, OSRIC, OFFICE, GUILD, MERGED, DELETED = (f"Q90000000{n}" for n in range(1, 9))


def world():
    old_style = {
        "snaktype": "value",
        "datavalue": {"value": {"entity-type": "item", "numeric-id": 900000006}},
    }
    entities = [
        entity(
            TILDA,
            "Tilda Varnhagen",
            "founder of a logistics company",
            sitelinks=40,
            P31=[claim("Q5")],
            P39=[
                claim(OFFICE, P580=year("+2023"), rank="preferred"),
                claim(OFFICE, P580=year("+2005"), P582=year("+2021")),
            ],
            P108=[claim(BRANTWICK, rank="deprecated"), claim({"snaktype": "somevalue"})],
            P26=[claim({"snaktype": "novalue"}), claim(DELETED)],
            P463=[claim(old_style)],
        ),
        entity(
            QUILLMERE,
            "Quillmere Logistics",
            "logistics company",
            sitelinks=30,
            P112=[claim(TILDA)],
            P169=[claim(TILDA, P580=year("+2005"), P582=year("+2021"))],
            P99001=[claim(MERGED)],
        ),
        entity(BRANTWICK, "Brantwick Freight", "freight company", "mul", sitelinks=30),
        entity(OSRIC, "Osric Pellandine", "chief executive", P31=[claim("Q5")], P463=[claim(GUILD)]),
        entity(OFFICE, "Warden of the Harbour"),
        entity(GUILD, "Carriers’ Guild", "trade association"),
        entity("P99001", "haulage rival"),
    ]
    return {described["id"]: described for described in entities}


class Wikimedia:
    def __init__(self):
        self.entities = world()
        self.titles = {"Tilda Varnhagen": TILDA, "Quillmere": QUILLMERE, "Brantwick Freight": MERGED}
        self.titles["Shipping magnates"] = GUILD
        self.redirects = [
            {"from": "Quillmere Logistics", "to": "Quillmere"},
            {"from": "Osric Pellandine", "to": "Shipping magnates", "tofragment": "Pellandine"},
        ]
        self.asked, self.agents = [], set()
        self.faults = []
        """Each takes one request in turn; None lets it through."""
        self.most_entities = 50

    def answer(self, request):
        self.asked.append(params := request.params)
        self.agents.add(request.headers["User-Agent"])
        if self.faults and (fault := self.faults.pop(0)):
            fault(request)
        else:
            request.reply(getattr(self, params["action"])(params))

    def query(self, params):
        asked = params["titles"].split("|")
        redirects = [redirect for redirect in self.redirects if redirect["from"] in asked]
        if "ppcontinue" not in params and len(asked) > 1:
            more = {"ppcontinue": "7", "continue": "||"}
            return {"batchcomplete": "", "continue": more, "query": {"redirects": redirects, "pages": {}}}
        moved = {redirect["from"]: redirect["to"] for redirect in redirects}
        pages = {
            str(-number): {"title": title, "pageprops": {"wikibase_item": self.titles[title]}}
            if title in self.titles
            else {"title": title, "missing": ""}
            for number, title in enumerate(sorted({moved.get(title, title) for title in asked}), 1)
        }
        return {"batchcomplete": "", "query": {"redirects": redirects, "pages": pages}}

    def wbsearchentities(self, params):
        labels = {id_: label["value"] for id_, e in self.entities.items() for label in e["labels"].values()}
        hits = [
            {"id": id_, "label": label, "match": {"type": "label", "language": "en", "text": label}}
            for id_, label in labels.items()
            if label.startswith(params["search"])
        ]
        return {"search": hits, "success": 1}

    def wbgetentities(self, params):
        ids, parts = params["ids"].split("|"), {"id", *params["props"].split("|")}
        if len(ids) > 50 or not all(id_[0] in "QP" and id_[1:].isdigit() for id_ in ids):
            return {"error": {"code": "no-such-entity", "info": "Could not find such an entity"}}
        entities = {}
        for id_ in ids[: self.most_entities]:
            found = self.entities.get(BRANTWICK if id_ == MERGED else id_)
            entities[id_] = {part: found[part] for part in parts} if found else {"id": id_, "missing": ""}
            if id_ == MERGED:
                entities[id_]["redirects"] = {"from": MERGED, "to": BRANTWICK}
        return {"entities": entities, "success": 1}


@contextmanager
def wikimedia_for(library):
    """Points the library at the server, and turns nothing on."""
    server = Wikimedia()
    with serving(server.answer) as address:
        library.look_up.configure(wikidata_api=address, wikipedia_api=address, requests_per_minute=10**6)
        yield server
