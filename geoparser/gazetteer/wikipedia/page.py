"""A Wikipedia article, as much of it as is known."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from geoparser.document import Document

Bag = Counter[str]
_WORD = re.compile(r"[^\W\d_]+")
_OPENING = 1_500  # characters
_BRACKETS = re.compile(r"\s*\([^()]*\)")
_LEFTOVERS = re.compile(r"\S+\.(?:jpe?g|png|svg|gif|tiff?)\b|\{\{[^{}]*\}\}|\]\]", re.IGNORECASE)


class Point(NamedTuple):
    lat: float
    lon: float
    rough: bool = False  # given to a tenth of a degree or worse


@dataclass(frozen=True)
class Page:
    title: str = ""
    text: str = ""
    categories: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()  # their names, in lower case
    point: Point | None = None  # of the subject itself, on Earth
    names: tuple[str, ...] = ()  # that the first sentence and the infobox give the subject

    @cached_property
    def opening(self) -> str:
        """The start of the text, less brackets, whose dates and abbreviations would cut a sentence short."""
        text = _LEFTOVERS.sub("", self.text[:_OPENING])
        return _BRACKETS.sub("", _BRACKETS.sub("", text)).strip()

    @cached_property
    def first_sentence(self) -> str:
        return first_sentence_of(self.opening)

    @cached_property
    def text_bag(self) -> Bag:
        return Counter(words(self.text))

    @cached_property
    def sentence_bag(self) -> Bag:
        return Counter(words(self.first_sentence))


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def first_sentence_of(text: str) -> str:
    """Skips a caption or a scrap of table above the first paragraph."""
    sentences = [" ".join(text[start:end].split()) for start, end in Document.of(text[:_OPENING]).sentences]
    return next((it for it in sentences if it.rstrip("\"'”’").endswith(".")), sentences[0])
