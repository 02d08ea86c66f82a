"""Finding quoted words again in a text that may have been edited since.

A match must be like the original, clearly the best, and more like the original than like any of its
look-alikes. So when one of two similar sentences is cut, the other does not inherit its corrections.
"""

import re
import zlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property

from msgspec import Struct
from rapidfuzz.distance import LCSseq

from geoparser.document import Document
from geoparser.gazetteer.names import fold
from geoparser.records import Span

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_NEAR, _FAR = 3, 15  # words on each side
_LONGEST_SENTENCE = 120  # words that are compared
_ENOUGH = 0.6
_CLEAR_LEAD = 0.03
_MOST_RIVALS = 6
_SHORTEST_PART = 6  # words of a sentence that has been split or joined
_STOP = "."

Words = tuple[str, ...]


class Setting(Struct, frozen=True, array_like=True):
    """Folded words, outwards from what is quoted, with a stop between sentences."""

    before: Words
    after: Words
    own: Words = ()  # a quoted sentence's


class Anchor(Struct, frozen=True, omit_defaults=True):
    quote: str
    setting: Setting
    rivals: tuple[Setting, ...] = ()  # of the look-alikes that stood elsewhere in the text
    twin: tuple[int, int] = (0, 1)  # which it was, of how many with the very same setting


Likeness = Callable[[Setting, Setting], tuple[float, float]]  # of the sentence, and of all around


class Page:
    """An article's words, for making anchors and finding them."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._spans = [Span(*match.span()) for match in _WORD.finditer(document.text)]
        self._starts = [span.start for span in self._spans]
        self._words = [fold(document.text[start:end]) for start, end in self._spans]
        self._positions: defaultdict[str, list[int]] = defaultdict(list)
        for position, word in enumerate(self._words):
            self._positions[word].append(position)
        self._settings: dict[Words, dict[Span, Setting]] = {}

    def occurrences(self, name: str) -> list[Span]:
        return list(self._settings_of(name))

    def anchor_name(self, span: Span) -> Anchor:
        first, last = self._range(span)
        whole = Span(self._spans[first].start, self._spans[last - 1].end)
        quote = self.document.text[whole.start : whole.end]
        return _anchor(quote, whole, self._settings_of(quote), _name_likeness)

    def find_name(self, anchor: Anchor) -> Span | None:
        span = _choose(anchor, self._settings_of(anchor.quote), _name_likeness)
        return None if not span or self._has_grown(span, anchor.setting) else span

    def anchor_sentence(self, span: Span) -> Anchor:
        sentence = self.document.sentence_at(span.start)
        quote = self.document.text[sentence.start : sentence.end][:400]
        return _anchor(quote, sentence, self._sentences, _sentence_likeness)

    def find_sentence(self, anchor: Anchor) -> Span | None:
        return _choose(anchor, self._sentences, _sentence_likeness)

    @cached_property
    def fingerprints(self) -> dict[Span, int]:
        """A number for each sentence, which changes only with its words."""
        return {
            sentence: fingerprint(self.document.text[sentence.start : sentence.end])
            for sentence in self.document.sentences
        }

    @cached_property
    def _sentences(self) -> dict[Span, Setting]:
        return {
            sentence: self._setting(*self._range(sentence), own=True) for sentence in self.document.sentences
        }

    def _settings_of(self, name: str) -> dict[Span, Setting]:
        words = _words_of(name)
        if words not in self._settings:
            self._settings[words] = {
                Span(self._spans[at].start, self._spans[at + len(words) - 1].end): self._setting(
                    at, at + len(words)
                )
                for at in (self._positions[words[0]] if words else ())
                if tuple(self._words[at : at + len(words)]) == words
            }
        return self._settings[words]

    def _range(self, span: Span) -> tuple[int, int]:
        first = bisect_right(self._starts, span.start)
        inside_a_word = first and self._spans[first - 1].end > span.start
        return first - bool(inside_a_word), bisect_left(self._starts, span.end)

    def _setting(self, first: int, last: int, own: bool = False) -> Setting:
        return Setting(
            self._outwards(first, -1),
            self._outwards(last - 1, 1),
            tuple(self._words[first : min(last, first + _LONGEST_SENTENCE)]) if own else (),
        )

    def _outwards(self, at: int, step: int) -> Words:
        words: list[str] = []
        sentence_of = self.document.sentence_number
        while len(words) < _FAR and min(at, at + step) >= 0 and max(at, at + step) < len(self._words):
            if sentence_of(self._starts[at]) != sentence_of(self._starts[at + step]):
                words.append(_STOP)
            at += step
            words.append(self._words[at])
        return tuple(words)

    def _has_grown(self, span: Span, was: Setting) -> bool:
        """Old Harbour is not there any more once it has become Old Harbour Bay."""
        first, last = self._range(span)
        text, opening = self.document.text, self.document.sentence_at(span.start).start
        for at, then in ((first - 1, was.before[:1]), (last, was.after[:1])):
            if 0 <= at < len(self._words) and (self._words[at],) != then:
                start, end = self._spans[at]
                gap = text[end : span.start] if at < first else text[span.end : start]
                # The capital of a sentence's first word means nothing.
                if gap in (" ", "-") and text[start].isupper() and start > opening + 1:
                    return True
        return False


def fingerprint(text: str) -> int:
    return zlib.crc32(" ".join(_words_of(text)).encode())


def _words_of(text: str) -> Words:
    return tuple(map(fold, _WORD.findall(text)))


def _anchor(quote: str, span: Span, settings: Mapping[Span, Setting], likeness: Likeness) -> Anchor:
    setting = settings[span]
    twins = [other for other in settings if settings[other] == setting]
    scores = {
        other: likeness(setting, other) for other in dict.fromkeys(settings.values()) if other != setting
    }
    alike = [other for other in scores if max(scores[other]) > _ENOUGH / 2]
    rivals = sorted(alike, key=lambda other: -_rank(scores[other]))[:_MOST_RIVALS]
    return Anchor(quote, setting, tuple(rivals), (twins.index(span), len(twins)))


def _choose(anchor: Anchor, settings: Mapping[Span, Setting], likeness: Likeness) -> Span | None:
    if twins := [span for span, setting in settings.items() if setting == anchor.setting]:
        which, count = anchor.twin
        return twins[which] if len(twins) == count else None
    ranked = []
    for span, setting in settings.items():
        score = likeness(anchor.setting, setting)
        if max(score) >= _ENOUGH and all(
            _rank(score) > _rank(likeness(rival, setting)) + _CLEAR_LEAD for rival in anchor.rivals
        ):
            ranked.append((_rank(score), span))
    ranked.sort(reverse=True)
    if not ranked or anchor.twin[1] > 1 or (ranked[1:] and ranked[0][0] - ranked[1][0] <= _CLEAR_LEAD):
        return None
    return ranked[0][1]


def _rank(score: tuple[float, float]) -> float:
    """Sentences move, so a sentence's own words count for much more than its neighbours."""
    return score[0] + score[1] / 10


def _name_likeness(one: Setting, other: Setting) -> tuple[float, float]:
    sides = [(one.before, other.before), (one.after, other.after)]
    in_sentence = [(_to_stop(ours), _to_stop(theirs)) for ours, theirs in sides]
    around = _near_and_far(sides)
    if not any(ours or theirs for ours, theirs in in_sentence):  # a name on a line of its own
        return around, around
    own = _near_and_far(in_sentence)
    # The neighbours vouch for a sentence that was split or joined, but not for one that was replaced.
    return own, around if own >= _ENOUGH / 2 else 0


def _sentence_likeness(one: Setting, other: Setting) -> tuple[float, float]:
    own = _shared([(one.own, other.own)])
    shorter = min(len(one.own), len(other.own))
    if shorter >= _SHORTEST_PART and LCSseq.similarity(one.own, other.own) >= shorter - 1:
        own = max(own, _ENOUGH + own / 10)
    return own, _shared([(one.before, other.before), (one.after, other.after)]) if own >= _ENOUGH else 0


def _to_stop(words: Words) -> Words:
    return words[: words.index(_STOP)] if _STOP in words else words


def _near_and_far(sides: list[tuple[Words, Words]]) -> float:
    return (_shared([(ours[:_NEAR], theirs[:_NEAR]) for ours, theirs in sides]) + _shared(sides)) / 2


def _shared(sides: list[tuple[Words, Words]]) -> float:
    total = sum(len(ours) + len(theirs) for ours, theirs in sides)
    return 2 * sum(LCSseq.similarity(ours, theirs) for ours, theirs in sides) / total if total else 0
