"""The kind of road user who came to harm in a crash."""

import re
from collections.abc import Sequence

from geoparser.incidents.clauses import Clause
from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import CASUALTY, DEATH

_EXPOSED = {
    "PEDESTRIAN": "pedestrian",
    "CYCLIST": "cyclist",
    "MOTORCYCLIST": "motorcyclist",
    "PILLION": "pillion passenger",
}
_FATES = CASUALTY | {"UNHURT"}
_BLOWS = cue_set("IMPACT CRASH")
_RIDING_OR_DRIVING = cue_set("VEHICLE DRIVER PASSENGER MOTORCYCLIST CYCLIST PILLION TRAVEL it")
_IN_A_VEHICLE = cue_set("DRIVER PASSENGER")
_DRIVES_FOR_A_LIVING = frozenset({"taxi operator", "cabbie", "bus operator"})
_ON_FOOT = re.compile(
    r"\b(?:walk(?:ing|ed)|standing|cross(?:ing)?|on foot|sidewalk|mow(?:ed|n) down|knocked down|hit down)\b",
    re.IGNORECASE,
)
_STRUCK_BY = re.compile(r"\b(?:hit|struck|killed|down) by an? ")
# Someone is struck, with no word of their being in or on anything.
_RUN_DOWN = re.compile(
    r"\b(?:was|were|being) (?:fatally )?(?:hit|struck|run over)(?: and (?:killed|injured))? by an? "
    r"|\b(?:ran|stepped|walked|darted) into the path\b"
)
_RIDER = re.compile(r"cyclist|\bbiker|\brider|\briding")
_ABOARD = re.compile(
    r"\b(?:(s?he was driving|s?he lost control of (?:his|her))|in which (?:s?he was|they were) travell?ing"
    r"|(?:s?he was|they were) (?:travell?ing|a passenger) in|on board|aboard)\b",
    re.IGNORECASE,
)
_SEATED = re.compile(r"\b(?:was a passenger|was seated (?:at|in) the (?:back|rear))\b")
_AT_THE_WHEEL = re.compile(
    r"\bwas (?:reportedly )?driving\b|\blost control of (?:his|her)\b"
    r"|\b(?:when|after) (?:his|her) (?:car|motorcar|vehicle|pickup|truck|van|SUV)\b"
)
_COMPANY = cue_set("OTHER PEOPLE KIN CHILD UNHURT")
_MISSED = re.compile(r"\b(?:avoid\w*|miss(?:ed|ing)?)(?: hitting)? an? \Z")
_MET = re.compile(r"\bpassenger in\b.{0,200} (?:with|into) an? \Z")
_BEHIND = re.compile(r"\b(?:motor ?(?:cycle|bike)|bike) (?:being )?(?:driven|ridden) by (?:his|her)\b")
_RIDING = re.compile(r"\b(?:motor ?(?:cycle|bike)|bike)s?\b", re.IGNORECASE)


def _is_struck_on_foot(clause: Clause) -> bool:
    struck = _STRUCK_BY.search(clause.text)
    return bool(struck and _ON_FOOT.search(clause.text) and not _RIDER.search(clause.text, 0, struck.start()))


def _is_run_down(clause: Clause) -> bool:
    if not _RUN_DOWN.search(clause.text) or _RIDER.search(clause.text):
        return False
    return _RIDING_OR_DRIVING.isdisjoint(clause.symbols[: clause.first_of(_BLOWS)])


def _is_involved(cue: str, clause: Clause) -> bool:
    """Not so one whom a driver "swerved to avoid"."""
    if cue not in clause.cues:
        return False
    at = clause.symbols.index(cue)
    return not _MISSED.search(" ".join([*clause.words[max(at - 3, 0) : at], ""]))


def _is_on_a_bike(clause: Clause) -> bool:
    """Not where it is only what the casualty's vehicle avoided or met."""
    bike = _RIDING.search(clause.text)
    return bool(bike and not any(it.search(clause.text, 0, bike.start()) for it in (_MISSED, _MET)))


def _occupant(clause: Clause, fate: frozenset[str]) -> str | None:
    """The driver or passenger who met this fate, going by the nearest word of harm after them, or before."""
    for at, (word, symbol) in enumerate(zip(clause.words, clause.symbols, strict=True)):
        if symbol in _IN_A_VEHICLE or word in _DRIVES_FOR_A_LIVING:
            around = clause.symbols[at : at + 8] + clause.symbols[at - 3 : at]
            if next(filter(_FATES.__contains__, around), None) in fate:
                return "passenger" if symbol == "PASSENGER" else "driver"
    return None


def road_user_of(clauses: Sequence[Clause]) -> str | None:
    """Of several, the most exposed, and in a vehicle the dead."""
    told = [clause for clause in clauses if not (clause.quoted or clause.background)]
    harmed = [clause for clause in told if not CASUALTY.isdisjoint(clause.cues)]
    if any(map(_is_struck_on_foot, told)):
        return "pedestrian"  # even if it was a motorcyclist who struck
    for clause in harmed + told:
        if users := [user for cue, user in _EXPOSED.items() if _is_involved(cue, clause)]:
            return users[0]
    if any(_BEHIND.search(clause.text) for clause in harmed):
        return "pillion passenger"
    aboard = any(_ABOARD.search(clause.text) for clause in told)
    if any(map(_is_run_down, harmed + [it for it in told if "into the path" in it.text])) and not aboard:
        return "pedestrian"
    if any(_is_on_a_bike(clause) for clause in told if "VEHICLE" in clause.cues):
        return "motorcyclist"
    if not aboard and any(_ON_FOOT.search(clause.text) for clause in told if "crash" in clause.kinds):
        return "pedestrian"
    fatal = any(not DEATH.isdisjoint(clause.cues) for clause in harmed)
    for clause in harmed + [it for it in told if harmed and "PASSENGER" in it.cues]:
        if seated := _ABOARD.search(clause.text):
            return "driver" if seated[1] else "passenger"
        if user := _occupant(clause, DEATH if fatal else CASUALTY):
            return user
    return _by_default(told, harmed, fatal) if harmed else None


def _by_default(told: list[Clause], harmed: list[Clause], fatal: bool) -> str | None:
    """When no sentence ties a seat to a fate."""
    carried = any("PASSENGER" in clause.cues for clause in told)
    if any(_SEATED.search(clause.text) for clause in told):
        return "passenger"
    if carried and (not fatal or any("NAMED" in it.cues and "PASSENGER" in it.cues for it in told)):
        return "passenger"
    driving = [clause for clause in told if _AT_THE_WHEEL.search(clause.text)]
    alone = (
        not carried and _COMPANY.isdisjoint(harmed[0].cues) and all("KIN" not in it.cues for it in driving)
    )
    return "driver" if driving and alone else None
