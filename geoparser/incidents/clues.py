"""Telling details of an incident, as hashes, by which two reports of it recognise each other."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from zlib import crc32

from geoparser.incidents.clauses import Clause
from geoparser.incidents.cues import NUMBERS, cue_set

_KIND_BITS = 3
_DETAILS = cue_set("PERSON CHILD VENUE WEAPON VEHICLE PEDESTRIAN MOTORCYCLIST CYCLIST PASSENGER DRUG")
_COMMONPLACE = frozenset({"man", "person", "male", "vehicle", "vehicles", "car", "one of them"})
_MEANS = {"STAB": "STAB", "BEAT": "BEAT"} | dict.fromkeys(cue_set("SHOT SHOTDEAD GUNFIRE GUNMAN"), "gun")
_BY_A_BLADE = frozenset(
    {"stabbed to death", "chopped to death", "fatally stabbed", "stabbed and killed", "fatal stabbing"}
)
_NUMBER = cue_set("NUMBER")
_CLAUSES_READ = 30


class Clue(IntEnum):
    WORDING = 0  # the whole report, to know a copy
    NAME = 1
    SURNAME = 2
    AGE = 3
    DETAIL = 4
    MEANS = 5


def clue(kind: Clue, text: str) -> int:
    return crc32(text.encode(errors="replace")) >> _KIND_BITS << _KIND_BITS | kind


def of_kind(clues: Iterable[int], kind: Clue) -> set[int]:
    return {it for it in clues if it & (1 << _KIND_BITS) - 1 == kind}


def clues_in(clauses: Sequence[Clause], names: Mapping[str, set[str]]) -> tuple[int, ...]:
    found = {(Clue.WORDING, " ".join([" ".join(clause.words) for clause in clauses if clause.number]))}
    for surname, given_names in names.items():
        found.update([(Clue.SURNAME, surname), *[(Clue.NAME, f"{given} {surname}") for given in given_names]])
    for clause in clauses[:_CLAUSES_READ]:
        words, symbols = clause.words, clause.symbols
        found.update(
            [(Clue.DETAIL, words[at]) for at in clause.positions(_DETAILS) if words[at] not in _COMMONPLACE]
        )
        found.update([(Clue.MEANS, _MEANS[cue]) for cue in _MEANS.keys() & clause.cues])
        if "MURDER" in clause.cues and not _BY_A_BLADE.isdisjoint(words):
            found.add((Clue.MEANS, "STAB"))
        for at in clause.positions(_NUMBER):
            if symbols[at + 1] == "AGE" or (
                words[at - 1] == "," and words[at + 1] in (",", "|", ";") and words[at].isdigit()
            ):
                found.add((Clue.AGE, str(NUMBERS[words[at]])))
    return tuple(sorted([clue(kind, text) for kind, text in found]))
