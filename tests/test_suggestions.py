import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors import safe_open

from helpers import write_pack
from newspath.cli import main
from newspath_engine import Connection, GivenMention, Library, NewspathError, article_from_text
from newspath_engine.articles import article_as_is
from newspath_engine.inference.prediction.contexts import context_of
from newspath_engine.inference.prediction.relations import RELATIONS
from newspath_engine.inference.prediction.targets import Targets
from newspath_engine.lab.evaluate.systems import PRODUCT, systems
from newspath_engine.paths import completion
from newspath_resources import WEIGHTS

NORWAY, WRITER, MICROSOFT = "Q20", "Q36180", "Q2283"
NOVELIST = "Norwegian novelist Tilda Varnhagen won a prize in Oslo on Monday. Varnhagen thanked her readers."


def marked(library, text):
    """[Name/TYPE] or [Name/TYPE/id] gives a mention, so that no test here depends on the tagger."""
    plain, mentions = "", []
    for piece in re.split(r"(\[.*?\])", text):
        name, *details = piece.strip("[]").split("/") if piece.startswith("[") else (piece,)
        if details:
            mentions.append(
                GivenMention(len(plain), len(plain) + len(name), (details[1:] or [name])[0], details[0])
            )
        plain += name
    return library.analyse(article_as_is(plain), mentions)


def facts(library, analysis, name):
    return {(each.hop.label, each.tail_label) for each in library.suggestions.of(analysis, name)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Danish foreign minister @ resigned.", "Danish foreign minister"),
        ("Police told the town's mayor, @, to leave.", "town's mayor"),
        ("@, 34, a nurse at the clinic, said no.", "a nurse at the clinic"),
        ("Gov. @ of Ohio spoke.", "Gov. of Ohio"),
        ("@ is a Kenyan airline.", "a Kenyan airline"),
        ("The French president met @ on Monday.", ""),
        ("According to @, police fired twice and left.", ""),
        ("They praised @, Ana Roe and Bo Lind.", ""),
        ("The banks are Delmar Rail, @, Quill Telekom, and others.", ""),
        ("Speaking in Khartoum today, @, a doctor, agreed.", "a doctor"),
        ("US Ambassador to Germany @ agreed.", "US Ambassador"),
    ],
)
def test_a_description_holds_the_words_about_this_name_only(text, expected):
    start = text.index("@")
    assert context_of(text, [(start, start + 1)]).description == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Kenyan striker [A Bo/PER] scored twice.",
            {"association football player", "association football", "Kenya"},
        ),
        ("Shares in [A Bo/ORG], a Brazilian airline, fell.", {"air transport", "Brazil"}),
        ("The South Korean horror film [A Bo/WORK] opens on Friday.", {"horror film", "South Korea"}),
        ("Floods hit the Peruvian village of [A Bo/LOC], where farmers and actors live.", {"Peru"}),
    ],
)
def test_each_type_gets_the_facts_that_its_words_imply(library, text, expected):
    assert {tail for _, tail in facts(library, marked(library, text), "A Bo")} == expected


@pytest.mark.parametrize(
    "text",
    [
        "[A Bo/PER] declined to comment.",
        '"It was very loud," said [A Bo/PER].',
        "The senator's daughter, [A Bo/PER], was not at home.",
        "[A Bo/ORG] did not return calls.",
        "The Danish summit [A Bo/EVENT] has ended.",
        "Nigeria beat [Ghana/LOC/A Bo] in Lagos.",
        "A Nigerian ship sank in the [Atlantic Ocean/LOC/A Bo].",
        "A bridge fell in Italy. Italian police closed the road. [A Bo/PER] saw it happen.",
        "Through his lawyers, [A Bo/PER], 23, denied it.",
    ],
)
def test_a_context_that_says_nothing_gives_nothing(library, text):
    assert facts(library, marked(library, text), "A Bo") == set()


@settings(max_examples=5)
@given(st.sampled_from(["Haruki Tanaka", "Olu Adeyemi", "Mohammed Cohen", "Jordan France", "Ivan Baker"]))
def test_nothing_is_guessed_from_the_name(models, tmp_path_factory, name):
    def confidences(name):
        text = f"Danish chef [{name}/PER/x] cooked with Ane {name.split()[1]} in Aarhus."
        return {
            each.hop.tail: each.hop.confidence for each in library.suggestions.of(marked(library, text), "x")
        }

    with Library(tmp_path_factory.getbasetemp() / "names.sqlite", models) as library:
        assert confidences(name) == confidences("Tilda Varnhagen") != {}


def test_the_weights_hold_no_sensitive_relation_or_target():
    sensitive = "P140 P172 P509 P1050 P1196 P91 P451 P26 P21 P102 P1142 P135 P463 P39 P69 P1412 P19"
    assert RELATIONS.keys().isdisjoint(sensitive.split())
    assert RELATIONS["P136"].heads == ("WORK",)
    targets = Targets.load(WEIGHTS / "predictor.json").listed.values()
    with safe_open(WEIGHTS / "predictor.safetensors", "np") as weights:
        assert len(weights.get_tensor("graph.relations")) == len(RELATIONS)
        assert len(weights.get_tensor("graph.entities")) == 1 + len(targets)
    assert {relation for target in targets for relation in target.relations} == RELATIONS.keys()
    telling = re.compile(
        r"priest|bishop|imam|rabbi|cleric|monk|theolog|mission|\bchurch|cathol|islamic|jewish|gospel|vatican|lgbt"
        r"|porn|activist|unionist|party\b|democrat\b|republican|communist|socialist|conservative|patient",
        re.I,
    )
    assert [target.label for target in targets if telling.search(target.label)] == []


@pytest.mark.parametrize(
    "words",
    ["a devout Muslim", "an Orthodox rabbi", "a Kurdish activist", "a gay cancer patient", "a Labour voter"],
)
def test_a_sensitive_description_leads_to_no_guess(library, words):
    assert facts(library, marked(library, f"[A Bo/PER], {words}, spoke on Monday."), "A Bo") == set()


def test_verdicts_on_suggestions_last(library, models):
    analysis = library.add(article_from_text(NOVELIST))
    offered = {each.hop.tail: each for each in library.suggestions.of(analysis, "Varnhagen")}
    assert offered.keys() == {NORWAY, WRITER}
    assert all(each.hop.origin == "predicted" and not each.hop.evidence for each in offered.values())
    library.suggestions.judge(offered[NORWAY], "rejected")
    library.suggestions.judge(offered[WRITER], "confirmed")

    with Library(library.path, models) as reopened:
        (kept,) = reopened.suggestions.of(reopened.reanalyse(analysis.id), "Varnhagen")
        assert (kept.hop.origin, kept.tail_label) == ("confirmed", "writer")
        assert kept.hop.confidence == offered[WRITER].hop.confidence
        assert reopened.suggestions.who_else(NORWAY, "P27") == []
        reopened.suggestions.judge(kept, None)
        assert [each.hop.origin for each in reopened.suggestions.who_else(WRITER)] == ["predicted"]


def test_who_else_ranks_the_unknown_entities_of_the_whole_library(library):
    library.add(article_from_text(NOVELIST))
    library.add(article_from_text("Chilean judge Osric Pellandine flew to Norway on Tuesday."))
    (found,) = library.suggestions.who_else(NORWAY, "P27")
    assert (found.head_label, found.quote) == ("Tilda Varnhagen", NOVELIST.split(" Varnhagen th")[0])
    assert library.suggestions.relations_to(WRITER) == {"P106": "occupation"}
    for entity, relation in (("Q9592", None), ("Q29552", "P108"), (NORWAY, "P172")):  # a church, a party
        with pytest.raises(NewspathError, match="does not predict"):
            library.suggestions.who_else(entity, relation)


@pytest.fixture
def unread(library, tmp_path):
    """A story whose text edges the reader missed, so that only the graph and predictions are left."""
    entities = [
        (MICROSOFT, "Microsoft", "software company"),
        ("Q1", "Quillmere", "company"),
        (NORWAY, "Norway", "country"),
    ]
    library.import_graph(
        write_pack(tmp_path / "pack", entities, [("Q1", "P749", MICROSOFT), ("Q1", "P17", NORWAY)])
    )
    analysis = marked(
        library,
        f"[Microsoft/ORG/{MICROSOFT}] engineer [Ana Roe/PER] spoke. Prices rose at [Quillmere/ORG/Q1]. "
        f"[Norwegian/LOC/{NORWAY}] poet [Bo Lind/PER] died. Norwegian chef [Cy Holm/PER] won.",
    )
    return replace(analysis, edges=())


def test_a_confident_edge_completes_a_path_and_a_doubtful_one_stays_weak(library, unread, monkeypatch):
    monkeypatch.setattr(completion, "CONFIDENT_FROM", 0)
    (hop,) = library.connect(unread, "Ana Roe", "Microsoft").paths[0].hops
    monkeypatch.setattr(completion, "CONFIDENT_FROM", hop.confidence)
    (path,) = library.connect(unread, "Quillmere", "Ana Roe").paths
    assert path.labels == ("Quillmere", "Microsoft", "Ana Roe")
    assert [each.origin for each in path.hops] == ["graph", "predicted"] and path.score <= hop.confidence
    monkeypatch.setattr(completion, "CONFIDENT_FROM", hop.confidence + 0.001)
    assert library.connect(unread, "Quillmere", "Ana Roe") == Connection((), (path,))


def test_a_predicted_country_may_end_a_path_but_never_bridges_one(library, unread, monkeypatch):
    monkeypatch.setattr(completion, "CONFIDENT_FROM", 0)
    assert [hop.relation for hop in library.connect(unread, "Bo Lind", NORWAY).paths[0].hops] == ["P27"]
    for other in ("Cy Holm", "Quillmere"):
        assert library.connect(unread, "Bo Lind", other) == Connection()


def test_a_path_that_exists_is_left_alone_and_a_struck_pair_is_not_rejoined(library):
    analysis = library.add(article_from_text("Microsoft engineer Tilda Varnhagen spoke on Monday."))
    (path,) = library.connect(analysis, "Varnhagen", "Microsoft").paths
    assert path.hops[0].origin == "text"
    library.judge(analysis, path.hops[0], "rejected")
    assert library.connect(analysis, "Varnhagen", "Microsoft") == Connection()


def test_an_evaluated_system_predicts_as_the_product_does(library, unread, models):
    with Library(library.path, systems(models)[PRODUCT]) as evaluated:
        assert evaluated.connect(unread, "Bo Lind", NORWAY) == library.connect(unread, "Bo Lind", NORWAY)


def test_the_commands_print_suggestions_best_first(library, tmp_path, monkeypatch, capsys, models):
    monkeypatch.setattr(Library, "models", models)
    (tmp_path / "story.txt").write_text(NOVELIST)
    assert main(["suggest", str(tmp_path / "story.txt"), "Varnhagen", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)["suggestions"]
    assert {(each["relation"], each["tail"], each["label"]) for each in printed} == {
        ("P27", NORWAY, "Norway"),
        ("P106", WRITER, "writer"),
    }
    assert 1 > printed[0]["confidence"] >= printed[1]["confidence"] >= 0.5
    assert main(["suggest", str(tmp_path / "story.txt"), "Nobody"]) == 1
    assert capsys.readouterr().err == "No name 'Nobody' was found in this article.\n"

    library.add(article_from_text(NOVELIST))
    assert main(["who-else", "Writer", "--library", str(library.path)]) == 0
    assert capsys.readouterr().out.startswith("Tilda Varnhagen — occupation → writer  [Predicted · ")


def test_confirming_that_two_people_share_a_country_and_a_trade_does_not_connect_them(library):
    text = f"{NOVELIST}\n\nPrices rose.\n\nNorwegian novelist Osric Pellandine has died at 90."
    analysis = library.add(article_from_text(text))
    for name in ("Varnhagen", "Pellandine"):
        for suggestion in library.suggestions.of(analysis, name):
            library.suggestions.judge(suggestion, "confirmed")
    assert len(library.verdicts(analysis)) == 4
    paths = library.connect(replace(analysis, edges=()), "Varnhagen", "Pellandine").paths
    assert paths == ()
