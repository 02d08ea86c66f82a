"""Multinomial Naive Bayes over the words of middling frequency: the paper's TP-NB."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from geoparser.errors import InputError
from geoparser.gazetteer.wikipedia.page import Bag

NEIGHBOURHOOD = 0.125
PAPERS_SHARE = 2_903 / 44_180  # of its vocabulary that the paper kept
Selection = Callable[[Bag], list[str]]


def transition_point(frequencies: Bag) -> float:
    """Formula 5."""
    once = sum(count == 1 for count in frequencies.values())
    return (math.sqrt(8 * once + 1) - 1) / 2


def within_band(frequencies: Bag) -> list[str]:
    """The words whose frequency is within 12.5% of the transition point."""
    point = transition_point(frequencies)
    return sorted(word for word, count in frequencies.items() if abs(count - point) <= NEIGHBOURHOOD * point)


def nearest_share(frequencies: Bag) -> list[str]:
    """As large a share of the words as the paper kept, nearest the transition point in ratio."""
    point = max(transition_point(frequencies), 1)
    nearest = sorted(frequencies, key=lambda word: (abs(math.log(frequencies[word] / point)), word))
    return sorted(nearest[: math.ceil(PAPERS_SHARE * len(nearest))])


class Bayes(NamedTuple):
    """Both fields are log odds of a place."""

    prior: float
    words: dict[str, float]

    @classmethod
    def fit(cls, bags: Sequence[Bag], labels: Sequence[bool], select: Selection = within_band) -> "Bayes":
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.naive_bayes import MultinomialNB

        if len(set(labels)) < 2:
            raise InputError("Training needs both places and other articles.")
        frequencies: Bag = Counter()
        for bag in bags:
            frequencies.update(bag)
        prior = math.log(sum(labels) / (len(labels) - sum(labels)))
        if not (chosen := select(frequencies)):
            return cls(prior, {})
        vectorizer = DictVectorizer().fit([dict.fromkeys(chosen, 1)])
        other, place = MultinomialNB().fit(vectorizer.transform(bags), labels).feature_log_prob_
        return cls(prior, dict(zip(vectorizer.feature_names_, (place - other).tolist(), strict=True)))

    def log_odds(self, bag: Mapping[str, int]) -> float:
        return self.prior + sum(count * self.words.get(word, 0) for word, count in bag.items())
