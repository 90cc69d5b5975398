"""An analyst's whole job in the window, from a folder of articles to a report."""

import shutil

from analyst import SHIFT, rows_of

from helpers import surfaces
from newspath.widgets.edges import EdgeCard
from newspath_resources import FIRST_SAMPLE

LATER = """\
---
date: 2012-10-23
publisher: The Courier
---
# A night at the pictures

The hostess was Tilda Varnhagen, who founded Quillmere Logistics. Varnhagen is married to Osric
Pellandine. Quillmere Logistics has sued Brantwick Freight.
"""


def test_add_review_correct_search_map_and_export(analyst, tmp_path):
    (news := tmp_path / "news").mkdir()
    shutil.copy(FIRST_SAMPLE, news / "1.txt")
    (news / "2.pdf").write_bytes(b"%PDF-1.7\n\x00\x01")
    (news / "3.md").write_text(LATER, "utf-8")
    shutil.copy(FIRST_SAMPLE, news / "4.txt")
    workspace = analyst.start(choice=None).wait().click("Stay offline").drop(news).wait().workspace
    assert [item.state for item in workspace.inbox.queue.list.items] == [
        "added",
        "failed",
        "added",
        "duplicate",
    ]
    assert "PDF" in analyst.click_row(workspace.inbox.queue.list, 1).workspace.inbox.queue.cause.text()

    queue = analyst.press("Ctrl+2").workspace.review.edges.list
    first, waiting = queue.items[0], queue.total
    analyst.press("N").enter("Checked with the studio").press("C", "U", "R", "Ctrl+Z")
    assert queue.total == waiting - 2
    with analyst.library() as library:
        standing = library.history.standing()
    assert [judged.verdict.kind for judged in standing] == ["confirmed", "unsure"]
    assert (standing[0].hop.key, standing[0].verdict.note) == (first.hop.key, "Checked with the studio")

    analyst.press("Ctrl+1").click_row(workspace.read.shelf.list, 0)
    assert workspace.read.masthead.credit.text() == "23 Oct 2012 · The Courier"
    analyst.right_click("Osric Pellandine").choose("Link to Another").enter("Eva Gre")
    assert surfaces(analyst.analysis)["Osric Pellandine"].label == "Eva Green"

    search = analyst.press("Ctrl+3").workspace.search
    analyst.enter("Martin Camp", search.form.path.anchor).enter("whose director").enter("cast member")
    assert search.form.path.sentence.text().endswith(
        "cast member of anything whose director is Martin Campbell"
    )
    assert rows_of(search.hits)[1].endswith("The Courier. Eva Green → Casino Royale → Martin Campbell")
    assert search.hits.total == 2 and analyst.shown(EdgeCard, search.why)

    analyst.press("Ctrl+1").click_row(workspace.read.shelf.list, 1)
    analyst.click_names("Rachel Weisz", "Eva Green", "Martin Campbell", "Ian Fleming", held=SHIFT)
    assert sum(item.node.chosen for item in workspace.read.map.view.nodes.values()) == 4
    analyst.press("Ctrl+E").name_file(tmp_path / "report")
    assert "How Rachel Weisz, Eva Green, Martin Campbell and" in (tmp_path / "report.html").read_text("utf-8")
