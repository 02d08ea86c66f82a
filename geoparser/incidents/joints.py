"""Where a sentence may be cut into clauses, and the verb that a later clause leaves unsaid."""

import re
from itertools import pairwise

from geoparser.document import DATELINE_MARK
from geoparser.incidents.clauses import Clause
from geoparser.incidents.cues import cue_set, lexicon
from geoparser.incidents.kinds import DAY
from geoparser.records import Mention, Span

_ANOTHER_PLACE = re.compile(
    r";|, (?:and|while|as|after|then|(?:\w+ ){1,2}(?:hours?|days?|weeks?|minutes) after) "
    r"| (?:and (?:another|one|an?|the|two|three)|while) "
    r"|, (?:an?|another|two|three) (?:(?!who|that)[\w-]+ ){1,3}(?:was|were|died|drowned) "
    r"| and (?:[A-Z][a-z]+ [A-Z][a-z]+|(?:\d+|four|five|six) (?:[a-z]+ ){0,2}[a-z]+) (?:in|at) \Z"
    r"| (?:before|and then) (?:driving|riding|going|moving|heading|drove|went|moved) (?:on )?to \Z"
)
_NEXT_ITEM = re.compile(r", (?:an?|another|two|three) (?:[\w-]+ )?([a-z]+) (?:in|at) \Z")
_ON_A_DAY = re.compile(
    r" (?:on|last) (?:[A-Z][a-z]+day(?: (?:morning|night|evening))?|[A-Z][a-z]+ \d\d?(?:, \d{4})?)\b"
)
_THEN_A_DAY = re.compile(rf"(?:, [A-Z][\w. ]{{3,16}},)?{_ON_A_DAY.pattern}")
_AFTER_A_DAY = re.compile(r",| (?:and|then|before) ")
_ANOTHER_TIME = re.compile(
    r", (?:and|while) (?:then )?(?:on \w+day|(?:at )?(?:about|around) \d|at \d|yesterday|last night"
    r"|(?:\w+ ){1,2}hours|(?:a|the) (?:second|third|fourth) )"
    r"|, (?:just |only |less than )?"
    r"(?:(?:a|two|three|four) (?:days?|weeks?)|(?:\w+ )?hours) after (?!\w+ing )"
)
_DATELINE_END = re.compile(rf"(?:, Jamaica)?{DATELINE_MARK}")
_NEXT_WORD = re.compile(r" (\w+)")
_PEOPLE = cue_set("PERSON PEOPLE KIN CHILD RESIDENT DRIVER MOTORCYCLIST POLICE DETECTIVE")
HAPPENINGS = cue_set(
    "MURDER SHOTDEAD KILL DEAD BODY SHOT GUNFIRE STAB BEAT HURT SEX ROB STEAL ABDUCT GUN DRUG CRASH IMPACT"
    " FIRE DROWN ARREST"
)
_SUBJECT = cue_set(
    ", ; and a an of NUMBER AGE OTHER ORDINAL PERSON PEOPLE CHILD DRIVER MOTORCYCLIST PEDESTRIAN NAME"
    " GUN AMMO DRUG MEASURE HOUSE VENUE VEHICLE LIVESTOCK"
)
_ITEMS = _SUBJECT - {"VENUE"}
_DEEDS = HAPPENINGS - {"GUN", "DRUG"} | {"SEIZE", "FOUND", "ATTACK"}
_VERBS = _DEEDS | cue_set("was were is are has have had SAY")


def share_the_verb(previous: Clause, words: list[str], symbols: list[str]) -> bool:
    """Supply what is understood in "a farmer was killed in Hayes and a vendor in Frankfield", if anything."""
    end = next((at for at, symbol in enumerate(symbols) if symbol not in _SUBJECT), 0)
    deeds = previous.positions(_DEEDS)
    placed = symbols[end] in ("in", "at", "NEAR") or not DAY.isdisjoint(symbols)
    if not (deeds and end > 1 and placed and _VERBS.isdisjoint(symbols)):
        return False
    deed = deeds[-1]
    passive = previous.symbols[deed - 1] in ("was", "were")
    verb, at = slice(deed - passive, deed + 1), end if passive else 1  # "and killed a vendor in Frankfield"
    words[at:at], symbols[at:at] = previous.words[verb], previous.symbols[verb]
    return True


def joints_in(text: str, sentence: Span, mentions: list[Mention]) -> list[int]:
    """Where a sentence may turn to another event: between two places, or before a new time or victim."""
    if len(mentions) < 2:
        joint = _ANOTHER_TIME.search(text, *sentence)
        return [joint.start() + 1] if joint else []
    cuts = {joint.start() + 1 for joint in _ANOTHER_TIME.finditer(text, *sentence)}
    for left, right in pairwise([mention for mention in mentions if mention.accepted]):
        if right.start - left.end > 8 and (joint := _joint_between(text, left, right)):
            # "Two Lucea men died and three were hurt in Cascade" has one scene. So has a dateline's sentence.
            one_scene = joint[0].startswith(" and") and _describes(text, left) and not _describes(text, right)
            if not (one_scene or _DATELINE_END.match(text, left.end)):
                cuts.add(joint.start() + 1)
    return sorted(cuts)


def _joint_between(text: str, left: Mention, right: Mention) -> re.Match[str] | None:
    if joint := _ANOTHER_PLACE.search(text, left.end, right.start):
        return joint
    if (day := _ON_A_DAY.search(text, left.end, right.start)) and _THEN_A_DAY.match(text, right.end):
        # "in Hayes on Monday, a bus in Race Course on Friday"
        return _AFTER_A_DAY.match(text, day.end(), right.start)
    # "a pistol in Hayes", but not "a district in Clarendon"
    item = _NEXT_ITEM.search(text, left.end, right.start)
    listed = item and text.endswith((" in ", " at "), 0, left.start)
    return item if item and listed and lexicon().words.get(item[1]) in _ITEMS else None


def _describes(text: str, mention: Mention) -> bool:
    """Whether a place only says where some people are from."""
    noun = _NEXT_WORD.match(text, mention.end)
    return bool(noun and lexicon().words.get(noun[1].lower()) in _PEOPLE)
