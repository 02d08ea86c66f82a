"""Places and planned imports in plain words, for the command line."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from geoparser.gazetteer import Gazetteer
from geoparser.records import Place

if TYPE_CHECKING:
    from webapp.gazetteer.importing import Plan

_EXAMPLES = 4
_OUTLINES = {
    "parishes": "parish boundaries, to replace the present ones",
    "communities": "community outlines",
}


def describe(place: Place, gazetteer: Gazetteer) -> str:
    title = ", ".join(outer.name for outer in (place, *gazetteer.enclosing(place)))
    if place.level == "parish":
        where = "no pin"
    elif place.lat is not None:
        where = f"{place.lat}, {place.lon}{' (coarse)' * place.coarse}"
    elif place.drawn_at:
        where = f"no point; drawn at {gazetteer.places[place.drawn_at].name}"
    else:
        where = "no point"
    aliases = f" (also {', '.join(place.aliases)})" if place.aliases else ""
    return f"{title}{aliases}\n    {place.level} | {where} | {place.source} | {place.id}"


def preview(plan: "Plan") -> Iterator[str]:
    content = plan.content
    yield f"{content.source} (licence: {content.licence})"
    coarse = [place for place in plan.places["new"] + plan.places["located"] if place.coarse]
    for places, words in (
        (plan.places["new"], "new"),
        (plan.places["located"], "listed without a point, which they gain"),
        (coarse, "of these marked as coarse"),
        (plan.places["known"], "listed already, and merged"),
    ):
        if places:
            examples = ", ".join(place.name for place in places[:_EXAMPLES])
            yield f"{len(places):>7,} {words}: {examples}{', ...' * (len(places) > _EXAMPLES)}"
    for layer, title, features in content.outlines:
        own = f"areas in the layer {title!r}, to filter and shade by"
        yield f"{len(features):>7,} {_OUTLINES.get(layer, own)}"
    if plan.passed_over:
        yield f"{plan.passed_over:>7,} passed over: not current Jamaican communities"
    if plan.replaces:
        yield f"It replaces addition {plan.replaces.id} ({plan.replaces.summary})."
    elif plan.same_source:
        earlier = plan.same_source.id
        yield f"Addition {earlier} has the same source, and stays. To replace it, use --replace {earlier}."
    for left_out, heading in ((False, "Check"), (True, "Left out")):
        if notes := [note for note in plan.notes if note.left_out == left_out]:
            yield f"{heading} ({len(notes):,}):"
            notes.sort(key=lambda note: re.sub(r"\d+", lambda number: number[0].zfill(12), note.label))
            yield from (f"  {note}" for note in notes)
