"""What the engine does for the window's sake, without a window."""

import pytest

from desk_helpers import keep, without_models
from helpers import write_pack
from newspath_engine import Query
from newspath_engine.library.searching.excerpts import excerpts


@pytest.fixture
def desk(tmp_path):
    yield from without_models(tmp_path)


def test_excerpts_are_the_sentences_that_matched_or_else_the_opening(desk):
    keep(desk, "Harbour news\n\nThe tide rose. [Daniel Craig] sailed. Nobody was sailing at noon. Rain fell.")

    def shown(query):
        return [(e.text, e.words) for e in excerpts(desk, query, desk.search.find(query)[0], most=2)]

    assert shown(Query("sail")) == [
        ("Daniel Craig sailed.", ("sailed",)),
        ("Nobody was sailing at noon.", ("sailing",)),
    ]
    assert shown(Query(entities=("Daniel Craig",))) == [("Daniel Craig sailed.", ("Daniel Craig",))]
    assert shown(Query("harbour")) == [("The tide rose.", ()), ("Daniel Craig sailed.", ())]


@pytest.mark.parametrize(("position", "joins"), [("chairperson", False), ("Mayor of Delmar", True)])
def test_a_shared_office_is_a_route_but_a_shared_job_title_is_not(desk, tmp_path, position, joins):
    entities = [("a", "Ana Roe", ""), ("b", "Bo Lind", ""), ("p", position, "")]
    desk.import_graph(write_pack(tmp_path / "pack", entities, [("a", "P39", "p"), ("b", "P39", "p")]))
    assert bool(desk.connections.between("a", "b")) == joins
    assert desk.connections.between("a", "p")
