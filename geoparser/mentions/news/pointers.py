"""The parishes that an article's names point to, and how: as a scene, a home, a police division and so on."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from geoparser.gazetteer import fold
from geoparser.mentions.news.addresses import Address
from geoparser.mentions.news.candidates import Candidate

_BODY = re.compile(
    r"(?i)(?: \w+){0,2}? (?:(?P<police>police|cops|cib|division|fire)|(?P<court>court)"
    r"|(?P<hospital>hospital|health)|(?P<road>road|avenue|street|boulevard))\b"
)
# These serve the whole island.
_NATIONAL = re.compile(r"(?:Court|Hospital|Appeal|Indies),? (?:in )?(?:downtown )?\Z")
_MOST_NAMESAKES = 4
_HOSPITALS = {
    fold(name): parish
    for name, parish in {
        "Cornwall Regional Hospital": "St James",
        "Noel Holmes Hospital": "Hanover",
        "Percy Junor Hospital": "Manchester",
        "Princess Margaret Hospital": "St Thomas",
    }.items()
}


class Pointer(NamedTuple):
    start: int
    text: str
    sentence: int
    key: str
    parish: str
    kind: str  # its first word is "parish", "town", "district" or "namesake"


def pointers(shown: list[Candidate], addresses: Mapping[Candidate, Address]) -> list[Pointer]:
    """In the order of the text. `addresses` has those that are accepted."""
    homes = {
        part: _is_a_home(candidate)
        for candidate, address in reversed([*addresses.items()])
        for part in (address.outer, address.parish)
        if part and part.start > candidate.start
    }
    found = [*_hospitals(shown[0])]
    for it in shown:
        name, setting, places = it.name, it.setting, it.name.places
        address = addresses.get(it)
        # Its own parish points for a name that has one, and may know better than the gazetteer.
        if name.key in setting.placed_abroad or name.key in setting.people or (address and address.parish):
            continue
        words = it.run_text if name.joined else it.text
        for place in places[:_MOST_NAMESAKES]:
            size = "parish" if name.status == "parish" else "town" if place.prominence >= 2 else "district"
            if places[1:] and place.prominence < 3:
                kind = f"namesake {size}"
            elif it in homes:
                kind = f"{size} {'home' if homes[it] else 'address'}"
            else:
                kind = f"{size} {_use(it, address is not None)}"
            found.append(Pointer(it.start, words, it.run.sentence, name.key, str(place.parish), kind))
    return sorted(found)


def _is_a_home(candidate: Candidate) -> bool:
    (word, _), (_, earlier) = candidate.before[:2]
    part_of = word == "of" and earlier in ("locale", "direction")
    return (word in ("of", "from") and not part_of) or candidate.after[0][1] == "dweller"


def _use(candidate: Candidate, accepted: bool) -> str:
    text, start = candidate.document.text, candidate.start
    body = _BODY.match(text, candidate.end)
    if candidate.is_the_desk:
        return "desk"
    if candidate.name.key == "kingston" and (
        (body and body["hospital"]) or _NATIONAL.search(text, max(start - 30, 0), start)
    ):
        return "national"
    if body and (candidate.name.joined or body.start(str(body.lastgroup)) == candidate.end + 1):
        return str(body.lastgroup)
    if not accepted:
        return "institution" if candidate.name.joined else "rejected"
    if candidate.dateline or candidate.before[0][0] == candidate.after[0][0] == "\n":
        return "heading"
    if _is_a_home(candidate):
        return "home"
    return "scene" if candidate.before[0][1] in ("locative", "direction") else "named"


def _hospitals(candidate: Candidate) -> Iterator[Pointer]:
    """Those that are not named after their town."""
    text = candidate.document.text
    for run in candidate.setting.hospitals:
        name = text[run.start : run.end].removeprefix("The ")
        if parish := _HOSPITALS.get(fold(name)):
            yield Pointer(run.start, name, run.sentence, "", parish, "town hospital")
