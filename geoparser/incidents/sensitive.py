"""Whether an article touches a sexual offence or child abuse. A miss exposes a victim, so doubt means yes."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from geoparser.incidents.cues import NUMBERS, cue_set
from geoparser.incidents.reading import Clause, Reading
from geoparser.records import Incident
from geoparser.resources import read_list

_ABUSE = cue_set("BEAT ASSAULT STAB ABUSE")
_CARERS = frozenset(
    "mother father mom dad parent parents stepfather stepmother stepdad guardian caregiver caregivers grandmother grandfather"
    " aunt uncle teacher principal pastor babysitter nanny relative boyfriend".split()
)
_YOUNG = frozenset(
    "children girls boys schoolgirls schoolboys student students teen teenager teens teenage minors wards underage pupils babies infants".split()
)
_OFFSPRING = frozenset("son daughter sons daughters niece nephew grandson granddaughter".split())
_SEXUAL_IF_YOUNG = frozenset(
    "sex intercourse impregnated impregnating groomed grooming inappropriately inappropriate indecent indecently nude naked lewd"
    " fondle defiled violated seduced seducing".split()
)
_ADULT = 18


@cache
def _signs() -> tuple[tuple[str, ...], re.Pattern[str]]:
    """Plain stems to look for quickly, and the pattern that confirms one."""
    stems, patterns = zip(*(line.split(": ", 1) for line in read_list("sensitive")), strict=True)
    return stems, re.compile(rf"\b(?:{'|'.join(patterns)})")


def sensitive(reading: Reading, incidents: Iterable[Incident]) -> bool:
    if any(incident.type == "sexual_offence" for incident in incidents):
        return True
    text = f"{reading.document.title} {reading.document.text}".lower()
    stems, pattern = _signs()
    if any(map(text.__contains__, stems)) and pattern.search(" ".join(text.replace("-", " ").split())):
        return True
    return any(_child_harmed(*pair) for pair in pairwise([reading.clauses[0], *reading.clauses]))


def _child_harmed(previous: Clause, clause: Clause) -> bool:
    sexual = not _SEXUAL_IF_YOUNG.isdisjoint(clause.words)
    if not sexual and _ABUSE.isdisjoint(clause.cues):
        return False
    young = _has_child(clause) or _has_child(previous)
    if sexual or "ABUSE" in clause.cues:
        return young or not _OFFSPRING.isdisjoint(clause.words)
    return young and not (
        _CARERS.isdisjoint(clause.words)
        and _OFFSPRING.isdisjoint(clause.words)
        and "CHILD" not in clause.cues
    )


def _has_child(clause: Clause) -> bool:
    if "CHILD" in clause.cues or not _YOUNG.isdisjoint(clause.words):
        return True
    words = clause.words
    return any(
        NUMBERS[words[at]] < _ADULT
        and (clause.symbols[at + 1] == "AGE" or words[at - 1] == "," == words[at + 1])
        for at in clause.positions(cue_set("NUMBER"))
    )
