import json
import sys
import time
from dataclasses import replace
from email.utils import formatdate

import pytest

from helpers import UNKNOWNS, best
from newspath.cli import main
from newspath.wording import fact_line
from newspath_engine import Library, NewspathError, article_from_text
from newspath_engine.graph.records import wikidata_record
from newspath_engine.graph.services import client
from newspath_engine.lab.loopback import serving
from newspath_engine.library.requests import answer_request
from wikimedia import (
    BRANTWICK,
    GUILD,
    MERGED,
    OFFICE,
    OSRIC,
    QUILLMERE,
    TILDA,
    claim,
    entity,
    wikimedia_for,
    year,
)

PASTED = article_from_text(UNKNOWNS)
FROM_THE_WEB = replace(PASTED, source="https://news.example.org/story")
NAMES = {"Tilda Varnhagen", "Quillmere Logistics", "Brantwick Freight", "Osric Pellandine"}
_watchers = []
sys.addaudithook(
    lambda event, details: [
        seen.append((event, details))
        for seen in _watchers
        if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto")
    ]
)


@pytest.fixture
def connections(models):
    models.load()
    _watchers.append(seen := [])
    yield seen
    _watchers.clear()


@pytest.fixture
def server(library):
    with wikimedia_for(library) as serving_:
        yield serving_


@pytest.fixture
def on(library, server):
    library.look_up.choose("wikidata")


def facts(library, *ids):
    return {(f.head, f.label, f.tail, f.period) for f in library.graph.facts_around(ids)}


def use_fully(library, article):
    analysis = library.add(article)
    library.look_up.opened(analysis)
    library.look_up.refresh(analysis, "Tilda Varnhagen")
    library.cards(analysis)
    library.judge(analysis, best(library, analysis, "Tilda Varnhagen", "Quillmere").hops[0], "confirmed")
    library.look_up.opened(library.reanalyse(analysis.id))
    answer_request(library, {"text": article.text, "pairs": [["Tilda Varnhagen", "Osric Pellandine"]]})
    return analysis


@pytest.mark.parametrize("choice", [None, "import", "offline"])
def test_nothing_opens_a_connection_until_look_up_is_chosen(library, server, connections, choice):
    if choice:
        library.look_up.choose(choice)
    analysis = use_fully(library, FROM_THE_WEB)
    with pytest.raises(NewspathError, match="off"):
        library.look_up.run(analysis)
    assert connections == [] and library.look_up.choice == choice
    assert library.look_up.state(analysis).status == "off"


@pytest.mark.parametrize("source", ["", "/home/me/leak.pdf", "http://wiki.internal/draft"])
def test_a_private_article_opens_no_connection_until_it_is_looked_up(library, on, connections, source):
    analysis = use_fully(library, replace(PASTED, source=source, address="https://news.example.org/saved"))
    assert connections == [] and library.look_up.state(analysis).status == "private"
    assert library.look_up.run(analysis).requests and connections
    assert library.look_up.state(analysis).status == "done"


def test_looking_up_one_article_sends_nothing_of_a_private_one(library, server, on, tmp_path):
    secret = library.add(article_from_text("Daniel Craig met Ilse Drommersack at Quillmere Logistics."))
    (tmp_path / "register.csv").write_text(f"{QUILLMERE},paid,Q4547\n{QUILLMERE},paid,Ilse Drommersack\n")
    library.sources.add(tmp_path / "register.csv")
    public = library.look_up.opened(library.add(FROM_THE_WEB)).analysis
    library.look_up.refresh(public, "Quillmere Logistics")
    library.look_up.refresh(library.reanalyse(secret.id), "Daniel Craig")
    sent = json.dumps(server.asked)
    assert QUILLMERE in sent and not any(word in sent for word in ("Q4547", "Craig", "rommersack"))


def test_a_private_article_released_to_one_service_is_not_sent_to_a_later_one(library, on):
    analysis = library.look_up.run(library.add(PASTED)).analysis
    asked = []
    with serving(lambda request: (asked.append(request.params), request.reply({}))) as address:
        library.sources.add_endpoint(address)
        library.look_up.opened(analysis)
        assert library.look_up.refresh(analysis, TILDA).requests == 1
    assert asked == []


def test_opening_an_article_brings_its_entities_and_reopening_sends_nothing(library, server, on):
    analysis, shown, shares = library.add(FROM_THE_WEB), [], []
    assert library.look_up.state(analysis).status == "due"
    report = library.look_up.opened(analysis, shares.append, shown.append)
    assert set(report.analysis.entities) == {TILDA, QUILLMERE, BRANTWICK, OSRIC} and not report.reason
    assert shown[-1] == library.open(analysis.id) and shares == sorted(shares) and shares[-1] == 1
    assert facts(library, TILDA, QUILLMERE) == {
        (TILDA, "position held", OFFICE, "2005–2021, from 2023"),
        (TILDA, "member of", GUILD, ""),
        (QUILLMERE, "founded by", TILDA, ""),
        (QUILLMERE, "chief executive officer", TILDA, "2005–2021"),
        (QUILLMERE, "haulage rival", BRANTWICK, ""),
    }
    assert library.graph.entities([MERGED])[MERGED].label == "Brantwick Freight"
    assert library.sources.get("Wikidata").facts == 6
    words = {name for p in server.asked for name in p.get("titles", p.get("search", "")).split("|")}
    assert words - {""} == NAMES and report.requests == len(server.asked) <= 10
    assert all(agent.startswith("Newspath/") for agent in server.agents)

    with Library(library.path, library.models) as restarted:
        assert restarted.look_up.opened(report.analysis).requests == 0
        assert restarted.look_up.run(report.analysis).requests == 0
    assert len(server.asked) == report.requests


def test_a_former_office_shows_its_years_in_words_cards_and_json(library, on):
    library.look_up.run(library.analyse(PASTED))
    analysis = library.analyse(PASTED)
    (hop,) = [f for f in library.graph.facts_among([TILDA, QUILLMERE]) if f.relation == "P169"]
    assert fact_line(hop, "Q", "T") == "Q — chief executive officer (2005–2021) → T"
    card = dict(library.cards(analysis)[QUILLMERE].facts)
    assert card["chief executive officer"] == ("Tilda Varnhagen (2005–2021)",)
    text = "Tilda Varnhagen, chief executive of Quillmere Logistics, spoke."
    reply = answer_request(library, {"text": text, "pairs": [[TILDA, QUILLMERE]]})
    assert reply["answers"][0]["paths"][0]["hops"][0]["period"] == "2005–2021"


@pytest.mark.parametrize(
    ("qualifiers", "period"),
    [
        ({"P582": year("+2021")}, "until 2021"),
        ({"P580": year("+2005"), "P582": [{"snaktype": "somevalue"}]}, "2005–?"),
        ({"P580": year("+2005"), "P582": [{"snaktype": "novalue"}]}, "from 2005"),
        ({"P580": year("-0049"), "P582": year("-0044")}, "49 BCE–44 BCE"),
        ({"P585": year("-15000000")}, "15000000 BCE"),
    ],
)
def test_periods_are_read_without_a_calendar(qualifiers, period):
    (statement,) = wikidata_record(entity("Q1", "A", P39=[claim("Q2", **qualifiers)])).statements
    assert statement.period == period


def test_a_refresh_brings_what_changed_and_drops_what_was_withdrawn(library, server, on):
    analysis = library.look_up.opened(library.add(FROM_THE_WEB)).analysis
    server.entities[OSRIC]["claims"] = {"P108": [claim(BRANTWICK, P580=year("+2024"))]}
    assert library.look_up.refresh(analysis, "Osric Pellandine").requests == 1
    assert facts(library, OSRIC) == {(OSRIC, "employer", BRANTWICK, "from 2024")}
    assert library.sources.get("Wikidata").facts == 6


def hang_up(request):
    request.connection.close()


FAULTS = {
    "an error inside HTTP 200": lambda r: r.reply({"error": {"code": "internal_api_error", "info": "…"}}),
    "a cut reply": lambda r: r.reply(b'{"entities": {', headers={"Content-Length": 500}),
    "cut JSON": lambda r: r.reply(b'{"entities": {"Q1\njava.util.concurrent.TimeoutException'),
    "another shape": lambda r: r.reply({"success": 1}),
    "a dead connection": hang_up,
    "silence": lambda r: time.sleep(1.2),
    "HTTP 500": lambda r: r.reply(b"", 500),
    "a move": lambda r: r.reply(b"", 302, {"Location": "/elsewhere"}),
}


@pytest.mark.parametrize(("fault", "after"), [(fault, number % 5) for number, fault in enumerate(FAULTS)])
def test_a_failure_gives_one_line_and_is_never_stored_as_not_found(
    library, server, on, monkeypatch, fault, after
):
    monkeypatch.setattr(client, "SILENCE_SECONDS", 1.0 if fault == "silence" else 30.0)
    server.faults = [None] * after + [FAULTS[fault]]
    report = library.look_up.opened(library.add(FROM_THE_WEB))
    assert "Wikidata" in report.reason and "\n" not in report.reason and len(server.asked) == after + 1
    state = library.look_up.state(report.analysis)
    assert (state.status, state.reason) == ("incomplete", report.reason)
    monkeypatch.undo()
    report = library.look_up.opened(report.analysis)
    assert set(report.analysis.entities) == {TILDA, QUILLMERE, BRANTWICK, OSRIC}
    assert len(facts(library, TILDA, QUILLMERE)) == 5


def test_offline_what_is_stored_still_works(library):
    with wikimedia_for(library):
        library.look_up.choose("wikidata")
        analysis = library.look_up.opened(library.add(FROM_THE_WEB)).analysis
    assert "cannot be reached" in library.look_up.refresh(analysis, TILDA).reason
    assert best(library, analysis, TILDA, QUILLMERE).hops[0].source == "Wikidata"


@pytest.mark.parametrize(
    "busy",
    [
        lambda r: r.reply(b"", 429, {"Retry-After": 1}),
        lambda r: r.reply({"error": {"code": "maxlag"}}, 200, {"Retry-After": 1}),
    ],
    ids=["429", "maxlag"],
)
def test_a_short_retry_after_is_waited_out(library, server, on, busy):
    times = []
    server.faults = [lambda r: (times.append(time.time()), busy(r)), lambda r: times.append(time.time())]
    library.look_up.run(library.analyse(PASTED))
    assert times[1] - times[0] >= 1 and server.asked[0] == server.asked[1]


def test_a_long_retry_after_silences_even_the_next_program(library, server, on):
    server.faults = [
        lambda r: r.reply(b"", 429, {"Retry-After": formatdate(time.time() + 3000, usegmt=True)})
    ]
    analysis = library.analyse(PASTED)
    assert "wait" in library.look_up.run(analysis).reason
    with Library(library.path, library.models) as restarted:
        assert "wait" in restarted.look_up.run(analysis).reason
    assert len(server.asked) == 1


def test_the_rate_limit_holds_and_its_wait_can_be_cancelled(library, server, on):
    def cancel_the_wait(share):
        calls.append(share)
        if len(server.asked) == 2 and calls.count(share) > 6:
            raise KeyboardInterrupt

    calls = []
    library.look_up.configure(requests_per_minute=2, contact="desk@news.example.org")
    with pytest.raises(KeyboardInterrupt):
        library.look_up.opened(analysis := library.add(FROM_THE_WEB), cancel_the_wait)
    assert len(server.asked) == 2 and "(desk@news.example.org)" in server.agents.pop()
    assert library.look_up.state(analysis).status == "incomplete"


def test_going_offline_stops_a_look_up_that_is_under_way(library, server, on):
    server.faults = [lambda r: (library.look_up.choose("offline"), r.reply(server.query(r.params)))]
    assert "turned off" in library.look_up.opened(library.add(FROM_THE_WEB)).reason
    assert len(server.asked) == 1


def test_entities_left_out_of_a_reply_are_asked_for_again_and_a_hub_keeps_to_the_budget(library, server, on):
    server.most_entities = 2
    server.entities[BRANTWICK]["claims"] = {"P355": [claim(f"Q80000{n}") for n in range(3000)]}
    report = library.look_up.opened(library.add(FROM_THE_WEB))
    assert report.requests == 40 and not report.reason
    assert len(facts(library, TILDA, QUILLMERE)) == 5


def test_removing_wikidata_keeps_the_article_and_its_verdicts(library, on):
    analysis = library.look_up.opened(library.add(FROM_THE_WEB)).analysis
    (hop,) = best(library, analysis, BRANTWICK, OSRIC).hops
    library.judge(analysis, hop, "confirmed")
    library.sources.remove("Wikidata")
    assert library.graph.entities([TILDA]) == {} and library.look_up.services() == []
    analysis = library.reanalyse(analysis.id)
    assert best(library, analysis, "Brantwick Freight", "Osric Pellandine").hops[0].origin == "confirmed"


def test_commands_send_only_with_the_flag(library, server, connections, tmp_path, monkeypatch, capsys):
    def run(*arguments):
        return main([*map(str, arguments), "--library", str(library.path)]), *capsys.readouterr()

    monkeypatch.setattr(Library, "models", library.models)
    (story := tmp_path / "story.txt").write_text(UNKNOWNS)
    (batch := tmp_path / "batch.jsonl").write_text(json.dumps({"text": UNKNOWNS}))
    assert run("link", story, "--look-up")[::2] == (
        1,
        "Look-up is off; turn on Wikidata or an endpoint first.\n",
    )
    assert "its text never is" in run("graph", "look-up", "on")[1]
    for command in (["link", story], ["path", story, "Tilda Varnhagen", "Quillmere"], ["batch", batch]):
        assert run(*command)[0] == 0
    assert "private" in run("graph", "refresh", story, "Tilda Varnhagen")[2] and connections == []
    assert TILDA in run("batch", batch, "--look-up")[1]
    assert run("graph", "refresh", story, "Tilda Varnhagen", "--look-up")[1] == "Refreshed Tilda Varnhagen.\n"
    assert library.articles() == []
