"""An article's text with its date, headline and sentences."""

import datetime as dt
import re
from bisect import bisect_right
from dataclasses import dataclass

from geoparser.errors import InputError, TooLargeError
from geoparser.records import Span
from geoparser.wrapping import unwrapped

JAMAICA = dt.timezone(dt.timedelta(hours=-5), "EST")  # no daylight saving
MAX_TEXT_LENGTH = 1_000_000
_LONGEST_HEADLINE = 200
_QUOTED = 50  # characters

Published = dt.date | dt.datetime | str | None

# What closes a dateline: "MAY PEN —", "Lucea (JIS):". A pattern, for others to build on.
DATELINE_MARK = r"\s*+(?:\([^()]{2,30}\)\s*+)?(?:[—–―:]|-[-\s]|(?<= )-)"
_ABBREVIATION = re.compile(
    r"(?<![\w'’])(?:st|mt|ft|mr|mrs|ms|dr|rev|sgt|cpl|supt|insp|det|cons|prof|hon|sen|gov|lt|col|capt|gen"
    r"|no|jr|sr|vs|jan|feb|aug|sept?|oct|nov|dec|[a-z])\Z",
    re.IGNORECASE,
)
_STOP = re.compile(r"""[.!?\n][.!?'"’”)]*+\s*""")
_GLUED = re.compile(r"“?[A-Z][a-z ]")
_CLOCK = (".m", ".M")


@dataclass(frozen=True, slots=True)
class Document:
    text: str  # same length as the user's text, with wrapped lines joined and every line break a \n
    published: dt.date | None  # the day in Jamaica
    headline_end: int  # 0 when the text has no headline
    sentences: tuple[Span, ...]
    sentence_starts: tuple[int, ...]
    title: str = ""  # a headline given apart from the text

    @classmethod
    def of(cls, text: str, published: Published = None, title: str | None = None) -> "Document":
        for part, length in (("text", len(text)), ("title", len(title or ""))):
            if length > MAX_TEXT_LENGTH:
                raise TooLargeError(
                    f"The {part} has {length:,} characters; the limit is {MAX_TEXT_LENGTH:,}."
                )
        return cls._split(unwrapped(text), jamaican_day(published), title or "")

    def with_text(self, text: str) -> "Document":
        return self._split(text, self.published, self.title)

    @classmethod
    def _split(cls, text: str, published: dt.date | None, title: str) -> "Document":
        headline_end = _headline_end(text)
        if title and text[:headline_end].strip() != title.strip():
            headline_end = 0
        sentences = _sentences(text)
        starts = tuple([span.start for span in sentences])
        return cls(text, published, headline_end, sentences, starts, title)

    def sentence_number(self, offset: int) -> int:
        return max(bisect_right(self.sentence_starts, offset) - 1, 0)

    def sentence_at(self, offset: int) -> Span:
        return self.sentences[self.sentence_number(offset)]

    def words_before(self, offset: int, count: int, sentence: Span) -> str:
        """So many at most, all in the sentence. Likewise `words_after`."""
        return " ".join(
            self.text[max(sentence.start, offset - _QUOTED) : offset].rsplit(None, count)[-count:]
        )

    def words_after(self, offset: int, count: int, sentence: Span) -> str:
        return " ".join(
            self.text[offset : min(sentence.end, offset + _QUOTED)].lstrip(",").split(None, count)[:count]
        )


def jamaican_day(published: Published) -> dt.date | None:
    """The day in Jamaica. A time without a zone is taken as Jamaican."""
    try:
        if isinstance(published, str):
            published = dt.datetime.fromisoformat(published.strip()) if published.strip() else None
        if isinstance(published, dt.datetime):
            published = (published.astimezone(JAMAICA) if published.tzinfo else published).date()
    except (ValueError, OverflowError):
        raise InputError(f"published: {published!r} is not a date such as 2026-03-04.") from None
    if published and not 1800 <= published.year <= 2200:
        raise InputError(f"published: the year {published.year} is not between 1800 and 2200.")
    return published


def _headline_end(text: str) -> int:
    start = len(text) - len(text.lstrip())
    end = text.find("\n", start, start + _LONGEST_HEADLINE)
    return end if end > 0 and not text[end:].isspace() else 0


def _sentences(text: str) -> tuple[Span, ...]:
    spans = []
    start = len(text) - len(text.lstrip())
    for stop in _STOP.finditer(text, start):
        at, end = stop.span()
        mark = stop[0]
        if "\n" not in mark and not _ends_sentence(text, at, end, mark):
            continue
        spans.append(Span(start, start + len(text[start:end].rstrip())))
        start = end
    if start < len(text) or not spans:
        spans.append(Span(start, max(start, len(text.rstrip()))))
    return tuple(spans)


def _ends_sentence(text: str, at: int, end: int, mark: str) -> bool:
    following = text[end : end + 1]
    if following.islower():
        return False
    if mark[-1] != " ":  # paragraphs glued together: "went wrong.She said"
        return (
            text[at - 3 : at].islower() and bool(_GLUED.match(text, end)) and not _is_abbreviation(text, at)
        )
    if text.endswith(_CLOCK, 0, at):  # "at 7 p.m. Friday" goes on, "at 7 p.m. He" does not
        return not following.isdigit() and "day" not in text[end : end + 9].partition(" ")[0]
    return mark[0] != "." or not _is_abbreviation(text, at)


def _is_abbreviation(text: str, stop: int) -> bool:
    return bool(_ABBREVIATION.search(text, max(stop - 4, 0), stop))
