"""The listed places, the names that the news uses and the gazetteer lacks, and what has been added."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

from flask import Blueprint, render_template, request, url_for

from geoparser.gazetteer.entries import tidy
from geoparser.gazetteer.search import MAX_QUERY_LENGTH, search
from webapp.archive import additions, mentions, proposals
from webapp.views import context
from webapp.views.parameters import choice, single, whole_number

blueprint = Blueprint("browsing", __name__)

PLACES_A_PAGE, NAMES_A_PAGE = 50, 20
T = TypeVar("T")


@blueprint.get("")
def places() -> str:
    gazetteer, words = context.gazetteer(), tidy(request.args.get("q", "")[:MAX_QUERY_LENGTH])
    parish = gazetteer.parish(name[:MAX_QUERY_LENGTH]) if (name := single("parish")) else None
    unpinned = choice("show", "all", "unpinned") == "unpinned"
    if words:
        found = search(gazetteer, words, limit=len(gazetteer.places))
    else:
        found = sorted(gazetteer.places.values(), key=lambda place: (place.name.casefold(), place.id))
    found = [place for place in found if not (unpinned and place.lat is not None)]
    by_parish = Counter(place.parish for place in found)
    found = [place for place in found if not parish or place.parish == parish.name]
    return render_template(
        "gazetteer/places.html",
        words=words,
        parish=parish,
        unpinned=unpinned,
        parishes=sorted(gazetteer.parishes.values(), key=lambda place: place.name),
        by_parish=by_parish,
        gazetteer=gazetteer,
        **_paged(found, PLACES_A_PAGE),
    )


@blueprint.get("/unlisted")
def unlisted() -> str:
    archive, page = context.archive(), _page()
    found = mentions.unlisted(archive, context.audience(), NAMES_A_PAGE, (page - 1) * NAMES_A_PAGE)
    names = found.items
    if archive.is_sample:  # which is never read again with the real archive's additions
        listed = context.gazetteer().named
        names = [it for it in names if not any(place.parish in it.parishes for place in listed(it.name))]
    with context.site().archive.read() as connection:
        proposed = proposals.for_names(connection, [name.name for name in names])
    return render_template(
        "gazetteer/unlisted.html",
        items=names,
        total=found.total,
        proposed=proposed,
        credit=(proposals.SOURCE, proposals.LICENCE),
        **_links(page, bool(found.next)),
    )


@blueprint.get("/proposals")
def proposed() -> str:
    show = choice("show", "waiting", "dismissed")
    with context.site().archive.read() as connection:
        found = (proposals.waiting if show == "waiting" else proposals.dismissed)(connection)
    credit = (proposals.SOURCE, proposals.LICENCE)
    return render_template(
        "gazetteer/proposals.html", show=show, credit=credit, **_paged(found, NAMES_A_PAGE)
    )


@blueprint.get("/additions")
def added() -> str:
    with context.site().archive.read() as connection:
        found = additions.listed(connection)
    return render_template("gazetteer/additions.html", **_paged(found, PLACES_A_PAGE))


def _page() -> int:
    return whole_number("page", 1, 1_000_000)


def _paged(everything: Sequence[T], size: int) -> dict[str, Any]:
    page = _page()
    items = everything[(page - 1) * size : page * size]
    return {"items": items, "total": len(everything), **_links(page, page * size < len(everything))}


def _links(page: int, more: bool) -> dict[str, str | None]:
    def address(number: int) -> str:
        kept: dict[str, Any] = {name: request.args.get(name) or None for name in ("q", "parish", "show")}
        return url_for(request.endpoint or "", page=number, **kept)

    return {"previous": address(page - 1) if page > 1 else None, "next": address(page + 1) if more else None}
