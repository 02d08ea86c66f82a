"""Which of the thirteen types a clause speaks of."""

import re
from functools import lru_cache

from geoparser.incidents.cues import cue_set
from geoparser.records import IncidentType

# The cues that are enough for each type, in the order that settles a clause with several.
TYPE_CUES: dict[IncidentType, frozenset[str]] = {
    "police_shooting": cue_set("POLICEKILL INDECOM"),
    "drowning": cue_set("DROWN"),
    "murder": cue_set("MURDER SHOTDEAD MURDERS"),
    "sexual_offence": cue_set("SEX"),
    "shooting": cue_set("SHOT GUNFIRE FIREDON SHOOTOUT"),
    "crash": cue_set("CRASH CRASHES"),
    "abduction": cue_set("ABDUCT"),
    "fire": cue_set("FIRE"),
    "assault": cue_set("STAB BEAT ASSAULT"),
    "robbery": cue_set("ROB STEAL TOOK"),
    "fraud": cue_set("FRAUD"),
    "drug_seizure": frozenset(),
    "gun_seizure": cue_set("GUNCHARGE"),
}
NOT_FATAL = ("shooting", "assault", "robbery", "abduction", "sexual_offence")  # else it is a murder
NO_TOLL = ("gun_seizure", "drug_seizure", "fraud")
DEATH = cue_set("MURDER SHOTDEAD KILL DEAD BODY PRONOUNCED TOLL")
HARM = cue_set("HURT INJURY TREATED")
CASUALTY = DEATH | HARM
EVENT = DEATH.union(
    *TYPE_CUES.values(), cue_set("HURT ATTACK GUNMAN IMPACT SEIZE INCIDENT DRUG AMMO BRIGADE")
)
DAY = cue_set("WEEKDAY YESTERDAY TODAY MONTH HOLIDAY")
PLURAL = cue_set("EVENTS CRASHES MURDERS SEPARATE DEATHS")
STREETS = cue_set("STREET MAINROAD")

_VIOLENCE = cue_set("SHOT GUNFIRE FIREDON GUNMAN STAB BEAT ATTACK ATTACKER ASSAULT SHOOTOUT WEAPON")
_ON_THE_ROAD = cue_set("VEHICLE PEDESTRIAN MOTORCYCLIST CYCLIST")
_TAKEN = cue_set("SEIZE FOUND SEARCH")
_DECIDING = EVENT | _VIOLENCE | _ON_THE_ROAD | _TAKEN | cue_set("DRIVER GUN ARREST CHARGE")
_PERIODS = cue_set("SPELL LONGAGO")
_TALLIED = cue_set("KILL DEAD SHOTDEAD MURDER MURDERS DEATHS SHOT HURT DROWN")
_TALLY = re.compile(
    r"\b(?:\d{3}|1 , \d{3}|hundreds of) (?:\w+ )?(?:people|persons|jamaicans|lives|murders|deaths)"
    r"|(?:have|has) (?:now )?(?:been|died|drowned|recorded|seen) .{0,160}"
    r"\b(?:(?:in|over|within) the (?:past|last)|(?:each|every) (?:year|month|week))\b"
)
_PARTICULAR = cue_set("NAME AGE CLOCK ALIAS WEEKDAY YESTERDAY")


def kinds_in(cues: frozenset[str], by_police: bool) -> tuple[IncidentType, ...]:
    return _kinds(cues & _DECIDING, by_police)


@lru_cache(maxsize=1 << 12)
def _kinds(cues: frozenset[str], by_police: bool) -> tuple[IncidentType, ...]:
    violent, on_the_road, taken = (bool(cues & some) for some in (_VIOLENCE, _ON_THE_ROAD, _TAKEN))
    struck = "IMPACT" in cues and (on_the_road or "DRIVER" in cues)
    died_on_the_road = (
        on_the_road and bool(cues & {"KILL", "DEAD"}) and not cues & {"MURDER", "SHOTDEAD", "FIRE"}
    )
    implied = {
        "police_shooting": by_police,
        "crash": (struck or died_on_the_road) and not violent,
        "murder": violent and bool(cues & DEATH),
        "drug_seizure": "DRUG" in cues and (taken or bool(cues & {"ARREST", "CHARGE"})),
        "gun_seizure": bool(cues & {"GUN", "AMMO"}) and (taken or ("ARREST" in cues and not violent)),
    }
    return tuple(kind for kind, own in TYPE_CUES.items() if implied.get(kind) or cues & own)


def is_background(words: list[str], symbols: list[str], cues: frozenset[str]) -> bool:
    """Whether a clause gives a period's figures, a curfew's terms or an appeal, rather than an event."""
    if "STATS" in cues:  # "the first murder of the year came on January 12, when ..."
        singled_out = "MONTH" in cues and "when" in symbols and not {"first", "the first"}.isdisjoint(words)
        return _PARTICULAR.isdisjoint(cues) and not singled_out
    if not _PERIODS.isdisjoint(cues) and _PARTICULAR.isdisjoint(cues) and not _TALLIED.isdisjoint(cues):
        return bool(_TALLY.search(" ".join(words))) and "when" not in symbols
    return ("CURFEW" in cues or "APPEAL" in cues) and EVENT.isdisjoint(cues)


def topic_of(kind: IncidentType) -> str:
    """Types that are placed alike: where a man is arrested is the scene of a seizure, but not of a murder."""
    return "seizure" if kind in NO_TOLL else "crash" if kind == "crash" else "other"
