"""NLTK's named-entity tagger, for the paper's NNE test."""

from functools import cache, lru_cache
from typing import Any

from geoparser import nltk_data
from geoparser.records import Span

_TOKEN = r"(?:St|Mt|ST|MT|Mr|Mrs|Ms|Dr)\.|['’][sS]\b|\w+(?:-\w+)*|[^\w\s]"


@cache
def models() -> tuple[Any, Any, Any]:
    nltk_data.require(*nltk_data.TAGGER)
    from nltk.chunk import ne_chunker
    from nltk.tag import PerceptronTagger
    from nltk.tokenize import RegexpTokenizer

    return RegexpTokenizer(_TOKEN), PerceptronTagger(), ne_chunker()


@lru_cache(maxsize=8192)  # changing a weight scores the same sentences again
def named_entities(sentence: str) -> list[Span]:
    """The named entities of any class in a sentence."""
    tokenizer, tagger, chunker = models()
    spans = list(tokenizer.span_tokenize(sentence))
    words = [sentence[start:end].replace("’", "'") for start, end in spans]
    entities, at = [], 0
    for chunk in chunker.parse(tagger.tag(words)):
        is_word = isinstance(chunk, tuple)
        if not is_word:
            entities.append(Span(spans[at][0], spans[at + len(chunk) - 1][1]))
        at += 1 if is_word else len(chunk)
    return entities
