"""The community in which a thread's incident happened, if the text gives one."""

from collections.abc import Iterator
from typing import NamedTuple

from geoparser.geography import area
from geoparser.incidents.clauses import BLOWS, Clause, Site, cues_of
from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import CASUALTY, EVENT, STREETS, TYPE_CUES, topic_of
from geoparser.incidents.model import Signs, steps
from geoparser.incidents.story import Story, Thread
from geoparser.records import IncidentType, Mention, Place

POINTERS = {
    "ATHOME": "at home",
    "HERE": "‘here’",
    "THERE": "‘in the community’",
    "CAPITAL": "in the capital",
}
_POINTING_TO = {
    "home": cue_set("ATHOME THERE HERE HOUSE FIRE STEAL LIVESTOCK RESIDENT"),
    "agency": cue_set("THERE CAPITAL"),
    "dateline": cue_set("HERE THERE CAPITAL"),
}
_POINTING = frozenset(POINTERS) | {"HOUSE"}
_DEEDS = frozenset().union(*TYPE_CUES.values())
_OCCASIONS = cue_set("MOURN VISIT ARREST")
_RECALLING = cue_set("who for BECAUSE")
_ACCUSING = cue_set("CHARGE ARREST VERDICT")
_STREET_NAMES = (" Street", " Avenue", " Road", " Drive", " Boulevard", " Crescent", " Terrace")
_LEADS = (-60, -30, 0, 20, 40, 60)
_PLACED_STEPS = range(-60, 61, 15)
_NAME_SCORES = (55, 60, 70, 80, 100)
_NOT_PLACED = -70  # points
_PASSING = -20  # and for a place that is only named in passing
_SURELY_A_PLACE = 70  # and for a name such as New Road, which is more often a street's
_COMPARED = 40  # sites or threads; keeps a very long article linear


class Use(NamedTuple):
    """One naming of a community."""

    own: bool  # in the thread's own clauses
    lead: int
    site: Site
    depth: int  # 0 for the site's innermost name
    place: Place

    @property
    def mention(self) -> Mention:
        return self.site.mentions[self.depth]


class Scenes:
    """The communities that might be a thread's scene, by name. In `options`, None is "not stated"."""

    def __init__(self, story: Story, thread: Thread, kind: IncidentType) -> None:
        self._story, self._thread, self._kind = story, thread, kind
        own = [site for clause in thread.clauses for site in clause.sites][:_COMPARED]
        others = (
            [site for site in story.reading.sites[:_COMPARED] if site not in own] if story.threads[1:] else []
        )
        self._uses: dict[str, list[Use]] = {}
        self.best: dict[str, Use] = {}
        for n, site in enumerate(own + others):
            for depth, place in enumerate(site.places[:6]):
                if place.level != "parish" and not _is_a_street(place, site.mentions[depth]):
                    use = Use(n < len(own), site.scene_lead, site, depth, place)
                    self._uses.setdefault(place.name, []).append(use)
                    if use[:2] > self.best.setdefault(place.name, use)[:2]:
                        self.best[place.name] = use
        self._scenes = {name for name, use in self.best.items() if use.own and use.site.role == "scene"}
        told = [clause for clause in thread.told if clause.eventful or "CLOCK" in clause.cues]
        cues = cues_of(told)
        self.pointers = POINTERS.keys() & cues
        self._pointing_words = (
            set() if self._scenes else {it.words[at] for it in told for at in it.positions(_POINTING)}
        )
        self.options: dict[str | None, Signs] = {None: _unstated_signs(own, told, cues, kind)}
        parishes = _parishes_given(own)
        holders = {outer for name in self._scenes for outer in self.best[name].place.within}
        choices = min(len({use.site.places[0].name for use in self.best.values()}), 3)
        self._areas = [
            (it.places[0].name, area(it.places[-1].parish)) for it in story.reading.sites[:_COMPARED]
        ]
        roles_seen = set()
        for name, use in self.best.items():
            role, uses = use.site.role, self._uses[name][:8]
            placed = max([it.site.placed for it in uses if it.own == use.own])
            if placed < _NOT_PLACED or not self._may_be_the_scene(uses):
                continue
            signs = self.options[name] = (
                self._own_signs(name, use) if use.own else self._other_signs(name, use)
            )
            signs += (
                f"R{role} {kind}",
                f"A{role} of {choices} {bool(self._scenes)}",
                f"N{use.place.level} {role == 'scene'}",
                f"N{bool(use.place.id)} {use.place.prominence} {use.mention.near}",
                *[f"P{role} {words}" for words in self._pointing_words],
                *steps(f"Rplaced {use.own}", placed, _PLACED_STEPS),
                *steps("Anamed", len(uses), (1, 2, 3)),
                *steps("Ascore", max([it.mention.score for it in uses]), _NAME_SCORES),
                self._parish_company(use.place),
            )
            if use.own and role not in roles_seen:
                roles_seen.add(role)
                signs.append(f"Ofirst {role}")
            if parishes and use.place.parish and area(use.place.parish) not in parishes:
                signs.append("Eanother parish")
            if name in self._scenes and len(self._scenes) > 1:
                timed = any("CLOCK" in it.site.clause.cues for it in uses)
                signs.append(f"Nrivals {min(use.place.prominence, 2)} {timed}")
            if role == "home" and (person := use.site.person):
                signs += self._resident_signs(person, use.own)
            if name in holders:
                signs.append("Nholds a scene")
            if not self._scenes.isdisjoint(use.place.within):
                signs.append(f"Ninside a scene {role}")

    def _resident_signs(self, person: str, own: bool) -> Signs:
        """A home is likelier the scene if it is the victim's, and he is the one said to be at home."""
        about = [it for it in self._thread.told if person in self._story.facts[it].people]
        cues = cues_of(about)
        standing = "accused" if cues & _ACCUSING else "victim" if cues & CASUALTY else bool(about)
        return [
            f"A{standing}'s {own} {bool(self._scenes)}",
            *[f"P{cue} of the same person {bool(self._scenes)}" for cue in cues & _POINTING],
        ]

    def _parish_company(self, place: Place) -> str:
        """How many of the article's other places lie in this one's parish, and how many do not."""
        others = [where for name, where in self._areas if name != place.name]
        same = others.count(area(place.parish))
        return f"Eshare {min(same, 2)} {min(len(others) - same, 2)}"

    def _may_be_the_scene(self, uses: list[Use]) -> bool:
        """A home, an agency's seat or a dateline is the scene only if the text points back to it."""
        return any(
            use.site.role in ("scene", "other")
            or not _POINTING_TO[use.site.role].isdisjoint(self._thread.cues)
            for use in uses
            if not (
                _is_in_the_subject(use.site)
                or use.site.is_a_ward
                or use.site.is_a_platform
                or use.site.is_denied
                or use.site.holds_a_funeral
            )
        )

    def _own_signs(self, name: str, best: Use) -> Signs:
        uses, role = self._uses[name], best.site.role
        return [
            *{sign for use in uses[:6] if use.own for sign in _use_signs(use, self._kind)},
            *steps("Rlead", best.lead, _LEADS),
            f"R{role}",
            f"R{role} {bool(self._scenes)}",
            f"A{role} named {min(len(uses), 3)} {len(self._uses) == 1}",
            *[f"P{role} {pointer}" for pointer in self.pointers if not self._scenes],
        ]

    def _other_signs(self, name: str, use: Use) -> Signs:
        threads = self._story.threads[:_COMPARED]
        taken = any(name in other.facts.scenes for other in threads if other is not self._thread)
        role, opening = use.site.role, use.site.clause in self._story.opening
        signs = [f"A{role} {opening}", f"Aelsewhere {taken} {bool(self._scenes)}"]
        if not self._scenes:
            signs += [f"Pelsewhere {pointer} {role == 'home'}" for pointer in self.pointers]
            lead_in = self._thread.lead_in
            if role == "scene" and lead_in and 0 <= lead_in.number - use.site.clause.number <= 1:
                has_sites = any(clause.sites for clause in self._thread.clauses)
                signs.append(f"Ajust before {has_sites or 'MEANWHILE' in self._thread.cues}")
            if opening:
                signs.append(f"Aopening {role == 'scene'} {taken}")
        return signs

    def innermost(self, name: str) -> Use:
        """A community inside the named one that the event is also put in, or else the named one."""
        for use in self.best.values():
            if use.own and name in use.place.within:
                clause, role = use.site.clause, use.site.role
                told = clause.eventful or "CLOCK" in clause.cues
                if (
                    role == "scene"
                    or "ATHOME" in clause.cues
                    or (role == "other" and told and use.site.placed > _PASSING)
                ):
                    return use
        best = self.best[name]
        for use in self._uses[name]:  # "Paradise, Norwood" names the inner place first
            first = self.best.get(use.site.places[0].name)
            ours = use.own or (use.site.clause in self._story.opening and not self._scenes - {name})
            if use.depth and first and (use is best or (ours and use.site.role == "scene")):
                return first
        return next((use for use in self.best.values() if is_more_exact(use, best)), best)


def is_more_exact(use: Use, known: Use) -> bool:
    """Reports open with a place that readers know, and give the district with the hour."""
    place, site = use.place, use.site
    return (
        use.own
        and site.role == "scene"
        and "CLOCK" in site.clause.cues
        and place.prominence < known.place.prominence
        and area(place.parish) == area(known.place.parish)
        and not (use.depth or place.within or known.place.within)
    )


def _is_a_street(place: Place, mention: Mention) -> bool:
    return not place.id and place.name.endswith(_STREET_NAMES) and mention.score < _SURELY_A_PLACE


def _is_in_the_subject(site: Site) -> bool:
    """As Norwood is in "a man wanted for murder in Norwood was shot dead in Mandeville"."""
    clause = site.clause
    if site is clause.sites[-1]:
        return False
    return clause.blow_follows(site.last)


def _parishes_given(sites: list[Site]) -> set[str | None]:
    """The parish that the report itself gives the event, or else its dateline's."""
    named = {
        area(it.places[0].parish) for it in sites if it.role == "scene" and it.places[0].level == "parish"
    }
    return named or {
        area(it.places[-1].parish) for it in sites[:3] if it.role == "dateline" and it.places[1:]
    }


def _unstated_signs(sites: list[Site], told: list[Clause], cues: frozenset[str], kind: IncidentType) -> Signs:
    """What speaks for the text's giving only a street or a parish."""
    parishes = [site for site in sites if site.places[0].level == "parish"]
    parish = any(site.role == "scene" for site in parishes)
    signs = {"U", f"U{kind}", f"Uparish {parish} street {not STREETS.isdisjoint(cues)}"}
    for site in [site for site in parishes if site.clause.number and site.clause in told][:3]:
        symbols = site.clause.symbols
        after_a_street = not STREETS.isdisjoint(symbols[site.first - 3 : site.first])
        signs.add(f"Uparish {site.role} after street {after_a_street}")
        signs.add(f"Uparish {site.role} {symbols[site.last + 1]}")
        signs.add(f"Uparish {site.role} {site.places[0].name == 'Kingston'}")
    if timed := next((clause for clause in told if "CLOCK" in clause.cues), None):
        placed = any(site.places[0].level != "parish" for site in timed.sites)
        signs.add(f"Utimed {placed} {not STREETS.isdisjoint(timed.cues)}")
    return list(signs)


def _agreement(clause: Clause, kind: IncidentType) -> str:
    if not clause.kinds:
        return "none"
    return "same" if kind == clause.kinds[0] else "also" if kind in clause.kinds else f"other {kind}"


def _is_another_deeds(site: Site, kind: IncidentType) -> bool:
    """As Ewarton is, for the murder, in "a car stolen in Ewarton was used in a murder in Linstead"."""
    symbols = site.clause.symbols
    deed = next(filter(EVENT.__contains__, reversed(symbols[: site.first])), None)
    own = TYPE_CUES[kind] | (BLOWS if kind == "murder" else frozenset())
    return deed not in own and deed in _DEEDS and not own.isdisjoint(symbols[site.last :])


def _is_before_a_recalled_event(site: Site) -> bool:
    """As Negril is in "a man was held in Negril for the murder of a nurse"."""
    clause = site.clause
    event = clause.first_of(_DEEDS)
    between = clause.symbols[site.last : event]
    return not _OCCASIONS.isdisjoint(clause.symbols[:event]) and not _RECALLING.isdisjoint(between)


def _use_signs(use: Use, kind: IncidentType) -> Iterator[str]:
    site = use.site
    clause, role = site.clause, site.role
    yield f"Ndepth {min(use.depth, 1)} {role == 'scene'}"
    if clause.symbols[site.first + 1] == "MAINROAD" and use.depth == 0:
        yield "Bmain road"
    if clause.number == 0:
        yield f"Oheadline {role}"
    elif role in ("scene", "other"):
        yield f"O{role} {clause.eventful} {clause.background or clause.quoted}"
        yield f"Bafter {clause.symbols[site.first - 1]}"
        yield f"Bdeed {site.deed} {topic_of(kind)}"
        yield f"Otype {_agreement(clause, kind)} {role}"
        if clause.kinds[1:] and clause.sites[1:] and _is_another_deeds(site, kind):
            yield "Banother deed's"
        if clause.follows_wanted_for(site.first):
            yield f"Owanted for {kind in clause.kinds}"
        if _is_before_a_recalled_event(site):
            yield "Orecalls the event"
        if "FUTURE" in clause.symbols[: site.first]:
            yield "Ostill to come"
    elif role == "home" and "ATHOME" in clause.cues and clause.eventful:
        yield "Pat home"
