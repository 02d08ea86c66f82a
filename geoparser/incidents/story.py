"""An article's outline: its opening, and one thread of clauses for each incident that it tells of."""

from dataclasses import dataclass, field
from functools import cached_property

from geoparser.incidents.clauses import Clause, cues_of
from geoparser.incidents.dates import When, read_dates
from geoparser.incidents.facts import Facts, facts_of
from geoparser.incidents.kinds import PLURAL
from geoparser.incidents.reading import Reading

_LONGEST_OPENING = 6


@dataclass(eq=False)
class Thread:
    points: int = 0  # for being a further incident
    last_date: When | None = None  # the article's latest date phrase when the thread began
    lead_in: Clause | None = None  # the clause before its first
    clauses: list[Clause] = field(default_factory=list)
    facts: Facts = field(default_factory=Facts)

    @cached_property
    def told(self) -> list[Clause]:
        """Its clauses less the background, once the thread is complete."""
        return [clause for clause in self.clauses if not clause.background] or self.clauses

    @cached_property
    def cues(self) -> frozenset[str]:
        return cues_of(self.told)


@dataclass(slots=True)
class Story:
    reading: Reading
    dates: dict[Clause, list[When]]
    facts: dict[Clause, Facts]
    opening: list[Clause]  # the headline, and what comes before the first particular event
    plural: bool  # whether the opening speaks of several incidents
    threads: list[Thread] = field(default_factory=list)


def outline(reading: Reading) -> Story:
    dates = read_dates(reading)
    facts = {clause: facts_of(clause, dates.get(clause), reading) for clause in reading.clauses}
    first = reading.clauses[:_LONGEST_OPENING]
    summaries = []
    length = int(first[0].number == 0)
    for n, clause in enumerate(first):
        if _sums_up(clause, facts[clause]):
            summaries.append(n)
        elif clause.number and not clause.is_heading and _is_particular(clause, facts[clause]):
            length = n
            break
    length = min(length, len(reading.clauses) - 1)
    while length > 1 and first[length - 1].is_heading and first[length - 1].number > 1:
        length -= 1
    return Story(reading, dates, facts, first[:length], bool(summaries) and summaries[0] < length)


def _is_particular(clause: Clause, facts: Facts) -> bool:
    if clause.eventful:
        return not clause.quoted and not clause.background
    return bool(facts.clocks or facts.people or (facts.scenes and facts.days))


def _sums_up(clause: Clause, facts: Facts) -> bool:
    """As in "Four died in crashes in St Ann and Portland"."""
    if len(facts.days) > 1 and "NUMBER" in clause.cues and not facts.people:
        return True
    if not PLURAL.isdisjoint(clause.cues):
        return "SEPARATE" in clause.cues or not (facts.people or facts.clocks)
    if (len(facts.scenes) > 1 or len(facts.parishes) > 1) and "and" in clause.symbols[
        clause.sites[0].last : clause.sites[-1].first
    ]:
        return True
    ends_in_parishes = all(site.places[0].level == "parish" for site in clause.sites[-2:])
    return len(clause.sites) > 2 and "NUMBER" in clause.cues and ends_in_parishes
