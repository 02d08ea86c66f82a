"""What speaks for each role of a place: the words before and after it, its sentence, and the article."""

import re
from collections.abc import Iterator

from geoparser.document import DATELINE_MARK
from geoparser.incidents.clauses import MARGIN, Clause, Site
from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import DAY, DEATH, EVENT, STREETS, topic_of
from geoparser.incidents.model import Signs
from geoparser.incidents.reading import Reading
from geoparser.records import IncidentType, Role

_FILLER = cue_set("the a an SIDE AREA AREAS THERE")
_PARTS = STREETS | cue_set("AREA AREAS THERE NEAR end edge heart centre top bottom side streets hills out")
_LOCATIVES = dict.fromkeys(cue_set("in at on along into through NEAR REACH"), "in")
_PREPOSITIONS = _LOCATIVES | {word: word for word in cue_set("of from to TOWARDS")}
_CLASSES = {
    cue: name
    for name, cues in {
        "event": EVENT | cue_set("HAPPENED REACH"),
        "find": cue_set("FOUND SEARCH SEIZE"),
        "agency": cue_set("POLICE DETECTIVE STATION HOSPITAL COURT TRIAL BRIGADE TAKEN AGENCY"),
        "person": cue_set("NAME NUMBER PERSON KIN CHILD DRIVER MOTORCYCLIST PASSENGER ADDRESS LIVES"),
        "people": cue_set("PEOPLE RESIDENT"),
        "arrest": cue_set("ARREST CHARGE VERDICT"),
        "funeral": cue_set("MOURN"),
        "travel": cue_set("TRAVEL TOWARDS LEAVE"),
        "general": cue_set("STATS CURFEW VIOLENCE POLITICS VISIT EVENTS MURDERS"),
        "spot": STREETS | cue_set("VENUE HOUSE ATHOME WATER"),
        "time": DAY | cue_set("CLOCK MORNING AFTERNOON EVENING NIGHT"),
    }.items()
    for cue in cues
}
_DEEDS = {
    cue: name
    for cue, name in _CLASSES.items()
    if name in ("event", "find", "arrest", "funeral", "travel", "general")
}
_TELLING = frozenset(_DEEDS) | cue_set(
    "POLICE DETECTIVE STATION HOSPITAL COURT TRIAL BRIGADE TAKEN AGENCY SAY NAMED ALIAS AGE LIVES ADDRESS"
    " RESIDENT ATHOME MOURN CLOCK WEEKDAY YESTERDAY MONTH VENUE HOUSE VEHICLE SPORT SHOW OPINION IF PERSON"
    " KIN TREATED DISPUTE"
)
_GISTS = (
    dict.fromkeys(EVENT, "sEVENT")
    | dict.fromkeys(DEATH, "sDEATH")
    | dict.fromkeys(DAY, "sDAY")
    | {
        cue: f"s{cue}"
        for cue in cue_set(
            "STATS CLOCK NAMED AGE CURFEW VIOLENCE ARREST CHARGE COURT TRAVEL EVENTS IF SAY POLITICS FOUND"
        )
    }
)
_AGAINST_PREMISES = cue_set("STEAL FIRE")
_POINTERS = cue_set("ATHOME THERE HERE THEPARISH")
_BEFORE_DATELINE = cue_set("MONTH NUMBER YEAR STREET JAMAICA ORDINAL news , : ( ) – —")
_DATELINE_END = re.compile(
    rf"[\s,.]*(?:Jamaica\b[\s,.]*)?(?:{DATELINE_MARK}|(?:\([^()]{{2,30}}\)\s*)?(?:-[A-Z]|$))"
    r"|,? JAMAICA\b|, Jamaica\b"
)
_STANDINGS = {"headline": "in the headline of", "lead": "near the top of", "body": "in the body of"}
_NAMED_AS = {"scene": "a scene", "home": "a home", "agency": "an agency's seat", "dateline": "the dateline"}


def role_signs(
    reading: Reading, kind: IncidentType | None
) -> Iterator[tuple[Site, tuple[Signs, Signs, Signs, Signs]]]:
    """Sites with their signs under four headings. The caller sets each role before asking for the next."""
    uses: dict[str, int] = {}
    for site in reading.sites:
        for place in site.places:
            uses[place.name] = uses.get(place.name, 0) + 1
    # A headline is terse, so it is read last, when the body has shown what its places are.
    headline = reading.clauses[0].sites if reading.clauses[0].number == 0 else []
    headlined = {place.name for site in headline for place in site.places}
    reported = kind is not None
    article = "reported" if reported else "quiet"
    genre = "a report of an incident" if reported else "an article of general news"
    topic = topic_of(kind) if kind else "quiet"
    earlier: dict[str, dict[Role, None]] = {}
    scene_found = 0
    previous: Role = "other"
    clause, last = None, 0
    pointers = reading.cues & _POINTERS
    communities = {it.places[0].name for it in reading.sites if it.places[0].level != "parish"}
    for site in reading.sites[len(headline) :] + headline:
        if site.clause is not clause:
            clause = site.clause
            sentence, told = _sentence(clause)
            where = "headline" if clause.number == 0 else "lead" if clause.number <= 2 else "body"
        name, level = site.places[0].name, site.places[0].kind
        before, governor = _before(site, previous, topic)
        known = earlier.get(name, ())
        context = [
            f"c{article} {level} named {min(uses[name], 3)} {clause.number > 0 and name in headlined}",
            f"c{article} {_PREPOSITIONS.get(governor)} {told}",
        ]
        context += [f"c{where} was {role}" for role in known] if known else (f"c{where} was new",)
        if site is not clause.sites[0]:
            gap = min((site.first - last) // 5, 3)
            context.append(f"cfollows {previous} {level} {gap}")
        last = site.last
        if reported and "scene" not in known:
            context.append(f"c{level} {where} scene found {scene_found}")
        place, others = site.places[0], len(communities) - (name in communities)
        context += (
            f"c{kind} {governor}",
            f"c{kind} {level} {where}",
            f"c{topic} {clause.symbols[site.last + 1]}",
            f"csite {[*clause.sites[:2], site].index(site)} of {min(len(clause.sites), 3)} {told}",
            f"cclause {min(clause.number, 6)} {article}",
            f"cprom {place.prominence} {bool(place.id)} {article} {place.level}",
            f"cothers {min(others, 3)} {level} {article} {name in communities}",
            *[f"c{level} doc {cue} {governor == 'of'}" for cue in pointers],
        )
        site.standing = f"Named {_STANDINGS[where]} {genre}"
        if clause.number <= 3 and _is_dateline(site, reading):
            context.append("cdateline")
            site.standing = "Is set as a dateline"
        elif known and (role := _NAMED_AS.get(next(iter(known)))):
            site.standing += f", and elsewhere as {role}"
        yield site, (before, _after(site, governor), sentence, context)
        previous = site.role
        for place in site.places:
            earlier.setdefault(place.name, {})[previous] = None
        scene_found |= previous == "scene" and level == "community"


def _sentence(clause: Clause) -> tuple[Signs, str]:
    gists = {*map(_GISTS.get, clause.cues), "squoted" if clause.quoted else None}
    return [*filter(None, gists)], f"{clause.eventful} {'sDAY' in gists or 'sCLOCK' in gists}"


def _before(site: Site, previous: Role, topic: str) -> tuple[Signs, str]:
    """The signs before a site, and the preposition that governs it across any street address."""
    symbols = site.clause.symbols
    at = site.first - 1
    words = site.clause.words[site.first - 3 : site.first]
    signs = [f"b1 {symbols[at]}", f"br2 {words[1]} {words[2]}", *[f"br {word}" for word in words]]
    while symbols[at] in _FILLER or (symbols[at] == "of" and symbols[at - 1] in _PARTS):
        at -= 1
    street = at - 1 - (symbols[at - 1] == ",")
    if symbols[at] in ("and", ",") and symbols[at - 1] == "PLACE":
        signs.append(f"blisted with {previous}")
    elif symbols[at] in (",", "in", "NEAR") and symbols[street] in STREETS:
        signs.append("bstreet")
        at = next((n for n in range(street - 1, max(street - 9, 1), -1) if symbols[n] in _PREPOSITIONS), at)
    word = symbols[at]
    governor = word if word in _PREPOSITIONS else "-"
    head = at - 1
    while symbols[head] in (",", "PAIR", "all", "also"):
        head -= 1
    signs += (
        f"bg {word if governor == '-' else site.clause.words[at]}",
        f"bk {_CLASSES.get(symbols[head])} {_PREPOSITIONS.get(governor)}",
        f"bw {symbols[at - 2]}",
        f"bw {symbols[at - 3]}",
    )
    if site.is_a_ward:
        signs.append("bward")
    if telling := [*filter(_TELLING.__contains__, symbols[max(at - 14, 0) : at])]:
        last = telling[-1]
        site.deed = deed = next(filter(None, map(_DEEDS.get, reversed(telling))), "none")
        signs += (
            f"bt {last}",
            f"bt {_CLASSES.get(last, last)} {governor}",
            f"bd {deed} {_PREPOSITIONS.get(governor)}",
            f"bd {deed} {topic}",
            *[f"bu {cue}" for cue in telling[-3:-1]],
        )
    else:
        signs.append(f"bt none {governor}")
    return signs, governor


def _after(site: Site, governor: str) -> Signs:
    symbols = site.clause.symbols
    at = site.last + 1
    word, second = symbols[at], symbols[at + 1]
    noun = _CLASSES.get(word) or (
        _CLASSES.get(second) if word.isalpha() and word not in _PREPOSITIONS else None
    )
    telling = [*filter(_TELLING.__contains__, symbols[at : at + 12])]
    signs = [
        f"a1 {word}",
        *[f"ar {spelt}" for spelt in site.clause.words[at : at + 3]],
        f"a2 {word} {second}",
        f"ak {noun} {governor == '-'}",
        f"at {telling[0] if telling else None}",
    ]
    if telling and telling[0] in _AGAINST_PREMISES and {"was", "were"} & {word, second}:
        signs.append("apremises suffer")  # even a health centre or a police station is then a scene
    if len(telling) > 1:
        signs.append(f"au {telling[1]}")
    if symbols[site.first + 1] == "MAINROAD":
        signs.append("amain road")
    return signs


def _is_dateline(site: Site, reading: Reading) -> bool:
    clause = site.clause
    if site.first > MARGIN + 4 or not clause.number:
        return False
    if not _BEFORE_DATELINE.issuperset(clause.symbols[MARGIN : site.first]):
        return False
    ending = _DATELINE_END.match(reading.document.text, site.mentions[-1].end, clause.span.end)
    return bool(ending) or (site.mentions[0].text.isupper() and len(site.mentions) > 1)
