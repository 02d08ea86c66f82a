"""An article as clauses. It is tokenised once, here; every later step reads the clauses, not the text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from geoparser.document import DATELINE_MARK, Document
from geoparser.incidents.clauses import Clause, Site, cues_of
from geoparser.incidents.cues import BREAK_MARK, PLACE_MARK, cue_set, lexicon, tokenise
from geoparser.incidents.furniture import story_of
from geoparser.incidents.kinds import DAY
from geoparser.incidents.people import full_names, without_nicknames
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
)
_DATELINE_END = re.compile(rf"(?:, Jamaica)?{DATELINE_MARK}")
_NEXT_WORD = re.compile(r" (\w+)")
_PEOPLE = cue_set("PERSON PEOPLE KIN CHILD RESIDENT DRIVER MOTORCYCLIST POLICE DETECTIVE")
_HAPPENINGS = cue_set(
    "MURDER SHOTDEAD KILL DEAD BODY SHOT GUNFIRE STAB BEAT HURT SEX ROB STEAL ABDUCT GUN DRUG CRASH IMPACT"
    " FIRE DROWN ARREST"
)
_SUBJECT = cue_set(
    ", ; and a an of NUMBER AGE OTHER ORDINAL PERSON PEOPLE CHILD DRIVER MOTORCYCLIST PEDESTRIAN NAME"
    " GUN AMMO DRUG MEASURE HOUSE VENUE VEHICLE LIVESTOCK"
)
_DEEDS = _HAPPENINGS - {"GUN", "DRUG"} | {"SEIZE", "FOUND", "ATTACK"}
_VERBS = _DEEDS | cue_set("was were is are has have had SAY")
_START = attrgetter("start")
_Part = tuple[Span, Span, list[Mention]]  # a possible clause, its sentence and its mentions


@dataclass(slots=True)
class Reading:
    document: Document
    clauses: list[Clause]
    sites: list[Site]
    cues: frozenset[str]
    names: dict[str, set[str]]  # surname -> given names


def read(document: Document, mentions: Sequence[Mention]) -> Reading:
    document, mentions = story_of(document, mentions)
    text = _unmarked(document.text)
    headline_end = _headline_end(document)
    parts = list(_parts(document, headline_end, mentions))
    titled = bool(document.title) and not headline_end
    has_headline = titled or headline_end > 0
    masked = _masked(text, parts, [_unmarked(document.title), BREAK_MARK] if titled else [])
    body = masked.index(BREAK_MARK) if has_headline else 0  # a headline's capitals say nothing
    names = full_names(masked[body:])
    masked = masked[:body] + without_nicknames(masked[body:])
    words, symbols = tokenise(masked, set(names).union(*names.values()))

    clauses = []
    end = -1
    if titled:
        end = words.index(BREAK_MARK)
        clauses.append(Clause(0, document.title, None, None, words[:end], symbols[:end]))
    held: tuple[int, list[str], list[str], list[Mention]] | None = None
    for span, sentence, inside in parts:
        start, end = end + 1, words.index(BREAK_MARK, end + 1)
        own_words, own = words[start:end], symbols[start:end]
        follows = bool(own and clauses) and clauses[-1].sentence == sentence
        elided = follows and not held and _share_the_verb(clauses[-1], own_words, own)
        only_a_list = span.end < sentence.end and _HAPPENINGS.isdisjoint(own)
        if held:
            held[1].extend(own_words)
            held[2].extend(own)
            held[3].extend(inside)
            span, (own_words, own, inside) = Span(held[0], span.end), held[1:]
        held = (span.start, own_words, own, inside) if only_a_list else None
        if not held:
            number = len(clauses) + (not has_headline)
            clause = Clause(number, text[span.start : span.end], span, sentence, own_words, own)
            clause.elided = elided
            if inside:
                clause.place(inside)
            clauses.append(clause)
    sites = [site for clause in clauses for site in clause.sites]
    return Reading(document, clauses, sites, cues_of(clauses), names)


def _share_the_verb(previous: Clause, words: list[str], symbols: list[str]) -> bool:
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


def _headline_end(document: Document) -> int:
    """A first line with a full stop is the first paragraph of a report pasted without its headline."""
    line = document.text[: document.headline_end].rstrip()
    return (
        0 if line.endswith(".") and not line.endswith("..") and not document.title else document.headline_end
    )


def _unmarked(text: str) -> str:
    return text.replace(PLACE_MARK, " ").replace(BREAK_MARK, " ")


def _masked(text: str, parts: list[_Part], pieces: list[str]) -> str:
    """The text with a mark for each place name, so that Bull Bay is no cue, and one after each part."""
    for (at, end), _, inside in parts:
        for mention in inside:
            if mention.accepted and mention.place:
                pieces += text[at : mention.start], PLACE_MARK
                at = mention.end
        pieces += text[at:end], BREAK_MARK
    return " ".join(pieces)


def _parts(document: Document, headline_end: int, mentions: Sequence[Mention]) -> Iterator[_Part]:
    sentences = list(document.sentences)
    if headline_end:  # one clause, whatever its stops
        body = document.sentence_number(headline_end) + 1
        sentences[:body] = [Span(sentences[0].start, sentences[body - 1].end)]
    waiting = sorted(mentions, key=_START, reverse=True)
    for sentence in sentences:
        inside = []
        start, end = sentence
        while waiting and (waiting[-1].start < end or sentence is sentences[-1]):
            inside.append(waiting.pop())
        taken = 0
        for cut in _joints(document.text, sentence, inside) if start >= headline_end else ():
            before = bisect_left(inside, cut, key=_START)
            yield Span(start, cut), sentence, inside[taken:before]
            start, taken = cut, before
        yield (sentence if start == sentence.start else Span(start, end)), sentence, inside[taken:]


def _joints(text: str, sentence: Span, mentions: list[Mention]) -> list[int]:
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
        return _AFTER_A_DAY.match(
            text, day.end(), right.start
        )  # "in Hayes on Monday, a bus in Race Course on Friday"
    item = _NEXT_ITEM.search(
        text, left.end, right.start
    )  # "a pistol in Hayes", not "a district in Clarendon"
    listed = item and text.endswith((" in ", " at "), 0, left.start)
    return item if item and listed and lexicon().words.get(item[1]) in _SUBJECT - {"VENUE"} else None


def _describes(text: str, mention: Mention) -> bool:
    """Whether a place only says where some people are from."""
    noun = _NEXT_WORD.match(text, mention.end)
    return bool(noun and lexicon().words.get(noun[1].lower()) in _PEOPLE)
