import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import dump, write_pack
from newspath_engine import NewspathError
from newspath_engine.graph.entity_types import type_of_phrase, types_of_classes
from newspath_engine.graph.hop import edge_key
from newspath_engine.graph.inverses import canonical
from newspath_engine.graph.names import name_key
from newspath_engine.inference.vocabulary import RELATIONS

ENTITIES = [("a", "Åsa Lind", "Swedish journalist"), ("b", 'The "Daily" Pike', "newspaper in Umeå")]
FACTS = [("a", "P108", "b")]


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "pack", ENTITIES, FACTS)


def assert_imported(library):
    found = library.graph.entities(["a", "b"])
    assert [(e.label, e.type, e.degree) for e in found.values()] == [
        ("Åsa Lind", "PER", 1),
        ('The "Daily" Pike', "ORG", 1),
    ]
    (fact,) = library.graph.facts_among(["a", "b"])
    assert (fact.head, fact.label, fact.tail, fact.source) == ("a", "employer", "b", "pack")


def test_a_pack_is_imported_with_rising_progress(library, pack):
    shares = []
    report = library.import_graph(pack, shares.append)
    assert (report.entities, report.facts) == (2, 1)
    assert shares == sorted(shares) and shares[-1] == 1
    assert_imported(library)
    assert [match.entity.id for match in library.graph.named(["asa lind"])["asa lind"]] == ["a"]


def test_importing_twice_changes_nothing(library, pack):
    library.import_graph(pack)
    before = dump(library.path)
    assert library.import_graph(pack).already_there
    assert dump(library.path) == before


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", "\n\t\t\n"),
        lambda text: text.replace("\t", " \t "),
        lambda text: "\n".join("\t".join(reversed(line.split("\t"))) for line in text.splitlines()),
    ],
    ids=["bom", "crlf", "blank-rows", "padded", "columns-reversed"],
)
def test_a_pack_as_people_save_it_gives_the_same_graph(library, pack, resave):
    for path in pack.iterdir():
        path.write_bytes(resave(path.read_text("utf-8")).encode())
    library.import_graph(pack)
    assert_imported(library)


def test_tables_may_be_gzipped(library, pack):
    for path in list(pack.iterdir()):
        path.with_suffix(".tsv.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()
    library.import_graph(pack)
    assert_imported(library)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("facts.tsv", b"head\trelation\ttail\na\tP108\tb\na\tP108\n", "Line 3 of .* has no tail"),
        ("facts.tsv", b"head,relation,tail\na,P108,b\n", "tab-separated header"),
        ("facts.tsv", b"head\trelation\ttail\na\tP108\tnobody\n", "names 'nobody'"),
        ("entities.tsv", b"id\tlabel\tpopularity\na\tA\tmany\n", "Line 2 of .* whole number"),
        ("entities.tsv", b"id\tlabel\na\t\xc5sa\n", "not UTF-8"),
        ("names.tsv.gz", gzip.compress(b"surface\tid\tcount\tsurface_total\n" * 9)[:30], "damaged"),
    ],
)
def test_a_bad_pack_is_refused_with_its_cause_and_changes_nothing(library, pack, file, content, cause):
    (pack / file).write_bytes(content)
    before = dump(library.path)
    with pytest.raises(NewspathError, match=cause):
        library.import_graph(pack)
    assert dump(library.path) == before


def test_an_interrupted_import_leaves_the_library_as_it_was(library, pack):
    def interrupt(share):
        if share > 0.9:
            raise KeyboardInterrupt

    before = dump(library.path)
    with pytest.raises(KeyboardInterrupt):
        library.import_graph(pack, interrupt)
    assert dump(library.path) == before


def test_a_later_pack_does_not_blank_what_an_earlier_one_knew(library, tmp_path):
    library.import_graph(write_pack(tmp_path / "bare", [("Q4547", "Daniel Craig", "")], []))
    assert library.graph.entities(["Q4547"])["Q4547"].description == "English actor"


def test_every_relation_that_the_reader_names_has_a_label(library):
    labels = library.graph.relation_labels(RELATIONS[1:])
    assert [relation for relation, label in labels.items() if label == relation] == []


@pytest.mark.parametrize(
    ("one", "other"), [("the U.S.", "US"), ("Edna O’Brien", "edna o'brien"), ("Orbán", "ORBAN")]
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


def test_an_inverse_is_the_same_edge_and_stated_edges_differ_by_words_and_direction():
    assert edge_key("a", "P749", "b", "parent organization") == edge_key("b", "P355", "a", "subsidiary")
    assert edge_key("a", "P26", "b", "") == edge_key("b", "P26", "a", "")
    stated = [("a", "b", "sued"), ("b", "a", "sued"), ("a", "b", "praised")]
    assert len({edge_key(head, "stated", tail, words) for head, tail, words in stated}) == 3


@given(
    st.text(max_size=3), st.sampled_from(["P22", "P26", "P40", "P57", "P150", "P355"]), st.text(max_size=3)
)
def test_a_canonical_fact_stays_as_it_is(head, relation, tail):
    once = canonical(head, relation, tail)
    assert canonical(*once) == once


def test_types_come_from_the_noun_that_a_class_is_about_or_from_its_ancestors():
    assert type_of_phrase("2006 film by a Danish company") == "WORK"
    labels = {"a": "zaibatsu", "b": "conglomerate", "c": "business"}
    assert types_of_classes(labels, {"a": ["b"], "b": ["a", "c"], "c": []})["a"] == "ORG"
