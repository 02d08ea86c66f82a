"""What speaks for a clause's ending the opening, turning to another incident, or belonging to a thread."""

import re
from itertools import chain

from geoparser.incidents.clauses import MARGIN, Clause
from geoparser.incidents.cues import cue_set
from geoparser.incidents.facts import Facts, contrast
from geoparser.incidents.kinds import DEATH, PLURAL
from geoparser.incidents.model import Signs, steps
from geoparser.incidents.story import Story, Thread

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

_DEED = r"an? (?:double |fatal |separate )?(?:murder|shooting|stabbing|robbery|crash|fire|drowning)"
_TWO_DEEDS = re.compile(rf"\b{_DEED}(?: in [\w .']{{3,30}}?)? and {_DEED}\b")
_GENERAL_STEPS = range(-45, 46, 15)
_NO_TURN, _WORDED_AS_A_TURN = -80, -50  # points
_SHORT_WORD = 4  # letters; shorter words are shared by any two clauses


def sums_up(clause: Clause, facts: Facts) -> bool:
    """As in "Four died in crashes in St Ann and Portland"."""
    if len(facts.days) > 1 and "NUMBER" in clause.cues and not facts.people:
        return True
    if clause.kinds[1:] and not facts.people and _TWO_DEEDS.search(clause.text):
        return True
    if not PLURAL.isdisjoint(clause.cues):
        return "SEPARATE" in clause.cues or not (facts.people or facts.clocks)
    if (len(facts.scenes) > 1 or len(facts.parishes) > 1) and "and" in clause.symbols[
        clause.sites[0].last : clause.sites[-1].first
    ]:
        return True
    ends_in_parishes = all(site.places[0].level == "parish" for site in clause.sites[-2:])
    return len(clause.sites) > 2 and "NUMBER" in clause.cues and ends_in_parishes


def beginning_signs(story: Story, clause: Clause) -> Signs:
    facts = story.facts[clause]
    return [
        "",
        f"sums up {sums_up(clause, facts)}",
        f"clause {min(clause.number, 4)} {story.plural}",
        f"event {clause.eventful} {clause.quoted or clause.background}",
        f"people {min(len(facts.people), 3)}",
        f"names the several {story.plural and len(facts.people) > 1 and not facts.scenes}",
        f"scenes {min(len(facts.scenes), 2)} parishes {min(len(facts.parishes), 2)}",
        f"days {min(len(facts.days), 2)} clock {bool(facts.clocks)}",
        *steps("general", story.wording.of_clause(clause).general, _GENERAL_STEPS),
    ]


def belonging_options(
    story: Story, clause: Clause, threads: list[Thread], previous: Thread | None
) -> dict[Thread | None, Signs]:
    """`previous` has the clause before. None stands for several incidents, or none."""
    facts, wording = story.facts[clause], story.wording.of_clause(clause)
    where = "headline" if not clause.number else "opening" if clause in story.opening else "body"
    options: dict[Thread | None, Signs] = {
        None: [
            f"none {where} {story.plural if where != 'body' else previous is None}",
            f"none {where} sums up {sums_up(clause, facts)}",
            f"none background {clause.background}",
            *steps("general", wording.general, _GENERAL_STEPS),
        ]
    }
    if sum([not facts.people.isdisjoint(it.facts.people) for it in threads]) > 1:
        options[None].append("none people of several")
    words = {word for word in clause.words if len(word) > _SHORT_WORD}
    opens = "pointing" if not _POINTING_BACK.isdisjoint(clause.words[: MARGIN + 6]) else clause.quoted
    latest = next((it for it in reversed(threads) if it.clauses[0].number < clause.number), None)
    for thread in threads:
        known, shared = thread.facts, words.intersection(chain(*[it.words for it in thread.clauses]))
        order = (
            "latest" if thread is latest else "ahead" if thread.clauses[0].number > clause.number else "past"
        )
        signs = options[thread] = [
            f"{where} {order} {thread is story.threads[0]}",
            f"scene {'same' if facts.shares_scene(known) else contrast(facts.scenes, known.scenes)}",
            f"place {contrast(facts.named, known.named)}",
            f"parish {contrast(facts.parishes, known.parishes)}",
            f"day {contrast(facts.days, known.days)}",
            f"clock {contrast(facts.clocks, known.clocks)}",
            f"people {contrast(facts.people, known.people)}",
            f"kind {contrast({*facts.kinds[:1]}, {*known.kinds})}",
            *steps(f"words {where == 'body'}", len(shared), range(4)),
            *steps(
                "typed", wording.behind(story.wording.of_clause(thread.clauses[0]).likeliest), (-45, -20, -1)
            ),
        ]
        if facts.people.isdisjoint(known.people) and any(facts.people & it.facts.people for it in threads):
            signs.append("another's people")
        if thread is previous:
            signs += f"carries on {opens}", f"carries on {order}", f"carries on {_joint(story, clause)}"
    return options


def _joint(story: Story, clause: Clause) -> str:
    if clause.span.start > clause.sentence.start:
        return "same sentence"
    return "new paragraph" if story.reading.document.text[clause.span.start - 1] == "\n" else "new sentence"


def turning_signs(story: Story, clause: Clause, threads: list[Thread], headed: bool) -> Signs:
    """Empty for a clause that brings nothing new."""
    facts, cues, plural = story.facts[clause], clause.cues, story.plural
    wording = story.wording.of_clause(clause)
    if wording.turning < _NO_TURN and not (facts.scenes or headed):
        return []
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
    if not (
        news or hinted or (clause in story.dates and not facts.days) or wording.turning > _WORDED_AS_A_TURN
    ):
        return []
    last = threads[-1]
    told_of = next((story.facts[it].people for it in reversed(last.clauses) if story.facts[it].people), ())
    particular = bool(last.facts.people or last.facts.clocks)
    signs = [
        "",
        _joint(story, clause),
        *steps("several", story.wording.article.several, range(-60, 61, 20)),
        *steps("general", wording.general, _GENERAL_STEPS),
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
        "shares the verb": clause.elided,
        "same subject": clause.words[MARGIN] in ("he", "she")
        or (people == "same" and clause.words[MARGIN] in known.people),
        "new scene, other date": scene != "same"
        and bool(facts.scenes)
        and event != "none"
        and day != "same"
        and clause in story.dates
        and bool(known.days),
        "points back": not _POINTING_BACK.isdisjoint(clause.words[: MARGIN + 6]),
        "then the police": clause.by_police and bool(known.kinds) and "police_shooting" not in known.kinds,
        "another's story": bool(facts.people and told_of)
        and facts.people.isdisjoint(told_of)
        and event != "none",
        "another of several": plural and event != "none" and ("ORDINAL" in cues or "OTHER" in cues),
    }
    signs += steps("worded", wording.turning, range(-80, 41, 15))
    signs += steps("reported", wording.reported, range(-20, 81, 25))
    fresh = [
        site.placed
        for site in clause.sites
        if site.places[0].level != "parish" and site.places[0].name not in known.likely
    ]
    signs += steps(f"fresh {bool(known.scenes)}", max(fresh, default=-100), range(-40, 41, 20))
    if threads[-1].facts.kinds and event != "none":
        signs += steps("still that type", wording.behind(threads[-1].facts.kinds[0]), (-60, -30, -1))
        if facts.kinds:
            signs.append(f"from {threads[-1].facts.kinds[0]} to {wording.likeliest}")
    signs.append(f"opens {' '.join(clause.symbols[MARGIN : MARGIN + 2])}")
    signs.append(f"opens {clause.words[MARGIN]}")
    signs += [sign for sign, holds in rarer.items() if holds]
    if kind == "new":
        signs.append(f"turns to {facts.kinds[0]}")
    if rarer["then the police"]:
        signs.append(f"then the police {known.kinds[0]} {not DEATH.isdisjoint(cues)}")
    if day == "new":
        signs.append(f"days later {max(-3, min(min(facts.days) - min(known.days), 3))}")
    if facts.scenes and clause.sites:
        lead = max([site.scene_lead for site in clause.sites])
        signs.append(f"sure of scene {min(max(lead // 25, 0), 3)} {scene}")
    if not facts.days and clause in story.dates:
        signs.append(f"other date {story.dates[clause][0].form} {event}")
    return signs
