"""How many people a phrase names: "two men and a woman" is three, and "Omar Reid, 31" one."""

from itertools import pairwise
from typing import NamedTuple

from geoparser.incidents.clauses import Clause
from geoparser.incidents.cues import NUMBERS, cue_set
from geoparser.incidents.kinds import DEATH, HARM

OUTCOMES = (
    dict.fromkeys(DEATH | cue_set("MURDERS DEATHS DROWN POLICEKILL"), "dead")
    | dict.fromkeys(HARM | {"TAKEN"}, "hurt")
    | dict.fromkeys(cue_set("SHOT STAB BEAT"), "hit")
    | {"UNHURT": "unhurt", "HOSPITAL": "hurt"}
)
WARDS = cue_set("HOSPITAL")
OUTCOME_CUES = frozenset(OUTCOMES) - WARDS - {"POLICEKILL"}
TAKES_NO_SUBJECT = cue_set(
    "murder murders killing killings slaying shooting stabbing death deaths homicide massacre drowning"
    " wounding beating deadly took claimed claims police"
)
ONE = cue_set(
    "NAME PERSON KIN CHILD DRIVER PASSENGER PEDESTRIAN MOTORCYCLIST CYCLIST PILLION POLICE GUNMAN he she him"
)
_PEOPLE = ONE | cue_set("PEOPLE AGE")
COUNTERS = _PEOPLE | cue_set("NUMBER PAIR MULTIPLE MANY OTHER ORDINAL")
THINGS = cue_set(
    "CLOCK SPELL MEASURE VEHICLE GUN AMMO HOUSE VENUE EVENTS AREAS AREA STATS GUNFIRE INJURY CHARGE : %"
    " SAMEDAY LONGAGO RECENTLY DAYAFTER DAYBEFORE MONTH STREET SEPARATE WEAPON CRASH NUMBER LIVESTOCK"
    " DAYSBEFORE DAYSAFTER hundred thousand dozen"
)
_WORKPLACES = cue_set("VENUE VEHICLE HOUSE STREET CRASH LIVESTOCK")
_PLURALS = cue_set("PEOPLE DRIVER PASSENGER")
BE = cue_set("was were is are been being got FOUND remain remains")
BE_OR_HAVE = BE | cue_set("has have had")
_AFTER_A_HEAD_COUNT = COUNTERS | OUTCOME_CUES | BE_OR_HAVE | {"as"}
_AFTER_AN_ORDINAL = _AFTER_A_HEAD_COUNT | cue_set("NAMED LATER , | who of")
_BEFORE_ANOTHER_NUMBER = cue_set("NUMBERED MONTH $ ( NOT PLACE NUMBER AGE PAIR about around turning")
_BEFORE_AN_AGE, _AFTER_AN_AGE = cue_set(", and NAME"), cue_set(", | ; of and from")
_BEFORE_AN_AGE_IN_WORDS = BE | cue_set("only just turned")
_OF_A_RANGE = cue_set("and to from between NUMBER")
_OPENS_AN_ITEM = cue_set("a an his her their NUMBER")
_MORE_PEOPLE = cue_set("a an the his her their and NUMBER OTHER PEOPLE all both including aged of")
_DIED = cue_set("died die dies perished succumbed drowned survived")
_MULTIPLES = {"double": 2, "triple": 3, "trio": 3, "quadruple": 4}
_ORDINALS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8}
_KINDS_OF_PEOPLE = ("ers", "ors", "ists", "ians", "ants", "ents", "aries", "ees")
KINDS_OF_PERSON = ("man", "er", "or", "ist", "ian", "ant", "ent", "ee")
_LARGEST = 199  # more are a period's figures
_LARGEST_AGE = 110


class Group(NamedTuple):
    number: int | None
    form: str
    further: bool


def sum_of_people(clause: Clause, start: int, end: int, *, is_subject: bool) -> Group | None:
    """The people in some words, adding up those joined by "and"."""
    symbols = clause.symbols
    stretch = symbols[start:end]
    if "among" in stretch and _is_among(clause, among := start + stretch.index("among"), end):
        return people_in(clause, among, end)  # "were among five people"
    if COUNTERS.isdisjoint(stretch):
        return None
    if not (joints := _joints(clause, start, end)):
        return people_in(clause, start, end)
    parts: list[Group] = []
    for right, left in pairwise([end, *reversed(joints), start]):
        if parts and is_subject and not BE.isdisjoint(symbols[left:right]):
            break
        if part := people_in(clause, left, right):
            parts.append(part)
    if len(parts) == 1 and symbols[start : start + 2] == ["NUMBER", "of"]:
        return people_in(clause, start, end)  # "one of four men who robbed a shop and a bar is dead"
    if len(parts) < 2 or parts[0].form == "pair":  # "he and another man, both of them"
        return parts[0] if parts else None
    if any(part.number is None for part in parts):
        return Group(None, "many", False)
    if (heading := parts[-1]).form == "number" and (heading.number or 0) >= len(parts):
        first = next(at for at in range(start, end) if symbols[at] in ("NUMBER", "MULTIPLE"))
        commas = [at for at in range(first, joints[0]) if symbols[at] == ","]
        if commas and symbols[commas[0] + 1] not in _MORE_PEOPLE:
            return heading  # "two customers, Ivan West and Dale Reid"
    total = sum(1 if part.form == "ordinal" else part.number or 0 for part in parts)
    return Group(total, "list", parts[-1].further)


def _is_among(clause: Clause, among: int, end: int) -> bool:
    """Whether a larger number follows. Not so in "three, among them a girl", or "one among seven died"."""
    larger = any(clause.symbols[at] == "NUMBER" and _counts_people(clause, at) for at in range(among, end))
    return larger and clause.words[among + 1] != "them" and clause.words[end] not in _DIED


def _joints(clause: Clause, start: int, end: int) -> list[int]:
    """Where a list of people is joined: "a man, his wife and their son", or in a headline "mom, son"."""
    symbols = clause.symbols
    if clause.number == 0 and end - start < 6 and symbols[start + 1] == "," and symbols[start] in ONE:
        return [start + 1] * (symbols[start] != "NAME" and symbols[start + 3] != ",")
    joints = [at for at in range(start, end) if symbols[at] in ("and", ";")]
    if not joints or "NAME" in symbols[start:end]:
        return joints
    commas = [at for at in range(start + 1, joints[0]) if symbols[at] == ","]
    if "," in symbols[joints[-1] : end] and symbols[end - 2] == ",":  # "two men, a mason and a welder, were"
        commas = [at for at in commas if symbols[at + 1] in ("his", "her") or symbols[at - 1] != "PEOPLE"]
    return [at for at in commas if symbols[at + 1] in _OPENS_AN_ITEM and symbols[at - 1] in _PEOPLE] + joints


def people_in(clause: Clause, start: int, end: int) -> Group | None:
    symbols, words = clause.symbols, clause.words
    counters = [at for at in range(start, end) if symbols[at] in COUNTERS]
    if not counters:
        return None
    further = "OTHER" in symbols[start:end] or "also" in symbols[start - 2 : end]
    numbers = [at for at in counters if symbols[at] == "NUMBER" and _counts_people(clause, at)]
    if len(numbers) > 1:
        if _is_a_share(clause, numbers[0], numbers[-1], end):
            return Group(NUMBERS[words[numbers[0]]], "share", further)
        last = numbers[-1]
        is_the_whole = numbers[-2] == last - 2 and words[last - 1] == "of"  # "was one of five killed"
        if not is_the_whole and (
            words[last + 1] in ("of", "a", "an") or words[last - 1] in ("including", "of", "them")
        ):
            numbers.pop()  # "four men, two of them brothers"
    for at in reversed(counters):
        if at in numbers or symbols[at] == "MULTIPLE":
            return Group(NUMBERS.get(words[at]) or _MULTIPLES[words[at]], "number", further)
        if symbols[at] == "PAIR" and symbols[at + 1] not in ("of", "from"):
            return Group(2, "pair", further)
    return _unnumbered(clause, counters, further)


def _is_a_share(clause: Clause, part: int, whole: int, verb: int) -> bool:
    """As in "two of the five died". In "was one of five killed", and "of the five who died", all did."""
    symbols = clause.symbols
    if symbols[part + 1] != "of" or "who" in symbols[verb - 2 : verb] or symbols[part - 1] in BE:
        return False
    is_object = symbols[part - 1] in OUTCOME_CUES
    return is_object or clause.words[verb] in _DIED or not BE_OR_HAVE.isdisjoint(symbols[whole:verb])


def _unnumbered(clause: Clause, counters: list[int], further: bool) -> Group | None:
    symbols, words = clause.symbols, clause.words
    first = counters[0]
    word, of_things = words[first], symbols[first + 1] in THINGS
    if (
        word in _ORDINALS
        and not of_things
        and words[first + 1] not in TAKES_NO_SUBJECT
        and _is_someone(clause, first)
    ):
        is_the_last = symbols[first - 1] == "the" and symbols[first + 1] not in _PEOPLE  # "the third drowned"
        return Group(1, "share", False) if is_the_last else Group(_ORDINALS[word], "ordinal", True)
    if names := sum([symbols[at] == "NAME" == symbols[at - 1] for at in counters]):
        return Group(names, "named", further)
    beyond_counting = symbols[first] == "PEOPLE" and symbols[first - 1].isdigit()
    if (symbols[first] == "MANY" and not of_things) or word == "others" or beyond_counting:
        return Group(None, "many", further)
    for at in counters:
        if symbols[at] in _PEOPLE and words[at] != "police":
            is_plural = symbols[at] == "PEOPLE" or words[at].endswith(("rs", "ts", "ps", "men"))
            form = "pronoun" if words[at] in ("he", "she", "him") else "one"
            return Group(None, "plural", further) if is_plural else Group(1, form, further)
    return Group(1, "one", True) if word in ("another", "other") else None


def _is_someone(clause: Clause, ordinal: int) -> bool:
    """As "a second" and "a second victim" are, and "a second hymn" is not."""
    following, later = clause.symbols[ordinal + 1 : ordinal + 3]
    return following in _AFTER_AN_ORDINAL or following.endswith(KINDS_OF_PERSON) or later in _PEOPLE


def _counts_people(clause: Clause, at: int) -> bool:
    """Whether a number is a head count, rather than an age, a time or a number of things."""
    word = clause.words[at]
    earlier, before, _, after, later = clause.symbols[at - 2 : at + 3]
    if not 0 < NUMBERS[word] <= _LARGEST or before in _BEFORE_ANOTHER_NUMBER or after == "AGE":
        return False
    if clause.words[at - 1] == "area":  # "the Area 3 police"
        return False
    if (after, later) == ("of", "NUMBER"):  # "one of three gunmen"
        return _counts_people(clause, at + 2)
    if (after, later) == ("(", "NUMBER"):  # "four (4) passengers"
        return clause.symbols[at + 4] in _PEOPLE
    if after in _WORKPLACES and later in _PLURALS:  # "four hotel workers"
        return clause.words[at + 2].endswith(("s", "men"))
    if after in THINGS or (after == "OTHER" and later in _WORKPLACES):
        return (after, later) == ("NUMBER", "AGE") and not word.isdigit()  # "two 19-year-olds"
    if (earlier, before) == ("NUMBER", ":") or (before == "by" and after in ("on", "in")):
        return False  # "5:30", "by two on Monday morning"
    if before in _OF_A_RANGE and _first_before(clause.symbols, at, _OF_A_RANGE) == "NUMBERED":
        return False  # "aged two and four", "aged from 17 to 19"
    if before in _BEFORE_AN_AGE_IN_WORDS and after in (",", "|", "when") and NUMBERS[word] <= _LARGEST_AGE:
        return False  # "who was 62, died"
    if before == "of" and earlier in ("PERSON", "CHILD", "KIN"):
        return False  # "a boy of 16"
    if earlier == "NAME" and before == "," == after:
        return False  # "Aiden Foote, six,"
    if word.isdigit() and before in _BEFORE_AN_AGE and after in _AFTER_AN_AGE:
        return False
    if after.endswith(_KINDS_OF_PEOPLE):
        return True
    return after in _AFTER_A_HEAD_COUNT or not (after.endswith("s") or later in THINGS)


def _first_before(symbols: list[str], at: int, skipped: frozenset[str]) -> str:
    return next((it for it in reversed(symbols[max(at - 6, 0) : at]) if it not in skipped), "|")
