"""Who a clause says was killed or hurt, as numbers: "a man and two others were wounded" is three hurt."""

import re
from itertools import pairwise
from typing import NamedTuple

from geoparser.incidents.clauses import MARGIN, Clause
from geoparser.incidents.cues import NUMBERS, cue_set
from geoparser.incidents.kinds import DEATH, HARM

_OUTCOMES = (
    dict.fromkeys(DEATH | cue_set("MURDERS DEATHS DROWN POLICEKILL"), "dead")
    | dict.fromkeys(HARM | {"TAKEN"}, "hurt")
    | dict.fromkeys(cue_set("SHOT STAB BEAT"), "hit")
    | {"UNHURT": "unhurt", "HOSPITAL": "hurt"}
)
_WARDS = cue_set("HOSPITAL")
_ON_A_WARD = re.compile(r"\b(?:is|are|remains?) (?:in|at)(?: the)?(?: [a-z]+| PLACE| WATER| NAME){0,3}$")
_SHARING = re.compile(
    r"(?:on the spot |instantly )?(?:along with|alongside|, as (?:did|was|were)|with(?= him\b))"
)
_SOME_MORE = re.compile(r"\b(?:and|while) (?!the )\w+ (?:more|others?)\b")
_OUTCOME_CUES = frozenset(_OUTCOMES) - _WARDS - {"POLICEKILL"}
_SUFFERED = cue_set("HURT SHOTDEAD KILL MURDER STAB")
_DEEDS = cue_set("SHOT STAB BEAT KILL SHOTDEAD MURDER")
_TAKES_NO_OBJECT = cue_set("TREATED TAKEN PRONOUNCED INJURY DEAD BODY")
_TAKES_NO_SUBJECT = cue_set(
    "murder murders killing killings slaying shooting stabbing death deaths homicide massacre drowning"
    " wounding beating deadly took claimed claims police"
)
_ONE = cue_set(
    "NAME PERSON KIN CHILD DRIVER PASSENGER PEDESTRIAN MOTORCYCLIST CYCLIST PILLION POLICE GUNMAN he she him"
)
_PEOPLE = _ONE | cue_set("PEOPLE AGE")
_VICTIMS = _ONE | {"PAIR"}
_COUNTERS = _PEOPLE | cue_set("NUMBER PAIR MULTIPLE MANY OTHER ORDINAL")
_THINGS = cue_set(
    "CLOCK SPELL MEASURE VEHICLE GUN AMMO HOUSE VENUE EVENTS AREAS AREA STATS GUNFIRE INJURY CHARGE : %"
    " SAMEDAY LONGAGO RECENTLY DAYAFTER DAYBEFORE MONTH STREET SEPARATE WEAPON CRASH NUMBER LIVESTOCK"
    " DAYSBEFORE DAYSAFTER hundred thousand dozen"
)
_WORKPLACES = cue_set("VENUE VEHICLE HOUSE STREET CRASH LIVESTOCK")
_PLURALS = cue_set("PEOPLE DRIVER PASSENGER")
_BE = cue_set("was were is are been being got FOUND remain remains")
_BE_OR_HAVE = _BE | cue_set("has have had")
_AFTER_A_HEAD_COUNT = _COUNTERS | _OUTCOME_CUES | _BE_OR_HAVE | {"as"}
_AFTER_AN_ORDINAL = _AFTER_A_HEAD_COUNT | cue_set("NAMED LATER , | who of")
_BEFORE_ANOTHER_NUMBER = cue_set("NUMBERED MONTH AREA $ ( NOT PLACE NUMBER AGE PAIR about around turning")
_BEFORE_AN_AGE, _AFTER_AN_AGE = cue_set(", and NAME"), cue_set(", | ; of and from")
_BEFORE_AN_AGE_IN_WORDS = _BE | cue_set("only just turned")
_OF_A_RANGE = cue_set("and to from between NUMBER")
_OPENS_AN_ITEM = cue_set("a an his her their NUMBER")
_BEFORE_A_SUBJECT = cue_set(
    "SAY BECAUSE LEAVE when that which where as while but leaves leave before until : — – |"
)
_BEFORE_AN_ANTECEDENT = cue_set("of for to with over about")
_BEFORE_AN_OBJECT = cue_set("of the at least a an his her their")
_AFTER_AN_OBJECT = _BE | cue_set(
    "in at on when BECAUSE as while during by with along who which that before | WEEKDAY YESTERDAY TODAY"
    " LEAVE"
)
_MORE_PEOPLE = cue_set("a an the his her their and NUMBER OTHER PEOPLE all both including aged of")
_DIED = cue_set("died die dies perished succumbed drowned survived")
_SUPPOSING = cue_set("would could might")
_MULTIPLES = {"double": 2, "triple": 3, "trio": 3, "quadruple": 4}
_ORDINALS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8}
_KINDS_OF_PEOPLE = ("ers", "ors", "ists", "ians", "ants", "ents", "aries", "ees")
_KINDS_OF_PERSON = ("man", "er", "or", "ist", "ian", "ant", "ent", "ee")
_LARGEST = 199  # more are a period's figures
_LARGEST_AGE = 110
_MOST_MURDERS = 8
_LONGEST_PHRASE = 60


class _Group(NamedTuple):
    number: int | None
    form: str
    further: bool


class Count(NamedTuple):
    number: int | None  # None for "several"
    form: str  # number, share, part, pair, named, one, pronoun, list, ordinal, many or plural
    further: bool  # "two others"
    outcome: str  # dead, hurt, unhurt, or hit: shot, stabbed or in difficulty, with no word of the result
    clause: Clause
    cue: str  # of the word that gave the outcome


def counts_in(clause: Clause) -> list[Count]:
    if clause.counts is None:
        clause.counts = _read(clause)
    return clause.counts


def _read(clause: Clause) -> list[Count]:
    symbols, words = clause.symbols, clause.words
    outcomes = clause.positions(_OUTCOME_CUES)
    if "POLICEKILL" in clause.cues and "police killing" in words:
        outcomes = sorted([*outcomes, words.index("police killing")])
    if "IMPACT" in clause.cues and "VEHICLE" not in clause.cues and "hit" in words:
        outcomes = sorted([*outcomes, words.index("hit")])  # by a bullet
    if "HOSPITAL" in clause.cues:
        wards = [at for at in clause.positions(_WARDS) if _ON_A_WARD.search(" ".join(symbols[:at][-5:]))]
        outcomes = sorted(outcomes + wards)
    if not outcomes:
        return []
    counts: list[Count] = []
    last = free = MARGIN  # words before this belong to an earlier outcome
    for at, following in pairwise([*outcomes, len(symbols) - MARGIN]):
        if not _SUPPOSING.isdisjoint(words[at - 3 : at]):
            continue
        outcome = "hit" if words[at].startswith("got into") else _OUTCOMES.get(symbols[at], "hit")
        if symbols[at - 1] == "NOT" or _is_a_period_s_total(clause, at):
            free = at + 1
            continue
        group = _part(clause, at)
        if symbols[at - 1] in ("MULTIPLE", "NUMBER", "ORDINAL") and symbols[at - 2] not in ("MONTH", ","):
            group = _people(clause, at - 1, at)
        if symbols[at] == "TOLL":
            group = _toll(clause, at)
        if not group and (end := _object_end(clause, at, min(following, at + _LONGEST_PHRASE))):
            group = _sum(clause, at + 1, end, is_subject=False)
            free = end if group else free
        if not group and _has_one_unknown_object(symbols, words, at):
            group = _Group(1, "one", False)
        if not group and words[at].partition(" ")[0] not in _TAKES_NO_SUBJECT:
            start = _subject_start(symbols, max(free, at - _LONGEST_PHRASE), at)
            acts = not words[at].startswith(("was ", "were ", "been ")) and _acts(symbols, start, at)
            group = None if acts else _sum(clause, start, at, is_subject=True)
            carries_on = (
                start <= free
                and bool(counts)
                and counts[-1].outcome != "dead"
                and outcome in ("dead", "hurt")
            )
            if not group and (carries_on or not counts) and symbols[MARGIN : MARGIN + 2] == ["NUMBER", "of"]:
                group = _Group(NUMBERS[words[MARGIN]], "share", False)  # "one of the four men shot has died"
            elif not group and carries_on:
                counts[-1] = counts[-1]._replace(outcome=outcome)  # "was shot and later died"
            elif not group and symbols[at] in _SUFFERED and _follows_one_unknown(symbols, at):
                group = _Group(1, "one", False)
            elif group and group.number == 1 and symbols[at - 1] == "were" and "and" in symbols[start:at]:
                group = _Group(2, "list", group.further)
        if group and group.number and symbols[at] in DEATH and (more := _companions(clause, at, following)):
            group = _Group(group.number + more, "list", False)
        earlier, free = last, max(free, at + 1)
        last = at
        if group and group.form == "part":  # what is said next is said of these few
            return [*counts, Count(*group, outcome, clause, symbols[at])]
        if group and group.form == "pronoun" and outcome == "dead" and counts and counts[-1].number == 1:
            # "He was taken to hospital, where he died" is one man.
            counts[-1] = counts[-1]._replace(outcome=outcome, cue=symbols[at])
        elif group and counts and _adds_to(counts[-1], group, outcome, words[earlier:at]):
            counts[-1] = counts[-1]._replace(number=(counts[-1].number or 0) + (group.number or 0))
        elif group:
            cue = "SURVIVED" if words[at].startswith("surviv") else symbols[at]
            counts.append(Count(*group, outcome, clause, cue))
    return counts


def _is_a_period_s_total(clause: Clause, at: int) -> bool:
    """As "16 murders" is."""
    return clause.symbols[at] == "MURDERS" and NUMBERS.get(clause.words[at - 1], 0) > _MOST_MURDERS


def _adds_to(count: Count, group: _Group, outcome: str, between: list[str]) -> bool:
    """As in "four are in hospital and three more were slightly hurt"."""
    joined = " ".join(between)
    return bool(count.outcome == outcome and count.number and group.number and _SOME_MORE.search(joined))


def _part(clause: Clause, at: int) -> _Group | None:
    """As in "three of the injured", which says that there were more."""
    number, of, the = clause.words[at - 3 : at]
    if of == "of" and the in ("the", "those") and number in NUMBERS:
        return _Group(NUMBERS[number], "part", False)
    return None


def _follows_one_unknown(symbols: list[str], verb: int) -> bool:
    """As in "the watchman was injured", with a trade that no list has."""
    noun = symbols[verb - 2]
    return symbols[verb - 1] == "was" and noun.endswith(_KINDS_OF_PERSON)


def _has_one_unknown_object(symbols: list[str], words: list[str], verb: int) -> bool:
    """As in "killing a guide"."""
    active = words[verb] in ("killing", "murdering", "injuring", "wounding")
    return active and symbols[verb + 1] in ("a", "an") and symbols[verb + 2].islower()


def _companions(clause: Clause, verb: int, limit: int) -> int:
    """Those who share a fate, in "was killed with him" and "died along with two brothers"."""
    after = " ".join(clause.words[verb + 1 : min(verb + 7, limit)])
    if not (sharing := _SHARING.match(after)):
        return 0
    start = verb + 1 + len(sharing[0].split())
    group = _people(clause, start, min(start + 4, limit))
    return group.number or 0 if group else 0


def _toll(clause: Clause, at: int) -> _Group | None:
    """As in "the death toll from Monday's crash has risen to four"."""
    for n in range(at + 1, min(at + 25, len(clause.symbols) - MARGIN)):
        if (
            clause.symbols[n] == "NUMBER"
            and clause.symbols[n - 1] in ("to", "at", "now", "TOLL")
            and clause.symbols[n + 1] not in _THINGS
        ):
            return _Group(NUMBERS[clause.words[n]], "number", False)
    return None


def _subject_start(symbols: list[str], earliest: int, verb: int) -> int:
    relative = "who" in symbols[verb - 2 : verb]  # "relatives of a man who was shot"
    for at in range(verb - 2, earliest - 1, -1):
        singles_out = relative and symbols[at] in _BEFORE_AN_ANTECEDENT and symbols[at + 1] in ("a", "an")
        if singles_out and not _ONE.isdisjoint(symbols[at:verb]):
            return at + 1
        if symbols[at] in _BEFORE_A_SUBJECT and symbols[at : at + 2] != ["SAY", "to"]:  # "are said to have"
            return at + 1
    return earliest


def _acts(symbols: list[str], start: int, verb: int) -> bool:
    """Whether the subject does the deed rather than suffers it."""
    if symbols[verb] not in _DEEDS or not _BE.isdisjoint(symbols[start:verb]):
        return False
    has_object = symbols[verb + 1] in ("him", "her", "them", "it")
    return has_object or symbols[verb - 1] in ("who", "GUNMAN", "had", "to", "of")


def _object_end(clause: Clause, at: int, limit: int) -> int:
    """Where the victims named after a word such as "killing" end, or 0 if they come before it."""
    symbols = clause.symbols
    cue, following = symbols[at : at + 2]
    if at - MARGIN <= 2 and following in _BE_OR_HAVE and _COUNTERS.isdisjoint(symbols[:at]):
        return limit  # "Dead are ..."
    belongs = cue in ("DEAD", "BODY") and (following == "of" or clause.words[at].endswith(" of"))
    is_a_verb = clause.words[at] == "wounds" and symbols[at - 1] in (",", "and")  # in a headline
    if symbols[at - 1] in _BE or (cue in _TAKES_NO_OBJECT and not (belongs or is_a_verb)):
        return 0
    start = at + 1
    while symbols[start] in _BEFORE_AN_OBJECT:
        start += 1
    if start >= limit or (following == "at" and symbols[at + 2] != "least"):
        return 0
    if symbols[start] not in _COUNTERS and symbols[start + 1] not in _VICTIMS:
        return 0
    end = next((n for n in range(start, limit) if symbols[n] in _AFTER_AN_OBJECT), limit)
    if verb := next((n for n in range(start, end) if _begins_another_deed(symbols, n)), 0):
        return verb
    if symbols[end] in _BE or symbols[end] in _OUTCOME_CUES:
        # What follows the last "and" is the subject of that next verb.
        joints = [n for n in range(start, end) if symbols[n] in ("and", ",")]
        return joints[-1] if joints else end * (end < limit)
    return end


def _begins_another_deed(symbols: list[str], at: int) -> bool:
    """As "and" does in "killing four and capturing two"."""
    return symbols[at] == "and" and (
        symbols[at + 1].endswith("ing") or symbols[at + 1] in ("ARREST", "LEAVE")
    )


def _sum(clause: Clause, start: int, end: int, *, is_subject: bool) -> _Group | None:
    """The people in some words, adding up those joined by "and"."""
    symbols = clause.symbols
    stretch = symbols[start:end]
    if "among" in stretch and _is_among(
        clause, start + stretch.index("among"), end
    ):  # "were among five people"
        return _people(clause, start + stretch.index("among"), end)
    if _COUNTERS.isdisjoint(stretch):
        return None
    if not (joints := _joints(clause, start, end)):
        return _people(clause, start, end)
    parts: list[_Group] = []
    for right, left in pairwise([end, *reversed(joints), start]):
        if parts and is_subject and not _BE.isdisjoint(symbols[left:right]):
            break
        if part := _people(clause, left, right):
            parts.append(part)
    if len(parts) == 1 and symbols[start : start + 2] == ["NUMBER", "of"]:
        return _people(clause, start, end)  # "one of four men who robbed a shop and a bar is dead"
    if len(parts) < 2 or parts[0].form == "pair":  # "he and another man, both of them"
        return parts[0] if parts else None
    if any(part.number is None for part in parts):
        return _Group(None, "many", False)
    if (heading := parts[-1]).form == "number" and (heading.number or 0) >= len(parts):
        first = next(at for at in range(start, end) if symbols[at] in ("NUMBER", "MULTIPLE"))
        commas = [at for at in range(first, joints[0]) if symbols[at] == ","]
        if commas and symbols[commas[0] + 1] not in _MORE_PEOPLE:
            return heading  # "two customers, Ivan West and Dale Reid"
    total = sum(1 if part.form == "ordinal" else part.number or 0 for part in parts)
    return _Group(total, "list", parts[-1].further)


def _is_among(clause: Clause, among: int, end: int) -> bool:
    """Whether a larger number follows. Not so in "three, among them a girl", or "one among seven died"."""
    larger = any(clause.symbols[at] == "NUMBER" and _counts_people(clause, at) for at in range(among, end))
    return larger and clause.words[among + 1] != "them" and clause.words[end] not in _DIED


def _joints(clause: Clause, start: int, end: int) -> list[int]:
    """Where a list of people is joined: "a man, his wife and their son", or in a headline "mom, son"."""
    symbols = clause.symbols
    if clause.number == 0 and end - start < 6 and symbols[start + 1] == "," and symbols[start] in _ONE:
        return [start + 1] * (symbols[start] != "NAME" and symbols[start + 3] != ",")
    joints = [at for at in range(start, end) if symbols[at] in ("and", ";")]
    if not joints or "NAME" in symbols[start:end]:
        return joints
    commas = [at for at in range(start + 1, joints[0]) if symbols[at] == ","]
    if "," in symbols[joints[-1] : end] and symbols[end - 2] == ",":  # "two men, a mason and a welder, were"
        commas = [at for at in commas if symbols[at + 1] in ("his", "her") or symbols[at - 1] != "PEOPLE"]
    return [at for at in commas if symbols[at + 1] in _OPENS_AN_ITEM and symbols[at - 1] in _PEOPLE] + joints


def _people(clause: Clause, start: int, end: int) -> _Group | None:
    symbols, words = clause.symbols, clause.words
    counters = [at for at in range(start, end) if symbols[at] in _COUNTERS]
    if not counters:
        return None
    further = "OTHER" in symbols[start:end] or "also" in symbols[start - 2 : end]
    numbers = [at for at in counters if symbols[at] == "NUMBER" and _counts_people(clause, at)]
    if len(numbers) > 1:
        if _is_a_share(clause, numbers[0], numbers[-1], end):
            return _Group(NUMBERS[words[numbers[0]]], "share", further)
        last = numbers[-1]
        is_the_whole = numbers[-2] == last - 2 and words[last - 1] == "of"  # "was one of five killed"
        if not is_the_whole and (
            words[last + 1] in ("of", "a", "an") or words[last - 1] in ("including", "of")
        ):
            numbers.pop()  # "four men, two of them brothers"
    for at in reversed(counters):
        if at in numbers or symbols[at] == "MULTIPLE":
            return _Group(NUMBERS.get(words[at]) or _MULTIPLES[words[at]], "number", further)
        if symbols[at] == "PAIR" and symbols[at + 1] not in ("of", "from"):
            return _Group(2, "pair", further)
    return _unnumbered(clause, counters, further)


def _is_a_share(clause: Clause, part: int, whole: int, verb: int) -> bool:
    """As in "two of the five died". In "was one of five killed", and "of the five who died", all did."""
    symbols = clause.symbols
    if symbols[part + 1] != "of" or "who" in symbols[verb - 2 : verb] or symbols[part - 1] in _BE:
        return False
    is_object = symbols[part - 1] in _OUTCOME_CUES
    return is_object or clause.words[verb] in _DIED or not _BE_OR_HAVE.isdisjoint(symbols[whole:verb])


def _unnumbered(clause: Clause, counters: list[int], further: bool) -> _Group | None:
    symbols, words = clause.symbols, clause.words
    first = counters[0]
    word, of_things = words[first], symbols[first + 1] in _THINGS
    if (
        word in _ORDINALS
        and not of_things
        and words[first + 1] not in _TAKES_NO_SUBJECT
        and _is_someone(clause, first)
    ):
        is_the_last = symbols[first - 1] == "the" and symbols[first + 1] not in _PEOPLE  # "the third drowned"
        return _Group(1, "share", False) if is_the_last else _Group(_ORDINALS[word], "ordinal", True)
    if names := sum([symbols[at] == "NAME" == symbols[at - 1] for at in counters]):
        return _Group(names, "named", further)
    beyond_counting = symbols[first] == "PEOPLE" and symbols[first - 1].isdigit()
    if (symbols[first] == "MANY" and not of_things) or word == "others" or beyond_counting:
        return _Group(None, "many", further)
    for at in counters:
        if symbols[at] in _PEOPLE and words[at] != "police":
            is_plural = symbols[at] == "PEOPLE" or words[at].endswith(("rs", "ts", "ps", "men"))
            form = "pronoun" if words[at] in ("he", "she", "him") else "one"
            return _Group(None, "plural", further) if is_plural else _Group(1, form, further)
    return _Group(1, "one", True) if word in ("another", "other") else None


def _is_someone(clause: Clause, ordinal: int) -> bool:
    """As "a second" and "a second victim" are, and "a second hymn" is not."""
    following, later = clause.symbols[ordinal + 1 : ordinal + 3]
    return following in _AFTER_AN_ORDINAL or following.endswith(_KINDS_OF_PERSON) or later in _PEOPLE


def _counts_people(clause: Clause, at: int) -> bool:
    """Whether a number is a head count, rather than an age, a time or a number of things."""
    word = clause.words[at]
    earlier, before, _, after, later = clause.symbols[at - 2 : at + 3]
    if not 0 < NUMBERS[word] <= _LARGEST or before in _BEFORE_ANOTHER_NUMBER or after == "AGE":
        return False
    if (after, later) == ("of", "NUMBER"):  # "one of three gunmen"
        return _counts_people(clause, at + 2)
    if (after, later) == ("(", "NUMBER"):  # "four (4) passengers"
        return clause.symbols[at + 4] in _PEOPLE
    if after in _WORKPLACES and later in _PLURALS:  # "four hotel workers"
        return clause.words[at + 2].endswith(("s", "men"))
    if after in _THINGS or (after == "OTHER" and later in _WORKPLACES):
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
    return after in _AFTER_A_HEAD_COUNT or not (after.endswith("s") or later in _THINGS)


def _first_before(symbols: list[str], at: int, skipped: frozenset[str]) -> str:
    return next((it for it in reversed(symbols[max(at - 6, 0) : at]) if it not in skipped), "|")
