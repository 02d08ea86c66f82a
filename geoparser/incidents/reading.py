"""An article as clauses of cues, with the place names in each. Everything else reads this, not the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from geoparser.document import Document
from geoparser.incidents.cues import BREAK_MARK, PLACE_MARK, cue_set, lexicon, tokenise
from geoparser.incidents.people import full_names
from geoparser.records import Heuristic, Mention, Place, Role, Span

MARGIN = 3  # blanks at both ends of a clause's words, so that looking around a word needs no bounds check
_BLANKS = ["|"] * MARGIN
_NEW_CLAUSE = re.compile(r";|, (?:and|while|as|after) | (?:and (?:another|one|an?|the|two|three)|while) ")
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
        return self.symbols[MARGIN] == '"'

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

    @property
    def headline(self) -> Clause | None:
        return self.clauses[0] if self.clauses[0].number == 0 else None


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
    names = full_names(masked[masked.index(BREAK_MARK) :] if titled or document.headline_end else masked)
    words, symbols = tokenise(masked, set(names).union(*names.values()))

    known = lexicon().cues
    clauses: list[Clause] = []
    start = 0
    first_number = 0 if titled or document.headline_end else 1
    for number, part in enumerate([None, *parts] if titled else parts, first_number):
        end = words.index(BREAK_MARK, start)
        own = [*_BLANKS, *symbols[start:end], *_BLANKS]
        if "NOT" in own:
            _strike_denied(own)
        if "TAKE" in own and ("LOOT" in own or "LIVESTOCK" in own):
            own[own.index("TAKE")] = "TOOK"
        own_words = [*_BLANKS, *words[start:end], *_BLANKS]
        if part:
            span, sentence, inside = part
            clause = Clause(
                number, text[span.start : span.end], span, sentence, own_words, own, known.intersection(own)
            )
            if inside:
                _add_sites(clause, inside)
        else:
            clause = Clause(number, document.title, None, None, own_words, own, known.intersection(own))
        clauses.append(clause)
        start = end + 1
    sites = [site for clause in clauses for site in clause.sites]
    return Reading(
        document, clauses, sites, frozenset[str]().union(*[clause.cues for clause in clauses]), names
    )


def _strike_denied(symbols: list[str]) -> None:
    """ "Was not robbed" and "none fatally" are no sign of a robbery or a death."""
    for at, symbol in enumerate(symbols):
        if symbol == "NOT":
            following = at + 1 + (symbols[at + 1] in ("been", "was", "were", "be"))
            if symbols[following] in _DENIABLE:
                symbols[following] = "denied"


def _parts(document: Document, mentions: Sequence[Mention]) -> Iterator[tuple[Span, Span, list[Mention]]]:
    """Each clause's span, its sentence and its mentions. A headline is one clause, whatever its stops."""
    sentences = list(document.sentences)
    if document.headline_end:
        body = document.sentence_number(document.headline_end) + 1
        sentences[:body] = [Span(sentences[0].start, sentences[body - 1].end)]
    waiting = sorted(mentions, key=lambda mention: -mention.start)
    for sentence in sentences:
        inside = []
        while waiting and (waiting[-1].start < sentence.end or sentence is sentences[-1]):
            inside.append(waiting.pop())
        start, taken = sentence.start, 0
        if len(inside) > 1 and sentence.start >= document.headline_end:
            accepted = [(n, mention) for n, mention in enumerate(inside) if mention.accepted]
            for (_, left), (n, right) in pairwise(accepted):
                if (
                    right.start - left.end > 12
                    and left.start - start > 12
                    and (joint := _NEW_CLAUSE.search(document.text, left.end, right.start))
                ):
                    cut = joint.start() + 1
                    while inside[n - 1].start >= cut:
                        n -= 1
                    yield Span(start, cut), sentence, inside[taken:n]
                    start, taken = cut, n
        yield (Span(start, sentence.end) if taken else sentence), sentence, inside[taken:]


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
