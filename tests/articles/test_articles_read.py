import gzip
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from newspath_engine.articles import limits, read_article
from newspath_engine.errors import NewspathError

HEADLINE = "Delmar buys a shipyard in Malmö"
FIRST = "Delmar has bought the oldest yard in Malmö from Ana Roe."
SECOND = "The firm will move its office to Jyväskylä next year."
TEXT = f"{HEADLINE}\n\n{FIRST}\n\n{SECOND}"
STORY = f"<article><h1>{HEADLINE}</h1><p>{FIRST}</p><p>{SECOND}</p></article>"


def page(body=STORY, charset="utf-8"):
    head = f'<meta charset="{charset}"><title>{HEADLINE} | The Courier</title>'
    return f"<!doctype html><html><head>{head}</head><body>{body}</body></html>"


@pytest.fixture
def read(tmp_path):
    def save_and_read(content, name="story.html"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_article(path)

    return save_and_read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_file(read, tmp_path, encoding):
    article = read(TEXT.replace("\n", "\r\n").encode(encoding), "story.txt")
    assert (article.title, article.text, article.warnings) == (HEADLINE, TEXT, ())
    assert article.source == str(tmp_path / "story.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text", ["Malmö", "Jyväskylä won.", "Señor Peña’s café", "It cost £5.", "“Åsa” — Zoë"]
)
def test_short_text_keeps_its_accents(read, text, encoding):
    assert read(text.encode(encoding), "story.txt").text == text


@pytest.mark.parametrize(
    "content",
    [
        page(),
        page(charset="iso-8859-1").encode("latin-1"),
        page(charset="iso-8859-1").encode("utf-8"),
        page(STORY.replace(" the ", "\r\n    the ")),
        page(f"<header><h1>The Courier</h1></header>{STORY}"),
        page(f"<article><p>{FIRST}</p><p>{SECOND}</p></article>"),
        page(f'<div class="cookie-banner"><p>We and our partners use cookies.</p></div>{STORY}'),
        STORY,
    ],
    ids=["plain", "latin-1", "wrong-charset", "wrapped", "logo", "no-h1", "banner", "fragment"],
)
def test_short_page_gives_each_paragraph_once(read, content):
    article = read(content)
    assert (article.title, article.text, article.warnings) == (HEADLINE, TEXT, ())


def test_rare_characters_do_not_change_the_encoding(read):
    text = f"{TEXT} 苯郎结链"
    assert read(text, "story.txt").text == text


def test_content_decides_the_format(read):
    assert read(page(), "story.txt").text == read(TEXT, "story.html").text == TEXT


@pytest.mark.parametrize("wrapper", ["article", "main", "div"])
def test_body_split_by_an_advert(read, wrapper):
    parts = [f"Part {number} of the report follows here. {FIRST} {SECOND}" for number in range(8)]
    first, second = ("".join(f"<p>{part}</p>" for part in half) for half in (parts[:4], parts[4:]))
    section = '<section class="article-body">{}</section>'.format
    advert = '<div class="ad"><a href="/buy">Buy now</a></div>'
    article = read(page(f"<{wrapper}>{section(first)}{advert}{section(second)}</{wrapper}>"))
    assert article.text.split("\n\n") == [HEADLINE, *parts]


@pytest.mark.parametrize(
    "body",
    [
        "<h1>Before you continue</h1><p>We and our partners use cookies to show you adverts.</p>",
        "<p>We and our partners use cookies.</p>"
        + "".join(f"<p>Purpose {n}: measure advertising and content performance.</p>" for n in range(12)),
        "<p>Please enable JavaScript to view this page.</p>",
        "<script>load()</script>",
    ],
    ids=["consent", "long-consent", "javascript", "blank"],
)
def test_page_without_a_story(read, body):
    with pytest.raises(NewspathError, match=r"No article.*paste"):
        read(page(body))


@pytest.mark.parametrize(
    "sentence",
    [
        "The regulator said that Delmar made it easier to accept all cookies than to refuse them.",
        "Most visitors chose “Accept all cookies”, the study found.",
        "Delmar will change how its customers manage privacy settings.",
        "Visitors agreed by clicking Accept, and would need to enable cookies to leave.",
    ],
)
def test_a_paragraph_that_reports_on_consent_forms_is_not_taken_for_one(read, sentence):
    assert sentence in read(page(STORY.replace("</article>", f"<p>{sentence}</p></article>"))).text


def test_story_about_cookies_is_kept(read):
    report = "Regulators fined Delmar over a banner that read “We and our partners use cookies”."
    assert report in read(page(f"<article><p>{report}</p></article>")).text


@pytest.mark.parametrize("notice", ["<p>{}</p>", '<div class="paywall"><button>{}</button></div>'])
def test_paywall_teaser_warns(read, notice):
    article = read(page(f"<article><p>{FIRST}</p>{notice.format('Subscribe to continue')}</article>"))
    assert article.text == f"{HEADLINE}\n\n{FIRST}"
    assert "paywall" in article.warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7\n1 0 obj", "damaged PDF"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (b"{\\rtf1 Oslo}", "RTF"),
        (b'<?xml version="1.0"?>\n<rss version="2.0">', "feed"),
        (bytes(range(128)) * 9, "binary"),
        (bytes(range(256)) * 9, "not text"),
        (b"a " * 150_000, "200,000"),
        (b"a" * (limits.MAX_BYTES + 1), "50 MB"),
        (b"<html>" + b"<p>a</p>" * 60_000, "elements"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refused_files(read, content, cause):
    with pytest.raises(NewspathError, match=cause):
        read(content, "story.txt")


def test_refused_paths(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("word/document.xml", "<w")
    for source, cause in [
        (tmp_path / "a.docx", "Word document"),
        (tmp_path, "folder"),
        (tmp_path / "missing.txt", "does not exist"),
        ("", "No file"),
        ("ftp://127.0.0.1/story", "Only http"),
        ("http://", "not a valid"),
    ]:
        with pytest.raises(NewspathError, match=cause):
            read_article(source)


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        if self.path == "/silent":
            time.sleep(0.5)
            return
        embeds = '<img src="/pixel"><script src="/script"></script><iframe src="/frame"></iframe>'
        status, headers, body = {
            "/story": (200, {"Content-Type": "text/html"}, page(STORY + embeds).encode()),
            "/moved": (302, {"Location": "/story"}, b""),
            "/loop": (302, {"Location": "/loop"}, b""),
            "/to-ftp": (302, {"Location": f"ftp://127.0.0.1:{self.server.server_port}/"}, b""),
            "/private": (403, {}, b""),
            "/pdf": (200, {}, b"%PDF-1.7"),
            "/huge": (200, {"Content-Length": "30000000"}, b""),
            "/packed": (200, {"Content-Encoding": "gzip"}, gzip.compress(b"a" * 200_000)),
            "/cut": (200, {"Content-Length": "500"}, b"Oslo"),
        }.get(self.path, (404, {}, b""))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.requested = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_url_is_followed_and_nothing_else_is_fetched(site):
    article = read_article(f"{site.url}/moved")
    assert (article.text, article.source) == (TEXT, f"{site.url}/moved")
    assert site.requested == ["/moved", "/story"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/missing", "404 Not Found"),
        ("/private", "403.*paste"),
        ("/loop", "redirects more than"),
        ("/to-ftp", "not a web page"),
        ("/pdf", "damaged PDF"),
        ("/huge", "larger than"),
        ("/packed", "larger than"),
        ("/cut", "cut short"),
    ],
)
def test_refused_urls(site, monkeypatch, path, cause):
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    with pytest.raises(NewspathError, match=cause):
        read_article(site.url + path)


def test_silent_server(site, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.1)
    with pytest.raises(NewspathError, match="too long"):
        read_article(f"{site.url}/silent")


def test_stopped_server(site):
    site.shutdown()
    site.server_close()
    with pytest.raises(NewspathError, match="could not be reached"):
        read_article(site.url)
