"""Who a clause says was killed or hurt, as numbers: "a man and two others were wounded" is three hurt."""

import re
from itertools import pairwise
from typing import NamedTuple

from geoparser.incidents.clauses import MARGIN, Clause
from geoparser.incidents.cues import NUMBERS, cue_set
from geoparser.incidents.heads import (
    BE,
    BE_OR_HAVE,
    COUNTERS,
    KINDS_OF_PERSON,
    ONE,
    OUTCOME_CUES,
    OUTCOMES,
    TAKES_NO_SUBJECT,
    THINGS,
    WARDS,
    Group,
    people_in,
    sum_of_people,
)
from geoparser.incidents.kinds import DEATH

_ON_A_WARD = re.compile(r"\b(?:is|are|remains?) (?:in|at)(?: the)?(?: [a-z]+| PLACE| WATER| NAME){0,3}$")
_SHARING = re.compile(
    r"(?:on the spot |instantly )?(?:along with|alongside|, as (?:did|was|were)|with(?= him\b))"
)
_SOME_MORE = re.compile(r"\b(?:and|while) (?!the )\w+ (?:more|others?)\b")
_SUFFERED = cue_set("HURT SHOTDEAD KILL MURDER STAB")
_DEEDS = cue_set("SHOT STAB BEAT KILL SHOTDEAD MURDER")
_TAKES_NO_OBJECT = cue_set("TREATED TAKEN PRONOUNCED INJURY DEAD BODY")
_VICTIMS = ONE | {"PAIR"}
_BEFORE_A_SUBJECT = cue_set(
    "SAY BECAUSE LEAVE when that which where as while but leaves leave before until : — – |"
)
_BEFORE_AN_ANTECEDENT = cue_set("of for to with over about")
_BEFORE_AN_OBJECT = cue_set("of the at least a an his her their")
_AFTER_AN_OBJECT = BE | cue_set(
    "in at on when BECAUSE as while during by with along who which that before | WEEKDAY YESTERDAY TODAY"
    " LEAVE"
)
_SUPPOSING = cue_set("would could might")
_MOST_MURDERS = 8
_LONGEST_PHRASE = 60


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
    outcomes = clause.positions(OUTCOME_CUES)
    if "POLICEKILL" in clause.cues and "police killing" in words:
        outcomes = sorted([*outcomes, words.index("police killing")])
    if "IMPACT" in clause.cues and "VEHICLE" not in clause.cues and "hit" in words:
        outcomes = sorted([*outcomes, words.index("hit")])  # by a bullet
    if "HOSPITAL" in clause.cues:
        wards = [at for at in clause.positions(WARDS) if _ON_A_WARD.search(" ".join(symbols[:at][-5:]))]
        outcomes = sorted(outcomes + wards)
    if not outcomes:
        return []
    counts: list[Count] = []
    last = free = MARGIN  # words before this belong to an earlier outcome
    for at, following in pairwise([*outcomes, len(symbols) - MARGIN]):
        if not _SUPPOSING.isdisjoint(words[at - 3 : at]):
            continue
        outcome = "hit" if words[at].startswith("got into") else OUTCOMES.get(symbols[at], "hit")
        if symbols[at - 1] == "NOT" or _is_a_period_s_total(clause, at):
            free = at + 1
            continue
        group = _part(clause, at)
        if symbols[at - 1] in ("MULTIPLE", "NUMBER", "ORDINAL") and symbols[at - 2] not in ("MONTH", ","):
            group = people_in(clause, at - 1, at)
        if symbols[at] == "TOLL":
            group = _toll(clause, at)
        if not group and (end := _object_end(clause, at, min(following, at + _LONGEST_PHRASE))):
            group = sum_of_people(clause, at + 1, end, is_subject=False)
            free = end if group else free
        if not group and _has_one_unknown_object(symbols, words, at):
            group = Group(1, "one", False)
        if not group and words[at].partition(" ")[0] not in TAKES_NO_SUBJECT:
            start = _subject_start(symbols, max(free, at - _LONGEST_PHRASE), at)
            acts = not words[at].startswith(("was ", "were ", "been ")) and _acts(symbols, start, at)
            group = None if acts else sum_of_people(clause, start, at, is_subject=True)
            carries_on = (
                start <= free
                and bool(counts)
                and counts[-1].outcome != "dead"
                and outcome in ("dead", "hurt")
            )
            if not group and (carries_on or not counts) and symbols[MARGIN : MARGIN + 2] == ["NUMBER", "of"]:
                group = Group(NUMBERS[words[MARGIN]], "share", False)  # "one of the four men shot has died"
            elif not group and carries_on:
                counts[-1] = counts[-1]._replace(outcome=outcome)  # "was shot and later died"
            elif not group and symbols[at] in _SUFFERED and _follows_one_unknown(symbols, at):
                group = Group(1, "one", False)
            elif group and group.number == 1 and symbols[at - 1] == "were" and "and" in symbols[start:at]:
                group = Group(2, "list", group.further)
        if group and group.number and symbols[at] in DEATH and (more := _companions(clause, at, following)):
            group = Group(group.number + more, "list", False)
        between, last, free = words[last:at], at, max(free, at + 1)
        if group and group.form == "part":  # what is said next is said of these few
            return [*counts, Count(*group, outcome, clause, symbols[at])]
        if group and group.form == "pronoun" and outcome == "dead" and counts and counts[-1].number == 1:
            # "He was taken to hospital, where he died" is one man.
            counts[-1] = counts[-1]._replace(outcome=outcome, cue=symbols[at])
        elif group and counts and counts[-1].outcome == outcome and "of them" in " ".join(between):
            continue  # "five are in hospital, three of them critical"
        elif group and counts and _adds_to(counts[-1], group, outcome, between):
            counts[-1] = counts[-1]._replace(number=(counts[-1].number or 0) + (group.number or 0))
        elif group:
            cue = "SURVIVED" if words[at].startswith("surviv") else symbols[at]
            counts.append(Count(*group, outcome, clause, cue))
    return counts


def _is_a_period_s_total(clause: Clause, at: int) -> bool:
    """As "16 murders" is."""
    return clause.symbols[at] == "MURDERS" and NUMBERS.get(clause.words[at - 1], 0) > _MOST_MURDERS


def _adds_to(count: Count, group: Group, outcome: str, between: list[str]) -> bool:
    """As in "four are in hospital and three more were slightly hurt"."""
    joined = " ".join(between)
    return bool(count.outcome == outcome and count.number and group.number and _SOME_MORE.search(joined))


def _part(clause: Clause, at: int) -> Group | None:
    """As in "three of the injured", which says that there were more."""
    number, of, the = clause.words[at - 3 : at]
    if of == "of" and the in ("the", "those") and number in NUMBERS:
        return Group(NUMBERS[number], "part", False)
    return None


def _follows_one_unknown(symbols: list[str], verb: int) -> bool:
    """As in "the watchman was injured", with a trade that no list has."""
    noun = symbols[verb - 2]
    return symbols[verb - 1] == "was" and noun.endswith(KINDS_OF_PERSON)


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
    group = people_in(clause, start, min(start + 4, limit))
    return group.number or 0 if group else 0


def _toll(clause: Clause, at: int) -> Group | None:
    """As in "the death toll from Monday's crash has risen to four"."""
    for n in range(at + 1, min(at + 25, len(clause.symbols) - MARGIN)):
        if (
            clause.symbols[n] == "NUMBER"
            and clause.symbols[n - 1] in ("to", "at", "now", "TOLL")
            and clause.symbols[n + 1] not in THINGS
        ):
            return Group(NUMBERS[clause.words[n]], "number", False)
    return None


def _subject_start(symbols: list[str], earliest: int, verb: int) -> int:
    relative = "who" in symbols[verb - 2 : verb]  # "relatives of a man who was shot"
    for at in range(verb - 2, earliest - 1, -1):
        singles_out = relative and symbols[at] in _BEFORE_AN_ANTECEDENT and symbols[at + 1] in ("a", "an")
        if singles_out and not ONE.isdisjoint(symbols[at:verb]):
            return at + 1
        if symbols[at] in _BEFORE_A_SUBJECT and symbols[at : at + 2] != ["SAY", "to"]:  # "are said to have"
            return at + 1
    return earliest


def _acts(symbols: list[str], start: int, verb: int) -> bool:
    """Whether the subject does the deed rather than suffers it."""
    if symbols[verb] not in _DEEDS or not BE.isdisjoint(symbols[start:verb]):
        return False
    has_object = symbols[verb + 1] in ("him", "her", "them", "it")
    return has_object or symbols[verb - 1] in ("who", "GUNMAN", "had", "to", "of")


def _object_end(clause: Clause, at: int, limit: int) -> int:
    """Where the victims named after a word such as "killing" end, or 0 if they come before it."""
    symbols = clause.symbols
    cue, following = symbols[at : at + 2]
    if at - MARGIN <= 2 and following in BE_OR_HAVE and COUNTERS.isdisjoint(symbols[:at]):
        return limit  # "Dead are ..."
    belongs = cue in ("DEAD", "BODY") and (following == "of" or clause.words[at].endswith(" of"))
    is_a_verb = clause.words[at] == "wounds" and symbols[at - 1] in (",", "and")  # in a headline
    if symbols[at - 1] in BE or (cue in _TAKES_NO_OBJECT and not (belongs or is_a_verb)):
        return 0
    start = at + 1
    while symbols[start] in _BEFORE_AN_OBJECT:
        start += 1
    if start >= limit or (following == "at" and symbols[at + 2] != "least"):
        return 0
    if symbols[start] not in COUNTERS and symbols[start + 1] not in _VICTIMS:
        return 0
    end = next((n for n in range(start, limit) if symbols[n] in _AFTER_AN_OBJECT), limit)
    if verb := next((n for n in range(start, end) if _begins_another_deed(symbols, n)), 0):
        return verb
    if (symbols[end] in BE or symbols[end] in OUTCOME_CUES) and clause.words[at] != "bodies":
        # What follows the last "and" is the subject of that next verb.
        joints = [n for n in range(start, end) if symbols[n] in ("and", ",")]
        return joints[-1] if joints else end * (end < limit)
    return end


def _begins_another_deed(symbols: list[str], at: int) -> bool:
    """As "and" does in "killing four and capturing two"."""
    return symbols[at] == "and" and (
        symbols[at + 1].endswith("ing") or symbols[at + 1] in ("ARREST", "LEAVE")
    )
