"""Which place a name means: the text's qualifier first, then its other places, distance and prominence."""

import math
import re
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from itertools import repeat
from typing import NamedTuple

from geoparser.gazetteer import Gazetteer, fold, nest
from geoparser.geography import area, point
from geoparser.mentions.news.addresses import Address, addresses
from geoparser.mentions.news.candidates import Candidate
from geoparser.mentions.news.namesakes import NEIGHBOURHOOD_KM, PLAIN_EVIDENCE, Namesakes, Option, km
from geoparser.mentions.news.pointers import pointers
from geoparser.mentions.spelling import near_spellings
from geoparser.records import Place

_BORDER_KM = 3.5  # a community this near one in the next parish may be addressed in either
_RECENT = 12  # places each side that count as near in the text; this keeps a long list linear
_DEEPEST = 4  # communities around a place; no real address has more
_LONGEST_ADDRESS = 3  # listed names; more in a row are a list
_TOSS_UP = 20  # points; the runner-up then has over a third of the winner's chance
_ST_ANDREW_ZONE = re.compile(r" (?:[5-9]|1[0139]|20)\b(?![:.,]?\d| (?:years?|days?|people|per cent))")
Weigh = Callable[[Candidate, list[Option]], list[int]]


class Choice(NamedTuple):
    place: Place | None
    reason: str = ""
    runners_up: tuple[Place, ...] = ()
    toss_up: bool = False


def resolve(
    shown: list[Candidate], pass_mark: int, gazetteer: Gazetteer, values: Mapping[str, float]
) -> list[Choice]:
    """A choice for each candidate. A rejected one gets what it would have been."""

    def weigh(candidate: Candidate, options: list[Option]) -> list[int]:
        return [round(sum(map(values.get, it.signs, repeat(0.0)))) for it in options]

    accepted = [candidate for candidate in shown if candidate.score >= pass_mark]
    chosen = Resolver(accepted, shown, gazetteer, weigh).choices() if accepted else {}
    return [chosen.get(candidate) or Choice(_most_prominent(candidate.name.places)) for candidate in shown]


def _turn(candidate: Candidate, address: Address, anchors: set[Candidate | None]) -> int:
    """Names with an address are settled first, then those inside a place named earlier, then the rest."""
    if address.outer and address.outer.start < candidate.start:
        return 1
    return 0 if address.outer or address.beside or candidate in anchors else 2


def _spelling(candidate: Candidate, place: Place) -> str:
    return (
        f"which has a place {'of this name' if fold(place.name) == candidate.name.key else 'spelt nearly so'}"
    )


def _most_prominent(places: tuple[Place, ...]) -> Place | None:
    return max(places, key=lambda place: place.prominence, default=None)


@lru_cache(maxsize=4096)
def _borders(place: Place, parish: str, gazetteer: Gazetteer) -> bool:
    at = point(gazetteer.places.get(place.drawn_at or "", place))
    others = (point(other) for other in gazetteer.places.values() if other.parish == parish and other.parent)
    return at is not None and any(other and math.dist(at, other) <= _BORDER_KM for other in others)


class Resolver:
    """`weigh` gives each option its points. Fitting answers from the labels instead."""

    def __init__(
        self, accepted: list[Candidate], shown: list[Candidate], gazetteer: Gazetteer, weigh: Weigh
    ) -> None:
        self.accepted, self.shown, self.gazetteer, self.weigh = accepted, shown, gazetteer, weigh
        self.addresses = addresses(accepted)
        self.chosen: dict[Candidate, Choice] = {}
        self.by_name: dict[str, Choice] = {}
        self.numbers = {candidate: at for at, candidate in enumerate(accepted)}

    @cached_property
    def namesakes(self) -> Namesakes:
        found = pointers(self.shown, dict(zip(self.accepted, self.addresses, strict=True)))
        return Namesakes(self.accepted, found, self.gazetteer)

    def choices(self) -> dict[Candidate, Choice]:
        # From the right, so that an enclosing place is settled first; stated parishes before the rest.
        pending = list(zip(self.accepted, self.addresses, strict=True))[::-1]
        for candidate, address in pending:
            if candidate.name.status == "parish":
                self.chosen[candidate] = self._parish(candidate)
            elif address.parish and (choice := self._in_stated_parish(candidate, address)):
                self._settle(candidate, choice)
        anchors = {address.outer or address.beside for address in self.addresses}
        pending.sort(key=lambda pair: _turn(pair[0], pair[1], anchors))
        for candidate, address in pending:
            if candidate not in self.chosen:
                self._settle(
                    candidate, self._as_elsewhere(candidate) or self._from_context(candidate, address)
                )
        self._join_short_forms()
        return self.chosen

    def _parish(self, candidate: Candidate) -> Choice:
        text = candidate.document.text
        if candidate.name.key == "kingston" and (zone := _ST_ANDREW_ZONE.match(text, candidate.end)):
            reason = f"The postal zone Kingston{zone[0]} lies in St Andrew"
            return Choice(self.gazetteer.parishes.get("St Andrew", candidate.name.places[0]), reason)
        return Choice(candidate.name.places[0])

    def _as_elsewhere(self, candidate: Candidate) -> Choice | None:
        """The name's settled meaning, unless this use shares its sentence with another namesake's parish."""
        same = self.by_name.get(candidate.name.key)
        if not (same and same.place and candidate.name.places[1:]):
            return same
        at = self.numbers[candidate]
        beside = {
            area(other.name.places[0].parish)
            for other in self.accepted[max(at - _RECENT, 0) : at + _RECENT]
            if other.name.status == "parish" and other.run.sentence == candidate.run.sentence
        }
        rivals = beside.intersection([area(place.parish) for place in candidate.name.places])
        return None if rivals and area(same.place.parish) not in beside else same

    def _join_short_forms(self) -> None:
        """After "Seaview Gardens", a bare "Seaview" is the same place."""
        fuller: dict[str, tuple[str, Place]] = {}
        for candidate in self.accepted:
            if candidate.name.stem and (place := self.chosen[candidate].place):
                fuller.setdefault(candidate.name.stem, (candidate.text, place))
        for candidate, address in zip(self.accepted, self.addresses, strict=True):
            text, place = fuller.get(candidate.name.key, ("", None))
            ours = self.chosen[candidate].place
            if not (place and ours) or ours.prominence or address.outer or ours.name in place.within:
                continue
            if not address.parish or (not ours.id and area(ours.parish) == area(place.parish)):
                self.chosen[candidate] = Choice(place, f"The article also calls it {text}")

    def _settle(self, candidate: Candidate, choice: Choice) -> None:
        self.chosen[candidate] = self.by_name[candidate.name.key] = choice

    def _place_of(self, candidate: Candidate | None) -> Place | None:
        return self.chosen[candidate].place if candidate and candidate in self.chosen else None

    def _in_stated_parish(self, candidate: Candidate, address: Address) -> Choice | None:
        assert address.parish
        parish = address.parish.name.places[0].name
        listed = candidate.name.places
        reason = f"The text puts it in {parish}"
        if matching := self._within(listed, parish):
            return self._placed(candidate, address, matching, reason, listed)
        best = _most_prominent(listed)
        listing = candidate.run.listing
        in_a_list = (
            not address.firm
            or self.addresses[self.numbers[address.parish]].in_list
            or (listing is not None and listing.listed > _LONGEST_ADDRESS)
        )
        if best and (best.prominence == 3 or (best.prominence == 2 and not address.firm)) and in_a_list:
            return None
        if best and best.prominence == 2 and len(listed) == 1 and self._is_listed_with(address):
            return None
        for place in listed:
            if _borders(place, parish, self.gazetteer):
                return Choice(
                    place._replace(parish=parish), f"{reason}; it lies on the border with {place.parish}"
                )
        if best and (best.level == "town" or (best.prominence == 3 and not candidate.name.generic)):
            return None
        if matching := self._within(near_spellings(candidate.name.key, self.gazetteer), parish):
            return self._placed(
                candidate, address, matching, f"{reason}, {_spelling(candidate, matching[0])}", listed
            )
        reason += ", where the gazetteer has no place of this name"
        return Choice(self._unlisted(candidate, address, parish), reason, listed)

    def _is_listed_with(self, address: Address) -> bool:
        """As Maverley is in "Maverley, Clarendon and Hanover" and "Maverley, Flanker, Hayes, ..."."""
        if address.outer and not address.spelt_out:
            outer = address.outer.name.places
            return any(it.prominence >= 2 and it.level != "town" for it in outer)
        run = address.parish.run if address.parish else None
        return bool(run and run.link == "and" and run.next_sort == "parish")

    @staticmethod
    def _within(places: tuple[Place, ...], parish: str) -> list[Place]:
        matching = [place for place in places if area(place.parish) == area(parish)]
        return sorted(matching, key=lambda place: (place.parish != parish, -place.prominence))

    def _placed(
        self,
        candidate: Candidate,
        address: Address,
        matching: list[Place],
        reason: str,
        listed: tuple[Place, ...],
    ) -> Choice:
        """The namesake inside or nearest to the community that the text gives, if it gives one."""
        outer = self._place_of(address.outer or address.beside)
        if outer and len(matching) > 1:
            matching = sorted(
                matching, key=lambda place: (outer.name not in place.within, km(place, outer, self.gazetteer))
            )
        place = matching[0]
        if (
            outer
            and address.outer
            and place.lat is None
            and not place.drawn_at
            and outer.parish == place.parish
            and len(outer.within) < _DEEPEST
        ):
            place = nest(place, outer)
        toss_up = not outer and len(matching) > 1 and matching[1].prominence == place.prominence
        return Choice(place, reason, tuple([other for other in listed if other.id != place.id]), toss_up)

    def _unlisted(self, candidate: Candidate, address: Address, parish: str | None) -> Place:
        name = " ".join(candidate.text.split())
        name = " ".join(map(str.capitalize, name.split())) if name.isupper() else name
        place = Place(None, name.replace("’", "'"), "community", parish)
        outer = self._place_of(address.outer)
        if outer and area(outer.parish) == area(parish) and len(outer.within) < _DEEPEST:
            return nest(place._replace(parish=outer.parish), outer)
        return nest(place, self.gazetteer.parishes.get(parish or ""))

    def _from_context(self, candidate: Candidate, address: Address) -> Choice:
        listed = candidate.name.places
        outer = self._place_of(address.outer or address.beside)
        best = _most_prominent(listed)
        if outer and outer.parish:
            reason = f"The text puts it {'in' if address.outer else 'near'} {outer.name}"
            if matching := self._within(
                listed or near_spellings(candidate.name.key, self.gazetteer), outer.parish
            ):
                return self._placed(candidate, address, matching, reason, listed)
            # A name or two before a comma are an address; more may be a list.
            plain = address.spelt_out or (not candidate.run.listing and candidate.name.generic)
            if not best or best.prominence < (3 if plain else 2 if outer.prominence >= 2 else 0):
                return Choice(self._unlisted(candidate, address, outer.parish), reason, listed)
        if best and len(listed) == 1 and best.prominence >= 2:
            return Choice(best)
        return self._by_evidence(candidate, address)

    def _by_evidence(self, candidate: Candidate, address: Address) -> Choice:
        listed = candidate.name.places
        if len(listed) == 1 and self.namesakes.is_undisputed(candidate):
            return Choice(listed[0])
        options = self.namesakes.options(candidate, everywhere=candidate.name.key not in self.by_name)
        points = self.weigh(candidate, options)
        (most, best), *rest = sorted(zip(points, options, strict=True), key=lambda pair: -pair[0])
        roams = address.in_list and not (listed or self.namesakes.names_a_parish)
        if not best.parish or (roams and not best.place):  # a list may roam the island
            reason = "The text does not say which parish it is in"
            return Choice(self._unlisted(candidate, address, None), reason)
        toss_up = any(most - its < _TOSS_UP or _is_a_rival(it, best, listed) for its, it in rest)
        others = [
            it for n, (_, it) in enumerate(rest) if it.place in listed or (it.parish and not n and toss_up)
        ]
        place, *runners_up = [
            it.place or self._unlisted(candidate, address, it.parish) for it in (best, *others)
        ]
        alone = listed == (place,) and not others
        return Choice(place, "" if alone else _why(candidate, best), tuple(runners_up), toss_up)


def _is_a_rival(option: Option, best: Option, listed: tuple[Place, ...]) -> bool:
    """Labels take a name in doubt for its best-known place, so the points are surer of fame than is fair."""
    if not best.place or best.place.prominence == 3 or not PLAIN_EVIDENCE.isdisjoint(best.signs):
        return False
    obscure = not best.pointer and best.place.prominence < 2
    return not PLAIN_EVIDENCE.isdisjoint(option.signs) or (obscure and option.place in listed)


def _why(candidate: Candidate, option: Option) -> str:
    listed, place, (distance, neighbour) = candidate.name.places, option.place, option.neighbour
    if distance <= NEIGHBOURHOOD_KM:
        how_far = f"{distance:.0f} km from" if distance >= 1 else "close to"
        return f"It is {how_far} {neighbour}, which is also named"
    if not option.pointer:
        rivalled = any(place and it.prominence >= place.prominence for it in listed if it is not place)
        return (
            "Nothing in the article tells it from its namesakes"
            if rivalled
            else "It is the best-known place of this name"
        )
    name = " ".join(option.pointer.text.split())
    named = option.pointer.kind.startswith("parish")
    why = f"The article points to {option.parish}{'' if named else f' by naming {name}'}"
    if place in listed:
        return why
    return (
        f"{why}, {_spelling(candidate, place) if place else 'where the gazetteer has no place of this name'}"
    )
