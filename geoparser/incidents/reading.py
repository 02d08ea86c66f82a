"""An article as clauses of cues, with the place names in each. Everything else reads this, not the text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter

from geoparser.document import Document
from geoparser.incidents.cues import BREAK_MARK, PLACE_MARK, cue_set, lexicon, tokenise
from geoparser.incidents.people import full_names
from geoparser.records import Heuristic, Mention, Place, Role, Span

MARGIN = 3  # blanks at both ends of a clause's words, so that looking around a word needs no bounds check
_BLANKS = ["|"] * MARGIN
_ANOTHER_PLACE = re.compile(r";|, (?:and|while|as|after) | (?:and (?:another|one|an?|the|two|three)|while) ")
_ANOTHER_TIME = re.compile(
    r", (?:and|while) (?:then )?(?:on \w+day|(?:at )?(?:about|around) \d|at \d|yesterday|last night|(?:\w+ ){1,2}hours"
    r"|(?:a|the) (?:second|third|fourth) )"
)
_HAPPENINGS = cue_set(
    "MURDER SHOTDEAD KILL DEAD BODY SHOT GUNFIRE STAB BEAT HURT SEX ROB STEAL ABDUCT GUN DRUG CRASH IMPACT FIRE DROWN ARREST"
)
_LONGEST_LIST = 80
_JOINERS = cue_set(
    ", ( ) / in the of at near a all also PAIR ADDRESS AREA MAINROAD SIDE NEAR THEPARISH THERE CAPITAL"
)
_DENIABLE = cue_set("DEAD KILL MURDER SHOT ROB STEAL SEX HURT DROWN GUN CRASH FIRE SEIZE ARREST DRUG TAKE")
_LONGEST_JOIN = 5


@dataclass(slots=True, eq=False)
class Site:
    """Names that together say where one thing is: "Goshen district in Santa Cruz, St Elizabeth"."""

    clause: "Clause"
    mentions: list[Mention]
    places: list[Place]
    first: int  # positions among the clause's words
    last: int
    role: Role = "other"
    deed: str = "none"  # the class of the last thing said to be done before it
    scene_lead: int = 0  # points by which "scene" beats every other role, or trails the best
    points: list[list[int]] = field(default_factory=list)  # for each heading, the points of each role
    heuristics: tuple[Heuristic, ...] = ()


@dataclass(slots=True, eq=False)
class Clause:
    """A sentence, or one part of a sentence that names places on both sides of a joint."""

    number: int  # 0 for the headline; the body counts from 1
    text: str
    span: Span | None  # None for a headline given apart from the text
    sentence: Span | None
    words: list[str]
    symbols: list[str]  # each word's cue, or the word itself
    cues: frozenset[str]
    sites: list[Site] = field(default_factory=list)
    rejected: list[Mention] = field(default_factory=list)

    @property
    def continues(self) -> bool:
        return bool(self.span and self.sentence and self.span.start > self.sentence.start)

    @property
    def is_heading(self) -> bool:
        """A short line with no full stop, such as a brief's own headline."""
        return self.text[-1:].isalnum() and len(self.words) <= 2 * MARGIN + 9 and self.span == self.sentence

    @property
    def quoted(self) -> bool:
        """Whether it is someone's own words: it opens a quotation, or closes one that it did not open."""
        return self.symbols[MARGIN] == '"' or self.symbols.count('"') == 1

    def positions(self, cues: frozenset[str]) -> list[int]:
        if cues.isdisjoint(self.cues):
            return []
        return [at for at, symbol in enumerate(self.symbols) if symbol in cues]


@dataclass(slots=True)
class Reading:
    document: Document
    clauses: list[Clause]
    sites: list[Site]
    cues: frozenset[str]
    names: dict[str, set[str]]  # surname -> given names


def read(document: Document, mentions: Sequence[Mention]) -> Reading:
    text = document.text.replace(PLACE_MARK, " ").replace(BREAK_MARK, " ")
    parts = list(_parts(document, mentions))
    titled = bool(document.title) and not document.headline_end
    pieces = [document.title.replace(PLACE_MARK, " ").replace(BREAK_MARK, " "), BREAK_MARK] if titled else []
    for span, _, inside in parts:
        at = span.start
        for mention in inside:
            if mention.accepted and mention.place:
                pieces += text[at : mention.start], PLACE_MARK
                at = mention.end
        pieces += text[at : span.end], BREAK_MARK
    masked = " ".join(pieces)
    has_headline = titled or document.headline_end > 0
    names = full_names(masked[masked.index(BREAK_MARK) :] if has_headline else masked)
    words, symbols = tokenise(masked, set(names).union(*names.values()))

    clauses: list[Clause] = []
    start = end = -1
    if titled:
        start = end = words.index(BREAK_MARK)
        clauses.append(_clause(0, document.title, None, None, words[:end], symbols[:end]))
    held: list[Mention] = []
    opened_at = None
    for span, sentence, inside in parts:
        end = words.index(BREAK_MARK, end + 1)
        held += inside
        opened_at = span.start if opened_at is None else opened_at
        if span.end < sentence.end and _HAPPENINGS.isdisjoint(
            symbols[max(start + 1, end - _LONGEST_LIST) : end]
        ):
            continue  # only a list of names or addresses so far
        own_words, own = words[start + 1 : end], symbols[start + 1 : end]
        if opened_at < span.start:
            own_words, own = ([it for it in row if it != BREAK_MARK] for row in (own_words, own))
            span = Span(opened_at, span.end)
        clause = _clause(
            len(clauses) + (not has_headline), text[span.start : span.end], span, sentence, own_words, own
        )
        if held:
            _add_sites(clause, held)
        clauses.append(clause)
        start, held, opened_at = end, [], None
    sites = [site for clause in clauses for site in clause.sites]
    return Reading(document, clauses, sites, frozenset[str]().union(*[it.cues for it in clauses]), names)


def _clause(
    number: int, text: str, span: Span | None, sentence: Span | None, words: list[str], symbols: list[str]
) -> Clause:
    symbols = [*_BLANKS, *symbols, *_BLANKS]
    cues = lexicon().cues.intersection(symbols)
    if "NOT" in cues or "TAKE" in cues:
        _read_in_context(symbols, cues)
        cues = lexicon().cues.intersection(symbols)
    return Clause(number, text, span, sentence, [*_BLANKS, *words, *_BLANKS], symbols, cues)


def _read_in_context(symbols: list[str], cues: frozenset[str]) -> None:
    """Taking is theft only beside something worth taking, and "was not robbed" is no sign of a robbery."""
    if "TAKE" in cues and ("LOOT" in cues or "LIVESTOCK" in cues):
        symbols[symbols.index("TAKE")] = "TOOK"
    for at, symbol in enumerate(symbols if "NOT" in cues else ()):
        if symbol == "NOT":
            following = at + 1 + (symbols[at + 1] in ("been", "was", "were", "be"))
            if symbols[following] in _DENIABLE:
                symbols[following] = "denied"


def _parts(document: Document, mentions: Sequence[Mention]) -> Iterator[tuple[Span, Span, list[Mention]]]:
    """Each possible clause's span, its sentence and its mentions. A headline is one, whatever its stops."""
    sentences = list(document.sentences)
    if document.headline_end:
        body = document.sentence_number(document.headline_end) + 1
        sentences[:body] = [Span(sentences[0].start, sentences[body - 1].end)]
    waiting = sorted(mentions, key=attrgetter("start"), reverse=True)
    for sentence in sentences:
        inside = []
        while waiting and (waiting[-1].start < sentence.end or sentence is sentences[-1]):
            inside.append(waiting.pop())
        start, taken = sentence.start, 0
        for cut in _joints(document, sentence, inside):
            before = bisect_left(inside, cut, key=attrgetter("start"))
            yield Span(start, cut), sentence, inside[taken:before]
            start, taken = cut, before
        yield (sentence if start == sentence.start else Span(start, sentence.end)), sentence, inside[taken:]


def _joints(document: Document, sentence: Span, mentions: list[Mention]) -> list[int]:
    """Where a sentence may turn to another event: between two places, or before a new time or victim."""
    if sentence.start < document.headline_end:
        return []
    text = document.text
    if len(mentions) < 2:
        joint = _ANOTHER_TIME.search(text, *sentence)
        return [joint.start() + 1] if joint else []
    cuts = {joint.start() + 1 for joint in _ANOTHER_TIME.finditer(text, *sentence)}
    for left, right in pairwise([mention for mention in mentions if mention.accepted]):
        if right.start - left.end > 8 and (joint := _ANOTHER_PLACE.search(text, left.end, right.start)):
            cuts.add(joint.start() + 1)
    return sorted(cuts)


def _add_sites(clause: Clause, mentions: list[Mention]) -> None:
    at = 0
    site = None
    for mention in mentions:
        if not (mention.accepted and mention.place):
            clause.rejected.append(mention)
            continue
        at = clause.words.index(PLACE_MARK, at + 1)
        if (
            site
            and site.places[0].level != "parish"
            and at - site.last <= 4
            and clause.symbols[at - 1 - (clause.words[at - 1] == '"')] == "CALLED"
        ):
            site.mentions.insert(0, mention)  # "a section of Gregory Park called Gulf"
            site.places.insert(0, mention.place)
            site.last = at
        elif (
            site
            and site.places[-1].level != "parish"
            and at - site.last <= _LONGEST_JOIN + 1
            and _JOINERS.issuperset(clause.symbols[site.last + 1 : at])
        ):
            site.mentions.append(mention)
            site.places.append(mention.place)
            site.last = at
        else:
            site = Site(clause, [mention], [mention.place], at, at)
            clause.sites.append(site)
