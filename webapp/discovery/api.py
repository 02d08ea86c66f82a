"""The MediaWiki API, asked by its rules: one request at a time, in batches, with maxlag and a contact."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from importlib.metadata import version
from itertools import islice
from typing import NamedTuple, Self

import msgspec

from geoparser.errors import InputError
from geoparser.gazetteer.wikipedia import Page, read_page
from geoparser.gazetteer.wikipedia.page import Point
from webapp.archive.proposals import SITE
from webapp.scraper.client import MAX_SECONDS, PATIENCE, Client, FetchError
from webapp.scraper.pacing import LocalPacer, Pacer
from webapp.scraper.settings import mirror_of, seconds_of

ADDRESS = f"{SITE}/w/api.php"
PACE = 1.0
MAX_TITLES = 50
MAX_CONTINUATIONS = 200
ATTEMPTS = 5
BUSY_SECONDS = 5.0  # the least wait that the API asks for after a refusal
ARTICLE, CATEGORY = 0, 14  # namespaces
_BUSY = ("maxlag", "ratelimited")
_MAX_BYTES = 30_000_000
_NOT_IN_TITLES = frozenset("#<>[]|{}")


class Member(msgspec.Struct):
    ns: int
    title: str


class _Coordinate(msgspec.Struct):
    lat: float
    lon: float
    globe: str = "earth"


class _Content(msgspec.Struct):
    wikitext: str = msgspec.field(name="*", default="")


class _Revision(_Content):
    slots: dict[str, _Content] = {}


class _Page(msgspec.Struct):
    title: str = ""
    ns: int = ARTICLE
    missing: str | None = None
    invalid: str | None = None
    coordinates: list[_Coordinate] = []
    revisions: list[_Revision] = []


class _Redirect(msgspec.Struct):
    source: str = msgspec.field(name="from")
    to: str


class _Query(msgspec.Struct):
    categorymembers: list[Member] = []
    pages: dict[str, _Page] = {}
    redirects: list[_Redirect] = []


class _Error(msgspec.Struct):
    code: str
    info: str = ""


class _Reply(msgspec.Struct):
    query: _Query = msgspec.field(default_factory=_Query)
    more: dict[str, str | int] | None = msgspec.field(name="continue", default=None)
    error: _Error | None = None


class Lookup(NamedTuple):
    """An article that exists."""

    title: str
    point: Point | None
    redirects: tuple[str, ...]  # the titles asked for that lead to it


class Wikipedia:
    def __init__(self, contact: str = "", pacer: Pacer | None = None) -> None:
        mirror, pace = mirror_of("wikipedia", SITE), seconds_of("YAADMAP_PACE")
        self._pacer = pacer or LocalPacer()
        self._client = Client(
            pace=PACE if pace is None else pace,
            max_bytes=_MAX_BYTES,
            max_seconds=seconds_of("YAADMAP_TIMEOUT") or 2 * MAX_SECONDS,
            obey_robots=False,  # robots.txt is for crawlers of the pages; the API has its own rules
            site=SITE,
            mirror=mirror,
            pacer=self._pacer,
            user_agent=user_agent(contact, required=mirror is None),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._client.__exit__(*details)

    def members(self, category: str) -> Iterator[Member]:
        """A category's articles and subcategories."""
        asked = {"list": "categorymembers", "cmtitle": category, "cmtype": "page|subcat", "cmlimit": "max"}
        for query in self._query(asked):
            yield from (member for member in query.categorymembers if member.ns in (ARTICLE, CATEGORY))

    def look_up(self, titles: Iterable[str]) -> Iterator[Lookup]:
        """Cheap, so that no text need be fetched for what is missing or lies abroad."""
        for batch in _batches(titles):
            points: dict[str, Point | None] = {}
            redirects: list[_Redirect] = []
            asked = {"prop": "coordinates", "colimit": "max", "coprop": "globe", "redirects": "1"}
            for query in self._query(asked | {"titles": batch}):
                redirects += query.redirects
                for page in _articles(query):
                    points[page.title] = points.get(page.title) or _point(page)
            for title, point in points.items():
                sources = dict.fromkeys(it.source for it in redirects if it.to == title)
                yield Lookup(title, point, tuple(sources))

    def pages(self, lookups: Mapping[str, Lookup]) -> Iterator[Page]:
        for batch in _batches(lookups):
            asked = {"prop": "revisions", "rvprop": "content", "rvslots": "main", "titles": batch}
            for query in self._query(asked):
                for found in _articles(query):
                    if found.revisions and found.title in lookups:  # the rest come in a continuation
                        revision = found.revisions[0]
                        page = read_page(found.title, revision.slots.get("main", revision).wikitext)
                        # Wikipedia also knows the points that its templates take from Wikidata.
                        yield replace(page, point=page.point or lookups[found.title].point)

    def _query(self, asked: Mapping[str, str]) -> Iterator[_Query]:
        more: Mapping[str, str | int] = {}
        for _ in range(MAX_CONTINUATIONS):
            reply = self._ask({"action": "query", "format": "json", "maxlag": 5, **asked, **more})
            yield reply.query
            if reply.more is None:
                return
            if reply.more == more:
                break
            more = reply.more
        raise InputError("Wikipedia's reply continues without end.")

    def _ask(self, parameters: Mapping[str, object]) -> _Reply:
        for attempt in range(ATTEMPTS):
            try:
                response = self._client.get(ADDRESS, parameters)
                reply = msgspec.json.decode(response.content, type=_Reply)
            except FetchError as error:
                raise InputError(f"Cannot read Wikipedia. {error}") from error
            except (msgspec.DecodeError, UnicodeDecodeError) as error:
                raise InputError(f"What came from {ADDRESS} is no reply of its API ({error}).") from error
            if reply.error is None:
                return reply
            if reply.error.code not in _BUSY:
                raise InputError(f"Wikipedia answered {reply.error.code!r}: {reply.error.info[:200]!r}.")
            if response.retry_after > 5 * PATIENCE:
                break
            self._pacer.hold(SITE, max(response.retry_after, BUSY_SECONDS * 2**attempt))
        raise InputError("Wikipedia is too busy to answer. Try again later.")


def user_agent(contact: str, required: bool) -> str:
    contact = (contact or os.environ.get("YAADMAP_CONTACT", "")).strip()
    usable = contact.isascii() and contact.isprintable() and ("@" in contact or "://" in contact)
    if not usable and (contact or required):
        raise InputError(
            "Wikipedia asks every program to say whom to contact about it. "
            "Give your email or web address with --contact, or in YAADMAP_CONTACT."
        )
    return f"YaadMap/{version('yaadmap')} ({contact or 'no contact given'}) requests/{version('requests')}"


def _batches(titles: Iterable[str]) -> Iterator[str]:
    possible = (title for title in dict.fromkeys(titles) if _NOT_IN_TITLES.isdisjoint(title))
    while batch := list(islice(possible, MAX_TITLES)):
        yield "|".join(batch)


def _articles(query: _Query) -> Iterator[_Page]:
    return (
        it for it in query.pages.values() if it.ns == ARTICLE and it.missing is None and it.invalid is None
    )


def _point(page: _Page) -> Point | None:
    for it in page.coordinates:
        if it.globe == "earth":
            return Point(it.lat, it.lon, rough=(it.lat, it.lon) == (round(it.lat, 1), round(it.lon, 1)))
    return None
