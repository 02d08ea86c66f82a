"""The default method. Its score is the sum of its explanation's points, ten to a unit of log odds."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import orjson

from geoparser.gazetteer.wikipedia import rules
from geoparser.gazetteer.wikipedia.bayes import Bayes
from geoparser.gazetteer.wikipedia.clues import Clue, clues_in
from geoparser.gazetteer.wikipedia.nouns import FOLDER, definition_of
from geoparser.gazetteer.wikipedia.page import Page
from geoparser.records import Heuristic

WEIGHTS = FOLDER / "weights.json"
_WORDS_SHOWN = 3
_RULED_OUT = -100
_ADMINISTRATIVE = {"parish", "parishes", "county", "counties", "constituency", "constituencies", "country"}


class Model(NamedTuple):
    weights: dict[str, dict[str, float]]  # points, by clue and feature
    bayes: Bayes

    @classmethod
    def load(cls, path: Path) -> "Model":
        stored = orjson.loads(path.read_bytes())
        return cls(stored["weights"], Bayes(**stored["bayes"]))


class Verdict(NamedTuple):
    heuristics: tuple[Heuristic, ...]
    objection: str | None  # why it is not a community, if it is not

    @property
    def score(self) -> int:
        return sum(heuristic.points for heuristic in self.heuristics)

    @property
    def is_place(self) -> bool:
        return self.score >= 0

    @property
    def is_community(self) -> bool:
        return self.objection is None


@cache
def default_model() -> Model:
    return Model.load(WEIGHTS)


def judge(page: Page, model: Model | None = None) -> Verdict:
    if ruling := rules.by_form(page):  # such a page often opens by defining a place
        return Verdict((Heuristic("FORM", _RULED_OUT, ruling.reason),), f"{ruling.reason}.")
    weights, bayes = model or default_model()
    lines = (_weighed(clue, weights.get(clue.code, {})) for clue in clues_in(page, bayes))
    verdict = Verdict(tuple(line for line in lines if line.points), "It is not about a place.")
    return verdict._replace(objection=_objection(page)) if verdict.is_place else verdict


def _weighed(clue: Clue, weights: dict[str, float]) -> Heuristic:
    points = {feature: size * weights.get(feature, 0) for feature, size in clue.features.items()}
    total = round(sum(points.values()))
    if clue.reason:
        return Heuristic(clue.code, total, clue.reason)
    telling = sorted(
        (word for word in points if points[word] * total > 0), key=lambda word: -abs(points[word])
    )
    shown = ", ".join(f"'{word}'" for word in telling[:_WORDS_SHOWN])
    return Heuristic(clue.code, total, f"Its first sentence has {shown}")


def _objection(page: Page) -> str | None:
    """The first sentence decides. Where it is as vague as "an area", the infobox or a category may."""
    definition = definition_of(page.first_sentence)
    kinds = {noun.kind for noun in definition.nouns}
    if "settlement" in kinds:
        return "It is no longer lived in." if definition.former else None
    infobox = rules.by_templates(page)
    filed = any(noun.kind == "settlement" for noun in rules.place_categories(page).values())
    for word, kind in definition.nouns:
        if word in _ADMINISTRATIVE or kind == "natural" or (kind == "structure" and not filed):
            return f"It is defined by '{word}', which is no community."
    if definition.former:
        return "It is no longer lived in."
    if infobox and infobox.kind in ("natural", "structure", "other"):
        return f"{infobox.reason}."
    if filed or (infobox and infobox.kind == "settlement"):
        return None
    return "Nothing in it says that it is a community."
