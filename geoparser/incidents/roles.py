"""What each place is to the story: the scene, a home, an agency's seat, the dateline, or something else."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import DAY, DEATH, EVENT, kinds_of, topic_of
from geoparser.incidents.model import Model, Signs
from geoparser.incidents.reading import MARGIN, Reading, Site
from geoparser.records import Heuristic, Incident, Role

ROLES: tuple[Role, ...] = get_args(Role)
_SCENE = ROLES.index("scene")
_NO_POINTS = [0] * len(ROLES)
_FILLER = cue_set("the a an SIDE AREA AREAS THERE")
_PREPOSITIONS = cue_set("in of at on along from to into through NEAR TOWARDS REACH")
_STREETS = cue_set("STREET MAINROAD")
_TELLING = EVENT | cue_set(
    "POLICE DETECTIVE STATION HOSPITAL COURT VERDICT CHARGE ARREST SAY VISIT NAMED ALIAS AGE LIVES ADDRESS RESIDENT ATHOME"
    " REACH LEAVE AGENCY TRAVEL TOWARDS TAKEN STATS CURFEW VIOLENCE POLITICS FOUND SEARCH EVENTS HAPPENED MOURN CLOCK WEEKDAY YESTERDAY MONTH"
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
_PARTS = cue_set(
    "AREA AREAS THERE NEAR MAINROAD STREET end edge heart centre top bottom side streets hills out"
)
_WHERE = dict.fromkeys(("at", "on", "along", "NEAR", "into", "through", "REACH"), "in")
_LOCATIVE = cue_set("in at the NEAR REACH")
_CLASSES = {
    cue: name
    for name, cues in {
        "event": EVENT | cue_set("HAPPENED REACH"),
        "find": cue_set("FOUND SEARCH SEIZE"),
        "agency": cue_set("POLICE DETECTIVE STATION HOSPITAL COURT BRIGADE TAKEN AGENCY"),
        "person": cue_set("NAME NUMBER PERSON KIN CHILD DRIVER MOTORCYCLIST PASSENGER ADDRESS LIVES"),
        "people": cue_set("PEOPLE RESIDENT"),
        "arrest": cue_set("ARREST CHARGE VERDICT"),
        "travel": cue_set("TRAVEL TOWARDS LEAVE"),
        "general": cue_set("STATS CURFEW VIOLENCE POLITICS VISIT EVENTS MURDERS"),
        "spot": cue_set("VENUE HOUSE ATHOME STREET MAINROAD WATER"),
        "time": DAY | cue_set("CLOCK MORNING AFTERNOON EVENING NIGHT"),
    }.items()
    for cue in cues
}
_DEEDS = {cue for cue, name in _CLASSES.items() if name in ("event", "find", "arrest", "travel", "general")}
_RELATIONS = {
    "chosen": "it gives the place of an incident",
    "same": "an incident happened in this place",
    "around": "an incident happened inside this place",
    "apart": "the article's incidents happened elsewhere",
    "quiet": "the article reports no incident, so nothing is a scene",
}
_GISTS = {cue: f"s{gist}" for cue, gist in _GIST.items()}
_BEFORE_DATELINE = cue_set("MONTH NUMBER YEAR STREET JAMAICA ORDINAL news , : ( ) – —")
_DATELINE_END = re.compile(
    r"[\s,.]*(?:Jamaica\b[\s,.]*)?(?:\([^)]{0,30}\)\s*)?(?:[—–―:]|-+\s|-+[A-Z]|$)|,? JAMAICA\b|, Jamaica\b"
)


def assign(reading: Reading, model: Model, reported: bool) -> None:
    """Give every site a first role. `reported` says whether the article seems to report an incident."""
    for site, groups in role_signs(reading, reported):
        site.points = [_points(model, signs) for signs in groups]
        scores = _totals(site)
        site.role = ROLES[scores.index(max(scores))]
        site.scene_lead = scores.pop(_SCENE) - max(scores)


def settle(reading: Reading, model: Model, incidents: Sequence[Incident]) -> None:
    """Weigh each site's role again now that the incidents are known, and explain it."""
    for site, (relation, signs) in zip(reading.sites, outcome_signs(reading, incidents), strict=True):
        site.points.append(_points(model, signs))
        scores = _totals(site)
        if not incidents:
            scores[_SCENE] = min(scores) - 1
        best = scores.index(max(scores))
        site.role = ROLES[best]
        site.heuristics = _explain(site, [points[best] for points in site.points], _RELATIONS[relation])


def outcome_signs(reading: Reading, incidents: Sequence[Incident]) -> Iterator[tuple[str, Signs]]:
    spans = {incident.scene for incident in incidents}
    places = [incident.place for incident in incidents if incident.place]
    scenes = {place.name for place in places}
    around = {name for place in places for name in (place.parish, *place.within)}
    for site in reading.sites:
        name = site.places[0].name
        if any([(mention.start, mention.end) in spans for mention in site.mentions]):
            relation = "chosen"
        else:
            relation = (
                "same"
                if name in scenes
                else "around"
                if name in around
                else "apart"
                if incidents
                else "quiet"
            )
        yield (
            relation,
            [
                f"o{relation}",
                f"o{relation} {site.role}",
                f"o{relation} {site.clause.number == 0:d} {site.places[0].kind}",
            ],
        )


def _points(model: Model, signs: Signs) -> list[int]:
    return list(map(sum, zip(_NO_POINTS, *filter(None, map(model.roles.get, signs)), strict=True)))


def _totals(site: Site) -> list[int]:
    return list(map(sum, zip(*site.points, strict=True)))


def role_signs(reading: Reading, reported: bool) -> Iterator[tuple[Site, tuple[Signs, ...]]]:
    """Sites with their signs under four headings. The caller sets each role before asking for the next."""
    earlier: dict[str, set[str]] = {}
    scene_found = False
    previous: Role = "other"
    uses = Counter([place.name for site in reading.sites for place in site.places])
    headlined = {place.name for site in reading.sites if site.clause.number == 0 for place in site.places}
    locatives = sum(
        [
            site.clause.symbols[site.first - 1] in _LOCATIVE and site.places[0].level != "parish"
            for site in reading.sites
            if site.clause.number
        ]
    )
    kinds = (kind for clause in reading.clauses[:3] for kind in kinds_of(clause))
    topic = topic_of(next(kinds, "murder")) if reported else "quiet"
    article = "reported" if reported else "quiet"
    # A headline is terse, so it is read last, when the body has shown what its places are.
    for site in sorted(reading.sites, key=lambda site: site.clause.number == 0):
        clause, place = site.clause, site.places[0]
        level = "parish" if place.level == "parish" else "community"
        where = "headline" if clause.number == 0 else "lead" if clause.number <= 2 else "body"
        before, governor = _before(site, previous, topic)
        sentence = [*{_GISTS[cue] for cue in clause.cues if cue in _GISTS}]
        if clause.quoted:
            sentence.append("squoted")
        known = earlier.setdefault(place.name, set())
        context = [
            "c",
            f"c{article} {where}",
            f"c{article} {governor}",
            f"c{article} {level} named {min(uses[place.name], 3)} {where != 'headline' and place.name in headlined:d}",
            f"c{article} {_WHERE.get(governor, governor)} {'sEVENT' in sentence or 'sDEATH' in sentence:d}{'sDAY' in sentence or 'sCLOCK' in sentence:d}",
            f"c{level} {where} {len(site.places) > 1}",
            *[f"c{where} was {role}" for role in known or ("new",)],
        ]
        if reported and "scene" not in known:
            context.append(f"c{level} {where} scene found {scene_found}")
        locative = _WHERE.get(governor, governor)
        if reported and locative == "in":
            context.append(f"clocative {level} {min(locatives, 3)} {bool(kinds_of(clause)):d}")
        if _is_dateline(site, reading):
            context.append("cdateline")
        yield site, (before, _after(site, governor), sentence, context)
        for place in site.places:
            earlier.setdefault(place.name, set()).add(site.role)
        previous = site.role
        scene_found |= site.role == "scene" and level == "community"


def _before(site: Site, previous: Role, topic: str) -> tuple[Signs, str]:
    """The signs before a site, and the preposition that governs it across any street address."""
    symbols, words = site.clause.symbols, site.clause.words
    at = site.first - 1
    signs = [f"b1 {symbols[at]}"]
    while symbols[at] in _FILLER or (symbols[at] == "of" and symbols[at - 1] in _PARTS):
        at -= 1
    if symbols[at] in ("and", ",") and symbols[at - 1] == "PLACE":
        signs.append(f"blisted with {previous}")
    elif symbols[at] in (",", "in", "NEAR") and symbols[at - 1] in _STREETS:
        signs.append("bstreet")
        street = range(at - 2, max(at - 10, 1), -1)
        at = next((n for n in street if symbols[n] in _PREPOSITIONS), at)
    governor = symbols[at] if symbols[at] in _PREPOSITIONS else "-"
    head = at - 1
    while symbols[head] in (",", "PAIR", "all", "also") and head > 0:
        head -= 1
    signs += (
        f"bg {words[at] if governor != '-' else symbols[at]}",
        f"b2 {symbols[at - 1]} {symbols[at]}",
        f"bk {_CLASSES.get(symbols[head], 'other')} {governor}",
    )
    signs += [f"bw {symbol}" for symbol in symbols[max(at - 4, 0) : at - 1]]
    telling = [symbol for symbol in symbols[max(at - 14, 0) : at] if symbol in _TELLING]
    if telling:
        signs += f"bt {telling[-1]}", f"bt {_CLASSES.get(telling[-1], telling[-1])} {governor}"
        signs += [f"bu {cue}" for cue in telling[-3:-1]]
        deed = next((_CLASSES[cue] for cue in reversed(telling) if cue in _DEEDS), "none")
        signs += f"bd {deed} {_WHERE.get(governor, governor)}", f"bd {deed} {topic}"
        site.deed = deed
    else:
        signs.append(f"bt none {governor}")
    return signs, governor


def _after(site: Site, governor: str) -> Signs:
    symbols = site.clause.symbols
    at = site.last + 1
    noun = _CLASSES.get(symbols[at]) or (
        symbols[at] not in _PREPOSITIONS and symbols[at].isalpha() and _CLASSES.get(symbols[at + 1])
    )
    signs = [
        f"a1 {symbols[at]}",
        f"ag {governor} {symbols[at]}",
        f"a2 {symbols[at]} {symbols[at + 1]}",
        f"ak {noun} {governor == '-':d}",
    ]
    if symbols[site.first + 1] == "MAINROAD":
        signs.append("amain road")
    telling = [symbol for symbol in symbols[at : at + 12] if symbol in _TELLING]
    signs += f"at {telling[0] if telling else 'none'}", *[f"au {cue}" for cue in telling[1:3]]
    deed = next((_CLASSES[cue] for cue in telling if cue in _DEEDS), "none")
    signs.append(f"ad {deed} {_WHERE.get(governor, governor)}")
    return signs


def _is_dateline(site: Site, reading: Reading) -> bool:
    if site.first > MARGIN + 4 or not 0 < site.clause.number <= 3 or not site.clause.span:
        return False
    if not _BEFORE_DATELINE.issuperset(site.clause.symbols[MARGIN : site.first]):
        return False
    ending = _DATELINE_END.match(
        reading.document.text, max([mention.end for mention in site.mentions]), site.clause.span.end
    )
    return bool(ending) or (site.mentions[0].text.isupper() and len(site.mentions) > 1)


def _explain(site: Site, points: list[int], relation: str) -> tuple[Heuristic, ...]:
    words = site.clause.words
    before = quote(words[max(site.first - 3, MARGIN) : site.first])
    after = quote(words[site.last + 1 : min(site.last + 3, len(words) - MARGIN)])
    return (
        Heuristic("BEFORE", points[0], f"follows {before}" if before else "opens the sentence"),
        Heuristic("AFTER", points[1], f"is followed by {after}" if after else "ends the sentence"),
        Heuristic("SENTENCE", points[2], "what the sentence is about"),
        Heuristic("ARTICLE", points[3], "its position in the article, and the name's other uses"),
        Heuristic("INCIDENT", points[4], relation),
    )


def quote(words: list[str]) -> str:
    return (
        f"“{' '.join(words)}”".replace("\x01", "…").replace(" ,", ",").replace(" 's", "'s") if words else ""
    )
