"""An import is planned first, so that it can be previewed, and then stored."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from geoparser.errors import InputError
from geoparser.gazetteer.entries import Note
from geoparser.gazetteer.merging import Merger, Verdict
from geoparser.gazetteer.shapes import Outlines
from geoparser.records import Place
from webapp.archive import additions
from webapp.archive.additions import Addition, Content, OutlineSet
from webapp.archive.database import Archive
from webapp.archive.ingest import reprocess
from webapp.gazetteer import changes, polygons
from webapp.gazetteer.changes import Outcome, Reread
from webapp.gazetteer.dataset import Dataset


class Plan(NamedTuple):
    content: Content
    places: dict[Verdict, list[Place]]
    notes: list[Note]
    passed_over: int
    replaces: Addition | None
    same_as: Addition | None  # an earlier import of the very same data
    same_source: Addition | None  # or of another version of it


def merger_for(connection: Connection, source: str, without: Addition | None = None) -> Merger:
    gazetteer = (
        additions.gazetteer_without(connection, without.id) if without else additions.gazetteer_of(connection)
    )
    parishes, communities = (additions.outlines_of(connection, layer) for layer in additions.BOUNDARIES)
    return Merger(gazetteer, parishes, communities, source)


def plan(archive: Archive, dataset: Dataset, replace: int | None = None) -> Plan:
    """What importing would do. Nothing is changed."""
    digest = dataset.digest()
    with archive.read() as connection:
        earlier = additions.listed(connection)
        same_as = next((addition for addition in earlier if addition.digest == digest), None)
        same_source = next((addition for addition in earlier if addition.source == dataset.source), None)
        replaces = None if replace is None else additions.find(connection, replace)
        merger = merger_for(connection, dataset.source, replaces)
    merger.notes += dataset.notes
    outline_sets = _outline_sets(dataset, merger)
    merger.add_all(dataset.entries)
    by_verdict: dict[Verdict, list[Place]] = {"new": [], "located": [], "known": []}
    for key, place in merger.places.items():
        by_verdict[merger.verdicts[key]].append(place)
    places = list(merger.places.values())
    summary = _summary(len(places), outline_sets)
    content = Content(dataset.origin, dataset.source, dataset.licence, summary, digest, places, outline_sets)
    return Plan(content, by_verdict, merger.notes, dataset.passed_over, replaces, same_as, same_source)


def _outline_sets(dataset: Dataset, merger: Merger) -> list[OutlineSet]:
    by_layer: dict[str, OutlineSet] = {}
    for given in dataset.layers:
        layer = polygons.usable(given, merger.notes)
        if not layer.shapes:
            continue
        kind = polygons.kind_of(layer, merger.gazetteer)
        if kind == "areas":
            found = polygons.areas(layer)
        elif kind == "communities":
            found = polygons.communities(layer, merger)
        elif better := polygons.parishes(layer, merger.parishes, merger.notes):
            found = better
            old, merger.parishes = merger.parishes, Outlines({**merger.parishes.features, **found.features})
            merger.notes += polygons.displaced(merger.gazetteer, merger.parishes, old)
        else:
            continue
        if found.features:
            features = {**by_layer.get(found.layer, found).features, **found.features}
            by_layer[found.layer] = found._replace(features=features)
    return list(by_layer.values())


def _summary(places: int, outline_sets: Sequence[OutlineSet]) -> str:
    words = {"parishes": "parish outline", "communities": "community outline"}
    counts = Counter({"place": places})
    for layer, _, features in outline_sets:
        counts[words.get(layer, "area")] += len(features)
    return ", ".join(f"{count:,} {word}{'s' * (count != 1)}" for word, count in counts.items() if count)


def store(
    archive: Archive, planned: Plan, author: str | None = None, *, reread: Reread = reprocess
) -> Outcome:
    if planned.same_as and not planned.replaces:
        return Outcome(planned.same_as, 0)
    if not planned.content.summary:
        raise InputError(f"Nothing in {planned.content.source} can be imported.")

    def write(connection: Connection) -> Addition:
        if planned.replaces:
            additions.remove(connection, planned.replaces.id)
        return additions.add(connection, planned.content, author)

    return changes.make(archive, write, reread)


def apply(archive: Archive, dataset: Dataset, author: str | None = None) -> Outcome:
    """Import without a preview."""
    return store(archive, plan(archive, dataset), author)
