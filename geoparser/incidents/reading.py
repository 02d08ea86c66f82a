"""An article as clauses. It is tokenised once, here; every later step reads the clauses, not the text."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from geoparser.document import Document
from geoparser.incidents.clauses import Clause, Site, cues_of
from geoparser.incidents.cues import BREAK_MARK, PLACE_MARK, tokenise
from geoparser.incidents.furniture import story_of
from geoparser.incidents.joints import HAPPENINGS, joints_in, share_the_verb
from geoparser.incidents.people import full_names, without_nicknames
from geoparser.records import Mention, Span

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
    text = document.text.replace(PLACE_MARK, " ").replace(BREAK_MARK, " ")
    headline_end = _headline_end(document)
    parts = list(_parts(document, headline_end, mentions))
    has_headline = headline_end > 0
    masked = _masked(text, parts)
    body = masked.index(BREAK_MARK) if has_headline else 0  # a headline's capitals say nothing
    names = full_names(masked[body:])
    masked = masked[:body] + without_nicknames(masked[body:])
    words, symbols = tokenise(masked, set(names).union(*names.values()))

    clauses: list[Clause] = []
    end = -1
    held: tuple[int, list[str], list[str], list[Mention]] | None = None
    for span, sentence, inside in parts:
        start, end = end + 1, words.index(BREAK_MARK, end + 1)
        own_words, own = words[start:end], symbols[start:end]
        follows = bool(own and clauses) and clauses[-1].sentence == sentence
        elided = follows and not held and share_the_verb(clauses[-1], own_words, own)
        only_a_list = span.end < sentence.end and HAPPENINGS.isdisjoint(own)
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


def _headline_end(document: Document) -> int:
    """A first line with a full stop is the first paragraph of a report pasted without its headline."""
    line = document.text[: document.headline_end].rstrip()
    return (
        0 if line.endswith(".") and not line.endswith("..") and not document.title else document.headline_end
    )


def _masked(text: str, parts: list[_Part]) -> str:
    """The text with a mark for each place name, so that Bull Bay is no cue, and one after each part."""
    pieces: list[str] = []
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
        for cut in joints_in(document.text, sentence, inside) if start >= headline_end else ():
            before = bisect_left(inside, cut, key=_START)
            yield Span(start, cut), sentence, inside[taken:before]
            start, taken = cut, before
        yield (sentence if start == sentence.start else Span(start, end)), sentence, inside[taken:]
