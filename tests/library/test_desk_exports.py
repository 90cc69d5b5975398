import csv
from itertools import combinations

import networkx as nx
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

from desk_helpers import hop_of, keep, said, without_models
from newspath_engine import NewspathError
from newspath_engine.library.web.layout import LABEL_SIZE, NODE_SIZE, lay_out

desk = pytest.fixture(without_models)

ODD = '=1+1 <script>#panic("x") & *Co*'


@pytest.fixture
def story(desk):
    text = f"Port news\n\n[Жанна Ρόη:PER] founded [Delmar]. [Delmar] sued [{ODD}]. [Delmar] met [Wrongco]."
    edges = ("Delmar", "P112", "Жанна Ρόη"), ("Delmar", "sued", ODD), ("Delmar", "befriended", "Wrongco")
    analysis = keep(
        desk, text, *edges, published="2024-03-01", address="javascript:alert(1)", source="/tips/me.txt"
    )
    desk.judge(analysis, hop_of(desk, analysis, 0), "confirmed", note="Seen in the\x0b register.")
    desk.judge(analysis, hop_of(desk, analysis, 2), "rejected")
    return analysis


def test_the_html_report_keeps_guesses_apart_and_text_as_text(desk, story, tmp_path):
    desk.exports.article(story, tmp_path / "r.html")
    page = html.fromstring((tmp_path / "r.html").read_bytes())
    assert page.xpath("//section[@class='confirmed']//b/text()") == ["Delmar was founded by Жанна Ρόη"]
    assert page.xpath("//section[@class='guess']//b/text()") == [f"Delmar sued {ODD}"]
    assert page.xpath("//script | //@src | //@href[not(starts-with(., '#'))]") == []
    assert "befriended" not in page.text_content()
    assert "/tips" not in page.text_content()


def test_the_pdf_and_pictures_hold_the_names(desk, story, tmp_path):
    for suffix in ("pdf", "svg", "PNG"):
        desk.exports.map(desk.maps.joining(["Жанна Ρόη", ODD], story), tmp_path / f"m.{suffix}")
    text = pypdfium2.PdfDocument(tmp_path / "m.pdf")[0].get_textpage().get_text_range()
    assert "Delmar was founded by Жанна Ρόη" in text
    assert f"Delmar sued {ODD}" in text
    assert ODD in etree.parse(tmp_path / "m.svg").xpath("//*[local-name()='title']/text()")
    assert (tmp_path / "m.PNG").read_bytes().startswith(b"\x89PNG")


def test_tables_mark_the_facts_and_hold_no_formula(desk, story, tmp_path):
    desk.exports.edges(tmp_path / "e.csv")
    rows = list(csv.DictReader((tmp_path / "e.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["tail_label"], row["fact"], row["published"]) for row in rows] == [
        ("Жанна Ρόη", "True", "2024-03-01"),
        (f"'{ODD}", "False", "2024-03-01"),
    ]
    desk.exports.edges(tmp_path / "e.graphml", guesses=False)
    graph = nx.read_graphml(tmp_path / "e.graphml")
    assert [(graph.nodes[tail]["label"], data["fact"]) for _, tail, data in graph.edges(data=True)] == [
        ("Жанна Ρόη", True)
    ]


def test_a_route_is_copied_with_its_doubts_and_sources(desk, story):
    (route,) = desk.connections.between("Жанна Ρόη", ODD)
    assert desk.exports.sentence(route) == (
        f"Delmar was founded by Жанна Ρόη [1]; and Delmar sued {ODD} (inferred, 80%, not confirmed) [1].\n"
        "[1] “Port news”, 2024-03-01"
    )


def test_a_map_names_what_it_cannot_join(desk, story):
    joined = desk.maps.joining(["Жанна Ρόη", "Delmar", "Wrongco"])
    assert said(joined.edges) == [("Delmar", "founded by", "Жанна Ρόη")]
    assert [node.label for node in joined.unconnected] == ["Wrongco"]


def test_an_article_without_names_still_exports(desk, tmp_path):
    analysis = keep(desk, "Nothing happened.")
    for suffix in ("html", "pdf", "svg", "png", "csv", "graphml"):
        desk.exports.article(analysis, tmp_path / f"a.{suffix}")
        assert (tmp_path / f"a.{suffix}").stat().st_size


def test_a_refused_export_leaves_every_file_as_it_was(desk, tmp_path):
    (tmp_path / "page.html").write_text("the original")
    analysis = keep(desk, "[Delmar] grew.", source=str(tmp_path / "page.html"))
    (tmp_path / "link.csv").symlink_to(desk.path)
    (tmp_path / "folder.csv").mkdir()
    before = set(tmp_path.iterdir())
    causes = {
        "link.csv": "library itself",
        "page.html": "came from",
        "folder.csv": "cannot be written",
        "no/a.csv": "cannot be written",
        "a.doc": "must end in",
    }
    for name, cause in causes.items():
        with pytest.raises(NewspathError, match=cause):
            desk.exports.article(analysis, tmp_path / name)
    assert set(tmp_path.iterdir()) == before
    assert (tmp_path / "page.html").read_text() == "the original"


@settings(max_examples=30)
@given(
    st.lists(st.integers(0, 99), max_size=14),
    st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99)), max_size=3),
)
def test_no_box_or_label_of_a_map_overlaps_another(parents, extra):
    count = len(parents) + 1
    joined = [(child, parent % child) for child, parent in enumerate(parents, 1)] + [
        (a % count, b % count) for a, b in extra
    ]
    pairs = sorted({(str(min(pair)), str(max(pair))) for pair in joined if pair[0] != pair[1]})
    places = lay_out([str(number) for number in range(count)], pairs)
    boxes = [(place, NODE_SIZE) for place in places.values()]
    boxes += [([(places[a][axis] + places[b][axis]) / 2 for axis in (0, 1)], LABEL_SIZE) for a, b in pairs]
    for (one, size), (other, other_size) in combinations(boxes, 2):
        assert any(abs(one[axis] - other[axis]) >= (size[axis] + other_size[axis]) / 2 for axis in (0, 1))
