"""The heuristics that weigh a name by how the article's other names have scored."""

from bisect import bisect
from collections.abc import Sequence

from geoparser.mentions.engine import Rule
from geoparser.mentions.news.candidates import FOREIGN_LIST, Candidate, is_list_link
from geoparser.mentions.news.heuristics import PASS_MARK
from geoparser.mentions.news.words import lexicon

_BANDS = (10, 30, 50, 70, 90)  # a neighbour's own score, from hopeless to certain


def setting(candidate: Candidate) -> Sequence[str]:
    return [*candidate.setting.cues(candidate.name), *_surroundings(candidate)]


def why_setting(candidate: Candidate, points: int) -> str | None:
    cues = candidate.setting.cues(candidate.name)
    if "placed abroad" in cues:
        return "The article puts this name in another country"
    if cues[0] == "placed in Jamaica":
        return "The article says that this place is in Jamaica"
    if points < 0 and candidate.name.key in candidate.setting.signs["twinned name"]:
        land = candidate.setting.twinned[candidate.name.key]
        return f"‘{land}’ points to a land abroad that has a place of this name"
    if cues[0] != "at home":
        return (
            "Little in the article points to Jamaica"
            if cues[0] == "in doubt"
            else "The article reads as news from abroad"
        )
    if not points:
        return None
    if _has_surroundings(candidate):
        return _why_surroundings(candidate, points)
    return f"Articles like this one {'often' if points > 0 else 'seldom'} name small places"


def echo(candidate: Candidate) -> Sequence[str]:
    if candidate.shortens:
        return (f"short form, {candidate.name.status}",)
    if candidate.echo is None:
        return (f"only the headline, {candidate.name.status}",) if _is_only_headlined(candidate) else ()
    band = bisect(_BANDS, candidate.echo)
    if candidate.name.joined:
        return (f"joined {band}",)
    cues = (f"{candidate.name.status} {band}", f"{candidate.run.style} {band}")
    if candidate.run.start < candidate.document.headline_end:
        return (*cues, f"headline {candidate.name.status} {band}")
    return cues


def _is_only_headlined(candidate: Candidate) -> bool:
    run = candidate.run
    return (
        run.style == "title" and run.start < candidate.document.headline_end and candidate.setting.length > 0
    )


def why_echo(candidate: Candidate, points: int) -> str | None:
    if points and candidate.shortens:
        return "The article also gives this name in a longer form"
    if not points:
        return None
    if candidate.echo is None:
        return "Only the headline has it as a name of its own"
    if (points > 0) != (candidate.echo >= PASS_MARK):
        return "The article uses this name more than once"
    return f"Elsewhere in the article this name is {'also ' * (points > 0)}{_used_as(candidate.echo)}"


def company(candidate: Candidate) -> Sequence[str]:
    name = candidate.name
    cues = [
        f"{name.status} {'listed with' if is_list_link(link) else 'linked to'} {bisect(_BANDS, other.score)}"
        for link, other in candidate.neighbours
    ]
    if name.joined:
        return cues
    if name.status == "listed":
        parish, others = candidate.setting.neighbours_of(name)
        cues.append(f"doubtful {name.doubtful}, its parish named {parish}, with {min(others, 2)}")
        if name.foreign and not parish and max(place.prominence for place in name.places) < 3:
            fame, abroad = name.key in lexicon().familiar_abroad, min(candidate.setting.named_abroad, 2)
            cues.append(f"a namesake, famous {fame}, with {min(others, 1)}, {abroad} abroad")
    if listing := candidate.run.listing:
        quarters = 4 * (listing.passed - (candidate.score >= PASS_MARK)) // listing.length
        cues.append(f"{name.status} in a list, {quarters} quarters places, long {listing.length > 4}")
    if candidate.teams:
        cues.append(f"{name.status} {name.landmark}, among {min(candidate.teams, 3)} teams")
    if candidate.failed:
        cues.append(f"{name.status}, {min(candidate.failed, 3)} failed, {min(candidate.at_home, 2)} passed")
    if teams := candidate.setting.teams:
        located = candidate.before[0][1] in ("locative", "of")
        others = min(len(teams) - (name.key in teams), 4)
        cues.append(f"{name.status} {name.landmark}, article of {others} teams, {located}")
    if name.doubtful:
        sort = "namesake" if name.foreign else "name"
        cues.append(f"{name.status} {sort}, {min(candidate.at_home, 2)} at home")
        if candidate.abroad:
            cues.append(f"{name.status} {sort}, others abroad")
    return cues


def why_company(candidate: Candidate, points: int) -> str | None:
    if not points:
        return None
    for _, other in candidate.neighbours:
        if (other.score >= PASS_MARK) == (points > 0):
            return f"Stands with ‘{other.text}’, which is {_used_as(other.score)}"
    if points > 0 and candidate.name.status == "listed":
        parish, others = candidate.setting.neighbours_of(candidate.name)
        if parish or others:
            return f"The article also names {'its parish' if parish else 'another place in its parish'}"
    if points < 0 and candidate.abroad:
        return "Its sentence names a place abroad"
    if points < 0 and candidate.setting.teams:
        return f"{'Its sentence' if candidate.teams else 'The article'} names teams or schools"
    if points < 0 and candidate.failed:
        return "Its sentence has other place names that are not used as places"
    if points < 0:
        return "The article's other names give it little support"
    if candidate.at_home:
        return "Its sentence names another Jamaican place"
    return "None of the article's other names counts against it"


def _has_surroundings(candidate: Candidate) -> bool:
    name, setting = candidate.name, candidate.setting
    return setting.named_abroad > 0 and not name.joined and name.key not in setting.placed_at_home


def _surroundings(candidate: Candidate) -> Sequence[str]:
    name, setting = candidate.name, candidate.setting
    if not _has_surroundings(candidate):
        return ()
    if candidate.run.leads_to == FOREIGN_LIST:  # its neighbours are its equals, and do not say where it is
        return (f"{name.status} in a list of places abroad",)
    main = bool(name.places) and name.places[0].prominence == 3
    sort, before, after = (
        f"{name.status} {bool(name.foreign)} {main}",
        candidate.anchor_before,
        candidate.anchor_after,
    )
    return (
        f"{sort}, after {before}",
        f"{sort}, before {after}",
        f"{sort}, between {before[0]} and {after[0]}",
        f"{sort}, {setting.named_abroad} abroad to {setting.named_at_home}",
    )


def _why_surroundings(candidate: Candidate, points: int) -> str:
    if candidate.run.leads_to == FOREIGN_LIST:
        return "It is listed with places abroad"
    nearest = {candidate.anchor_before[0], candidate.anchor_after[0]}
    if points < 0 and "abroad" in nearest:
        return "The nearest place named is abroad"
    if points > 0 and "home" in nearest:
        return "The article names places abroad, but the nearest to this one is in Jamaica"
    if points > 0:
        return "The article names places abroad, but does not tie this one to them"
    return "The article also names places abroad"


def _used_as(score: int) -> str:
    return "used as a place" if score >= PASS_MARK else "not clearly a Jamaican place"


CONTEXT_RULES: tuple[Rule[Candidate], ...] = (
    Rule("SETTING", "Set in Jamaica or abroad", setting, why_setting),
    Rule("ECHO", "The same name elsewhere", echo, why_echo),
    Rule("COMPANY", "Listed with other places", company, why_company),
)
