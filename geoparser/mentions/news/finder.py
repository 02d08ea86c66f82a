"""Score every candidate, keep the best reading of each phrase, and say which place each one is."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from geoparser.document import Document
from geoparser.gazetteer import Gazetteer
from geoparser.mentions.engine import Method, Scorer
from geoparser.mentions.news.candidates import Candidate, candidates, release
from geoparser.mentions.news.context import CONTEXT_RULES
from geoparser.mentions.news.heuristics import LOCAL_RULES
from geoparser.mentions.news.namesakes import NAMESAKE
from geoparser.mentions.news.relations import relate
from geoparser.mentions.news.resolution import resolve
from geoparser.mentions.news.setting import COUNTRY
from geoparser.mentions.news.spans import capitalised
from geoparser.profile import Profile, load_profile
from geoparser.records import Mention
from geoparser.stages import Staged

_NEAR_MISS = 12  # an unlisted name further below the pass mark is most likely a person's, and is not reported
_HOPELESS = 50  # and one this far below it by itself is not worth weighing in context
_NEAR_WORDS = frozenset({"near", "outside"})
_NEAR_BEFORE_OF = frozenset({"north", "south", "east", "west", "outside", "outskirts", "vicinity"})


@lru_cache(maxsize=8)
def _scorers(profile: Profile) -> tuple[Scorer[Candidate], Scorer[Candidate], Scorer[Candidate]]:
    return (
        Scorer(LOCAL_RULES, profile),
        Scorer(CONTEXT_RULES, profile),
        Scorer(LOCAL_RULES + CONTEXT_RULES, profile),
    )


def _namesake_values(profile: Profile) -> Mapping[str, float]:
    """A profile with no such table uses the built-in one."""
    return (profile if NAMESAKE in profile.cues else load_profile("news")).values(NAMESAKE)


def best_readings(found: list[Candidate], pass_mark: int) -> list[Candidate]:
    """Of overlapping candidates, the one that scored best; a listed name if none passed."""
    kept: list[Candidate] = []
    for candidate in found:
        rivals = candidate.run.candidates
        if len(rivals) == 1:
            kept.append(candidate)
        elif candidate is rivals[0]:
            chosen: list[Candidate] = []
            for rival in sorted(
                rivals, key=lambda it: (it.score < pass_mark and not it.name.places, -it.score)
            ):
                if all(rival.end <= other.start or other.end <= rival.start for other in chosen):
                    chosen.append(rival)
            kept += sorted(chosen, key=lambda it: it.start)
    return kept


def finding(document: Document, gazetteer: Gazetteer, profile: Profile) -> Staged[list[Mention]]:
    local, context, both = _scorers(profile)
    typed = document.text
    # Typed in haste: read it as a headline, where capitals say nothing either.
    if typed[document.headline_end :].islower():
        document = replace(document, text=capitalised(typed))
    found = candidates(document, gazetteer)
    yield
    for candidate in found:
        candidate.points = local.points(candidate)
        candidate.score = sum(candidate.points)
    yield
    relate(found)
    if found:
        found[0].setting.judge(profile.values(COUNTRY))
    mark = profile.pass_mark
    weighed = [it for it in found if it.name.places or it.score > mark - _HOPELESS or _is_abroad(it)]
    for candidate in weighed:
        candidate.points += context.points(candidate)
    for candidate in weighed:
        candidate.score = sum(candidate.points)
    shown = [it for it in best_readings(found, mark) if _worth_showing(it, mark)]
    yield
    choices = resolve(shown, mark, gazetteer, _namesake_values(profile))
    yield
    mentions = [
        Mention(
            it.start,
            it.end,
            typed[it.start : it.end],
            it.score >= mark,
            it.score,
            tuple(both.explain(it, it.points)),
            *choice,
            _is_near(it),
            it.score < mark and _is_abroad(it),
        )
        for it, choice in zip(shown, choices, strict=True)
    ]
    release(found)
    return mentions


def _worth_showing(candidate: Candidate, pass_mark: int) -> bool:
    name = candidate.name
    if name.places or candidate.score >= pass_mark:
        return True
    if name.key in candidate.setting.people or name.sort == "person":
        return False
    return candidate.score >= pass_mark - _NEAR_MISS or _is_abroad(candidate)


def _is_abroad(candidate: Candidate) -> bool:
    name, setting = candidate.name, candidate.setting
    if name.key in setting.people:
        return name.status == "parish" and setting.is_abroad
    if name.joined:
        return bool(name.places) and setting.is_abroad
    if name.key in setting.placed_abroad or name.sort in ("foreign country", "foreign state"):
        return True
    if name.places:
        return setting.is_abroad
    return name.sort in ("foreign city", "foreign town") and candidate.before[0][1] in (
        "locative",
        "of",
        "break",
    )


def _is_near(candidate: Candidate) -> bool:
    (word, _), (second, _) = candidate.before[:2]
    return (
        word in _NEAR_WORDS
        or (word == "of" and second in _NEAR_BEFORE_OF)
        or (second, word) == ("close", "to")
    )


METHOD = Method(LOCAL_RULES + CONTEXT_RULES, finding)
