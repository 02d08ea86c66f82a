"""Who a clause says was killed or hurt, as numbers: "a man and two others were wounded" is three hurt."""

from typing import NamedTuple

from geoparser.incidents.cues import NUMBERS, cue_set
from geoparser.incidents.kinds import DEATH, HARM
from geoparser.incidents.reading import MARGIN, Clause

_OUTCOMES = (
    dict.fromkeys(DEATH | cue_set("MURDERS DEATHS DROWN"), "dead")
    | dict.fromkeys(HARM | {"TAKEN"}, "hurt")
    | dict.fromkeys(cue_set("SHOT STAB BEAT"), "hit")
    | {"UNHURT": "unhurt"}
)
_OUTCOME_CUES = frozenset(_OUTCOMES)
_ONE = cue_set(
    "NAME PERSON KIN CHILD DRIVER PASSENGER PEDESTRIAN MOTORCYCLIST CYCLIST PILLION POLICE GUNMAN he she him"
)
_COUNTERS = _ONE | cue_set("NUMBER PAIR MULTIPLE MANY OTHER PEOPLE ORDINAL AGE")
_THINGS = cue_set(
    "AGE CLOCK SPELL MEASURE VEHICLE GUN AMMO HOUSE VENUE EVENTS AREAS AREA STATS GUNFIRE INJURY CHARGE : % SAMEDAY LONGAGO"
    " RECENTLY DAYAFTER DAYBEFORE MONTH STREET SEPARATE WEAPON CRASH NUMBER LIVESTOCK"
)
_BE = cue_set("was were is are been being got FOUND remain remains")
_BE_OR_HAVE = _BE | {"has", "had"}
_SUBJECT_STARTS = cue_set(
    "SAY BECAUSE when that which where as while but leaving leaves leave before until : — – |"
) | {"LEAVE"}
_OBJECT_ENDS = (
    cue_set(
        "in at on when BECAUSE as while during by with along who which that before | WEEKDAY YESTERDAY TODAY"
    )
    | _BE
)
_BEFORE_OBJECT = cue_set("of the to now at least climbs rises a an his her their up stands reaches")
_NOUNS = frozenset(
    "murder murders killing killings slaying shooting stabbing death deaths killer killers homicide massacre drowning wounding beating".split()
)
_MULTIPLES = {"double": 2, "triple": 3, "trio": 3, "quadruple": 4}
_ORDINALS = {
    word: n for n, word in enumerate("second third fourth fifth sixth seventh eighth ninth tenth".split(), 2)
}
_LARGEST = 80
_LONGEST_PHRASE = 60


class Count(NamedTuple):
    number: int | None  # None for "several"
    outcome: str  # dead, hurt, or hit: shot or stabbed, with no word of the result
    form: str  # number, named, one, list, ordinal, many or plural
    further: bool  # "two others"
    clause: Clause


Group = tuple[int | None, str, bool]


def counts_in(clause: Clause) -> list[Count]:
    symbols, words = clause.symbols, clause.words
    outcomes = clause.positions(_OUTCOME_CUES)
    counts: list[Count] = []
    free = MARGIN  # words before this belong to an earlier outcome
    for n, at in enumerate(outcomes):
        outcome = _OUTCOMES[symbols[at]]
        limit = min(outcomes[n + 1] if n + 1 < len(outcomes) else len(symbols), at + _LONGEST_PHRASE)
        group = None
        if symbols[at - 1] in ("MULTIPLE", "NUMBER", "ORDINAL") and symbols[at - 2] not in ("MONTH", ","):
            group = _part(clause, at - 1, at)
        if not group and (end := _object_end(clause, at, limit)):
            group = _group(clause, at + 1, end, is_subject=False)
            free = end if group else free
        if not group and words[at] not in _NOUNS:
            start = max(free, at - _LONGEST_PHRASE)
            start = next(
                (n + 1 for n in range(at - 2, start - 1, -1) if symbols[n] in _SUBJECT_STARTS), start
            )
            group = _group(clause, start, at, is_subject=True)
            if (
                not group and counts and start <= free and counts[-1].outcome != "dead"
            ):  # "was shot and later died"
                counts[-1] = counts[-1]._replace(outcome=counts[-1].outcome if outcome == "hit" else outcome)
        free = max(free, at + 1)
        if group:
            counts.append(Count(group[0], outcome, group[1], group[2], clause))
    return counts


def _object_end(clause: Clause, at: int, limit: int) -> int:
    """Where the victims named after a word such as "killing" end, or 0 if they come before it."""
    symbols = clause.symbols
    if (
        symbols[at + 1] in ("is", "are", "was", "were", "have", "has")
        and at - MARGIN <= 2
        and _COUNTERS.isdisjoint(symbols[:at])
    ):
        return limit  # "Dead are ..."
    start = next((n for n in range(at + 1, limit) if symbols[n] not in _BEFORE_OBJECT), limit)
    if (
        start == limit
        or symbols[at - 1] in _BE
        or symbols[at] in ("TREATED", "TAKEN", "PRONOUNCED", "INJURY")
    ):
        return 0
    if (
        symbols[at] in ("DEAD", "BODY") and symbols[at + 1] != "of" and not clause.words[at].endswith(" of")
    ) or (symbols[at + 1] in ("at", "to") and symbols[at] != "TOLL"):
        return 0
    if symbols[start] not in _COUNTERS and symbols[start + 1] not in _ONE:
        return 0
    end = next((n for n in range(start, limit) if symbols[n] in _OBJECT_ENDS), limit)
    if end == limit and limit < len(symbols) - MARGIN or symbols[min(end, len(symbols) - 1)] in _BE:
        # What follows the last "and" is the subject of the next verb.
        joints = [n for n in range(start, end) if symbols[n] in ("and", ",")]
        return joints[-1] if joints else 0 if end == limit else end
    return end


def _group(clause: Clause, start: int, end: int, *, is_subject: bool) -> Group | None:
    """The people in some words, adding up those joined by "and"."""
    symbols = clause.symbols
    if _COUNTERS.isdisjoint(symbols[start:end]):
        return None
    joints = [at for at in range(start, end) if symbols[at] in ("and", ";")]
    parts = []
    for left, right in reversed(list(zip([start, *joints], [*joints, end], strict=True))):
        if parts and is_subject and not _BE.isdisjoint(symbols[left:right]):
            break
        if part := _part(clause, left, right):
            parts.append(part)
    if is_subject and _acts(clause, start, end):
        return None
    if len(parts) < 2:
        return parts[0] if parts else None
    if parts[0][1] == "pair":
        return parts[0]  # "he and another man, both of them"
    if any(number is None for number, _, _ in parts):
        return None, "many", False
    return sum(1 if form == "ordinal" else number or 0 for number, form, _ in parts), "list", parts[-1][2]


def _acts(clause: Clause, start: int, end: int) -> bool:
    """Whether the subject does the deed rather than suffers it."""
    symbols = clause.symbols
    if symbols[end] not in ("SHOT", "STAB", "BEAT", "KILL", "SHOTDEAD", "MURDER") or not _BE.isdisjoint(
        symbols[start:end]
    ):
        return False
    return symbols[end - 1] in ("who", "GUNMAN", "had", "to", "of") or symbols[end + 1] in (
        "him",
        "her",
        "them",
    )


def _part(clause: Clause, start: int, end: int) -> Group | None:
    symbols, words = clause.symbols, clause.words
    counters = [at for at in range(start, end) if symbols[at] in _COUNTERS]
    if not counters:
        return None
    further = "OTHER" in symbols[start:end] or "also" in symbols[start - 2 : end]
    numbers = [at for at in counters if symbols[at] == "NUMBER" and _counts_people(clause, at)]
    if (
        numbers
        and words[numbers[0] : numbers[0] + 2] == ["one", "of"]
        and not _BE_OR_HAVE.isdisjoint(symbols[numbers[-1] : end])
    ):
        return 1, "one", further  # "one of the three has died"
    if len(numbers) > 1 and words[numbers[-1] + 1] == "of":
        counters.remove(numbers.pop())  # "four men, two of them brothers"
    for at in reversed(counters):
        cue, word = symbols[at], words[at]
        if at in numbers:
            return NUMBERS[word], "number", further
        if cue == "MULTIPLE" or (cue == "PAIR" and symbols[at + 1] not in ("of", "from")):
            return _MULTIPLES.get(word, 2), "number" if cue == "MULTIPLE" else "pair", further
    first = counters[0]
    cue, word = symbols[first], words[first]
    if (
        cue == "ORDINAL"
        and word in _ORDINALS
        and symbols[first + 1] not in _THINGS
        and clause.words[first + 1] not in _NOUNS
    ):
        return _ORDINALS[word], "ordinal", True
    names = sum(symbols[at] == "NAME" == symbols[at - 1] for at in counters)
    if names:
        return names, "named", further
    if (cue == "MANY" and symbols[first + 1] not in _THINGS) or word == "others":
        return None, "many", further
    people = [
        at
        for at in counters
        if (symbols[at] in _ONE or symbols[at] in ("PEOPLE", "AGE")) and words[at] != "police"
    ]
    if not people:
        return (1, "one", True) if word in ("another", "other") else None
    if symbols[people[0]] == "PEOPLE" or words[people[0]].endswith(("rs", "ts", "ps", "men")):
        return None, "plural", further
    return 1, "one", further


def _counts_people(clause: Clause, at: int) -> bool:
    symbols, word = clause.symbols, clause.words[at]
    if not 0 < NUMBERS[word] <= _LARGEST or symbols[at + 1] in _THINGS:
        return symbols[at + 1 : at + 3] == ["NUMBER", "AGE"] and not word.isdigit()  # "two 19-year-olds"
    if symbols[at - 2 : at] == ["NUMBER", "and"] and symbols[at - 3] == "NUMBERED":
        return False
    if symbols[at - 1] in (
        "NUMBERED",
        "MONTH",
        ":",
        "$",
        "(",
        "NOT",
        "PLACE",
        "NUMBER",
        "AGE",
        "about",
        "around",
    ):
        return False
    if word.isdigit() and (
        symbols[at - 1] in (",", "and", "NAME") and symbols[at + 1] in (",", "|", ";", "of", "and", "from")
    ):
        return False  # an age
    if (
        symbols[at + 1].islower()
        and symbols[at + 1].endswith("s")
        and symbols[at + 1] not in ("was", "has", "is", "as", "remains")
    ):
        return False  # a plural that is not known to be people
    return (
        symbols[at + 1] in _COUNTERS
        or symbols[at + 1] in _OUTCOMES
        or symbols[at + 1] in _BE
        or symbols[at + 2] not in _THINGS - {"AGE"}
    )
