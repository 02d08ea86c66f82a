"""What a page says about itself: address, headline, time, author, and whether it is behind a paywall."""

import datetime as dt
import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bs4 import BeautifulSoup

from geoparser.errors import InputError
from webapp.readers.dates import read_date
from webapp.scraper.addresses import Address, locate
from webapp.scraper.markup import tidy
from webapp.scraper.sources import Layout

PUBLISHED_LINE = re.compile(
    r"\bpublished\s*:\s*(?:[a-z]+day\W{1,3})?([a-z]+\.? \d{1,2},? \d{4}(?:\W{1,3}\d{1,2}:\d\d ?[ap]m)?)", re.I
)
_SITE_NAME = re.compile(
    r"\s\|\s.*|\s[-–]\s(?:Jamaica (?:Observer|Gleaner|Star|Information Service)|(?:News|Lead Stories) - ).*"
    r"|^Jamaica Gleaner(?: News)? - | - \w+day \| .*"
)
_ROLE = re.compile(
    r"\s*[/|].*|\s[-–—]\s.*|,?\s(?:(?:senior|staff|chief|gleaner|observer|star|sports?|news|business|freelance"
    r"|associate|assistant|executive|online|court|crime)\s)*(?:reporter|writer|editor|correspondent)\b.*|\s*\S+@.*",
    re.IGNORECASE,
)
_LONGEST = 500


class Metadata:
    def __init__(self, page: BeautifulSoup) -> None:
        self._page = page
        self._meta: dict[str, str] = {}
        for tag in page.find_all("meta"):
            key = tag.get("property") or tag.get("name") or tag.get("itemprop")
            self._meta.setdefault(str(key).lower(), str(tag.get("content", "")))
        self._linked_data: dict[str, Any] = {}
        self._drupal: dict[str, Any] = {}
        for script in page.find_all("script"):
            if script.get("data-drupal-selector") == "drupal-settings-json":
                self._drupal = next(_objects(script.string), {})
            elif script.get("type") == "application/ld+json" and not self._linked_data:
                articles = (item for item in _objects(script.string) if "Article" in str(item.get("@type")))
                self._linked_data = next(articles, {})

    def address(self) -> Address | None:
        link = self._page.find("link", rel="canonical")
        for url in (link and link.get("href"), self._meta.get("og:url")):
            with suppress(InputError):
                return locate(str(url))
        return None

    def title(self, layout: Layout) -> str | None:
        stated = self._meta.get("og:title") or self._text("h1") or self._text("title")
        title = self._text(layout.title) or _clean(self._linked_data.get("headline"))
        return title or _SITE_NAME.sub("", _clean(stated)) or None

    def published(self, layout: Layout) -> dt.date | None:
        for spelling in self._dates(layout):
            with suppress(InputError):
                if date := read_date(spelling):
                    return date
        return None

    def _dates(self, layout: Layout) -> Iterator[object]:
        # The meta tag comes first because the Observer's JSON-LD gives the UTC clock with Jamaica's offset.
        yield self._meta.get("article:published_time")
        yield self._linked_data.get("datePublished")
        yield self._meta.get("datepublished")
        yield self._text(layout.date)
        # Only a date that is labelled: a masthead shows the day of the visit.
        if line := PUBLISHED_LINE.search(tidy(self._page.get_text(" "))):
            yield line[1]
        if time := self._page.select_one("time[itemprop=datePublished], time.published, time[pubdate]"):
            yield time.get("datetime")

    def author(self, layout: Layout) -> str | None:
        stated = self._linked_data.get("author")
        stated = stated[0] if isinstance(stated, list) and stated else stated
        stated = stated.get("name") if isinstance(stated, dict) else stated
        return bare_name(self._text(layout.author) or _clean(self._meta.get("author") or stated))

    def is_premium(self) -> bool:
        piano = self._drupal.get("gleanerPianoFields")
        if isinstance(piano, dict) and str(piano.get("premium")) == "1":
            return True
        return str(self._linked_data.get("isAccessibleForFree")).lower() == "false"

    def description(self) -> str:
        return _clean(self._meta.get("description") or self._meta.get("og:description"))

    def _text(self, selector: str) -> str:
        tag = self._page.select_one(selector) if selector else None
        return _clean(tag.get_text()) if tag else ""


def bare_name(byline: str) -> str | None:
    name = _ROLE.sub("", re.sub(r"(?i)^by:? ", "", byline), count=1).strip(" ,")
    return (name.title() if name.isupper() else name) or None


def _clean(value: object) -> str:
    """Headlines sometimes carry entities that were escaped twice."""
    return tidy(html.unescape(value[: 4 * _LONGEST]))[:_LONGEST] if isinstance(value, str) else ""


def _objects(script: str | None) -> Iterator[dict[str, Any]]:
    try:
        data = json.loads(script or "", strict=False)
    except (ValueError, RecursionError):
        return
    if isinstance(data, dict):
        data = data.get("@graph", data)
    yield from (item for item in (data if isinstance(data, list) else [data]) if isinstance(item, dict))
