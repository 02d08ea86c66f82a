"""The client, against Wikipedia's saved replies and against imitations of those that none was saved of."""

import re

import pytest

from geoparser.errors import InputError
from geoparser.gazetteer.wikipedia import judge
from webapp.discovery.api import Lookup, Wikipedia, user_agent

LAGGED = {"error": {"code": "maxlag", "info": "Waiting for a database", "host": "db1", "lag": 7}}


class Waits(list):
    """A pacer that notes each wait and skips it."""

    def take_turn(self, site, interval):
        return 0

    def hold(self, site, seconds):
        self.extend([seconds] * bool(seconds))


@pytest.fixture
def waits():
    return Waits([0])


@pytest.fixture
def api(wikipedia, waits):
    with Wikipedia("editor@example.org", waits) as client:
        yield client


@pytest.fixture
def replay(wikipedia, rows):
    def replay(*names):
        saved = {row["name"]: row["reply"] for row in rows("api_replies")}
        wikipedia.script += [(200, {}, saved[name]) for name in names]
        return [saved[name] for name in names]

    return replay


def test_a_saved_chain_is_followed_to_its_end(api, wikipedia, replay):
    replies = replay(*(f"categorymembers_{number}_of_3" for number in (1, 2, 3)))
    assert len(list(api.members("Category:Disambiguation categories"))) == 1_274
    first, *later = wikipedia.requests
    assert later == [first | reply["continue"] for reply in replies[:2]]


def test_saved_coordinates_redirects_and_missing_pages_are_read(api, replay):
    replay("coordinates_batch", "redirect", "missing_page")
    assert [it.point[:2] for it in api.look_up(["London", "Paris"])] == [
        (51.50722222, -0.1275),
        (48.8567, 2.3522),
    ]
    assert list(api.look_up(["P = BPP problem"])) == [Lookup("BPP (complexity)", None, ("P = BPP problem",))]
    assert list(api.look_up(["Nothing"])) == []


def test_saved_wikitext_is_read_and_its_bands_are_no_places(api, replay):
    (reply,) = replay("generator_categorymembers_with_wikitext")
    titles = [page["title"] for page in reply["query"]["pages"].values() if page["ns"] == 0]
    pages = list(api.pages({title: Lookup(title, None, ()) for title in titles}))
    assert [page.title for page in pages] == titles
    assert all(page.first_sentence and not judge(page).is_place for page in pages)


def test_a_saved_error_is_reported(api, replay):
    replay("error_bad_coordinate")
    with pytest.raises(InputError, match="Invalid coordinate provided"):
        list(api.look_up(["Zed"]))


def test_every_request_follows_the_etiquette(api, wikipedia):
    found = {
        it.title: it for it in api.look_up([*wikipedia.articles, *(f"Zed {n}" for n in range(90)), "A|B"])
    }
    assert [page.title for page in api.pages(found)] == list(wikipedia.articles)
    assert max(len(asked["titles"].split("|")) for asked in wikipedia.requests) == 50
    for asked, headers in zip(wikipedia.requests, wikipedia.headers, strict=True):
        assert asked["maxlag"] == "5" and "A|B" not in asked["titles"]
        assert asked.get("colimit") == "max" or asked["rvslots"] == "main"
        assert "gzip" in headers["Accept-Encoding"]
        assert re.fullmatch(r"YaadMap/\S+ \(editor@example.org\) requests/\S+", headers["User-Agent"])


def test_a_point_that_comes_in_a_continuation_is_kept(api, wikipedia):
    found = {it.title: it.point for it in api.look_up(wikipedia.articles)}
    assert found["Tamarind Reach, Queens"][:2] == (40.7021, -73.7889)


def test_an_empty_batch_that_continues_is_not_the_end(api, wikipedia):
    empty = {"batchcomplete": "", "continue": {"cmcontinue": "0", "continue": "-||"}, "query": {}}
    wikipedia.script = [(200, {}, empty)]
    assert [it.title for it in api.members("Category:Tamarind Reach")] == ["Songs about tamarinds"]


def test_refusals_are_waited_out(api, wikipedia, waits):
    wikipedia.script = [
        (200, {"Retry-After": "1"}, LAGGED),
        (200, {"Retry-After": "40"}, LAGGED),
        (200, {}, {"error": {"code": "ratelimited"}}),
        (429, {"Retry-After": "9"}, b""),
    ]
    assert len(list(api.members("Category:Tamarind Reach"))) == 1
    assert waits[1:] == [5, 40, 20, 9]


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        ((200, {}, LAGGED), "too busy", 5),
        ((200, {"Retry-After": "3600"}, LAGGED), "too busy", 1),
        ((200, {}, {"continue": {"continue": "||"}}), "without end", 2),
        ((200, {}, b"<html>Sign in to this network</html>"), "no reply of its API", 1),
        ((200, {}, {"query": {"categorymembers": [7]}}), "no reply of its API", 1),
        ((403, {}, b""), "403 Forbidden", 1),
    ],
)
def test_trouble_ends_in_a_message_after_few_requests(api, wikipedia, reply, message, requests):
    wikipedia.script = [reply] * 20
    with pytest.raises(InputError, match=message):
        list(api.members("Category:Zed"))
    assert len(wikipedia.requests) == requests


@pytest.mark.parametrize("contact", ["", "me", "a@example.org\r\nCookie: x"])
def test_the_real_site_is_not_asked_without_a_contact(contact):
    with pytest.raises(InputError, match="--contact"):
        user_agent(contact, required=True)
