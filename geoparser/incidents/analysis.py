"""The steps in order: read, ask whether anything happened, assign roles, describe and vet each thread."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from geoparser.document import Document
from geoparser.incidents import roles
from geoparser.incidents.description import describe
from geoparser.incidents.gate import report_signs
from geoparser.incidents.listing import with_listed
from geoparser.incidents.model import Model, Signs, Weights, chance_of, default_model
from geoparser.incidents.reading import Reading, read
from geoparser.incidents.sensitive import is_sensitive
from geoparser.incidents.story import Story, outline
from geoparser.incidents.threads import Weaver, as_one, weave
from geoparser.incidents.vetting import (
    are_alike,
    happened_abroad,
    is_a_recovery,
    is_announced_by,
    vetting_signs,
)
from geoparser.incidents.wording import Wording
from geoparser.records import Heuristic, Incident, IncidentType, Mention
from geoparser.stages import Staged

REPORT_MARK = -30  # below even odds, since each thread is vetted once it is complete
# Points for the right type and scene. With less than three chances in ten, a pin would mislead.
_KEPT = -16
_KEPT_ALONE = -28  # for the first incident of an article that plainly reports one
_PLAINLY_REPORTED = 30
_OUTSIDE_THE_STORY = "other", (Heuristic("SENTENCE", 0, "Stands in a link, by-line or old photo's caption"),)
Vet = Callable[[Incident, Signs], int]


class Analysis(NamedTuple):
    mentions: tuple[Mention, ...]  # all that were given, the accepted ones with their roles
    incidents: tuple[Incident, ...]
    sensitive: bool


class Gist(NamedTuple):
    points: int  # for reporting an incident
    wording: Wording

    @property
    def kind(self) -> IncidentType | None:
        return self.wording.article.likeliest if self.points > REPORT_MARK else None


def analysing(document: Document, mentions: Sequence[Mention], model: Model | None) -> Staged[Analysis]:
    """Pass the rejected mentions too: "St James Police Division" is no place, but it gives a parish."""
    model = model or default_model()
    reading = read(document, mentions)
    yield
    wording = Wording(reading.clauses, model)
    yield
    gist = gist_of(reading, wording, model.reports)
    yield
    roles.assign(reading, model, gist.kind)
    yield
    story = woven(reading, model, gist)
    yield
    incidents = incidents_in(story, model, gist)
    yield
    roles.settle(reading, model, incidents)
    endings = {it.start: (site.role, site.heuristics) for site in reading.sites for it in site.mentions}
    with_roles = [
        Mention._make(it[:-2] + endings.get(it.start, _OUTSIDE_THE_STORY)) if it.accepted else it
        for it in mentions
    ]
    sensitive = is_sensitive(document.text[: document.headline_end], reading, incidents)
    for clause in reading.clauses:  # these point back at it; this frees both without the garbage collector
        clause.sites, clause.counts = [], None
    return Analysis(tuple(with_roles), incidents, sensitive)


def gist_of(reading: Reading, wording: Wording, weights: Weights) -> Gist:
    signs, clauses = report_signs(reading, wording.article.reported)
    return Gist(weights.score(signs) + max(map(weights.score, clauses)) if clauses else REPORT_MARK, wording)


def woven(reading: Reading, model: Model, gist: Gist) -> Story | None:
    """None for an article that reports nothing."""
    if not gist.kind:
        return None
    story = outline(reading, gist.wording)
    weave(story, Weaver(model))
    return story


def incidents_in(
    story: Story | None, model: Model, gist: Gist, vet: Vet | None = None
) -> tuple[Incident, ...]:
    """Fitting gives `vet`, to answer in place of the model."""
    if not story:
        return ()
    kept = _vetted(story, model, gist, vet)
    if story.threads[1:] and not kept[1:] and not vet:
        # The turn was a false one, and may have cut the incident off from its scene or its toll.
        whole = as_one(story)
        readings = sorted(kept + _vetted(whole, model, gist, None), key=lambda it: -it.confidence)
        kept = [reduce(_completed, readings)] if readings else []
    return tuple(with_listed(story, kept, model))


def _vetted(story: Story, model: Model, gist: Gist, vet: Vet | None) -> list[Incident]:
    kept: list[Incident] = []
    for thread in story.threads:
        incident = None if happened_abroad(thread) else describe(story, thread, model)
        if not incident or is_a_recovery(thread, incident, kept):
            continue
        if (
            kept
            and thread is story.threads[1]
            and is_announced_by(story.threads[0], kept[0], thread, incident)
        ):
            kept[0] = _completed(kept[0], incident)
            continue
        signs = vetting_signs(story, thread, incident, kept, gist.points)
        score = vet(incident, signs) if vet else model.vetting.score(signs)
        if score > (_KEPT if kept or gist.points < _PLAINLY_REPORTED else _KEPT_ALONE):
            kept.append(incident._replace(confidence=round(chance_of(score), 2)))
        elif kept and not vet:
            kept[-1] = _at_the_finer_scene(kept[-1], incident)
    return kept


def _completed(incident: Incident, retold: Incident) -> Incident:
    """With the hour, road and names that a false turn cut off, if the other reading is of the same event."""
    if not are_alike(incident, retold):
        return _at_the_finer_scene(incident, retold)
    timed = retold if incident.hour is None and retold.hour is not None else incident
    return incident._replace(
        hour=timed.hour,
        time_of_day=timed.time_of_day or retold.time_of_day,
        road=incident.road or retold.road,
        road_user=incident.road_user or retold.road_user,
        clues=max(incident.clues, retold.clues, key=len),
    )


def _at_the_finer_scene(incident: Incident, retold: Incident) -> Incident:
    """A lead often gives the town, and a later telling of the same event the district."""
    outer, inner = incident.place, retold.place
    same_event = incident.type == retold.type and len({incident.date, retold.date} - {None}) < 2
    if not (same_event and outer and inner and outer.kind == "community" and outer.name in inner.within):
        return incident
    return incident._replace(
        place=inner,
        place_text=retold.place_text,
        scene=retold.scene,
        scene_heuristics=retold.scene_heuristics,
        evidence=retold.evidence,
    )
