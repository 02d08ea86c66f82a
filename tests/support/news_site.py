"""A loopback imitation of the Gleaner, which also stands in for the other sources and the Wayback Machine.

Its pages are model-written in the structure of the saved ones. No real robots.txt, sitemap, listing in the
current layout or reply of the Wayback Machine was available: those follow published descriptions.
"""

import datetime as dt
import json
import re
import threading
import time
from contextlib import suppress
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import pytest

from geoparser.document import JAMAICA

GLEANER = "https://jamaica-gleaner.com"
FEED_LENGTH = 10
PAGE_LENGTH = 8
SIDEBAR = '<a href="/article/sports/20200101/x">Triple murder in August Town</a>'


def drupal_11(title, paragraphs, published, author="Ann Example/Staff Reporter", canonical="", premium=False):
    data = {
        "@type": "Article",
        "headline": f"{title} ",
        "datePublished": published.isoformat(),
        "author": {"name": author},
        "isAccessibleForFree": not premium,
    }
    settings = {"gleanerPianoFields": {"premium": str(int(premium)), "content": "c3Vic2NyaWJlcnM="}}
    body = f'<div class="article--body"><div>{_paragraphs(paragraphs)}</div></div>'
    linked_data = json.dumps(data).replace("<", "\\u003c")
    return f"""<!DOCTYPE html><html><head><meta charset="utf-8"><link rel="canonical" href="{canonical}">
<meta name="description" content="{escape(paragraphs[0] if paragraphs else "")}">
<title>{escape(title)} | Jamaica Gleaner</title><script type="application/ld+json">{linked_data}</script>
<script type="application/json" data-drupal-selector="drupal-settings-json">{json.dumps(settings)}</script>
</head><body><main><h1 class="article--title">{escape(title)} </h1>{"" if premium else body}
<div>Loading article...</div><section class="article--sidebar">{SIDEBAR}</section></main></body></html>"""


def drupal_7(title, paragraphs, published, author="Ann Example/Staff Reporter", canonical=""):
    newsletter = '<div class="jg-newsletter-sign-up"><h2>Newsletters</h2><p>Get them by e-mail.</p></div>'
    return f"""<!DOCTYPE html><html><head><link rel="canonical" href="{canonical}">
<meta property="article:published_time" content="{published.isoformat()}"></head>
<body class="one-sidebar"><header>Fri | Sep 29, 2023</header><h1 class="title">{escape(title)}</h1>
<a class="author-term">{author}</a><div class="article-content">{_paragraphs(paragraphs[:1])}{newsletter}
{_paragraphs(paragraphs[1:])}<p><i>ann.example@gleanerjm.com</i></p></div>
<div class="sidebar">{SIDEBAR}</div></body></html>"""


def rss(items):
    """`items` holds (link, datetime) pairs."""
    entries = "".join(
        f"<item><title>News</title><link>{escape(link)}</link><pubDate>{format_datetime(at)}</pubDate></item>"
        for link, at in items
    )
    return f'<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel>{entries}</channel></rss>'


def sitemap(links, kind="url"):
    root = "urlset" if kind == "url" else "sitemapindex"
    entries = "".join(f"<{kind}><loc>{escape(link)}</loc></{kind}>" for link in links)
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def reply(body="", status=200, **headers):
    """A route. Write a header's hyphens as underscores."""
    content = body.encode() if isinstance(body, str) else body

    def respond(request):
        request.send_response(status)
        for name, value in ({"Content_Length": len(content)} | headers).items():
            request.send_header(name.replace("_", "-"), str(value))
        request.end_headers()
        request.wfile.write(content)

    return respond


def in_turn(*routes):
    """A route that answers as each of `routes` does, and from then on as the last."""
    remaining = list(routes)
    return lambda request: (remaining.pop(0) if remaining[1:] else remaining[0])(request)


def _paragraphs(texts):
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


class Visit(NamedTuple):
    path: str
    at: float
    agent: str


class NewsSite:
    """`routes` maps a path and query to a page or a function of the request, and overrides what is built in.

    The Gleaner is at the root; the others are under /observer, /star, /jis and /wayback.
    """

    def __init__(self):
        self.routes = {"/robots.txt": "User-agent: *\nDisallow: /admin/\n"}
        self.listed = {}  # path -> time of publication
        self.captures = {}  # original address -> (timestamp, page)
        self.visits = []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.visits.append(Visit(self.path, time.monotonic(), self.headers["User-Agent"]))
                route = site._route(self.path)
                with suppress(ConnectionError):
                    (route if callable(route) else reply(route))(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def environment(self):
        """Settings that keep every request on this server, with no pause between them."""
        others = ("observer", "star", "jis", "wayback")
        mirrors = {f"YAADMAP_MIRROR_{name.upper()}": f"{self.url}/{name}" for name in others}
        return mirrors | {"YAADMAP_MIRROR_GLEANER": self.url, "YAADMAP_PACE": "0", "no_proxy": "127.0.0.1"}

    def add_article(self, title, paragraphs, published=None, *, layout=drupal_11, listed=True, **options):
        """Returns its canonical address. `published` may be a date, a datetime or ISO text."""
        published = dt.datetime.fromisoformat(str(published or dt.datetime.now(JAMAICA))).replace(
            microsecond=0
        )
        published = published if published.tzinfo else published.replace(tzinfo=JAMAICA)
        slug = "-".join(re.findall(r"[a-z0-9]+", title.lower()))
        path = f"/article/{options.pop('section', 'news')}/{published.astimezone(JAMAICA):%Y%m%d}/{slug}"
        self.routes[path] = layout(title, paragraphs, published, canonical=GLEANER + path, **options)
        if listed:
            self.listed[path] = published
        return GLEANER + path

    def add_saved_pages(self, shared):
        """Serve the real saved articles, and list the Gleaner's. Returns what they are expected to hold."""
        lines = (shared / "sites/expected.jsonl").read_text("utf-8").splitlines()
        expected = [json.loads(line) for line in lines]
        for page in expected:
            path = urlsplit(page["canonical_url"]).path
            on_gleaner = page["file"].startswith("gleaner")
            self.routes[path if on_gleaner else f"/observer{path}"] = (
                shared / "sites" / page["file"]
            ).read_bytes()
            if on_gleaner:
                self.listed[path] = dt.datetime.fromisoformat(page["published"])
        return expected

    def visited(self, part):
        return [visit for visit in self.visits if part in visit.path]

    def _route(self, address):
        if address in self.routes:
            return self.routes[address]
        parts = urlsplit(address)
        query = {name: values[0] for name, values in parse_qs(parts.query).items()}
        newest = sorted(self.listed, key=self.listed.get, reverse=True)
        if parts.path in ("/feed/rss.xml", "/feed/news.xml"):
            return rss(
                (f"http://jamaica-gleaner.com{path}", self.listed[path]) for path in newest[:FEED_LENGTH]
            )
        if parts.path == "/news":
            rows = newest[int(query.get("page", 0)) * PAGE_LENGTH :][:PAGE_LENGTH]
            links = (
                f'<a href="{path}">Story</a><a href="{GLEANER}{path}#disqus_thread">0</a>' for path in rows
            )
            return "".join(f'<div class="views-row">{link}</div>' for link in links)
        if parts.path == "/wayback/cdx/search/cdx":
            return self._index(query)
        for original, (timestamp, page) in self.captures.items():
            if address == f"/wayback/web/{timestamp}id_/{original}":
                return page
        return reply("<h1>Page not found</h1>", 404)

    def _index(self, query):
        rows = [
            [timestamp, original]
            for original, (timestamp, _) in sorted(self.captures.items())
            if re.sub(r"https?://(www\.)?|:80", "", original).startswith(query["url"])
            and query.get("from", "0") <= timestamp[:6] <= query.get("to", "9")
        ]
        start = int(query.get("resumeKey", 0))
        end = start + int(query["limit"])
        more = [[], [str(end)]] if rows[end:] else []
        return json.dumps([query["fl"].split(","), *rows[start:end], *more] if rows else [])


@pytest.fixture
def news_site(monkeypatch):
    with NewsSite() as site:
        for name, value in site.environment.items():
            monkeypatch.setenv(name, value)
        yield site
