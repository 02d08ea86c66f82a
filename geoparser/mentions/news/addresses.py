"""What the text itself says encloses a place: "Eltham in Spanish Town, St Catherine"."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from geoparser.mentions.news.candidates import Candidate

_KIND = (
    r"(?:(?:district|community|area|section|(?:housing )?scheme|village|town|square|(?:main )?road)s?"
    r"|p\.?[oa]\.?)?"
)
_PART = r"(?:(?:rural|upper|lower|downtown|central|(?:north|south)?[- ]?(?:east|west)?(?:ern)?) ){0,2}"
_INSIDE = re.compile(
    rf"{_KIND} ?,? ?(?:(?:which is |located )?in|an? (?:[\w-]+ ){{1,3}}(?:in|of)|(?<=\w )of|\() ?"
    rf"(?:the (?:\w+ )?(?:parish|town|community|city|hills) of |the )?{_PART}"
)
_COMMA = re.compile(rf"{_KIND} ?,? ?{_PART}")
_BESIDE = re.compile(
    rf"{_KIND} ?,? ?(?:near|close to|off|(?:just )?outside(?: of)?|on the outskirts of) (?:the town of )?"
)
_AND = re.compile(rf"{_KIND} ?(?:,? ?(?:and|or|&)|/|to) ?(?:nearby |neighbouring )?")
_OWNS = re.compile(
    r"(?:['’]s )?(?:[\w-]+ ){0,2}(?:community|communities|town|district|village|capital) of "
    r"|['’]s |,? capital,? "
)
_CALLED = re.compile(r",? ?(?:\w+ ){0,2}(?:called|known as|calls?) (?:['‘\"“] )?")
_HEADING = re.compile(r"(?: areas| communities)? ?(?:([:–—]|- )\s*|\s+)(?:[-•*o] )?")
_THE_PLACE = (
    r"(?:section|part|area|corner) of (?:the|that|this) (?:[\w.]+ ){0,3}?(?:community|district|town|scheme)"
)
_PART_CALLED = re.compile(rf"{_THE_PLACE},? (?:\w+ ){{0,3}}(?:calls?|called|known as) ['‘\"“]?\Z")
_PART_OF = re.compile(rf"['’\"”]? {_THE_PLACE}\b(?! of)")
_IN_THE_PARISH = re.compile(
    rf" ?{_KIND},? (?:also )?(?:in|of) (?:the|that) (?:same )?parish\b(?! of| capital)"
)
_LOOKED_BACK = 12  # names
_LONGEST_GAP = 48


class Address(NamedTuple):
    outer: Candidate | None = None  # the community that it is said to be in
    parish: Candidate | None = None
    firm: bool = False  # the parish is said of this place itself, not of a list that it is in
    beside: Candidate | None = None  # "near Bog Walk"
    in_list: bool = False
    spelt_out: bool = False  # "in", where a comma might be a list's


def _joint(first: Candidate, second: Candidate) -> str | None:
    if second.start - first.end > _LONGEST_GAP:
        return None
    gap = first.document.text[first.end : second.start]
    if "\n" in gap:
        return None
    gap = " ".join(gap.lower().split())
    spaced = f"{gap} " if gap else ""
    if (_is_parish(first) and _OWNS.fullmatch(spaced)) or (
        first.before[0][0] == "of" and _CALLED.fullmatch(spaced)
    ):
        return "owns"
    for joint, pattern in (
        ("comma", _COMMA),
        ("inside", _INSIDE),
        ("and", _AND),
        ("beside", _BESIDE),
        ("owns", _OWNS),
    ):
        if pattern.fullmatch(spaced):
            return joint
    return None


def _is_parish(candidate: Candidate) -> bool:
    return candidate.name.status == "parish"


def _repeats_its_preposition(first: Candidate, second: Candidate) -> bool:
    """As in "in Flanker, in Tredegar Park and in Hayes"."""
    around = (first.before[0], *first.after[:2], *second.after[:2])
    return [word for word, _ in around] == ["in", ",", "in", "and", "in"] and not _is_parish(second)


def _is_before_a_road(candidate: Candidate) -> bool:
    """As in "Rema, Tivoli Gardens and Maxfield Avenue", which is a list. A town would be Rema's address."""
    places, run = candidate.name.places, candidate.run
    return run.link == "and" and run.next_sort == "road" and all(it.level != "town" for it in places)


def addresses(places: list[Candidate]) -> list[Address]:
    """One for each accepted candidate. Read from the right, since an address ends with its parish."""
    joints = [*map(_joint, places, places[1:]), None]
    found = [Address()] * len(places)
    commas = 0
    for at in reversed(range(len(places))):
        joint = joints[at]
        commas = commas + 1 if joint == "comma" and not _is_parish(places[at + 1]) else 0
        if joint is None or joint == "owns":
            continue
        following, beyond = places[at + 1], found[at + 1]
        if joint == "inside" and _repeats_its_preposition(places[at], following):
            continue
        if _is_parish(places[at]):
            found[at] = Address(
                in_list=joint in ("and", "comma") and (_is_parish(following) or joint == "and")
            )
        elif _is_parish(following):
            found[at] = Address(in_list=True) if joint == "and" else Address(parish=following, firm=True)
        elif joint == "beside":
            found[at] = Address(parish=beyond.parish, firm=beyond.firm, beside=following)
        elif joint == "and" or (
            joint == "comma" and (beyond.in_list or commas > 2 or _is_before_a_road(following))
        ):
            shared = beyond.outer if joints[at + 1] == "inside" or beyond.in_list else None
            found[at] = Address(shared, beyond.parish, in_list=True)
        else:
            found[at] = Address(following, beyond.parish, beyond.firm, spelt_out=joint == "inside")
    for at, joint in enumerate(joints):
        if joint == "owns" and not _is_parish(places[at + 1]) and not found[at + 1].firm:
            owner = places[at]
            found[at + 1] = Address(parish=owner, firm=True) if _is_parish(owner) else Address(owner)
        elif joint == "and" and not found[at + 1].outer:
            found[at + 1] = found[at + 1]._replace(in_list=True)
    for at, place in enumerate(places):
        if not (found[at].outer or _is_parish(place)) and _is_a_part(place):
            whole = _the_community(places[max(at - _LOOKED_BACK, 0) : at], place)
            found[at] = found[at]._replace(outer=whole, spelt_out=True)
    for at, parish in _respective(places):
        found[at] = Address(parish=parish, firm=True, in_list=True)
    heading = last = None
    for at, place in enumerate(places):
        if last and not (_is_parish(place) or found[at].parish) and _is_in_the_parish(place):
            found[at] = found[at]._replace(parish=last, firm=True)
        if _is_parish(place):
            last = last if place.is_the_desk else place
            heading = place if at + 1 < len(places) and _heads(place, places[at + 1]) else None
        elif heading and (places[at - 1] is heading or _same_line(places[at - 1], place)):
            found[at] = found[at] if found[at].parish else Address(parish=heading, in_list=True)
        else:
            heading = None
    return found


def _respective(places: list[Candidate]) -> Iterator[tuple[int, Candidate]]:
    """Each community with its parish, in "Hopewell and Richmond in Hanover and St Mary, respectively"."""
    for end, last in enumerate(places, 1):
        if _is_parish(last) and last.document.text.startswith((" respectively", ", respectively"), last.end):
            count = len([*takewhile(_is_parish, reversed(places[max(end - _LOOKED_BACK, 0) : end]))])
            first = end - 2 * count
            members = places[max(first, 0) : end - count]
            if first >= 0 and all(
                it.run.sentence == last.run.sentence and not _is_parish(it) for it in members
            ):
                yield from enumerate(places[end - count : end], first)


def _is_in_the_parish(place: Candidate) -> bool:
    return bool(_IN_THE_PARISH.match(place.document.text, place.end))


def _is_a_part(place: Candidate) -> bool:
    """As in "a section of the community called Thirteen" and "the Tower Hill section of the community"."""
    text = place.document.text
    if "called" in (place.before[0][1], place.before[1][1]):
        return bool(_PART_CALLED.search(text, max(place.start - 90, 0), place.start))
    return place.after[1][0] == "of" and bool(_PART_OF.match(text, place.end + place.quoted))


def _the_community(earlier: list[Candidate], part: Candidate) -> Candidate | None:
    """The one named most, and of those the first."""
    others = [it for it in earlier if not _is_parish(it) and it.name.key != part.name.key]
    uses = Counter(it.name.key for it in others)
    return max(others, key=lambda it: uses[it.name.key], default=None)


def _heads(parish: Candidate, first: Candidate) -> bool:
    """As in "St Mary: Cascade, Endeavour", or a parish on a line of its own above its places."""
    text = parish.document.text
    if parish.dateline and not first.run.listing and (parish.text.isupper() or not first.next):
        return False
    joint = _HEADING.fullmatch(text, parish.end, first.start)
    return joint is not None and (bool(joint[1]) or parish.before[0][0] == "\n")


def _same_line(first: Candidate, second: Candidate) -> bool:
    gap = first.document.text[first.end : second.start]
    return "\n" not in gap and ". " not in gap
