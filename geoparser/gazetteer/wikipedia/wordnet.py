"""What is drawn from WordNet through NLTK. The default method reads stored copies instead."""

from collections import Counter
from typing import Any

from geoparser.gazetteer.wikipedia.page import Bag, words
from geoparser.nltk_data import require

PACKAGES = ("wordnet", "stopwords")
_HEMISPHERES = ("northern_hemisphere.n.01", "southern_hemisphere.n.01")
_KINDS = {  # a later kind wins
    "region": ["district.n.01", "geographical_area.n.01"],
    "natural": ["body_of_water.n.01", "geological_formation.n.01", "land.n.04"],
    "structure": [
        "building.n.01",
        "building_complex.n.01",
        "housing.n.01",
        "facility.n.01",
        "defensive_structure.n.01",
        "memorial.n.03",
        "tower.n.01",
        "bridge.n.01",
        "stadium.n.01",
    ],
}


def geographic_keywords() -> Bag:
    """The words of every part of the two hemispheres and of its gloss, less stop words, with their counts."""
    require(*PACKAGES)
    from nltk.corpus import stopwords

    stop_words = set(stopwords.words("english"))
    found: Bag = Counter()
    for synset in _reachable(_HEMISPHERES, "part_meronyms"):
        text = " ".join([*synset.lemma_names(), synset.definition()])
        found.update(word for word in words(text) if word not in stop_words)
    return found


def place_nouns() -> dict[str, str]:
    """The common nouns whose first sense is a kind of place, each with that kind."""
    require("wordnet")
    from nltk.corpus import wordnet

    return {
        noun: kind
        for kind, roots in _KINDS.items()
        for synset in _reachable(roots, "hyponyms")
        for noun in synset.lemma_names()
        if noun.isalpha() and noun.islower() and wordnet.synsets(noun, "n")[0] == synset
    }


def _reachable(names: tuple[str, ...] | list[str], relation: str) -> set[Any]:
    from nltk.corpus import wordnet

    found = {wordnet.synset(name) for name in names}
    newest = set(found)
    while newest := {other for synset in newest for other in getattr(synset, relation)()} - found:
        found |= newest
    return found
