"""Which of the counts in a thread is the number killed, and which the number injured."""

from collections.abc import Iterator, Sequence

from geoparser.incidents.counts import Count, counts_in
from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import DEATH, HARM, cues_of, is_background
from geoparser.incidents.model import Signs
from geoparser.incidents.reading import Clause
from geoparser.records import IncidentType

_DEATH_SIGNS = DEATH | cue_set("DROWN UNKILLED MOURN")
_HARM_SIGNS = HARM | cue_set("UNHURT HOSPITAL TAKEN PRONOUNCED")
_Offer = tuple[int | None, str]


class Casualties:
    """What some clauses say of deaths and injuries. In the options, None is "some, but not said how many"."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        told = [clause for clause in clauses if not is_background(clause)] or clauses
        self.cues = cues_of(told)
        self.early = told[:3]
        self.counts = [count for clause in told for count in counts_in(clause)]

    def killed_options(self, kind: IncidentType, people: int) -> dict[int | None, Signs]:
        dead = [count for count in self.counts if count.outcome == "dead"]
        offers = list(self._counted(dead))
        offers += [
            (count.number, f"hit {count.form} {bool(dead):d}")
            for count in self.counts
            if count.outcome == "hit"
        ]
        named = sum(count.number or 0 for count in dead if count.form in ("named", "list"))
        if people > 1:
            offers.append((people, f"people named {named >= people:d}"))
        said = not _DEATH_SIGNS.isdisjoint(self.cues)
        options = _options(
            offers,
            f"{kind} {said:d}",
            f"{max((min(it.number or 0, 2) for it in dead), default=0)}",
            self.cues & _DEATH_SIGNS,
        )
        if kind == "murder":
            del options[0]
        return options

    def injured_options(self, kind: IncidentType, killed: int | None) -> dict[int | None, Signs]:
        hurt = [count for count in self.counts if count.outcome == "hurt"]
        offers = list(self._counted(hurt))
        for count in self.counts:
            if (
                count.outcome != "dead"
                and count.form != "ordinal"
                and count.number
                and count.outcome != "unhurt"
            ):
                if killed and count.number >= killed and not count.further:
                    left = count.number - killed
                    offers.append(
                        (left, f"{count.outcome} less the dead {count.form == 'number':d} {bool(left):d}")
                    )
                elif count.outcome == "hit":
                    offers.append((count.number, f"hit {count.form} {bool(killed):d} {count.further:d}"))
        said = not HARM.isdisjoint(self.cues)
        return _options(
            offers, f"{kind} {said:d}", f"{bool(hurt):d} {bool(killed):d}", self.cues & _HARM_SIGNS
        )

    def _counted(self, counts: list[Count]) -> Iterator[_Offer]:
        for order, count in enumerate(counts[:8]):
            where = (
                "headline" if count.clause.number == 0 else "early" if count.clause in self.early else "late"
            )
            several = count.number != 1
            yield count.number, f"{count.form} {several:d}"
            yield count.number, f"{where} {several:d} {count.form == 'ordinal':d}"
            yield count.number, f"order {min(order, 1)} {count.further:d}"
            if count.form == "ordinal":
                yield (1, "one more") if count.outcome == "hurt" else (count.number, f"ordinal {where}")
        exact = [(it.number, it.further) for it in counts if it.number and it.form != "ordinal"]
        if exact:
            numbers = [number for number, _ in exact]
            yield max(numbers), f"largest {min(max(numbers), 2)}"
            yield from (
                (number, "repeated") for number in set(numbers) if number > 1 and numbers.count(number) > 1
            )
            further = {number for number, is_further in exact if is_further}
            further |= {1 for count in counts if count.form == "ordinal"}
            first = max((number for number, is_further in exact if not is_further), default=0)
            if further and (first or len(further) > 1):
                yield first + sum(further), f"sum with others {min(first, 2)}"


def _options(offers: list[_Offer], kind: str, counted: str, cues: frozenset[str]) -> dict[int | None, Signs]:
    options: dict[int | None, set[str]] = {0: set(), 1: set(), None: set()}
    for number, sign in offers:
        options.setdefault(number, set()).add(sign)
    sized = {}
    for number, signs in options.items():
        size = "none" if number is None else min(number, 2)
        sized[number] = [
            *signs,
            f"{size} {kind}",
            f"{size} counted {counted}",
            *[f"{size} {cue}" for cue in cues],
        ]
    return sized
