"""What each place is to the story: the scene, a home, an agency's seat, the dateline, or something else."""

import re
from collections.abc import Iterator
from typing import get_args

from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import DEATH, EVENT
from geoparser.incidents.model import Model, Signs
from geoparser.incidents.reading import MARGIN, Reading, Site
from geoparser.records import Heuristic, Role

ROLES: tuple[Role, ...] = get_args(Role)
_SCENE = ROLES.index("scene")
_NO_POINTS = [0] * len(ROLES)
_FILLER = cue_set("the a an SIDE AREA AREAS THERE")
_PREPOSITIONS = cue_set("in of at on along from to into through NEAR TOWARDS")
_STREETS = cue_set("STREET MAINROAD")
_TELLING = EVENT | cue_set(
    "POLICE DETECTIVE STATION HOSPITAL COURT VERDICT CHARGE ARREST SAY VISIT NAMED ALIAS AGE LIVES ADDRESS RESIDENT ATHOME"
    " TRAVEL TOWARDS TAKEN STATS CURFEW VIOLENCE POLITICS FOUND SEARCH EVENTS HAPPENED MOURN CLOCK WEEKDAY YESTERDAY MONTH"
    " VENUE HOUSE VEHICLE SPORT SHOW OPINION IF PERSON KIN TREATED DISPUTE"
)
_GIST = (
    {cue: "EVENT" for cue in EVENT}
    | dict.fromkeys(DEATH, "DEATH")
    | {
        cue: cue
        for cue in cue_set(
            "STATS CLOCK NAMED AGE CURFEW VIOLENCE ARREST CHARGE COURT TRAVEL EVENTS IF SAY POLITICS FOUND"
        )
    }
    | dict.fromkeys(cue_set("WEEKDAY YESTERDAY TODAY MONTH"), "DAY")
)
_GISTS = {cue: f"s{gist}" for cue, gist in _GIST.items()}
_DATELINE_END = re.compile(
    r"[\s,.]*(?:Jamaica\b[\s,.]*)?(?:\([^)]{0,30}\)\s*)?(?:[—–―:]|-+\s|-+[A-Z]|$)|,? JAMAICA\b|, Jamaica\b"
)


def assign(reading: Reading, model: Model, reported: bool) -> None:
    """Give every site its role. `reported` says whether the article reports an incident at all."""
    for site, signs in role_signs(reading, reported):
        rows = [[model.roles[sign] for sign in group if sign in model.roles] for group in signs]
        totals = [list(map(sum, zip(*group, strict=True))) if group else _NO_POINTS for group in rows]
        scores = list(map(sum, zip(*totals, strict=True)))
        scene_score = scores[_SCENE]
        if not reported:
            scores[_SCENE] = min(scores) - 1
        best = scores.index(max(scores))
        del scores[_SCENE]
        site.role, site.scene_lead = ROLES[best], scene_score - max(scores)
        site.heuristics = _explain(site, [total[best] for total in totals], reported)


def role_signs(reading: Reading, reported: bool) -> Iterator[tuple[Site, tuple[Signs, ...]]]:
    """Sites with their signs under four headings. The caller sets each role before asking for the next."""
    earlier: dict[str, set[str]] = {}
    scene_found = False
    previous: Role = "other"
    article = "reported" if reported else "quiet"
    # A headline is terse, so it is read last, when the body has shown what its places are.
    for site in sorted(reading.sites, key=lambda site: site.clause.number == 0):
        clause, place = site.clause, site.places[0]
        level = "parish" if place.level == "parish" else "community"
        where = "headline" if clause.number == 0 else "lead" if clause.number <= 2 else "body"
        before, governor = _before(site, previous)
        sentence = [*{_GISTS[cue] for cue in clause.cues if cue in _GISTS}]
        if clause.quoted:
            sentence.append("squoted")
        known = earlier.setdefault(place.name, set())
        context = [
            "c",
            f"c{article} {where}",
            f"c{article} {governor}",
            f"c{level} {where} {len(site.places) > 1}",
            *[f"c{where} was {role}" for role in known or ("new",)],
        ]
        if reported and "scene" not in known:
            context.append(f"c{level} {where} scene found {scene_found}")
        if _is_dateline(site, reading):
            context.append("cdateline")
        yield site, (before, _after(site, governor), sentence, context)
        for place in site.places:
            earlier.setdefault(place.name, set()).add(site.role)
        previous = site.role
        scene_found |= site.role == "scene" and level == "community"


def _before(site: Site, previous: Role) -> tuple[Signs, str]:
    """The signs before a site, and the preposition that governs it across any street address."""
    symbols, words = site.clause.symbols, site.clause.words
    at = site.first - 1
    signs = [f"b1 {symbols[at]}"]
    while symbols[at] in _FILLER or (symbols[at] == "of" and symbols[at - 1] in ("AREA", "AREAS", "THERE")):
        at -= 1
    if symbols[at] in ("and", ",") and symbols[at - 1] == "PLACE":
        signs.append(f"blisted with {previous}")
    elif symbols[at] in (",", "in", "NEAR") and symbols[at - 1] in _STREETS:
        signs.append("bstreet")
        street = range(at - 2, max(at - 7, 1), -1)
        at = next((n for n in street if symbols[n] in _PREPOSITIONS), at)
    governor = symbols[at] if symbols[at] in _PREPOSITIONS else "-"
    signs += f"bg {words[at] if governor != '-' else symbols[at]}", f"b2 {symbols[at - 1]} {symbols[at]}"
    if symbols[at - 1] == "," and symbols[at - 2] == "NUMBER":
        signs.append(f"bage {governor}")
    telling = [symbol for symbol in symbols[max(at - 14, 0) : at] if symbol in _TELLING]
    if telling:
        signs += f"bt {telling[-1]}", f"bt {_GIST.get(telling[-1], telling[-1])} {governor}"
        signs += [f"bu {cue}" for cue in telling[-3:-1]]
    else:
        signs.append(f"bt none {governor}")
    return signs, governor


def _after(site: Site, governor: str) -> Signs:
    symbols = site.clause.symbols
    at = site.last + 1
    signs = [f"a1 {symbols[at]}", f"ag {governor} {symbols[at]}", f"a2 {symbols[at]} {symbols[at + 1]}"]
    if symbols[site.first + 1] == "MAINROAD":
        signs.append("amain road")
    telling = [symbol for symbol in symbols[at : at + 10] if symbol in _TELLING]
    signs += f"at {telling[0] if telling else 'none'}", *[f"au {cue}" for cue in telling[1:3]]
    return signs


def _is_dateline(site: Site, reading: Reading) -> bool:
    if site.first != MARGIN or not 0 < site.clause.number <= 3 or not site.clause.span:
        return False
    ending = _DATELINE_END.match(reading.document.text, site.mentions[-1].end, site.clause.span.end)
    return bool(ending) or (site.mentions[0].text.isupper() and len(site.mentions) > 1)


def _explain(site: Site, points: list[int], reported: bool) -> tuple[Heuristic, ...]:
    words = site.clause.words
    before = quote(words[max(site.first - 3, MARGIN) : site.first])
    after = quote(words[site.last + 1 : min(site.last + 3, len(words) - MARGIN)])
    place_in_article = (
        "its place in the article, and the name's other uses"
        if reported
        else "the article reports no incident"
    )
    return (
        Heuristic("BEFORE", points[0], f"follows {before}" if before else "opens the sentence"),
        Heuristic("AFTER", points[1], f"is followed by {after}" if after else "ends the sentence"),
        Heuristic("SENTENCE", points[2], "what the sentence is about"),
        Heuristic("ARTICLE", points[3], place_in_article),
    )


def quote(words: list[str]) -> str:
    return (
        f"“{' '.join(words)}”".replace("\x01", "…").replace(" ,", ",").replace(" 's", "'s") if words else ""
    )
