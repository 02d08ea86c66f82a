"""The nouns that say what a thing is: "is a fishing *village*", "*Rivers* of Jamaica"."""

import re
import tomllib
from functools import cache
from typing import Literal, NamedTuple, cast

import orjson

from geoparser.gazetteer.wikipedia.similarity import Keywords
from geoparser.records import Json
from geoparser.resources import DATA

Kind = Literal["settlement", "region", "natural", "structure", "other"]
FOLDER = DATA / "wikipedia"

_COPULA = re.compile(r"\b(is|are|was|were)\s+")
_BEFORE_THE_PHRASE = re.compile(
    r"^(?:(?:\w+ly|also|now|both|an?|the|(?:one|two) of(?: \w+ of(?= the))?|name (?:of|given to|for))\s+)*"
)
_PREPOSITION = "of|in|on|at|by|for|from|to|with|within|near|about|along|between|as"
_AFTER_THE_PHRASE = re.compile(
    rf"[;:]|\.(?:$|\s(?=[A-Z][a-z]+ [a-z]))|\s(?:{_PREPOSITION}|under|over|off|outside|across|around|beside"
    r"|next|close|that|which|who|whose|where|when|just|approximately|some"
    r"|built|known|found|held|made|written|born|set|lying|serving|located|situated"
    r"|(?:north|south)?-?(?:east|west)?(?= of)"
    # Any other participle ends the phrase if it is not before a noun: "a town named after", "a walled town".
    r"|[a-z]{3,}(?:ed|(?<!build)(?<!dwell)(?<!spr)ing)"
    rf"(?= (?:{_PREPOSITION}|and [a-z]+ed|the|an?|after|into|through|\d+)\b))\b"
)
_NO_NOUN = re.compile(r"(?:\w+ly )?(?:[a-z]+ed|built|held|born|found|home|in|on|at|by|to|about|near)\b")
_CONJUNCTION = re.compile(r",? (?:and|or) |, |/")
_FORMER = re.compile(r"\b(?:former|abandoned|ghost|extinct|ruined|fictional)\b")
# These are places only in such company: a "pension scheme" and a "television station" are not.
_ONLY_AFTER = {
    "scheme": ("housing",),
    "seat": ("county", "parish"),
    "place": ("populated", "designated"),
    "plant": ("power", "treatment", "manufacturing", "assembly"),
    "bank": ("sand", "submerged", "fishing"),
}
_NEVER_AFTER = {
    "station": ("radio", "television", "tv", "fm", "am"),
    "house": ("publishing", "fashion", "auction", "production", "royal", "noble", "upper", "lower"),
    "district": ("school", "electoral"),
    "site": ("web", "news", "networking"),
    "community": ("online", "religious", "ethnic", "virtual", "jewish"),
}


class Noun(NamedTuple):
    word: str
    kind: Kind


class Definition(NamedTuple):
    subject: str  # the words before "is"
    nouns: tuple[Noun, ...]
    former: bool


@cache
def _stored() -> Json:
    return dict(orjson.loads((FOLDER / "wordnet.json").read_bytes()))


@cache
def stored_keywords() -> Keywords:
    return Keywords(_stored()["keywords"])


@cache
def _kinds() -> dict[str, Kind]:
    listed = tomllib.loads((FOLDER / "nouns.toml").read_text("utf-8"))
    own = {noun: kind for kind, nouns in listed.items() for noun in nouns.split()}
    return cast(dict[str, Kind], _stored()["nouns"] | own)


def definition_of(sentence: str) -> Definition:
    copula = _COPULA.search(sentence)
    if not copula:
        return Definition("", (), False)
    rest = sentence[copula.end() :]
    phrase = "" if _NO_NOUN.match(rest) else _phrase(_BEFORE_THE_PHRASE.sub("", rest))
    nouns = _heads(phrase)
    living = [part for part in _CONJUNCTION.split(phrase) if not _FORMER.search(part)]
    return Definition(sentence[: copula.start()], nouns, not living or (bool(nouns) and copula[1][0] == "w"))


def category_noun(category: str) -> Noun | None:
    """Only a plural names a category's members: "Kingston Harbour" holds whatever concerns the harbour."""
    plurals = [noun for noun in _heads(_phrase(category)) if noun.word.endswith(("s", "people"))]
    return next((noun for noun in plurals if noun.kind != "other"), plurals[0] if plurals else None)


def last_noun(name: str) -> Noun | None:
    """The "River" of "Dry River (Jamaica)"."""
    heads = _heads(_phrase(re.split(r"[,(]| also | or ", name)[0].strip().lower()))
    return heads[-1] if heads else None


def _phrase(text: str) -> str:
    end = _AFTER_THE_PHRASE.search(text)
    return text[: end.start()] if end else text


def _heads(phrase: str) -> tuple[Noun, ...]:
    heads = []
    for part in _CONJUNCTION.split(phrase):
        found = re.findall(r"[^\W\d_]+", part)
        # Names may trail the noun with no comma: "a village Kent England".
        while len(found) > 1 and found[-1].istitle() and any(word.islower() for word in found):
            found.pop()
        if found:
            word = found[-1].lower()
            heads.append(Noun(word, _kind(word, found[-2].lower() if len(found) > 1 else "")))
    return tuple(heads)


def _kind(word: str, before: str) -> Kind:
    for singular in (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)):
        if singular in _kinds():
            if before in _NEVER_AFTER.get(singular, ()) or before not in _ONLY_AFTER.get(singular, (before,)):
                return "other"
            return _kinds()[singular]
    return "other"
