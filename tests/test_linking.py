import numpy as np
import pytest

from helpers import analyse, surfaces, write_pack
from newspath_engine import Article, GivenMention, NewspathError, article_from_text
from newspath_engine.articles import split_sentences
from newspath_engine.graph.entity_types import ENTITY_TYPES
from newspath_engine.linking.clusters import cluster_names
from newspath_engine.linking.spans import find_names
from newspath_engine.linking.tagger import Tagging


def names_in(library, text):
    return surfaces(analyse(library, text))


def test_titles_of_works_are_found_with_no_graph(library):
    found = names_in(
        library, "Hugh Jackman starred in The Prestige. He also admired Saving Private Ryan, he said."
    )
    assert found["The Prestige"].type == found["Saving Private Ryan"].type == "WORK"
    assert found["The Prestige"].entity.startswith("local:")


def test_a_later_surname_joins_the_full_name(library):
    found = names_in(
        library, "The actor Daniel Craig arrived late. Craig apologised to Ines Talvik. Talvik laughed."
    )
    assert found["Craig"].entity == found["Daniel Craig"].entity == "Q4547"
    assert found["Talvik"].entity == found["Ines Talvik"].entity


def test_a_surname_that_two_people_share_is_left_open(library):
    found = names_in(library, "Gordon Brown met Lucy Brown on Monday. Brown left early.")
    assert len({found[name].entity for name in ("Gordon Brown", "Lucy Brown", "Brown")}) == 3


def test_a_surname_stays_with_whoever_had_it_before_a_relative_is_named(library):
    found = names_in(library, "Ines Talvik won the race. Talvik thanked her brother, Jaan Talvik.")
    assert found["Talvik"].entity == found["Ines Talvik"].entity != found["Jaan Talvik"].entity


def test_an_acronym_joins_the_name_that_defines_it(library):
    found = names_in(library, "The Harbour Safety Board (HSB) opened an inquiry. The HSB will report in May.")
    assert found["HSB"].entity == found["Harbour Safety Board"].entity


def test_a_demonym_is_its_country(library):
    assert names_in(library, "Reporters questioned the Danish minister.")["Danish"].label == "Denmark"


def test_possessives_and_apostrophes(library):
    text = (
        "Merkel's office thanked Edna O’Brien. Edna O'Brien said little. Sainsbury's said that profits rose."
    )
    found = names_in(library, text)
    assert set(found) == {"Merkel", "Edna O’Brien", "Edna O'Brien", "Sainsbury's"}
    assert found["Edna O’Brien"].entity == found["Edna O'Brien"].entity


@pytest.mark.parametrize("headline", ["SHELL QUITS NIGERIA", "Shell Quits Nigeria After Talks Fail"])
def test_a_headline_takes_its_names_from_the_body(library, headline):
    analysis = analyse(library, f"{headline}\n\nOil company Shell said it would leave Nigeria.")
    shell, nigeria, body_shell, body_nigeria = analysis.mentions
    assert (shell.start, shell.end, nigeria.start, nigeria.end) == (0, 5, 12, 19)
    assert (shell.entity, nigeria.entity) == (body_shell.entity, body_nigeria.entity)


def test_a_dateline_names_a_city_and_an_agency_and_relates_nothing(library):
    analysis = analyse(
        library, "LIMA (Reuters) - Miners struck at a pit owned by Cobrex Mining, Ana Roe said."
    )
    found = surfaces(analysis)
    assert (found["LIMA"].type, found["Reuters"].type) == ("LOC", "ORG")
    ends = {end for edge in analysis.edges for end in (edge.head, edge.tail)}
    assert ends == {found["Cobrex Mining"].entity, found["Ana Roe"].entity}


@pytest.mark.parametrize(
    ("text", "famous"),
    [
        ("Daniel Craig, a Leeds plumber, was fined for parking on a pavement.", False),
        ("Daniel Craig, an English actor, was cast in a new film.", True),
    ],
)
def test_not_in_the_graph_can_win(library, text, famous):
    assert (names_in(library, text)["Daniel Craig"].entity == "Q4547") == famous


def test_context_and_company_choose_between_entities_of_one_name(library, tmp_path):
    entities = [("old", "Casino Royale", "1967 spy comedy film"), ("niven", "David Niven", "English actor")]
    library.import_graph(write_pack(tmp_path / "pack", entities, [("old", "P161", "niven")]))
    assert names_in(library, "David Niven starred in Casino Royale.")["Casino Royale"].entity == "old"
    assert names_in(library, "Daniel Craig starred in Casino Royale.")["Casino Royale"].entity == "Q151904"


def test_offsets_are_code_points_and_never_take_in_a_line_break(library):
    text = (
        "🚢🚢 Ferries left for Oslo\r\n\r\nOslo welcomed them, said Ana Roe. [SEP] Nobody from Bergen came."
    )
    analysis = library.analyse(Article(text, "", split_sentences(text)))
    assert [text[m.start : m.end] for m in analysis.mentions if m.type in ("LOC", "PER")] == [
        "Oslo",
        "Oslo",
        "Ana Roe",
        "Bergen",
    ]


def test_local_ids_are_stable_in_an_article_and_never_shared_between_two(library):
    first, again, other = (
        names_in(library, text)["Ana Roe"].entity
        for text in ("Ana Roe spoke.", "Ana Roe spoke.", "Ana Roe left.")
    )
    assert first == again != other


def test_given_mentions_replace_the_linker_and_keep_their_ids(library):
    given = [GivenMention(0, 7, "x1", "PER"), GivenMention(16, 22, "x2")]
    mentions = library.analyse(article_from_text("Ana Roe founded Delmar in Oslo."), given).mentions
    assert [(m.entity, m.label, m.type) for m in mentions] == [
        ("x1", "Ana Roe", "PER"),
        ("x2", "Delmar", "ORG"),
    ]


def test_a_name_is_found_as_typed_and_refused_when_unknown_or_ambiguous(library):
    analysis = analyse(library, "President Ines Talvik met her brother Jaan Talvik in Tartu.")
    ines = analysis.entity_named("Ines Talvik")
    assert {
        analysis.entity_named(name) for name in ("ines talvik", "Ines", "President Ines Talvik", ines)
    } == {ines}
    for name, cause in (
        ("Talvik", "could be Ines Talvik .* or Jaan Talvik"),
        ("Oslo", "No name 'Oslo'"),
        ("", "No name"),
    ):
        with pytest.raises(NewspathError, match=cause):
            analysis.entity_named(name)


@pytest.mark.parametrize("text", ["nothing here has a name.", "Oslo"])
def test_a_text_with_too_few_names_has_no_edges(library, text):
    assert analyse(library, text).edges == ()


def test_initials_alone_do_not_join_a_country_to_a_company(library):
    found = names_in(library, "Universal Studios will open two more parks in the US.")
    assert found["US"].entity == "Q30" != found["Universal Studios"].entity


def test_a_name_before_a_dash_is_not_a_dateline(library):
    assert analyse(library, "NASA — the space agency — hired Ana Roe.").edges


def test_a_name_never_ends_on_a_small_word(library):
    text = "Riders went to the Blessing of the Bikes ceremony under the Eighteenth Amendment to the law."
    names = names_in(library, text)
    assert names and not [name for name in names if name.split()[-1] in ("of", "to", "the")]


def test_a_middle_name_given_once_does_not_hide_the_person(library):
    text = "The actor Daniel Wroughton Craig was honoured. Daniel Craig thanked the film's director."
    found = names_in(library, text)
    assert found["Daniel Wroughton Craig"].entity == found["Daniel Craig"].entity == "Q4547"


@pytest.mark.parametrize("later", ["", " Quillmere declined to comment."])
def test_a_headlines_short_name_is_the_one_that_the_story_spells_out(library, later):
    text = f"Quillmere sues rival\n\nQuillmere Logistics has sued Brantwick Freight over a contract.{later}"
    found = surfaces(analyse(library, text))
    assert found["Quillmere"].entity == found["Quillmere Logistics"].entity


@pytest.mark.parametrize(("votes", "joined"), [((0.7, 0.3), True), ((0.98, 0.02), False)])
def test_a_short_name_joins_its_firm_unless_it_is_surely_a_person(library, votes, joined):
    text = "Delmar Shipping was sold. Delmar declined to comment."
    words = [(0, 6), (7, 15), (26, 32)]
    types = np.zeros((3, len(ENTITY_TYPES)), np.float32)
    types[:, [ENTITY_TYPES.index("PER"), ENTITY_TYPES.index("ORG")]] = [(0, 1), (0, 1), votes]
    tagging = Tagging(text, text, [(0, 15), (26, 32)], np.array(words), np.ones(3, np.float32), types)
    assert len(cluster_names(tagging, tagging.names, library.graph)) == (1 if joined else 2)


@pytest.mark.parametrize("marks", ['""', "“”"])
def test_a_nickname_in_quotation_marks_is_one_name(library, marks):
    text = f"They called it {marks[0]}the Danish Gambol{marks[1]} at the time."
    pieces = [(20, 26), (27, 33)]
    types = np.zeros((2, len(ENTITY_TYPES)), np.float32)
    tagging = Tagging(text, text, pieces, np.array(pieces), np.ones(2, np.float32), types)
    assert [text[start:end] for start, end in find_names(tagging, library.graph)] == ["Danish Gambol"]


def test_a_relative_with_the_same_surname_is_someone_else(library):
    text = "Ines Talvik founded Delmar. Her husband, Mr Talvik, left. Mr Talvik is ill, Ms Talvik said."
    wife, husband, again, herself = (m.entity for m in analyse(library, text).mentions if "Talvik" in m.label)
    assert wife == herself != husband == again
