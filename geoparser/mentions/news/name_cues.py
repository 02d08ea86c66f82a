"""The cues that a name carries with it, whatever article it is in."""

from typing import TYPE_CHECKING, Literal

from geoparser.gazetteer import fold
from geoparser.mentions.news.spans import LEADING, Listed, Style, Words, unpunctuated
from geoparser.mentions.news.words import lexicon
from geoparser.roads import listed_roads

if TYPE_CHECKING:
    from geoparser.mentions.news.phrases import Name

Status = Literal["parish", "listed", "unlisted"]
INSTITUTION = frozenset({"police", "division", "facility", "organisation", "sport", "event"})
_NAME_ENDINGS = INSTITUTION | {"road"}


def listing_cues(name: "Name") -> tuple[str, ...]:
    status = name.status
    cues = ["any", status]
    if status == "listed":
        best = max(name.places, key=lambda place: place.prominence)
        cues += f"prominence {best.prominence}", f"surveyed {best.lat is not None}"
    if name.foreign:
        cues.append(f"{status}, also a foreign {name.foreign}")
    if name.key in lexicon().familiar_abroad:
        cues.append(f"{status}, familiar abroad")
    if name.landmark:
        cues.append(f"{status}, also a {name.landmark}")
    if name.respaced:
        cues.append("spaced otherwise")
    return tuple(cues)


def wording_cues(name: "Name") -> tuple[str, ...]:
    text, lower, sorts, status = name.text, name.lower, name.sorts, name.status
    own = [f"is {' '.join(lower)}"]
    if status == "parish":
        return tuple(own)
    if status == "unlisted":
        own += f"begins {lower[0][:3]}-", f"closes -{lower[-1][-4:]}"
    own += [f"has {word}" for word in lower]
    if len(sorts) == 1:
        cues = [f"{status} word: {sorts[0]}", *own]
        if status == "unlisted":
            cues += [f"ends -{lower[0][-3:]}" if len(text) > 4 else "short"]
            if text.isupper() or not text[1:].islower():
                cues.append("acronym" if len(text) <= 5 else "inner capitals")
        return tuple(cues)
    cues = [
        f"{status} of {min(len(sorts), 4)} words",
        f"{status} first: {sorts[0]}",
        f"{status} last: {sorts[-1]}",
        *own,
    ]
    if status == "unlisted":
        cues += [f"last word {lower[-1]}", *[f"middle: {sort}" for sort in sorts[1:-1]]]
        if sorts == ("given", "surname"):
            cues.append("a full name")
        if "'" in text or "’" in text:
            cues.append("apostrophe")
    return tuple(cues)


def joining_cues(
    words: Words,
    first: int,
    stop: int,
    status: Status,
    style: Style,
    listed: Listed,
) -> tuple[tuple[str, ...], bool]:
    """What else is in the phrase, and whether that makes the name part of a longer one."""
    if stop - first == words.count and listed.keys() <= {(first, stop)}:
        return (), False
    if len(listed) > 1 and any((first, stop) in pair for pair in unpunctuated(listed)):
        return ("in an address with no comma",), False
    cues, joined = [], False
    title = "title " if style == "title" else ""
    if first:
        sort = "place" if any(end == first for _, end in listed) else words.sorts[first - 1]
        joint = words.joints[first].replace("’", "'")
        how = "opening " if style == "opening" and first == 1 else title
        cues += [f"{how}after {sort}{joint}", f"{how}{status} after{joint}"]
        cues.append(f"after {words.lower[first - 1]}")
        if not title and words.sorts[0] == "title":
            cues.append("after a title")
        opening_word = how == "opening " and sort not in ("rare", "given", "surname", "title")
        joined = not (title or joint or opening_word or sort in LEADING or sort == "place")
    if stop < words.count:
        sort = "place" if any(start == stop for start, _ in listed) else words.sorts[stop]
        joint = words.joints[stop].replace("’", "'")
        if words.small[stop]:
            cues += ["before a small word", f"before -{words.lower[stop]}"]
        else:
            cues += [f"{title}before {joint}{sort}", f"{title}{status} before{joint}"]
            cues += [
                f"{title}next {words.lower[stop]}",
                f"{title}closes {words.lower[-1]}",
                f"{title}closes <{words.sorts[-1]}>",
            ]
            if not (title or joint or sort in _NAME_ENDINGS) and words.sorts[-1] in _NAME_ENDINGS:
                cues.append("main road" if sort == "main" else "in an institution's name")
            if sort == "road" and fold(words.slice(first, stop + 1)) in listed_roads():
                cues.append("a well-known road")
            joined = joined or not (
                title or joint or sort in ("place", "locale", "main", "calendar", "number")
            )
    if any(start <= first and stop <= end and end - start > stop - first for start, end in listed):
        cues.append("inside a listed name")
    for (start, end), places in listed.items():
        if first <= start and end <= stop and end - start < stop - first:
            cues.append(f"holds a {places[0].kind} at its {'start' if start == first else 'end'}")

    return tuple(cues), joined
