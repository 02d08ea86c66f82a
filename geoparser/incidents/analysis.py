"""The steps in order: read, ask whether anything happened, assign roles, describe and vet each thread."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from geoparser.document import Document
from geoparser.incidents import roles
from geoparser.incidents.description import describe
from geoparser.incidents.gate import report_signs
from geoparser.incidents.model import Model, Signs, chance_of, default_model
from geoparser.incidents.reading import Reading, read
from geoparser.incidents.sensitive import is_sensitive
from geoparser.incidents.story import outline
from geoparser.incidents.threads import weave
from geoparser.incidents.vetting import vetting_signs
from geoparser.records import Incident, Mention

REPORT_MARK = -30  # below even odds, since each thread is vetted once it is complete


_SURE_ENOUGH = 0.4  # for a further incident; below this, most are wrong in type or scene


class Analysis(NamedTuple):
    mentions: tuple[Mention, ...]  # all that were given, the accepted ones with their roles
    incidents: tuple[Incident, ...]
    sensitive: bool


def analyse(document: Document, mentions: Sequence[Mention], model: Model | None = None) -> Analysis:
    """Pass the rejected mentions too: "St James Police Division" is no place, but it gives a parish."""
    model = model or default_model()
    reading = read(document, mentions)
    points = article_points(reading, model)
    roles.assign(reading, model, points > REPORT_MARK)
    incidents = find_incidents(reading, model, points)
    roles.settle(reading, model, incidents)
    endings = {it.start: (site.role, site.heuristics) for site in reading.sites for it in site.mentions}
    with_roles = [
        Mention._make(it[:-2] + endings[it.start]) if it.accepted and it.start in endings else it
        for it in mentions
    ]
    sensitive = is_sensitive(reading, incidents)
    for clause in reading.clauses:
        clause.sites.clear()  # they point back at it; this frees both without the garbage collector
    return Analysis(tuple(with_roles), incidents, sensitive)


def article_points(reading: Reading, model: Model) -> int:
    signs, clauses = report_signs(reading)
    return model.reports.score(signs) + max(map(model.reports.score, clauses)) if clauses else REPORT_MARK


def find_incidents(
    reading: Reading, model: Model, points: int, vet: Callable[[Incident, Signs], int] | None = None
) -> tuple[Incident, ...]:
    """Fitting gives `vet`, to answer in place of the model."""
    if points <= REPORT_MARK:
        return ()
    story = outline(reading)
    weave(story, lambda _, signs: model.turns.score(signs))
    kept: list[Incident] = []
    for thread in story.threads:
        if incident := describe(story, thread, model):
            signs = vetting_signs(story, thread, incident, kept, points)
            score = vet(incident, signs) if vet else model.vetting.score(signs)
            confidence = round(incident.confidence * chance_of(score), 2)
            if score > 0 and (not kept or confidence >= _SURE_ENOUGH):
                kept.append(incident._replace(confidence=confidence))
    return tuple(kept)
