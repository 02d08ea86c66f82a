"""One thread as an incident: its type, scene, date, toll and evidence."""

import datetime as dt
from hashlib import blake2b
from typing import NamedTuple

from geoparser.gazetteer import embedded
from geoparser.geography import CORPORATE_AREA
from geoparser.incidents.clauses import Clause
from geoparser.incidents.clues import clues_in
from geoparser.incidents.cues import cue_set
from geoparser.incidents.date_signs import date_options
from geoparser.incidents.dates import When
from geoparser.incidents.kinds import NO_TOLL, NOT_FATAL
from geoparser.incidents.model import Model, Signs, steps
from geoparser.incidents.old_cases import is_old
from geoparser.incidents.parishes import Parishes
from geoparser.incidents.periods import period_of
from geoparser.incidents.road_users import road_user_of
from geoparser.incidents.scene_reasons import explain_scene
from geoparser.incidents.scenes import Scenes
from geoparser.incidents.story import Story, Thread
from geoparser.incidents.streets import road_of
from geoparser.incidents.times import time_of
from geoparser.incidents.tolls import Casualties
from geoparser.incidents.type_reasons import explain_type
from geoparser.incidents.types import type_options
from geoparser.records import Heuristic, Incident, IncidentType, Mention, Place, Span
from geoparser.roads import Road

_TIMED = cue_set("CLOCK SAMEDAY LATER EARLIER")
_BENEFIT_OF_DOUBT = 12  # points for no date: a wrong one is worse than none
_UNCOUNTED = 15  # and for no number of injured
_MOST_SHARED = 12
_MOST_EVIDENCE = 3
_UNPLACED = (Heuristic("PARISH", 0, "Nothing in the report shows in which parish it happened"),)


class _Scene(NamedTuple):
    place: Place | None
    mention: Mention | None
    heuristics: tuple[Heuristic, ...]
    chance: float


def describe(story: Story, thread: Thread, model: Model) -> Incident | None:
    """Its confidence is the chance that the type and scene are right, given that something happened."""
    types = type_options(story, thread)
    if not types:
        return None
    kind, chance = model.type.choose(types)
    road = road_of(thread.told, kind)
    scene = _scene(story, thread, kind, road, model)
    days = dates_for(story, thread, kind)
    date = model.date.best(days, _BENEFIT_OF_DOUBT * (None in days))
    killed, injured = _tolls(story, thread, kind, date, model)
    time_of_day, hour = time_of([it for it in thread.told if not _is_of_another_day(story, it, date)])
    whens = [] if date else _whens(story, thread)
    return Incident(
        key=_key(story, thread),
        type=kind,
        place=scene.place,
        place_text=scene.mention.text if scene.mention else None,
        date=date,
        killed=killed,
        injured=injured,
        evidence=_evidence(story, thread, scene.mention),
        type_heuristics=explain_type(kind, types[kind], thread, model.type, killed),
        scene_heuristics=scene.heuristics,
        confidence=chance * scene.chance,
        scene=Span(scene.mention.start, scene.mention.end) if scene.mention else None,
        time_of_day=time_of_day,
        hour=hour,
        road=road.name if road else None,
        road_user=road_user_of(thread.told) if kind == "crash" else None,
        old_case=date is None and is_old(thread.clauses, whens),
        period=period_of(whens, story.reading.document.published),
        clues=clues_in(
            thread.told, {surname: story.reading.names[surname] for surname in thread.facts.people}
        ),
    )


def _key(story: Story, thread: Thread) -> str:
    told = " ".join([clause.text for clause in thread.clauses])
    whole = f"{story.reading.document.published} {thread.clauses[-1].number} {told}"
    return blake2b(whole.encode(errors="replace"), digest_size=6).hexdigest()


def _scene(story: Story, thread: Thread, kind: IncidentType, road: Road | None, model: Model) -> _Scene:
    scenes = Scenes(story, thread, kind)
    name, chance = model.scene.choose(scenes.options)
    if name:
        use = scenes.innermost(name)
        heuristics = explain_scene(scenes, name, story.reading.document, model.scene)
        return _Scene(use.place, use.mention, heuristics, chance)
    parishes = Parishes(story, thread, road)
    parish, chance_of_parish = model.parish.choose(parishes.options, CORPORATE_AREA)
    if parish and (place := embedded().parishes.get(parish)):
        heuristics = parishes.explain(parish, model.parish)
        return _Scene(place, parishes.mentions.get(parish), heuristics, chance * chance_of_parish)
    return _Scene(None, None, _UNPLACED, chance * chance_of_parish)


def _is_of_another_day(story: Story, clause: Clause, date: dt.date | None) -> bool:
    days = {when.day for when in story.dates.get(clause, ()) if when.day}
    return bool(days) and date not in days


def _whens(story: Story, thread: Thread) -> list[When]:
    return [when for clause in thread.clauses if clause in story.dates for when in story.dates[clause]]


def dates_for(story: Story, thread: Thread, kind: IncidentType) -> dict[dt.date | None, Signs]:
    own, others = _whens(story, thread), []
    if story.threads[1:]:
        first = next((it for it in thread.clauses if it.number), thread.clauses[0])
        timed = not _TIMED.isdisjoint(first.cues)
        others = [
            (when, f"opening {story.plural}") for it in story.opening for when in story.dates.get(it, ())
        ]
        nearby = story.reading.clauses[first.number : first.number + 2]
        sharing = [clause for clause in nearby if clause.sentence == first.sentence]
        others += [
            (when, "same sentence") for it in sharing for when in story.dates.get(it, ()) if when not in own
        ]
        earliest = next((when for its in story.dates.values() for when in its if when.day), None)
        for when, where in ((thread.last_date, "last"), (earliest, "first")):
            if when and when not in own:
                others += (
                    (when, f"{where} {timed}"),
                    (when, f"{where} {thread is story.threads[0]} {story.plural}"),
                )
    options = date_options(own, others[:_MOST_SHARED], story.reading.document.published, kind, thread)
    for when in own[:_MOST_SHARED] if len(options) > 1 else ():
        if when.day in options:
            reported = story.wording.of_clause(when.clause).reported
            options[when.day] += steps(f"worded {bool(when.day)}", reported, (0, 30, 60))
    return {day: list(set(signs)) for day, signs in options.items()}


def _tolls(
    story: Story, thread: Thread, kind: IncidentType, date: dt.date | None, model: Model
) -> tuple[int | None, int | None]:
    if kind in NO_TOLL:
        return None, None
    casualties = Casualties(story, thread, kind, date)
    # A robber may be killed in the act.
    nobody_died = kind in NOT_FATAL and (kind != "robbery" or thread.cues.isdisjoint(("SHOTDEAD", "KILL")))
    killed = 0 if nobody_died else model.killed.best(casualties.killed_options())
    return killed, model.injured.best(casualties.injured_options(killed), _UNCOUNTED)


def _evidence(story: Story, thread: Thread, scene: Mention | None) -> tuple[Span, ...]:
    """Sentences that name the scene or the event: first those with both, the body before the headline."""
    ranks: dict[Span, int] = {story.reading.document.sentence_at(scene.start): 1} if scene else {}
    for clause in thread.told:
        sentence = clause.sentence
        has_scene = scene is not None and sentence.start <= scene.start < sentence.end
        rank = 4 * has_scene + (2 + (clause.number > 0)) * clause.eventful
        ranks[sentence] = max(rank, ranks.get(sentence, 0))
    best = sorted(ranks, key=ranks.__getitem__, reverse=True)[:_MOST_EVIDENCE]
    return tuple([sentence for sentence in best if ranks[sentence]] or best[:1])
