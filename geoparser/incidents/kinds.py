"""Which of the thirteen types some clauses speak of."""

import re
from collections.abc import Iterable
from functools import lru_cache

from geoparser.incidents.cues import cue_set
from geoparser.incidents.reading import Clause
from geoparser.records import IncidentType

# The cues that can speak of each type, in the order that settles a clause with several.
TYPE_CUES: dict[IncidentType, frozenset[str]] = {
    "police_shooting": cue_set("POLICEKILL INDECOM SHOOTOUT"),
    "drowning": cue_set("DROWN"),
    "crash": cue_set("CRASH"),
    "murder": cue_set("MURDER SHOTDEAD MURDERS"),
    "sexual_offence": cue_set("SEX"),
    "shooting": cue_set("SHOT GUNFIRE"),
    "abduction": cue_set("ABDUCT"),
    "fire": cue_set("FIRE BRIGADE"),
    "assault": cue_set("STAB BEAT ASSAULT"),
    "robbery": cue_set("ROB STEAL"),
    "fraud": cue_set("FRAUD"),
    "drug_seizure": cue_set("DRUG"),
    "gun_seizure": cue_set("GUNCHARGE AMMO"),
}
DEATH = cue_set("MURDER SHOTDEAD KILL DEAD BODY PRONOUNCED TOLL")
HARM = cue_set("HURT INJURY TREATED")
EVENT = DEATH.union(*TYPE_CUES.values(), cue_set("HURT ATTACK GUNMAN IMPACT SEIZE INCIDENT"))
_VIOLENCE = cue_set("SHOT GUNFIRE GUNMAN STAB BEAT ATTACK ATTACKER ASSAULT SHOOTOUT WEAPON")
_ON_THE_ROAD = cue_set("VEHICLE DRIVER PEDESTRIAN MOTORCYCLIST CYCLIST")
_TAKEN = cue_set("SEIZE FOUND SEARCH")
_GUNPLAY = cue_set("SHOT SHOTDEAD KILL GUNFIRE SHOOTOUT")
_BY_POLICE = re.compile(
    r"(?:SHOT|SHOTDEAD|KILL|HURT|DEAD)(?: \S+){0,7}? (?:by|with)(?: (?:the|a|an|PEOPLE|of|NEAR|duty|team|PLACE|NUMBER))* POLICE"
    r"|SHOOTOUT(?: \S+){0,2} (?:with|between)(?: \S+){0,3} POLICE|POLICE SHOOTOUT"
    r"|POLICE(?: (?:had|have|who|LATER|HAPPENED|YESTERDAY|TODAY|on|WEEKDAY))* (?:SHOT|SHOTDEAD|KILL|GUNFIRE) "
    r"(?:the|a|an|him|her|his|NUMBER|PERSON|AGE|ARREST|GUNMAN|HAPPENED|PEOPLE|ROB)\b"
)


def kinds_of(clause: Clause) -> tuple[IncidentType, ...]:
    kinds = _kinds(clause.cues & _DECIDING)
    if "POLICE" in clause.cues and not _GUNPLAY.isdisjoint(clause.cues) and by_police(clause):
        return "police_shooting", *(kind for kind in kinds if kind != "police_shooting")
    return kinds


def by_police(clause: Clause) -> bool:
    return bool(_BY_POLICE.search(" ".join(clause.symbols)))


def cues_of(clauses: Iterable[Clause]) -> frozenset[str]:
    return frozenset[str]().union(*[clause.cues for clause in clauses])


_DECIDING = EVENT | _VIOLENCE | _ON_THE_ROAD | _TAKEN | {"GUN"}


@lru_cache(maxsize=1 << 12)
def _kinds(cues: frozenset[str]) -> tuple[IncidentType, ...]:
    implied = {
        "crash": "IMPACT" in cues and not _ON_THE_ROAD.isdisjoint(cues) and _VIOLENCE.isdisjoint(cues),
        "murder": not DEATH.isdisjoint(cues) and not _VIOLENCE.isdisjoint(cues),
        "gun_seizure": "GUN" in cues and not _TAKEN.isdisjoint(cues),
    }
    return tuple(kind for kind, own in TYPE_CUES.items() if implied.get(kind) or not own.isdisjoint(cues))
