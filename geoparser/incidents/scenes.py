"""Where a thread's incident happened: a community if the text gives one, else a parish, else nowhere."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from geoparser.incidents.cues import cue_set
from geoparser.incidents.details import Road
from geoparser.incidents.kinds import EVENT, cues_of, is_background
from geoparser.incidents.model import Signs, Weights
from geoparser.incidents.reading import Clause, Site
from geoparser.incidents.threads import Story, Thread
from geoparser.records import Heuristic, Mention

_POINTERS = cue_set("ATHOME HERE THERE CAPITAL")
_BESIDE = cue_set(
    "CLOCK ARREST LONGAGO RECENTLY HAPPENED REACH LEAVE SAY TRAVEL VIOLENCE WEEKDAY YESTERDAY RESIDENT"
)
_STREETS = cue_set("STREET MAINROAD")
_NAMED_AFTER = re.compile(
    r" (?:\w+ ){0,2}?(?:(police|division|cib|fire)|(hospital|health)|(court|circuit)|(road|main|highway|bypass)|(high|primary|school|college|market))|( \d)",
    re.IGNORECASE,
)
_SITES_COMPARED = 40


class Options(NamedTuple):
    signs: dict[str | None, Signs]  # by name; None stands for "not stated"
    mentions: dict[str, Mention]


def scene_options(story: Story, thread: Thread) -> Options:
    own = [site for clause in thread.clauses for site in clause.sites][:_SITES_COMPARED]
    elsewhere = [site for site in story.reading.sites[:_SITES_COMPARED] if site not in own]
    cues = cues_of(thread.clauses)
    pointers = {
        cue
        for clause in thread.clauses
        if not EVENT.isdisjoint(clause.cues) or "CLOCK" in clause.cues
        for cue in clause.cues & _POINTERS
    }
    own_scene = any(site.role == "scene" and site.places[0].level != "parish" for site in own)
    uses = Counter([place.name for site in own + elsewhere for place in site.places])
    roles_seen = set()
    signs: dict[str, set[str]] = {}
    best: dict[str, tuple[int, Mention]] = {}
    for site in own + [
        site
        for site in elsewhere
        if site.role in ("scene", "dateline") or site.clause in story.opening or pointers
    ]:
        for depth, (mention, place) in enumerate(zip(site.mentions, site.places, strict=True)):
            if place.level == "parish":
                continue
            found = signs.setdefault(place.name, {f"N{place.level}"})
            lead = site.scene_lead
            if site in own:
                found.update(_site_signs(site, depth, pointers, own_scene))
                if site.role not in roles_seen and site.clause.number:
                    roles_seen.add(site.role)
                    found.add(f"Ofirst {site.role}")
            else:
                lead -= 1000
                found.add(f"A{site.role} {site.clause in story.opening:d} {own_scene:d}")
                found.update(f"A{site.role} {pointer}" for pointer in pointers)
            if place.name not in best or lead > best[place.name][0]:
                best[place.name] = lead, mention
    for name, (lead, mention) in best.items():
        if lead > -500:
            signs[name].update(f"Rlead {step}" for step in (-60, -40, -20, 0, 20, 40, 60) if lead > step)
        if len(best) == 1:
            signs[name].add("Aonly community")
        if uses[name] > 1:
            signs[name].add(f"Anamed {min(uses[name], 3)}")
        if lead > 0 and mention.place:
            for outer in signs.keys() & mention.place.within:
                signs[outer].add("Nholds a scene")
                signs[name].add("Ninside another")
    parish_scene = any(site.role == "scene" and site.places[0].level == "parish" for site in own)
    unstated = [
        "U",
        f"Uparish {parish_scene:d} street {not _STREETS.isdisjoint(cues):d}",
        *[f"U{pointer}" for pointer in pointers],
        f"Uown scene {own_scene:d} {len(story.threads) > 1:d}",
    ]
    return Options(
        {None: unstated} | {name: list(found) for name, found in signs.items()},
        {name: mention for name, (_, mention) in best.items()},
    )


def _site_signs(site: Site, depth: int, pointers: set[str], own_scene: bool) -> Iterator[str]:
    clause, role = site.clause, site.role
    eventful = not EVENT.isdisjoint(clause.cues)
    yield f"R{role}"
    yield f"Ndepth {min(depth, 1)} {role == 'scene':d}"
    if clause.symbols[site.first + 1] == "MAINROAD" and depth == 0:
        yield "Bmain road"
    if clause.number == 0:
        yield f"Oheadline {role}"
    elif role in ("scene", "other"):
        yield f"O{role} {eventful:d} {is_background(clause) or clause.quoted:d}"
        yield from [f"O{role} with {cue}" for cue in clause.cues & _BESIDE]
        yield f"Bafter {clause.symbols[site.first - 1]}"
    if role != "scene":
        yield f"R{role} {own_scene:d}"
        yield f"O{role} {min(clause.number, 3)}"
        yield from [f"P{role} {pointer} {own_scene:d}" for pointer in pointers]
        if role == "home" and "ATHOME" in clause.cues and eventful:
            yield "Pat home"


def parish_options(story: Story, thread: Thread, road: Road | None) -> Options:
    signs: dict[str | None, set[str]] = {None: {"U"}}
    mentions: dict[str, Mention] = {}
    if road and road.parish:
        signs[road.parish] = {"Groad"}
    own = set(thread.clauses)
    for clause in dict.fromkeys(
        [*thread.clauses[:_SITES_COMPARED], *story.reading.clauses[:_SITES_COMPARED]]
    ):
        where = "own" if clause in own else "opening" if clause in story.opening else "elsewhere"
        for mention, source in _parish_evidence(story, clause):
            if mention.place and (parish := mention.place.parish):
                is_parish = mention.place.level == "parish"
                found = signs.setdefault(parish, set())
                found.update((f"G{source} {where}", f"G{source} {is_parish:d}", "Gagain" if found else "G"))
                if source == "scene" and where == "own" and is_parish:
                    mentions.setdefault(parish, mention)
    return Options({parish: list(found) for parish, found in signs.items()}, mentions)


def _parish_evidence(story: Story, clause: Clause) -> Iterator[tuple[Mention, str]]:
    for site in clause.sites:
        yield site.mentions[-1], site.role
    for mention in clause.rejected:
        if mention.place and not mention.abroad:
            after = _NAMED_AFTER.match(story.reading.document.text, mention.end, mention.end + 40)
            # With no Jamaican place in sight, "Falmouth District Court" may be anywhere.
            if mention.place.level == "parish" or (
                after and (story.reading.sites or "JAMAICA" in story.reading.cues)
            ):
                yield mention, f"name {after.lastindex if after else 0}"


def explain_scene(signs: Signs, mention: Mention, weights: Weights) -> tuple[Heuristic, ...]:
    return weights.explain(
        signs,
        {
            "R": ("ROLE", f"how {mention.text} is named: as a scene, a home, an agency or a dateline"),
            "O": ("ORDER", "where it is named, and beside what"),
            "B": ("BEFORE", "the words next to it"),
            "N": ("NESTING", "how small it is, and whether it lies in or around another scene"),
            "P": ("POINTER", "words such as “here” or “at his home” point to it"),
            "A": ("ARTICLE", "it is named elsewhere in the article"),
        },
    )


def explain_parish(signs: Signs, parish: str, weights: Weights) -> tuple[Heuristic, ...]:
    return weights.explain(
        signs,
        {"G": ("PARISH", f"no community is given as the scene, and the article's places point to {parish}")},
    )
