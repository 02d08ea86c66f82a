"""Which of the counts in a thread is the number killed, and which the number injured."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from geoparser.incidents.clauses import MARGIN, Clause, cues_of
from geoparser.incidents.counts import Count, counts_in
from geoparser.incidents.cues import NUMBERS, cue_set
from geoparser.incidents.kinds import DEATH, HARM, PLURAL
from geoparser.incidents.model import Signs, steps
from geoparser.incidents.story import Story, Thread
from geoparser.incidents.wording import size_of
from geoparser.records import IncidentType

_DEATH_SIGNS = DEATH | cue_set("DROWN UNKILLED MOURN")
_SURE_DEATH = DEATH - {"BODY"}
_HARM_SIGNS = HARM | cue_set("UNHURT HOSPITAL TAKEN PRONOUNCED")
_TALLY = re.compile(
    r"\b(?:in|within|over) (?:[\w-]+ ){0,4}(?:days|weeks?|fortnight|months?)\b|\bthis year\b|\bso far\b"
    r"|\b(?:week|fortnight|month) (?:in|during) which\b|\b(?:linked to|wanted for|responsible for) "
    r"|\bmurder\w* last (?:week|month|year)\b"
)
_SINCE_DIED = re.compile(r"(?:One|Two|Three)(?: of them)? (?:(?:has|have) since|later) (?:died|succumbed)")
_CHARGES = re.compile(r" (\w+) counts of murder")
_ALL_OF_THEM = re.compile(
    r"Both\b|(?:All|The|None of the) (?:two|three|four|five|six|seven|eight|nine|ten)\b"
)
_ONE_MORE = re.compile(
    r"(?:OTHER (?:PERSON|PASSENGER|NAMED)|(?:his|her) KIN) (?:, NUMBER , )?(?:LATER |also )?DEAD"
)
_AFTERWARDS = cue_set("LATER HOSPITAL TREATED INJURY")
_ANOTHER_OCCASION = cue_set("MEANWHILE RECENTLY LONGAGO YEAR MONTH EARLIER")
_PARTICULARS = cue_set("NAME AGE NUMBER PAIR")
_SHARE = "share False"
_SEVERAL = cue_set("PEOPLE PAIR MULTIPLE KIN NAME OTHER ORDINAL")
_AGES = cue_set("AGE")
_PLAINLY_ONE = 40  # points by which the wording favours one death over any other toll
_LONG_BEFORE = dt.timedelta(days=7)
_MOST_COUNTS = 8
_WORDED_STEPS = (-80, -60, -45, -30, -15, -1)
_Offer = tuple[int | None, str]
Options = dict[int | None, Signs]  # None is "some, but not said how many"


class Casualties:
    def __init__(self, story: Story, thread: Thread, kind: IncidentType, day: dt.date | None) -> None:
        self._kind, self._wording = kind, story.wording_of(thread)
        self._thread = thread = _less_earlier_cases(story, thread, day)
        self._alone = len(story.threads) == 1
        # With several incidents in one article, its opening may give their total.
        self._opening = story.opening if story.threads[1:] else []
        self._may_be_a_pair = not _SEVERAL.isdisjoint(thread.cues)  # though nothing counts them
        counts = [count for clause in thread.told for count in counts_in(clause)]
        if kind == "drowning":  # those who survive it are seldom hurt
            counts = [count for count in counts if count.cue != "SURVIVED"]
        if not self._alone:
            counts = [
                count
                for at, count in enumerate(counts)
                if not _is_of_all(count, counts[: min(at, _MOST_COUNTS)])
            ]
        self._parts = {count.outcome for count in counts if count.form == "part"}
        self._counts = [count for count in counts if count.form != "part"]

    def killed_options(self) -> Options:
        cues, people = self._thread.cues, len(self._thread.facts.people)
        dead = [count for count in self._counts if count.outcome == "dead"]
        if self._alone and "CHARGE" in cues and (charges := _counts_of_murder(self._thread)):
            return {max(*charges, self._plain_reading(dead)): []}
        if self._alone and (total := _with_a_later_death(dead)):
            return {total: []}
        if dead and all(count.form == "many" for count in dead) and cues.isdisjoint(_PARTICULARS):
            return {None: []}
        if (
            self._kind == "murder"
            and all(count.number == 1 and not (count.further and count in dead) for count in self._counts)
            and self._wording.killed[1] > max(self._wording.killed[2:]) + _PLAINLY_ONE
        ):
            return {1: []}
        offers = list(self._counted(dead))
        if all(count.form != "share" for count in dead):  # "three were shot; one of the three died"
            offers += [
                (it.number, f"hit {it.form} {bool(dead)}") for it in self._counts if it.outcome == "hit"
            ]
        if people > 1:
            named = sum([count.number or 0 for count in dead if count.form in ("named", "list")])
            offers.append((people, f"people named {named >= people}"))
        ages = {it: len(it.positions(_AGES)) + it.ages_after_names() for it in self._thread.told}
        if (aged := sum([count for clause, count in ages.items() if clause.number])) > 1:
            offers.append((aged, f"ages given {HARM.isdisjoint(cues)}"))
        offers += [
            (count, f"ages in a clause {DEATH.isdisjoint(clause.cues)} {'NAMED' in clause.cues}")
            for clause, count in ages.items()
            if count > 1 and HARM.isdisjoint(clause.cues)
        ]
        offers.append((self._plain_reading(dead), "plain reading"))
        if "dead" in self._parts:
            offers.append((None, f"only a part {any(it.number and it.number > 1 for it in dead)}"))
        if dead and all(count.form == "pair" for count in dead):
            offers.append((2, "only a pair"))
        most = max([min(count.number or 0, 2) for count in dead], default=0)
        options = _options(
            offers,
            f"{self._kind} {bool(cues & _DEATH_SIGNS)}",
            f"{most}",
            cues & _DEATH_SIGNS,
            self._wording.killed,
            self._may_be_a_pair,
        )
        if self._kind == "murder":
            del options[0]
        return options

    def _plain_reading(self, dead: list[Count]) -> int:
        """The largest of the first few counts, else one if anyone is said to have died."""
        cues, opening = self._thread.cues, self._opening
        if opening:  # in a round-up, "the third man" counts across its incidents
            dead = [count for count in dead if count.form != "ordinal" and count.clause not in opening]
        died = cues & _SURE_DEATH or (HARM.isdisjoint(cues) and cues_of(opening) & DEATH)
        numbers = [count.number for count in dead if count.number and not _is_a_tally(count)][:4]
        return max(numbers, default=int(bool(died) or self._kind in ("murder", "drowning")))

    def injured_options(self, killed: int | None) -> Options:
        cues = self._thread.cues
        counts = [count for count in self._counts if count.outcome in ("hurt", "hit")]
        if killed and HARM.isdisjoint(cues) and not self._may_count_several(counts):
            return {0: []}
        if killed and not counts and all(map(_tells_only_of_the_dead, self._thread.told)):
            return {0: []}
        for whole, part in pairwise(self._counts):  # "one of the five injured has died"
            if part.form == "share" and whole.clause is part.clause and whole in counts and whole.number:
                return {max(whole.number - (killed or 0), 0): []}
        if killed and (wounded := self._wounded_before_one_died()) > killed:
            return {wounded - killed: []}
        hurt = [count for count in counts if count.outcome == "hurt"]
        offers = [*self._counted(hurt), (_plainly_hurt(counts, killed or 0), f"plain reading {bool(killed)}")]
        if "hurt" in self._parts:
            offers.append((None, f"only a part {any(it.number and it.number > 1 for it in counts)}"))
        if counts and not killed and all(count.form == "pair" for count in counts):
            offers.append((2, "only a pair"))
        for number, form, further, outcome, *_ in counts:
            if not number or form == "ordinal":
                continue
            if killed and number >= killed and not further:
                offers.append(
                    (number - killed, f"{outcome} less the dead {form == 'number'} {number > killed}")
                )
            elif outcome == "hit":
                offers.append((number, f"hit {form} {bool(killed)} {further}"))
        harmed = not HARM.isdisjoint(cues)
        return _options(
            offers,
            f"{self._kind} {harmed}",
            f"{bool(hurt)} {bool(killed)}",
            cues & _HARM_SIGNS,
            self._wording.injured,
            self._may_be_a_pair,
        )

    def _wounded_before_one_died(self) -> int:
        """Four, in "four were wounded. One has since died"; or 0."""
        told = [count for count in self._counts if count.clause.number]
        for whole, part in pairwise(told[:2]):
            share = part.form == "share" and part.outcome == "dead"
            if whole.outcome in ("hurt", "hit") and (share or _SINCE_DIED.match(part.clause.text)):
                return whole.number or 0
        return 0

    def _may_count_several(self, counts: list[Count]) -> bool:
        return bool(counts) and (
            self._may_be_a_pair
            or any(it.number != 1 or it.further for it in counts)
            or len({it.clause for it in counts if it.form != "pronoun"}) > 1
        )

    def _counted(self, counts: list[Count]) -> Iterator[_Offer]:
        early = self._thread.told[:3]
        exact: list[tuple[int, bool]] = []
        for order, (number, form, further, outcome, clause, cue) in enumerate(counts[:_MOST_COUNTS]):
            if clause in self._opening:
                yield number, f"opening {number != 1}"
                continue
            where = "headline" if clause.number == 0 else "early" if clause in early else "late"
            yield number, f"{form} {number != 1}"
            yield number, f"by {cue} {number != 1}"
            if _is_a_tally(counts[order]):
                yield number, "a tally"
            if not PLURAL.isdisjoint(clause.cues) or "STATS" in clause.cues or "RECENTLY" in clause.cues:
                yield number, f"among several {number != 1} {self._alone}"
            if clause.number == 0 and not self._alone:
                yield number, f"shared headline {number != 1}"
            yield number, f"{where} {number != 1} {form == 'ordinal'}"
            yield number, f"order {min(order, 1)} {further}"
            if form == "ordinal":  # "a third man" is one more of the hurt, but makes three of the dead
                yield (1, "one more") if outcome == "hurt" else (number, f"ordinal {where}")
            elif number:
                exact.append((number, further))
        if exact:
            numbers = [number for number, _ in exact]
            yield max(numbers), f"largest {min(max(numbers), 2)}"
            yield from [
                (number, "repeated") for number in numbers if number > 1 and numbers.count(number) > 1
            ]
            others = {number for number, further in exact if further} | {
                1 for it in counts if it.form == "ordinal"
            }
            first = max([number for number, further in exact if not further], default=0)
            if others and (first or len(others) > 1):
                yield first + sum(others), f"sum with others {min(first, 2)}"
            singles = sum([1 for it in counts if it.form == "named" and it.number == 1])
            if singles > 1:
                yield singles, "named one by one"


def _less_earlier_cases(story: Story, thread: Thread, day: dt.date | None) -> Thread:
    """Without such as "three died at the same spot last Christmas"."""

    def is_earlier(clause: Clause) -> bool:
        whens = story.dates.get(clause) if clause.number > 1 else None
        if not (day and whens):
            return False
        return all(it.day < day - _LONG_BEFORE if it.day else it.until < day for it in whens)

    kept = [clause for clause in thread.told if not is_earlier(clause)]
    return replace(thread, clauses=kept) if 0 < len(kept) < len(thread.told) else thread


def _tells_only_of_the_dead(clause: Clause) -> bool:
    """Of any harm in it, as in "a woman who was injured on Sunday has died"."""
    if not (harms := clause.positions(HARM)):
        return True
    return "who" in clause.symbols[: harms[0]] and not DEATH.isdisjoint(clause.symbols[harms[0] :])


def _is_of_all(count: Count, earlier: list[Count]) -> bool:
    """As "all four were admitted" is, at the end of a round-up whose last incident had one victim."""
    told = sum([it.number or _MOST_COUNTS for it in earlier if it.form != "pronoun" and it.clause.number])
    return 0 < told < (count.number or 0) and bool(_ALL_OF_THEM.match(count.clause.text))


def _with_a_later_death(dead: list[Count]) -> int:
    """Three, in "two men died at the scene. A third died in hospital"; or 0."""
    body = [count for count in dead if count.clause.number][:_MOST_COUNTS]
    for earlier, later in pairwise(body):
        total, clause = (earlier.number or 0) + 1, later.clause
        if total <= max(it.number or 0 for it in dead if it is not later) or _is_a_tally(later):
            continue
        follows = clause.number == earlier.clause.number + 1 and _ONE_MORE.match(
            " ".join(clause.symbols[MARGIN:])
        )
        if _died_too(earlier, later):
            return total
        if (later.form == "ordinal" and later.number == total) or (follows and later.number == 1):
            return total * (not _AFTERWARDS.isdisjoint(clause.cues) and not clause.kinds)
    return 0


def _died_too(earlier: Count, later: Count) -> bool:
    """As in "a woman was also killed" and "one died on the spot and another at hospital"."""
    clause = later.clause
    said = "also" in clause.words if clause is not earlier.clause else "another" in clause.words
    near = clause.number - earlier.clause.number < 2 and clause.cues.isdisjoint(_ANOTHER_OCCASION)
    return said and near and later.further and later.number == 1 and bool(earlier.number)


def _counts_of_murder(thread: Thread) -> list[int]:
    """There is a count for each victim."""
    found = [_CHARGES.search(clause.text) for clause in thread.told if "CHARGE" in clause.cues]
    return [NUMBERS[it[1]] for it in found if it and NUMBERS.get(it[1], 0) > 1]


def _plainly_hurt(counts: list[Count], killed: int) -> int:
    """The dead are among those shot or taken to hospital, but not among those said to be injured."""
    numbers = [
        count.number - killed * (count.cue not in ("HURT", "SURVIVED") and not count.further)
        for count in counts[:_MOST_COUNTS]
        if count.number and count.form != "ordinal" and not _is_a_tally(count)
    ]
    return max([0, *numbers])


def _is_a_tally(count: Count) -> bool:
    """As in "seven murders in a fortnight"."""
    return (count.number or 0) > 1 and bool(_TALLY.search(count.clause.text))


def _options(
    offers: list[_Offer],
    kind: str,
    counted: str,
    cues: frozenset[str],
    worded: list[int],
    uncounted_pair: bool,
) -> Options:
    offered: dict[int | None, set[str]] = {None: set(), 0: set(), 1: set()}
    for number, sign in offers:
        offered.setdefault(number, set()).add(sign)
    if uncounted_pair and not any(n and (n > 1 or _SHARE in signs) for n, signs in offered.items()):
        offered[2] = set()
    options = {}
    for number, signs in offered.items():
        size = number and min(number, 2)
        options[number] = [
            *signs,
            f"{size} {kind}",
            f"{size} counted {counted}",
            *[f"{size} {cue}" for cue in cues],
            *steps("worded", worded[size_of(number)] - max(worded), _WORDED_STEPS),
            f"size {size_of(number)} {number is not None and number > 5}",
        ]
    return options
