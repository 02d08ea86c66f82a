"""Changing an archive's gazetteer, then reading again just the articles that the change may touch."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from sqlalchemy import Connection

from geoparser.gazetteer import fold
from geoparser.gazetteer.layers import differences
from geoparser.records import Place
from webapp.archive import additions, ingest, search
from webapp.archive.additions import Addition
from webapp.archive.database import Archive

Reread = Callable[[Archive, set[int]], object]
_LIKENESS = 80  # looser than any misspelling that the parser forgives


class Outcome(NamedTuple):
    addition: Addition
    articles: int  # how many were read again
    place: Place | None = None


def make(
    archive: Archive, change: Callable[[Connection], Addition], reread: Reread = ingest.reprocess
) -> Outcome:
    """If this is stopped after the change is stored, `yaadmap reprocess` finishes the articles."""
    with archive.write() as connection:
        before = additions.gazetteer_of(connection)
        addition = change(connection)
        changed = differences(before, additions.gazetteer_of(connection))
    affected = affected_articles(archive, changed)
    reread(archive, affected)
    return Outcome(addition, len(affected))


def affected_articles(archive: Archive, changed: list[Place]) -> set[int]:
    """Those that spell one of these places' names, were placed there, or have an unlisted name like one."""
    if not changed or archive.is_empty():
        return set()
    names = {name for place in changed for name in (place.name, *place.aliases)}
    keys, ids = list(set(map(fold, names))), {place.id for place in changed}
    with archive.read() as connection:
        naming = search.articles_naming(connection, names)
    facts = archive.facts.current()
    touched = np.array(
        [
            named.place_id in ids
            if named.place_id
            else process.extractOne(fold(named.name), keys, scorer=fuzz.ratio, score_cutoff=_LIKENESS)
            is not None
            for named in facts.place_names
        ]
    )
    return naming | set(facts.mention_article[touched[facts.mention_place]].tolist())
