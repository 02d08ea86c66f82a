"""The parish of an incident whose community the text does not give."""

import re
from collections.abc import Iterator

from geoparser.geography import area
from geoparser.incidents.clauses import MARGIN, Clause, Site, is_doubted
from geoparser.incidents.model import Signs, Weights
from geoparser.incidents.reading import Reading
from geoparser.incidents.story import Story, Thread
from geoparser.incidents.streets import parish_of_spot
from geoparser.records import Heuristic, Mention
from geoparser.roads import Road

_NAMED_AFTER = re.compile(
    r" (?:\w+ ){0,2}?(?:(?P<police>police|division|cib|fire)|(?P<hospital>hospital|health)"
    r"|(?P<court>court|circuit)"
    r"|(?P<road>road|main|highway|bypass)|(?P<building>high|primary|school|college|market))",
    re.IGNORECASE,
)
_FINDINGS = {
    "scene": "is named as the scene",
    "known road": "has the road on which it happened",
    "spot": "has the landmark that is named",
    "dateline": "is in the dateline",
    "police": "has the police who are named",
    "court": "has the court that is named",
    "hospital": "has the hospital that is named",
    "agency": "has the agency that is named",
    "home": "is where someone involved lives",
}
_AGENCIES = {
    **dict.fromkeys(("POLICE", "DETECTIVE", "STATION", "BRIGADE"), "police"),
    **dict.fromkeys(("HOSPITAL", "TAKEN", "BODY"), "hospital"),
    **dict.fromkeys(("COURT", "TRIAL"), "court"),
}
_NATIONAL_COURT = re.compile(r"(?:(?:home circuit|supreme) court|court of appeal) (?:in|,)(?: downtown)?$")
_COMPARED = 40  # clauses or names; keeps a very long article linear


class Parishes:
    """The parishes that an article points to. In `options`, None is "not stated"."""

    def __init__(self, story: Story, thread: Thread, road: Road | None) -> None:
        signs: dict[str | None, set[str]] = {None: {"U"}}
        self.mentions: dict[str, Mention] = {}
        self._sources: dict[str, set[str]] = {}
        if road and road.parish:
            signs[road.parish], self._sources[road.parish] = {"Groad"}, {"known road"}
        if around := parish_of_spot(thread.told):
            signs.setdefault(around, set()).add("Gspot")
            self._sources.setdefault(around, set()).add("spot")
        clauses = dict.fromkeys(story.reading.clauses[:_COMPARED], "elsewhere") | dict.fromkeys(
            story.opening, "opening"
        )
        if before := thread.lead_in:  # perhaps "Over in Hanover, ..."
            clauses[before] = "lead-in" if before.symbols[MARGIN] in ("in", "MEANWHILE") else "previous"
        for clause, where in (clauses | dict.fromkeys(thread.clauses, "own")).items():
            for mention, source in _evidence(story.reading, clause):
                if mention.place and (parish := mention.place.parish):
                    kind = mention.place.kind
                    found = signs.setdefault(parish, set())
                    found.update(
                        (f"G{source} {where}", f"G{source} {kind}", f"G{where}", "Gagain" if found else "G")
                    )
                    self._sources.setdefault(parish, set()).add(source)
                    if source == "scene" and where == "own" and kind == "parish":
                        self.mentions.setdefault(parish, mention)
        self.options: dict[str | None, Signs] = {parish: list(found) for parish, found in signs.items()}

    def explain(self, parish: str, weights: Weights) -> tuple[Heuristic, ...]:
        found = (words for source, words in _FINDINGS.items() if source in self._sources[parish])
        finding = next(found, "is where the report's names point")
        reason = f"No community is given as the scene; {parish} {finding}"
        return (Heuristic("PARISH", weights.score(self.options[parish]), reason),)


def _agency(site: Site) -> str:
    """Police work in their own parish, but the injured are often carried to another."""
    around = site.clause.symbols[max(site.first - 5, 0) : site.last + 3]
    return next(filter(None, map(_AGENCIES.get, reversed(around))), "agency")


def _seats_a_national_court(site: Site) -> bool:
    """Such a court hears cases from the whole island."""
    return bool(_NATIONAL_COURT.search(" ".join(site.clause.words[max(site.first - 6, 0) : site.first])))


def _evidence(reading: Reading, clause: Clause) -> Iterator[tuple[Mention, str]]:
    sites = clause.sites[:_COMPARED]
    # A journey across the island does not say where on the way it ended.
    journey = (
        [it for it in sites if it.deed == "travel" or clause.symbols[it.first - 1] == "from"]
        if "TRAVEL" in clause.cues
        else []
    )
    if len({area(it.places[-1].parish) for it in journey}) > 1:
        sites = [it for it in sites if it.role == "scene" or it not in journey]
    for site in sites:
        if not (site.is_a_platform or _seats_a_national_court(site)):
            yield site.mentions[-1], _agency(site) if site.role == "agency" else site.role
    for mention in clause.rejected[:_COMPARED]:
        if mention.place and not mention.abroad:
            after = _NAMED_AFTER.match(reading.document.text, mention.end, mention.end + 40)
            # With no Jamaican place in sight, "Falmouth District Court" may be anywhere.
            ours = reading.sites or "JAMAICA" in reading.cues or not is_doubted(mention)
            if mention.place.level == "parish" or (after and ours):
                yield mention, (after and after.lastgroup) or "name"
