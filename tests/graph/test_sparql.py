import shutil
import socket
import subprocess
import sysconfig
import time
from base64 import b64encode
from contextlib import suppress

import httpx
import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail

from helpers import UNKNOWNS, best, dump
from newspath_engine import GivenMention, NewspathError, article_from_text
from newspath_engine.graph.services import sparql
from newspath_engine.lab.loopback import serving

EX = "https://register.example.org/"
TURTLE = f"""
@prefix : <{EX}> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix dbo: <http://dbpedia.org/ontology/> .
:tilda a :Person ; rdfs:label "Tilda Varnhagen"@en, "Тильда"@ru ; :sitsOn :board ; :age 51 ;
    dbo:wikiPageWikiLink :osric ; rdfs:comment "founder of a logistics company" .
:osric a :Person ; rdfs:label "Osric Pellandine" ; rdfs:comment "chief executive" .
:board rdfs:label "Harbour Board" ; :chairedBy :osric .
:quillmere a :Company ; rdfs:label "Quillmere Ltd" ; skos:altLabel "Quillmere Logistics"@en-GB .
:Brantwick_Freight rdfs:label "Brantwick Freight"@en ; dbo:wikiPageRedirects :brantwick .
:brantwick a :Company ; rdfs:label "Brantwick"@en ; owl:sameAs <http://www.wikidata.org/entity/Q900000003> .
:odd rdfs:label 'The "Odd" }} Co' .
:sitsOn rdfs:label "has a seat on" .
"""
ARTICLE = article_from_text(UNKNOWNS)
FACTS = {("tilda", "has a seat on", "board"), ("board", "chaired by", "osric")}


@pytest.fixture(scope="module")
def oxigraph():
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    program = shutil.which("oxigraph", path=sysconfig.get_path("scripts"))
    with subprocess.Popen([program, "serve", "--bind", address], stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(600):
                with suppress(httpx.ConnectError):
                    turtle = {"content": TURTLE, "headers": {"Content-Type": "text/turtle"}}
                    httpx.post(f"http://{address}/store?default", **turtle, timeout=60).raise_for_status()
                    break
                time.sleep(0.1)
            yield f"http://{address}/query"
        finally:
            server.terminate()


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.secrets = {}

    def get_password(self, service, account):
        return self.secrets.get((service, account))

    def set_password(self, service, account, secret):
        self.secrets[service, account] = secret

    def delete_password(self, service, account):
        del self.secrets[service, account]


@pytest.fixture
def secrets(monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", kept := MemoryKeyring())
    return kept.secrets


def facts(library):
    found = library.graph.facts_around([f"{EX}{name}" for name in ("tilda", "osric", "board")])
    return {(f.head.removeprefix(EX), f.label, f.tail.removeprefix(EX)) for f in found}


def relayed(oxigraph, request):
    return httpx.post(oxigraph, data=request.params, headers={"Accept": request.headers["Accept"]}).json()


@pytest.mark.parametrize("page", [10_000, 4])
def test_an_endpoint_brings_entities_and_facts_in_both_directions(library, oxigraph, monkeypatch, page):
    monkeypatch.setattr(sparql, "PAGE", page)
    library.sources.add_endpoint(oxigraph, name="Register", licence="in-house")
    report = library.look_up.run(library.add(ARTICLE))
    assert not report.reason and facts(library) == FACTS
    assert set(report.analysis.entities) == {
        EX + name for name in ("tilda", "osric", "quillmere", "brantwick")
    }
    assert library.graph.entities([f"{EX}tilda"])[f"{EX}tilda"].type == "PER"
    assert library.graph.entities(["Q900000003"])["Q900000003"].label == "Brantwick"
    assert library.look_up.run(report.analysis).requests == 0


def test_an_endpoints_facts_make_a_path_that_the_text_lacks(library, oxigraph):
    library.sources.add_endpoint(oxigraph, name="Register")
    library.look_up.run(library.analyse(ARTICLE))
    text = "Tilda Varnhagen opened the new quay.\n\nThe weather was fine.\n\nOsric Pellandine stayed away."
    spans = {"tilda": (0, 15), "osric": (text.index("Osric"), text.index(" stayed"))}
    given = [GivenMention(*span, EX + name, "PER") for name, span in spans.items()]
    found = library.connect(library.analyse(article_from_text(text), given), EX + "tilda", EX + "osric")
    routes = [[hop.label for hop in path.hops] for path in (*found.paths, *found.weak)]
    assert ["has a seat on", "chaired by"] in routes


def test_names_stay_text_in_a_query(library, oxigraph):
    names = ['The "Odd" } Co', 'x" } ?s ?p ?o } #', "back\\u0022slash"]
    text = " and ".join(names) + "."
    given = [GivenMention(text.index(n), text.index(n) + len(n), f"x{i}", "ORG") for i, n in enumerate(names)]
    library.sources.add_endpoint(oxigraph, name="Register")
    library.look_up.run(library.analyse(article_from_text(text), given))
    assert library.sources.get("Register").entities == 1 and library.graph.entities([f"{EX}odd"])


@pytest.mark.parametrize(("status", "headers"), [(206, {}), (200, {"X-SQL-State": "S1TAT"})])
def test_a_partial_result_is_incomplete_and_is_asked_for_again(library, oxigraph, status, headers):
    def answer(request):
        reply = relayed(oxigraph, request)
        if partial and "UNION" in request.params["query"]:
            return request.reply(reply | {"results": {"bindings": []}}, status, headers)
        return request.reply(reply)

    with serving(answer) as address:
        library.sources.add_endpoint(address)
        partial, analysis = True, library.add(ARTICLE)
        assert "incomplete" in library.look_up.run(analysis).reason
        assert library.look_up.state(analysis).status == "incomplete"
        partial = False
        assert not library.look_up.run(analysis).reason and facts(library) == FACTS


def test_a_row_cap_is_paged_past(library, oxigraph):
    def capped(request):
        rows = relayed(oxigraph, request)["results"]["bindings"]
        request.reply({"results": {"bindings": rows[:3]}}, 200, {"X-SPARQL-MaxRows": 3} if rows[2:] else {})

    with serving(capped) as address:
        library.sources.add_endpoint(address)
        assert not library.look_up.run(library.analyse(ARTICLE)).reason and facts(library) == FACTS


@pytest.mark.parametrize(
    ("user", "header"), [("desk", "Basic " + b64encode(b"desk:s3cret").decode()), ("", "Bearer s3cret")]
)
def test_credentials_live_in_the_keyring_alone(library, oxigraph, secrets, user, header):
    def guarded(request):
        allowed = request.headers["Authorization"] == header
        request.reply(relayed(oxigraph, request) if allowed else b"", 200 if allowed else 401)

    with serving(guarded) as address:
        library.sources.add_endpoint(address, name="Register")
        analysis = library.add(ARTICLE)
        assert "refused" in library.look_up.run(analysis).reason
        library.sources.add_endpoint(address, user=user, secret="s3cret")
        analysis = library.look_up.run(analysis).analysis
    assert best(library, analysis, EX + "tilda", EX + "quillmere")
    assert list(secrets.values()) == ["s3cret"] and "s3cret" not in "".join(dump(library.path))
    library.sources.remove("Register")
    assert secrets == {}


@pytest.mark.parametrize(
    ("address", "options", "cause"),
    [
        ("register", {}, "not a web address"),
        ("https://me:pw@register.example.org/", {}, "keyring"),
        ("http://register.example.org/", {"secret": "pw"}, "in the clear"),
        ("https://register.example.org/", {"secret": "pw"}, "keyring is locked or missing"),
    ],
)
def test_an_unsafe_endpoint_is_refused(library, monkeypatch, address, options, cause):
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())
    with pytest.raises(NewspathError, match=cause):
        library.sources.add_endpoint(address, **options)
    assert len(library.sources.all()) == 1


def test_dbpedia_is_a_preset(library):
    source = library.sources.add_endpoint("DBpedia")
    assert (source.name, source.address, source.asked) == ("DBpedia", "https://dbpedia.org/sparql", True)


def test_erasing_the_only_article_empties_an_endpoints_slice(library, oxigraph):
    library.sources.add_endpoint(oxigraph, name="Register")
    library.holdings.erase(library.look_up.run(library.add(ARTICLE)).analysis.id)
    kept = "\n".join(dump(library.path)).lower()
    assert [name for name in ("tilda", "osric", "quillmere", "brantwick", "harbour") if name in kept] == []
    assert (library.sources.get("Register").entities, facts(library)) == (0, set())
