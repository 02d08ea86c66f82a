"""Sorting an article's clauses into threads, one for each incident that it tells of."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from geoparser.incidents.cues import cue_set
from geoparser.incidents.dates import When, act_near
from geoparser.incidents.kinds import DEATH, EVENT, is_background, kinds_of
from geoparser.incidents.model import Signs
from geoparser.incidents.reading import MARGIN, Clause, Reading
from geoparser.mentions.geography import area
from geoparser.records import IncidentType

PLURAL = cue_set("EVENTS CRASHES MURDERS SEPARATE DEATHS")
_TURNING = EVENT | PLURAL | cue_set("MEANWHILE ORDINAL GUN")
_DATED = _TURNING | cue_set("CLOCK FOUND SEARCH NAME")
_TELLING = cue_set(
    "MEANWHILE FIRST ORDINAL EARLIER LATER STATS CLOCK AGE NAMED CHARGE ARREST COURT VERDICT SAY IF OTHER EVENTS MURDERS SEPARATE"
    " SAMEDAY DAYBEFORE DAYAFTER LONGAGO RECENTLY YEAR PRONOUNCED HOSPITAL TREATED VIOLENCE FOUND INCIDENT BECAUSE CURFEW MOURN"
)
OPENING_MARK = -10  # a little below even odds, since each thread is vetted once it is complete
_POINTING_BACK = frozenset(
    {"he", "she", "they", "him", "his", "her", "their", "them", "both", "victim", "the attack"}
)
_STARTS = {
    **dict.fromkeys(cue_set("and MEANWHILE LATER EARLIER SAMEDAY also then"), "sequel"),
    **dict.fromkeys(cue_set("on at in about around shortly before some YESTERDAY TODAY WEEKDAY"), "setting"),
    **dict.fromkeys(cue_set("a an NUMBER NAME"), "someone"),
    '"': "quotation",
}
_FAMILIES = {"shooting": "murder", "assault": "murder"}
_LONGEST_OPENING = 6
_THREADS_COMPARED = 12  # keeps a very long round-up linear


@dataclass(slots=True, eq=False)
class Facts:
    """What a clause, or a whole thread, says that can tell one incident from another."""

    kinds: tuple[IncidentType, ...] = ()
    scenes: set[str] = field(default_factory=set)  # innermost communities
    around: set[str] = field(default_factory=set)  # those, and the places that hold them
    parishes: set[str | None] = field(default_factory=set)
    days: set[dt.date] = field(default_factory=set)
    clocks: set[str] = field(default_factory=set)
    people: set[str] = field(default_factory=set)

    def add(self, other: "Facts") -> None:
        self.kinds += tuple(kind for kind in other.kinds if kind not in self.kinds)
        self.scenes |= other.scenes
        self.around |= other.around
        self.parishes |= other.parishes
        self.days |= other.days
        self.clocks |= other.clocks
        self.people |= other.people

    def shares_scene(self, other: "Facts") -> bool:
        return not (self.scenes.isdisjoint(other.around) and self.around.isdisjoint(other.scenes))


@dataclass(slots=True, eq=False)
class Thread:
    clauses: list[Clause] = field(default_factory=list)
    facts: Facts = field(default_factory=Facts)
    points: int = 0  # for being a further incident


@dataclass(slots=True)
class Story:
    reading: Reading
    dates: dict[Clause, list[When]]
    facts: dict[Clause, Facts]
    opening: list[Clause]  # the headline, and what comes before the first particular event
    plural: bool  # whether the opening speaks of several incidents
    threads: list[Thread] = field(default_factory=list)


def outline(reading: Reading, dates: dict[Clause, list[When]]) -> Story:
    facts = {clause: _facts(clause, dates.get(clause, []), reading) for clause in reading.clauses}
    first = reading.clauses[:_LONGEST_OPENING]
    summaries = [clause for clause in first if _sums_up(clause, facts[clause])]
    particular = (
        n
        for n, clause in enumerate(first)
        if clause.number
        and clause not in summaries
        and not clause.is_heading
        and _is_particular(clause, facts[clause])
    )
    length = next(particular, int(first[0].number == 0))
    length = min(length, len(reading.clauses) - 1)
    while length > 1 and first[length - 1].is_heading and first[length - 1].number > 1:
        length -= 1
    return Story(reading, dates, facts, first[:length], any(clause in summaries for clause in first[:length]))


def _is_particular(clause: Clause, facts: Facts) -> bool:
    if EVENT.isdisjoint(clause.cues) and not facts.kinds:
        return bool(facts.clocks or facts.people or (facts.scenes and facts.days))
    return not clause.quoted and not is_background(clause)


def weave(story: Story, opens: Callable[[Clause, Signs], int]) -> None:
    """Fill in the threads. `opens` gives the points for a clause's turning to another incident."""
    threads = story.threads = [Thread()]
    current = threads[0]
    told = Facts()
    for clause in story.opening:
        told.add(story.facts[clause])
    headings: list[Clause] = []  # these go with the clause that follows them
    for clause in story.reading.clauses[len(story.opening) :]:
        if clause.is_heading and clause is not story.reading.clauses[-1]:
            headings.append(clause)
            continue
        facts = story.facts[clause]
        recent = threads[-_THREADS_COMPARED:]
        points = OPENING_MARK
        if current.clauses and (facts.scenes or facts.days or not _TURNING.isdisjoint(clause.cues)):
            points = opens(
                clause, [*_opening_signs(story, clause, recent, told), f"headed {bool(headings):d}"]
            )
        if points > OPENING_MARK:
            current = Thread(points=points)
            threads.append(current)
        elif len(threads) > 1:
            current = _likest(recent, current, facts, clause)
        for member in (*headings, clause):
            current.clauses.append(member)
            current.facts.add(story.facts[member])
        headings = []
    if len(threads) == 1:
        current.clauses[:0] = story.opening
    elif not story.plural:
        for clause in reversed(story.opening):
            _likest(threads, threads[0], story.facts[clause], clause).clauses.insert(0, clause)


def _facts(clause: Clause, dates: list[When], reading: Reading) -> Facts:
    if is_background(clause):
        return Facts()
    facts = Facts(
        kinds_of(clause), people=reading.names.keys() & clause.words if "NAME" in clause.cues else set()
    )
    for site in clause.sites:
        if site.role == "scene" or (site.role == "home" and "ATHOME" in clause.cues):
            facts.parishes.add(area(site.places[-1].parish))
            if site.places[0].level != "parish":
                facts.scenes.add(site.places[0].name)
                facts.around.update(
                    *[(place.name, *place.within) for place in site.places if place.level != "parish"]
                )
    facts.parishes.discard(None)
    for when in dates if not _DATED.isdisjoint(clause.cues) or facts.scenes else ():
        if when.day and act_near(when)[0] not in (
            "SAY",
            "CHARGE",
            "ARREST",
            "COURT",
            "VERDICT",
            "VISIT",
            "FUTURE",
            "CURFEW",
        ):
            facts.days.add(when.day)
    if "CLOCK" in clause.cues:
        at = clause.symbols.index("CLOCK")
        facts.clocks.add(
            next((word.rstrip("apm") for word in clause.words[at - 3 : at + 1] if word[0].isdigit()), "")
        )
    return facts


def _sums_up(clause: Clause, facts: Facts) -> bool:
    if len(facts.parishes) > 1:
        return True
    if not PLURAL.isdisjoint(clause.cues):
        return "SEPARATE" in clause.cues or not (facts.people or facts.clocks)
    scenes = [site for site in clause.sites if site.role == "scene"]
    if (
        len(facts.scenes) > 1 and "and" in clause.symbols[scenes[0].last : scenes[-1].first]
        if scenes
        else False
    ):
        return True
    return (
        "NUMBER" in clause.cues
        and len(clause.sites) > 2
        and all(site.places[0].level == "parish" for site in clause.sites[-2:])
    )


def _likest(threads: list[Thread], current: Thread, facts: Facts, clause: Clause) -> Thread:
    def likeness(thread: Thread) -> int:
        known = thread.facts
        return (
            3 * facts.shares_scene(known)
            + 3 * (not known.people.isdisjoint(facts.people))
            + 2 * (not facts.days.isdisjoint(known.days))
            + 2 * (not facts.parishes.isdisjoint(known.parishes))
            + 2 * (bool(facts.kinds) and facts.kinds[:1] == known.kinds[:1])
            + (thread is current)
        )

    return max(threads, key=likeness)


def _contrast(
    ours: set[str] | set[dt.date] | set[str | None], theirs: set[str] | set[dt.date] | set[str | None]
) -> str:
    return "none" if not ours else "first" if not theirs else "new" if ours.isdisjoint(theirs) else "same"


def _opening_signs(story: Story, clause: Clause, threads: list[Thread], told: Facts) -> Iterator[str]:
    facts, cues, plural = story.facts[clause], clause.cues, story.plural
    if len(threads) == 1:
        known = threads[0].facts
    else:
        known = Facts()
        for thread in threads:
            known.add(thread.facts)
    scene = (
        "none"
        if not facts.scenes
        else "first"
        if not known.scenes
        else "same"
        if facts.shares_scene(known)
        else "new"
    )
    if scene == "same" and facts.scenes.isdisjoint(known.around) and known.scenes.isdisjoint(facts.around):
        scene = "new"
    day = _contrast(facts.days, known.days)
    parish = _contrast(facts.parishes, known.parishes)
    clock = _contrast(facts.clocks, known.clocks)
    people = _contrast(facts.people, known.people)
    if facts.kinds:
        families = {_FAMILIES.get(kind, kind) for kind in known.kinds}
        kind = (
            "first"
            if not families
            else "same"
            if _FAMILIES.get(facts.kinds[0], facts.kinds[0]) in families
            else "new"
        )
        event = "typed"
    else:
        kind = event = (
            "death" if not DEATH.isdisjoint(cues) else "weak" if not EVENT.isdisjoint(cues) else "none"
        )
    news = (scene, day, parish, clock, people).count("new")
    told_before = any(thread.facts.kinds or thread.facts.scenes or thread.facts.people for thread in threads)
    yield from (
        "",
        f"scene {scene}",
        f"day {day}",
        f"parish {parish}",
        f"clock {clock}",
        f"people {people}",
        f"kind {kind}",
        f"scene {scene} day {day}",
        f"scene {scene} {event}",
        f"day {day} {event}",
        f"people {people} {event}",
        f"new {min(news, 3)} {event != 'none':d}",
        f"plural {plural:d} {min(news, 2)}",
        f"plural {plural:d} scene {scene}",
        f"threads {min(len(threads), 2)} {min(news, 2)}",
        f"told {told_before:d}",
        f"start {_STARTS.get(clause.symbols[MARGIN], 'other')}",
    )
    last = threads[-1]
    yield f"last thread {min(len(last.clauses), 3)} {bool(last.facts.people or last.facts.clocks):d} {bool(last.facts.kinds):d}"
    if not _POINTING_BACK.isdisjoint(clause.words[: MARGIN + 6]):
        yield "points back"
    yield from [f"has {cue}" for cue in cues & _TELLING]
    if facts.kinds[:1] == ("police_shooting",) and "police_shooting" not in known.kinds:
        yield f"then the police {known.kinds[:1] == ('murder',):d}"
    if "ORDINAL" in cues and event != "none":
        yield f"ordinal {plural:d}"
    if kind == "new":
        yield f"turns to {facts.kinds[0]}"
    if clause.span and story.reading.document.text[clause.span.start - 1] == "\n":
        yield "new paragraph"
    if clause.continues:
        yield f"continues {scene}"
    if scene == "first" and told.scenes and not facts.shares_scene(told):
        yield "not the headline's scene"
    if day == "new":
        yield f"days apart {min(abs((min(facts.days) - min(known.days)).days), 3)} {min(facts.days) < min(known.days):d}"
    if facts.scenes:
        yield f"sure of scene {min(max(max(site.scene_lead for site in clause.sites) // 25, 0), 3)} {scene}"
    if not facts.days and clause in story.dates:
        yield f"other date {story.dates[clause][0].form} {event}"
