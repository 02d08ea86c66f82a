"""How many were killed and injured: the counts that the text gives, and which of them is the toll."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from geoparser.incidents.cues import NUMBERS, cue_set
from geoparser.incidents.kinds import DEATH, HARM, cues_of
from geoparser.incidents.model import Signs
from geoparser.incidents.reading import Clause
from geoparser.records import IncidentType

_OUTCOMES = (
    dict.fromkeys(DEATH | cue_set("MURDERS DEATHS"), "dead")
    | dict.fromkeys(HARM | {"TAKEN"}, "hurt")
    | dict.fromkeys(cue_set("SHOT STAB BEAT"), "hit")
    | {"DROWN": "dead", "UNHURT": "unhurt"}
)
_OUTCOME_CUES = frozenset(_OUTCOMES)
_ONE = cue_set("PERSON KIN CHILD DRIVER PASSENGER PEDESTRIAN MOTORCYCLIST CYCLIST PILLION POLICE GUNMAN ROB")
_HUMAN = _ONE | cue_set("PEOPLE OTHER ARREST RESIDENT ATTACKER")
_THINGS = cue_set(
    "AGE CLOCK SPELL MEASURE VEHICLE GUN AMMO HOUSE VENUE EVENTS AREAS AREA STATS GUNFIRE INJURY CHARGE : % SAMEDAY LONGAGO RECENTLY DAYAFTER DAYBEFORE MONTH STREET SEPARATE WEAPON CRASH"
)
_COUNTERS = _ONE | cue_set("NUMBER PAIR MULTIPLE MANY OTHER PEOPLE ORDINAL")
_MULTIPLES = {"double": 2, "triple": 3, "trio": 3, "quadruple": 4}
_ORDINALS = {
    word: n for n, word in enumerate("second third fourth fifth sixth seventh eighth ninth tenth".split(), 2)
}
_AUXILIARIES = cue_set("was were is are been being found")
_LARGEST = 60


class Count(NamedTuple):
    number: int | None  # None for "several"
    outcome: str  # dead, hurt, or hit: shot or stabbed, with no word of the result
    form: str
    further: bool  # "two others"
    clause: Clause


def counts_in(clause: Clause) -> list[Count]:
    """Each counted group of people, with the nearest word for what befell it."""
    outcomes = clause.positions(_OUTCOME_CUES)
    if not outcomes:
        return []
    symbols, words = clause.symbols, clause.words
    groups = list(_groups(clause))
    counts = []
    for n, (start, end, number, form) in enumerate(groups):
        following = groups[n + 1][0] if n + 1 < len(groups) else len(symbols)
        joined = following < len(symbols) and _only_joined(symbols[end + 1 : following])
        if joined and n + 2 < len(groups):
            following = groups[n + 2][0]
        elif joined:
            following = len(symbols)
        before = next(
            (at for at in range(start - 1, max(start - 5, 0), -1) if symbols[at] in _OUTCOMES), None
        )
        after = next(
            (at for at in range(end + 1, min(following, end + 25)) if symbols[at] in _OUTCOMES), None
        )
        is_object = (
            before is not None
            and symbols[before - 1] not in _AUXILIARIES
            and all(
                symbol
                in (
                    "of",
                    "the",
                    "to",
                    "now",
                    "at",
                    "least",
                    "climbs",
                    "rises",
                    "his",
                    "her",
                    "a",
                    "an",
                    "NUMBER",
                    "AGE",
                )
                for symbol in symbols[before + 1 : start]
            )
        )
        if is_object and after is not None and (after == end + 1 or symbols[end + 1] in _AUXILIARIES):
            is_object = False
        at = before if is_object else after
        if (
            at is None
            and counts
            and groups[n - 1][1] >= start - 8
            and "and" in symbols[groups[n - 1][1] : start]
        ):
            counts.append(counts[-1]._replace(number=number, form=form, further=True))
        elif at is not None and not (symbols[end] in ("GUNMAN", "POLICE", "ROB") and _acts(symbols, end, at)):
            outcome = _OUTCOMES[symbols[at]]
            if outcome == "hit" and not is_object:
                outcome = next(
                    (_OUTCOMES[s] for s in symbols[at + 1 : min(following, at + 8)] if s in _OUTCOMES), "hit"
                )
            further = "OTHER" in symbols[start - 1 : end + 2] or (
                bool(counts)
                and symbols[start - 1] in ("and", "his", "her", "a")
                and counts[-1].outcome == outcome
            )
            counts.append(Count(number, outcome, form, further and words[start - 1] != "the", clause))
    return counts


def _only_joined(between: list[str]) -> bool:
    return (
        "and" in between[-4:]
        and len(between) < 10
        and _OUTCOME_CUES.isdisjoint(between)
        and _AUXILIARIES.isdisjoint(between)
    )


def _acts(symbols: list[str], end: int, at: int) -> bool:
    """Whether gunmen or police do the deed rather than suffer it."""
    return (
        at > end
        and _AUXILIARIES.isdisjoint(symbols[end:at])
        and symbols[at + 1] not in ("in", "by", "|", ",", "at", "during")
    )


def _groups(clause: Clause) -> Iterator[tuple[int, int, int | None, str]]:
    symbols, words = clause.symbols, clause.words
    done = 0
    for at in clause.positions(_COUNTERS):
        if at <= done:
            continue
        cue, word, end = symbols[at], words[at], at
        if cue == "NUMBER":
            is_age = (
                word.isdigit()
                and symbols[at - 1] in (",", "AGE")
                and symbols[at + 1] in (",", "|", ";", "of", "and")
            )
            if (
                is_age
                or symbols[at + 1] in _THINGS
                or symbols[at - 1] in ("MONTH", ":", "$", "(")
                or symbols[at + 1] == "NUMBER"
                or not 0 < NUMBERS[word] <= _LARGEST
            ):
                continue
            if (
                symbols[at + 1] not in _HUMAN
                and symbols[at + 1] not in _OUTCOMES
                and symbols[at + 2] in _THINGS - {"AGE"}
            ):
                continue
            end = next(
                (
                    n
                    for n in range(at + 1, at + 4)
                    if symbols[n] in _HUMAN or symbols[n] in _OUTCOMES or symbols[n] in (",", "and")
                ),
                at,
            )
            end = end if symbols[end] in _HUMAN else at
            end += symbols[end] == "OTHER" and symbols[end + 1] in _HUMAN
            found: tuple[int | None, str] = NUMBERS[word], "number"
        elif cue == "PAIR":
            end += symbols[at + 1] in _HUMAN
            found = 2, "pair"
        elif cue == "MULTIPLE":
            found = _MULTIPLES[word], "number"
        elif cue == "ORDINAL":
            if word not in _ORDINALS or symbols[at + 1] in _THINGS:
                continue
            end += symbols[at + 1] in _HUMAN
            found = _ORDINALS[word], "ordinal"
        elif cue in ("MANY", "PEOPLE") or word == "others" or (cue in _ONE and word.endswith(("s", "men"))):
            if cue == "MANY" and symbols[at + 1] not in _HUMAN and symbols[at + 1] not in _AUXILIARIES:
                continue
            end += symbols[at + 1] in _HUMAN
            found = None, "many" if cue == "MANY" or word == "others" else "plural"
        elif (
            word in ("more", "police")
            or (cue == "OTHER" and symbols[at + 1] in ("NUMBER", "PEOPLE", *_THINGS))
            or cue == "ROB"
        ):
            continue
        else:
            while symbols[end + 1] in _ONE:
                end += 1
            found = 1, "one"
        done = end
        yield at, end, *found


def toll_options(
    outcome: str,
    kind: IncidentType,
    clauses: Sequence[Clause],
    counts: Sequence[Count],
    killed: int | None = None,
    people: int = 0,
) -> dict[int | None, Signs]:
    """The possible numbers of the dead, or of the hurt once the dead are known. None is "some, but not said how many"."""
    cues = cues_of(clauses)
    options: dict[int | None, set[str]] = {0: set(), 1: set(), None: set()}

    def offer(number: int | None, sign: str) -> None:
        if number is None or number >= 0:
            options.setdefault(number, set()).add(sign)

    own = [count for count in counts if count.outcome == outcome]
    for order, count in enumerate(own):
        where = "headline" if count.clause.number == 0 else "early" if count.clause in clauses[:3] else "late"
        doubt = (
            "doubt" if not count.clause.cues.isdisjoint(("STATS", "LONGAGO", "MURDERS", "EARLIER")) else where
        )
        offer(count.number, f"{count.form} {doubt}")
        offer(count.number, f"order {min(order, 2)} {count.further:d}")
    sums: dict[Clause, list[int]] = {}
    for count in own:
        if count.number and count.form != "ordinal":
            sums.setdefault(count.clause, []).append(count.number)
    for numbers in sums.values():
        if len(numbers) > 1:
            offer(sum(numbers), "sum of a sentence")
    numbers = [count.number for count in own if count.number and count.form != "ordinal"]
    if numbers:
        offer(max(numbers), f"largest {min(max(numbers), 2)}")
        further = {count.number for count in own if count.number and count.further}
        first = next((count.number for count in own if count.number and not count.further), 0)
        if further and first:
            offer(first + sum(further), "sum with others")
        for number in set(numbers):
            if numbers.count(number) > 1:
                offer(number, "repeated")
    for count in counts:
        if count.outcome == "hit":
            rest = count.number - (killed or 0) if count.number and outcome == "hurt" else count.number
            offer(rest, f"hit {count.form} {bool(killed):d} {bool(own):d} {bool(rest):d}")
            if count.further:
                offer(count.number, "others hit")
    if people > 1:
        offer(people - (killed or 0), f"people named {bool(numbers):d}")
    telling = cues & (
        DEATH | {"DROWN", "UNKILLED"}
        if outcome == "dead"
        else HARM | cue_set("UNHURT HOSPITAL TAKEN PRONOUNCED")
    )
    for number, signs in options.items():
        size = "none" if number is None else min(number, 2)
        signs.update(
            [
                f"{size} {kind} {bool(telling - {'HOSPITAL', 'TAKEN', 'PRONOUNCED'}):d}",
                f"{size} counted {bool(numbers):d} {bool(killed):d}",
                *[f"{size} {cue}" for cue in telling],
            ]
        )
    return {number: list(signs) for number, signs in options.items()}
