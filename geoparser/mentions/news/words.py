"""What is known about single words, apart from the gazetteer."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from geoparser.gazetteer import fold
from geoparser.phrase_list import PhraseList
from geoparser.resources import DATA, read_list

_KINDS = {
    "city": "town",
    "state": "state",
    "country": "country",
}  # smallest first; only the famous are cities
_EVERYDAY = 4000  # the commonest words, as against the rest of the list


class Lexicon(NamedTuple):
    classes: dict[str, str]
    sorts: dict[str, str]
    common: frozenset[str]
    jamaican_signs: frozenset[str]
    local_phrases: PhraseList
    landmarks: dict[str, str]  # folded name -> team, venue or firm
    topics: dict[str, frozenset[str]]
    foreign: dict[str, str]  # folded name -> country, state, city or town
    familiar_abroad: frozenset[str]  # those of them that Jamaican news is wont to name
    homelands: dict[str, frozenset[str]]  # a land abroad, in lower case -> the folded names that it shares

    def sort_of(self, word: str) -> str:
        """A lower-case word's class, or failing that how ordinary it is."""
        return self.sorts.get(word) or (
            "number" if word.isdigit() else "initial" if len(word) == 1 else "rare"
        )


def _sections(name: str, separator: str | None = None) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in read_list(name):
        if line.startswith("["):
            entries = sections[line.strip("[]")] = []
        else:
            entries += line.split(separator)
    return sections


def _named_sorts(name: str) -> dict[str, str]:
    """Each folded name's section."""
    return {fold(entry): sort for sort, entries in _sections(name, ",").items() for entry in entries}


def _foreign_places(famous: dict[str, str]) -> dict[str, str]:
    rows = (DATA / "gazetteer" / "foreign.tsv").read_text("utf-8").splitlines()[1:]
    places = sorted((row.split("\t") for row in rows), key=lambda place: list(_KINDS).index(place[1]))
    kinds = {
        fold(name): _KINDS[kind] for name, kind, _ in places
    }  # the largest namesake comes last, and stays
    return kinds | {key: kind for key, kind in famous.items() if kinds.get(key, "town") == "town"}


def _homelands() -> dict[str, frozenset[str]]:
    shared: dict[str, frozenset[str]] = defaultdict(frozenset)
    for line in read_list("homelands"):
        lands, _, names = line.partition(": ")
        for land in lands.lower().split(", "):
            shared[land] |= set(map(fold, names.split(", ")))
    return dict(shared)


@cache
def lexicon() -> Lexicon:
    common, names = read_list("common_words"), _sections("jamaican_names")
    famous = _named_sorts("famous_abroad")
    classes = {word: name for name, words in reversed(_sections("word_classes").items()) for word in words}
    return Lexicon(
        classes,
        dict.fromkeys(common, "common")
        | dict.fromkeys(common[:_EVERYDAY], "everyday")
        | dict.fromkeys([*read_list("surnames"), *names["surname"]], "surname")
        | dict.fromkeys([*read_list("given_names"), *names["given"]], "given")
        | classes,
        frozenset(common),
        frozenset(read_list("jamaican_signs")),
        PhraseList(read_list("local_phrases")),
        _named_sorts("landmarks"),
        {topic: frozenset(words) for topic, words in _sections("topics").items()},
        _foreign_places(famous),
        frozenset(famous),
        _homelands(),
    )
