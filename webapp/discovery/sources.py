"""The three places to look: Wikipedia's categories, the names in the news, and a dump."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import IO

from geoparser.errors import InputError
from webapp.archive import mentions
from webapp.archive.database import Archive
from webapp.archive.proposals import Proposal
from webapp.discovery import dumps
from webapp.discovery.api import CATEGORY, Lookup, Wikipedia
from webapp.discovery.proposing import ABROAD, PassedOver, Proposer

CATEGORIES = ("Populated places in Jamaica", "Neighbourhoods in Kingston, Jamaica")
DEPTH = 3
# A town's own category leads to its people, schools and songs, and from there to anywhere.
_OF_COMMUNITIES = re.compile(
    r"\b(?:populated (?:coastal )?places|towns|villages|cities|neighbou?rhoods|communities"
    r"|settlements|suburbs)\b",
    re.IGNORECASE,
)
Finding = Proposal | PassedOver


def from_categories(wikipedia: Wikipedia, proposer: Proposer, categories: Iterable[str]) -> Iterator[Finding]:
    waiting = deque((f"Category:{name.strip().removeprefix('Category:')}", 0) for name in categories)
    seen = {category for category, _ in waiting}
    titles = []
    while waiting:
        category, depth = waiting.popleft()
        for member in wikipedia.members(category):
            if member.ns != CATEGORY:
                titles.append(member.title)
            elif not _OF_COMMUNITIES.search(member.title):
                titles.append(member.title.removeprefix("Category:"))  # a town may be filed only in its own
            elif member.title not in seen and depth < DEPTH:
                seen.add(member.title)
                waiting.append((member.title, depth + 1))
    if not titles:
        raise InputError(f"Wikipedia has no articles in {' or '.join(map(repr, sorted(seen)))}.")
    yield from _from_titles(wikipedia, proposer, titles)


def from_news(wikipedia: Wikipedia, proposer: Proposer, archive: Archive, limit: int) -> Iterator[Finding]:
    """As a visitor, so that no name from a sensitive article leaves the archive."""
    names = mentions.unlisted(archive, "visitor", limit).items
    titles = (title for it in names for title in possible_titles(it.name, next(iter(it.parishes), None)))
    yield from _from_titles(wikipedia, proposer, titles)


def from_dump(file: IO[bytes], name: str, proposer: Proposer) -> Iterator[Finding | None]:
    """None for each of the many articles that cannot be about a place in Jamaica."""
    for raw in dumps.articles_in(file, name):
        page = dumps.jamaican_page(raw)
        yield proposer.consider(page) if page and page.point and proposer.in_jamaica(page.point) else None


def possible_titles(name: str, parish: str | None) -> list[str]:
    """Wikipedia tells namesakes apart by country or parish, and mostly spells out Saint and Mount."""
    spelt_out = re.sub(r"\bMt\.? ", "Mount ", re.sub(r"\bSt\.? (?=\w)", "Saint ", name))
    qualifiers = ["", ", Jamaica"]
    if parish:
        full = parish.replace("St ", "Saint ")
        qualifiers += [
            f", {full}",
            f", {full} Parish",
            f", {full}, Jamaica",
            f", {parish.replace('St ', 'St. ')}",
        ]
    return list(dict.fromkeys(it + qualifier for it in (name, spelt_out) for qualifier in qualifiers))


def _from_titles(wikipedia: Wikipedia, proposer: Proposer, titles: Iterable[str]) -> Iterator[Finding]:
    found: dict[str, Lookup] = {}
    for lookup in wikipedia.look_up(titles):
        earlier = found.get(lookup.title)
        found[lookup.title] = lookup._replace(
            redirects=lookup.redirects + (earlier.redirects if earlier else ())
        )
    for title, lookup in list(found.items()):
        if lookup.point and not proposer.in_jamaica(lookup.point):
            del found[title]
            yield PassedOver(title, ABROAD)
    for page in wikipedia.pages(found):
        yield proposer.consider(page, found[page.title].redirects)
