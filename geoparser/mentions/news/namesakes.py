"""What speaks for each place that a name could mean, when the text gives it no address."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from geoparser.gazetteer import Gazetteer
from geoparser.geography import area, point
from geoparser.mentions.news.candidates import Candidate
from geoparser.mentions.news.pointers import Pointer
from geoparser.mentions.spelling import near_spellings
from geoparser.records import Place

NAMESAKE = "NAMESAKE"  # the profile's table for these signs
NEIGHBOURHOOD_KM = 18
_SAME_PLACE_KM = 7
_KM_STEPS = (9, NEIGHBOURHOOD_KM)
_RECENT = 12  # names each side that count as near in the text; this keeps a long list linear
_USES_READ = 3
_HANDLED = frozenset({"parish police", "parish court", "town police", "town court", "town hospital"})
_HANDLED_THERE = "a lesser namesake where the case is handled"
_IN_THE_ONLY_PARISH = "a namesake, or none, in the report's only parish"
PLAIN_EVIDENCE = frozenset({_HANDLED_THERE, _IN_THE_ONLY_PARISH})
_HEADLINED = "the headline's parish, for the first place"
_OPENER = re.compile(r"(?:In|(?:And|Meanwhile,?|Over|Across|Elsewhere) in) ")
_TURNS_TO = frozenset({"last parish scene", "last parish heading", "last parish police"})
_SignsByArea = dict[str | None, set[str]]


class Option(NamedTuple):
    parish: str | None  # None for one that the article does not point to
    place: Place | None  # None for a place that the gazetteer lacks
    signs: list[str]
    pointer: Pointer | None = None  # the nearest that points to its parish
    neighbour: tuple[float, str] = (math.inf, "")  # the nearest other place named, and how many km away


def km(place: Place, other: Place, gazetteer: Gazetteer) -> float:
    here, there = (it.drawn_at and point(gazetteer.places.get(it.drawn_at, it)) for it in (place, other))
    return math.dist(here, there) if here and there else math.inf


class Namesakes:
    def __init__(self, accepted: list[Candidate], pointers: list[Pointer], gazetteer: Gazetteer) -> None:
        self._accepted, self._pointers, self._gazetteer = accepted, pointers, gazetteer
        self._starts = [it.start for it in pointers]
        self._uses: dict[str, list[int]] = defaultdict(list)
        for at, candidate in enumerate(accepted):
            self._uses[candidate.name.key].append(at)
        first = next((it for it in accepted if it.name.status != "parish"), None)
        self._first = first if first and first.before[0][1] == "locative" else None  # most often the scene
        self._areas = {area(it.parish) for it in pointers}
        self._named = {area(it.parish) for it in pointers if it.kind.startswith("parish")}

    @property
    def names_a_parish(self) -> bool:
        return bool(self._named)

    def is_undisputed(self, candidate: Candidate) -> bool:
        """Whether the article names the parish of the one place so called, or points to no other."""
        where = area(candidate.name.places[0].parish)
        return where in self._named or self._areas <= {where}

    def options(self, candidate: Candidate, everywhere: bool) -> list[Option]:
        """`everywhere` weighs the name's other uses too."""
        name, gazetteer = candidate.name, self._gazetteer
        uses = [self._accepted[at] for at in self._uses[name.key][:_USES_READ]] if everywhere else [candidate]
        signs, nearest = self._evidence(uses)
        company = self._company(candidate)
        listed = [
            place
            for place in name.places  # a town on a border is listed on both sides of it
            if not any(
                it.prominence > place.prominence and km(place, it, gazetteer) <= _SAME_PLACE_KM
                for it in name.places
            )
        ]
        best = max([it.prominence for it in listed], default=None)
        # A round-up moves from parish to parish, and the one that it has reached counts for most.
        current = [where for where, its in signs.items() if not _TURNS_TO.isdisjoint(its)]
        leads = self._first is not None and self._first.name.key == name.key
        options, reported = [], candidate.setting.subject == "incident"
        for place in listed:
            where = area(place.parish)
            neighbour = min([(km(place, it, gazetteer), it.name) for it in company], default=(math.inf, ""))
            in_turn = not current or where in current
            own = [
                f"known {place.prominence}",
                f"known best {place.prominence == best}",
                f"listed, in turn {in_turn} {reported}",
                f"listed, pointed to {where in signs} {reported}",
                f"known {place.prominence} {reported} {bool(signs)}",
                *[f"within {step} km {in_turn}" for step in _KM_STEPS if neighbour[0] <= step],
            ]
            if listed[1:]:
                own += _contest_signs(signs.get(where, set()), place.prominence == best, leads)
            options.append(
                Option(place.parish, place, [*own, *signs.get(where, ())], nearest.get(where), neighbour)
            )
        sort = f"known elsewhere {best} {name.generic} {reported}" if listed else "unlisted"
        for where in sorted(signs.keys() - {area(it.parish) for it in name.places}, key=str):
            near = next((it for it in near_spellings(name.key, gazetteer) if area(it.parish) == where), None)
            own = (
                ["spelt nearly"]
                if near
                else [
                    sort,
                    f"unlisted, in turn {where in current} {reported}",
                    f"{bool(listed)} among {min(len(signs), 3)} parishes",
                ]
            )
            if listed[1:] and _is_the_only_parish(signs[where]):
                own.append(_IN_THE_ONLY_PARISH)
            options.append(Option(nearest[where].parish, near, [*own, *signs[where]], nearest[where]))
        if not listed:
            options.append(Option(None, None, [f"nowhere, listed {bool(candidate.run.listing)}"]))
        return options

    def _company(self, candidate: Candidate) -> list[Place]:
        at = self._uses[candidate.name.key][0]
        return [
            other.name.places[0]
            for other in self._accepted[max(at - _RECENT, 0) : at + _RECENT]
            if len(other.name.places) == 1 and other.name.key != candidate.name.key
        ]

    def _around(self, use: Candidate) -> list[Pointer]:
        """The article's first pointers and those near this name, less its own."""
        at = bisect_left(self._starts, use.run.start)
        near = self._pointers[:_RECENT] + self._pointers[max(at - _RECENT, _RECENT) : at + _RECENT]
        return [it for it in near if it.key != use.name.key]

    def _evidence(self, uses: list[Candidate]) -> tuple[_SignsByArea, dict[str | None, Pointer]]:
        """Each area's signs, and the pointer to it that is nearest the first use."""
        signs: _SignsByArea = defaultdict(set)
        nearest: dict[str | None, Pointer] = {}
        for use in reversed(uses):
            others = self._around(use)
            home, reported = use.before[0][0] in ("of", "from"), use.setting.subject == "incident"
            names: dict[str | None, set[str]] = defaultdict(set)
            for pointer in sorted(others, key=lambda it: -abs(it.start - use.start)):
                where = area(pointer.parish)
                nearest[where] = pointer
                names[where].add(pointer.key)
                signs[where].update(_pointer_signs(pointer.kind, _position(pointer, use), home, reported))
            for where, keys in names.items():
                signs[where].update(("2 names", "3 names")[: len(keys) - 1])
            self._add_parish_signs(signs, [it for it in others if it.kind.startswith("parish")], use)
        return dict(signs), nearest

    def _add_parish_signs(self, signs: _SignsByArea, parishes: list[Pointer], use: Candidate) -> None:
        if earlier := [it for it in parishes if it.start < use.start and it.kind != "parish desk"]:
            last = earlier[-1]
            signs[area(last.parish)].update(("last parish", f"last {last.kind}"))
            if _opens_its_section(last, use):
                signs[area(last.parish)].add("section")
        if len({area(it.parish) for it in parishes}) == 1:
            only = signs[area(parishes[0].parish)]
            only.update(("the only parish", f"the only parish {use.setting.subject == 'incident'}"))
            headlined = "parish scene headline" in only or use.start < use.document.headline_end
            if headlined and "parish scene" in only and use is self._first:
                only.add(_HEADLINED)


@cache
def _pointer_signs(kind: str, position: str, home: bool, reported: bool) -> tuple[str, ...]:
    return kind, f"{kind.partition(' ')[0]} {position}", f"{kind} {position}", f"{kind} {home} {reported}"


def _contest_signs(pointed: set[str], best_known: bool, leads: bool) -> Iterator[str]:
    """Plain evidence between namesakes. Examples of it are few, so these start high."""
    if not (best_known or _HANDLED.isdisjoint(pointed)):
        yield from (_HANDLED_THERE, f"handled there, the first place {leads}")
    if "section" in pointed:
        yield "a namesake in the section's parish"
    if _is_the_only_parish(pointed):
        yield _IN_THE_ONLY_PARISH


def _is_the_only_parish(pointed: set[str]) -> bool:
    """And named in the headline, or for the headline's place, or by its police."""
    return "the only parish" in pointed and not pointed.isdisjoint(
        ("parish scene headline", _HEADLINED, "parish police")
    )


def _opens_its_section(parish: Pointer, use: Candidate) -> bool:
    """As "MANCHESTER" does on the line above, or "In Manchester," in the same sentence."""
    if parish.sentence == use.run.sentence:
        start = use.document.sentences[parish.sentence].start
        return parish.kind == "parish heading" or bool(
            _OPENER.fullmatch(use.document.text, start, parish.start)
        )
    return parish.kind == "parish heading" and parish.sentence == use.run.sentence - 1


def _position(pointer: Pointer, use: Candidate) -> str:
    if pointer.start < use.document.headline_end and pointer.kind != "parish heading":
        return "headline"
    if pointer.sentence == use.run.sentence:
        linked = any(run and run.start <= pointer.start < run.end for run in (use.previous, use.next))
        return f"{'just ' * linked}{'before' if pointer.start < use.start else 'after'}"
    if pointer.start > use.start:
        return "next sentence" if pointer.sentence == use.run.sentence + 1 else "later"
    return "last sentence" if pointer.sentence == use.run.sentence - 1 else "earlier"
