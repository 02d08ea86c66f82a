"""What each method finds in an article. The default weighs these clues and adds them up."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from geoparser.gazetteer.wikipedia import rules
from geoparser.gazetteer.wikipedia.bayes import Bayes
from geoparser.gazetteer.wikipedia.nouns import definition_of, last_noun, stored_keywords
from geoparser.gazetteer.wikipedia.page import Bag, Page

_KINDS = {
    "settlement": "a kind of settlement",
    "region": "a kind of region",
    "natural": "a natural feature",
    "structure": "a kind of structure",
}
_SHORTEST_WORD = 4  # "in" and "the" explain nothing
_SURE = 10.0  # log odds past which Naive Bayes, which counts related words twice, is believed no further


class Clue(NamedTuple):
    code: str
    features: dict[str, float]
    reason: str  # "" where the weightiest features are the reason


def context_bag(page: Page) -> Bag:
    """The first sentence less the nouns that define a place. Nearly every settlement in the training data is
    a "village", so that word would take the weight that a town and a neighbourhood need too."""
    nouns = {noun.word for noun in definition_of(page.first_sentence).nouns if noun.kind != "other"}
    return Counter({word: count for word, count in page.sentence_bag.items() if word not in nouns})


def clues_in(page: Page, bayes: Bayes) -> Iterator[Clue]:
    yield Clue("START", {"": 1}, "Most articles are not about places")
    yield from _definition(page)
    yield from _metadata(page)
    keywords, context = stored_keywords(), context_bag(page)
    cosine, dice = keywords.cosine(page.sentence_bag), keywords.dice(page.sentence_bag)
    yield Clue(
        "WORDNET",
        {"likeness": 5 * cosine + 100 * dice},
        f"Its first sentence against WordNet's geographic keywords: cosine {cosine:.3f}, Dice {dice:.4f}",
    )
    odds = max(-_SURE, min(bayes.log_odds(context), _SURE))
    side = "like" if odds > 0 else "unlike"
    yield Clue("BAYES", {"odds": odds / _SURE}, f"To Naive Bayes, its first sentence is {side} a place's")
    if telling := [word for word in context if len(word) >= _SHORTEST_WORD]:
        yield Clue("WORDS", dict.fromkeys(telling, 1 / math.sqrt(len(telling))), "")


def _definition(page: Page) -> Iterator[Clue]:
    definition = definition_of(page.first_sentence)
    if places := [noun for noun in definition.nouns if noun.kind != "other"]:
        word, kind = places[0]
        yield Clue("DEFINITION", {"place": 2, kind: 2}, f"It is defined by '{word}', {_KINDS[kind]}")
    elif definition.nouns:
        word = definition.nouns[-1].word
        yield Clue("DEFINITION", {"other": 1, f"'{word}'": 1}, f"It is defined by '{word}', no kind of place")
    named = last_noun(page.title or definition.subject)
    if named and named.kind != "other":
        yield Clue("NAME", {"place": 1}, f"Its name has '{named.word}', {_KINDS[named.kind]}")


def _metadata(page: Page) -> Iterator[Clue]:
    if ruling := rules.by_templates(page):
        yield Clue("TEMPLATES", {"verdict": -2 if ruling.kind == "other" else 2}, ruling.reason)
    if ruling := rules.by_categories(page):
        share = len(rules.place_categories(page)) / len(page.categories)
        features = {"other": 2.0} if ruling.kind == "other" else {"share of places": 2 * share}
        yield Clue("CATEGORIES", features, ruling.reason)
    elif page.categories:
        yield Clue("CATEGORIES", {"none": 2}, "None of its categories holds places")
    if ruling := rules.by_coordinates(page):
        yield Clue("COORDINATES", {"own": 1}, ruling.reason)
