"""Why a community is an incident's scene, in words."""

from geoparser.document import Document
from geoparser.incidents.model import Signs, Weights, lines
from geoparser.incidents.quoting import what_precedes
from geoparser.incidents.scenes import POINTERS, Scenes, Use, is_more_exact
from geoparser.records import Heuristic

_WORDED_AS = {
    "scene": "is worded as where something happened",
    "home": "is worded as someone's home",
    "agency": "is worded as an agency's seat",
    "dateline": "is the dateline",
    "other": "is named only in passing",
}


def explain_scene(scenes: Scenes, name: str, document: Document, weights: Weights) -> tuple[Heuristic, ...]:
    use, signs = scenes.best[name], scenes.options[name]
    site, points = use.site, weights.by_heading(signs)
    told = f"a passage that {'tells' if site.clause.eventful else 'does not tell'} of the event"
    pointers = " and ".join([words for cue, words in POINTERS.items() if cue in scenes.pointers])
    heuristics = lines(
        points,
        {
            "R": ("ROLE", f"{use.mention.text} {_WORDED_AS[site.role]}"),
            "O": ("ORDER", f"Named in {told if site.clause.number else 'the headline'}"),
            "B": ("BEFORE", f"{'Its address' if use.depth else 'It'} {what_precedes(site, document)}"),
            "N": ("NESTING", _why_nesting(use, signs, points.get("N", 0))),
            "E": ("PARISH", _why_parish(signs, points.get("E", 0))),
            "P": ("POINTER", f"The event is said to have happened {pointers or 'at a home'}"),
            "A": ("ARTICLE", _why_article(scenes, use)),
        },
    )
    if (inner := scenes.innermost(name)) is not use:
        how = "is a lesser place named with the hour" if is_more_exact(inner, use) else "lies within it"
        heuristics += (Heuristic("INNER", 0, f"{inner.mention.text} {how}, and is the more exact"),)
    return heuristics


def _why_nesting(use: Use, signs: Signs, points: int) -> str:
    if "Nholds a scene" in signs:
        return "It holds a smaller scene"
    if use.mention.near:
        return "The event is put near it, not in it"
    place = use.place
    if points < 0:
        return "Places of its size and standing are less often the scene"
    return f"It is a {place.level}" + (f" within {place.within[0]}" if place.within else "")


def _why_parish(signs: Signs, points: int) -> str:
    if "Eanother parish" in signs:
        return "The report puts the event in another parish"
    _, same, others = next(sign for sign in signs if sign.startswith("Eshare")).split()
    if others == "0":
        return "The article's places point to no other parish"
    if same != "0" and points > 0:
        return "Other names share its parish"
    return "The article also names places in another parish"


def _why_article(scenes: Scenes, use: Use) -> str:
    if not use.own:
        return "It is named outside this incident's own sentences"
    rivals = len({it.site.places[0].name for it in scenes.best.values()} - {use.site.places[0].name})
    company = f"one of {rivals + 1} addresses in the article" if rivals else "the article's only address"
    return f"It scores {use.mention.score} as a place name, and is {company}"
