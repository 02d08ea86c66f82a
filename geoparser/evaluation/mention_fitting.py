"""Fit profile `news` by logistic regression. Ten points are one unit of log-odds."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import diags, hstack
from sklearn.linear_model import LogisticRegression

from geoparser.errors import InputError
from geoparser.evaluation.figures import is_ignored
from geoparser.evaluation.matrices import matrix_of
from geoparser.evaluation.namesake_fitting import fit_namesakes
from geoparser.evaluation.parallel import side_by_side
from geoparser.evaluation.readings import Reading, readings_of
from geoparser.gazetteer import Gazetteer, embedded
from geoparser.mentions.engine import Rule
from geoparser.mentions.news.candidates import Candidate
from geoparser.mentions.news.context import CONTEXT_RULES
from geoparser.mentions.news.heuristics import LOCAL_RULES, PASS_MARK
from geoparser.mentions.news.namesakes import NAMESAKE
from geoparser.mentions.news.relations import relate
from geoparser.mentions.news.setting import COUNTRY
from geoparser.profile import Profile
from geoparser.records import Json

_POINTS_PER_LOGIT = 10
_FOLDS = 3
_FLEXIBILITY = 2  # scikit-learn's C
_LOCAL_FLEXIBILITY = 4
# Cues with many more uses than this overlap, and fit noise between them, so they are held back by a power.
_COMMON, _LOCAL_RESTRAINT = 100, 0.25
_COUNTRY_FLEXIBILITY = 0.5
_SMALLEST_CUE = 0.5  # points; the many cues worth less change no decision
# Points that are set, not fitted. Context is not learnt from foreign news, which would teach the first six.
# The rest have too few examples, such as "Mayor of Falmouth Collen Grey", "the Black River overflowed",
# "in Tamarind Reech, St Elizabeth" and "a section known as Gulf".
_SET = {
    "SETTING:at home": 0,
    "SETTING:in doubt": -24,
    "SETTING:abroad": -200,
    "SETTING:placed abroad": -25,
    "SETTING:placed in Jamaica": 20,
    "BEFORE:a foreign place of": -70,
    "BEFORE:an office, then its holder": 45,
    "AFTER:a river itself": -50,
    "AFTER:a product": -70,
    "AFTER:a full address": 20,
    "AFTER:said to be a place": 40,
    "AFTER:said to be no place": -60,
    "AFTER:someone's home": 25,
    "BEFORE:a person's other name": -70,
    "WORDING:a full name": -20,
    "BEFORE:called, a place True": 20,
    "ECHO:short form, unlisted": 18,
}
_WORD_SCALE = 0.6  # holds an article's ordinary words to less weight than its names
_FEWEST_USES = 5
_INTERCEPT = "intercept"
_FEWEST_OF_EACH = 5
_OWN_SCORE = "own score"
Logits = dict[str, float]


class _Regression:
    """A cue's `scale` is how free it is to stray from no weight at all."""

    def __init__(
        self,
        rows: list[list[str]],
        scales: Logits,
        labels: list[int],
        readings: list[Reading],
        flexibility: float,
        own_scores: list[float] | None = None,
    ) -> None:
        self.flexibility = flexibility
        self.labels = np.array(labels)
        self.folds = np.array([reading.fold for reading in readings])
        self.weights = np.array([reading.weight for reading in readings])
        if any(
            (self.labels[self.folds != fold] == label).sum() < _FEWEST_OF_EACH
            for fold in range(_FOLDS)
            for label in (0, 1)
        ):
            raise InputError(
                "Fitting needs more labelled articles, some with Jamaican places and some marked `abroad`. "
                "Name the training files in data/corpus of YaadMap's source along with your own."
            )
        self.scales = dict(sorted(scales.items()))
        self.matrix = matrix_of(rows, list(self.scales)) @ diags(list(self.scales.values()))
        if own_scores:
            self.scales[_OWN_SCORE] = 1
            self.matrix = hstack([self.matrix, np.array([own_scores]).T], format="csr")

    def _fitted(self, chosen: NDArray[np.bool_]) -> LogisticRegression:
        model = LogisticRegression(C=self.flexibility, solver="newton-cg", tol=2e-5)
        return model.fit(self.matrix[chosen], self.labels[chosen], self.weights[chosen])

    def logits(self) -> Logits:
        """Each cue's log-odds."""
        model = self._fitted(self.labels >= 0)
        weights = zip(self.scales.items(), model.coef_[0].tolist(), strict=True)
        logits = {cue: weight * scale for (cue, scale), weight in weights}
        return logits | {_INTERCEPT: model.intercept_[0]}

    def held_out(self) -> list[float]:
        """Each case's log-odds with its fold held out, for the next stage to learn from."""
        logits = np.zeros(len(self.labels))
        folds = [self.folds == fold for fold in range(_FOLDS)]
        models = side_by_side(self._fitted, [(self.labels >= 0) & ~inside for inside in folds])
        for inside, model in zip(folds, models, strict=True):
            logits[inside] = model.decision_function(self.matrix[inside])
        return list(map(float, logits))


def fit_mentions(articles: list[Json], gazetteer: Gazetteer | None = None) -> Profile:
    """Three stages: is each name a place; is the article Jamaican; and do the other names agree."""
    readings = list(readings_of(articles, gazetteer or embedded(), _FOLDS))
    # Context is learnt from Jamaican articles alone: abroad, the best of contexts is no place of ours.
    foreign = [it for it in readings if it.article["abroad"]]
    readings = [it for it in readings if not it.article["abroad"]]
    found = [(reading, candidate) for reading in readings for candidate in reading.candidates]
    labels = [_label(candidate, reading.article) for reading, candidate in found]
    sources = [reading for reading, _ in found]

    rows = [_cues(LOCAL_RULES, candidate) for _, candidate in found]
    regression = _Regression(rows, _scales(rows, _LOCAL_RESTRAINT), labels, sources, _LOCAL_FLEXIBILITY)
    local, held_out = regression.logits(), regression.held_out()
    for (_, candidate), logit in zip(found, held_out, strict=True):
        candidate.score = round(PASS_MARK + logit * _POINTS_PER_LOGIT)
    for candidate in (candidate for reading in foreign for candidate in reading.candidates):
        logit = local[_INTERCEPT] + sum(local.get(cue, 0) for cue in _cues(LOCAL_RULES, candidate))
        candidate.score = round(PASS_MARK + logit * _POINTS_PER_LOGIT)
    for reading in readings + foreign:
        relate(reading.candidates)
    logits = _fit_country(readings + foreign)

    rows = [_cues(CONTEXT_RULES, candidate) for _, candidate in found]
    context = _Regression(rows, _scales(rows, 0), labels, sources, _FLEXIBILITY, held_out).logits()
    scale = context.pop(_OWN_SCORE)
    start = local.pop(_INTERCEPT) + context.pop(_INTERCEPT) / scale + PASS_MARK / _POINTS_PER_LOGIT
    logits |= local | {cue: logit / scale for cue, logit in context.items()}
    logits["START:any"] += start
    return _profile(
        logits | {cue: points / _POINTS_PER_LOGIT for cue, points in _SET.items()}, fit_namesakes(readings)
    )


def _fit_country(readings: list[Reading]) -> Logits:
    # A Jamaican article whose names only look like places says nothing of how foreign news reads.
    readings = [
        it for it in readings if it.setting.names_places and (it.article["mentions"] or it.article["abroad"])
    ]
    cues = [list(set(reading.setting.country_cues())) for reading in readings]
    labels = [int(bool(it.article["mentions"])) for it in readings]
    abroad, home = (
        Counter(cue for its, label in zip(cues, labels, strict=True) if label == side for cue in its)
        for side in (0, 1)
    )
    # Foreign articles are few, so a cue is left freer the more one-sided it is.
    balance = abroad.total() / max(home.total(), 1)
    scales = {
        cue: abs(math.log(balance * (home[cue] + 1) / (abroad[cue] + 0.3) or 1))
        * (_WORD_SCALE if cue.isalpha() else 1)
        for cue, uses in (home + abroad).items()
        if uses >= _FEWEST_USES
    }
    logits = _Regression(cues, scales, labels, readings, _COUNTRY_FLEXIBILITY).logits()
    start = logits.pop(_INTERCEPT)
    logits = {f"{COUNTRY}:{cue}": logit for cue, logit in logits.items()}
    logits[f"{COUNTRY}:any article"] = logits.get(f"{COUNTRY}:any article", 0) + start
    return logits


def _label(candidate: Candidate, article: Json) -> int:
    """1 for a place, 0 for none, -1 where the labels leave it open and we have no policy of our own."""
    if any((it["start"], it["end"]) == (candidate.start, candidate.end) for it in article["mentions"]):
        return 1
    if not is_ignored(article, candidate.start, candidate.end):
        return 0
    following = candidate.after[0][1]
    if following in ("police", "division", "direction"):
        return 0
    if (following == "main" or candidate.after[0][0] in ("housing", "scheme")) and not candidate.name.joined:
        return 1
    if candidate.name.status == "parish" and following == "number":
        return 1
    return -1 if candidate.name.places or candidate.text == candidate.run_text else 0


def _cues(rules: Sequence[Rule[Candidate]], candidate: Candidate) -> list[str]:
    return [f"{rule.code}:{cue}" for rule in rules for cue in rule.cues(candidate)]


def _scales(rows: list[list[str]], restraint: float) -> Logits:
    uses = Counter(chain.from_iterable(rows))
    return {cue: (1 + n / _COMMON) ** -restraint for cue, n in uses.items() if n > 1 and cue not in _SET}


def _profile(logits: dict[str, float], namesakes: Mapping[str, int]) -> Profile:
    cues: dict[str, dict[str, float]] = {rule.code: {} for rule in LOCAL_RULES + CONTEXT_RULES}
    weights = dict.fromkeys(cues, 1.0)
    cues |= {COUNTRY: {}, NAMESAKE: dict(namesakes)}
    for name, logit in sorted(logits.items()):
        code, _, cue = name.partition(":")
        if abs(points := round(float(logit) * _POINTS_PER_LOGIT, 1)) >= _SMALLEST_CUE:
            cues[code][cue] = points
    return Profile("news", "news", PASS_MARK, weights, cues)
