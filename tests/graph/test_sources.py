import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from helpers import UNKNOWNS, best, dump, write_pack
from newspath.cli import main
from newspath.wording import origin_line, report_line
from newspath_engine import Hop, Library, NewspathError, article_from_text
from newspath_engine.graph.writing import publishing
from newspath_engine.store import database
from newspath_engine.store.database import Store

ENTITIES = [(f"e{number}", f"Firm {number}", "company") for number in range(30)]
FACTS = [(f"e{number}", "P127", "Q4547") for number in range(30)]
IDS = ["Q4547", *(entity[0] for entity in ENTITIES)]


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "firms", [*ENTITIES, ("Q4547", "Dan Craig", "investor")], FACTS)


@pytest.fixture
def in_pieces(monkeypatch):
    monkeypatch.setattr(publishing, "ROWS_AT_ONCE", 10)


def seen(library):
    graph = library.graph
    return graph.entities(IDS), graph.facts_around(IDS), graph.named(["firm 1", "dan craig", "daniel craig"])


def test_removing_a_source_restores_what_was_there_before(library, pack):
    before = dump(library.path)
    library.sources.add(pack, licence="in-house")
    source = library.sources.all()[-1]
    assert (source.name, source.entities, source.facts, source.licence) == ("firms", 31, 30, "in-house")
    assert library.graph.entities(["Q4547"])["Q4547"].label == "Dan Craig"
    library.sources.remove("Firms")
    assert dump(library.path) == before
    with pytest.raises(NewspathError, match="stays"):
        library.sources.remove("starter-graph")


def test_what_another_source_cites_outlives_a_removal(library, pack, tmp_path):
    library.sources.add(pack)
    library.sources.add(write_pack(tmp_path / "more", [("z", "Zed", "")], [("z", "P108", "e1")]))
    library.sources.remove("firms")
    (kept,) = library.graph.entities(["e1", "e2"]).values()
    assert (kept.label, kept.degree) == ("Firm 1", 1) and library.graph.named(["firm 1"])


def test_a_file_replaces_its_earlier_self_only_when_told_to(library, tmp_path):
    for tail, replacing in (("Bo", False), ("Cy", False), ("Di", True)):
        (tmp_path / "register.csv").write_text(f"Ann,knows,{tail}")
        library.sources.add(tmp_path / "register.csv", replace=replacing)
    facts = {(fact.tail, fact.source) for fact in library.graph.facts_around(["name:ann"])}
    assert facts == {("name:cy", "register 2"), ("name:di", "register")}


def test_a_long_import_is_unseen_and_lets_verdicts_through(library, pack, in_pieces):
    analysis, before, given = library.add(article_from_text(UNKNOWNS)), seen(library), []
    hop = best(library, analysis, "Tilda Varnhagen", "Quillmere").hops[0]

    def meanwhile(share):
        if share > 0.76:
            assert seen(library) == before
            given.append(("confirmed", "unsure")[len(given) % 2])
            library.judge(analysis, hop, given[-1])

    library.sources.add(pack, meanwhile)
    assert len(given) > 10 and library.verdicts(analysis)[0].verdict.kind == given[-1]
    assert len(library.graph.facts_among(IDS)) == 30


@pytest.mark.parametrize("at", [0.0, 0.5, 0.8, 0.99])
def test_a_cancelled_import_leaves_the_library_as_it_was(library, pack, in_pieces, at):
    def cancel(share):
        if share > at:
            raise NewspathError("Cancelled.")

    before = dump(library.path)
    with pytest.raises(NewspathError, match="Cancelled"):
        library.sources.add(pack, cancel)
    assert dump(library.path) == before


def test_a_killed_import_shows_nothing_and_can_be_done_again(library, pack):
    script = (
        "import os, sys, newspath_engine as e, newspath_engine.graph.writing.publishing as p;"
        "p.ROWS_AT_ONCE = 10;"
        "e.Library(sys.argv[1]).sources.add(sys.argv[2], lambda share: share > 0.98 and os._exit(9))"
    )
    before, rows = seen(library), dump(library.path)
    assert subprocess.run([sys.executable, "-c", script, library.path, pack]).returncode == 9
    assert seen(library) == before and len(library.sources.all()) == 1 and dump(library.path) != rows
    assert library.sources.add(pack).facts == len(library.graph.facts_among(IDS)) == 30
    library.sources.remove("firms")
    assert dump(library.path) == rows


def test_a_first_format_library_learns_which_source_brought_what(tmp_path):
    config, path = Config(), tmp_path / "old.sqlite"
    config.set_main_option("script_location", str(Path(database.__file__).parent / "migrations"))
    with (engine := create_engine(f"sqlite:///{path}")).begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
    engine.dispose()
    with closing(sqlite3.connect(path)) as old:
        old.executescript(f"""
            PRAGMA application_id = {int.from_bytes(b"NwsP")};
            INSERT INTO sources VALUES (1, 'starter-graph', 'a'), (2, 'one', 'b'), (3, 'two', 'c');
            INSERT INTO entities SELECT value, value, '', '', '', '', 0, 1
                FROM json_each('["Q30", "Q4547", "a", "both", "b", "lone"]');
            INSERT INTO names SELECT id, id, 'label', 0, 0 FROM entities;
            INSERT INTO relations VALUES ('P108', 'employer', '', ''), ('r', 'rival', '', '');
            INSERT INTO facts VALUES ('Q4547', 'a', 'P108', 2, ''), ('a', 'both', 'r', 2, ''),
                ('b', 'both', 'r', 3, '');""")
    ids = {"Q30", "Q4547", "a", "both", "b", "lone"}
    with Library(path) as library:
        assert library.graph.entities(ids).keys() == ids and len(library.graph.facts_around(["both"])) == 2
        assert [(s.kind, s.facts) for s in library.sources.all()] == [
            ("starter", 0),
            ("pack", 2),
            ("pack", 1),
        ]
        library.sources.remove("one")
        assert library.graph.named(ids).keys() == ids - {"a"}
        assert [fact.label for fact in library.graph.facts_around(["both"])] == ["rival"]
        library.sources.remove("two")
        assert library.graph.entities(ids).keys() == {"Q30", "Q4547"}


def test_a_writer_in_another_program_is_waited_for_and_then_named(library, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.05)
    other = Store(library.path)
    with other.writing(), pytest.raises(NewspathError, match="busy"):
        library.look_up.choose("offline")
    other.close()
    library.look_up.choose("offline")


@pytest.fixture
def judged(library):
    """A public article with a confirmed fact, and a private one with a claim and a denial."""
    public = library.add(replace(article_from_text(UNKNOWNS), source="https://news.example.org/a"))
    library.judge(public, best(library, public, "Tilda Varnhagen", "Quillmere").hops[0], "confirmed")
    text = 'A whistleblower says "Ilse Drommersack" paid Daniel Craig.'
    private = library.add(replace(article_from_text(text), source="/home/me/leak.txt", title="The leak"))
    ilse, evidence = private.entity_named("Ilse Drommersack"), ((0, len(text)),)
    for relation, label, status in (("stated", "paid", "claimed"), ("P26", "spouse", "denied")):
        library.judge(
            private, Hop(ilse, relation, "Q4547", label, "text", status, 0.62, evidence), "confirmed"
        )
    return [*public.entities, ilse, "Q4547"]


@pytest.mark.parametrize("name", ["edges.ttl", "edges.nt", "edges.rdf", "edges.jsonld", "pack"])
def test_confirmed_edges_reach_a_colleague_with_their_status_words_and_evidence(
    library, judged, tmp_path, name
):
    assert library.sources.export(tmp_path / name, by="Night Desk").withheld == 2
    written = (tmp_path / name / "edges.ttl" if name == "pack" else tmp_path / name).read_text("utf-8")
    assert not any(secret in written for secret in ("whistleblower", "leak"))
    library.sources.export(tmp_path / f"all-{name}", by="Night Desk", include_private=True)
    for path, told in ((name, "From a private article."), (f"all-{name}", '“A whistleblower says "Ilse')):
        with Library(tmp_path / f"{path}.sqlite") as colleague:
            assert colleague.sources.add(tmp_path / path).name == "Night Desk"
            hops = {hop.label: hop for hop in colleague.graph.facts_among(judged)}
            assert len(colleague.graph.facts_among(judged)) == 3
            assert colleague.graph.named(["ilse drommersack"])["ilse drommersack"][0].entity.type == "PER"
        statuses = {label: hop.status for label, hop in hops.items()}
        assert statuses == {"founded by": "asserted", "paid": "claimed", "spouse": "denied"}
        assert report_line(hops["paid"]).startswith(told) and hops["paid"].confidence == 0.62
        assert hops["founded by"].report.quote == "Tilda Varnhagen founded Quillmere Logistics in 2015."
        assert origin_line(hops["paid"]).startswith("Confirmed by Night Desk, ")


def test_a_pack_imports_back_without_loss(library, pack, tmp_path):
    library.sources.add(pack, licence="in-house")
    (tmp_path / "a.csv").write_text("head,relation,tail,start,status\ne1,x,Firm 1,2005\nAnn,y,Firm 2,,denied")
    (tmp_path / "b.nt").write_text("<urn:x> <http://www.w3.org/2002/07/owl#sameAs> <urn:newspath:id:e3> .")
    for name in ("a.csv", "b.nt"):
        library.sources.add(tmp_path / name)
    library.sources.export(tmp_path / "out")
    with pytest.raises(NewspathError, match="exists"):
        library.sources.export(tmp_path / "out")
    with Library(tmp_path / "colleague.sqlite") as colleague:
        colleague.sources.add(tmp_path / "out")
        ours, theirs = (
            (entities, {replace(f, source="") for f in facts}, names, each.graph.entities(["urn:x"]))
            for each in (library, colleague)
            for entities, facts, names in [seen(each)]
        )
        assert ours == theirs and "firms: in-house" in colleague.sources.all()[-1].licence


def test_an_unseen_relation_from_a_table_works_in_a_path(library, tmp_path):
    (tmp_path / "register.csv").write_text("Tilda Varnhagen;moors her yacht with;Osric Pellandine")
    library.sources.add(tmp_path / "register.csv")
    text = "Tilda Varnhagen opened the new quay.\n\nThe weather was fine.\n\nOsric Pellandine stayed away."
    (hop,) = best(library, library.analyse(article_from_text(text)), "Varnhagen", "Pellandine").hops
    assert (hop.label, hop.origin, hop.source) == ("moors her yacht with", "graph", "register")


def test_a_predicted_hop_is_called_a_guess():
    assert origin_line(Hop("a", "P17", "b", "country", "predicted", confidence=0.4)).startswith("Guessed")


def test_sources_on_the_command_line(tmp_path, capsys):
    def run(*arguments):
        assert main(["graph", *map(str, arguments)]) == 0
        return capsys.readouterr()

    (tmp_path / "a.csv").write_text("Ann,knows,Bo\nAnn,knows\n")
    assert "Line 2: there is no tail.\n" in run("import", tmp_path / "a.csv", "--name", "Contacts").err
    assert "2\tContacts\ttable\t2 entities\t1 facts\tlicence not stated\n" in run("list").out
    assert run("export", tmp_path / "out").out.startswith("Wrote 2 entities, 1 facts and 0 confirmed edges")
    assert run("remove", "2").out == "Removed Contacts.\n"
    assert [source["kind"] for source in json.loads(run("list", "--json").out)] == ["starter"]
