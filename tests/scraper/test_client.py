import gzip
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from geoparser.errors import InputError
from tests.support.news_site import GLEANER, NewsSite, in_turn, reply
from webapp.scraper.client import Client, FetchError, SiteClosedError
from webapp.scraper.settings import site_client
from webapp.scraper.single import fetch_article
from webapp.scraper.sources import SOURCES


def gaps(visits):
    return [later.at - earlier.at for earlier, later in pairwise(visits)]


def endless(opening, piece, pause=0.0):
    def respond(request):
        request.wfile.write(opening)
        while True:
            request.wfile.write(piece)
            time.sleep(pause)

    return respond


@pytest.fixture
def client():
    with Client(pace=0, max_seconds=0.5, max_bytes=100_000) as opened:
        yield opened


def test_it_names_itself_and_obeys_robots_even_after_a_redirect(site, client):
    site.routes["/moved"] = reply(status=302, Location="/admin/secret")
    for path in ("/admin/secret", "/moved"):
        with pytest.raises(FetchError, match=r"robots\.txt forbids"):
            client.get(site.url + path)
    assert [visit.path for visit in site.visits] == ["/robots.txt", "/moved"]
    assert all(visit.agent.startswith("YaadMap/") for visit in site.visits)


def test_nothing_is_asked_of_a_site_whose_robots_file_fails(site, client):
    site.routes["/robots.txt"] = reply(status=503)
    with pytest.raises(SiteClosedError):
        client.get(f"{site.url}/news")
    assert not site.visited("/news")


@pytest.mark.parametrize(
    ("pace", "rule", "interval"),
    [(None, "", 2), (None, "Crawl-delay: 1", 1), (0, "Crawl-delay: 9", 9), (5, "", 5)],
)
def test_the_pace_is_the_crawl_delay_else_two_seconds(site, pace, rule, interval):
    site.routes["/robots.txt"] = f"User-agent: *\nDisallow: /\n{rule}\n"
    with Client(pace=pace) as client, pytest.raises(FetchError):
        client.get(f"{site.url}/news")
    assert client.interval == interval


def test_requests_keep_the_crawl_delay_and_back_off(site, client):
    site.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.05\n"
    site.routes["/page"] = in_turn(reply(status=503), lambda hangs_up: None, reply("at last"))
    assert client.get(f"{site.url}/page").content == b"at last"
    assert all(gap >= least for gap, least in zip(gaps(site.visits), (0.05, 0.1, 0.2), strict=True))


@pytest.mark.parametrize("header", [lambda: 1, lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_is_waited_out(site, client, header):
    site.routes["/page"] = in_turn(reply(status=429, Retry_After=header()), reply("at last"))
    assert client.get(f"{site.url}/page").content == b"at last"
    assert gaps(site.visited("/page"))[0] >= 0.9


def test_a_second_long_retry_after_closes_the_site(site, client):
    site.routes["/page"] = reply(status=429, Retry_After=3600)
    for _ in range(2):
        with pytest.raises(FetchError, match="429"):
            client.get(f"{site.url}/page")
    with pytest.raises(SiteClosedError, match="60 more minutes"):
        client.get(f"{site.url}/news")
    assert len(site.visits) == 3


HOSTILE = {
    "503": (reply(status=503, Retry_After="soon"), "503"),
    "loop": (reply(status=302, Location="/page"), "redirects more than"),
    "broken redirect": (reply(status=302, Location="http://["), "not on the same site"),
    "endless redirect body": (
        endless(b"HTTP/1.0 302 x\r\nLocation: /page\r\n\r\n", b"x" * 999),
        "redirects more",
    ),
    "silence": (lambda request: time.sleep(2), "in time|took more"),
    "body trickle": (endless(b"HTTP/1.0 200 OK\r\n\r\n", b"x", 0.05), "took more than"),
    "header trickle": (endless(b"HTTP/1.0 200 OK\r\nX-Slow: ", b"x", 0.05), "took more than"),
    "declared huge": (reply("x", Content_Length=10**12), "larger than"),
    "endless": (endless(b"HTTP/1.0 200 OK\r\n\r\n", b"x" * 65536), "larger than"),
    "bomb": (
        reply(gzip.compress(gzip.compress(bytes(20_000_000))), Content_Encoding="gzip, gzip"),
        "larger than",
    ),
    "bad gzip": (reply("plain", Content_Encoding="gzip"), "could not be understood"),
    "cut off": (reply("half", Content_Length=100), "cut off"),
    "not HTTP": (lambda request: request.wfile.write(b"hello\r\n"), "without a reply"),
}


@pytest.mark.parametrize(("route", "reason"), HOSTILE.values(), ids=HOSTILE)
def test_a_hostile_reply_costs_only_its_page(site, client, route, reason):
    site.routes |= {"/page": route, "/next": "fine"}
    with pytest.raises(FetchError, match=reason):
        client.get(f"{site.url}/page")
    assert client.get(f"{site.url}/next").content == b"fine"


@pytest.mark.parametrize("target", ["{other}/x", "{other}\\@jamaica-gleaner.com/x", "//{host}/x"])
def test_a_redirect_to_another_host_is_not_followed(site, target):
    with NewsSite() as other, site_client(SOURCES["gleaner"]) as client:
        site.routes["/page"] = reply(status=302, Location=target.format(other=other.url, host=other.url[7:]))
        with pytest.raises(FetchError, match="not on the same site"):
            client.get(f"{GLEANER}/page")
    assert [visit.path for visit in (*other.visits, *site.visits)] == ["/robots.txt", "/page"]


def test_the_proxy_variables_are_honoured(site, client, monkeypatch):
    with NewsSite() as proxy:
        proxy.routes[f"{site.url}/page"] = "through the proxy"
        monkeypatch.setenv("http_proxy", proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert client.get(f"{site.url}/page").content == b"through the proxy"
    assert not site.visits


def test_one_article_is_fetched_by_any_of_its_addresses(site):
    url = site.add_article("Bus overturns", ["A bus overturned in Lucea."])
    article = fetch_article(url.replace("https://", "http://www.") + "#top")
    assert (article.url, article.text) == (url, "Bus overturns\n\nA bus overturned in Lucea.")


def test_only_articles_of_the_sources_are_fetched(site):
    for url, reason in {
        f"{site.url}/news": "Only articles from",
        GLEANER: "not the address",
        "x": "web",
    }.items():
        with pytest.raises(InputError, match=reason):
            fetch_article(url)
    assert not site.visits


@pytest.mark.parametrize("variable", ["YAADMAP_PACE", "YAADMAP_TIMEOUT", "YAADMAP_MIRROR_GLEANER"])
def test_a_bad_setting_is_named(monkeypatch, variable):
    monkeypatch.setenv(variable, "-1")
    with pytest.raises(InputError, match=variable):
        site_client(SOURCES["gleaner"])
