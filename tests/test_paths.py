import pytest

from helpers import UNKNOWNS, analyse, best, write_pack
from newspath_engine import NewspathError, read_article
from newspath_resources import SAMPLES


@pytest.mark.parametrize(
    ("sample", "route"),
    [
        ("casino-royale", ("Daniel Craig", "Casino Royale", "Martin Campbell")),
        ("heath-ledger", ("Brokeback Mountain", "Heath Ledger", "The Patriot", "Mel Gibson")),
    ],
)
def test_the_papers_examples(library, sample, route):
    analysis = library.analyse(read_article(SAMPLES / f"{sample}.txt"))
    assert best(library, analysis, route[0], route[-1]).labels == route
    assert best(library, analysis, route[-1], route[0]).labels == route[::-1]


@pytest.fixture
def with_films(library, tmp_path):
    films = {
        "f1": ("Winter Harbour", "2004 film about a shipwreck"),
        "f2": ("The Glass Orchard", "2011 musical comedy film"),
        "f3": ("Dust Road", "2016 western film"),
    }
    entities = [
        ("a", "Ines Talvik", "Estonian actress"),
        ("b", "Osric Pell", "British actor"),
        ("t", "actor", ""),
    ]
    entities += [(film, *described) for film, described in films.items()]
    facts = [(film, "P161", actor) for film in films for actor in "ab"] + [
        (actor, "P106", "t") for actor in "ab"
    ]
    library.import_graph(write_pack(tmp_path / "films", entities, facts))
    return library


@pytest.mark.parametrize(
    ("title", "film"), [("Winter Harbour", "f1"), ("The Glass Orchard", "f2"), ("Dust Road", "f3")]
)
def test_the_same_pair_gets_the_bridge_of_each_story(with_films, title, film):
    text = (
        f"The actress Ines Talvik recalled making the film {title}. The actor Osric Pell also starred in it."
    )
    path = best(with_films, analyse(with_films, text), "Ines Talvik", "Osric Pell")
    assert path.entities == ("a", film, "b")
    assert [(hop.head, hop.relation, hop.origin) for hop in path.hops] == [(film, "P161", "graph")] * 2


@pytest.mark.parametrize(
    ("hint", "film"), [("a 2004 film about a shipwreck", "f1"), ("a western in 2016", "f3")]
)
def test_a_bridge_that_the_text_only_points_at_comes_from_the_graph(with_films, hint, film):
    text = f"The actress Ines Talvik made {hint}. The actor Osric Pell was in the same film."
    connection = with_films.connect(analyse(with_films, text), "Ines Talvik", "Osric Pell")
    bridged = [path.entities for path in connection.paths if len(path.hops) == 2]
    assert bridged[0] == ("a", film, "b")


def test_a_shared_country_is_not_even_a_weak_path(library):
    text = "Ines Talvik, a Danish chemist, won a prize.\n\nElsewhere, the Danish cyclist Osric Pell retired."
    connection = library.connect(analyse(library, text), "Ines Talvik", "Osric Pell")
    assert connection.paths == ()
    assert not [path for path in connection.weak if "Denmark" in path.labels]


def test_people_nobody_has_heard_of_get_a_path_with_a_sentence_for_each_hop(library):
    path = best(library, analyse(library, UNKNOWNS), "Tilda Varnhagen", "Osric Pellandine")
    assert path.labels == ("Tilda Varnhagen", "Quillmere Logistics", "Brantwick Freight", "Osric Pellandine")
    assert {hop.origin for hop in path.hops} == {"text"}
    for hop, word in zip(path.hops, ("founded", "sued", "chief executive"), strict=True):
        assert word in UNKNOWNS[slice(*hop.evidence[-1])]


def test_every_path_is_well_formed(library):
    analysis = library.analyse(read_article(SAMPLES / "microsoft-deals.txt"))
    first, *others = analysis.entities
    answered = 0
    for other in others:
        connection = library.connect(analysis, first, other, top=5)
        answered += bool(connection.paths)
        scores = [path.score for path in connection.paths]
        assert scores == sorted(scores, reverse=True)
        for path in connection.paths + connection.weak:
            assert (path.entities[0], path.entities[-1]) == (first, other)
            assert len(set(path.entities)) == len(path.hops) + 1 <= 7
            for number, hop in enumerate(path.hops):
                assert {hop.head, hop.tail} == set(path.entities[number : number + 2])
                assert hop.source if hop.origin == "graph" else hop.evidence and 0 < hop.confidence < 1
    assert answered > len(others) / 2


def test_the_same_entity_twice_is_refused(library):
    with pytest.raises(NewspathError, match="Both names mean Tilda Varnhagen"):
        library.connect(analyse(library, UNKNOWNS), "Tilda Varnhagen", "Varnhagen")


def test_a_lone_doubtful_link_is_neither_shown_nor_scored_as_likely(library):
    text = "The actor Daniel Craig has a new film.\n\nSeparately, the actress Rachel Weisz won a prize."
    connection = library.connect(analyse(library, text), "Daniel Craig", "Rachel Weisz")
    assert connection.paths == () and all(path.score < 0.5 for path in connection.weak)


def test_a_hop_carries_word_of_a_source_that_denies_it(library, tmp_path):
    table = tmp_path / "register.csv"
    table.write_text("head,relation,tail,status\nNorvane Foods,parent organization,Halbrook Group,denied\n")
    library.import_graph(table)
    analysis = analyse(library, "Norvane Foods is a subsidiary of Halbrook Group.")
    (hop,) = best(library, analysis, "Norvane Foods", "Halbrook Group").hops
    assert (hop.origin, hop.status) == ("text", "asserted")
    assert "register" in hop.denied_by
