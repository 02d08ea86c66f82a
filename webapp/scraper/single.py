"""Fetching one article."""

import threading
from typing import TYPE_CHECKING

from geoparser.errors import InputError
from webapp.article import Article
from webapp.scraper.addresses import Address, locate
from webapp.scraper.client import Client, FetchError
from webapp.scraper.extraction import Extracted, extract
from webapp.scraper.pacing import LocalPacer, Pacer
from webapp.scraper.settings import site_client
from webapp.scraper.sources import SOURCES

if TYPE_CHECKING:
    from webapp.archive.database import Archive

_pacer = LocalPacer()
_slots = threading.BoundedSemaphore(2)  # a fetch waits for its turn, and must not tie up a server's threads


def fetch_article(url: str, archive: "Archive | None" = None) -> Article:
    """An article of one of the sources. Nothing is stored; with `archive`, its workers' pace is shared."""
    address = locate(url)
    if address.source is None:
        sites = ", ".join(source.site.removeprefix("https://") for source in SOURCES.values())
        raise InputError(f"Only articles from {sites} can be fetched. Paste the article's text instead.")
    if not address.is_article:
        raise InputError(f"That is a page of {address.source.title}, but not the address of an article.")
    if not _slots.acquire(blocking=False):
        raise FetchError("Other articles are being fetched. Try again in a few seconds.", passing=True)
    try:
        with site_client(address.source, _pacer_for(archive), attempts=2) as client:
            return read_page(client, address.url, address).article
    finally:
        _slots.release()


def read_page(client: Client, url: str, address: Address) -> Extracted:
    """`url` is the article's `address`, or that of a copy of it."""
    response = client.get(url)
    reached = locate(response.url)
    if not reached.is_article or reached.source is not address.source:
        raise FetchError(f"It redirects to {reached.url[:200]}, which is not an article.", status=410)
    return extract(response.content, reached)


def _pacer_for(archive: "Archive | None") -> Pacer:
    if archive is None:
        return _pacer
    from webapp.archive.work import SharedPacer

    return SharedPacer(archive)
