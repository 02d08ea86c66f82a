"""Finding a source's articles: feeds, listings, the sitemap, and the Wayback Machine's index."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from geoparser.document import JAMAICA, jamaican_day
from geoparser.errors import InputError
from webapp.archive.work import Queue
from webapp.scraper import wayback
from webapp.scraper.addresses import locate
from webapp.scraper.client import Client, FetchError, SiteClosedError, is_missing
from webapp.scraper.health import Health
from webapp.scraper.indexes import Entry, feed_entries, listing_entries, sitemap_entries
from webapp.scraper.links import Link, Period, is_news, link_to
from webapp.scraper.sources import Listing, Source

MAX_FEED_BYTES = 3_000_000
MAX_SITEMAP_BYTES = 52_428_800  # the protocol's own limit
_MOST_PAGES = 2_000  # of one listing, or of one sitemap
_MOST_BLANK_DAYS = 14
_MOST_FAILURES = 3  # in a row, of sitemap pages or index queries
_INDEX_LIFE = 7 * 86_400  # for which the Wayback Machine is not asked the same again


@dataclass
class Discovery:
    source: Source
    site: Client
    queue: Queue
    health: Health
    announce: Callable[[str], None]
    _fresh: set[str] = field(default_factory=set)  # addresses that were unknown before this search

    def latest(self, last_success: dt.date | None) -> None:
        """The first page of each feed and listing, and further pages while they hold what was missed."""
        self._read_listings(Period(last_success), until_known=True)

    def period(self, period: Period) -> None:
        self._read_listings(Period(period.since or dt.date.min, period.until), until_known=False)
        if self.source.sitemap:
            with self._checking("sitemap", f"The sitemap {self.source.sitemap}"):
                self._read_sitemaps(period)

    def _read_listings(self, period: Period, until_known: bool) -> None:
        source = self.source
        back = () if until_known else source.back_listings
        working = 0
        self._fresh.clear()
        for listing in (*source.feeds, *source.listings, *back):
            kind = "feed" if listing in source.feeds else "listing"
            with self._checking(listing.path, f"The {kind} {listing.path}"):
                self._page_through(listing, period.since, until_known)
                working += 1
        if source.day_listing:
            working += self._read_days(source.day_listing, period)
        self.health.report("site", None if working else "None of its feeds and listings gave any article.")

    @contextmanager
    def _checking(self, subject: str, name: str) -> Iterator[None]:
        try:
            yield
        except SiteClosedError:
            raise
        except InputError as error:
            # A source declares the addresses of its past layouts too, so some were never there.
            if not is_missing(error) or self.health.has_worked(subject):
                self.health.report(subject, f"{name} failed. {error}")
        else:
            self.health.report(subject)

    def _page_through(self, listing: Listing, since: dt.date | None, until_known: bool) -> None:
        url = first = self.source.site + listing.path
        seen: set[str] = set()
        for number in range(_MOST_PAGES):
            self.announce(f"Reading {listing.path}" + (f", page {number + 1}" if number else ""))
            try:
                links, following = self._links_on(url, listing)
            except FetchError as error:
                if number and is_missing(error):
                    return
                raise
            if not links and not number:
                raise InputError("It holds no links to articles; the site may have changed.")
            links = [link for link in links if link.url not in seen]  # sidebars repeat on every page
            seen.update(link.url for link in links)
            self._fresh |= self.queue.add(links)
            in_reach = since and any(link.day and link.day >= since for link in links)
            caught_up = until_known and self._fresh.isdisjoint(link.url for link in links)
            if not in_reach or caught_up or not listing.paging:
                return
            url = following or first + listing.paging.format(listing.second_page + number)

    def _links_on(self, url: str, listing: Listing) -> tuple[list[Link], str | None]:
        if listing not in self.source.feeds:
            url, content, _ = self.site.get(url)
            entries, following = listing_entries(content, listing)
            return self._links(entries, url), following and self._own(following, url)
        try:
            content = self.site.get(url, max_bytes=MAX_FEED_BYTES).content
        except FetchError as error:
            if not (content := error.partial):
                raise
        return self._links(feed_entries(content), url), None

    def _links(self, entries: Iterable[Entry], page: str) -> list[Link]:
        links = (link_to(self.site.resolve(entry.link, page), self.source, entry.date) for entry in entries)
        return [link for link in links if link]

    def _own(self, link: str, page: str) -> str | None:
        try:
            address = locate(self.site.resolve(link, page))
        except InputError:
            return None
        return address.url if address.source is self.source else None

    def _read_days(self, listing: Listing, period: Period) -> bool:
        today = dt.datetime.now(JAMAICA).date()
        day = min(period.until or today, today)
        since = period.since or today
        blank, found = 0, False
        with self._checking(listing.path, "The listing by day"):
            problem = None
            while day >= since and blank < _MOST_BLANK_DAYS:
                try:
                    self._page_through(listing._replace(path=day.strftime(listing.path)), day, False)
                    blank, found = 0, True
                except SiteClosedError:
                    raise
                except InputError as error:
                    blank += 1
                    if not is_missing(error):  # which is how a day without articles answers
                        problem = InputError(f"{day}: {error}")
                day -= dt.timedelta(days=1)
            if problem:
                raise problem
        return found

    def _read_sitemaps(self, period: Period) -> None:
        urls = [self.source.site + self.source.sitemap]
        problem, failures, articles = None, 0, 0
        for number, url in enumerate(urls, 1):  # the list grows as indexes are read
            self.announce(f"Reading the sitemap, part {number} of {len(urls)}")
            try:
                articles += self._read_sitemap(url, period, urls)
                failures = 0
            except FetchError as error:
                problem, failures = error, failures + 1
                if failures == _MOST_FAILURES or isinstance(error, SiteClosedError):
                    break
        if problem:
            raise problem
        if not articles:
            raise InputError("It lists no articles on the site's own hosts.")

    def _read_sitemap(self, url: str, period: Period, urls: list[str]) -> int:
        """Adds further sitemaps to `urls`. Says how many entries were the site's own, of any date."""
        own = 0

        def links() -> Iterator[Link]:
            nonlocal own
            for is_sitemap, entry in sitemap_entries(content):
                if not is_sitemap:
                    for link in self._links([Entry(entry.link)], url):  # its date is that of a change
                        own += 1
                        if is_news(link, self.source):
                            yield link
                elif (further := self._own(entry.link, url)) and further not in urls:
                    if not Period(period.since).includes(jamaican_day(entry.date)):
                        own += 1
                    elif len(urls) < _MOST_PAGES:
                        urls.append(further)

        content = self.site.get(url, max_bytes=MAX_SITEMAP_BYTES).content
        self.queue.add(links())
        return own

    def wayback_index(self, client: Client, period: Period) -> bool:
        """Whether every month was answered."""
        problem, failures = None, 0
        for query in wayback.queries(self.source, period):
            subject = f"wayback {query.prefix} {query.month} {period.since} {period.until}"
            if self.health.has_worked(subject, within=_INDEX_LIFE):
                continue
            self.announce(f"Asking the Wayback Machine for {query.month:%B %Y}")
            try:
                self.queue.add(wayback.captured_links(client, self.source, query))
            except InputError as error:
                problem = f"The Wayback Machine's index failed for {query.month:%B %Y}. {error}"
                failures += 1
                if failures == _MOST_FAILURES or isinstance(error, SiteClosedError):
                    break
            else:
                failures = 0
                self.health.report(subject)
        self.health.report("wayback", problem)
        return problem is None
