"""Fitting the default method, and writing what it needs at run time."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from geoparser.gazetteer.wikipedia import wordnet
from geoparser.gazetteer.wikipedia.bayes import Bayes, nearest_share
from geoparser.gazetteer.wikipedia.clues import clues_in, context_bag
from geoparser.gazetteer.wikipedia.page import Page
from geoparser.gazetteer.wikipedia.splits import Split
from geoparser.gazetteer.wikipedia.verdict import Model, judge

FOLDS = 5
_POINTS = 10  # to a unit of log odds
_LOOSENESS = 1.0  # scikit-learn's C
_RAREST = 5  # articles; rarer words would mostly be names
_WHOLE_PAGE = 4  # how many bare abstracts an article with categories counts as, since real articles have them
_SLIGHT = 0.2  # points


def fit(pages: Sequence[Page], labels: Sequence[bool]) -> Model:
    bags = [context_bag(page) for page in pages]
    rows: list[dict[str, float]] = [{} for _ in pages]
    # Naive Bayes is too sure of articles that it has seen, so it earns its weight on those it has not.
    for seen, unseen in _folds(labels):
        bayes = Bayes.fit([bags[at] for at in seen], [labels[at] for at in seen], nearest_share)
        for at in unseen:
            clues = clues_in(pages[at], bayes)
            rows[at] = {f"{it.code} {name}": size for it in clues for name, size in it.features.items()}
    uses = Counter(feature for row in rows for feature in row)
    vectorizer = DictVectorizer().fit([{feature: 1 for feature in uses if uses[feature] >= _RAREST}])
    regression = LogisticRegression(C=_LOOSENESS, fit_intercept=False, max_iter=1000)
    importance = [_WHOLE_PAGE if page.categories else 1 for page in pages]
    regression.fit(vectorizer.transform(rows), labels, importance)
    weights: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for feature, weight in zip(vectorizer.feature_names_, regression.coef_[0].tolist(), strict=True):
        if abs(_POINTS * weight) >= _SLIGHT:
            code, _, name = feature.partition(" ")
            weights[code][name] = round(_POINTS * weight, 1)
    prior, odds = Bayes.fit(bags, labels, nearest_share)
    return Model(dict(weights), Bayes(round(prior, 2), {word: round(odds[word], 2) for word in odds}))


def pooled(splits: Sequence[Split]) -> tuple[list[Page], list[bool]]:
    return [page for it in splits for page in it.pages], [label for it in splits for label in it.labels]


def cross_validate(pages: Sequence[Page], labels: Sequence[bool]) -> list[bool]:
    """Each article's verdict from a model that has not seen it."""
    verdicts = [False] * len(pages)
    for seen, unseen in _folds(labels):
        model = fit([pages[at] for at in seen], [labels[at] for at in seen])
        for at in unseen:
            verdicts[at] = judge(pages[at], model).is_place
    return verdicts


def _folds(labels: Sequence[bool]) -> list[tuple[Sequence[int], Sequence[int]]]:
    return list(StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(labels, labels))


def save_wordnet(path: Path) -> None:
    _save(path, {"keywords": wordnet.geographic_keywords(), "nouns": wordnet.place_nouns()})


def save_model(model: Model, path: Path) -> None:
    _save(path, {"weights": model.weights, "bayes": model.bayes._asdict()})


def _save(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, indent=0, sort_keys=True, ensure_ascii=False) + "\n", "utf-8")
