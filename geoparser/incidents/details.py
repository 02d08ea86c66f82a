"""An incident's time of day, road and kind of road user."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from geoparser.gazetteer.names import fold
from geoparser.incidents.cues import NUMBERS, cue_set
from geoparser.incidents.kinds import CASUALTY, EVENT
from geoparser.incidents.reading import Clause
from geoparser.records import TimeOfDay
from geoparser.resources import read_list

_CLOCK = re.compile(
    r"(?<![\w:.])(\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)(?:[:.] ?[0-5]\d)? ?(?:([ap])[.-]? ?m\b|o['’] ?clock)"
)
_PARTS: dict[str, TimeOfDay] = {
    "MORNING": "morning",
    "AFTERNOON": "afternoon",
    "EVENING": "evening",
    "NIGHT": "night",
}
_PART_CUES = cue_set("MORNING AFTERNOON EVENING NIGHT TODAY YESTERDAY SAMEDAY DAYAFTER DAYBEFORE")
_LATER_STEPS = cue_set("CURFEW COURT FUTURE VISIT CHARGE MOURN")
_STREETS = cue_set("STREET MAINROAD")
_ROAD_KINDS = {
    "Rd": "Road",
    "Ave": "Avenue",
    "Blvd": "Boulevard",
    "Hwy": "Highway",
    "By-pass": "Bypass",
    "Roadway": "Main Road",
    "Thoroughfare": "Main Road",
}
_ROAD = re.compile(
    r"\b(?:[Oo]n|[Aa]long|[Aa]t|in|(?:intersection|corner|junction|section|leg|stretch|part) of) (?:the |busy |\d+[A-Za-z]? )*"
    r"((?:(?:St|Mt|[A-Z](?:\.[A-Z])?)\. |[A-Z][\w'’-]* (?:of |de la )?){1,4}?|(?:north|south) coast(?:al)? )"
    r"((?:[Mm]ain [Rr]oad|[Tt]oll [Rr]oad|[Rr]oad(?:way)?|thoroughfare|Rd|Street|Ave(?:nue)?|Lane|Drive|Boulevard|Blvd|Crescent|Terrace|Way|Close"
    r"|[Hh]ighway|Hwy|[Bb]y-?pass|[Gg]orge|Causeway)\b(?: (?:Road|Drive|Avenue)\b)?|(?<=on )Highway 2000)"
)
_USERS = {
    "PEDESTRIAN": "pedestrian",
    "CYCLIST": "cyclist",
    "PILLION": "pillion passenger",
    "MOTORCYCLIST": "motorcyclist",
    "PASSENGER": "passenger",
    "DRIVER": "driver",
}
_ON_FOOT = re.compile(
    r"\b(?:walk(?:ing|ed)|standing|crossing|on foot|sidewalk|mow(?:ed|n) down|knocked down|hit down)\b",
    re.IGNORECASE,
)
_RIDING = re.compile(r"\b(?:motor ?(?:cycle|bike)|bike)s?\b", re.IGNORECASE)


class Road(NamedTuple):
    name: str
    parish: str | None  # only for a listed road that keeps to one parish


def time_of(clauses: Sequence[Clause]) -> tuple[TimeOfDay | None, int | None]:
    """The part of the day and the hour, from the first clauses that give them."""
    part = None
    for clause in clauses:
        if EVENT.isdisjoint(clause.cues) and not _LATER_STEPS.isdisjoint(clause.cues):
            continue
        part = part or _part_of_day(clause)
        if "CLOCK" in clause.cues and (clock := _CLOCK.search(clause.text.lower())):
            hour = _hour(NUMBERS[clock[1]], clock[2], _part_of_day(clause) or part)
            if hour is not None:
                return (
                    "night"
                    if not 5 <= hour < 20
                    else "morning"
                    if hour < 12
                    else "afternoon"
                    if hour < 17
                    else "evening"
                ), hour
    return part, None


def _part_of_day(clause: Clause) -> TimeOfDay | None:
    for at in clause.positions(_PART_CUES):
        word = clause.words[at]
        if part := _PARTS.get(clause.symbols[at]) or next(
            (part for part in _PARTS.values() if word.endswith(part)), None
        ):
            return part
    return None


def _hour(shown: int, half: str | None, part: TimeOfDay | None) -> int | None:
    if shown > 12:
        return shown if shown < 24 else None
    if half:
        return shown % 12 + 12 * (half == "p")
    if part == "night":
        return shown % 12 + 12 * (6 <= shown < 12)
    return shown % 12 + 12 * (part != "morning") if part else None


@cache
def _listed_roads() -> dict[str, Road]:
    roads = {}
    for line in read_list("roads"):
        parish, _, names = line.partition(": ")
        for entry in names.split(", "):
            spellings = entry.split(" = ")
            roads |= dict.fromkeys(
                map(fold, spellings), Road(spellings[0], None if parish == "Several" else parish)
            )
    return roads


def road_of(clauses: Sequence[Clause]) -> Road | None:
    """The first road that the event is put on, under one name for all its spellings."""
    for clause in clauses:
        if (
            clause.number == 0
            or "CURFEW" in clause.cues
            or (_STREETS.isdisjoint(clause.cues) and "Gorge" not in clause.text)
        ):
            continue
        for road in _ROAD.finditer(clause.text):
            if clause.text.endswith(("lived ", "lives ", "resided ", "resides ", "living "), 0, road.start()):
                continue
            kind = road[2].title().replace("-P", "-p")
            name = f"{road[1].title() if road[1].islower() or road[1].isupper() and len(road[1]) > 6 else road[1]}{_ROAD_KINDS.get(kind, kind)}"
            if road[2] == "road":
                name = f"{road[1]}Main Road" if fold(name) not in _listed_roads() else name
            name = name.replace(".", "").replace("’", "'").replace("Mt ", "Mount ").replace("Saint ", "St ")
            return _listed_roads().get(fold(name)) or Road(name, None)
    return None


def road_user_of(clauses: Sequence[Clause]) -> str | None:
    """The most exposed kind of road user among a crash's casualties."""
    told = [clause for clause in clauses if "STATS" not in clause.cues and not clause.quoted]
    casualties = frozenset[str]().union(
        *[clause.cues for clause in told if not CASUALTY.isdisjoint(clause.cues)]
    )
    for cues in (casualties, *[clause.cues for clause in told]):
        if user := next((name for cue, name in list(_USERS.items())[:4] if cue in cues), None):
            return user
    if any(_RIDING.search(clause.text) for clause in told if "VEHICLE" in clause.cues):
        return "motorcyclist"
    if any(
        _ON_FOOT.search(clause.text) for clause in told if "IMPACT" in clause.cues or "CRASH" in clause.cues
    ):
        return "pedestrian"
    for clause in told:
        if not CASUALTY.isdisjoint(clause.cues):
            for at in clause.positions(cue_set("DRIVER PASSENGER")):
                if clause.words[at] != "driving" and not CASUALTY.isdisjoint(clause.symbols[at - 3 : at + 8]):
                    return _USERS[clause.symbols[at]]
    return None
