"""What queries return. Whatever the audience may not see has already been left out."""

import datetime as dt
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from geoparser.records import Heuristic, IncidentType, Mention, Place, Precision, TimeOfDay

Audience = Literal["visitor", "editor"]
Step = Literal["day", "week", "month", "year"]
T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    total: int
    items: list[T]
    next: str | None  # the cursor of the following page


class Totals(NamedTuple):
    value: int  # in the filter's measure, as are `by_precision` and `undated`
    incidents: int
    killed: int
    injured: int
    by_precision: dict[Precision, int]
    undated: int


class PlaceCount(NamedTuple):
    place: Place
    value: int
    types: dict[IncidentType, int]  # largest first; empty for mentions


class Bucket(NamedTuple):
    start: dt.date  # a week starts on Monday
    value: int


class Rhythm(NamedTuple):
    """When incidents happen, among those whose reports say."""

    weekdays: list[int]  # Monday first
    hours: list[int]
    times_of_day: dict[TimeOfDay, int]
    grid: list[dict[TimeOfDay, int]]  # for each weekday


class RoadCount(NamedTuple):
    road: str
    parish: str | None
    value: int


class Overview(NamedTuple):
    """The whole archive, whatever the filter."""

    articles: int
    incidents: int
    first: dt.date | None  # of publication
    last: dt.date | None
    sources: dict[str, int]  # articles from each


class Citation(NamedTuple):
    """An article. For visitors a sensitive one has no headline and no address."""

    article_id: int
    source: str
    published: dt.date | None
    headline: str | None
    url: str | None  # always http or https
    sensitive: bool
    premium: bool


class Quote(NamedTuple):
    """A sentence, with the place's name at `text[start:end]` (empty if it is not in this sentence)."""

    text: str
    start: int = 0
    end: int = 0


class Source(NamedTuple):
    """One article's report of an incident."""

    article: Citation
    report_id: int
    position: int  # among the incidents of its article
    evidence: tuple[Quote, ...] = ()
    type_heuristics: tuple[Heuristic, ...] = ()
    scene_heuristics: tuple[Heuristic, ...] = ()
    scene: Mention | None = None  # with the heuristics that made it a place
    version: str = ""


class IncidentRecord(NamedTuple):
    id: int
    type: IncidentType
    place: Place | None
    place_text: str | None
    precision: Precision
    lat: float | None  # where its pin goes; None at parish precision
    lon: float | None
    date: dt.date | None
    date_stated: bool  # else `date` is that of its first report
    time_of_day: TimeOfDay | None
    hour: int | None
    killed: int | None
    injured: int | None
    road: str | None
    road_user: str | None
    sensitive: bool
    hidden: bool
    reviewed: bool
    confidence: float
    sources: tuple[Source, ...]  # earliest first; never empty
    toss_up: bool = False  # its place is a guess that no other report or editor has settled
    toss_up_with: tuple[Place, ...] = ()  # the other namesakes; they would give a sensitive place away

    @property
    def parish(self) -> str | None:
        return self.place.parish if self.place else None

    @property
    def headline(self) -> str | None:
        return self.sources[0].article.headline

    @property
    def article_count(self) -> int:
        """An editor may merge two reports of one article. Veiled articles have no ids to compare."""
        return len({source.article.article_id or -at for at, source in enumerate(self.sources)})


class MentionTotals(NamedTuple):
    articles: int
    by_precision: dict[Precision, int]  # articles, by the finest place that each names


class Sighting(NamedTuple):
    """An article with the first sentence in which it names the places asked for."""

    article: Citation
    place: Place | None
    quote: Quote | None
    mention: Mention | None  # with its score, role and heuristics


class UnlistedName(NamedTuple):
    name: str
    articles: int
    parishes: dict[str, int]  # where the articles put it, likeliest first
    parent: Place | None  # the listed place that most often encloses it
    examples: tuple[Sighting, ...]
