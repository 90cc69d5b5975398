import gzip
import json
import socket
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import asdict
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from article_files import HEADLINE, PARAGRAPHS, TEXT, page, rss, saved
from newspath_engine.articles import FeedEntry, IsAFeed, limits, network, read_article, read_entry, read_feed
from newspath_engine.errors import NewspathError

BODY = escape("".join(f"<p>{text}</p>" for text in PARAGRAPHS))
LINK = "<link>https://courier.example/yard</link>"
WHOLE = f"<title>{HEADLINE}</title>{LINK}<content:encoded>{BODY}</content:encoded>"


@pytest.fixture
def entries(tmp_path):
    return lambda content: read_feed(saved(tmp_path, content)).entries


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("prolog", ["", '\n<?xml version="1.0" encoding="ISO-8859-1"?><!-- a > b -->'])
def test_full_text_survives_json_and_needs_no_fetch(tmp_path, encoding, prolog):
    dated = f"{WHOLE}<pubDate>Thu, 07 May 2015 23:30:00 -0800</pubDate>"
    path = saved(tmp_path, (prolog + rss(dated)).encode(encoding))
    with pytest.raises(IsAFeed):
        read_article(path)
    feed = read_feed(path)
    stored = FeedEntry(**json.loads(json.dumps(asdict(feed.entries[0]))))
    assert (feed.title, feed.entries) == ("The Courier", (stored,))
    assert stored.text
    article = read_entry(stored)
    assert (article.title, article.text, article.published) == (HEADLINE, TEXT, "2015-05-07")
    assert (article.publisher, article.address) == ("The Courier", "https://courier.example/yard")


def test_atom(entries):
    (entry,) = entries(
        '<feed xmlns="http://www.w3.org/2005/Atom"><title>Courier</title><link href="https://courier.example"/>'
        '<entry><id>tag:1</id><title type="html">A &amp;amp; &lt;b>B&lt;/b></title><link href="/yard"/>'
        "<updated>2015-05-09T00:00:00Z</updated></entry></feed>"
    )
    assert entry == FeedEntry("tag:1", "A & B", "https://courier.example/yard", "", "Courier", internal=True)


def test_teasers_are_not_taken_for_the_story(entries):
    teasers = [
        f"<description>{BODY}</description>",
        "<content:encoded>Delmar has bought a yard.</content:encoded>",
        f"<content:encoded>{BODY} Continue reading</content:encoded>",
        f"<content:encoded>{BODY} and then [&#8230;]</content:encoded>",
    ]
    found = entries(rss(*(f"<guid>{n}</guid>{LINK}{teaser}" for n, teaser in enumerate(teasers))))
    assert [entry.text for entry in found] == [""] * 4


def test_ids_are_unique_and_a_list_of_links_is_not_their_publisher(entries):
    items = [
        f"<guid>same</guid><link>https://{host}.example/a</link>" for host in ("courier", "other", "other")
    ]
    found = entries(rss(*items, channel="<title>Links</title><link>https://www.courier.example</link>"))
    assert len({entry.id for entry in found}) == 2
    assert [entry.publisher for entry in found] == ["Links", ""]


def test_a_feed_reads_no_local_file(entries, tmp_path):
    secret = saved(tmp_path, "Secret words.", "secret.txt")
    prolog = f'<!DOCTYPE rss [\n<!ENTITY x SYSTEM "{secret.as_uri()}">\n]>'
    links = [secret, secret.as_uri(), secret.name]
    found = entries(
        prolog
        + rss(*(f"<link>{link}</link><description>Roe {n} &x;</description>" for n, link in enumerate(links)))
    )
    assert [entry.address for entry in found] == [""] * 3
    assert not any("Secret" in read_entry(entry).text for entry in found)
    for link in links:
        with pytest.raises(NewspathError, match="empty"):
            read_entry(FeedEntry("1", "Stored", str(link)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (page(), "not an RSS"),
        ("<rss <", "damaged"),
        (rss(*[LINK] * 5001), "5,000 entries"),
        (rss("<a/>" * 200_000), "tags"),
    ],
    ids=["page", "damaged", "long", "tags"],
)
def test_refused_feeds(entries, content, cause):
    with pytest.raises(NewspathError, match=cause):
        entries(content)


def test_which_addresses_are_public():
    private = "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.9 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 :: ::1"
    private += " fe80::1%1 fd00::1 fec0::1 ::ffff:10.1.2.3 64:ff9b::a01:203 2002:a01:203::1 ::10.1.2.3"
    assert not list(filter(network.is_public, private.split()))
    assert all(map(network.is_public, ["11.22.33.44", "2a00::1", "64:ff9b::b16:212c"]))


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        reply = self.server.replies[self.path]
        if callable(reply):
            with suppress(OSError):
                reply(self.wfile)
            return
        moved = isinstance(reply, str) and reply.startswith("http")
        self.send_response(302 if moved else 200)
        if moved:
            self.send_header("Location", reply)
        if isinstance(reply, bytes):
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(reply if isinstance(reply, bytes) else reply.encode())

    def log_message(self, *args):
        pass


@contextmanager
def serving(host):
    try:
        server = ThreadingHTTPServer((host, 0), Site)
    except OSError:
        pytest.skip(f"{host} is not a loopback address here")
    with server:
        server.requested, server.replies = [], {"/story": page()}
        server.url = f"http://{host}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def inside(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serving("127.0.0.1") as server:
        yield server


@pytest.fixture
def outside(monkeypatch, inside):
    """A second loopback address stands in for the internet."""
    real = network.is_public
    monkeypatch.setattr(network, "is_public", lambda address: address == "127.0.0.2" or real(address))
    with serving("127.0.0.2") as server:
        yield server


def entry_from(server, link):
    server.replies["/feed"] = rss(f"<link>{link}</link><dc:date>2015-05-07</dc:date>")
    return read_feed(f"{server.url}/feed").entries[0]


def test_an_entry_fetches_its_page(inside, outside):
    outside.replies["/moved"] = f"{outside.url}/story"
    for server, path in ((inside, "/story"), (outside, "/moved")):
        article = read_entry(entry_from(server, path))
        assert (article.text, article.published, article.publisher) == (TEXT, "2015-05-07", "The Courier")
        assert article.address == f"{server.url}/story"


def test_the_internet_cannot_lead_inside(inside, outside, entries):
    story = f"{inside.url}/story"
    outside.replies["/moved"] = story
    attempts = [
        lambda: read_entry(entry_from(outside, story)),
        lambda: read_entry(entry_from(outside, story.replace("127.0.0.1", "localhost"))),
        lambda: read_entry(entry_from(outside, "/moved")),
        lambda: read_entry(entries(rss(f"<link>{story}</link>"))[0]),
        lambda: read_feed(f"{outside.url}/moved"),
        lambda: read_article(f"{outside.url}/moved"),
    ]
    for attempt in attempts:
        with pytest.raises(NewspathError, match="private network"):
            attempt()
    assert inside.requested == []


def test_a_private_feed_opens_only_its_own_server(inside, outside):
    outside.replies["/back"] = f"{inside.url}/story"
    with serving("127.0.0.1") as neighbour:
        for link in (f"{neighbour.url}/story", f"{outside.url}/back"):
            with pytest.raises(NewspathError, match="private network"):
                read_entry(entry_from(inside, link))
    assert (neighbour.requested, set(inside.requested)) == ([], {"/feed"})


def test_a_name_that_changes_its_address_is_judged_by_the_connection(inside, outside, monkeypatch):
    answers, resolve = iter(["127.0.0.2", "127.0.0.1"]), socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **more: resolve(next(answers), *rest, **more))
    with pytest.raises(NewspathError, match="private network"):
        read_entry(FeedEntry("1", "", f"http://courier.example:{inside.server_port}/story"))
    assert (inside.requested, list(answers)) == ([], [])


def test_a_proxy_may_be_private_but_is_not_asked_for_private_pages(inside, outside, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", inside.url)
    story = f"{outside.url}/story"
    inside.replies[story] = page()
    assert read_entry(FeedEntry("1", "", story)).text == TEXT
    with pytest.raises(NewspathError, match="private network"):
        read_entry(FeedEntry("1", "", f"{inside.url}/story"))
    assert inside.requested == [story]


def test_an_entry_cannot_subscribe_the_user_to_another_feed(inside):
    with pytest.raises(NewspathError, match="another feed") as refusal:
        read_entry(entry_from(inside, "/feed"))
    assert not isinstance(refusal.value, IsAFeed)


def test_a_page_cannot_claim_another_sites_address(inside):
    inside.replies["/copy"] = gzip.compress(
        page('<link rel="canonical" href="https://courier.example/a">').encode()
    )
    assert read_article(f"{inside.url}/copy").address == f"{inside.url}/copy"


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\nRoe won"])
def test_a_dripping_server_is_cut_off(inside, monkeypatch, opening):
    def drip(file):
        file.write(opening)
        while True:
            file.write(b"a")
            time.sleep(0.02)

    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.5)
    inside.replies["/slow"] = drip
    with pytest.raises(NewspathError, match="too long"):
        read_article(f"{inside.url}/slow")


def test_only_what_came_wholly_from_the_open_web_is_not_internal(inside, outside, entries):
    story = f"{outside.url}/story"
    inside.replies["/signed"], outside.replies["/bare"] = story, "Roe won the race."
    for url in (f"{inside.url}/story", f"{inside.url}/signed", story.replace("//", "//desk:secret@")):
        assert read_article(url).internal
    assert not read_article(story).internal
    # A private list of public pages gives public pages, unless its own words end up in the article.
    assert not read_entry(entry_from(inside, story)).internal
    assert read_entry(entry_from(inside, f"{outside.url}/bare")).internal
    whole = rss(f"<link>{story}</link><content:encoded>{'Roe won the race. ' * 40}</content:encoded>")
    inside.replies["/whole"] = outside.replies["/whole"] = whole
    feeds = [read_feed(f"{server.url}/whole").entries for server in (outside, inside)] + [entries(whole)]
    assert [read_entry(entry).internal for (entry,) in feeds] == [False, True, True]


def test_a_name_that_only_the_proxy_knows_may_be_on_the_intranet(inside, monkeypatch):
    def resolve(host, *rest, real=socket.getaddrinfo, **more):
        if host != "127.0.0.1":
            raise socket.gaierror
        return real(host, *rest, **more)

    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", inside.url)
    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    inside.replies["http://wiki.courier.example/draft"] = page()
    assert read_article("http://wiki.courier.example/draft").internal
