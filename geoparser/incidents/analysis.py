"""The steps in order: read, decide whether anything happened, assign roles, then describe each incident."""

import datetime as dt
import math
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import NamedTuple

from geoparser.document import Document
from geoparser.gazetteer import embedded
from geoparser.incidents import roles
from geoparser.incidents.clues import clues_in
from geoparser.incidents.cues import cue_set
from geoparser.incidents.dates import When, date_options, read_dates
from geoparser.incidents.details import Road, road_of, road_user_of, time_of
from geoparser.incidents.gate import report_signs
from geoparser.incidents.kinds import CASUALTY, EVENT, NO_TOLL, cues_of
from geoparser.incidents.model import POINTS_PER_LOG_ODDS, Model, Signs, default_model
from geoparser.incidents.reading import Reading, read
from geoparser.incidents.scenes import explain_parish, explain_scene, parish_options, scene_options
from geoparser.incidents.sensitive import sensitive
from geoparser.incidents.threads import Story, Thread, outline, weave
from geoparser.incidents.tolls import Casualties
from geoparser.incidents.types import explain_type, type_options
from geoparser.incidents.vetting import vetting_signs
from geoparser.records import Heuristic, Incident, IncidentType, Mention, Place, Span

REPORT_MARK = -30  # below even odds, since each thread is vetted once it is complete
_NOT_FATAL = ("shooting", "assault", "robbery", "abduction", "sexual_offence")
_LONG_AFTER = cue_set("VERDICT")
_MOST_EVIDENCE = 3


class Analysis(NamedTuple):
    mentions: tuple[Mention, ...]  # all that were given, the accepted ones with their roles
    incidents: tuple[Incident, ...]
    sensitive: bool


class Scene(NamedTuple):
    place: Place | None
    mention: Mention | None
    heuristics: tuple[Heuristic, ...]


def analyse(document: Document, mentions: Sequence[Mention], model: Model | None = None) -> Analysis:
    model = model or default_model()
    reading = read(document, mentions)
    points = article_points(reading, model)
    roles.assign(reading, model, points > REPORT_MARK)
    incidents = find_incidents(reading, model, points, lambda _, signs: model.vetting.score(signs))
    roles.settle(reading, model, incidents)
    return Analysis(_with_roles(reading, mentions), incidents, sensitive(reading, incidents))


def article_points(reading: Reading, model: Model) -> int:
    signs, clauses = report_signs(reading)
    return model.reports.score(signs) + max(map(model.reports.score, clauses)) if clauses else REPORT_MARK


def find_incidents(
    reading: Reading, model: Model, points: int, vet: Callable[[Incident, Signs], int]
) -> tuple[Incident, ...]:
    if points <= REPORT_MARK:
        return ()
    story = outline(reading, read_dates(reading))
    weave(story, lambda _, signs: model.opens.score(signs))
    kept: list[Incident] = []
    for thread in story.threads:
        if incident := _describe(story, thread, model):
            score = vet(incident, vetting_signs(story, thread, incident, kept, points))
            if score > 0:
                odds = math.exp(min(score / POINTS_PER_LOG_ODDS, 10))
                kept.append(incident._replace(confidence=round(incident.confidence * odds / (1 + odds), 2)))
    return tuple(kept)


def _with_roles(reading: Reading, mentions: Sequence[Mention]) -> tuple[Mention, ...]:
    sites = {mention.start: site for site in reading.sites for mention in site.mentions}
    return tuple(
        [
            Mention(*mention[:-2], site.role, site.heuristics)
            if mention.accepted and (site := sites.get(mention.start))
            else mention  # type: ignore[call-arg]
            for mention in mentions
        ]
    )


def _describe(story: Story, thread: Thread, model: Model) -> Incident | None:
    types = type_options(story, thread)
    if not types or (
        thread is not story.threads[0]
        and not thread.facts.kinds
        and CASUALTY.isdisjoint(cues_of(thread.clauses))
    ):
        return None
    kind = model.type.best(types)
    road = road_of(thread.clauses)
    scene = _scene(story, thread, kind, model, road)
    dates = dates_for(story, thread, kind)
    date = model.date.best(dates)
    killed, injured = _tolls(thread, kind, model)
    time_of_day, hour = time_of(thread.clauses)
    clues = clues_in(
        thread.clauses, {surname: story.reading.names[surname] for surname in thread.facts.people}
    )
    sure_of_scene = 1 if scene.mention and scene.mention.role != "home" else 0.8
    return Incident(
        _key(story, thread),
        kind,
        scene.place,
        scene.mention.text if scene.mention else None,
        date,
        killed,
        injured,
        _evidence(story, thread, kind, scene.mention),
        explain_type(kind, types[kind], thread, model.type),
        scene.heuristics,
        sure_of_scene,
        Span(scene.mention.start, scene.mention.end) if scene.mention else None,
        time_of_day,
        hour,
        road.name if road else None,
        road_user_of(thread.clauses) if kind == "crash" else None,
        date is None and _is_old(story, thread),
        clues,
    )


def _key(story: Story, thread: Thread) -> str:
    document = story.reading.document
    told = f"{document.published} {document.title} {' '.join([clause.text for clause in thread.clauses])}"
    return blake2b(f"{thread.clauses[-1].number} {told}".encode(errors="replace"), digest_size=6).hexdigest()


def _scene(story: Story, thread: Thread, kind: IncidentType, model: Model, road: Road | None) -> Scene:
    signs, mentions, inner = scene_options(story, thread, kind)
    if name := model.scene.best(signs):
        mention = mentions[name]
        heuristics = explain_scene(signs[name], mention, model.scene)
        if name in inner:
            mention = mentions[inner[name]]
            heuristics += (
                Heuristic("INNER", 0, f"{mention.text} lies within it, and the event is put there too"),
            )
        return Scene(mention.place, mention, heuristics)
    signs, mentions, _ = parish_options(story, thread, road)
    if parish := model.parish.best(signs):
        return Scene(
            embedded().parishes[parish],
            mentions.get(parish),
            explain_parish(signs[parish], parish, model.parish),
        )
    return Scene(None, None, ())


def _whens(story: Story, thread: Thread) -> list[When]:
    return [when for clause in thread.clauses for when in story.dates.get(clause, ())]


def dates_for(story: Story, thread: Thread, kind: IncidentType) -> dict[dt.date | None, Signs]:
    shared: list[When] = []
    if len(story.threads) > 1:
        start = thread.clauses[-1].number if thread.clauses[0] in story.opening else thread.clauses[0].number
        before = [
            whens
            for clause, whens in story.dates.items()
            if clause.number < start and clause not in thread.clauses
        ]
        if before and (story.plural or "CLOCK" in cues_of(thread.clauses[:2])):
            shared = [*before[0], before[-1][-1]]
    return date_options(_whens(story, thread), shared, story.reading.document.published, kind)


def _tolls(thread: Thread, kind: IncidentType, model: Model) -> tuple[int | None, int | None]:
    if kind in NO_TOLL:
        return None, None
    casualties = Casualties(thread.clauses)
    killed = (
        0
        if kind in _NOT_FATAL
        else model.killed.best(casualties.killed_options(kind, len(thread.facts.people)))
    )
    return killed, model.injured.best(casualties.injured_options(kind, killed))


def _is_old(story: Story, thread: Thread) -> bool:
    whens = [
        when
        for when in _whens(story, thread)
        if not EVENT.isdisjoint(when.clause.cues) and "STATS" not in when.clause.cues
    ]
    return (bool(whens) and whens[0].old) or not _LONG_AFTER.isdisjoint(cues_of(thread.clauses[:3]))


def _evidence(story: Story, thread: Thread, kind: IncidentType, scene: Mention | None) -> tuple[Span, ...]:
    """The sentences that name the scene and the event, those with both first."""
    ranked: dict[Span, int] = {}
    for clause in thread.clauses:
        if clause.sentence:
            has_scene = scene is not None and clause.sentence.start <= scene.start < clause.sentence.end
            has_event = kind in story.facts[clause].kinds or not EVENT.isdisjoint(clause.cues)
            rank = 4 * has_scene + 2 * has_event + (has_event and clause.number > 0)
            ranked[clause.sentence] = max(rank, ranked.get(clause.sentence, 0))
    if scene:
        ranked.setdefault(story.reading.document.sentence_at(scene.start), 1)
    best = sorted(ranked, key=lambda sentence: -ranked[sentence])[:_MOST_EVIDENCE]
    return tuple([sentence for sentence in best if ranked[sentence]] or best[:1])
