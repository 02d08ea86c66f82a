"""The one filter that pages, the API, exports and the command line share."""

import calendar
import datetime as dt
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self, TypeVar, get_args
from urllib.parse import urlencode

import click

from geoparser.errors import InputError
from geoparser.gazetteer.index import Gazetteer
from geoparser.gazetteer.names import fold, slug
from geoparser.records import IncidentType, Precision, TimeOfDay

Measure = Literal["incidents", "killed"]
TYPES: tuple[IncidentType, ...] = get_args(IncidentType)
TYPE_GROUPS: dict[str, tuple[IncidentType, ...]] = {
    "crime": tuple(name for name in TYPES if name not in ("crash", "fire", "drowning")),
    "crashes": ("crash",),
}
TIMES_OF_DAY: tuple[TimeOfDay, ...] = get_args(TimeOfDay)
PRECISIONS: tuple[Precision, ...] = get_args(Precision)
MEASURES: tuple[Measure, ...] = get_args(Measure)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
SOURCES = ("gleaner", "observer", "star", "jis", "import", "sample")
LONGEST_VALUE = 300

PARAMETERS = {
    "parish": "Parishes, by name or slug.",
    "place": "Places, by id, or by name if no other has it. Includes the places inside them.",
    "area": "The id of one of your own areas, such as a police division.",
    "type": f"Types of incident: crime, crashes, {', '.join(TYPES)}.",
    "from": "The first day, such as 2026-03-04, 2026-03 or 2026.",
    "to": "The last day, included.",
    "q": 'Words that an article must all contain. Put a "phrase" in quotes.',
    "source": f"Where an article came from: {', '.join(SOURCES)}.",
    "weekday": "Days of the week, such as sat,sun. Matches only incidents whose date is stated.",
    "time": f"Times of day: {', '.join(TIMES_OF_DAY)}.",
    "precision": f"How exactly an incident is placed: {', '.join(PRECISIONS)}.",
    "at": "Places, by id. Only what is drawn at their very points.",
    "road": "A road or street, as the archive names it.",
    "bbox": "Only what is drawn inside west,south,east,north, in degrees.",
    "measure": "What to count: incidents, or killed for people killed.",
}
REPEATABLE = ("parish", "place", "type", "source", "weekday", "time", "precision", "at")  # or given as a,b

T = TypeVar("T")
Choice = TypeVar("Choice", bound=str)
Command = TypeVar("Command", bound=Callable[..., Any])


class FilterError(InputError):
    def __init__(self, parameter: str, problem: str) -> None:
        super().__init__(f"{parameter}: {problem}")
        self.parameter = parameter
        self.problem = problem


class Bounds(NamedTuple):
    west: float
    south: float
    east: float
    north: float


@dataclass(frozen=True, slots=True)
class Filter:
    """An empty field lets everything through. A period leaves out what is undated."""

    parishes: tuple[str, ...] = ()  # names, as in Place.parish
    places: tuple[str, ...] = ()  # ids
    area: str | None = None
    types: tuple[IncidentType, ...] = ()
    start: dt.date | None = None
    end: dt.date | None = None  # included
    q: str = ""
    sources: tuple[str, ...] = ()
    weekdays: tuple[int, ...] = ()  # Monday is 0
    times: tuple[TimeOfDay, ...] = ()
    precisions: tuple[Precision, ...] = ()
    at: tuple[str, ...] = ()
    road: str | None = None
    bbox: Bounds | None = None
    measure: Measure = "incidents"  # "killed" also leaves out incidents in which nobody died

    @classmethod
    def from_args(cls, args: Mapping[str, Any], gazetteer: Gazetteer) -> Self:
        """From a request's arguments or a command's options. Other keys and blank values are ignored."""

        def every(parameter: str, read: Callable[[str], T]) -> list[T]:
            try:
                return list(dict.fromkeys(map(read, _values(args, parameter))))
            except InputError as error:
                raise FilterError(parameter, str(error)) from None

        def one(parameter: str, read: Callable[[str], T]) -> T | None:
            values = every(parameter, read)
            if len(values) > 1:
                raise FilterError(parameter, "Give only one value.")
            return values[0] if values else None

        groups = every("type", lambda name: _choose(name, (*TYPES, *TYPE_GROUPS), "type"))
        types = {member for name in groups for member in TYPE_GROUPS.get(name, (name,))}
        start, end = one("from", lambda text: period_of(text)[0]), one("to", lambda text: period_of(text)[1])
        if start and end and end < start:
            raise FilterError("to", f"{end} is before the first day, {start}.")
        return cls(
            parishes=tuple(sorted(every("parish", lambda name: gazetteer.parish(name).name))),
            places=tuple(every("place", lambda name: _place_id(name, gazetteer))),
            area=one("area", str),
            types=tuple(name for name in TYPES if name in types),
            start=start,
            end=end,
            q=one("q", str) or "",
            sources=tuple(every("source", lambda name: _choose(name, SOURCES, "source"))),
            weekdays=tuple(sorted(every("weekday", _weekday))),
            times=tuple(every("time", lambda name: _choose(name, TIMES_OF_DAY, "time of day"))),
            precisions=tuple(every("precision", lambda name: _choose(name, PRECISIONS, "precision"))),
            at=tuple(every("at", lambda name: _place_id(name, gazetteer))),
            road=one("road", str),
            bbox=one("bbox", _bounds),
            measure=one("measure", lambda name: _choose(name, MEASURES, "measure")) or "incidents",
        )

    def to_args(self) -> dict[str, str]:
        """The shortest arguments from which `from_args` makes this filter."""
        types: list[str] = list(self.types)
        if set(crimes := TYPE_GROUPS["crime"]) <= set(types):
            types = ["crime", *(name for name in types if name not in crimes)]
        args = {
            "parish": ",".join(map(slug, self.parishes)),
            "place": ",".join(self.places),
            "area": self.area,
            "type": ",".join(types),
            "from": self.start,
            "to": self.end,
            "q": self.q,
            "source": ",".join(self.sources),
            "weekday": ",".join(WEEKDAYS[day][:3] for day in self.weekdays),
            "time": ",".join(self.times),
            "precision": ",".join(self.precisions),
            "at": ",".join(self.at),
            "road": self.road,
            "bbox": self.bbox and ",".join(map(str, self.bbox)),
            "measure": self.measure != "incidents" and self.measure,
        }
        return {name: str(value) for name, value in args.items() if value}

    def query_string(self) -> str:
        return urlencode(self.to_args(), safe=",")

    def replace(self, **changes: Any) -> Self:
        return replace(self, **changes)


def filter_options(command: Command) -> Command:
    """Give a click command an option for each parameter. Pass its `**options` to `Filter.from_args`."""
    for name, description in reversed(PARAMETERS.items()):
        command = click.option(f"--{name}", multiple=name in REPEATABLE, help=description)(command)
    return command


def _values(args: Mapping[str, Any], parameter: str) -> list[str]:
    given = args.getlist(parameter) if hasattr(args, "getlist") else args.get(parameter)
    values = [str(value) for value in (given if isinstance(given, list | tuple) else [given]) if value]
    if parameter in REPEATABLE:
        values = [part for value in values for part in value.split(",")]
    if any(len(value) > LONGEST_VALUE for value in values):
        raise InputError(f"The limit is {LONGEST_VALUE} characters.")
    printable = ("".join(char if char.isprintable() else " " for char in value) for value in values)
    return [" ".join(value.split()) for value in printable if value.strip()]


def _nearest(name: str, choices: Iterable[str]) -> str:
    from rapidfuzz import fuzz, process

    return str(process.extract(name, list(choices), scorer=fuzz.ratio, processor=fold, limit=1)[0][0])


def _choose(name: str, choices: Sequence[Choice], noun: str) -> Choice:
    for choice in choices:
        if fold(choice) == fold(name):
            return choice
    raise InputError(f"There is no {noun} called {name!r}. Did you mean {_nearest(name, choices)}?")


def _weekday(name: str) -> int:
    for number, weekday in enumerate(WEEKDAYS):
        if len(name) >= 3 and weekday.startswith(name.lower()):
            return number
    return WEEKDAYS.index(_choose(name, WEEKDAYS, "weekday"))


def _place_id(name: str, gazetteer: Gazetteer) -> str:
    if name in gazetteer.places:
        return name
    ids = [place.id for place in gazetteer.named(name) if place.id]
    if len(ids) > 1:
        raise InputError(f"Several places are called {name!r}. Choose one of {', '.join(ids)}.")
    if not ids:
        raise InputError(
            f"There is no place called {name!r}. Did you mean {_nearest(name, gazetteer.places)}?"
        )
    return ids[0]


def period_of(text: str) -> tuple[dt.date, dt.date]:
    """The first and last day of a year, a month or a day."""
    try:
        if match := re.fullmatch(r"(\d{4})(?:-(\d\d?))?", text):
            year, first, last = int(match[1]), int(match[2] or 1), int(match[2] or 12)
            return dt.date(year, first, 1), dt.date(year, last, calendar.monthrange(year, last)[1])
        day = dt.date.fromisoformat(text)
    except ValueError:
        raise InputError(f"{text!r} is not a date such as 2026-03-04.") from None
    return day, day


def _bounds(text: str) -> Bounds:
    try:
        box = Bounds(*map(float, text.split(",")))
    except (TypeError, ValueError):
        raise InputError(f"{text!r} is not four numbers: west,south,east,north.") from None
    if not all(map(math.isfinite, box)) or box.west > box.east or box.south > box.north:
        raise InputError(f"{text!r} is not a box: west,south,east,north.")
    return box
