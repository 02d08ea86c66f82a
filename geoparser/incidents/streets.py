"""The road or well-known spot at which an incident happened."""

import re
from collections.abc import Sequence
from functools import cache

from geoparser.gazetteer.names import fold
from geoparser.incidents.clauses import Clause
from geoparser.incidents.kinds import STREETS
from geoparser.phrase_list import PhraseList
from geoparser.records import IncidentType
from geoparser.resources import read_list
from geoparser.roads import Road, listed_roads

_ROAD_KINDS = {
    "rd": "Road",
    "ave": "Avenue",
    "blvd": "Boulevard",
    "hwy": "Highway",
    "by-pass": "Bypass",
    "roadway": "Main Road",
    "thoroughfare": "Main Road",
}
_LIVED = ("lived", "lives", "live", "living", "resided", "resides", "address")
_ROAD = re.compile(
    r" (?:on|along|at|in|a?cross(?:ing|ed)?|(?:intersection|corner|junction|section|leg|stretch|part) of) "
    r"(?:the |busy |\d{1,4}[A-Za-z]? ){0,3}"
    r"((?:(?:St|Mt|[A-Z](?:\.[A-Z])?)\. |Prince of |[A-Z][\w'’-]{0,24} ){1,4}?"
    r"|(?:north|south)[ -]coast(?:al)? )"
    r"([Mm]ain [Rr]oad|[Tt]oll [Rr]oad|[Rr]oad(?:way)?|thoroughfare|Rd|Street|Ave(?:nue)?|Lane|Drive"
    r"|Boulevard|Blvd|Crescent|Terrace|Way|Close|[Hh]ighway|Hwy|[Bb]y-?pass|[Gg]orge|Causeway|Corridor)"
    r"\b(?! (?:Road|Main|main|[Pp]olice|Primary|High))"
)
_DONE = re.compile(
    r"\b(?:(?P<arrest>arrested|held(?! up)|captured|nabbed|apprehended|detained|picked up)"
    r"|(?P<sequel>blocked|protest\w*|marched|debris|buried|funeral|vigil|diverted)"
    r"|killed|murder\w*|shot|shoot\w*|stabb\w+|robbe\w+|crash\w*|colli\w+|died|death|killing|attack\w*"
    r"|accident|struck|fire|seized|found|stole\w*)\b"
)
_REACH = 90  # characters
_CASELESS_ROAD = re.compile(
    r"(?i)\b(?:on|along|at|(?:intersection|corner) of) (?:the )?(?=([\w'’. -]{8,40}))"
)


@cache
def _listed_spots() -> dict[str, str]:
    lines = (line.partition(": ") for line in read_list("spots"))
    return {name: parish for parish, _, names in lines for name in names.split(", ")}


@cache
def _spots() -> PhraseList:
    return PhraseList(_listed_spots())


def parish_of_spot(clauses: Sequence[Clause]) -> str | None:
    """The parish of the first well-known square, beach or bridge that they name."""
    text = " ".join([clause.text for clause in clauses]).replace("’", "'")
    return next(map(_listed_spots().get, _spots().found_in(text)), None)


def road_of(clauses: Sequence[Clause], kind: IncidentType) -> Road | None:
    """The first road that the event is put on, under one name for all its spellings."""
    for clause in clauses:
        if clause.number and "CURFEW" not in clause.cues and _names_a_road(clause):
            caseless = clause.text.isupper() or clause.text.islower() or clause.text.istitle()
            if caseless and (known := _listed_road_in(clause.text)):
                return known
            text = f" {clause.text[:1].lower()}{clause.text[1:]}"
            for road in _ROAD.finditer(text):
                if not (
                    text.endswith(_LIVED, 0, road.start()) or _is_of_the_sequel(text, road.start(), kind)
                ):
                    return _named(_spelling(road[1], road[2], clause), road[2])
            if "Highway 2000" in text:
                return Road("Highway 2000", None)
    headline = clauses[0]
    return None if headline.number or STREETS.isdisjoint(headline.cues) else _listed_road_in(headline.text)


def _names_a_road(clause: Clause) -> bool:
    """Some roads, such as March Pen Road, are also communities."""
    return not STREETS.isdisjoint(clause.cues) or any(
        it.places[0].name.endswith(" Road") for it in clause.sites
    )


def _is_of_the_sequel(text: str, road: int, kind: IncidentType) -> bool:
    """Whether the last thing done before the road is named is an arrest, a protest or a funeral."""
    done = [*_DONE.finditer(text, max(road - _REACH, 0), road)]
    step = done[-1].lastgroup if done else None
    # A gun or drugs are seized where their owner is stopped.
    return step == "sequel" or (step == "arrest" and not kind.endswith("seizure"))


def _spelling(name: str, kind: str, clause: Clause) -> str:
    """A main road has the gazetteer's spelling of its place; a street keeps its own name."""
    places = (it.place for site in clause.sites for it in site.mentions if f"{it.text} " == name)
    place = next(places, None)
    return f"{place.name} " if place and kind not in ("Avenue", "Street", "Lane", "Drive") else name


def _listed_road_in(text: str) -> Road | None:
    """Where capitals say nothing, only a listed name can be told from "a lonely road"."""
    for found in _CASELESS_ROAD.finditer(text):
        words = found[1].split()
        for length in range(len(words), 1, -1):
            if road := listed_roads().get(fold(" ".join(words[:length]))):
                return road
    return None


def _named(name: str, kind: str) -> Road:
    name = name.replace(".", "").replace("’", "'").replace("Mt ", "Mount ").replace("Saint ", "St ")
    spelt = f"{name.title() if name.islower() else name}{_ROAD_KINDS.get(kind.lower(), kind.title())}"
    listed = listed_roads().get(fold(spelt))
    # "The Llandovery road" is the main road through the place; "Hope Road" is a street's name.
    return listed or Road(f"{name}Main Road" if kind == "road" else spelt, None)
