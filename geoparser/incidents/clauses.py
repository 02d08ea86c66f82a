"""A clause as words and cues, and the place names in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress, count
from typing import TYPE_CHECKING

from geoparser.incidents.cues import PLACE_MARK, cue_set, lexicon
from geoparser.incidents.kinds import EVENT, is_background, kinds_in
from geoparser.incidents.police_fire import police_fired
from geoparser.incidents.senses import DEPENDENT, read_in_context
from geoparser.records import Heuristic, Mention, Place, Role, Span

if TYPE_CHECKING:
    from geoparser.incidents.counts import Count

MARGIN = 3  # blanks at both ends of a clause's words, so that looking around a word needs no bounds check
_BLANKS = ["|"] * MARGIN
_JOINERS = cue_set(
    ", ( ) / in the of at a all also PAIR ADDRESS AREA MAINROAD SIDE NEAR THEPARISH THERE CAPITAL"
)
BLOWS = cue_set("MURDER SHOTDEAD KILL SHOT STAB")
_ASIDES = cue_set(", in last HAPPENED MONTH YEAR LONGAGO RECENTLY")
_DOUBTED = -20  # points
_LONGEST_JOIN = 6
_LONGEST_INTRODUCTION = 24  # words between a name and its address
# These introduce a name, and are as sure a word of death as a doctor's.
_NAMES_THE_DEAD = frozenset(
    {"dead is", "dead are", "dead were", "the deceased", "dead man", "dead woman", "dead men"}
)
_WARDS = frozenset({"hospital", "morgue", "mortuary", "funeral home", "health centre", "clinic"})


@dataclass(slots=True, eq=False)
class Site:
    """Names that together say where one thing is: "Goshen district in Santa Cruz, St Elizabeth"."""

    clause: "Clause"
    mentions: list[Mention]  # innermost first
    places: list[Place]
    first: int  # positions among the clause's words
    last: int
    role: Role = "other"
    deed: str = "none"  # the class of the last thing said to be done before it
    scene_lead: int = 0  # points by which "scene" beats every other role, or trails the best
    placed: int = 0  # points for being the place of an incident, as a home may be too
    points: list[int] = field(default_factory=list)  # for each heading, every role's points in one number
    standing: str = ""  # how the article has treated the name, in words
    heuristics: tuple[Heuristic, ...] = ()

    @property
    def person(self) -> str | None:
        """The last name given before it: whose home it is, if it is one."""
        symbols = self.clause.symbols
        earlier = range(self.first - 1, max(self.first - _LONGEST_INTRODUCTION, 0), -1)
        return next((self.clause.words[at] for at in earlier if symbols[at] == "NAME"), None)

    @property
    def is_a_platform(self) -> bool:
        """As May Pen is in "speaking in May Pen, the minister urged calm"."""
        return not self.clause.eventful and self.clause.words[MARGIN] == "speaking"

    @property
    def holds_a_funeral(self) -> bool:
        """As Mandeville does in "mourners filled a church in Mandeville for a nurse who was shot dead"."""
        symbols, cues = self.clause.symbols, self.clause.cues
        if "MOURN" not in cues or "THERE" in cues or "who" not in symbols[self.last :]:
            return False
        before = symbols[: symbols.index("who", self.last)]
        return "MOURN" in before and symbols[self.first - 1] == "in" and EVENT.isdisjoint(before)

    @property
    def is_denied(self) -> bool:
        """As May Pen is in "not in May Pen, as first reported"."""
        return self.clause.words[self.first - 2 : self.first] in (["not", "in"], ["not", "at"])

    @property
    def is_a_ward(self) -> bool:
        """As May Pen is in "the body was taken to the morgue in May Pen"."""
        symbols, words = self.clause.symbols, self.clause.words
        return (
            words[self.first - 1] == "in"
            and words[self.first - 2] in _WARDS
            and "TAKEN" in symbols[max(self.first - 6, 0) : self.first]
        )


class Clause:
    """A sentence, or one part of a sentence that tells of two events. The headline is number 0."""

    def __init__(
        self,
        number: int,
        text: str,
        span: Span,
        sentence: Span,
        words: list[str],
        symbols: list[str],
    ) -> None:
        self.number, self.text = number, text
        self.span, self.sentence = span, sentence
        self.words = words = [*_BLANKS, *words, *_BLANKS]
        self.symbols = symbols = [*_BLANKS, *symbols, *_BLANKS]  # each word's cue, or the word itself
        # Those of its words as they stand, before any is found to be denied or a figure of speech.
        self.spoken = cues = lexicon().cues.intersection(symbols)
        if not DEPENDENT.isdisjoint(cues):
            read_in_context(words, symbols, cues)
            cues = lexicon().cues.intersection(symbols)
        if "NAMED" in cues and not _NAMES_THE_DEAD.isdisjoint(words):
            cues |= {"PRONOUNCED"}
        self.cues = cues
        eventful = not EVENT.isdisjoint(cues)
        self.by_police = eventful and police_fired(words, symbols, cues)
        self.kinds = kinds_in(cues, self.by_police) if eventful or "GUN" in cues else ()
        self.eventful = eventful or bool(self.kinds)
        self.background = number > 0 and is_background(words, symbols, cues)
        self.quoted = symbols[MARGIN] == '"' or text.count('"') + text.count("”") - text.count("“") == 1
        # A short line with no full stop, such as a brief's own headline.
        self.is_heading = len(words) <= 2 * MARGIN + 9 and text[-1:].isalnum() and span == sentence
        self.elided = False  # whether its verb is the previous clause's
        self.sites: list[Site] = []
        self.rejected: list[Mention] = []
        self.counts: list[Count] | None = None  # until they are asked for

    def positions(self, cues: frozenset[str]) -> list[int]:
        if cues.isdisjoint(self.cues):
            return []
        return [*compress(count(), map(cues.__contains__, self.symbols))]

    def first_of(self, cues: frozenset[str]) -> int:
        """The first position of one of these cues, or 0."""
        return next(iter(self.positions(cues)), 0)

    def ages_after_names(self) -> int:
        """As in "Omar Reid, 31"."""
        return " ".join(self.symbols).count("NAME , NUMBER") if "NAME" in self.cues else 0

    def follows_wanted_for(self, at: int) -> bool:
        """What comes after "he was wanted for" is of an earlier case."""
        return "ARREST" in self.cues and "wanted for" in " ".join(self.words[max(at - 14, 0) : at])

    def blow_follows(self, at: int) -> bool:
        """Whether the main verb comes next, bar a date: "... in Norwood last May | was shot dead"."""
        verb = [it for it in self.symbols[at + 1 : at + 8] if it not in _ASIDES]
        return len(verb) > 1 and verb[0] in ("was", "were") and verb[1] in BLOWS

    def _closes_an_aside(self, site: Site, gap: list[str], outer: Place) -> bool:
        """As the comma does in "the murder of Omar Reid, 37, of Wakefield, in Falmouth"."""
        symbols = self.symbols
        return (
            gap == [",", "in"]
            and outer.kind == "community"
            and symbols[site.first - 2 : site.first] == [",", "of"]
            and not EVENT.isdisjoint(symbols[max(site.first - _LONGEST_INTRODUCTION, 0) : site.first])
            and {"was", "were", "who"}.isdisjoint(symbols[site.last : site.last + _LONGEST_INTRODUCTION])
        )

    def place(self, mentions: list[Mention]) -> None:
        at = 0
        site = None
        for mention in mentions:
            if not (mention.accepted and mention.place):
                self.rejected.append(mention)
                continue
            at = self.words.index(PLACE_MARK, at + 1)
            if site and site.places[-1].level != "parish" and at - site.last <= _LONGEST_JOIN:
                gap = self.symbols[site.last + 1 : at]
                renames = "CALLED" in gap[-2:]  # "a section of Gregory Park called Gulf"
                if renames or (
                    _JOINERS.issuperset(gap) and not self._closes_an_aside(site, gap, mention.place)
                ):
                    site.mentions.insert(0 if renames else len(site.mentions), mention)
                    site.places.insert(0 if renames else len(site.places), mention.place)
                    site.last = at
                    continue
            site = Site(self, [mention], [mention.place], at, at)
            self.sites.append(site)


def is_doubted(mention: Mention) -> bool:
    """Whether the article as a whole was held against this name's being Jamaican."""
    return any(it.code == "SETTING" and it.points < _DOUBTED for it in mention.heuristics)


def foreground(clauses: list[Clause]) -> list[Clause]:
    """Less the year's figures and the like, unless there is nothing else."""
    return [clause for clause in clauses if not clause.background] or clauses


def cues_of(clauses: Iterable[Clause]) -> frozenset[str]:
    return frozenset().union(*[clause.cues for clause in clauses])
