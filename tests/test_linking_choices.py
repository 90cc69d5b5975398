import math
import random
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from helpers import analyse, surfaces, write_pack
from newspath_engine.lab.data.linked_names import Name, Titles
from newspath_engine.lab.evaluate.linking import Tally
from newspath_engine.lab.train.linker import Lesson, fit_ranker, surprise
from newspath_engine.linking.coherence import TIES
from newspath_engine.linking.mention import Mention
from newspath_engine.linking.ranker_network import FEATURES, Contest
from newspath_engine.store.database import Store


@pytest.fixture
def linked(library, tmp_path):
    """The entity of each name in a text, after adding entities and facts to the starter graph."""

    def link(text, entities, facts=()):
        library.import_graph(write_pack(tmp_path / "pack", entities, facts))
        return {name: mention.entity for name, mention in surfaces(analyse(library, text)).items()}

    return link


def test_a_register_of_bare_names_is_linked(linked):
    register = [("c1", "Quillmere Logistics", ""), ("p1", "Osric Pellandine", "")]
    found = linked("Osric Pellandine has left Quillmere Logistics for Brantwick Freight.", register)
    assert (found["Osric Pellandine"], found["Quillmere Logistics"]) == ("p1", "c1")
    assert found["Brantwick Freight"].startswith("local:")


@pytest.mark.parametrize(
    ("name", "label", "description"),
    [
        ("Quillmere Logistics Ltd", "Quillmere Logistics", "freight company"),
        ("Quillmere Defence Centre", "Quillmere Defense Centre", "research institute"),
        ("Osric T. Pellandine", "Osric Pellandine", "British businessman"),
    ],
)
def test_a_name_is_found_under_another_spelling(linked, name, label, description):
    text = f"A new business contract was signed by {name} on Monday, the company said."
    assert linked(text, [("x", label, description)])[name] == "x"


def test_a_language_is_not_its_country(library, tmp_path):
    library.import_graph(write_pack(tmp_path / "pack", [("da", "Danish", "North Germanic language")], []))
    analysis = analyse(library, "The Danish minister wrote the letter in Danish.")
    assert [mention.label for mention in analysis.mentions] == ["Denmark", "Danish"]
    assert analysis.mentions[1].entity == "da"


@pytest.mark.parametrize(
    ("text", "team"),
    [
        ("Denmark beat Norway 2-1 in a football friendly, and their striker scored twice.", True),
        ("The football stadium was built in Denmark last year.", False),
    ],
)
def test_a_country_may_stand_for_its_team(linked, text, team):
    entities = [("dk", "Denmark national football team", "men's association football team")]
    assert (linked(text, entities)["Denmark"] == "dk") == team


@pytest.mark.parametrize(("state", "entity"), [("Ohio", "oh"), ("Oregon", "or")])
def test_a_town_is_told_by_the_state_after_it(linked, state, entity):
    towns = [("oh", "Brantwick", "city in Ohio"), ("or", "Brantwick", "city in Oregon")]
    assert (
        linked(f"A bridge has reopened in Brantwick, {state}, after repairs.", towns)["Brantwick"] == entity
    )


def test_a_surname_alone_is_found_among_the_neighbours_of_the_story(linked):
    entities = [("p", "Tilda Varnhagen", "Swedish author"), ("b", "The Salt Orchard", "2011 novel")]
    text = "Critics praised the novel The Salt Orchard, and its author Varnhagen thanked them."
    assert linked(text, entities, [("b", "P50", "p")])["Varnhagen"] == "p"


def test_a_toss_up_is_less_confident_than_a_plain_case(library, tmp_path):
    twins = [("a", "Brantwick", "village"), ("b", "Brantwick", "village")]
    library.import_graph(write_pack(tmp_path / "pack", twins, []))
    found = surfaces(analyse(library, "The actor Daniel Craig has bought a house in Brantwick."))
    assert found["Brantwick"].confidence < 0.6 < 0.8 < found["Daniel Craig"].confidence


def contest(sizes, seed):
    generator = torch.Generator().manual_seed(seed)
    owners = torch.repeat_interleave(torch.tensor(sizes))
    ends = torch.randint(len(owners), (6, 2), generator=generator)
    kinds = torch.randint(len(TIES), (6, 1), generator=generator)
    features = torch.rand(len(owners), FEATURES, generator=generator)
    return Contest(features, owners, torch.cat([ends, kinds], 1), len(sizes))


@given(st.lists(st.integers(0, 4), min_size=1, max_size=5).filter(any), st.integers(0, 99))
def test_each_names_chances_sum_to_one_whatever_else_is_in_the_batch(models, sizes, seed):
    alone = contest(sizes, seed)
    shares, unknown = models.ranker(alone)
    assert torch.allclose(unknown.index_add(0, alone.owners, shares), torch.ones_like(unknown), atol=1e-4)
    together, _ = models.ranker(Contest.joined([contest([2, 3], 0), alone]))
    assert torch.allclose(together[5:], shares, atol=1e-4)


def test_training_learns_both_the_right_candidate_and_none():
    rng = random.Random(0)

    def lesson(seed):
        right = torch.zeros(4, dtype=torch.bool)
        right[rng.randrange(4)] = True
        plain = contest([2, 2], seed)
        plain.features[:, :20] = right[:, None] * 2.0 - 1
        return Lesson(plain, right, torch.ones(2, dtype=torch.bool))

    ranker = fit_ranker([lesson(seed) for seed in range(96)])
    assert surprise(ranker, [lesson(seed) for seed in range(100, 120)]).mean() < math.log(3) / 4


def test_the_measure_counts_a_link_on_an_unknown_name_as_an_error():
    tally = Tally()
    names = [Name((0, 3), "a"), Name((4, 7), "b"), Name((8, 11), None), Name((12, 15), None, optional=True)]
    tally.add(names, [Mention(start, start + 3, "a", "", "PER") for start in (0, 8, 12)])
    assert str(tally) == "50.0 (P 50.0, R 50.0)"


def test_a_title_that_may_be_in_the_graph_is_not_scored(library, tmp_path):
    entities = [("a", "Jean-Luc Roe", ""), ("b", "Salt Orchard", "film"), ("c", "Salt Orchard", "novel")]
    library.import_graph(write_pack(tmp_path / "pack", entities, []))
    store = Store(tmp_path / "library.sqlite")
    titles, span = Titles(store), (0, 1)
    assert titles.exactly(span, "Jean Luc Roe") == Name(span, None)
    assert titles.loosely(span, "Jean Luc Roe") == Name(span, "a")
    assert titles.loosely(span, "Salt Orchard (film)") == Name(span, None, optional=True)
    assert titles.loosely(span, "Quillmere") == Name(span, None)
    store.close()


def test_no_document_is_in_both_the_training_and_the_dev_table():
    folder = Path(__file__).parents[1] / "training" / "links"
    train, dev = (
        {line.split("\t")[0] for line in (folder / f"news-hops-{split}.tsv").read_text().splitlines()[1:]}
        for split in ("train", "dev")
    )
    assert train and dev and train.isdisjoint(dev)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Denmark beat Peru in a football match. Men, women and children sang.", "men"),
        ("Denmark beat Peru in the women’s football final.", "women"),
        ("Denmark’s captain spoke about football on Monday.", "men"),
        ("Denmark won't raise taxes to pay for football stadiums.", None),
    ],
)
def test_which_team_a_country_stands_for(linked, text, meant):
    teams = [
        ("men", "Denmark national football team", "men's association football team"),
        ("women", "Denmark women's national football team", "women's association football team"),
    ]
    found = linked(text, teams)["Denmark"]
    assert (found if found in ("men", "women") else None) == meant


def test_a_score_is_no_part_of_a_name(linked):
    found = linked("England beat France 2-1 at Wembley.", [("tv", "France 2", "French television channel")])
    assert "France" in found and "tv" not in found.values()
