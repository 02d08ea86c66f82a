"""What each place is to the story: the scene, a home, an agency's seat, the dateline, or something else."""

from collections.abc import Iterator, Sequence

from geoparser.document import Document
from geoparser.incidents.clauses import Clause, Site
from geoparser.incidents.kinds import DEATH
from geoparser.incidents.model import ROLES, Model, Signs
from geoparser.incidents.quoting import what_follows, what_precedes
from geoparser.incidents.reading import Reading
from geoparser.incidents.role_signs import role_signs
from geoparser.records import Heuristic, Incident, IncidentType, heuristic

_SCENE = ROLES.index("scene")
_RELATIONS = {
    "chosen": "It gives the place of an incident",
    "same": "An incident happened in this place",
    "around": "An incident happened inside this place",
    "apart": "The article's incidents happened elsewhere",
    "quiet": "No incident was found in the article, so nothing is a scene",
}
_SUBJECTS = {
    "ARREST": "an arrest",
    "CHARGE": "a charge",
    "COURT": "a court case",
    "TRAVEL": "a journey",
    "NAMED": "who someone is",
}


def assign(reading: Reading, model: Model, kind: IncidentType | None) -> None:
    """Give every site a first role. `kind` is the type of incident that the article seems to report."""
    table = model.packed_roles
    for site, groups in role_signs(reading, kind):
        site.points = [*map(table.add, groups)]
        *scores, site.placed = table.unpack(sum(site.points))
        site.role = ROLES[scores.index(max(scores))]
        site.scene_lead = scores.pop(_SCENE) - max(scores)


def settle(reading: Reading, model: Model, incidents: Sequence[Incident]) -> None:
    """Weigh each site's role again now that the incidents are known, and explain it."""
    table = model.packed_roles
    for site, relation, signs in outcome_signs(reading, incidents):
        site.points.append(table.add(signs))
        *scores, _ = table.unpack(sum(site.points))
        if not incidents:
            scores[_SCENE] = min(scores) - 1
        best = scores.index(max(scores))
        site.role = ROLES[best]
        site.heuristics = _explained(site, table.column(best, site.points), relation, reading.document)


def _explained(site: Site, points: list[int], relation: str, document: Document) -> tuple[Heuristic, ...]:
    """The names of one address share a role, and so its reasons."""
    subject = "The address" if site.mentions[1:] else "It"
    before, after, sentence, article, incident = points
    lines = (
        before and ("BEFORE", before, f"{subject} {what_precedes(site, document)}"),
        after and ("AFTER", after, f"{subject} {what_follows(site, document)}"),
        sentence and ("SENTENCE", sentence, _topic(site.clause)),
        ("ARTICLE", article, site.standing),
        incident and ("INCIDENT", incident, _RELATIONS[relation]),
    )
    return tuple([heuristic(line) for line in lines if line])


def outcome_signs(reading: Reading, incidents: Sequence[Incident]) -> Iterator[tuple[Site, str, Signs]]:
    starts = {incident.scene.start for incident in incidents if incident.scene}
    places = [incident.place for incident in incidents if incident.place]
    relations = {name: "around" for place in places for name in (place.parish, *place.within)}
    relations |= {place.name: "same" for place in places}
    for site in reading.sites:
        place = site.places[0]
        relation = relations.get(place.name, "apart" if incidents else "quiet")
        if site.mentions[0].start in starts or site.mentions[-1].start in starts:
            relation = "chosen"
        yield (
            site,
            relation,
            [f"o{relation} {site.role}", f"o{relation} {site.clause.number == 0} {place.kind}"],
        )


def _topic(clause: Clause) -> str:
    topic = next((topic for cue, topic in _SUBJECTS.items() if cue in clause.cues), "no crime or accident")
    if clause.background:
        topic = (
            "a curfew" if "CURFEW" in clause.cues else "an appeal" if "APPEAL" in clause.cues else "a period"
        )
    elif clause.eventful:
        topic = "an event" if DEATH.isdisjoint(clause.cues) else "a death"
    return f"Its {'sentence' if clause.span == clause.sentence else 'part of the sentence'} tells of {topic}"
