"""What the parser returns. Offsets count code points of the untouched text, end exclusive."""

import datetime as dt
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal, NamedTuple

Kind = Literal["parish", "community"]
Level = Literal["parish", "town", "community", "neighbourhood"]
Role = Literal["scene", "home", "agency", "dateline", "other"]
Precision = Literal["community", "town", "parish", "none"]
TimeOfDay = Literal["morning", "afternoon", "evening", "night"]
IncidentType = Literal[
    "murder",
    "shooting",
    "police_shooting",
    "assault",
    "sexual_offence",
    "robbery",
    "abduction",
    "gun_seizure",
    "drug_seizure",
    "fraud",
    "crash",
    "fire",
    "drowning",
]
Json = dict[str, Any]
Period = tuple[dt.date, dt.date]  # the first day and the last


class Span(NamedTuple):
    start: int
    end: int


class Heuristic(NamedTuple):
    """One line of an explanation. A score is the sum of its lines' points."""

    code: str
    points: int
    reason: str


# From one tuple of its fields, without the call in Python that a NamedTuple makes. An article needs hundreds.
heuristic: Callable[[tuple[str, int, str]], Heuristic] = partial(tuple.__new__, Heuristic)


def heuristics_json(heuristics: Iterable[Heuristic]) -> list[Json]:
    return [{"code": code, "points": points, "reason": reason} for code, points, reason in heuristics]


class Place(NamedTuple):
    """A parish or community. An unlisted community has a name but no id and no point."""

    id: str | None
    name: str
    level: Level
    parish: str | None
    parent: str | None = None  # id of the smallest listed place that encloses this one, up to its parish
    within: tuple[str, ...] = ()  # names of the enclosing communities and town, innermost first
    lat: float | None = None  # a parish's point is for its label, never for a pin
    lon: float | None = None
    drawn_at: str | None = None  # id of the place whose point stands for it: its own, or an enclosing one
    precision: Precision = "none"  # what `drawn_at` is; "parish" and "none" have no `drawn_at`
    aliases: tuple[str, ...] = ()
    source: str = ""
    coarse: bool = False  # the point is good only to a kilometre or two
    prominence: int = 0  # 0 obscure, 1 a surveyed community, 2 a well-known one, 3 a main town or parish

    @property
    def kind(self) -> Kind:
        return "parish" if self.level == "parish" else "community"

    def to_json(self) -> Json:
        return {
            "id": self.id,
            "name": self.name,
            "kind": self.kind,
            "parish": self.parish,
            "within": list(self.within),
            "lat": self.lat,
            "lon": self.lon,
            "level": self.level,
            "drawn_at": self.drawn_at,
        }


class Mention(NamedTuple):
    """A candidate place name, accepted or rejected."""

    start: int
    end: int
    text: str
    accepted: bool
    score: int
    heuristics: tuple[Heuristic, ...]
    place: Place | None  # for a rejected candidate, what it would have been, if anything
    place_reason: str = ""  # why this namesake
    runners_up: tuple[Place, ...] = ()
    toss_up: bool = False
    near: bool = False  # "south of", "near", "on the outskirts of"
    abroad: bool = False
    role: Role = "other"
    role_heuristics: tuple[Heuristic, ...] = ()

    def to_json(self) -> Json:
        return {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "accepted": self.accepted,
            "score": self.score,
            "role": self.role,
            "heuristics": heuristics_json(self.heuristics),
            "place": self.place and self.place.to_json(),
            "place_reason": self.place_reason,
            "runners_up": [place.to_json() for place in self.runners_up],
            "toss_up": self.toss_up,
            "near": self.near,
            "abroad": self.abroad,
            "role_heuristics": heuristics_json(self.role_heuristics),
        }


class Incident(NamedTuple):
    """One article's report of one event. None means that the text does not say."""

    key: str  # reports of one event share a key once they have been linked
    type: IncidentType
    place: Place | None
    place_text: str | None
    date: dt.date | None
    killed: int | None
    injured: int | None
    evidence: tuple[Span, ...]  # sentences, the most telling first
    type_heuristics: tuple[Heuristic, ...]
    scene_heuristics: tuple[Heuristic, ...]
    confidence: float  # 0 to 1; orders the editors' queue
    scene: Span | None = None  # the mention that gave `place`
    time_of_day: TimeOfDay | None = None
    hour: int | None = None
    road: str | None = None
    road_user: str | None = None
    old_case: bool = False  # undated, and evidently long before the report
    clues: tuple[int, ...] = ()  # hashes of telling details, for linking; never people's names in clear
    period: Period | None = None  # with no `date`, the days that "last week" or the like can mean

    @property
    def precision(self) -> Precision:
        return self.place.precision if self.place else "none"

    def to_json(self) -> Json:
        return {
            "key": self.key,
            "type": self.type,
            "place": self.place and self.place.to_json(),
            "place_text": self.place_text,
            "precision": self.precision,
            "date": self.date and self.date.isoformat(),
            "killed": self.killed,
            "injured": self.injured,
            "time_of_day": self.time_of_day,
            "hour": self.hour,
            "road": self.road,
            "road_user": self.road_user,
            "old_case": self.old_case,
            "confidence": self.confidence,
            "evidence": [span._asdict() for span in self.evidence],
            "type_heuristics": heuristics_json(self.type_heuristics),
            "scene_heuristics": heuristics_json(self.scene_heuristics),
        }
