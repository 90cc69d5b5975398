"""The choice of a device and the way back from one, tried without a GPU."""

import json
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import torch

from helpers import UNKNOWNS
from newspath_engine import Library, article_from_text, read_article
from newspath_engine.library.models import Models
from newspath_engine.library.requests import answer_lines
from newspath_engine.models.bert import Bert
from newspath_engine.models.device import CPU, best_device
from newspath_resources import FIRST_SAMPLE

SHORT = "Ana Roe founded Delmar. Delmar bought Halden Mills in May."


def gist(analysis):
    """Without the edges that are too weak to be shown."""
    return (
        [(mention.start, mention.end, mention.entity) for mention in analysis.mentions],
        {frozenset((edge.head, edge.tail)) for edge in analysis.edges if edge.link > 0.5},
    )


@pytest.mark.parametrize(
    ("cuda", "mps", "chosen"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")]
)
def test_a_gpu_is_chosen_where_there_is_one(monkeypatch, caplog, cuda, mps, chosen):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    assert best_device().type == chosen
    assert not caplog.messages


def test_the_cpu_can_be_asked_for(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setenv("NEWSPATH_DEVICE", "CPU")
    assert best_device() == CPU


@pytest.mark.parametrize(("device", "together"), [("mps", False), ("cpu", True)])
def test_only_the_cpu_takes_two_jobs_at_once(device, together):
    def meet():
        with suppress(threading.BrokenBarrierError):
            both.wait(30 if together else 0.2)

    models, both = Models(), threading.Barrier(2)
    models.device = torch.device(device)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(models.run, [meet, meet]))
    assert both.broken != together


def test_a_driver_that_does_not_start_is_one_line(monkeypatch, caplog, recwarn):
    monkeypatch.setattr(
        torch.cuda, "is_available", lambda: warnings.warn("CUDA initialization", stacklevel=1)
    )
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    assert best_device() == CPU
    assert caplog.messages == ["The GPU's driver does not work, so the models run on the CPU."]
    assert not recwarn


def test_a_gpu_that_takes_no_model_gives_way_to_the_cpu(tmp_path, library, caplog):
    models, article = Models(), article_from_text(SHORT)
    models.device = torch.device("cuda", 99)
    with Library(tmp_path / "other.sqlite", models) as other:
        assert gist(other.add(article)) == gist(library.analyse(article))
    assert caplog.messages == ["The GPU or its driver failed, so the models now run on the CPU."]
    assert models.device_name == "CPU"


@pytest.mark.parametrize("part", ["reader", "finder"])
def test_a_gpu_that_runs_out_of_memory_midway_gives_way_to_the_cpu(tmp_path, models, caplog, part):
    class Exhausted:
        def __getattr__(self, _):
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB")

    failing = Models()
    failing.device = torch.device("cuda")
    failing.encoder, failing.tagger, failing.reader = models.encoder, models.tagger, models.reader
    setattr(failing, part, Exhausted())
    with Library(tmp_path / "other.sqlite", failing) as library:
        found = library.connect(library.add(article_from_text(SHORT)), "Ana Roe", "Halden Mills")
    assert found.paths[0].labels == ("Ana Roe", "Delmar", "Halden Mills")
    assert caplog.messages == ["The GPU ran out of memory, so the models now run on the CPU."]


def test_a_fault_on_the_cpu_is_not_hidden():
    models = Models()
    models.device = CPU
    with pytest.raises(RuntimeError, match="cannot be multiplied"):
        models.run(lambda: torch.ones(2, 3) @ torch.ones(2, 3))


def test_half_precision_as_on_a_gpu_matches_the_cpu(library, monkeypatch):
    article = article_from_text(SHORT)
    wanted = library.analyse(article)
    monkeypatch.setattr(Bert, "hasten", Bert.half)
    halved = Models()
    halved.encoder._bert.half()
    assert halved.reader._network.bert.words.dtype == torch.float16
    found = halved.analyse(article, library.graph)
    assert gist(found) == gist(wanted) and len(gist(found)[1]) == 2


@pytest.mark.parametrize("part", ["tagger", "reader"])
def test_an_overflow_on_a_gpu_is_not_taken_for_an_empty_article(library, models, monkeypatch, caplog, part):
    article, failing = article_from_text(SHORT), Models()
    wanted = library.analyse(article)
    with monkeypatch.context() as patched:
        patched.setattr(Bert, "hasten", Bert.half)
        (failing.tagger._bert if part == "tagger" else failing.reader._network.bert).norm.weight.mul_(1e5)
    for name in {"encoder", "tagger", "reader"} - {part}:
        setattr(failing, name, getattr(models, name))
    failing.device = torch.device("cuda")
    assert gist(failing.analyse(article, library.graph)) == gist(wanted)
    assert len(caplog.messages) == 1 and failing.device == CPU


def test_articles_read_together_come_out_as_they_do_alone(library):
    articles = [article_from_text(SHORT), read_article(FIRST_SAMPLE), article_from_text(UNKNOWNS)]
    library.add(articles[0])
    assert list(map(gist, library.analyse_all(articles))) == [gist(library.analyse(a)) for a in articles]


@pytest.mark.parametrize("odd", ["{", "null", '{"text": ""}', '{"text": 3}'])
def test_requests_answered_together_keep_their_order_and_their_own_errors(library, odd):
    given = [{"start": 0, "end": 3, "entity": "x"}]
    lines = [json.dumps({"id": 1, "text": SHORT}), odd, json.dumps({"text": SHORT, "mentions": given})]

    def replies(together):
        answered = answer_lines(library, lines, together=together)
        return [reply.get("error") or [m["entity"] for m in reply["mentions"]] for reply in answered]

    first, error, last = replies(together=16)
    assert [first, error, last] == replies(together=1)
    assert len(first) == 4 and isinstance(error, str) and last == ["x"]
