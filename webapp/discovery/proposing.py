"""From an article to a proposal, or to the reason why there is none."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import Connection

from geoparser.errors import InputError
from geoparser.gazetteer import fold
from geoparser.gazetteer.entries import COARSE_KM, Entry, clean_name, tidy
from geoparser.gazetteer.merging import Merger
from geoparser.gazetteer.parishes import parish_named
from geoparser.gazetteer.wikipedia import Page, judge
from geoparser.gazetteer.wikipedia.nouns import definition_of
from geoparser.gazetteer.wikipedia.page import Point
from geoparser.records import Place
from webapp.archive.proposals import SOURCE, Proposal
from webapp.gazetteer.dataset import other_spellings
from webapp.gazetteer.importing import merger_for

ABROAD = "Its point is not in Jamaica."
_LONGEST_SENTENCE = 400
_MOST_ALIASES = 5
_QUALIFIER = re.compile(r",.*| \(.*")
_STYLE = re.compile(r"^(?:City|Town|Village|Municipality) of ")
# Not Kingston, which is as often said of the city's parts in St Andrew.
_IN_PARISH = re.compile(
    r"(?:,|\bin(?: the parish of)?)\s*((?:Saint|St\.?) [A-Z][a-z]+(?!'s| [A-OQ-Z])"
    r"|Portland|Trelawny|Hanover|Westmoreland|Manchester|Clarendon)\b"
)


class PassedOver(NamedTuple):
    title: str
    reason: str


class Proposer:
    """Compares articles with the gazetteer as it stands when this is made."""

    def __init__(self, connection: Connection) -> None:
        self._merger = merger_for(connection, SOURCE)

    def in_jamaica(self, point: Point) -> bool:
        return self._merger.parishes.nearest(point.lon, point.lat)[1] <= COARSE_KM

    def consider(self, page: Page, redirects: Iterable[str] = ()) -> Proposal | PassedOver:
        try:
            return self._propose(page, redirects)
        except InputError as error:
            return PassedOver(page.title, str(error))

    def _propose(self, page: Page, redirects: Iterable[str]) -> Proposal:
        verdict, point = judge(page), page.point
        if verdict.objection:
            raise InputError(verdict.objection)
        if point is None:
            raise InputError("It has no coordinates.")
        # This comes before the merger, which would take 18 N 77 E, in India, for a slip of the sign.
        if not self.in_jamaica(point):
            raise InputError(ABROAD)
        if not any("Jamaica" in text for text in (page.title, page.text, *page.categories)):
            raise InputError("Its point is in Jamaica, but its words do not say so.")
        if point.rough:
            raise InputError("Its coordinates are too rough for a pin.")
        name = clean_name(_QUALIFIER.sub("", page.title))
        aliases = tuple(_aliases(name, page, redirects))[:_MOST_ALIASES]
        base = self._merger
        merger = Merger(base.gazetteer, base.parishes, base.communities, SOURCE)
        place = merger.add(
            Entry(page.title, name, point.lat, point.lon, _stated_parish(page), aliases=aliases)
        )
        assert place.parish and place.lat is not None and place.lon is not None
        effect = _effect(place, base.gazetteer.places.get(place.id or ""))
        sentence = tidy(page.first_sentence)[:_LONGEST_SENTENCE]
        point_and_names = (place.lat, place.lon, place.coarse, aliases)
        return Proposal(
            page.title, name, place.parish, *point_and_names, effect, sentence, verdict.heuristics
        )


def _effect(place: Place, known: Place | None) -> str:
    if known is None:
        return "A new community"
    if known.lat is None:
        return f"A point for {known.name}, which is listed without one"
    if known.coarse and not place.coarse:
        return f"A finer point for {known.name}"
    if set(map(fold, place.aliases)) - set(map(fold, known.aliases)):
        return f"Another name for {known.name}"
    raise InputError("It is listed already.")


def _aliases(name: str, page: Page, redirects: Iterable[str]) -> Iterator[str]:
    """A redirect counts only as another spelling, since a district often redirects to its town."""
    respelt = other_spellings(name, (_QUALIFIER.sub("", title) for title in redirects))
    after_the_subject = page.first_sentence.removeprefix(definition_of(page.first_sentence).subject)
    seen = {fold(name), "jamaica"}
    for given in (*page.names, *respelt):
        try:
            alias = clean_name(_STYLE.sub("", _QUALIFIER.sub("", given)))
        except InputError:
            continue
        # "X is a village beside '''Y'''": Y is bold because it redirects here.
        neighbour = given in after_the_subject and not re.search(
            rf"(?:as|called|spelt|spelled|or) \W?{re.escape(given)}", after_the_subject
        )
        if fold(alias) not in seen and alias[0].isupper() and not parish_named(alias) and not neighbour:
            seen.add(fold(alias))
            yield alias


def _stated_parish(page: Page) -> str | None:
    """It lets the merger refuse a point that lies in another parish, and settles one on a border."""
    texts = (page.title, page.first_sentence, *page.categories)
    stated = {parish_named(name) for text in texts for name in _IN_PARISH.findall(text)}
    stated.discard(None)
    return stated.pop() if len(stated) == 1 else None
