"""The places that articles name, incident or no incident. Every count is of articles, each counted once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from sqlalchemy import Row

from geoparser.document import Document
from geoparser.gazetteer.names import fold
from geoparser.records import Place, Precision, Span
from webapp.archive import counts
from webapp.archive.atlas import parish_of, place_of
from webapp.archive.citing import ARTICLES, citation, quote
from webapp.archive.database import Archive
from webapp.archive.facts import Array
from webapp.archive.reading import PlaceName, unpack
from webapp.archive.records import (
    Audience,
    Bucket,
    MentionTotals,
    Page,
    PlaceCount,
    Sighting,
    Step,
    UnlistedName,
)
from webapp.archive.rows import rows_where
from webapp.archive.selection import Selection, newest, select
from webapp.archive.tables.core import articles
from webapp.filters import PRECISIONS

EXAMPLES = 3  # sentences for each unlisted name


def totals(chosen: Selection) -> MentionTotals:
    article, place = chosen.mentioned
    precision = chosen.atlas.precision.take(place)
    finest = np.full(len(chosen.facts.articles["day"]), len(PRECISIONS), np.int8)
    np.minimum.at(finest, article, precision)
    values = counts.tally(finest, len(PRECISIONS) + 1)[:-1].tolist()
    return MentionTotals(sum(values), dict(zip(PRECISIONS, values, strict=True)))


def by_place(chosen: Selection) -> list[PlaceCount]:
    values = _articles_by(chosen, [chosen.atlas.drawn])
    return [
        PlaceCount(chosen.atlas.places[number], int(values[number]), {})
        for number in counts.largest_first(values)
    ]


def by_parish(chosen: Selection, precision: Precision | None = None) -> dict[str, int]:
    parish = chosen.atlas.parish
    if precision:
        parish = parish * (chosen.atlas.precision == PRECISIONS.index(precision))
    return counts.named_parishes(chosen, _articles_by(chosen, [parish]))


def by_community(chosen: Selection) -> dict[str, int]:
    return counts.by_id(chosen, _articles_by(chosen, chosen.atlas.rings))


def timeline(chosen: Selection, step: Step = "month") -> list[Bucket]:
    return counts.buckets(chosen, chosen.facts.articles["day"][_article_ids(chosen)], step)


def page(chosen: Selection, cursor: str | None = None, limit: int = 20) -> Page[Sighting]:
    """The articles behind the counts, newest first."""
    article_ids = _article_ids(chosen)
    ids, following = newest(article_ids, chosen.facts.articles["day"][article_ids], cursor, limit)
    allowed = chosen.allowed_places

    def wanted(place: Place) -> bool:
        return allowed is None or bool(allowed[chosen.atlas.number_of(place)])

    return Page(len(article_ids), [_best(chosen, row, wanted) for row in _rows(chosen, ids)], following)


def of_article(archive: Archive, article_id: int, audience: Audience = "visitor") -> list[Sighting]:
    """Each place that an article names, once. Visitors get nothing of a sensitive article."""
    chosen = select(archive, audience=audience)
    if not 0 < article_id < len(chosen.veiled_articles):
        return []
    rows = [row for row in _rows(chosen, [article_id]) if not _veiled(chosen, row)]
    firsts = {each.place: each for row in rows for each in reversed(list(_sightings(chosen, row)))}
    return sorted(firsts.values(), key=lambda each: each.mention.start if each.mention else 0)


def unlisted(
    archive: Archive, audience: Audience = "visitor", limit: int = 50, offset: int = 0
) -> Page[UnlistedName]:
    """The names that the gazetteer lacks, commonest first. `next` is the offset of the following page."""
    chosen = select(archive, audience=audience)
    facts = chosen.facts
    visible = ~chosen.veiled_articles.take(facts.mention_article)
    uses = counts.tally(facts.mention_place[visible], len(facts.place_names))

    def rank() -> list[list[int]]:
        spellings = defaultdict(list)
        for code in counts.largest_first(uses):
            if facts.place_names[code].place_id is None:
                spellings[fold(facts.place_names[code].name)].append(code)
        by_code = uses.tolist()
        return sorted(spellings.values(), key=lambda codes: -sum(by_code[code] for code in codes))

    ranked = facts.remember(("unlisted", audience), rank)
    shown = ranked[offset : offset + limit]
    line_of = np.full(len(uses), -1, np.int32)
    for line, codes in enumerate(shown):
        line_of[codes] = line
    lines = line_of.take(facts.mention_place)
    keep = visible & (lines >= 0)
    lines, article_ids = lines[keep], facts.mention_article[keep]
    items = [
        _unlisted_name(chosen, codes, uses, np.unique(article_ids[lines == line]))
        for line, codes in enumerate(shown)
    ]
    return Page(len(ranked), items, str(offset + limit) if offset + limit < len(ranked) else None)


def _unlisted_name(chosen: Selection, codes: Sequence[int], uses: Array, article_ids: Array) -> UnlistedName:
    parishes: Counter[str] = Counter()
    parents: Counter[Place] = Counter()
    for code in codes:
        place = place_of(chosen.facts.place_names[code], chosen.gazetteer)
        if place.parish:
            parishes[place.parish] += int(uses[code])
        if place.within and place.parent:
            parents[chosen.gazetteer.places[place.parent]] += int(uses[code])
    name = chosen.facts.place_names[codes[0]].name
    ids, _ = newest(article_ids, chosen.facts.articles["day"][article_ids], None, EXAMPLES)
    rows = [row for row in _rows(chosen, ids) if not _veiled(chosen, row)]
    examples = tuple(_best(chosen, row, lambda place: fold(place.name) == fold(name)) for row in rows)
    parent = max(parents, key=parents.__getitem__, default=None)
    return UnlistedName(name, len(article_ids), dict(parishes.most_common()), parent, examples)


def _article_ids(chosen: Selection) -> Array:
    named = np.zeros(len(chosen.facts.articles["day"]), bool)
    named[chosen.mentioned.article] = True
    return np.flatnonzero(named)


def _articles_by(chosen: Selection, groupings: Sequence[Array]) -> Array:
    """How many articles each place has. A grouping maps each place to the one it counts toward."""
    article, place = chosen.mentioned
    pairs = []
    for grouping in groupings:
        toward = grouping.take(place)
        counted = toward > 0
        pairs.append(article[counted].astype(np.int64) << 32 | toward[counted])
    keys = np.concatenate(pairs)
    keys.sort(kind="stable")  # the quickest on what is nearly in order
    distinct = keys[np.diff(keys, prepend=0) > 0]
    return counts.tally(distinct & 0xFFFFFFFF, len(chosen.atlas.places))


def _rows(chosen: Selection, ids: Sequence[int]) -> list[Row[*tuple[Any, ...]]]:
    with chosen.archive.read() as connection:
        rows = {row.article_id: row for row in rows_where(connection, ARTICLES, articles.c.id, ids)}
    return [rows[article_id] for article_id in ids if article_id in rows]


def _veiled(chosen: Selection, row: Row[*tuple[Any, ...]]) -> bool:
    # The row may be newer than the selection.
    return chosen.audience != "editor" and bool(row.sensitive or chosen.veiled_articles[row.article_id])


def _sightings(chosen: Selection, row: Row[*tuple[Any, ...]]) -> Iterator[Sighting]:
    veiled = _veiled(chosen, row)
    cited, document = citation(row, veiled), Document.of(row.text)
    for mention in unpack(row.findings).mentions:
        if mention.accepted and mention.place and not mention.abroad:
            place = place_of(PlaceName.of(mention.place, chosen.gazetteer), chosen.gazetteer)
            if veiled:
                yield Sighting(cited, parish_of(place, chosen.gazetteer), None, None)
            else:
                sentence = quote(
                    row.text, document.sentence_at(mention.start), Span(mention.start, mention.end)
                )
                yield Sighting(cited, place, sentence, mention)


def _best(chosen: Selection, row: Row[*tuple[Any, ...]], wanted: Callable[[Place], bool]) -> Sighting:
    """The first of the most exact among the wanted places, from the body rather than the headline."""

    def rank(sighting: Sighting) -> tuple[int, bool]:
        in_headline = sighting.quote is not None and sighting.quote.text == row.headline
        return PRECISIONS.index(sighting.place.precision if sighting.place else "none"), in_headline

    found = (each for each in _sightings(chosen, row) if each.place and wanted(each.place))
    return min(found, key=rank, default=Sighting(citation(row, _veiled(chosen, row)), None, None, None))
