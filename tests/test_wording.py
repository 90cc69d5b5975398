import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from desk_helpers import hop_of, keep, without_models
from newspath.wording import origin_line
from newspath_engine.graph.hop import Report
from newspath_engine.library.requests import _hop_json

desk = pytest.fixture(without_models)
FILM = "[Martin Campbell] married [Rachel Weisz]"
EDGE = ("Martin Campbell", "married", "Rachel Weisz")


def shown(library, analysis):
    (edge,) = library.maps.edges(analysis)
    return edge.hop


@pytest.fixture
def disputed(desk):
    for title, published, verdict in (("Yes", "2015-05-07", "confirmed"), ("No", "1969-01-02", "rejected")):
        analysis = keep(desk, f"{title}\n\n{FILM}.", EDGE, published=published)
        desk.judge(analysis, hop_of(desk, analysis), verdict)
    return keep(desk, f"{FILM} today.", EDGE)


def test_an_edge_rejected_in_one_article_and_confirmed_in_another_shows_both(desk, disputed):
    assert origin_line(shown(desk, disputed)).endswith(
        " in “Yes” (7 May 2015) · inferred at 80% · you rejected it in “No” (2 Jan 1969)"
    )
    (read,) = desk.stories.knowledge(disputed).judged([hop_of(desk, disputed)])
    assert origin_line(read) == (
        "Inferred from the text · 80% · you rejected it in “No” (2 Jan 1969)"
        " · you confirmed it in “Yes” (7 May 2015)"
    )


def test_a_confirmed_edge_says_how_it_began(desk):
    by_hand = desk.corrections.add_edge(keep(desk, f"{FILM}."), *EDGE)
    assert origin_line(shown(desk, by_hand)).endswith(" · added by hand")
    other = keep(desk, "[Delmar] and [Norvane] grew.", ("Delmar", "P749", "Norvane"))
    desk.judge(other, replace(hop_of(desk, other), origin="predicted", confidence=0.4), "confirmed")
    assert origin_line(shown(desk, other)).endswith(" · predicted at 40%")


def test_every_field_that_a_hop_can_have_is_documented(desk, disputed):
    hop = replace(shown(desk, disputed), source="a", period="b", rank="c", report=Report())
    manual = (Path(__file__).parent.parent / "docs" / "commands.md").read_text("utf-8")
    replies = manual[manual.index("## JSON") :]
    fields = set(re.findall(r'"(\w+)":', json.dumps(_hop_json(hop))))
    assert "others" in fields and [field for field in fields if f"`{field}`" not in replies] == []
