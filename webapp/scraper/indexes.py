"""The addresses in a feed, a listing page or a sitemap."""

import datetime as dt
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import feedparser
from lxml import etree

from geoparser.errors import InputError
from webapp.readers.dates import read_date
from webapp.scraper.markup import parse_page
from webapp.scraper.sources import Listing

MAX_FEED_TAGS = 30_000
_UNCLOSED_TAGS = re.compile(rb"(?:<[^<>]*+){50}")  # on which feedparser's time is quadratic
_NEXT = "a[rel~=next], link[rel~=next], li.pager-next a, li.pager__item--next a"


class Entry(NamedTuple):
    link: str  # as written, and so perhaps relative
    date: dt.date | None = None


def feed_entries(content: bytes) -> list[Entry]:
    """A feed that is cut off gives its whole items."""
    if content.count(b"<") > MAX_FEED_TAGS or _UNCLOSED_TAGS.search(content):
        raise InputError(f"It has more than {MAX_FEED_TAGS:,} tags, or a run of tags that never close.")
    # feedparser would try bare bytes as a file's name, and fails on half an emoji such as &#55357;.
    stream = io.BytesIO(re.sub(rb"&#\w{5,};", b"", content))
    try:
        feed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its lenient parser has no exception of its own
        raise InputError("It is too damaged to be read as a feed.") from error
    return [Entry(item["link"], _date(item.get("published"))) for item in feed.entries if item.get("link")]


def listing_entries(content: bytes, listing: Listing) -> tuple[list[Entry], str | None]:
    """Also gives the link to the next page, if there is one."""
    page = parse_page(content)
    following = page.select_one(_NEXT)
    entries = [Entry(str(tag.get(listing.link, ""))) for tag in page.select(listing.entries)]
    return entries, str(following["href"]) if following and following.has_attr("href") else None


def sitemap_entries(content: bytes) -> Iterator[tuple[bool, Entry]]:
    """Each entry, after whether it is a further sitemap."""
    whole = content[: max(content.rfind(end) + len(end) for end in (b"</url>", b"</sitemap>"))]  # if cut off
    elements = etree.iterparse(
        io.BytesIO(whole.lstrip()), tag=("{*}url", "{*}sitemap"), recover=True, resolve_entities=False
    )
    with suppress(etree.XMLSyntaxError, UnicodeError):
        for _, element in elements:
            if link := element.findtext("{*}loc"):
                yield element.tag.endswith("sitemap"), Entry(link, _date(element.findtext("{*}lastmod")))
            element.clear()


def _date(spelling: str | None) -> dt.date | None:
    try:
        return read_date(spelling)
    except InputError:
        return None
