"""Labels say what happened but not where the text says so. This finds the clause that introduces each."""

import datetime as dt

from geoparser.gazetteer import fold
from geoparser.geography import area
from geoparser.incidents.clauses import Clause
from geoparser.incidents.counts import counts_in
from geoparser.incidents.kinds import DEATH, PLURAL
from geoparser.incidents.story import Story
from geoparser.incidents.thread_signs import sums_up
from geoparser.records import Incident, Json

_ENOUGH = 2.0


def day_of(label: Json) -> dt.date | None:
    return dt.date.fromisoformat(label["date"]) if label["date"] else None


def agrees(incident: Incident, labels: list[Json]) -> Json | None:
    """The label with the incident's scene, or else with both its type and its date."""
    place = incident.place
    names = (
        {fold(place.name), fold(incident.place_text or "")} if place and place.kind == "community" else set()
    )

    def agreement(label: Json) -> int:
        scene = not names.isdisjoint(map(fold, label["places"])) or not (names or label["places"])
        return sum((2 * scene, label["type"] == incident.type, day_of(label) == incident.date))

    return max((label for label in labels if agreement(label) >= 2), key=agreement, default=None)


def passage_of(label: Json, clauses: list[Clause]) -> list[Clause]:
    """The clauses that lie mostly in the label's `passages`, if it has any."""
    return [
        clause
        for clause in clauses
        if 2
        * sum(
            max(min(end, clause.span.end) - max(start, clause.span.start), 0)
            for start, end in label.get("passages", ())
        )
        > clause.span.end - clause.span.start
    ]


def anchors(story: Story, labels: list[Json]) -> dict[Clause, Json]:
    """A clause for each label that can be told from the others."""
    body = [clause for clause in story.reading.clauses if clause.number and not clause.is_heading]
    if len(labels) == 1 or not body:
        return dict(zip(body[:1], labels, strict=False))
    if all(label.get("passages") for label in labels):
        return {own[0]: label for label in labels if (own := passage_of(label, body))}
    while body[1:] and sums_up(body[0], story.facts[body[0]]):
        del body[0]
    fits = {clause: [_fit(story, clause, label) for label in labels] for clause in body}
    pairs = sorted((-fit, at, n) for at, clause in enumerate(body) for n, fit in enumerate(fits[clause]))
    found: dict[int, Clause] = {}
    for misfit, at, n in pairs:
        clause = body[at]
        if -misfit >= _ENOUGH and n not in found and clause not in found.values():
            rivals = [found[other] for other in found if fits[clause][other] >= -misfit]
            if not rivals or _differs(story, clause, rivals):
                found[n] = clause
    for n, best in found.items():
        # The best clause may follow a vaguer one that already turns to the same incident.
        for clause in body[: body.index(best)]:
            others = max(fit for other, fit in enumerate(fits[clause]) if other != n)
            if fits[clause][n] >= max(_ENOUGH, others + 1.5) and clause not in found.values():
                found[n] = clause
                break
    return {clause: labels[n] for n, clause in found.items()}


def _fit(story: Story, clause: Clause, label: Json) -> float:
    facts = story.facts[clause]
    named = {
        fold(name)
        for site in clause.sites
        for mention, place in zip(site.mentions, site.places, strict=True)
        for name in (mention.text, place.name)
    }
    fit = 0.25 * len(clause.cues & {"NAME", "CLOCK", "MEANWHILE"}) - 1.5 * (
        not PLURAL.isdisjoint(clause.cues)
    )
    if not named.isdisjoint(map(fold, label["places"])):
        fit += (2 if facts.scenes else 1.5) + 0.5 * (fold(label["places"][0]) in named)
    elif facts.scenes:
        fit -= 1.5
    if facts.parishes:
        fit += 1 if area(label["parish"]) in facts.parishes else -2
    if facts.days:
        fit += 2 if (day := day_of(label)) and day.toordinal() in facts.days else -1.5
    elif clause in story.dates and not label["date"] and not any(when.day for when in story.dates[clause]):
        fit += 1
    if label["type"] in facts.kinds:
        fit += 2 if label["type"] == facts.kinds[0] else 1.5
    elif label["killed"] and (not DEATH.isdisjoint(clause.cues) or "shooting" in facts.kinds):
        fit += 1.5 if label["type"] == "murder" or not facts.kinds else 0.5
    elif not clause.eventful:
        fit -= 1
    for count in counts_in(clause)[:1]:
        if count.number and count.outcome == "dead":
            fit += 0.5 if count.number == label["killed"] else -0.5
    return fit


def _differs(story: Story, clause: Clause, rivals: list[Clause]) -> bool:
    """Whether a clause gives another time or victim than those that introduced look-alike labels."""
    if not clause.eventful:
        return False
    ours, theirs = story.facts[clause], [story.facts[rival] for rival in rivals]
    return (
        not clause.cues.isdisjoint(("ORDINAL", "SAMEDAY", "MEANWHILE"))
        or all(ours.clocks and it.clocks and ours.clocks.isdisjoint(it.clocks) for it in theirs)
        or all(ours.people and it.people and ours.people.isdisjoint(it.people) for it in theirs)
    )
