"""Whether an article touches a sexual offence or child abuse. A miss exposes a victim, so doubt means yes."""

import re
from collections.abc import Iterable
from functools import cache

from geoparser.incidents.clauses import Clause
from geoparser.incidents.cues import NUMBERS, cue_set
from geoparser.incidents.reading import Reading
from geoparser.phrase_list import PhraseList
from geoparser.records import Incident
from geoparser.resources import read_list

_ILL_TREATMENT = cue_set("BEAT ASSAULT STAB ABUSE")
_ACCUSED = cue_set("CHARGE ARREST VERDICT")
_HARM_AT_HOME = cue_set("FIRE INJURY HURT KILL MURDER DEAD")
_CONCERNING = _ILL_TREATMENT | _HARM_AT_HOME
_CARERS = cue_set(
    "mother father mom dad mum parent parents stepfather stepmother stepdad guardian caregiver caregivers"
    " grandmother grandfather aunt uncle teacher principal dean coach pastor babysitter nanny relative"
    " boyfriend"
)
_YOUNG = cue_set(
    "children girls boys schoolgirls schoolboys student students teen teenager teens teenage minors wards"
    " underage pupils babies infants toddlers grader schoolchild"
)
_OFFSPRING = cue_set("son daughter sons daughters niece nephew grandson granddaughter")
_NUMBER = cue_set("NUMBER")
_BY_HAND = re.compile(r"\b(?:stabb|chopp|hack|beat|batter|bludgeon|strangl|knifed)")
_CRUELTY = re.compile(
    r"\b(?:(?:wound|burn|scald|slapp|chok|kick|hitt|tortur|starv|flogg|whipp|strik|bit|kiss|harbour|shak)ing "
    r"(?:an?|his|her|their|the|two|three)\b|kissed|chained|been shaken(?! up)|malnourished"
    r"|unattended|home alone|without food|to beg\b|locked (?:up )?in(?:side)? (?:a|the) (?:house|room)"
    r"|not accidental|exotic danc|treatment of (?:his|her)|giving (?:rum|ganja|alcohol))"
)
_ADULT = 18


@cache
def _wordings() -> dict[str, str]:
    """Plain stems to look for quickly, each with the pattern that confirms it."""
    patterns: dict[str, list[str]] = {}
    for line in read_list("sensitive"):
        stem, _, pattern = line.partition(": ")
        patterns.setdefault(stem, []).append(pattern)
    return {stem: rf"\b(?:{'|'.join(its)})" for stem, its in patterns.items()}


@cache
def _stems() -> PhraseList:
    return PhraseList(_wordings())


def is_sensitive(headline: str, reading: Reading, incidents: Iterable[Incident]) -> bool:
    """The headline is shown to visitors, so it counts even where the reading has passed over it."""
    if any(incident.type == "sexual_offence" for incident in incidents):
        return True
    text = f"{headline} {reading.document.text}".lower()
    if stems := set(_stems().found_in(text)):
        plain = " ".join(text.replace("-", " ").split())
        if any(re.search(_wordings()[stem], plain) for stem in stems):
            return True
    clauses, accused = reading.clauses, not _ACCUSED.isdisjoint(reading.cues)
    if "INTIMATE" in reading.cues and any(map(_has_child, clauses)):
        return True
    if accused and any(map(_tells_of_cruelty, clauses)):
        return True
    return any(
        _child_ill_treated(clause, clauses[max(n - 1, 0) : n + 2])
        for n, clause in enumerate(clauses)
        if not _CONCERNING.isdisjoint(clause.spoken)
    )


def _tells_of_cruelty(clause: Clause) -> bool:
    """Words that are innocent by themselves, but not of a child where someone is accused."""
    young = _has_child(clause) or not _OFFSPRING.isdisjoint(clause.words)
    return young and bool(_CRUELTY.search(clause.text))


def _child_ill_treated(clause: Clause, around: list[Clause]) -> bool:
    cues = clause.cues | clause.spoken  # a child is shielded even if the harm is denied
    if "ABUSE" in cues:
        return not _OFFSPRING.isdisjoint(clause.words) or any(map(_has_child, around))
    if not _ILL_TREATMENT.isdisjoint(cues) or _is_fatal_ill_treatment(clause):
        at_home = not (_CARERS.isdisjoint(clause.words) and _OFFSPRING.isdisjoint(clause.words))
        return any(map(_has_child, around)) if at_home else _has_child(clause, older_too=False)
    # "A mother has been charged after her baby was burnt."
    if _HARM_AT_HOME.isdisjoint(cues) or _CARERS.isdisjoint(clause.words):
        return False
    words = clause.words
    by_carer = any(
        word == "by" and not _CARERS.isdisjoint(words[at : at + 5]) for at, word in enumerate(words)
    )
    accused = by_carer or "CHARGE" in cues or "ARREST" in cues
    return accused and _has_child(clause, older_too=False)


def _is_fatal_ill_treatment(clause: Clause) -> bool:
    return "MURDER" in clause.cues and bool(_BY_HAND.search(" ".join(clause.words)))


def _has_child(clause: Clause, *, older_too: bool = True) -> bool:
    words = clause.words
    if "CHILD" in clause.cues or "children" in words or (older_too and not _YOUNG.isdisjoint(words)):
        return True
    return any(
        NUMBERS[words[at]] < _ADULT
        and (
            clause.symbols[at + 1] == "AGE"
            or words[at - 1] == "aged"
            or words[at - 1] == "," == words[at + 1]
        )
        for at in clause.positions(_NUMBER)
    )
