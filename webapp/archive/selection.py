"""What a filter selects for an audience. Every count and list starts here.

For visitors, a sensitive article or incident is moved to its parish, and loses its road and its words,
before any filter looks at it. So no combination of filters can tell where in the parish it was.
"""

import datetime as dt
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from geoparser.errors import InputError
from geoparser.gazetteer.index import Gazetteer
from geoparser.gazetteer.names import fold
from webapp.archive import search
from webapp.archive.atlas import atlas_of
from webapp.archive.database import Archive
from webapp.archive.facts import Array, Facts
from webapp.archive.records import Audience
from webapp.filters import PRECISIONS, TIMES_OF_DAY, TYPES, Filter, FilterError

LARGEST_PAGE = 1_000


class Mentioned(NamedTuple):
    """One entry for each place in each article."""

    article: Array
    place: Array  # numbers in the atlas


class Selection:
    def __init__(
        self, archive: Archive, facts: Facts, gazetteer: Gazetteer, filter: Filter, audience: Audience
    ) -> None:
        self.archive = archive
        self.facts = facts
        self.gazetteer = gazetteer
        self.filter = filter
        self.audience = audience
        self.atlas, self._anchors = atlas_of(gazetteer, facts)
        self.allowed_places = self._allowed_places()

    @property
    def revision(self) -> str:
        """Changes whenever an answer might."""
        return f"{self.facts.epoch}-{self.facts.revision}-{self.gazetteer.version}"

    def narrowed(self, **changes: Any) -> "Selection":
        """The same moment of the archive, with some of the filter's fields replaced."""
        return Selection(
            self.archive, self.facts, self.gazetteer, self.filter.replace(**changes), self.audience
        )

    @cached_property
    def incident_ids(self) -> Array:
        columns, reports = self.facts.incidents, self.facts.reports
        keep = self._incidents_of_kind() & self._in_period(columns["day"])
        if self.allowed_places is not None:
            keep &= self.allowed_places.take(self._incident_places)
        if self.filter.q or self.filter.sources:
            reported = np.zeros_like(keep)
            reported[reports["incident"][self._articles_wanted.take(reports["article"])]] = True
            keep &= reported
        if self.filter.q and self.audience != "editor":
            keep &= ~columns["sensitive"]
        return np.flatnonzero(keep)

    def column(self, name: str) -> Array:
        """A column of the selected incidents. A `place` is a number in the atlas."""
        veiled = {"place": lambda: self._incident_places, "road": lambda: self._incident_roads}
        return (veiled[name]() if name in veiled else self.facts.incidents[name]).take(self.incident_ids)

    @cached_property
    def weights(self) -> Array | None:
        """What each selected incident counts for, if not for one."""
        return self.column("killed") if self.filter.measure == "killed" else None

    @cached_property
    def mentioned(self) -> Mentioned:
        """The places named by the selected articles. Their period is one of publication."""
        facts, filter = self.facts, self.filter
        wanted = self._articles_wanted & self._in_period(facts.articles["day"])
        if filter.types or filter.weekdays or filter.times or filter.road or filter.measure == "killed":
            reporting = np.zeros_like(wanted)
            of_kind = self._incidents_of_kind().take(facts.reports["incident"])
            reporting[facts.reports["article"][of_kind]] = True
            wanted &= reporting
        keep = wanted.take(facts.mention_article)
        if self.allowed_places is not None:
            keep &= self.allowed_places.take(self._mention_places)
        return Mentioned(facts.mention_article[keep], self._mention_places[keep])

    @cached_property
    def collected(self) -> Array:
        """The days of publication of every article from the chosen sources in the chosen period."""
        days = self.facts.articles["day"]
        chosen: Array = days[self._from_sources() & self._in_period(days)]
        return chosen

    @property
    def veiled_articles(self) -> Array:
        """For visitors: sensitive articles, and those that report a sensitive incident in milder words."""

        def work() -> Array:
            veiled, reports = self.facts.articles["sensitive"].copy(), self.facts.reports
            veiled[reports["article"][self.facts.incidents["sensitive"].take(reports["incident"])]] = True
            return veiled & (self.audience != "editor")

        return self.facts.remember(("veiled", self.audience), work)

    @property
    def _incident_places(self) -> Array:
        columns = self.facts.incidents
        return self.facts.remember(
            ("incident places", self.atlas, self.audience),
            lambda: self._anchored(columns["place"], columns["sensitive"] & (self.audience != "editor")),
        )

    @property
    def _mention_places(self) -> Array:
        return self.facts.remember(
            ("mention places", self.atlas, self.audience),
            lambda: self._anchored(
                self.facts.mention_place, self.veiled_articles.take(self.facts.mention_article)
            ),
        )

    @property
    def _incident_roads(self) -> Array:
        columns = self.facts.incidents
        return columns["road"] if self.audience == "editor" else columns["road"] * ~columns["sensitive"]

    def _anchored(self, codes: Array, veiled: Array) -> Array:
        places = self._anchors.take(codes)
        places[veiled] = self.atlas.parish[places[veiled]]
        return places

    def _allowed_places(self) -> Array | None:
        filter, atlas, tests = self.filter, self.atlas, []
        if filter.parishes:
            tests.append(atlas.inside([self.gazetteer.parish(name).id for name in filter.parishes]))
        if filter.places:
            tests.append(atlas.inside(filter.places))
        if filter.at:
            tests.append(atlas.among(filter.at)[atlas.drawn])
        if filter.area:
            tests.append(atlas.in_area(self._area_places(filter.area)))
        if filter.bbox:
            tests.append(atlas.in_box(filter.bbox))
        if filter.precisions:
            tests.append(_one_of(atlas.precision, map(PRECISIONS.index, filter.precisions), len(PRECISIONS)))
        return np.logical_and.reduce(tests) if tests else None

    def _area_places(self, area: str) -> frozenset[str]:
        from webapp.archive.additions import area_places

        with self.archive.read() as connection:
            try:
                return area_places(connection, area)
            except InputError as error:
                raise FilterError("area", str(error)) from None

    def _in_period(self, days: Array) -> Array:
        start, end = self.filter.start, self.filter.end
        if not start and not end:
            return np.ones(len(days), bool)
        return (days >= (start or dt.date.min).toordinal()) & (days <= (end or dt.date.max).toordinal())

    def _incidents_of_kind(self) -> Array:
        filter, columns = self.filter, self.facts.incidents
        keep = columns["live"].copy()
        if filter.types:
            keep &= _one_of(columns["type"], (TYPES.index(name) + 1 for name in filter.types), len(TYPES) + 1)
        if filter.times:
            times = (TIMES_OF_DAY.index(name) + 1 for name in filter.times)
            keep &= _one_of(columns["time"], times, len(TIMES_OF_DAY) + 1)
        if filter.weekdays:
            keep &= columns["date_stated"] & _one_of(weekdays_of(columns["day"]), filter.weekdays, 7)
        if filter.road:
            roads, wanted = self.facts.roads, fold(filter.road)
            codes = (code for road, code in roads.items() if road and fold(road) == wanted)
            keep &= _one_of(self._incident_roads, codes, len(roads))
        if filter.measure == "killed":
            keep &= columns["killed"] > 0
        return keep

    def _from_sources(self) -> Array:
        column, codes = self.facts.articles["source"], self.facts.sources
        if not self.filter.sources:
            return column > 0
        return _one_of(column, (codes[name] for name in self.filter.sources if name in codes), len(codes))

    @cached_property
    def _articles_wanted(self) -> Array:
        wanted = self._from_sources()
        if self.filter.q:
            wanted &= (
                self.facts.remember(("words", self.filter.q), self._having_words) & ~self.veiled_articles
            )
        return wanted

    def _having_words(self) -> Array:
        with self.archive.read_committed() as connection:
            ids = np.fromstring(search.matching(connection, self.filter.q), np.int32, sep=",")
        having = np.zeros(len(self.facts.articles["day"]), bool)
        having[ids[ids < len(having)]] = True
        return having


def select(archive: Archive, filter: Filter | None = None, audience: Audience = "visitor") -> Selection:
    return Selection(archive, archive.facts.current(), archive.gazetteer(), filter or Filter(), audience)


def weekdays_of(days: Array) -> Array:
    weekdays: Array = (days + 6) % 7  # day 1 was a Monday
    return weekdays


def newest(ids: Array, days: Array, cursor: str | None, limit: int) -> tuple[list[int], str | None]:
    """A page of ids, newest first and undated last, and the cursor of the next. Arrivals do not shift it."""
    if not 1 <= limit <= LARGEST_PAGE:
        raise FilterError("limit", f"Choose a number from 1 to {LARGEST_PAGE:,}.")
    keys = days.astype(np.int64) << 32 | ids
    if cursor:
        if not (cursor.isascii() and cursor.isdigit() and len(cursor) <= 18):
            raise FilterError("cursor", f"{cursor[:40]!r} is not the `next` of an earlier page.")
        keys = keys[keys < int(cursor)]
    more = len(keys) > limit
    keys = np.sort(np.partition(keys, -limit)[-limit:] if more else keys)[::-1]
    return (keys & 0xFFFFFFFF).tolist(), str(keys[-1]) if more else None


def _one_of(column: Array, codes: Iterable[int], how_many: int) -> Array:
    chosen = np.zeros(how_many, bool)
    chosen[list(codes)] = True
    found: Array = chosen.take(column)
    return found
