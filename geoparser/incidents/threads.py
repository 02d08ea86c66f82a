"""Sorting an article's clauses into threads, by where it turns from one incident to another."""

from collections.abc import Callable

from geoparser.incidents.clauses import MARGIN, Clause
from geoparser.incidents.cues import cue_set
from geoparser.incidents.facts import Facts, contrast
from geoparser.incidents.kinds import DEATH, EVENT, PLURAL
from geoparser.incidents.model import Signs
from geoparser.incidents.story import Story, Thread

TURNING_MARK = -15  # a little below even odds, since each thread is vetted once it is complete
_MAY_TURN = EVENT | PLURAL | cue_set("MEANWHILE ORDINAL GUN")
_TURNING_WORDS = cue_set("RECALLS MEANWHILE ORDINAL SAMEDAY SEPARATE EARLIER LONGAGO RECENTLY")
_TELLING = _TURNING_WORDS | cue_set(
    "FIRST LATER STATS CLOCK AGE NAMED CHARGE ARREST COURT VERDICT SAY IF OTHER EVENTS MURDERS DAYBEFORE"
    " DAYAFTER YEAR PRONOUNCED HOSPITAL TREATED VIOLENCE FOUND INCIDENT BECAUSE CURFEW MOURN"
)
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
# These two keep the time linear in a very long article.
_THREADS_COMPARED = 8
_CLAUSES_KEPT = 40


def weave(story: Story, turns: Callable[[Clause, Signs], int]) -> None:
    """Fill in the threads. `turns` gives the points for a clause's turning to another incident."""
    threads = story.threads = [Thread()]
    current = threads[0]
    clauses = story.reading.clauses
    headings: list[Clause] = []  # these go with the clause that follows them
    last_date = None
    for n, clause in enumerate(clauses):
        facts = story.facts[clause]
        if n >= len(story.opening):
            if clause.is_heading and n + 1 < len(clauses):
                headings.append(clause)
                continue
            recent = threads[-_THREADS_COMPARED:]
            may_turn = current.clauses and (
                facts.scenes or facts.days or not _MAY_TURN.isdisjoint(clause.cues)
            )
            signs = _turning_signs(story, clause, recent, bool(headings)) if may_turn else None
            if signs and (points := turns(clause, signs)) > TURNING_MARK:
                current = Thread(points, last_date, clauses[n - 1])
                threads.append(current)
            elif len(threads) > 1:
                current = _likest(recent, current, facts)
            for member in (*headings, clause):
                if len(current.clauses) < _CLAUSES_KEPT:
                    current.clauses.append(member)
                current.facts.add(story.facts[member])
            headings.clear()
        if clause in story.dates and not clause.background:
            last_date = story.dates[clause][-1]
    _share_opening(story)


def _share_opening(story: Story) -> None:
    """Give the opening to the thread that it speaks of, unless it speaks of several."""
    threads = story.threads
    first = threads[0].facts
    if (
        len(threads) > 1
        and not (first.scenes or first.people or first.clocks)
        and contrast(first.days, threads[1].facts.days) != "new"
        and contrast(first.parishes, threads[1].facts.parishes) != "new"
    ):
        # With no place, person or time of its own, the first thread was only a summary of what follows.
        story.opening += threads.pop(0).clauses
        story.plural |= len(threads) > 1
    for clause in reversed(story.opening):
        facts = story.facts[clause]
        thread = _likest(threads[:_THREADS_COMPARED], threads[0], facts)
        if (
            len(threads) == 1
            or not story.plural
            or (
                len(facts.scenes) == 1 and PLURAL.isdisjoint(clause.cues) and facts.shares_scene(thread.facts)
            )
        ):
            thread.clauses.insert(0, clause)


def _likest(threads: list[Thread], current: Thread, facts: Facts) -> Thread:
    def likeness(thread: Thread) -> int:
        known = thread.facts
        return (
            3 * facts.shares_scene(known)
            + 3 * (not facts.people.isdisjoint(known.people))
            + 2 * (not facts.days.isdisjoint(known.days))
            + 2 * (not facts.parishes.isdisjoint(known.parishes))
            + 2 * (bool(facts.kinds) and facts.kinds[:1] == known.kinds[:1])
            + (thread is current)
        )

    return max(threads, key=likeness) if vars(facts) else current


def _turning_signs(story: Story, clause: Clause, threads: list[Thread], headed: bool) -> Signs:
    """Empty for a clause that brings nothing new."""
    facts, cues, plural = story.facts[clause], clause.cues, story.plural
    known = threads[0].facts
    if len(threads) > 1:
        known = Facts()
        for thread in threads:
            known.add(thread.facts)
    scene = "same" if facts.shares_scene(known) else contrast(facts.scenes, known.scenes)
    day, parish = contrast(facts.days, known.days), contrast(facts.parishes, known.parishes)
    clock, people = contrast(facts.clocks, known.clocks), contrast(facts.people, known.people)
    if facts.kinds:
        families = {_FAMILIES.get(kind, kind) for kind in known.kinds}
        kind, event = contrast({_FAMILIES.get(facts.kinds[0], facts.kinds[0])}, families), "typed"
    else:
        kind = event = "death" if not DEATH.isdisjoint(cues) else "weak" if clause.eventful else "none"
    news = (scene, day, parish, clock, people).count("new")
    hinted = (
        headed or plural or kind == "new" or "first" in (scene, day) or not _TURNING_WORDS.isdisjoint(cues)
    )
    if not (news or hinted or (clause in story.dates and not facts.days)):
        return []
    last = threads[-1]
    particular = bool(last.facts.people or last.facts.clocks)
    signs = [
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
        f"new {min(news, 3)} {event != 'none'}",
        f"plural {plural} {min(news, 2)}",
        f"plural {plural} scene {scene}",
        f"threads {min(len(threads), 2)} {min(news, 2)}",
        f"told {bool(known.kinds or known.scenes or known.people)}",
        f"start {_STARTS.get(clause.symbols[MARGIN])}",
        f"last thread {min(len(last.clauses), 3)} {particular} {bool(last.facts.kinds)}",
        *[f"has {cue}" for cue in cues & _TELLING],
    ]
    rarer = {
        "headed": headed,
        "same subject": clause.words[MARGIN] in ("he", "she")
        or (people == "same" and clause.words[MARGIN] in known.people),
        "new scene, other date": scene != "same"
        and bool(facts.scenes)
        and event != "none"
        and day != "same"
        and clause in story.dates
        and bool(known.days),
        "points back": not _POINTING_BACK.isdisjoint(clause.words[: MARGIN + 6]),
        "then the police": clause.by_police
        and "murder" in known.kinds
        and "police_shooting" not in known.kinds,
        "another of several": plural and event != "none" and ("ORDINAL" in cues or "OTHER" in cues),
        "new paragraph": clause.span and story.reading.document.text[clause.span.start - 1] == "\n",
        "same sentence": clause.span and clause.sentence and clause.span.start > clause.sentence.start,
    }
    signs += [sign for sign, holds in rarer.items() if holds]
    if kind == "new":
        signs.append(f"turns to {facts.kinds[0]}")
    if day == "new":
        signs.append(f"days later {max(-3, min(min(facts.days) - min(known.days), 3))}")
    if facts.scenes:
        lead = max([site.scene_lead for site in clause.sites])
        signs.append(f"sure of scene {min(max(lead // 25, 0), 3)} {scene}")
    if not facts.days and clause in story.dates:
        signs.append(f"other date {story.dates[clause][0].form} {event}")
    return signs
