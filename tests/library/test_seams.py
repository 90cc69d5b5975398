"""Where the articles, the graph's sources and the desk meet."""

import csv
import gzip
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from desk_helpers import hop_of, keep, said, without_models
from helpers import write_pack
from newspath_engine import Library, Query, read_article
from newspath_engine.graph.writing import publishing
from newspath_engine.lab.loopback import serving
from newspath_engine.library.web import edges
from wikimedia import BRANTWICK, OSRIC, QUILLMERE, TILDA, wikimedia_for

desk = pytest.fixture(without_models)
SUIT = ("Delmar", "sued", "Norvane")
SAME = "<urn:newspath:id:a1> <http://www.w3.org/2002/07/owl#sameAs> <urn:newspath:id:a2> ."


def source(library, path, text):
    path.write_text(text, "utf-8")
    library.sources.add(path)


def test_an_intranet_page_with_a_public_name_stays_private(desk, tmp_path, monkeypatch):
    resolve = socket.getaddrinfo
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **more: resolve("127.0.0.1", *rest, **more))
    with serving(lambda request: request.reply(b"Delmar sued Norvane in secret.")) as address:
        page = read_article(address.replace("127.0.0.1", "wiki.example.org"))
    analysis = keep(desk, "[Delmar] sued [Norvane] in secret.", SUIT, **vars(page))
    desk.judge(analysis, hop_of(desk, analysis), "confirmed")
    with wikimedia_for(desk) as server:
        desk.look_up.choose("wikidata")
        desk.look_up.opened(reopened := desk.open(analysis.id))
        desk.look_up.refresh(reopened, "Delmar")
    assert server.asked == [] and desk.look_up.state(reopened).status == "private"
    assert desk.sources.export(tmp_path / "edges.nt").withheld == 1
    assert not any(word in (tmp_path / "edges.nt").read_text() for word in ("secret", "wiki.example"))


def test_a_page_in_a_library_of_the_released_format_is_private(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as old, old:
        old.executescript((Path(__file__).parents[1] / "data" / "library-0001.sql").read_text("utf-8"))
        old.execute("UPDATE articles SET source = 'https://wiki.example.org/draft'")
    with Library(tmp_path / "old.sqlite") as library:
        assert [library.look_up.state(library.open(e.id)).private for e in library.articles()] == [True] * 2


def test_the_desk_does_not_see_an_import_in_progress(desk, tmp_path, monkeypatch):
    def seen():
        analysis = keep(desk, "[Delmar:ORG:e1] sued [Norvane:ORG:e2].", SUIT)
        desk.judge(analysis, hop_of(desk, analysis), "unsure")
        desk.history.undo()
        with desk.store.reading() as connection:
            priorities = connection.exec_driver_sql("SELECT priority FROM tallies").all()
        return priorities, desk.connections._tolls(["e1", "e3"]), desk.entities.complete("firm")

    monkeypatch.setattr(publishing, "ROWS_AT_ONCE", 5)
    firms = [(f"e{n}", f"Firm {n}", "") for n in range(9)]
    pack = write_pack(tmp_path / "firms", firms, [("e1", "P127", f"e{n}") for n in range(2, 9)])
    before, during = seen(), []
    desk.sources.add(pack, lambda share: share > 0.76 and during.append(seen()))
    assert len(during) > 3 and during == [before] * len(during)
    assert all(now != then for now, then in zip(seen(), before, strict=True))


@pytest.fixture
def twins(desk, tmp_path):
    """Two articles that know one firm under different ids, which a later source joins."""
    firms = [("a1", "Delmar", ""), ("a2", "Delmar", ""), ("b", "Norvane", ""), ("c", "Halbrook", "")]
    desk.sources.add(write_pack(tmp_path / "firms", firms, [("a1", "P127", "c")]))
    first = keep(desk, "[Delmar:ORG:a1] sued [Norvane:ORG:b], said [Halbrook:ORG:c].", SUIT)
    second = keep(desk, "A court heard why [Delmar:ORG:a2] sued [Norvane:ORG:b] or [Halbrook:ORG:c].", SUIT)
    source(desk, tmp_path / "same.nt", SAME)
    return first, second


@pytest.mark.parametrize("way", [1, -1])
def test_a_verdict_shows_under_either_id_of_one_entity(desk, twins, way):
    here, there = twins[::way]
    desk.judge(here, hop_of(desk, here), "confirmed")
    assert [e.hop.origin for e in desk.maps.edges(there) if e.hop.label == "sued"] == ["confirmed"]
    for name in ("a1", "a2", "Delmar"):
        page, check = desk.entities.page(name), desk.connections.check(name, "sued", "b")
        assert said(page.confirmed) == [SUIT] and page.articles.total == 2
        assert check.answer == "fact" and [c.verdict for c in check.claim.support] == ["confirmed", ""]
        assert desk.search.find(Query(entities=(name,))).total == 2
    desk.judge(here, hop_of(desk, here), "rejected")
    assert desk.stories.knowledge(there).judged([hop_of(desk, there)])[0].verdict.kind == "rejected"


def test_what_is_false_under_one_id_is_false_under_the_other(desk, twins, tmp_path):
    first, second = twins
    for edge in desk.maps.edges(second):
        desk.judge(second, edge.hop, "false")
    assert desk.maps.edges(first) == desk.connections.between("a1", "c") == []
    assert desk.connections.check("a1", "sued", "b").answer == "false"
    desk.exports.edges(tmp_path / "edges.csv")
    desk.sources.export(tmp_path / "out")
    assert "sued" not in (tmp_path / "edges.csv").read_text("utf-8")
    assert b"P127" not in gzip.decompress((tmp_path / "out" / "facts.tsv.gz").read_bytes())


def test_a_merged_unknown_entity_is_not_in_the_graph(desk):
    first, second = (keep(desk, f"[Delmar] sued [Norvane] {when}.", SUIT) for when in ("today", "again"))
    desk.judge(first, hop_of(desk, first), "confirmed")
    desk.merges.accept(desk.merges.proposed().items)
    assert [card.in_graph for card in desk.cards(desk.open(second.id)).values()] == [False, False]


@pytest.fixture
def wedding(desk):
    return keep(desk, "[Martin Campbell] married [Rachel Weisz].", ("Martin Campbell", "P26", "Rachel Weisz"))


def tips(library, folder, status):
    source(library, folder / "Tips.csv", f"head,relation,tail,status\nQ282033,spouse,Q134077,{status}")


def test_a_claim_from_a_source_is_no_fact_and_hides_none(desk, wedding, tmp_path):
    tips(desk, tmp_path, "alleged")
    assert desk.connections.check("Martin Campbell", "spouse", "Rachel Weisz").answer == "claimed"
    desk.judge(wedding, hop_of(desk, wedding), "confirmed")
    assert desk.connections.check("Martin Campbell", "spouse", "Rachel Weisz").answer == "fact"
    assert len(desk.connections.between("Martin Campbell", "Rachel Weisz", guesses=False)[0].edges) == 1


def test_a_denial_from_a_source_shows_everywhere_until_the_source_is_removed(desk, wedding, tmp_path):
    def told():
        (route, *_) = desk.connections.between("Martin Campbell", "Rachel Weisz")
        desk.exports.article(wedding, tmp_path / "report.html")
        desk.exports.edges(tmp_path / "edges.csv")
        (row,) = csv.DictReader((tmp_path / "edges.csv").read_text("utf-8-sig").splitlines())
        page, queued = (tmp_path / "report.html").read_text("utf-8"), desk.review.queue()[0]
        texts = (
            desk.exports.sentence(route),
            page,
            " ".join(queued.conflicts),
            f"denied by {row['denied_by']}",
        )
        return ["denied by Tips" in text for text in texts]

    tips(desk, tmp_path, "denied")
    assert told() == [True] * 4
    desk.sources.remove("Tips")
    assert told() == [False] * 4


def test_a_pattern_follows_what_a_source_claims_of_a_hub(desk, tmp_path, monkeypatch):
    tips(desk, tmp_path, "alleged")
    monkeypatch.setattr(edges, "HUB_DEGREE", -1)
    monkeypatch.setattr("newspath_engine.graph.graph.HUB_DEGREE", -1)
    pattern = desk.search.patterns.parse("Martin Campbell", ["spouse"])
    assert list(desk.search.patterns.reach(pattern)) == ["Q134077"]
    assert desk.search.patterns.reach(pattern, guesses=False) == {}


def test_erasing_forgets_what_was_looked_up_for_that_article_alone(desk, tmp_path, monkeypatch):
    def slice_():
        with closing(sqlite3.connect(desk.path)) as connection:
            tables = "entities names facts inbound twins look_ups".split()  # noqa: SIM905
            rows = [set(connection.execute(f"SELECT * FROM {table}")) for table in tables]
            return rows, set(connection.execute("SELECT question FROM answers")), desk.sources.all()

    monkeypatch.setattr(desk, "reanalyse", desk.open)
    with wikimedia_for(desk):
        desk.look_up.choose("wikidata")
        desk.look_up.run(keep(desk, f"[Osric Pellandine:PER:{OSRIC}] spoke."))
        before = slice_()
        secret = keep(
            desk,
            f"[Tilda Varnhagen:PER:{TILDA}] of [Quillmere Logistics:ORG:{QUILLMERE}] paid [Xanthippor] and"
            f" [Osric Pellandine:PER:{OSRIC}] at [Brantwick Freight:ORG:{BRANTWICK}].",
        )
        assert desk.look_up.run(secret).added
    desk.holdings.erase(secret.id)
    assert slice_() == before
    raw = b"".join(path.read_bytes() for path in tmp_path.iterdir()).lower()
    assert [word for word in (b"varnhagen", b"quillmere", b"brantwick", b"osric") if word in raw] == [
        b"osric"
    ]


def test_a_route_across_the_library_shows_a_rejection_and_a_watch_outlives_one_article(desk):
    first, second = (keep(desk, f"[Delmar] sued [Norvane] {when}.", SUIT) for when in ("today", "again"))
    desk.judge(second, hop_of(desk, second), "rejected")
    for name in ("Delmar", "Norvane"):
        desk.merges.merge([second.entity_named(name)], into=first.entity_named(name))
    (edge,) = desk.connections.between("Delmar", "Norvane")[0].edges
    assert [citation.article.id for citation in (*edge.support, *edge.rejected)] == [first.id, second.id]
    desk.search.watch("Delmar")
    desk.holdings.erase(first.id)
    assert [desk.search.find(saved.query).total for saved in desk.search.saved()] == [1]


def test_an_entity_whose_source_has_gone_is_offered_to_the_next_one_with_its_verdicts(desk, tmp_path):
    source(desk, tmp_path / "old.csv", "Delmar,owns,Halbrook")
    analysis = keep(desk, "[Delmar:ORG:name:delmar] sued [Norvane].", SUIT)
    desk.judge(analysis, hop_of(desk, analysis), "confirmed")
    desk.sources.add(write_pack(tmp_path / "new", [("d1", "Delmar", "")], [("d1", "P127", "Q4547")]))
    assert desk.merges.proposed_links().total == 0
    desk.sources.remove("old")
    desk.merges.accept(desk.merges.proposed_links().items)
    assert said(desk.entities.page("d1").confirmed) == [SUIT]
