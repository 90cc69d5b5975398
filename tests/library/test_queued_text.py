"""Pasted text in the queue, and articles that the queue must get past."""

from helpers import UNKNOWNS
from newspath_engine import article_from_text
from newspath_engine.linking import crowding


def test_pasted_text_waits_in_the_queue_and_is_erased_from_its_backups(library):
    article = article_from_text(UNKNOWNS)
    library.inbox.put_text(article)
    backup = library.backups.make()
    assert b"Quillmere" in backup.path.read_bytes()
    (item,) = library.inbox.work()
    assert library.open(item.article).article == article

    library.holdings.erase(item.article)
    assert b"Quillmere" not in backup.path.read_bytes() + library.path.read_bytes()


def test_a_text_with_too_many_names_fails_alone(library, monkeypatch):
    monkeypatch.setattr(crowding, "MAX_ENTITIES", 2)
    for text in ("Ana Roe spoke.", UNKNOWNS):
        library.inbox.put_text(article_from_text(text))
    failed, added = library.inbox.work()
    assert (failed.state, added.state) == ("failed", "added") and "more than 2 entities" in failed.message
