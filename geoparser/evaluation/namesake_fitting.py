"""Fit the choice among namesakes, on the labelled places that the text gives no address."""

from collections.abc import Iterable
from functools import partial

from geoparser.evaluation.readings import Reading
from geoparser.geography import area
from geoparser.incidents.model import Weights
from geoparser.incidents.regression import Choice, learn
from geoparser.mentions.news.candidates import Candidate
from geoparser.mentions.news.namesakes import Option
from geoparser.mentions.news.resolution import Resolver
from geoparser.records import Json

_STIFFNESS = 1.5
_PRIORS = {
    "known 2": 20,
    "known 3": 60,
    "listed, pointed to True True": 20,
    "the only parish True": 20,
    "listed, in turn False True": -30,
    "a lesser namesake where the case is handled": 30,
    "handled there, the first place True": 70,
    "a namesake in the section's parish": 110,
    "a namesake, or none, in the report's only parish": 50,
    "the headline's parish, for the first place": 50,
    "last parish scene": 15,
    "last parish heading": 25,
    "parish before": 15,
    "parish scene": 20,
    "parish police": 30,
    "parish court": 20,
    "town police": 30,
    "town hospital": 15,
    "parish home": -10,
    "parish desk": -30,
    "parish national": -30,
}


def fit_namesakes(readings: Iterable[Reading]) -> Weights:
    choices: list[Choice] = []

    def teach(labels: dict[int, Json], weight: float, name: Candidate, options: list[Option]) -> list[int]:
        parish = labels[name.start]["parish"]
        right = [area(it.parish) == area(parish) for it in options]
        right = right if any(right) else [it.parish is None for it in options]
        choices.append(Choice([it.signs for it in options], right, weight))
        return list(map(int, right))

    for article, found, _, weight, gazetteer in readings:
        spans = {(it["start"], it["end"]): it for it in article["mentions"]}
        accepted = [it for it in found if (it.start, it.end) in spans]
        if accepted and "parish" in article["mentions"][0]:  # a lone sentence's labels have none
            labels, runs = {it.start: spans[it.start, it.end] for it in accepted}, {it.run for it in accepted}
            shown = [it for it in found if (it.start, it.end) in spans or it.run not in runs]
            Resolver(accepted, shown, gazetteer, partial(teach, labels, weight)).choices()
    return learn(choices, _STIFFNESS, _PRIORS)
