"""Which of the thirteen types a clause speaks of."""

from collections.abc import Iterable
from functools import lru_cache

from geoparser.incidents.cues import cue_set
from geoparser.incidents.reading import Clause
from geoparser.records import IncidentType

# The cues that speak of each type, in the order that settles a clause with several.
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
    "drug_seizure": cue_set(""),
    "gun_seizure": cue_set("GUNCHARGE"),
}
NO_TOLL = ("gun_seizure", "drug_seizure", "fraud")
DEATH = cue_set("MURDER SHOTDEAD KILL DEAD BODY PRONOUNCED TOLL")
HARM = cue_set("HURT INJURY TREATED")
CASUALTY = DEATH | HARM
EVENT = DEATH.union(
    *TYPE_CUES.values(), cue_set("HURT ATTACK GUNMAN IMPACT SEIZE INCIDENT DRUG AMMO BRIGADE")
)
DAY = cue_set("WEEKDAY YESTERDAY TODAY MONTH HOLIDAY")
_VIOLENCE = cue_set("SHOT GUNFIRE FIREDON GUNMAN STAB BEAT ATTACK ATTACKER ASSAULT SHOOTOUT WEAPON")
_ROAD_USERS = cue_set("DRIVER PEDESTRIAN MOTORCYCLIST CYCLIST")
_DIED = cue_set("KILL DEAD")
_TAKEN = cue_set("SEIZE FOUND SEARCH")
_DECIDING = EVENT | _VIOLENCE | _ROAD_USERS | _TAKEN | cue_set("GUN VEHICLE ARREST CHARGE")
_GUNPLAY = cue_set("SHOT SHOTDEAD KILL GUNFIRE FIREDON SHOOTOUT DEAD HURT")
_OTHER_ACTORS = cue_set(
    "SAY GUNMAN ATTACKER ROB PROBE CHARGE ARREST FOUND NAMED BECAUSE who that was were been is are being believe"
)
_NOT_AN_OBJECT = cue_set("in at by on and , | during while near WEEKDAY BECAUSE NEAR outside as along")
_GENERAL = cue_set("STATS CURFEW")
_PARTICULAR = cue_set("NAME AGE CLOCK ALIAS")


def kinds_of(clause: Clause) -> tuple[IncidentType, ...]:
    kinds = _kinds(clause.cues & _DECIDING)
    if by_police(clause):
        return "police_shooting", *(kind for kind in kinds if kind != "police_shooting")
    return kinds


def by_police(clause: Clause) -> bool:
    """Whether the police or soldiers are said to have done the shooting."""
    if "POLICE" not in clause.cues or _GUNPLAY.isdisjoint(clause.cues):
        return False
    symbols = clause.symbols
    for at in clause.positions(cue_set("POLICE")):
        before, after = symbols[max(at - 14, 0) : at], symbols[at + 1 : at + 20]
        if "SHOOTOUT" in before[-6:] or "SHOOTOUT" in after[:8] or "FIREDON" in after[:5]:
            return True
        if not _GUNPLAY.isdisjoint(before) and ("by" in before[-5:] or before[-3:-1] == ["hands", "of"]):
            agent = before[len(before) - before[::-1].index("by") :] if "by" in before[-5:] else []
            if (
                _OTHER_ACTORS.isdisjoint(agent)
                and symbols[at + 1] not in ("SAY", "as")
                and "FOUND" not in before[-7:]
            ):
                return True
        for n, symbol in enumerate(after[:-1]):
            if symbol in _OTHER_ACTORS and not (symbol == "SAY" and after[n + 1] in ("they", "he", "it")):
                break
            if (
                symbol == "GUNFIRE"
                and n == 0
                and clause.words[at + 1] in ("fired", "fired at", "opened fire")
            ):
                return True
            if symbol in ("SHOT", "SHOTDEAD", "KILL"):
                is_noun = symbols[at + n] in ("the", "a", "DEAD", "'s", "of")
                has_subject = n > 0 and symbols[at + n] in (
                    "PERSON",
                    "PEOPLE",
                    "NUMBER",
                    "NAME",
                    "KIN",
                    "CHILD",
                )
                has_object = after[n + 1] not in _NOT_AN_OBJECT or after[n + 1 : n + 3] == ["and", "HURT"]
                if has_object and not is_noun and not has_subject:
                    return True
    return False


def is_background(clause: Clause) -> bool:
    """Whether a clause gives the year's figures, or a curfew's terms, rather than tells of one event."""
    return (
        not _GENERAL.isdisjoint(clause.cues)
        and (_PARTICULAR.isdisjoint(clause.cues) if "STATS" in clause.cues else EVENT.isdisjoint(clause.cues))
        and clause.number > 0
        and ("STATS" not in clause.cues or clause.cues.isdisjoint(("WEEKDAY", "YESTERDAY")))
    )


def topic_of(kind: IncidentType) -> str:
    """Types that are placed alike: where a man is arrested is the scene of a seizure, but not of a murder."""
    return "seizure" if kind in NO_TOLL else "crash" if kind == "crash" else "other"


def cues_of(clauses: Iterable[Clause]) -> frozenset[str]:
    return frozenset[str]().union(*[clause.cues for clause in clauses])


@lru_cache(maxsize=1 << 12)
def _kinds(cues: frozenset[str]) -> tuple[IncidentType, ...]:
    violent = not _VIOLENCE.isdisjoint(cues)
    on_the_road = "VEHICLE" in cues or not _ROAD_USERS.isdisjoint(cues)
    implied = {
        "crash": not violent
        and (
            ("IMPACT" in cues and on_the_road)
            or (
                _DIED & cues
                and ("VEHICLE" in cues or _ROAD_USERS - {"DRIVER"} & cues)
                and cues.isdisjoint(TYPE_CUES["murder"])
            )
        ),
        "murder": not DEATH.isdisjoint(cues) and violent,
        "drug_seizure": "DRUG" in cues
        and (not _TAKEN.isdisjoint(cues) or "ARREST" in cues or "CHARGE" in cues),
        "gun_seizure": ("GUN" in cues or "AMMO" in cues)
        and (not _TAKEN.isdisjoint(cues) or ("ARREST" in cues and not violent)),
    }
    return tuple(kind for kind, own in TYPE_CUES.items() if implied.get(kind) or not own.isdisjoint(cues))
