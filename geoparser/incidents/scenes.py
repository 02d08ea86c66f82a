"""Where a thread's incident happened: a community if the text gives one, else a parish, else nowhere."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from geoparser.incidents.cues import cue_set
from geoparser.incidents.details import Road
from geoparser.incidents.kinds import EVENT, cues_of, is_background, topic_of
from geoparser.incidents.model import Signs, Weights
from geoparser.incidents.reading import Clause, Site
from geoparser.incidents.threads import Story, Thread
from geoparser.records import Heuristic, IncidentType, Mention

_POINTERS = cue_set("ATHOME HERE THERE CAPITAL")
_BESIDE = cue_set(
    "CLOCK ARREST LONGAGO RECENTLY HAPPENED REACH LEAVE SAY TRAVEL VIOLENCE WEEKDAY YESTERDAY RESIDENT"
)
_TELLING = EVENT | {"CLOCK"}
_STREETS = cue_set("STREET MAINROAD")
_NAMED_AFTER = re.compile(
    r" (?:\w+ ){0,2}?(?:(police|division|cib|fire)|(hospital|health)|(court|circuit)|(road|main|highway|bypass)|(high|primary|school|college|market))|( \d)",
    re.IGNORECASE,
)
_SITES_COMPARED = 40


class _Use(NamedTuple):
    own: bool  # in the thread's own clauses
    lead: int
    site: Site
    depth: int  # 0 for the site's first, innermost name


class Options(NamedTuple):
    signs: dict[str | None, Signs]  # by name; None stands for "not stated"
    mentions: dict[str, Mention]
    inner: dict[str, str]  # for a place, one inside it that the event is also put in


def scene_options(story: Story, thread: Thread, kind: IncidentType) -> Options:
    own = [site for clause in thread.clauses for site in clause.sites][:_SITES_COMPARED]
    cues = cues_of(thread.clauses)
    pointers = _POINTERS & cues_of([it for it in thread.clauses if not _TELLING.isdisjoint(it.cues)])
    taken = {
        name
        for other in story.threads[:_SITES_COMPARED]
        if other is not thread
        for name in other.facts.scenes
    }
    others = [site for site in story.reading.sites[:_SITES_COMPARED] if site not in own]
    uses: dict[str, list[_Use]] = {}
    for site in own + others:
        for depth, place in enumerate(site.places):
            if place.level != "parish":
                uses.setdefault(place.name, []).append(_Use(site in own, site.scene_lead, site, depth))
    best = {name: max(its, key=lambda use: use[:2]) for name, its in uses.items()}
    scenes = [name for name, use in best.items() if use.own and use.site.role == "scene"]
    parish_scene = any([site.role == "scene" and site.places[0].level == "parish" for site in own])
    signs: dict[str | None, Signs] = {
        None: [
            "U",
            f"Uparish {parish_scene:d} street {not _STREETS.isdisjoint(cues):d}",
            f"U{topic_of(kind)}",
        ]
    }
    firsts = {use.site.role: name for name, use in reversed(best.items()) if use.own}
    inner: dict[str, str] = {}
    for name, use in best.items():
        role, place = use.site.role, use.site.places[use.depth]
        if not use.own:
            found = {
                f"A{role} {use.site.clause in story.opening:d}",
                f"Aelsewhere {name in taken:d} {bool(scenes):d}",
            }
            if not scenes and name not in taken and use.site.clause in story.opening:
                found.add(f"Aunclaimed {role == 'scene':d}")
            found.update([f"A{pointer} {role == 'home':d}" for pointer in pointers])
        else:
            found = {sign for it in uses[name][:6] if it.own for sign in _use_signs(it, kind)}
            found.update([f"Rlead {step}" for step in (-60, -30, 0, 20, 40, 60) if use.lead > step])
            found.update(
                (
                    f"R{role}",
                    f"R{role} {bool(scenes):d}",
                    f"A{role} named {min(len(uses[name]), 3)} {len(uses) == 1:d}",
                )
            )
            if firsts[role] == name:
                found.add(f"Ofirst {role}")
            if not scenes:
                found.update([f"P{role} {pointer}" for pointer in pointers])
        found.add(f"N{place.level} {role == 'scene':d}")
        if not set(scenes).isdisjoint(place.within):
            found.add(f"Ninside a scene {role}")
        if (
            place.within
            and use.own
            and (
                use.site.role == "scene"
                or "ATHOME" in use.site.clause.cues
                or not _TELLING.isdisjoint(use.site.clause.cues)
                and role == "other"
            )
        ):
            for outer in place.within:
                inner.setdefault(outer, name)
        if any([name in best[scene].site.places[best[scene].depth].within for scene in scenes]):
            found.add("Nholds a scene")
        signs[name] = list(found)
    return Options(signs, {name: use.site.mentions[use.depth] for name, use in best.items()}, inner)


def _use_signs(use: _Use, kind: IncidentType) -> Iterator[str]:
    site = use.site
    clause, role = site.clause, site.role
    eventful = not EVENT.isdisjoint(clause.cues)
    yield f"Ndepth {min(use.depth, 1)} {role == 'scene':d}"
    if clause.symbols[site.first + 1] == "MAINROAD" and use.depth == 0:
        yield "Bmain road"
    if clause.number == 0:
        yield f"Oheadline {role}"
    elif role in ("scene", "other"):
        yield f"O{role} {eventful:d} {is_background(clause) or clause.quoted:d}"
        yield from [f"Owith {cue}" for cue in clause.cues & _BESIDE]
        yield f"Bafter {clause.symbols[site.first - 1]}"
        yield f"Bdeed {site.deed} {topic_of(kind)}"
    elif role == "home" and "ATHOME" in clause.cues and eventful:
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
    return Options({parish: list(found) for parish, found in signs.items()}, mentions, {})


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
