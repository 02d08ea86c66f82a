"""What is known of a phrase and its names before their context is read. Phrases recur, so it is cached."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from geoparser.gazetteer import Gazetteer, fold
from geoparser.mentions.news.name_cues import INSTITUTION, Status, joining_cues
from geoparser.mentions.news.spans import Listed, Style, Words, listed_spans, unlisted_spans
from geoparser.mentions.news.words import lexicon
from geoparser.records import Place

_TEAM_ENDINGS = frozenset({"high", "primary", "college", "technical", "prep", "school", "united", "fc"})
_PERSONAL = frozenset({"given", "surname"})


@dataclass(slots=True, eq=False)
class Name:
    """Some words of a phrase that may be a place, with the cues that do not depend on the article."""

    start: int  # within the phrase
    end: int
    key: str
    stem: str  # the key less an ending such as Gardens, or nothing
    status: Status
    places: tuple[Place, ...]
    foreign: str | None  # country, state, city or town, if a place abroad has this name
    landmark: str | None  # team, venue or firm, if one has this name
    doubtful: bool  # it could well be a place abroad, a person or an ordinary word
    generic: bool  # made of ordinary words, or borrowed: Jamaica has many places so named
    ordinary: bool  # one unlisted word that a capital alone would not mark as a name
    sort: str  # how it looks to its neighbours
    joined: bool  # other capitalised words touch it, and their capitals mean something
    joining_cues: tuple[str, ...]
    text: str
    lower: tuple[str, ...]  # its words, and their sorts
    sorts: tuple[str, ...]
    respaced: bool
    # Most names are people's, and are never weighed, so these are filled in on first use.
    listing_cues: tuple[str, ...] = ()
    wording_cues: tuple[str, ...] = ()
    listing_reason: str = ""


@dataclass(slots=True, eq=False)
class Phrase:
    names: tuple[Name, ...]
    head: str  # what the phrase is, seen from the words before it
    tail: str  # and from the words after it
    personal: tuple[str, ...]  # the folded words, if this could be a person's name
    signs: tuple[str, ...]  # words that occur only in Jamaican news
    lands: tuple[str, ...]  # words for lands abroad that share names with Jamaica
    team: bool  # a team or school
    landmark: bool  # it is a Jamaican school or landmark, by a name that is seldom used elsewhere


@lru_cache(maxsize=30_000)
def analyse(text: str, style: Style, gazetteer: Gazetteer) -> Phrase:
    words, known = Words(text), lexicon()
    listed = listed_spans(words, gazetteer)
    spans: Listed = dict.fromkeys(unlisted_spans(words, style, listed), ())
    names = [_name(words, *span, places, style, listed) for span, places in (spans | listed).items()]
    kind, key, lower = _kind(words, style), fold(text), words.lower
    landmark, terms = known.landmarks.get(key), (*lower, *map(" ".join, pairwise(lower)))
    personal = kind in ("person", "name") and (0, words.count) not in listed
    if kind == "institution" and any(name.start == 0 and name.status == "parish" for name in names):
        kind = "parish institution"
    head = tail = kind
    for name in sorted(names, key=_standing):  # the best comes last, and stays
        if not name.joined:
            head = name.sort if name.start == 0 else head
            tail = name.sort if name.end == len(text) else tail
    return Phrase(
        tuple(names),
        head,
        tail,
        words.keys if personal else (),
        tuple(known.jamaican_signs.intersection(terms)),
        tuple(filter(known.homelands.__contains__, terms)),
        landmark == "team" or (words.count > 1 and lower[-1] in _TEAM_ENDINGS),
        landmark in ("team", "venue") and key not in known.foreign and "rare" in words.sorts,
    )


def _standing(name: Name) -> tuple[bool, int]:
    return name.status != "unlisted", name.end - name.start


def completed(phrase: Phrase, following: str, gazetteer: Gazetteer) -> Phrase:
    """Lend one of a pair the other's ending, if that makes a listed name: "Tawes and Ellerslie Pen"."""
    _, space, ending = following.rpartition(" ")
    if not space or lexicon().classes.get(ending.lower()) != "ending" or len(phrase.names) != 1:
        return phrase
    name = phrase.names[0]
    key = name.key + fold(ending)
    places = gazetteer.names.get(key) or gazetteer.names.get(key.removesuffix("s"))
    if not places or any(place.prominence for place in name.places):
        return phrase
    whole = analyse(places[0].name, "plain", gazetteer).names[-1]
    return replace(
        phrase, names=(replace(whole, start=name.start, end=name.end),), head="listed", tail="listed"
    )


def _kind(words: Words, style: Style) -> str:
    sorts = words.sorts
    if style == "title":
        return "title"
    if sorts[-1] == "road":
        return "road"
    if not INSTITUTION.isdisjoint(sorts[1:] or sorts):
        return "institution"
    if len(sorts) > 1 and sorts[-1] != "ending" and ("given" in sorts[:-1] or "title" in sorts[:-1]):
        return "person"
    return sorts[-1] if len(sorts) == 1 else "name"


def _name(
    words: Words,
    first: int,
    stop: int,
    places: tuple[Place, ...],
    style: Style,
    listed: Listed,
) -> Name:
    text, sorts = words.slice(first, stop), words.sorts[first:stop]
    key = fold(text)
    status: Status = "unlisted" if not places else "parish" if places[0].kind == "parish" else "listed"
    known = lexicon()
    foreign = known.foreign.get(key)
    plain_word = len(sorts) == 1 and sorts[0] != "rare"
    respaced = status == "listed" and _is_respaced(places, key, len(sorts))
    personal = _PERSONAL.issuperset(sorts)
    joining, joined = joining_cues(words, first, stop, status, style, listed)
    if places:
        sort: str = status
    elif foreign and (foreign != "town" or not plain_word):
        sort = f"foreign {foreign}"
    else:
        sort = "placelike" if sorts[-1] == "ending" else _kind_of_guess(words)
    return Name(
        words.spans[first][0],
        words.spans[stop - 1][1],
        key,
        fold(words.slice(first, stop - 1)) if len(sorts) > 1 and sorts[-1] == "ending" else "",
        status,
        places,
        foreign,
        known.landmarks.get(key),
        bool(foreign or plain_word or personal or respaced or not places),
        bool(foreign) or "rare" not in sorts or len(places) > 1,
        plain_word and not (places or foreign) and sorts[0] != "ending",
        sort,
        joined,
        joining,
        text,
        words.lower[first:stop],
        sorts,
        respaced,
    )


def _is_respaced(places: tuple[Place, ...], key: str, word_count: int) -> bool:
    """ "White House" folds to the same key as Whitehouse, but is seldom that."""
    spellings = (name for place in places for name in (place.name, *place.aliases) if fold(name) == key)
    return word_count > 1 and all(" " not in name and "-" not in name for name in spellings)


def _kind_of_guess(words: Words) -> str:
    kind = _kind(words, "plain")
    return kind if kind in ("road", "institution", "person") else "name"
