"""A phrase is a run of capitalised words. This finds the names that one might hold, apart from its context."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from geoparser.gazetteer import Gazetteer, fold
from geoparser.mentions.news.words import lexicon
from geoparser.mentions.spelling import misspelt_main_place
from geoparser.records import Place

# In a "title" (Title Case or capitals) a capital means nothing; in an "opening" the first one means nothing.
Style = Literal["plain", "opening", "title"]
Listed = dict[tuple[int, int], tuple[Place, ...]]  # by first word, and the word after the last
Status = Literal["parish", "listed", "unlisted"]

_CAPITAL = "[A-ZÀ-ÖØ-Þİ]"
_REST = r"[\w\u0300-\u036f]*+(?:['’](?![sS]\b)[^\W\d_]++)?"
_JOINT = r"(?: {1,3}|[-‐‑]|['’][sS]? {1,3}|(?<=\b[SMF][tT])\. {0,3}| (?:la|de|a|&) )"
PHRASE = re.compile(
    rf"{_CAPITAL}(?<!\w.){_REST}(?:{_JOINT}{_CAPITAL}{_REST}|[-‐‑][a-z]++| \d\d?\b(?![-:.,]\w)){{0,24}}"
)
_WORD = re.compile(rf"(?<!\w['’])\w{_REST}")
_LONGEST_NAME = 5  # in words
_POSSESSIVE = ("'", "’")

_GRAMMAR = frozenset({"locative", "of", "and", "article", "function", "verb", "said"})
_NEVER_ALONE = _GRAMMAR | {"determiner", "calendar", "title", "direction", "nationality", "number", "initial"}
_LEADING = _GRAMMAR | {"determiner", "calendar", "nearby", "direction"}
_TRAILING = frozenset({"locale", "main", "calendar", "police", "number"})
_INSTITUTION = frozenset({"police", "division", "facility", "organisation", "sport", "event"})
_ORDINARY = frozenset({"everyday", "common"})
_PERSONAL = frozenset({"given", "surname"})
_SAINTS = frozenset({"st", "saint"})


class Name(NamedTuple):
    """Some words of a phrase that may be a place, with the cues that do not depend on the article."""

    start: int  # within the phrase
    end: int
    key: str
    status: Status
    places: tuple[Place, ...]
    foreign: str | None  # country, state, city or town, if a place abroad has this name
    doubtful: bool  # it could well be a place abroad, a person or an ordinary word
    generic: bool  # made of ordinary words, or borrowed: Jamaica has many places so named
    sort: str  # how it looks to its neighbours
    joined: bool  # other capitalised words touch it, and their capitals mean something
    listing_cues: tuple[str, ...]
    wording_cues: tuple[str, ...]
    joining_cues: tuple[str, ...]


class Phrase(NamedTuple):
    names: tuple[Name, ...]
    head: str  # what the phrase is, seen from the words before it
    tail: str  # and from the words after it
    personal: tuple[str, ...]  # the folded words, if this could be a person's name
    signs: tuple[str, ...]  # words that occur only in Jamaican news


class _Words:
    """A phrase's words, their sorts, and what joins each to the one before."""

    def __init__(self, text: str) -> None:
        matches = list(_WORD.finditer(text))
        self.text = text
        self.spans = [match.span() for match in matches]
        self.lower = [match[0].lower() for match in matches]
        self.sorts = list(map(lexicon().sort_of, self.lower))
        self.small = [match[0].islower() for match in matches]
        ends = [0, *(end for _, end in self.spans)]
        self.joints = [text[end:start].strip()[:1] for end, (start, _) in zip(ends, self.spans, strict=False)]
        self.count = len(matches)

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


@cache
def idle_words() -> frozenset[str]:
    """Capitalised words that are never names on their own: "The", "He", "Monday". Skipping them saves time."""
    idle = _GRAMMAR | {"determiner", "calendar"}
    return frozenset(word.title() for word, sort in lexicon().classes.items() if sort in idle)


@lru_cache(maxsize=30_000)
def analyse(text: str, style: Style, gazetteer: Gazetteer) -> Phrase:
    words = _Words(text)
    listed = _listed(words, gazetteer)
    guesses = _guesses_in_title(words) if style == "title" else _guesses(words, style, listed)
    spans: Listed = {span: () for span in guesses if _may_be_a_name(words, *span, style)}
    names = tuple(
        _name(words, first, stop, places, style, listed) for (first, stop), places in (spans | listed).items()
    )
    kind = _kind(words, style)
    whole = sorted(names, key=lambda name: (name.status != "unlisted", name.end - name.start), reverse=True)
    heads = [name.sort for name in whole if name.start == 0 and not name.joined]
    tails = [name.sort for name in whole if name.end == len(text) and not name.joined]
    pairs = map(" ".join, pairwise(words.lower))
    personal = kind in ("person", "name") and (0, words.count) not in listed
    if kind == "institution" and any(name.start == 0 and name.status == "parish" for name in names):
        kind = "parish institution"
    return Phrase(
        names,
        heads[0] if heads else kind,
        tails[0] if tails else kind,
        tuple(map(fold, words.lower)) if personal else (),
        tuple(lexicon().jamaican_signs.intersection((*words.lower, *pairs))),
    )


def completed(phrase: Phrase, following: str, gazetteer: Gazetteer) -> Phrase:
    """Read the first of a pair with the second's ending, if that is a listed name: "Tawes and Ellerslie Pen"."""
    _, space, ending = following.rpartition(" ")
    if not space or lexicon().classes.get(ending.lower()) != "ending" or len(phrase.names) != 1:
        return phrase
    name = phrase.names[0]
    key = name.key + fold(ending)
    places = gazetteer.names.get(key) or gazetteer.names.get(key.removesuffix("s"))
    if not places or any(place.prominence for place in name.places):
        return phrase
    whole = analyse(places[0].name, "plain", gazetteer).names[-1]
    return phrase._replace(
        names=(whole._replace(start=name.start, end=name.end),), head="listed", tail="listed"
    )


def _listed(words: _Words, gazetteer: Gazetteer) -> Listed:
    """Gazetteer names in the phrase, leaving out those inside a longer one."""
    found, covered = {}, 0
    last_keys = list(map(fold, words.lower))
    keys = [fold(words.text[start:end]) for (start, _), (end, _) in pairwise(words.spans)]  # with any 's
    for first in range(words.count):
        if words.small[first]:
            continue
        for stop in range(min(first + _LONGEST_NAME, words.count), max(first, covered), -1):
            if words.small[stop - 1] and stop - first == 2:  # "Back-to-back", not the place Back To
                continue
            key = "".join(keys[first : stop - 1]) + last_keys[stop - 1]
            if key in gazetteer.unvetted and (stop - first == 1 or key in lexicon().foreign):
                continue  # it must earn its place from context, as an unlisted name does
            if places := gazetteer.names.get(key) or misspelt_main_place(key, gazetteer):
                found[first, stop], covered = places, stop
                break
    return found


def _guesses(words: _Words, style: Style, listed: Listed) -> set[tuple[int, int]]:
    guesses = set()
    for first, stop in {(0, words.count), *words.parts()}:
        firsts = (
            {first, first + 1} if first == 0 and style == "opening" and words.sorts[0] != "rare" else {first}
        )
        while first < stop - 1 and words.sorts[first] in _LEADING:
            first += 1
            firsts.add(first)
        stops = {at for at in range(first + 1, stop) if words.sorts[at] in _TRAILING} | {stop}
        for start, end in listed:  # an unlisted name may stand before a listed one
            if end == stop and start > first:
                stops.add(start)
        guesses |= {(start, end) for start in firsts for end in stops}
    return guesses - {(first[0], second[1]) for first, second in _unpunctuated(listed)}


def _unpunctuated(listed: Listed) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """Pairs of names in one parish with the comma left out: "Hendon Norwood", "Steer Town St Ann"."""
    return [
        (first, second)
        for first, second in pairwise(listed)
        if first[1] == second[0]
        and listed[first][0].kind == "community"
        and not {it.parish for it in listed[first]}.isdisjoint(it.parish for it in listed[second])
    ]


def _guesses_in_title(words: _Words) -> set[tuple[int, int]]:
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


def _may_be_a_name(words: _Words, first: int, stop: int, style: Style) -> bool:
    if not 0 < stop - first < _LONGEST_NAME or words.small[first] or words.small[stop - 1]:
        return False
    sorts = words.sorts[first:stop]
    if sorts[0] == "calendar" and sorts[-1] == "number":
        return False
    if len(sorts) == 1:
        return sorts[0] not in _NEVER_ALONE and words.lower[first] not in _SAINTS
    if sorts[-1] in ("police", "division", "organisation", "calendar", "locale", "main", "nationality"):
        return False
    return sorts[0] not in ("title", "number") and _GRAMMAR.isdisjoint(
        sorts if style == "title" else sorts[:1]
    )


def _kind(words: _Words, style: Style) -> str:
    sorts = words.sorts
    if style == "title":
        return "title"
    if sorts[-1] == "road":
        return "road"
    if not _INSTITUTION.isdisjoint(sorts[1:] or sorts):
        return "institution"
    if len(sorts) > 1 and sorts[-1] != "ending" and ("given" in sorts[:-1] or "title" in sorts[:-1]):
        return "person"
    return sorts[-1] if len(sorts) == 1 else "name"


def _name(
    words: _Words,
    first: int,
    stop: int,
    places: tuple[Place, ...],
    style: Style,
    listed: Listed,
) -> Name:
    text, sorts = words.slice(first, stop), words.sorts[first:stop]
    key = fold(text)
    status: Status = "unlisted" if not places else "parish" if places[0].kind == "parish" else "listed"
    foreign = lexicon().foreign.get(key)
    plain_word = len(sorts) == 1 and sorts[0] != "rare"
    respaced = status == "listed" and _is_respaced(places, key, len(sorts))
    personal = all(sort in _PERSONAL for sort in sorts)
    joining, joined = _joining_cues(words, first, stop, status, style, listed)
    if places:
        sort: str = status
    elif foreign and (foreign != "town" or not plain_word):
        sort = f"foreign {foreign}"
    else:
        sort = "placelike" if sorts[-1] == "ending" else _kind_of_guess(words, first, stop)
    return Name(
        words.spans[first][0],
        words.spans[stop - 1][1],
        key,
        status,
        places,
        foreign,
        bool(foreign or plain_word or personal or respaced or not places),
        bool(foreign) or "rare" not in sorts or len(places) > 1,
        sort,
        joined,
        _listing_cues(status, places, foreign) + ("spaced otherwise",) * respaced,
        _wording_cues(text, words.lower[first:stop], sorts, status),
        joining,
    )


def _is_respaced(places: tuple[Place, ...], key: str, word_count: int) -> bool:
    """ "White House" folds to the same key as Whitehouse, but is seldom that."""
    spellings = (name for place in places for name in (place.name, *place.aliases) if fold(name) == key)
    return word_count > 1 and all(" " not in name and "-" not in name for name in spellings)


def _kind_of_guess(words: _Words, first: int, stop: int) -> str:
    kind = _kind(words, "plain")
    return kind if kind in ("road", "institution", "person") else "name"


def _listing_cues(status: Status, places: tuple[Place, ...], foreign: str | None) -> tuple[str, ...]:
    cues = ["any", status]
    if status == "listed":
        best = max(places, key=lambda place: place.prominence)
        cues.append(f"prominence {best.prominence}")
    if foreign:
        cues.append(f"{status}, also a foreign {foreign}")
    return tuple(cues)


def _wording_cues(text: str, lower: list[str], sorts: list[str], status: Status) -> tuple[str, ...]:
    if status == "parish":
        return ()
    if len(sorts) == 1:
        cues = [f"{status} word: {sorts[0]}"]
        if status == "unlisted":
            cues += [f"ends -{lower[0][-3:]}", f"ends -{lower[0][-1:]}"] if len(text) > 4 else ["short"]
            if text.isupper() or not text[1:].islower():
                cues.append("acronym" if len(text) <= 5 else "inner capitals")
        return tuple(cues)
    cues = [
        f"{status} of {min(len(sorts), 4)} words",
        f"{status} first: {sorts[0]}",
        f"{status} last: {sorts[-1]}",
    ]
    if status == "unlisted":
        cues += [f"first word {lower[0]}", f"last word {lower[-1]}", f"pair {sorts[0]} {sorts[-1]}"]
        cues += [f"middle: {sort}" for sort in sorts[1:-1]]
        if "'" in text or "’" in text:
            cues.append("apostrophe")
    return tuple(cues)


def _joining_cues(
    words: _Words,
    first: int,
    stop: int,
    status: Status,
    style: Style,
    listed: Listed,
) -> tuple[tuple[str, ...], bool]:
    """What else is in the phrase, and whether that makes the name part of a longer one."""
    if len(listed) > 1 and any((first, stop) in pair for pair in _unpunctuated(listed)):
        return ("in an address with no comma",), False
    cues, joined = [], False
    title = "title " if style == "title" else ""
    if first:
        sort = "place" if any(end == first for _, end in listed) else words.sorts[first - 1]
        joint = words.joints[first].replace("’", "'")
        how = "opening " if style == "opening" and first == 1 else title
        cues += [f"{how}after {sort}{joint}", f"{how}{status} after{joint}"]
        if sort == "prefix":
            cues.append(f"after {words.lower[first - 1]}")
        if not title and words.sorts[0] == "title":
            cues.append("after a title")
        opening_word = how == "opening " and sort not in ("rare", "given", "surname", "title")
        joined = not (title or joint or opening_word or sort in _LEADING or sort == "place")
    if stop < words.count:
        sort = "place" if any(start == stop for start, _ in listed) else words.sorts[stop]
        joint = words.joints[stop].replace("’", "'")
        if words.small[stop]:
            cues += ["before a small word", f"before -{words.lower[stop]}"]
        else:
            cues += [f"{title}before {joint}{sort}", f"{title}{status} before{joint}"]
            if sort in _INSTITUTION or sort == "road":
                cues.append(f"{title}before {words.lower[stop]}")
            elif not title and not joint and (words.sorts[-1] in _INSTITUTION or words.sorts[-1] == "road"):
                cues.append("main road" if sort == "main" else "in an institution's name")
            joined = joined or not (
                title or joint or sort in ("place", "locale", "main", "calendar", "number")
            )
    if any(start <= first and stop <= end and end - start > stop - first for start, end in listed):
        cues.append("inside a listed name")
    for (start, end), places in listed.items():
        if first <= start and end <= stop and end - start < stop - first:
            cues.append(f"holds a {places[0].kind} at its {'start' if start == first else 'end'}")

    return tuple(cues), joined
