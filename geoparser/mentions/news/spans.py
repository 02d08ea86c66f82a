"""A phrase is a run of capitalised words. This finds the stretches of one that could be a place's name."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal

from geoparser.gazetteer import Gazetteer, fold
from geoparser.gazetteer.parishes import POPULATION
from geoparser.mentions.news.words import lexicon
from geoparser.mentions.spelling import misspelt_main_place
from geoparser.records import Place

# In a "title" (Title Case or capitals) a capital means nothing; in an "opening" the first one means nothing.
Style = Literal["plain", "opening", "title"]
Listed = dict[tuple[int, int], tuple[Place, ...]]  # by first word, and the word after the last
_CAPITAL = "[A-ZÀ-ÖØ-Þİ]"
# A scraped line may be glued to the next: "killed in St AnnSaturday, May 15", "ManchesterFarmers say".
_ENDINGS = ("Town", "Pen", "Bay", "Hill", "Park", "Gardens", "Heights", "Rios", "Harbour", "ville", "more")
_PLACE_ENDS = "|".join(f"(?<={name})" for name in (*POPULATION, *_ENDINGS))
_GLUED = rf"[a-z]++(?=[A-Z])(?:(?=(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day,)|{_PLACE_ENDS})"
_REST = rf"(?:{_GLUED}|[\w\u0300-\u036f]*+)(?:['’](?![sS]\b)[^\W\d_]++)?"
POST_OFFICE = r"P\.[OA]\b\.?|PO\b"  # after a district's name, as an address has it
_FIRST = (  # also 100 Lane
    r"[A-ZÀ-ÖØ-Þİ1-9](?<!\w.)(?<!\bP\.[OA])(?!(?<=P)(?:\.[OA]|O)\b)"
    r"(?:(?<!\d)|(?<![$.,:-].)(?=\d{0,2} (?:Lane|Miles?)\b))"
)
_SHORTENED = (
    r"(?<=\b[SMF][tT])\. {0,4}|(?<=\bU)\.|(?<=\bU\.S)\. (?=Virgin)"  # "St. Ann", "U.S. Virgin Islands"
)
_JOINT = rf"(?: {{1,4}}|[-‐‑]|['’][sS]? {{1,4}}|{_SHORTENED}| (?:la|de|a|&) )"
PHRASE = re.compile(
    rf"{_FIRST}{_REST}(?:{_JOINT}(?!{POST_OFFICE}){_CAPITAL}{_REST}"
    r"|[-‐‑][a-z]++| \d\d?\b(?![-:.,]\w)){0,24}"
)
_WORD = re.compile(rf"(?<!\w['’])\w{_REST}")
_RUNS_ON = re.compile(r" (?:and [A-Z][a-z]+|la mar|bay|town|pen|lane|side|gardens|heights|hall|hill)\b")
_INITIAL = re.compile(r"(?<![\w'’])[a-z]")
_LONGEST_NAME = 5  # in words
_GRAMMAR = frozenset({"locative", "of", "and", "article", "function", "verb", "said"})
_NEVER_ALONE = _GRAMMAR | {"determiner", "calendar", "title", "direction", "nationality", "number", "initial"}
LEADING = _GRAMMAR | {"determiner", "calendar", "nearby", "direction"}
_TRAILING = frozenset({"locale", "main", "calendar", "police", "number"})
_ALSO_COMMUNITIES = frozenset({"lane", "road", "roads"})  # Matthews Lane, Four Roads; never a Street
_SAINTS = frozenset({"st", "saint"})


class Words:
    """A phrase's words, their sorts, and what joins each to the one before."""

    __slots__ = ("count", "joints", "keys", "lower", "small", "sorts", "spans", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans: list[tuple[int, int]] = []
        self.joints: list[str] = []
        words, end = [], 0
        for match in _WORD.finditer(text):
            span = match.span()
            self.spans.append(span)
            self.joints.append(text[end : span[0]].strip()[:1])
            words.append(match[0])
            end = span[1]
        self.lower, self.sorts, self.keys, self.small = zip(*map(_read_word, words), strict=True)
        self.count = len(words)

    def slice(self, first: int, stop: int) -> str:
        return self.text[self.spans[first][0] : self.spans[stop - 1][1]]

    def parts(self) -> Iterator[tuple[int, int]]:
        """The stretches between possessives and hyphens: "Kingston's Tel Aviv", "Negril-based"."""
        first = 0
        for at in range(1, self.count):
            if self.joints[at] not in ("", ".") or self.small[at] or self.small[at - 1]:
                yield first, at
                first = at
        yield first, self.count


@lru_cache(maxsize=50_000)
def _read_word(word: str) -> tuple[str, str, str, bool]:
    lower = word.lower()
    return lower, lexicon().sort_of(lower), fold(lower), word.islower()


def capitalised(text: str) -> str:
    """Every word begun with a capital, and no character moved."""
    return _INITIAL.sub(lambda letter: letter[0].upper(), text)


@lru_cache(maxsize=8)
def _broken_names(gazetteer: Gazetteer) -> frozenset[str]:
    """The words after which a listed name goes on."""
    names = (name for place in gazetteer.places.values() for name in (place.name, *place.aliases))
    return frozenset(word for name in names for word in re.split("[ -]", name)[:-1])


def listed_end(text: str, start: int, end: int, gazetteer: Gazetteer) -> int:
    """Where a phrase ends if a listed name runs on past small letters: "Montego bay", "Time and Patience"."""
    if rest := _RUNS_ON.match(text, end):
        last = text.rfind(" ", start, end) + 1 or start
        if fold(text[last : rest.end()]) in gazetteer.names and text[last:end] in _broken_names(gazetteer):
            return rest.end()
    return end


@cache
def idle_words() -> frozenset[str]:
    """Words that are never names on their own: "The", "He", "Monday". Skipping them saves time."""
    idle = _GRAMMAR | {"determiner", "calendar"}
    return frozenset(word.title() for word, sort in lexicon().classes.items() if sort in idle)


def listed_spans(words: Words, gazetteer: Gazetteer) -> Listed:
    """Gazetteer names in the phrase, leaving out those inside a longer one."""
    found, covered = {}, 0
    keys: Sequence[str] = words.keys
    small, names = words.small, gazetteer.names
    if "'" in words.text or "’" in words.text:
        keys = [fold(words.text[start:end]) for (start, _), (end, _) in pairwise(words.spans)]  # with any 's
    for first in range(words.count):
        if small[first]:
            continue
        for stop in range(min(first + _LONGEST_NAME, words.count), max(first, covered), -1):
            if small[stop - 1] and stop - first == 2:  # "Back-to-back", not the place Back To
                continue
            key = "".join(keys[first : stop - 1]) + words.keys[stop - 1]
            if key in gazetteer.unvetted and (stop - first == 1 or key in lexicon().foreign):
                continue  # it must earn its place from context, as an unlisted name does
            if places := names.get(key) or _misspelt(key, gazetteer):
                found[first, stop], covered = places, stop
                break
    return found


def _misspelt(key: str, gazetteer: Gazetteer) -> tuple[Place, ...]:
    places = misspelt_main_place(key, gazetteer)
    return () if places and key in lexicon().foreign else places  # Kingstown is no slip


def _guesses_in_prose(words: Words, style: Style, listed: Listed) -> set[tuple[int, int]]:
    guesses = set()
    for first, stop in {(0, words.count), *words.parts()}:
        firsts = (
            {first, first + 1} if first == 0 and style == "opening" and words.sorts[0] != "rare" else {first}
        )
        while first < stop - 1 and words.sorts[first] in LEADING:
            first += 1
            firsts.add(first)
        stops = {at for at in range(first + 1, stop) if words.sorts[at] in _TRAILING} | {stop}
        for start, end in listed:  # an unlisted name may stand before a listed one
            if end == stop and start > first:
                stops.add(start)
        guesses |= {(start, end) for start in firsts for end in stops}
    if len(listed) > 1:
        guesses -= {(first[0], second[1]) for first, second in unpunctuated(listed)}
    return guesses


def unpunctuated(listed: Listed) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """Pairs of names in one parish with the comma left out: "Hendon Norwood", "Steer Town St Ann"."""
    return [
        (first, second)
        for first, second in pairwise(listed)
        if first[1] == second[0]
        and listed[first][0].kind == "community"
        and not {it.parish for it in listed[first]}.isdisjoint(it.parish for it in listed[second])
    ]


def _guesses_in_title(words: Words) -> set[tuple[int, int]]:
    """Stretches that begin after a preposition or end like a place name, and short phrases whole."""
    guesses = {(0, words.count)} if words.count <= 3 else set()
    for at, sort in enumerate(words.sorts):
        if sort in ("locative", "of"):
            guesses |= {(at + 1, stop) for stop in range(at + 2, min(at + 4, words.count) + 1)}
        elif sort == "ending" and at:
            guesses.add((at - 1, at + 1))
        elif sort == "rare":
            guesses.add((at, at + 1))
    return guesses


def _may_be_a_name(words: Words, first: int, stop: int, style: Style) -> bool:
    if not 0 < stop - first < _LONGEST_NAME or words.small[first] or words.small[stop - 1]:
        return False
    sorts = words.sorts[first:stop]
    if len(sorts) > 1 and lexicon().foreign.get("".join(words.keys[first:stop])) == "country":
        return True  # "US Virgin Islands"
    if sorts[-1] == "road" and words.lower[stop - 1] not in _ALSO_COMMUNITIES:
        return False
    if sorts[0] == "calendar" and sorts[-1] == "number":
        return False
    if len(sorts) == 1:
        return sorts[0] not in _NEVER_ALONE and words.lower[first] not in _SAINTS
    if sorts[-1] in ("police", "division", "organisation", "calendar", "locale", "main", "nationality"):
        return False
    return sorts[0] not in ("title", "number") and _GRAMMAR.isdisjoint(
        sorts if style == "title" else sorts[:1]
    )


def unlisted_spans(words: Words, style: Style, listed: Listed) -> list[tuple[int, int]]:
    if words.count == 1:
        return [(0, 1)] if _may_be_a_name(words, 0, 1, style) else []
    guesses = _guesses_in_title(words) if style == "title" else _guesses_in_prose(words, style, listed)
    return [span for span in sorted(guesses) if _may_be_a_name(words, *span, style)]
