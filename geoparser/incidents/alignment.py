"""Labels say what happened but not where the text says so. This finds the clause that introduces each."""

import datetime as dt

from geoparser.gazetteer import fold
from geoparser.incidents.kinds import DEATH, EVENT
from geoparser.incidents.reading import Clause
from geoparser.incidents.threads import Story
from geoparser.mentions.geography import area
from geoparser.records import Json

_ENOUGH = 2.0


def day_of(label: Json) -> dt.date | None:
    return dt.date.fromisoformat(label["date"]) if label["date"] else None


def anchors(story: Story, labels: list[Json]) -> dict[Clause, Json]:
    """A clause for each label that can be told from the others. The first clause goes to the label that it suits."""
    body = story.reading.clauses[len(story.opening) :]
    if len(labels) == 1 or not body:
        return dict(zip(body[:1], labels, strict=False))
    fits = {clause: [_fit(story, clause, label) for label in labels] for clause in body}
    found: dict[int, Clause] = {}
    for clause in body:
        best = max(fits[clause])
        suited = [n for n, fit in enumerate(fits[clause]) if fit == best]
        free = [n for n in suited if n not in found]
        turns = "MEANWHILE" in clause.cues or _differs(
            story, clause, [found[n] for n in suited if n in found]
        )
        if free and best >= _ENOUGH and (len(free) == len(suited) or turns):
            found[free[0]] = clause
    return {clause: labels[n] for n, clause in found.items()}


def _fit(story: Story, clause: Clause, label: Json) -> float:
    facts = story.facts[clause]
    wanted = set(map(fold, label["places"]))
    named = {
        fold(name)
        for site in clause.sites
        if site.role != "agency"
        for it, place in zip(site.mentions, site.places, strict=True)
        for name in (it.text, place.name)
    }
    fit = 0.0
    if wanted & named:
        fit += (2 if facts.scenes else 1) + 0.5 * (fold(label["places"][0]) in named)
    elif facts.scenes:
        fit -= 1
    if facts.parishes:
        fit += 1 if area(label["parish"]) in facts.parishes else -2
    if facts.days:
        fit += 2 if day_of(label) in facts.days else -1
    elif clause in story.dates and not label["date"] and not any(when.day for when in story.dates[clause]):
        fit += 1
    if label["type"] in facts.kinds:
        fit += 2 if label["type"] == facts.kinds[0] else 1.5
    elif label["killed"] and not DEATH.isdisjoint(clause.cues):
        fit += 1.5 if label["type"] == "murder" or not facts.kinds else 0.5
    elif EVENT.isdisjoint(clause.cues):
        fit -= 1
    return fit


def _differs(story: Story, clause: Clause, earlier: list[Clause]) -> bool:
    """Whether a clause gives another time or victim than those that introduced look-alike labels."""
    facts = story.facts[clause]
    return not EVENT.isdisjoint(clause.cues) and (
        not clause.cues.isdisjoint(("ORDINAL", "SAMEDAY"))
        or any(
            all(
                ours and theirs and ours.isdisjoint(theirs)
                for theirs in [getattr(story.facts[it], detail) for it in earlier]
            )
            for detail in ("clocks", "people")
            if (ours := getattr(facts, detail))
        )
    )
