"""Fit profile `news` by logistic regression. Ten points are one unit of log-odds."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from geoparser.document import Document
from geoparser.errors import InputError
from geoparser.evaluation.corpus import folds_by_story
from geoparser.gazetteer import Gazetteer, embedded
from geoparser.mentions.engine import Rule
from geoparser.mentions.news.candidates import Candidate, candidates
from geoparser.mentions.news.finder import relate
from geoparser.mentions.news.heuristics import CONTEXT_RULES, LOCAL_RULES, PASS_MARK
from geoparser.profile import Profile
from geoparser.records import Json

_POINTS_PER_LOGIT = 10
_FOLDS = 5
_FLEXIBILITY = 2.0  # scikit-learn's C
_SMALLEST_CUE = 0.3  # points; the many cues worth less change no decision
_FEWEST_OF_EACH = 20
_OWN_SCORE = "own score"
Row = dict[str, float]


def fit(articles: list[Json], gazetteer: Gazetteer | None = None) -> Profile:
    gazetteer = gazetteer or embedded()
    by_article = [candidates(Document.of(it["text"], None, it.get("title")), gazetteer) for it in articles]
    found = [candidate for article in by_article for candidate in article]
    labels = np.array(
        [_label(it, article) for article, its in zip(articles, by_article, strict=True) for it in its]
    )
    folds = np.repeat(folds_by_story(articles, _FOLDS), [len(its) for its in by_article])
    known = labels >= 0
    if (
        min((labels[folds != fold] == label).sum() for fold in range(_FOLDS) for label in (0, 1))
        < _FEWEST_OF_EACH
    ):
        raise InputError(
            f"Fitting needs more articles: at least {_FEWEST_OF_EACH} places and as many other names."
        )

    local = DictVectorizer()
    matrix = _matrix(local, (_row(LOCAL_RULES, it) for it in found))
    # The second stage must see scores as they are on unseen text, so these come from held-out folds.
    held_out = np.zeros(len(found))
    for fold in set(folds):
        training = known & (folds != fold)
        held_out[folds == fold] = _regress(matrix[training], labels[training]).decision_function(
            matrix[folds == fold]
        )
    for candidate, logit in zip(found, held_out, strict=True):
        candidate.score = round(PASS_MARK + logit * _POINTS_PER_LOGIT)
    for its in by_article:
        relate(its)

    context = DictVectorizer()
    rows = (_row(CONTEXT_RULES, it) | {_OWN_SCORE: logit} for it, logit in zip(found, held_out, strict=True))
    second = _regress(_matrix(context, rows)[known], labels[known])
    first = _regress(matrix[known], labels[known])

    context_logits = dict(zip(context.feature_names_, second.coef_[0], strict=True))
    scale = context_logits.pop(_OWN_SCORE)
    logits = dict(zip(local.feature_names_, first.coef_[0], strict=True))
    logits |= {cue: logit / scale for cue, logit in context_logits.items()}
    logits["START:any"] += first.intercept_[0] + second.intercept_[0] / scale + PASS_MARK / _POINTS_PER_LOGIT
    return _profile(logits)


def _label(candidate: Candidate, article: Json) -> int:
    """1 for a place, 0 for none, -1 where the labels leave it open and we have no policy of our own."""
    if any((it["start"], it["end"]) == (candidate.start, candidate.end) for it in article["mentions"]):
        return 1
    if not any(it["start"] < candidate.end and candidate.start < it["end"] for it in article["ignore"]):
        return 0
    following = candidate.after[0][1]
    if following in ("police", "division", "direction"):
        return 0
    if following == "main" and not candidate.name.joined:
        return 1
    if candidate.name.status == "parish" and following == "number":
        return 1
    return -1 if candidate.name.places or candidate.text == candidate.run_text else 0


def _row(rules: Sequence[Rule[Candidate]], candidate: Candidate) -> Row:
    row: Row = {}
    for rule in rules:
        for cue in rule.cues(candidate):
            row[f"{rule.code}:{cue}"] = row.get(f"{rule.code}:{cue}", 0) + 1
    return row


def _matrix(vectorizer: DictVectorizer, rows: Iterable[Row]) -> NDArray[np.float64]:
    matrix: NDArray[np.float64] = vectorizer.fit_transform(rows)
    return matrix


def _regress(matrix: NDArray[np.float64], labels: NDArray[np.int_]) -> LogisticRegression:
    return LogisticRegression(C=_FLEXIBILITY, solver="newton-cg", tol=1e-6).fit(matrix, labels)


def _profile(logits: dict[str, float]) -> Profile:
    cues: dict[str, dict[str, float]] = {rule.code: {} for rule in LOCAL_RULES + CONTEXT_RULES}
    for name, logit in logits.items():
        code, _, cue = name.partition(":")
        if abs(points := round(float(logit) * _POINTS_PER_LOGIT, 1)) >= _SMALLEST_CUE:
            cues[code][cue] = points
    return Profile("news", "news", PASS_MARK, dict.fromkeys(cues, 1.0), cues)
