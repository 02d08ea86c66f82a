"""Get more out of few labelled articles, by reading each in several ways."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from zlib import crc32

from geoparser.document import Document
from geoparser.evaluation.corpus import folds_by_story
from geoparser.gazetteer import Gazetteer, names
from geoparser.mentions.news.candidates import Candidate, candidates
from geoparser.mentions.news.setting import Setting
from geoparser.mentions.news.spans import capitalised
from geoparser.mentions.news.words import lexicon
from geoparser.records import Json, Place, Span

_SPARSE_WEIGHT = 0.4
_RECASED_WEIGHT = 0.3
_RECASINGS: dict[int, Callable[[str], str]] = {0: capitalised, 1: str.upper}
_RECASING_LOTS = 8
_EXCERPT_WEIGHT = 0.6
_NO_PLACE_WEIGHT = 2.0  # a false pin from foreign news is worse than a missed one


class Reading(NamedTuple):
    article: Json
    candidates: list[Candidate]
    fold: int
    weight: float
    gazetteer: Gazetteer

    @property
    def setting(self) -> Setting:
        return self.candidates[0].setting


def readings_of(articles: list[Json], gazetteer: Gazetteer, folds: int) -> Iterator[Reading]:
    """Each article as it is; with lesser places struck out, to teach how unlisted names appear; recased;
    and as a lone sentence, such as people paste."""
    sparse = Gazetteer(place for place in gazetteer.places.values() if _survives(place))
    for article, fold in zip(articles, folds_by_story(articles, folds), strict=True):
        document = Document.of(article["text"], None, article.get("title"))
        weight = article["weight"] * (1 if article["mentions"] else _NO_PLACE_WEIGHT)
        if found := candidates(document, gazetteer):
            yield Reading(article, found, fold, weight, gazetteer)
        # Reading every article in every way would take too long, so the text's checksum deals them out.
        lot = crc32(document.text.encode(errors="replace"))
        # Other news seldom names an unlisted place, and must not seem to.
        lesser = sparse if article["incidents"] else gazetteer
        if lesser is sparse and lot % 5 < 2 and (found := candidates(document, sparse)):
            yield Reading(article, found, fold, _SPARSE_WEIGHT, sparse)
        # Some outlets print whole stories in capitals or Title Case.
        recased = _RECASINGS.get(lot % _RECASING_LOTS)
        text = recased(document.text) if recased and article["mentions"] else ""
        if len(text) == len(document.text) and (found := candidates(Document.of(text), gazetteer)):
            yield Reading(article, found, fold, _RECASED_WEIGHT, gazetteer)
        number = lot % min(len(document.sentences), 3)
        excerpt = _excerpt(article, document.sentences[number])
        known = lesser if number == 1 else gazetteer
        found = candidates(Document.of(excerpt["text"]), known)
        # Cut from foreign news, "a stabbing in Falmouth" cannot be told from ours, and teaches nothing.
        if found and (excerpt["mentions"] or (not article["mentions"] and found[0].setting.names_abroad)):
            yield Reading(excerpt, found, fold, _EXCERPT_WEIGHT, known)


def _survives(place: Place) -> bool:
    if names.fold(place.name) in lexicon().foreign:
        return True  # struck out, it would teach that foreign towns are often ours
    return place.prominence == 3 or (place.lat is not None and crc32(place.name.encode()) % 2 == 0)


def _excerpt(article: Json, sentence: Span) -> Json:
    start, end = sentence
    spans = {
        field: [
            {"start": span["start"] - start, "end": span["end"] - start}
            for span in article[field]
            if start <= span["start"] and span["end"] <= end
        ]
        for field in ("mentions", "ignore")
    }
    return {"text": article["text"][start:end], "abroad": article["abroad"], **spans}
