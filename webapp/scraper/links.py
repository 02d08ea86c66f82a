"""Links to articles, and the period that a run collects."""

import datetime as dt
from typing import NamedTuple

from geoparser.errors import InputError
from webapp.scraper.addresses import locate
from webapp.scraper.sources import Source


class Period(NamedTuple):
    """Days of publication, both included. With neither, a run collects the latest news."""

    since: dt.date | None = None
    until: dt.date | None = None

    def includes(self, day: dt.date | None) -> bool:
        return day is None or (self.since or day) <= day <= (self.until or day)


class Link(NamedTuple):
    url: str  # canonical
    day: dt.date | None
    second: int = 0  # of that day, where known
    section: str | None = None
    capture: str | None = None  # the Wayback Machine's copy, as "timestamp address"


def link_to(url: str, source: Source, listed: dt.date | None = None) -> Link | None:
    """None unless `url` is one of the source's own articles. `listed` is the date that came with it."""
    try:
        address = locate(url)
    except InputError:
        return None
    if address.source is not source or not address.is_article:
        return None
    if isinstance(listed, dt.datetime):
        second = listed.hour * 3600 + listed.minute * 60 + listed.second
        return Link(address.url, address.day or listed.date(), second, address.section)
    return Link(address.url, address.day or listed, 0, address.section)


def is_news(link: Link, source: Source) -> bool:
    return link.section is None or link.section in source.sections
